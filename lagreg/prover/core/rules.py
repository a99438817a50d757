"""Rules of logic and rewriting. Each turns a goal into subgoals that imply it, or raises Unproved.

Terms that the search passes in are rebuilt first, which proves that they are defined.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from lagreg.kernel.sameness import same
from lagreg.kernel.theorems import Theorem
from lagreg.prover.core.functions import divide, exp, log, merged, rebuild
from lagreg.prover.core.intervals import Infinity, Interval
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, Unproved
from lagreg.prover.core.regions import (
    ANY,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Constraint,
    Goal,
    Region,
    Signs,
    Step,
    show,
)
from lagreg.prover.core.writing import stated


def _check(condition: bool) -> None:
    if not condition:
        raise Unproved("the rule does not apply")


def check_fresh(goal: Goal, x: Atom, *terms: Quotient) -> None:
    used = [*goal.region.variables, *(v for term in (goal.term, *terms) for v in term.variables)]
    _check(x.kind == "variable" and x not in used)


def evident(goal: Goal) -> Step:
    if not all(signs & goal.region.plain_signs(term) for term, signs in goal.region.constraints):
        return Step(goal, "as this case is empty")
    _check(goal.region.signs(goal.term) <= goal.signs)
    return Step(goal, "by the signs and ranges of its parts")


def _both_ways(constraint: Constraint) -> Iterator[Constraint]:
    """m - |a| >= 0 is m - a >= 0 and m + a >= 0."""
    term, signs = constraint
    for atom in term.atoms:
        slope = term.partial(atom).value if atom.kind == "abs" else None
        if slope and signs != NULL and (1 if slope > 0 else -1) not in signs and len(term.all_atoms) < 12:
            for inner in (atom.argument, -atom.argument):
                yield from _both_ways((term + (inner - atom.term) * slope, signs))
            return
    yield constraint


def restated(region: Region, claim: Constraint, values: Mapping[Atom, Quotient] | None = None) -> Goal:
    """A goal in normal form, with `values`, which equal their variables in the region, put in."""
    constraints = [(rebuild(region, term, values), signs) for term, signs in region.constraints]
    # A constraint that resolves its own abs or step would otherwise be lost.
    kinks = [a for term in region.table for a in term.all_atoms if a.kind in ("abs", "step")]
    constraints += [(inner := rebuild(region, atom.argument, values), region.signs(inner)) for atom in kinks]
    variables = [x.term for x in region.variables if x not in (values or {})]
    constraints = [*((x, region.signs(x)) for x in variables), *constraints]
    new = region.workspace.empty.given(part for constraint in constraints for part in _both_ways(constraint))
    term = rebuild(region, claim[0], values)
    goal = Goal.of(new, (term, claim[1]))
    return Goal.of(goal.region, (rebuild(goal.region, goal.term), goal.signs)) if values else goal


def cases(goal: Goal, term: Quotient, parts: Sequence[Signs]) -> Step:
    term = rebuild(goal.region, term)
    _check(goal.region.signs(term) <= frozenset().union(*parts))
    regions = [goal.region.given([(term, signs)]) for signs in parts]
    subgoals = tuple(restated(region, goal.claim) for region in regions)
    return Step(
        goal,
        f"in the cases {'; '.join(show((term, signs)) for signs in parts)}",
        subgoals,
        ("cases", term, parts),
    )


def jointly(goal: Goal, *parts: Signs) -> Step:
    """Prove several constraints about the term, which together leave only the goal's signs."""
    _check(ANY.intersection(*parts) <= goal.signs)
    return Step(goal, "from", tuple(Goal.of(goal.region, (goal.term, signs)) for signs in parts))


def factor(goal: Goal, part: Quotient) -> Step:
    """Write the term as a product, and prove the sign of each of the two factors."""
    part = rebuild(goal.region, part)
    other = rebuild(goal.region, goal.term / part)
    signs = ANY if goal.signs == NULL else goal.signs
    subgoals = (Goal.of(goal.region, (part, signs)), Goal.of(goal.region, (other, goal.signs)))
    return Step(goal, f"taking out the factor {part}", subgoals, ("factor",))


def logarithms(goal: Goal, larger: Quotient) -> Step:
    """a - b has the sign of log(a) - log(b), when a and b are positive."""
    region = goal.region
    larger = rebuild(region, larger)
    gap = log(region, larger) - log(region, larger - goal.term)
    return Step(goal, "taking logarithms", (Goal.of(region, (gap, goal.signs)),), ("logarithms", larger))


def powers(goal: Goal, larger: Quotient, degree: int) -> Step:
    """a - b has the sign of a^n - b^n, when a and b are at least 0."""
    region = goal.region
    larger = rebuild(region, larger)
    smaller = larger - goal.term
    _check(degree > 0)
    for side in (larger, smaller):
        region.require(side, NONNEGATIVE)
    gap = merged(larger**degree - smaller**degree)
    return Step(
        goal,
        f"raising both sides to the power {degree}",
        (Goal.of(region, (gap, goal.signs)),),
        ("powers", larger, degree),
    )


def exponentials(goal: Goal, scale: Quotient) -> Step:
    """a has the sign of exp(c * a) - 1, when c is positive."""
    region = goal.region
    region.require(scale := rebuild(region, scale), POSITIVE)
    gap = merged(exp(region, goal.term * scale) - 1)
    return Step(goal, "taking exponentials", (Goal.of(region, (gap, goal.signs)),), ("exponentials", scale))


def forget(goal: Goal, kept: Collection[Quotient]) -> Step:
    """Keep only some constraints, and the signs of the variables that remain."""
    region = goal.region
    constraints = [constraint for constraint in region.constraints if constraint[0] in kept]
    variables = [x.term for term in (goal.term, *kept) for x in term.variables]
    smaller = region.workspace.empty.given(constraints + [(x, region.signs(x)) for x in variables])
    return Step(goal, "", (Goal.of(smaller, goal.claim),))


