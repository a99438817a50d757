"""Rules of analysis: monotone functions, concave functions and bisection."""

from flint import arb, arb_series

from lagreg.arithmetic.precision import precision
from lagreg.kernel.calculus import slope
from lagreg.kernel.terms import node, substitute
from lagreg.logic.slopes import POINT
from lagreg.prover.core.functions import limit, merged, rebuild
from lagreg.prover.core.intervals import Infinity, Interval, around, enclose
from lagreg.prover.core.quotients import Atom, Quotient, Unproved, variable
from lagreg.prover.core.reading import Reader
from lagreg.prover.core.regions import (
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    Constraint,
    Goal,
    Region,
    Step,
)
from lagreg.prover.core.rules import check_fresh
from lagreg.prover.core.writing import written

_BETWEEN = variable(POINT.data)  # of a segment


def derivative(region: Region, term: Quotient, x: Atom) -> Quotient:
    """The derivative in x, which exists throughout the region."""
    total = term.partial(x)
    for atom in term.atoms:
        if atom.argument and x in atom.variables:
            region.workspace.spend(0.03 * len(term.top))
            total += term.partial(atom) * _rate(region, atom) * derivative(region, atom.argument, x)
    return merged(total)


def _rate(region: Region, atom: Atom) -> Quotient:
    """The kernel's derivative of an atom's function, at its argument."""
    if atom.kind in ("abs", "step"):
        raise Unproved("a kink has no derivative")
    if (slope, atom) not in region.readings:
        reader, term = Reader(region), written(atom.term)
        rate = slope(node(term.op, POINT, *term.args[1:]), POINT)
        region.readings[slope, atom] = reader.value(substitute(rate, {POINT: reader.familiar(atom.argument)}))
    return region.readings[slope, atom]


def _check_continuous(goal: Goal, x: Atom, *ends: Quotient) -> None:
    """Terms without steps are continuous wherever they are defined."""
    check_fresh(goal, _BETWEEN, *ends)
    jumps = any(atom.kind == "step" and x in atom.variables for atom in goal.term.all_atoms)
    moving = any(x in end.variables for end in ends)
    if jumps or moving or x.kind != "variable" or goal.signs not in (POSITIVE, NONNEGATIVE):
        raise Unproved("the rule does not apply")


def _segment(goal: Goal, x: Atom, low: Quotient, high: Quotient) -> tuple[Region, Quotient]:
    """A region that holds whenever x is moved strictly between `low` and `high`, and the term there."""
    t = _BETWEEN.term
    inside = goal.region.given([(t - low, POSITIVE), (high - t, POSITIVE)])
    rebuild(inside, goal.term, {x: t})  # The term is defined all along the segment.
    constraints: list[Constraint] = [(x.term - low, POSITIVE), (high - x.term, POSITIVE)]
    constraints = [constraint for constraint in constraints if x in constraint[0].variables]
    for term, signs in goal.region.constraints:
        if x not in term.variables or _stays(inside, (term, signs), x):
            constraints.append((term, signs))
    region = Goal.of(goal.region.workspace.empty.given(constraints), goal.claim).region
    return region, rebuild(region, goal.term)


def _stays(inside: Region, constraint: Constraint, x: Atom) -> bool:
    try:
        return inside.holds(
            rebuild(inside, constraint[0], {x: _BETWEEN.term}),
            constraint[1],
            thorough=len(constraint[0].all_atoms) > len(constraint[0].variables),
        )
    except Unproved:
        return False


def _value_at(goal: Goal, x: Atom, end: Quotient, side: int) -> Quotient:
    """The term at x = end, or if `side` is 1 or -1 its limit from that side, where x must lie."""
    if not side:
        return rebuild(goal.region, goal.term, {x: end})
    distance, u = (x.term - end) * side, _BETWEEN.term
    goal.region.require(distance, POSITIVE)
    near = goal.region.given([(u, POSITIVE), (distance - u, POSITIVE)])
    return limit(goal.region, rebuild(near, goal.term, {x: end + u * side}), _BETWEEN)


