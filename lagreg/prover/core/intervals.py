"""Enclosures of terms: exact intervals that may be unbounded, and Arb balls and series."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import mul
from typing import Any, NamedTuple

from flint import arb, fmpq

from lagreg.arithmetic.balls import NAN, power
from lagreg.arithmetic.precision import precision
from lagreg.prover.core.quotients import Atom, Quotient

_NOUGHT, _HUGE = fmpq(0), fmpq(2**400)


@dataclass(frozen=True)
class Infinity:
    """An infinite end of an interval. Zero times it is zero, as the end itself is never attained."""

    sign: int

    def __lt__(self, other: Any) -> bool:
        return self.sign < 0 and self != other

    def __gt__(self, other: Any) -> bool:
        return self.sign > 0 and self != other

    def __add__(self, other: Any) -> Infinity:
        return self

    def __mul__(self, other: Any) -> Any:
        return Infinity(self.sign) if other > 0 else Infinity(-self.sign) if other < 0 else _NOUGHT

    def __pow__(self, power: int) -> Infinity:
        return Infinity(self.sign**power)

    __radd__, __rmul__ = __add__, __mul__


class Interval(NamedTuple):
    """The reals between two ends, each a rational or an Infinity."""

    low: Any
    high: Any

    @staticmethod
    def point(value: fmpq) -> Interval:
        return Interval(value, value)

    def __add__(self, other: Any) -> Interval:
        return Interval(self.low + other.low, self.high + other.high)

    def __mul__(self, other: Any) -> Interval:
        corners = [a * b for a in self for b in other]
        return Interval(min(corners), max(corners))

    def __pow__(self, power: int) -> Interval:
        low, high = self if power % 2 else abs(self)
        return Interval(low**power, high**power)

    def __abs__(self) -> Interval:
        return Interval(max(self.low, self.high * -1, _NOUGHT), max(self.high, self.low * -1))

    def __and__(self, other: Interval) -> Interval:
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def inverse(self) -> Interval:
        """Holds 1/x for each x of the interval other than 0."""
        if self.high < 0 or (self.low < 0 and not self.high > 0):
            return (self * _MINUS_ONE).inverse() * _MINUS_ONE
        if self.low < 0 or not self.high > 0:
            return REALS
        low = _NOUGHT if isinstance(self.high, Infinity) else 1 / self.high
        return Interval(low, 1 / self.low if self.low > 0 else REALS.high)

    @property
    def signs(self) -> frozenset[int]:
        possible = (self.low < 0, not (self.low > 0 or self.high < 0), self.high > 0)
        return frozenset(sign for sign, can in zip((-1, 0, 1), possible, strict=True) if can)


REALS = Interval(Infinity(-1), Infinity(1))
_HALF_LINE, _MINUS_ONE = Interval(_NOUGHT, Infinity(1)), Interval.point(fmpq(-1))


def around(value: arb) -> Interval:
    """An interval that holds a ball. Ends of extreme size are rounded outward to short ones."""
    if not value.is_finite():
        return REALS
    return Interval(_below(value.lower()), _below((-value).lower()) * -1)


def _below(end: arb) -> Any:
    if abs(end) > _HUGE:
        return _HUGE if end > 0 else REALS.low
    if abs(end) < 1 / _HUGE:
        return _NOUGHT if end >= 0 else -2 / _HUGE
    mantissa, exponent = end.man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


@lru_cache(maxsize=20_000)
def image(kind: str, label: Any, argument: Interval) -> Interval:
    """The values that a function takes on the part of an interval where it is defined."""
    if kind == "abs":
        return abs(argument)
    if kind == "step":
        return Interval(fmpq(int(argument.low > 0)), fmpq(int(argument.high > 0)))
    with precision(48):  # The other functions increase.
        low, high = (
            REALS if isinstance(end, Infinity) else around(_apply(kind, label, arb(end))) for end in argument
        )
    return Interval(low.low, high.high) & (REALS if kind == "log" else _HALF_LINE)


def _apply(kind: str, label: Any, x: Any) -> Any:
    """A function of a ball, or of a power series of balls; NaN unless it is smooth there."""
    value = x if isinstance(x, arb) else x[0]
    if not value.is_finite():
        return x * NAN
    if kind == "exp":
        return x.exp()
    if kind == "log":
        return x.log() if value > 0 else x * NAN
    if kind == "root":
        if isinstance(x, arb):
            return power(x, 1 / arb(label))
        return (x.log() / label).exp() if value > 0 else x * NAN
    if value > 0 or value < 0:
        return (x if value > 0 else -x) if kind == "abs" else x * 0 + int(value > 0)
    return x * NAN


def _raised(x: Any, times: int) -> Any:
    """Arb's own power is NaN on a ball that holds 0."""
    return power(x, arb(times)) if isinstance(x, arb) else reduce(mul, [x] * times)


def enclose(term: Quotient, values: Mapping[Atom, Any], lift: Any = arb) -> Any:
    """A term at balls, or at power series if `lift` makes a constant series of a ball."""
    known = dict(values)

    def value_of(atom: Atom) -> Any:
        if atom not in known:
            known[atom] = (
                lift(arb.pi()) if atom.kind == "pi" else _apply(atom.kind, atom.label, of(atom.argument))
            )
        return known[atom]

    def of(part: Quotient) -> Any:
        top = part.evaluate(value_of, lambda c: lift(arb(c)), _raised)
        if part.bottom.is_one():
            return top
        bottom = part.denominator.evaluate(value_of, lambda c: lift(arb(c)), _raised)
        return top / bottom if (bottom if lift is arb else bottom[0]) != 0 else lift(NAN)

    return of(term)


@lru_cache(maxsize=20_000)
def constant_signs(term: Quotient) -> frozenset[int]:
    """The possible signs of a term without variables."""
    for bits in (64, 512, 16_384):
        with precision(bits):
            value = enclose(term, {})
        if value > 0 or value < 0:
            return frozenset([1 if value > 0 else -1])
    return REALS.signs


@lru_cache(maxsize=20_000)
def constant_range(atom: Atom) -> Interval:
    with precision(48):
        return around(enclose(atom.term, {}))
