"""An interval that holds a real number, and what that assurance rests on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any, Literal

import mpmath
from flint import arb, ctx, fmpq

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.decimals import decimal_text, exact_ball, exact_mpf
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.notebook import html_table
from lagreg.arithmetic.parser import parse_integer, parse_number
from lagreg.arithmetic.precision import precision

Basis = Literal["certified", "numerical", "statistical"]


MAX_DIGITS = 1000
# Room for cancellation: enough for differences of numbers of 2000 digits.
_MAX_EXTRA_BITS = 8192
_EXACT_BITS = 256


@dataclass(frozen=True)
class Enclosure:
    """lower ≤ x ≤ upper: rigorously, up to an estimate of float error, or with confidence `level`."""

    lower: mpmath.mpf
    upper: mpmath.mpf
    basis: Basis
    level: float | None = None
    exact: Any = field(default=None, compare=False, repr=False)
    """x itself, where it is known to be rational. Binary ends cannot hold 1/10, so this is what prints."""

    def __post_init__(self) -> None:
        for end in ("lower", "upper"):
            given = getattr(self, end)
            if isinstance(given, arb | fmpq | Fraction):  # mpmath would round it to the nearest
                given = getattr(Enclosure.of(given), end)
            object.__setattr__(self, end, mpmath.mpmathify(given))
        if not self.lower <= self.upper:
            raise ValueError(f"the ends {self.lower} and {self.upper} enclose nothing")

    @classmethod
    def of(cls, value: Any) -> Enclosure:
        """The certified enclosure of an Arb ball, a rational or a SymPy number. A float is refused."""
        if isinstance(value, float):
            raise TypeError(f"the float {value} certifies nothing; use Enclosure.around")
        if not isinstance(value, arb):
            with precision(max(ctx.prec, _EXACT_BITS)):
                if isinstance(value, Rational | fmpq):
                    # Arb rounds a fraction, but keeps every bit of an int.
                    number = int(value.numerator) if value.denominator == 1 else value
                    return replace(cls.of(ball(number)), exact=value)
                return certify(lambda: ball(value), digits=int(ctx.prec * 0.3))
        if not value.is_finite():
            return cls(-mpmath.inf, mpmath.inf, "certified")
        # Arb's own ends are rounded outward to the working precision, which must not cost digits.
        with precision(max(value.bits(), min(value.rel_accuracy_bits(), 4 * MAX_DIGITS)) + 32):
            return cls(exact_mpf(value.lower()), exact_mpf(value.upper()), "certified")

    @classmethod
    def around(
        cls, value: float, error: float, basis: Basis = "numerical", level: float | None = None
    ) -> Enclosure:
        """value ± error, with no further rounding."""
        return cls(mpmath.fsub(value, error, exact=True), mpmath.fadd(value, error, exact=True), basis, level)

    @property
    def middle(self) -> mpmath.mpf:
        """The midpoint, as an mpmath number that keeps every digit."""
        bits = max(self.lower.bc, self.upper.bc, 53) + 2
        return mpmath.ldexp(mpmath.fadd(self.lower, self.upper, prec=bits), -1)

    def ball(self) -> arb:
        """An Arb ball that holds the interval."""
        lower, upper = exact_ball(self.lower), exact_ball(self.upper)
        with precision(max(self.lower.bc, self.upper.bc, ctx.prec) + 2):
            return lower.union(upper)

    def ends(self, digits: int) -> tuple[str, str]:
        """Both ends as decimals of `digits` significant digits, rounded outward."""
        return self._rounded(self.lower, digits, "down"), self._rounded(self.upper, digits, "up")

    def text(self, digits: int = 15) -> str:
        """One number when `digits` digits are known, and otherwise the interval."""
        known = self._known_digits()
        if known >= parse_integer(digits, "digits"):
            return self._rounded(self.middle, digits, "nearest")
        lower, upper = self.ends(max(int(known) + 3, 4))
        return f"[{lower}, {upper}]" + (f" ({100 * self.level:g}%)" if self.level else "")

    def _rounded(self, end: mpmath.mpf, digits: int, rounding: str) -> str:
        number = end if self.exact is None else self.exact
        return decimal_text(number, parse_integer(digits, "digits"), rounding)

    def _known_digits(self) -> float:
        if self.lower == self.upper or self.exact is not None:
            return float("inf")
        width, size = self.upper - self.lower, max(abs(self.lower), abs(self.upper))
        return float(mpmath.log10(size / width)) if mpmath.isfinite(width) else 0.0

    def __float__(self) -> float:
        return float(self.middle)

    def __str__(self) -> str:
        known = self._known_digits()
        return self.text(max(int(known) - 1, 15) if known < float("inf") else 50)

    def _repr_html_(self) -> str:
        return html_table([[self, self.basis]])


def check_digits(digits: Any) -> int:
    count = parse_number(digits, "digits")
    if count.denominator != 1 or not 1 <= count <= MAX_DIGITS:
        raise InputError(f"digits = {digits}: it must be a whole number from 1 to {MAX_DIGITS}")
    return int(count)


def certify(
    evaluate: Callable[[], arb], digits: int = 15, equals: Callable[[Fraction], bool] | None = None
) -> Enclosure:
    """Run `evaluate` at rising precision until its ball has `digits` correct digits, and two to spare.

    A ball that more precision does not narrow is returned as it is.
    If the ball holds a decimal that short, `equals` may confirm it, so that rounding leaves it as it is.
    """
    digits, extra = check_digits(digits) + 2, 24
    goal, known = int(digits * 3.33) + 2, 0
    while True:
        with precision(goal + extra):
            value = evaluate()
        before, known = known, value.rel_accuracy_bits()
        if known >= goal or extra > _MAX_EXTRA_BITS or 0 < before >= known - 1:
            break
        extra *= 3
    found = Enclosure.of(value)
    if equals and (decimal := _decimal_within(found, digits)) is not None and equals(decimal):
        return replace(found, exact=decimal)
    return found


def _decimal_within(found: Enclosure, digits: int) -> Fraction | None:
    if found.lower <= 0 <= found.upper:
        return Fraction(0)
    text = decimal_text(found.lower, digits, "up")
    is_inside = text == decimal_text(found.upper, digits, "down")
    return Fraction(Decimal(text)) if is_inside and abs(mpmath.mag(found.lower)) < _MAX_EXTRA_BITS else None