def monotone(goal: Goal, x: Atom, end: Quotient, side: int = 0, steep: bool = False) -> Step:
    """The claim holds at x = end, and the term does not fall as x moves away from there.

    If `steep`, the term rises strictly and x is never `end`, so that it may start from 0.
    """
    region = goal.region
    end = rebuild(region, end)
    _check_continuous(goal, x, end)
    if steep:
        region.require(x.term - end, NONZERO)
    subgoals = [Goal.of(region, (_value_at(goal, x, end, side), NONNEGATIVE if steep else goal.signs))]
    signs = region.settle(x.term - end)
    for sign in sorted(signs & NONZERO):
        half = Goal(region.given([((x.term - end) * sign, POSITIVE)]), *goal.claim)
        segment, term = _segment(half, x, *((end, x.term) if sign > 0 else (x.term, end)))
        subgoals.append(
            Goal.of(segment, (derivative(segment, term, x) * sign, POSITIVE if steep else NONNEGATIVE))
        )
    return Step(
        goal,
        f"from its {'limit' if side else 'value'} at {x} = {end} and its slope in {x}",
        tuple(subgoals),
        ("limit",) if side else ("monotone", x, end, signs, steep),
    )


def concave(goal: Goal, x: Atom, low: Quotient, high: Quotient, sides: tuple[int, int] = (0, 0)) -> Step:
    """The claim holds at both ends of an interval that holds x, and the term is concave between them."""
    region = goal.region
    low, high = rebuild(region, low), rebuild(region, high)
    _check_continuous(goal, x, low, high)
    region.require(x.term - low, NONNEGATIVE)
    region.require(high - x.term, NONNEGATIVE)
    ends = [_value_at(goal, x, end, side) for end, side in zip((low, high), sides, strict=True)]
    segment, term = _segment(goal, x, low, high)
    bend = derivative(segment, derivative(segment, term, x), x)
    subgoals = [
        *(Goal.of(region, (end, goal.signs)) for end in ends),
        Goal.of(segment, (-bend, NONNEGATIVE)),
    ]
    return Step(
        goal,
        f"from its values at {x} = {low} and {x} = {high}, being concave in {x}",
        tuple(subgoals),
        ("limit",) if any(sides) else ("concave", x, low, high),
    )


def bisect(goal: Goal, boxes: int) -> Step:
    """The term is positive on each of some boxes that cover the region."""
    variables = goal.term.variables
    pending = [[goal.region.atom_range(x) for x in variables]]
    if (
        not variables
        or 1 not in goal.signs
        or any(isinstance(end, Infinity) for side in pending[0] for end in side)
    ):
        raise Unproved("the rule does not apply")
    constraints = [
        constraint
        for constraint in goal.region.constraints
        if 1 < len(constraint[0].variables) and set(constraint[0].variables) <= set(variables)
    ]
    with precision(128):
        for count in range(1, boxes + 1):
            box = pending.pop()
            goal.region.workspace.spend(0.1 + 0.015 * (len(goal.term.top) + len(goal.term.all_atoms)))
            balls = {x: arb(side.low).union(arb(side.high)) for x, side in zip(variables, box, strict=True)}
            outside = any(not around(enclose(term, balls)).signs & signs for term, signs in constraints)
            if not outside and not _is_positive(goal.term, balls):
                if len(pending) > 24 * len(box) or not (
                    constraints or enclose(goal.term, {x: b.mid() for x, b in balls.items()}) > 0
                ):
                    break
                widest = max(range(len(box)), key=lambda i: box[i].high - box[i].low)
                low, high = box[widest]
                for half in (Interval(low, (low + high) / 2), Interval((low + high) / 2, high)):
                    pending.append([*box[:widest], half, *box[widest + 1 :]])
            if not pending:
                return Step(
                    goal, f"by ball arithmetic on {count} {'box' if count == 1 else 'boxes'}", (), ("bisect",)
                )
    raise Unproved("too many boxes")


def _is_positive(term: Quotient, balls: dict[Atom, arb]) -> bool:
    """By direct evaluation, or by Taylor's theorem along the ray from the centre to any point."""
    if enclose(term, balls) > 0:
        return True
    order = 4
    steps = {x: arb(0, ball.rad()) if len(balls) > 1 else arb(1) for x, ball in balls.items()}
    reach = arb(0, 1 if len(balls) > 1 else next(iter(balls.values())).rad())

    def series(centres: dict[Atom, arb]) -> arb_series:
        rays = {x: arb_series([centres[x], steps[x]], prec=order + 1) for x in balls}
        return enclose(term, rays, lambda value: arb_series([value], prec=order + 1))

    near, far = series({x: ball.mid() for x, ball in balls.items()}), series(balls)
    if min(near.prec, far.prec) <= order or not far[0].is_finite():
        return False
    total = far[order]
    for power in reversed(range(order)):
        total = total * reach + near[power]
    return total > 0
