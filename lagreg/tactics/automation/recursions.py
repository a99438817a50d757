"""One plain induction, on a whole number with a known start, where a fact may be a recursion."""

from collections.abc import Iterator
from functools import partial

from lagreg.kernel.notation import ONE, ZERO, And, Eq, Not
from lagreg.kernel.terms import INTEGER, Term, substitute, subterms
from lagreg.logic.facts import Fact, assumed, congruent, follows, for_each, instance, supposing
from lagreg.logic.normal import normal, substituted, with_normal_right
from lagreg.tactics.automation.totals import Plan, everywhere, without_last_term
from lagreg.tactics.context import Context, Rule
from lagreg.tactics.induction import induction
from lagreg.tactics.relations import relation_in


def by_induction(context: Context, goal: Term) -> Iterator[Plan]:
    is_repeated = any(part.op in ("sum", "power", "call") for part in subterms(goal))
    if not is_repeated and not any(formula.op == "forall" for formula in context.facts):
        return
    bounds = [r for r in map(relation_in, context.facts) if r and r.kind != "eq" and r.gap.sort == INTEGER]
    for kind, low, n in bounds:
        if n in goal.free - low.free:
            start = normal(low + ONE) if kind == "lt" else low
            yield [induction(n, start, Rule(partial(_two_cases, n, start, normal(n - ONE))))]
    for kind, n, high in bounds:
        if n in goal.free - high.free:
            yield [Rule(partial(_backwards, n, normal(high - ONE) if kind == "lt" else high))]


def _backwards(n: Term, end: Term, context: Context) -> None:
    """By induction on the distance from the end."""
    k, goal = context.new_variable(INTEGER), context.goal
    case, later = And(ZERO <= k, Eq(n + k, end)), normal(n + ONE)

    def step(inner: Context) -> None:
        inner.points = [*inner.points, later]
        _two_cases(n, end, later, inner)

    shown = context.prove(goal, [induction(k, ZERO, Rule(step), generalising=[n])], [case], [k])
    always, within = for_each([k], supposing(case, shown)), context.require(n <= end, "the start")
    context.add(Fact(goal, lambda: follows(goal, instance(always, end - n), within)))


def _one_back(n: Term, term: Term, context: Context) -> Fact | None:
    return without_last_term(term, context) if term.op == "sum" and n in term.args[2].free else None


def _two_cases(n: Term, start: Term, before: Term, context: Context) -> None:
    goal = context.goal

    def at_start(inner: Context) -> None:
        inner.restate_goal(
            with_normal_right(congruent(goal, substitute(goal, {n: start}), assumed(Eq(n, start))))
        )

    def from_before(inner: Context) -> None:
        inner.add(inner.require(start < n if before is normal(n - ONE) else n < start, "the order"))
        inner.add(inner.require(substituted(goal, {n: before}), "the case before"))
        inner.restate_goal(everywhere(partial(_one_back, n), goal, inner))

    cases = {Eq(n, start): at_start, Not(Eq(n, start)): from_before}
    shown = [supposing(case, context.prove(goal, [Rule(run)], [case])) for case, run in cases.items()]
    context.add(follows(goal, *shown))
