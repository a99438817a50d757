from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
import sympy as sp
from flint import arb, ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from lagreg.arithmetic.decimals import decimal_text
from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.arithmetic.errors import InputError


def exactly(number):
    sign, mantissa, exponent, _ = number._mpf_
    return (-1) ** sign * mantissa * Fraction(2) ** exponent


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.floats(allow_nan=False, allow_infinity=False), st.integers(1, 30))
def test_decimals_round_in_the_direction_asked_and_no_further(x, digits):
    down, up = (Fraction(Decimal(decimal_text(mpmath.mpf(x), digits, way))) for way in ("down", "up"))
    assert down <= Fraction(x) <= up
    assert up - down <= abs(Fraction(x)) * Fraction(10) ** (1 - digits)


@pytest.mark.parametrize("value", [Fraction(1, 3), Fraction(-22, 7), Fraction(10**400 + 1, 3), Fraction(0)])
def test_a_rational_is_enclosed_and_survives_the_round_trip(value):
    for enclosure in (Enclosure.of(value), Enclosure.of(Enclosure.of(value).ball())):
        assert exactly(enclosure.lower) <= value <= exactly(enclosure.upper)
        assert exactly(enclosure.upper) - exactly(enclosure.lower) <= abs(value) / 10**60


def test_a_precise_ball_keeps_its_digits_at_default_precision():
    with ctx.workprec(400):
        pi = arb.pi()
    assert Enclosure.of(pi).text(100) == str(sp.pi.evalf(100)).rstrip("0")


def test_a_short_midpoint_keeps_its_accuracy():
    assert Enclosure.of(arb(0.5, 1e-200)).text(150) == "0.5"


def test_a_float_is_never_certified():
    with pytest.raises(TypeError):
        Enclosure.of(0.1)
    estimate = Enclosure.around(1.0, 1e-30)
    assert estimate.basis == "numerical"
    assert estimate.lower < 1 < estimate.upper


@pytest.mark.parametrize("error", [-1.0, float("nan")])
def test_an_empty_interval_is_refused(error):
    with pytest.raises(ValueError, match="enclose nothing"):
        Enclosure.around(1.0, error)


def test_wide_intervals_print_as_intervals():
    assert str(Enclosure.around(0.5, 0.125, "statistical", 0.99)) == "[0.375, 0.625] (99%)"
    assert str(Enclosure.of(arb("nan"))) == "[-inf, inf]"


def test_certify_raises_the_precision_through_cancellation():
    assert certify(lambda: (1 + arb(10) ** -300).log(), 20).text(20) == "1e-300"


def test_astronomical_exponents_print():
    assert certify(lambda: 3 * arb(10) ** -(10**30)).text() == f"3e-{10**30}"


@pytest.mark.parametrize("digits", [0, -1, 1001, 2.5])
def test_digits_are_checked(digits):
    with pytest.raises(InputError, match="digits"):
        certify(arb.pi, digits)
