"""Designs that repeat a few rows, and their values at any length, without visiting each row."""

from dataclasses import dataclass
from fractions import Fraction

from lagreg.evidence.quadrature import FINE
from lagreg.evidence.values import Structured, at_most, exact

from ...vocabulary.notation import *


@dataclass(frozen=True, repr=False)
class Repeating(Structured):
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
    return at_most(mean, level * count * size)


def is_conditioned(table: Any, count: int, size: int, level: Any) -> Any:
    """With one column, the only eigenvalue is the trace."""
    if size != 1 or not isinstance(table, Repeating):
        return NotImplemented
    return at_most(level * count, table.trace(count, size))
