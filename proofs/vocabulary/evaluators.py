"""Passes the values of an instance to the library."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from lagreg.arithmetic.balls import ball
from lagreg.audit.evidence.values import Number, Table, exact
from lagreg.language import Unresolved, entries, fraction
from lagreg.model.envelopes import Envelope, Finite

MAX_LISTED, MAX_WALKED = 64, 20_000


@dataclass(frozen=True)
class Radii:
    """An envelope as the value of a sequence."""

    envelope: Envelope

    def __call__(self, j: int) -> Number:
        if j < 1:
            raise Unresolved("lags start at 1")
        return _radius(self.envelope, j)


@cache
def _radius(envelope: Envelope, j: int) -> Number:
    radius = envelope.radius(j)
    return exact(Fraction(radius.p, radius.q)) if radius.is_Rational else ball(radius)


def indices(count: int) -> range:
    """1 to count, if that is few enough to walk: an audit may hand down the horizon of a result far above."""
    if count > MAX_WALKED:
        raise Unresolved("the instance is too large to walk through")
    return range(1, count + 1)


def listed(values: Callable[[int], Number], size: int) -> list[Fraction]:
    """The first entries of a sequence, exactly, without the zeros that end a list."""
    size = min(size, len(values.rows)) if isinstance(values, Table) else size
    if size > MAX_LISTED:
        raise Unresolved("the sequence is too long to list")
    return [fraction(entry) for entry in entries(values, size)]


def on_envelope(compute: Callable[..., Any]) -> Callable[..., Any]:
    """An evaluator whose first argument is radii that the library knows. Others go by the definition."""

    def evaluator(radii: Any, *rest: Any) -> Any:
        if isinstance(radii, Radii):
            return compute(radii.envelope, *rest)
        if isinstance(radii, Table) and is_envelope_list(radii):
            return compute(Finite(listed(radii, MAX_LISTED)), *rest)
        return NotImplemented

    return evaluator


def is_envelope_list(radii: Table) -> bool:
    return all(left >= right for left, right in zip(radii.rows, (*radii.rows[1:], 0), strict=False))
