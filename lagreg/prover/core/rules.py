"""Rules of logic and rewriting. Each turns a goal into subgoals that imply it, or raises Unproved.

Terms that the search passes in are rebuilt first, which proves that they are defined.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from lagreg.prover.core.context import (
    ANY,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Context,
    Fact,
    Goal,
    Signs,
    Step,
    show,
)
from lagreg.prover.core.functions import divide, exp, log, merged, rebuild
from lagreg.prover.core.terms import Atom, Term, Unproved


def _check(condition: bool) -> None:
    if not condition:
        raise Unproved("the rule does not apply")


def check_fresh(goal: Goal, x: Atom, *terms: Term) -> None:
    used = [*goal.context.variables, *(v for term in (goal.term, *terms) for v in term.variables)]
    _check(x.kind == "variable" and x not in used)


def evident(goal: Goal) -> Step:
    if not all(signs & goal.context.plain_signs(term) for term, signs in goal.context.facts):
        return Step(goal, "as this case is empty")
    _check(goal.context.signs(goal.term) <= goal.signs)
    return Step(goal, "by the signs and ranges of its parts")


def _both_ways(fact: Fact) -> Iterator[Fact]:
    """m - |a| >= 0 is m - a >= 0 and m + a >= 0."""
    term, signs = fact
    for atom in term.atoms:
        slope = term.partial(atom).value if atom.kind == "abs" else None
        if slope and signs != NULL and (1 if slope > 0 else -1) not in signs and len(term.all_atoms) < 12:
            for inner in (atom.argument, -atom.argument):
                yield from _both_ways((term + (inner - atom.term) * slope, signs))
            return
    yield fact


def restated(context: Context, claim: Fact, values: Mapping[Atom, Term] | None = None) -> Goal:
    """A goal in normal form, with `values`, which equal their variables in the context, put in."""
    facts = [(rebuild(context, term, values), signs) for term, signs in context.facts]
    # A fact that resolves its own abs or step would otherwise be lost.
    kinks = [a for term in context.table for a in term.all_atoms if a.kind in ("abs", "step")]
    facts += [(inner := rebuild(context, atom.argument, values), context.signs(inner)) for atom in kinks]
    variables = [x.term for x in context.variables if x not in (values or {})]
    facts = [*((x, context.signs(x)) for x in variables), *facts]
    new = context.session.empty.given(part for fact in facts for part in _both_ways(fact))
    term = rebuild(context, claim[0], values)
    goal = Goal.of(new, (term, claim[1]))
    return Goal.of(goal.context, (rebuild(goal.context, goal.term), goal.signs)) if values else goal


def cases(goal: Goal, term: Term, parts: Sequence[Signs]) -> Step:
    term = rebuild(goal.context, term)
    _check(goal.context.signs(term) <= frozenset().union(*parts))
    contexts = [goal.context.given([(term, signs)]) for signs in parts]
    subgoals = tuple(restated(context, goal.claim) for context in contexts)
    return Step(goal, f"in the cases {'; '.join(show((term, signs)) for signs in parts)}", subgoals)


def jointly(goal: Goal, *parts: Signs) -> Step:
    """Prove several facts about the term, which together leave only the goal's signs."""
    _check(ANY.intersection(*parts) <= goal.signs)
    return Step(goal, "from", tuple(Goal.of(goal.context, (goal.term, signs)) for signs in parts))


def factor(goal: Goal, part: Term) -> Step:
    """Write the term as a product, and prove the sign of each of the two factors."""
    part = rebuild(goal.context, part)
    other = rebuild(goal.context, goal.term / part)
    signs = ANY if goal.signs == NULL else goal.signs
    subgoals = (Goal.of(goal.context, (part, signs)), Goal.of(goal.context, (other, goal.signs)))
    return Step(goal, f"taking out the factor {part}", subgoals)


def logarithms(goal: Goal, larger: Term) -> Step:
    """a - b has the sign of log(a) - log(b), when a and b are positive."""
    context = goal.context
    larger = rebuild(context, larger)
    gap = log(context, larger) - log(context, larger - goal.term)
    return Step(goal, "taking logarithms", (Goal.of(context, (gap, goal.signs)),))


def powers(goal: Goal, larger: Term, degree: int) -> Step:
    """a - b has the sign of a^n - b^n, when a and b are at least 0."""
    context = goal.context
    larger = rebuild(context, larger)
    smaller = larger - goal.term
    _check(degree > 0)
    for side in (larger, smaller):
        context.require(side, NONNEGATIVE)
    gap = merged(larger**degree - smaller**degree)
    return Step(goal, f"raising both sides to the power {degree}", (Goal.of(context, (gap, goal.signs)),))


def exponentials(goal: Goal, scale: Term) -> Step:
    """a has the sign of exp(c * a) - 1, when c is positive."""
    context = goal.context
    context.require(scale := rebuild(context, scale), POSITIVE)
    gap = merged(exp(context, goal.term * scale) - 1)
    return Step(goal, "taking exponentials", (Goal.of(context, (gap, goal.signs)),))


def forget(goal: Goal, kept: Collection[Term]) -> Step:
    """Keep only some facts, and the signs of the variables that remain."""
    context = goal.context
    facts = [fact for fact in context.facts if fact[0] in kept]
    variables = [x.term for term in (goal.term, *kept) for x in term.variables]
    smaller = context.session.empty.given(facts + [(x, context.signs(x)) for x in variables])
    return Step(goal, "", (Goal.of(smaller, goal.claim),))


def contrapose(goal: Goal, term: Term) -> Step:
    """Suppose that the claim fails, and contradict the fact about `term`."""
    context = goal.context
    others = [fact for fact in context.facts if fact[0] != term]
    denied = context.session.empty.given([*others, (goal.term, ANY - goal.signs)])
    return Step(goal, "as otherwise", (Goal.of(denied, (term, ANY - context.table[term])),))


def eliminate(goal: Goal, x: Atom, equation: Term) -> Step:
    """Solve the fact `equation == 0`, which is linear in x, and put in the solution."""
    slope = equation.partial(x)
    rest = x.term * slope - equation
    _check(goal.context.table.get(equation) == NULL and x.kind == "variable")
    _check(x not in slope.variables + rest.variables)
    value = divide(goal.context, rest, slope)
    return Step(goal, f"putting {x} = {value}", (restated(goal.context, goal.claim, {x: value}),))


def rename(goal: Goal, x: Atom, u: Atom, definition: Term, inverse: Term) -> Step:
    """Replace x by `inverse`, a term in the new variable u = `definition`."""
    check_fresh(goal, u, definition)
    definition = rebuild(goal.context, definition)
    _check(x.kind == "variable" and rebuild(goal.context, inverse, {u: definition}) == x.term)
    context = goal.context.given([(u.term, goal.context.settle(definition)), (u.term - definition, NULL)])
    value = rebuild(context, inverse)
    return Step(goal, f"with {u} = {definition}", (restated(context, goal.claim, {x: value}),))


def divided(goal: Goal, divisor: Term, rule: Callable[[Goal], Step]) -> Step:
    """Divide the term by something positive, then apply another rule."""
    divisor = rebuild(goal.context, divisor)
    goal.context.require(divisor, POSITIVE)
    quotient = Goal.of(goal.context, (goal.term / divisor, goal.signs))
    step = rule(quotient)
    _check(step.goal == quotient)
    return Step(goal, f"after division by {divisor}, {step.reason}", step.subgoals)
