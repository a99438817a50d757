"""A plan for goals in one variable: cut the line so that each piece has at most one awkward end.

Bisection takes a piece that has none. At a tight end the term is differentiated until it no longer
vanishes, and at a singular end its leading part is shown to outweigh the rest.
"""

from collections.abc import Callable, Iterator
from functools import partial

from flint import arb, fmpq

from lagreg.prover.core import calculus, rules
from lagreg.prover.core.functions import rebuild
from lagreg.prover.core.intervals import Infinity
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, Unproved, number
from lagreg.prover.core.regions import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Goal, Proof, Step
from lagreg.prover.search.deep_moves import bounds, landmarks
from lagreg.prover.search.ends import End, expansions, value
from lagreg.prover.search.plain_moves import fresh, known_factors
from lagreg.prover.search.shapes import attempt, curved, distinct

_MOST_STEPS = 40  # from the goal to any of its pieces
_MOST_SLOPES = 14
_MOST_BOXES = 500
Prover = Callable[[Goal], Proof]


def _completed(step: Step, *provers: Prover) -> Proof:
    """The last prover takes all the subgoals that are left."""
    last = len(provers) - 1
    return Proof(step, tuple(provers[min(i, last)](goal) for i, goal in enumerate(step.subgoals)))


def is_on_a_line(goal: Goal) -> bool:
    kinks = any(atom.kind in ("abs", "step") for atom in goal.term.all_atoms)
    alone = len(goal.term.variables) == 1 and set(goal.region.variables) <= set(goal.term.variables)
    return alone and not kinks and bool(curved(goal.term)) and goal.signs in (POSITIVE, NONNEGATIVE)


class Line:
    """`search` looks for a proof to some depth. Each method gives a proof or raises Unproved."""

    def __init__(self, search: Callable[[Goal, int], Proof | None]) -> None:
        self.search, self.steps = search, 0

    def found(self, goal: Goal, depth: int = 1) -> Proof:
        if (proof := self.search(goal, depth)) is None:
            raise Unproved("a piece was not proved")
        return proof

    def piece(self, goal: Goal) -> Proof:
        if step := attempt(rules.evident, goal):
            return Proof(step)
        if len(goal.term.variables) != 1 or NULL in goal.region.table.values() or self.steps > _MOST_STEPS:
            return self.found(goal)
        self.steps += 1
        try:
            for factoring in known_factors(goal):
                return _completed(factoring.apply(), self.found, self.piece)
            return self._by_ends(goal, *goal.term.variables)
        finally:
            self.steps -= 1

    def _by_ends(self, goal: Goal, x: Atom) -> Proof:
        region = goal.region
        low, high = region.atom_range(x)
        points = list(_awkward_points(goal, x))
        for point in points:
            signs = region.settle(x.term - point)
            if {1, -1} <= signs or (0 in signs and not End(x, point, 1).is_smooth(goal.term)):
                parts = [frozenset([sign]) for sign in sorted(signs)]
                return _completed(rules.cases(goal, x.term - point, parts), self.piece)
        ends = [End(x, point, sum(region.signs(x.term - point))) for point in points]
        if not all(end.side for end in ends):
            return self.found(goal)
        far = [side for side, end in ((-1, low), (1, high)) if not isinstance(end, fmpq)]
        if len(ends) == 1 and ends[0].is_smooth(goal.term):
            reach = None if far else high - low
            return self._from_tight(goal, ends[0], reach)
        if far:
            return self._unbounded(goal, x, far[0], (low, high)[far[0] < 0], bool(ends))
        if len(ends) > 1:
            return self._cut(goal, x, number((low + high) / 2), 1, self.piece)
        return self._from_singular(goal, ends[0], high - low) if ends else self._bisected(goal)

    def _bisected(self, goal: Goal) -> Proof:
        return Proof(calculus.bisect(goal, _MOST_BOXES))

    def _cut(self, goal: Goal, x: Atom, at: Quotient, side: int, near: Prover) -> Proof:
        """`near` takes the part before the cut, as seen from one side."""
        return _completed(
            rules.cases(goal, x.term - at, (NONPOSITIVE, NONNEGATIVE)[::side]), near, self.piece
        )

    def _unbounded(self, goal: Goal, x: Atom, side: int, start: fmpq | Infinity, is_awkward: bool) -> Proof:
        """Bring infinity to 0, once it is the only awkward end."""
        if not isinstance(start, fmpq):
            return self._cut(goal, x, ONE, 1, self.piece)
        if is_awkward or start * side < 1:
            return self._cut(
                goal, x, number(side * (max(start * side, fmpq(0)).floor() + 2)), side, self.piece
            )
        u = fresh(goal)
        return _completed(rules.rename(goal, x, u, number(side) / x.term, number(side) / u.term), self.piece)

    def _from_tight(self, goal: Goal, end: End, reach: fmpq | None) -> Proof:
        """Differentiate where the slope seems to keep its sign, and otherwise cut closer to the end."""
        slopes = [goal.term]
        while rebuild(goal.region, slopes[-1], {end.x: end.point}) == ZERO:
            if len(slopes) > _MOST_SLOPES:
                raise Unproved("the term vanishes to a high order")
            slopes.append(calculus.derivative(goal.region, slopes[-1], end.x) * end.side)
        if len(slopes) > 1 and end.seems_positive(slopes[1], reach or fmpq(64)):
            step = calculus.monotone(goal, end.x, end.point, steep=goal.signs == POSITIVE)
            return _completed(step, self.found, self.piece)
        for cut, width in end.cuts(reach or fmpq(16), 2, 12):
            if end.seems_positive(slopes[min(len(slopes) - 1, 1)], width):
                return self._cut(goal, end.x, cut, end.side, self.piece)
        raise Unproved("the claim seems false")

    def _from_singular(self, goal: Goal, end: End, reach: fmpq) -> Proof:
        for cut, step in expansions(goal, end, reach):
            near = partial(self._by_leading_part, end, step)
            return near(goal) if cut is None else self._cut(goal, end.x, cut, end.side, near)
        return self.found(goal)

    def _by_leading_part(self, end: End, rule: Callable[[Goal], Step], goal: Goal) -> Proof:
        return _completed(rule(goal), partial(self._bound, end))

    def _bound(self, end: End, goal: Goal) -> Proof:
        """A remainder of Taylor's formula is smooth once its divisor is gone. A ratio is a single product."""
        is_ratio = goal.term.variables == (end.x,) and not end.is_smooth(goal.term.numerator)
        return self.found(goal, 2) if is_ratio else self.piece(goal)


def _awkward_points(goal: Goal, x: Atom) -> Iterator[Quotient]:
    """The points with a closed form, in or next to the region, where the term may be 0 or undefined."""
    low, high = goal.region.atom_range(x)
    rational = [number(end) for end in (low, high) if isinstance(end, fmpq)]
    goal.region.workspace.spend(1 + 0.1 * len(goal.term.top))
    for point in distinct([*rational, *bounds(goal, x), *landmarks(goal, x)]):
        if point.variables or not (at := value(point, x, arb(0))).is_finite():
            continue
        outside = (isinstance(low, fmpq) and at < low) or (isinstance(high, fmpq) and at > high)
        if not outside and not (value(goal.term, x, at) > 0 and End(x, point, 1).is_smooth(goal.term)):
            yield point
