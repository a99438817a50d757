"""Lossless passage between mpmath and Arb, and decimal text rounded in a chosen direction."""

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal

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


def decimal_text(number: mpmath.mpf, digits: int, rounding: str) -> str:
    """`number` to `digits` significant digits, rounded "down", "up" or to "nearest". Any exponent works."""
    if number == 0 or not mpmath.isfinite(number):
        return f"{float(number):g}"
    size = int(mpmath.mag(number))
    with precision(number.bc + 4 * digits + size.bit_length() + 64):
        # Scale to a whole number with a few digits too many, then let `decimal` drop them.
        shift = int((size * arb(2).log() / arb(10).log()).mid().floor().unique_fmpz()) - digits - 8
        power = arb(10) ** abs(shift)
        scaled = exact_ball(number) / power if shift > 0 else exact_ball(number) * power
        whole = (scaled.upper().ceil() if rounding == "up" else scaled.lower().floor()).unique_fmpz()
    rounded = Context(prec=digits, rounding=_MODES[rounding]).normalize(Decimal(int(whole)))
    exponent = rounded.adjusted() + shift
    wide = Context(prec=digits)
    if -5 <= exponent < max(digits, 7):
        return f"{wide.scaleb(rounded, shift):f}"
    return f"{wide.scaleb(rounded, -rounded.adjusted()):f}e{exponent}"
