"""Entropy on the line, and the information in a statistic, in numbers, for finitely many outcomes."""

from functools import partial
from itertools import pairwise, product

from flint import arb

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.quadrature import COARSE, FINE, Atoms, Law, average, estimate, uniform
from lagreg.evidence.values import Table, side

from .notation import *


def _over_fibres(part: Any, base_law: Law, statistic: Any) -> arb:
    """A sum over the values of the statistic, which is read in its first three rows and columns."""
    if len(base_law(COARSE)) < len(base_law(FINE)):
        raise Unresolved("a statistic is evaluated only for finitely many outcomes")
    fibres: dict[Any, Atoms] = {}
    for chance, data in base_law(FINE):
        value = tuple(fraction(statistic(data, *place)) for place in product(side(3), repeat=2))
        fibres.setdefault(value, []).append((chance, data))
    return estimate(*(sum(part(fibre, order) for fibre in fibres.values()) for order in (COARSE, FINE)))


def _times_log(mass: Any) -> arb:
    return arb(0) if arb(mass).is_zero() else mass * arb(mass).log()


def _estimated(value: arb) -> Enclosure:
    found = Enclosure.of(value)
    return Enclosure(found.lower, found.upper, "numerical")


def spread_value(
    prior_law: Law, densities: Any, base_law: Law, size: int, vector: Any, statistic: Any
) -> Enclosure:
    """Only X = θ + shift(D) is evaluated, as a probe checks, for θ uniform on an interval about 0."""
    points = [point(1) for _, point in prior_law(COARSE)]
    half = points[0] / uniform(-1, 1, COARSE)[0][1]
    if size != 1 or not half > 0 or points != [point for _, point in uniform(-half, half, COARSE)]:
        raise Unresolved("the entropy is computed only for a uniform prior on an interval")

    def shift(data: Any) -> Any:
        if not vector(Table((half / 7,)), data, 1) - half / 7 == (centre := vector(Table(()), data, 1)):
            raise Unresolved("the entropy is computed only for an exact shift of the parameter")
        return centre

    def part(fibre: Atoms, order: int) -> Any:
        """m log m − ∫p log p for the density p of X, of mass m. Piece by piece, so that p is smooth."""
        shifted, mass, entropy = [(chance, data, shift(data)) for chance, data in fibre], arb(0), arb(0)
        for low, high in pairwise(sorted({centre + end for *_, centre in shifted for end in (-half, half)})):
            present = [atom for atom in shifted if abs(low + high - 2 * atom[2]) < 2 * half]
            for share, x in uniform(low, high, order):
                value = sum(chance * densities(Table((x - mid,)), data) for chance, data, mid in present)
                mass += (high - low) * share * value / (2 * half)
                entropy -= (high - low) * share * _times_log(value / (2 * half))
        return entropy + _times_log(mass)

    return _estimated(_over_fibres(part, base_law, statistic).exp())


def information_value(prior_law: Law, densities: Any, base_law: Law, statistic: Any) -> Enclosure:
    def part(fibre: Atoms, order: int) -> Any:
        chances = [(share, average(partial(densities, at), fibre)) for share, at in prior_law(order)]
        return average(_times_log, chances) - _times_log(average(lambda chance: chance, chances))

    return _estimated(_over_fibres(part, base_law, statistic))
