"""Conditional entropy and the information in a statistic, in numbers, for data with finitely many values."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from math import prod

from flint import arb, fmpq

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.quadrature import COARSE, FINE, Atoms, Law, average, estimate, independent, uniform
from lagreg.evidence.values import Table, side

from .notation import *

# The density of X on a box of the given centre, before it is divided by the volume.
_Piece = tuple[list[Any], Callable[[Table], Any]]


def _fibres(base_law: Law, statistic: Any) -> list[Atoms]:
    """The outcomes that share a value of the statistic, which is read in its first three rows and columns."""
    if len(base_law(COARSE)) < len(base_law(FINE)):
        raise Unresolved("a statistic is evaluated only for finitely many outcomes")
    fibres: dict[Any, Atoms] = {}
    for chance, data in base_law(FINE):
        value = tuple(fraction(statistic(data, *place)) for place in product(side(3), repeat=2))
        fibres.setdefault(value, []).append((chance, data))
    return list(fibres.values())


def _widths(prior_law: Law, size: int) -> list[Any]:
    """Of the box about 0 on which the prior is uniform."""
    points, first = [entries(point, size) for _, point in prior_law(COARSE)], uniform(-1, 1, COARSE)[0][1]
    widths = [2 * coordinate / first for coordinate in points[0]]
    nodes = independent([uniform(-width / 2, width / 2, COARSE) for width in widths])
    if not all(width > 0 for width in widths) or points != [entries(point, size) for _, point in nodes]:
        raise Unresolved("the entropy is computed only for a uniform prior on a box with an interior")
    return widths


def _times_log(mass: Any) -> arb:
    return arb(0) if arb(mass).is_zero() else mass * arb(mass).log()


def _entropy_within(widths: Any, pieces: list[_Piece], order: int) -> Any:
    """m log m − ∫p log p for the sum p of the pieces, of mass m. Cell by cell, so that p is smooth."""
    cuts = [
        sorted({centre[axis] + side * width / 2 for centre, _ in pieces for side in (-1, 1)})
        for axis, width in enumerate(widths)
    ]
    mass = entropy = arb(0)
    for cell in product(*map(pairwise, cuts)):
        present = [
            (centre, height)
            for centre, height in pieces
            if all(
                abs(sum(ends) - 2 * mid) < width
                for ends, mid, width in zip(cell, centre, widths, strict=True)
            )
        ]
        volume = prod(high - low for low, high in cell)
        for share, point in independent([uniform(*ends, order) for ends in cell]) if present else ():
            value = arb(0)
            for centre, height in present:
                value += height(Table(tuple(y - mid for y, mid in zip(point.rows, centre, strict=True))))
            value /= prod(widths)
            mass += volume * share * value
            entropy -= volume * share * _times_log(value)
    return entropy + _times_log(mass)


def _estimated(value: arb) -> Enclosure:
    found = Enclosure.of(value)
    return Enclosure(found.lower, found.upper, "numerical")


def spread_value(
    prior_law: Law, densities: Any, base_law: Law, size: int, vector: Any, statistic: Any
) -> Enclosure:
    """Only X = θ + shift(D) is evaluated, as a probe checks."""

    def piece(chance: Any, data: Any) -> _Piece:
        centre = entries(lambda index: vector(Table(()), data, index), size)
        probe = Table(tuple(fmpq(1, index + 6) for index in range(size)))
        if not all(vector(probe, data, at) - probe(at) == shift for at, shift in enumerate(centre, 1)):
            raise Unresolved("the entropy is computed only for an exact shift of the parameter")
        return list(centre), lambda point: chance * densities(point, data)

    widths = _widths(prior_law, size)
    groups = [[piece(*atom) for atom in fibre] for fibre in _fibres(base_law, statistic)]
    entropies = (sum(_entropy_within(widths, group, order) for group in groups) for order in (COARSE, FINE))
    return _estimated(estimate(*entropies).exp())


def information_value(prior_law: Law, densities: Any, base_law: Law, statistic: Any) -> Enclosure:
    def part(fibre: Atoms, order: int) -> Any:
        chances = [(share, average(partial(densities, at), fibre)) for share, at in prior_law(order)]
        return average(_times_log, chances) - _times_log(average(lambda chance: chance, chances))

    fibres = _fibres(base_law, statistic)
    return _estimated(estimate(*(sum(part(fibre, order) for fibre in fibres) for order in (COARSE, FINE))))
