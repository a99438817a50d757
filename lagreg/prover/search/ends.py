"""A term near one end of an interval: its leading part there, and bounds on what is left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import factorial

from flint import arb, arb_series, fmpq

from lagreg.arithmetic.precision import precision
from lagreg.prover.core import calculus, rules
from lagreg.prover.core.functions import merged, rebuild
from lagreg.prover.core.intervals import Interval, around, enclose
from lagreg.prover.core.quotients import ZERO, Atom, Quotient, number, variable
from lagreg.prover.core.regions import POSITIVE, Goal, Region, Step
from lagreg.prover.search.shapes import collected

_BITS = 1_200
_MOST_TERMS = 5  # of Taylor's formula
_DISTANCE = variable("?distance")
# Shares of the way from an end to a cut, at which terms are looked at.
_NEAR = [fmpq(1, 2**k) for k in (0, 1, 2, 3, 4, 6, 8, 12, 20, 40, 100, 200)]
_EVEN = [fmpq(k, 16) for k in range(1, 17)] + [fmpq(1, 2**k) for k in range(5, 10)]


def value(term: Quotient, x: Atom, at: arb) -> arb:
    with precision(_BITS):
        return enclose(term, {x: at})


@dataclass(frozen=True)
class End:
    """The region lies on one side of x = point."""

    x: Atom
    point: Quotient
    side: int

    def is_smooth(self, term: Quotient) -> bool:
        with precision(128):
            ray = arb_series([enclose(self.point, {}), 1], prec=2)
            series = enclose(term, {self.x: ray}, lambda constant: arb_series([constant], prec=2))
        return series[0].is_finite() and series[1].is_finite()

    def values(self, term: Quotient, width: fmpq, shares: Sequence[fmpq] = _NEAR) -> list[arb]:
        with precision(_BITS):
            start = enclose(self.point, {})
            return [enclose(term, {self.x: start + self.side * width * share}) for share in shares]

    def seems_positive(self, term: Quotient, width: fmpq) -> bool:
        return all(found > 0 for found in self.values(term, width, _EVEN))

    def cuts(self, reach: fmpq, ratio: int, count: int) -> Iterator[tuple[Quotient, fmpq]]:
        """Short fractions that are ever closer to the end, and about how far they are from it."""
        start, width = around(value(self.point, self.x, arb(0))).low, fmpq(2**20)
        while width >= reach:
            width /= 2
        for _ in range(count):
            near = self.point.value or (start * 16 / width).floor() * width / 16
            yield number(near + self.side * width), width
            width /= ratio

    def taylor(self, region: Region, atom: Atom, terms: int) -> Quotient:
        """The first terms of an atom's series, in powers of the distance."""
        total, slope = ZERO, atom.term
        for k in range(terms):
            total += rebuild(region, slope, {self.x: self.point}) * _DISTANCE.term**k / factorial(k)
            slope = calculus.derivative(region, slope, self.x) * self.side
        return total


def expansions(goal: Goal, end: End, reach: fmpq) -> Iterator[tuple[Quotient | None, Callable[[Goal], Step]]]:
    """A cut, if one is needed, and a rule that seems to settle the goal between the end and the cut."""
    smooth = [a for a in goal.term.atoms if a.argument and a.variables and end.is_smooth(a.term)]
    for terms in range(1, _MOST_TERMS + 1 if smooth else 2):
        leading, template, names = _expanded(goal, end, smooth, terms)
        for cut, width in [(None, reach), *end.cuts(reach, 4, 10)]:
            goal.region.workspace.spend(0.3 * len(names))
            ranges = {
                name: _range(end.values(meaning, width), is_ratio)
                for name, (meaning, is_ratio) in names.items()
            }
            constants = {atom: goal.region.atom_range(atom) for atom in template.atoms if atom not in names}
            if template.evaluate((ranges | constants).get, Interval.point).signs == POSITIVE:
                named = {name: (names[name][0], ranges[name]) for name in template.variables}
                rule = partial(rules.estimated, template=template, parts=named)
                yield cut, partial(rules.divided, divisor=leading, rule=rule)


def _expanded(
    goal: Goal, end: End, smooth: list[Atom], terms: int
) -> tuple[Quotient, Quotient, dict[Atom, tuple[Quotient, bool]]]:
    """The largest product of singular atoms, and the term over it as a polynomial in bounded parts.

    A part is a remainder of Taylor's formula, or the ratio of another such product to the largest.
    """
    distance = (end.x.term - end.point) * end.side
    names, images = {}, {end.x: end.point + _DISTANCE.term * end.side}
    for i, atom in enumerate(smooth):
        name, start = variable(f"θ{i + 1}"), end.taylor(goal.region, atom, terms)
        images[atom] = start + _DISTANCE.term**terms * name.term
        polynomial = start.replaced({_DISTANCE: distance}) / start.denominator
        names[name] = (atom.term - polynomial) / distance**terms, False
    whole = goal.term.replaced(images)
    scale = whole.denominator  # a constant
    sizes = []
    singular = tuple(atom for atom in whole.atoms if atom.variables and atom not in names)
    for monomial, rest in collected(whole, singular).items():
        size = merged(monomial.replaced({_DISTANCE: distance}))
        (last,) = end.values(size, fmpq(1), _NEAR[-1:])
        sign = 1 if last > 0 else -1
        sizes.append((abs(last).mid(), size * sign, rest * sign))
    (_, leading, template), *others = sorted(sizes, key=lambda size: size[0], reverse=True)
    for i, (_, size, rest) in enumerate(others):
        names[name := variable(f"ρ{i + 1}")] = merged(size / leading), True
        template += rest * name.term
    sign = 1 if value(scale, end.x, arb(0)) > 0 else -1
    return leading / scale * sign, template * sign, names


def _range(values: Sequence[arb], is_ratio: bool) -> Interval:
    """Short fractions around some values, with room to spare. A ratio that falls may fall to 0."""
    ranges = [around(each) for each in values]
    low, high = min(r.low for r in ranges), max(r.high for r in ranges)
    if not (isinstance(low, fmpq) and isinstance(high, fmpq)):
        return Interval(low, high)
    unit = fmpq(2) ** ((high - low).ceil().bit_length())
    while unit > max((high - low) / 8, fmpq(1, 2**24)):
        unit /= 2
    return Interval(
        fmpq(0) if is_ratio and low < high / 2 else ((low / unit).floor() - 1) * unit,
        ((high / unit).ceil() + 1) * unit,
    )
