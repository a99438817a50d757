"""Tries one plan after another, each within a budget that counts questions to the solver and the prover."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from lagreg.kernel.notation import And, Eq, Not
from lagreg.kernel.terms import Rejected, Term, subterms
from lagreg.logic.facts import Fact, conjuncts, follows, for_each, supposing
from lagreg.logic.names import is_abbreviated
from lagreg.logic.normal import at, reached, simplified
from lagreg.logic.solver import entails
from lagreg.logic.tidy import negation
from lagreg.tactics.automation import totals
from lagreg.tactics.automation.elimination import by_bounding_terms, by_elimination
from lagreg.tactics.automation.monotone import Reduction, inversions, reductions
from lagreg.tactics.automation.nearby import FEW_STEPS, SOME_STEPS, from_nearby
from lagreg.tactics.automation.potentials import by_potentials
from lagreg.tactics.automation.recursions import by_induction
from lagreg.tactics.automation.totals import Plan, outer_totals
from lagreg.tactics.context import Context, ProofError, Rule, plainly
from lagreg.tactics.relations import relation_in
from lagreg.tactics.rewriting import simplify

Planner = Callable[[Context, Term], Iterator[Plan]]
Planners = dict[Planner, int]  # in the order of trial, with how deeply each may be nested
PLAN_BUDGETS, WHOLE_BUDGET = (20, 80, 200), 700  # a plan that runs out is tried again with the next


class _Spent(Exception):
    """The budget of one plan has run out."""


@dataclass
class _Budget:
    left: int

    def spend(self, cost: int) -> None:
        self.left -= cost
        if self.left < 0:
            raise _Spent


def _search(budget: _Budget, planners: Planners, context: Context, goal: Term) -> Fact | None:
    budget.spend(1)
    if found := context.shown(goal) or from_nearby(context, goal, budget.spend):
        return found
    for planner in planners:
        for plan in planner(context, goal):
            if found := _tried(budget, planner, planners, plan, context, goal):
                return found
    return None


def _tried(
    budget: _Budget, planner: Planner, planners: Planners, plan: Plan, context: Context, goal: Term
) -> Fact | None:
    """What a plan asks on its way is searched in full. Its own goal, if unchanged, gets no further plan."""
    deeper = {
        each: n for each, n in (planners | {planner: planners[planner] - 1, by_induction: 0}).items() if n
    }
    if planner in (by_parts, by_inversion) and not outer_totals(goal):  # the solver has seen all that is left
        deeper.pop(by_elimination, None)
    inner = replace(context, search=partial(_search, budget, deeper), steps=FEW_STEPS).child(goal)
    with suppress(ProofError, Rejected, OverflowError):
        inner.run(plan)
        if inner.goal is goal:
            inner.search = partial(_search, budget, {})
        found = inner.close([])
        context.keep_notes(inner)
        return found
    return None


def by_logic(context: Context, goal: Term) -> Iterator[Plan]:
    """Fixes a variable, or supposes that all options fail but one."""

    def fix(inner: Context) -> None:
        x = inner.new_variable(goal.data[0].sort)
        inner.add(reached(goal, for_each([x], inner.prove(at(goal, x)[0], [], fixed=[x]))))

    def suppose(option: Term, inner: Context) -> None:
        others = And(*(negation(other) for other in goal.args if other is not option))
        inner.add(follows(goal, supposing(others, inner.prove(option, [], [others]))))

    if goal.op == "forall":
        yield [Rule(fix)]
    elif goal.op == "or" and goal.args:
        options = [option for option in goal.args if option.op != "not" or relation_in(option)] or goal.args
        yield [Rule(partial(suppose, max(options, key=lambda option: len(list(subterms(option))))))]


def by_branches(context: Context, goal: Term) -> Iterator[Plan]:
    """Resolves what the facts decide, and then takes the cases of a condition."""
    parts = list(subterms(goal, under_binders=False))

    def resolve(inner: Context) -> None:
        inner.run([simplify()])
        if inner.goal is not goal:
            return
        for condition in [part.args[0] for part in parts if part.op == "if"][:1]:
            cases = [
                supposing(case, inner.prove(goal, [simplify()], [case]))
                for case in (condition, Not(condition))
            ]
            return inner.add(follows(goal, *cases))
        raise ProofError("no branch is decided")

    if any(part.op in ("if", "min", "max", "abs") for part in parts):
        yield [Rule(resolve)]


def _reduce(reduction: Reduction, is_strict: bool, context: Context) -> None:
    facts = [context.require(condition, "a condition") for condition in reduction.conditions]
    for small, large in dict.fromkeys(reduction.pairs):
        facts.append(context.marked(context.require(small <= large, "a part"), "subgoal"))
        with suppress(ProofError):
            facts += [context.require(small < large, "a part")] if is_strict else []
    known = conjuncts(*(simplified(fact, context.unfolding) for fact in (*facts, *reduction.lemmas)))
    if not (found := entails(known, context.goal, steps=SOME_STEPS)):
        raise ProofError("the parts do not give the whole")
    context.add(found)


def by_parts(context: Context, goal: Term) -> Iterator[Plan]:
    if (relation := relation_in(goal)) and relation.kind != "eq":
        yield from (
            [Rule(partial(_reduce, each, relation.kind == "lt"))] for each in reductions(relation.gap)
        )
    elif relation and (pairs := _differences(relation.left, relation.right)):
        yield [Rule(lambda inner: inner.add(*(inner.require(Eq(*pair), "a part") for pair in pairs)))]
    elif goal.op == "not" and (equation := relation_in(goal.args[0])):
        for order in (equation.left < equation.right, equation.right < equation.left):
            yield [Rule(partial(lambda order, inner: inner.add(inner.require(order, "a sign")), order))]


def by_inversion(context: Context, goal: Term) -> Iterator[Plan]:
    if (relation := relation_in(goal)) and relation.kind != "eq":
        yield from (
            [Rule(partial(_reduce, each, relation.kind == "lt"))] for each in inversions(relation.gap)
        )


def _differences(left: Term, right: Term) -> list[tuple[Term, Term]]:
    """The parts in which two terms of one shape differ."""
    if left.op in ("add", "mul") and right.op == left.op:
        own = [
            [arg for arg in one.args if arg not in other.args]
            for one, other in ((left, right), (right, left))
        ]
        return [(own[0][0], own[1][0])] if len(own[0]) == len(own[1]) == 1 else []
    if (left.op, left.data) != (right.op, right.data) or left.scoped or left.op == "if":
        return []
    return [(a, b) for a, b in zip(left.args, right.args, strict=True) if a is not b]


def by_names(context: Context, goal: Term) -> Iterator[Plan]:
    names = {part.data for part in subterms(goal, under_binders=False) if is_abbreviated(part)}
    if is_abbreviated(goal):  # a named condition may follow from another on the same arguments
        names |= {
            fact.data for fact in context.facts if is_abbreviated(fact) and {*goal.args} <= {*fact.args}
        }
    if names:
        yield [Rule(lambda inner: inner.unfold(names))]


_PLANNERS: Planners = {
    by_logic: 8,
    totals.by_derivatives: 1,
    totals.by_terms: 4,
    totals.by_linearity: 1,
    by_potentials: 1,
    by_bounding_terms: 1,
    totals.by_one_term: 1,
    totals.by_one_piece: 1,
    totals.by_rearranging: 1,
    totals.by_values: 1,
    by_branches: 4,
    by_parts: 8,
    by_induction: 1,
    by_elimination: 3,
    by_inversion: 1,
    by_names: 4,
}


def automatically(context: Context, goal: Term, left: int = WHOLE_BUDGET) -> Fact | None:
    if found := plainly(context, goal) or from_nearby(replace(context, steps=FEW_STEPS), goal):
        return found
    plans: Iterable[tuple[Planner, Plan]] = (
        (each, plan) for each in _PLANNERS for plan in each(context, goal)
    )
    for allowed in PLAN_BUDGETS:
        unfinished = []
        for planner, plan in plans:
            budget = _Budget(start := min(allowed, left))
            try:
                if found := _tried(budget, planner, _PLANNERS, plan, context, goal):
                    return found
            except _Spent:
                unfinished.append((planner, plan))
            if (left := left - start + budget.left) <= 0:
                return None
        plans = unfinished
    return None


def briefly(context: Context, goal: Term) -> Fact | None:
    """For a hint, which is not worth the whole budget."""
    return automatically(context, goal, 2 * PLAN_BUDGETS[0])
