"""Designs that repeat a few rows, and their values at any length, without visiting each row."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import arb, fmpq

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.audit.evidence.quadrature import FINE
from lagreg.audit.evidence.values import compared, exact


@dataclass(frozen=True, repr=False)
class Repeating:
    """A design that goes through its rows again and again. Each row starts with its offset."""

    rows: tuple[tuple[Any, ...], ...]

    def __call__(self, i: int, j: int) -> Any:
        row = self.rows[(i - 1) % len(self.rows)]
        return row[j] if 0 <= j < len(row) else 0

    def __repr__(self) -> str:
        return "; ".join(", ".join(map(str, row)) for row in self.rows) + "; and again"

    def trace(self, count: int, size: int) -> Any:
        """tr ZᵀZ for the first `count` rows and `size` columns."""
        cycles, rest = divmod(max(count, 0), len(self.rows))
        return sum(
            (cycles + (place < rest)) * entry**2
            for place, (_, *row) in enumerate(self.rows)
            for entry in row[: max(size, 0)]
        )


def repeating(*rows: Any) -> Repeating:
    return Repeating(tuple(tuple(exact(Fraction(entry)) for entry in row) for row in rows))


def has_bounded_trace(law: Any, count: int, size: int, level: Any) -> Any:
    atoms = law(FINE)
    if not all(isinstance(table, Repeating) for _, table in atoms):
        return NotImplemented
    mean = sum(chance * table.trace(count, size) for chance, table in atoms)
    return compared(mean, level * count * size, equality=False)


def is_conditioned(table: Any, count: int, size: int, level: Any) -> Any:
    """With one column, the only eigenvalue is the trace."""
    if size != 1 or not isinstance(table, Repeating):
        return NotImplemented
    return compared(level * count, table.trace(count, size), equality=False)


def one_row_bounds(offset: Any, width: Any, count: int) -> Enclosure:
    """Holds the information and the minimax redundancy of `count` labels that share one logit.

    The logit is uniform on an interval around `offset`. Neither end owes anything to Lemma D.2 or (114).
    Laplace's rule loses at most log(count + 1). The information is H(K) − H(K | Θ) for the number K of ones.
    The chance of a one has a density of at most 1/(width·κ), where κ is the least slope of σ on the
    interval, so no value of K has more mass than that over count + 1. Given Θ, K is an integer of variance
    at most count/4, so its entropy is below that of a Gaussian of variance count/4 + 1/12.
    """
    slope = 1 / (2 + 2 * (abs(offset) + abs(arb(width)) / 2).cosh())
    entropy = ((count + 1) * abs(width) * slope).log()
    noise = (2 * arb.pi() * arb.const_e() * fmpq(3 * count + 1, 12)).log() / 2
    floor = Enclosure.of(entropy - noise).lower
    return Enclosure(max(floor, 0), Enclosure.of(arb(count + 1).log()).upper, "certified")
