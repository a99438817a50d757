"""Lossless passage between mpmath and Arb, and decimal text rounded in a chosen direction."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from typing import Any

import mpmath
from flint import arb
from mpmath.libmp import from_man_exp

from lagreg.arithmetic.precision import precision

_MODES = {"down": ROUND_FLOOR, "nearest": ROUND_HALF_EVEN, "up": ROUND_CEILING}


def exact_mpf(point: arb) -> mpmath.mpf:
    """The mpmath number equal to a ball of radius zero, whatever mpmath's precision."""
    mantissa, exponent = point.man_exp()
    return mpmath.mp.make_mpf(from_man_exp(int(mantissa), int(exponent)))


def exact_ball(number: mpmath.mpf) -> arb:
    """The ball of radius zero equal to an mpmath number."""
    if not mpmath.isfinite(number):
        return arb(float(number))
    mantissa, exponent = number.man_exp
    return arb((int(-mantissa if number < 0 else mantissa), int(exponent)))


def decimal_text(number: Any, digits: int, rounding: str) -> str:
    """An mpf or a rational to `digits` significant digits, rounded "down", "up" or to "nearest"."""
    if isinstance(number, mpmath.mpf):
        if number == 0 or not mpmath.isfinite(number):
            return f"{float(number):g}"
        number, shift = _scaled(number, digits, rounding)
    else:
        shift = 0
    context = Context(prec=digits, rounding=_MODES[rounding], Emin=MIN_EMIN, Emax=MAX_EMAX)
    rounded = context.normalize(context.divide(int(number.numerator), int(number.denominator)))
    exponent = rounded.adjusted() + shift
    if -5 <= exponent < max(digits, 7):
        return f"{context.scaleb(rounded, shift):f}"
    return f"{context.scaleb(rounded, -rounded.adjusted()):f}e{exponent}"


def _scaled(number: mpmath.mpf, digits: int, rounding: str) -> tuple[int, int]:
    """A whole number with a few digits too many, and its power of ten. Any exponent works."""
    size = int(mpmath.mag(number))
    with precision(number.bc + 4 * digits + size.bit_length() + 64):
        shift = int((size * arb(2).log() / arb(10).log()).mid().floor().unique_fmpz()) - digits - 8
        power = arb(10) ** abs(shift)
        scaled = exact_ball(number) / power if shift > 0 else exact_ball(number) * power
        whole = scaled.upper().ceil() if rounding == "up" else scaled.lower().floor()
        return int(whole.unique_fmpz()), shift
