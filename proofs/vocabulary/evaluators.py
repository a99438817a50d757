"""Passes the values of an instance to the library."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from flint import fmpq
from sympy import Symbol

from lagreg.arithmetic.errors import InputError
from lagreg.evidence.ball import converted
from lagreg.evidence.closures import formula_of
from lagreg.evidence.operations import power
from lagreg.evidence.quadrature import Atoms, average
from lagreg.evidence.values import (
    Number,
    Structured,
    Table,
    Truth,
    at_most,
    compared,
)
from lagreg.language import Ball, Fn, Unresolved, entries, fraction
from lagreg.model.envelopes import Envelope, Finite, parse_envelope

MAX_LISTED = 64
_LONG = 2000  # lags. Fewer are quicker to walk through than a formula is to prove an envelope


@dataclass(frozen=True)
class Radii(Structured):
    """An envelope as the value of a sequence."""

    envelope: Envelope

    def __call__(self, j: int) -> Number:
        if j < 1:
            raise Unresolved("lags start at 1")
        square = self.envelope.rational_square(j)
        radius = self.envelope.square(j).sqrt() if square is None else power(square, fmpq(1, 2))
        return converted(radius, Ball)

    def __str__(self) -> str:
        return str(self.envelope)

    @property
    def as_term(self) -> Any:
        lag = Symbol("j", integer=True)
        return Fn(lag, self.envelope.radius(lag))


@cache
def _by_formula(text: str) -> Radii | None:
    try:
        return Radii(parse_envelope(f"formula:{text}"))
    except InputError:
        return None


def recognised(radii: Any) -> Any:
    """Radii that are spelled out as a formula, as the envelope that `formula:` makes of it, if it does."""
    return ((text := formula_of(radii, "j")) and _by_formula(text)) or radii


def listed(values: Callable[[int], Number], size: int) -> list[Fraction]:
    """The first entries of a sequence, exactly, without the zeros that end a list."""
    size = min(size, len(values.rows)) if isinstance(values, Table) else size
    if size > MAX_LISTED:
        raise Unresolved("the sequence is too long to list")
    return [fraction(entry) for entry in entries(values, size)]


def on_envelope(compute: Callable[..., Any], any_order: bool = False) -> Callable[..., Any]:
    """An evaluator whose first argument is radii that the library knows. Others go by the definition."""

    def evaluator(radii: Any, *rest: Any) -> Any:
        if any(type(size) is int and size > _LONG for size in rest):
            radii = recognised(radii)
        if is_exact_list(radii) and all(radius >= 0 for radius in radii.rows):
            radii = Radii(Finite([*map(fraction, radii.rows)]))
        if isinstance(radii, Radii) and (any_order or radii.envelope.is_ordered):
            return compute(radii.envelope, *rest)
        return NotImplemented

    return evaluator


def has_unit_mean(values: Callable[[Any], Number], atoms: Atoms) -> Truth:
    return compared(average(values, atoms), 1, equality=True)


def is_probability(values: Callable[[Any], Number], atoms: Atoms) -> Truth:
    """At the atoms alone."""
    return min([has_unit_mean(values, atoms), *(at_most(0, values(point)) for _, point in atoms)])


def is_exact_list(values: Any) -> bool:
    return isinstance(values, Table) and not values.has_balls
