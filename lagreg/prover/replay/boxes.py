"""That a term is positive on a box, by halving the box until bounds that the kernel checks show it."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import count

from lagreg.kernel.notation import ONE, ZERO, Fn
from lagreg.kernel.terms import REAL, Term, number, substitute, subterms, variable
from lagreg.logic import slopes
from lagreg.logic.enclosures import Enclosure, Enclosures, by
from lagreg.logic.facts import Fact, assumed, conclusion_of, follows, instance, supposing
from lagreg.logic.slopes import POINT
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.replay.scopes import Scope

Box = dict[Term, Enclosure]
Bound = Callable[[Box], Fact | None]  # that the term is positive on a box, if that can be seen

_BITS = 40
_RESERVE = 300  # units of work
_START, _RATE = variable("?start", REAL), variable("?rate", REAL)


def subdivided(claim: Term, whole: Box, bound: Bound, most: int) -> Fact:
    halvings = count()

    def on(box: Box) -> Fact:
        if positive := bound(box):
            return follows(claim, positive)
        if next(halvings) > most or any(len(side) < 2 for side in box.values()):
            raise Unproved("too many boxes")
        x = min(box, key=lambda y: box[y][1].value + box[y][-1].value)
        middle = (box[x][1].value - box[x][-1].value) / 2
        halves = {1: number(middle) <= x, -1: x <= number(middle)}
        facts = [
            supposing(half, on(box | {x: box[x] | by(x, side, side * middle, assumed(half))}))
            for side, half in halves.items()
        ]
        return follows(claim, *facts)

    return on(whole)


class Bounds:
    """Two ways to bound a term below. The second is dearer, but its error shrinks as the width squared."""

    def __init__(self, scope: Scope, term: Term, whole: Box) -> None:
        self.scope, self.term, self.whole = scope, term, whole

    def _spend(self, *terms: Term) -> None:
        """Boxes are most of a long replay. When they must stop, the other steps are still checked."""
        workspace = self.scope.region.workspace
        if workspace.work < _RESERVE:
            raise Unproved("too many boxes")
        workspace.spend(0.1 * len(list(subterms(*terms))))

    def directly(self, box: Box) -> Fact | None:
        self._spend(self.term)
        low = Enclosures(_BITS, box)(self.term).get(1)
        return low.fact if low and low.value > 0 else None

    def by_mean_value(self, box: Box) -> Fact | None:
        """In one variable: from the value at the lower end, and the least slope."""
        ((x, ends),) = box.items()
        if len(ends) < 2:
            return None
        low, high, start = ends[1].value, -ends[-1].value, number(ends[1].value)
        inside = assumed(slopes.inside(start, x))
        within = by(POINT, 1, low, inside) | by(POINT, -1, -high, inside, ends[-1].fact)
        slope = substitute(slopes.derived(Fn([x], self.term)).args[0], {x: POINT})
        self._spend(self.term, slope)
        rate = Enclosures(_BITS, {POINT: within})(slope).get(1)
        value = Enclosures(_BITS)(substitute(self.term, {x: start})).get(1)
        if not (rate and value and value.value + min(rate.value, Fraction(0)) * (high - low) > 0):
            return None

        def prove() -> Fact:
            least = number(rate.value)
            rule = instance(self._mean_value, start, least)
            rising = ZERO <= ONE * (slope - least)
            throughout = slopes.throughout(inside.formula, lambda _: follows(rising, rate.fact))
            line = conclusion_of(
                rule, follows(number(self.whole[x][1].value) <= start), ends[1].fact, throughout
            )
            return follows(ZERO < self.term, line, value.fact, *(end.fact for end in ends.values()))

        return Fact(ZERO < self.term, prove)

    @cached_property
    def _mean_value(self) -> Fact:
        """For any start in the box and any rate that the slope exceeds, term - rate * x rises from there."""
        ((x, ends),) = self.whole.items()
        f = Fn([x], self.term - _RATE * x)
        within = assumed(number(ends[1].value) <= _START)
        rule = slopes.growth(f, slopes.derived(f), _START, x, ONE)
        smooth = self.scope.given(within).has_slope(f, _START, x)
        rising = slopes.throughout(
            slopes.inside(_START, x), lambda _: assumed(ZERO <= ONE * slopes.derived(f)(POINT))
        ).formula
        premises = [within, assumed(_START <= x), assumed(rising)]
        return slopes.closed([_START, _RATE], conclusion_of(rule, smooth, *premises), *premises)