def relaxed(goal: Goal, term: Quotient, weaker: Constraint) -> Step:
    """Prove a constraint, and go on with it in place of the one about `term`."""
    region = goal.region
    weaker = rebuild(region, weaker[0]), weaker[1]
    others = [constraint for constraint in region.constraints if constraint[0] != term]
    larger = region.workspace.empty.given([*others, weaker])
    subgoals = Goal.of(region, weaker), Goal.of(larger, goal.claim)
    return Step(goal, f"using only {show(weaker)}", subgoals, ("in_turn",))


def contrapose(goal: Goal, term: Quotient) -> Step:
    """Suppose that the claim fails, and contradict the constraint about `term`."""
    region = goal.region
    others = [constraint for constraint in region.constraints if constraint[0] != term]
    denied = region.workspace.empty.given([*others, (goal.term, ANY - goal.signs)])
    return Step(goal, "as otherwise", (Goal.of(denied, (term, ANY - region.table[term])),), ("contrapose",))


def eliminate(goal: Goal, x: Atom, equation: Quotient) -> Step:
    """Solve the constraint `equation == 0`, which is linear in x, and put in the solution."""
    slope = equation.partial(x)
    rest = x.term * slope - equation
    _check(goal.region.table.get(equation) == NULL and x.kind == "variable")
    _check(x not in slope.variables + rest.variables)
    value = divide(goal.region, rest, slope)
    return Step(
        goal,
        f"putting {x} = {value}",
        (restated(goal.region, goal.claim, {x: value}),),
        ("eliminate", x, value),
    )


def rename(goal: Goal, x: Atom, u: Atom, definition: Quotient, inverse: Quotient) -> Step:
    """Replace x by `inverse`, a term in the new variable u = `definition`."""
    check_fresh(goal, u, definition)
    definition = rebuild(goal.region, definition)
    _check(x.kind == "variable" and rebuild(goal.region, inverse, {u: definition}) == x.term)
    region = goal.region.given([(u.term, goal.region.settle(definition)), (u.term - definition, NULL)])
    value = rebuild(region, inverse)
    return Step(
        goal,
        f"with {u} = {definition}",
        (restated(region, goal.claim, {x: value}),),
        ("rename", x, u, definition, value),
    )


def estimated(goal: Goal, template: Quotient, parts: Mapping[Atom, tuple[Quotient, Interval]]) -> Step:
    """The term is a polynomial in some parts, and has its signs whenever those are within their bounds."""
    region = goal.region
    values = {name: rebuild(region, part) for name, (part, _) in parts.items()}
    _check(template.bottom.is_one() and {a for a in template.atoms if a.variables} <= set(template.variables))
    template = rebuild(region.workspace.empty, template)
    _check(all(name.kind == "variable" for name in parts))
    _check(rebuild(region, rebuild(region, template, values) - goal.term) == ZERO)
    ends = [
        (name, side, end)
        for name, (_, bounds) in parts.items()
        for side, end in zip((1, -1), bounds, strict=True)
        if not isinstance(end, Infinity)
    ]
    box = region.workspace.empty.given(((name.term - end) * side, NONNEGATIVE) for name, side, end in ends)
    subgoals = [Goal.of(region, ((values[name] - end) * side, NONNEGATIVE)) for name, side, end in ends]
    return Step(
        goal,
        f"with bounds on {', '.join(f'{name} = {value}' for name, value in values.items())}",
        (*subgoals, Goal.of(box, (template, goal.signs))),
        ("estimated", values),
    )


def divided(goal: Goal, divisor: Quotient, rule: Callable[[Goal], Step]) -> Step:
    """Divide the term by something positive, then apply another rule."""
    divisor = rebuild(goal.region, divisor)
    goal.region.require(divisor, POSITIVE)
    quotient = Goal.of(goal.region, (goal.term / divisor, goal.signs))
    step = rule(quotient)
    _check(step.goal == quotient)
    return Step(
        goal, f"after division by {divisor}, {step.reason}", step.subgoals, ("divided", divisor, step)
    )


def cleared(goal: Goal, sign: int) -> Step:
    """Multiply the term by its denominator, which has this sign."""
    divisor = ONE / goal.term.denominator / sign
    goal.region.require(divisor, POSITIVE)
    new = Goal.of(goal.region, (goal.term.numerator * sign, goal.signs))
    return Step(goal, "clearing denominators", (new,), ("divided", divisor, Step(new, "", (new,))))


def summed(goal: Goal, parts: Sequence[Quotient], reason: str) -> Step:
    """Write the term as a sum of parts that have its signs, and a rest that is at least 0."""
    _check(bool(parts) and goal.signs in (POSITIVE, NONNEGATIVE))
    parts = [rebuild(goal.region, part) for part in parts]
    claims = [*((part, goal.signs) for part in parts), (merged(goal.term - sum(parts, ZERO)), NONNEGATIVE)]
    return Step(goal, reason, tuple(Goal.of(goal.region, claim) for claim in claims), ("summed",))


def certified(goal: Goal, theorem: Theorem, conditions: Sequence[Constraint], lines: Sequence[str]) -> Step:
    """The kernel has the claim already, from conditions that hold in the region."""
    used = [each for each in conditions if stated(each) in theorem.hypotheses]
    _check(same(theorem.conclusion, stated(goal.claim)) and theorem.hypotheses <= set(map(stated, used)))
    for term, signs in used:
        goal.region.require(rebuild(goal.region, term), signs)
    return Step(goal, "by a certificate", (), ("certified", theorem, used), tuple(lines))
