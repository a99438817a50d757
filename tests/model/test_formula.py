import math
import pickle

import numpy as np
import pytest
from mpmath import mp

from lagreg import Formula, InputError, spectrum, thresholds


@pytest.mark.parametrize(
    ("text", "radius", "total"),
    [
        ("2^-j", lambda j: 2.0**-j, 1),
        ("1/j - 1/(j+1)", lambda j: 1 / (j * (j + 1)), 1),
        ("0.9^j/j", lambda j: 0.9**j / j, math.log(10)),
        ("j*e^(-j)", lambda j: j * math.exp(-j), math.e / (math.e - 1) ** 2),
        ("j^-1.01", lambda j: j**-1.01, float(mp.zeta(1.01))),
        ("1/j - log(1+1/j)", lambda j: 1 / j - math.log1p(1 / j), float(mp.euler)),
        ("2^-floor(j/3)", lambda j: 2.0 ** -(j // 3), 5),
        ("1/ceil(j/1000)^2", lambda j: 1 / (-j // 1000) ** 2, 1000 * math.pi**2 / 6),
        ("4^-floor(log(j)/log(2))", lambda j: 4.0 ** (1 - j.bit_length()), 2),
        ("1/floor(sqrt(j))^4", lambda j: math.isqrt(j) ** -4, float(2 * mp.zeta(3) + mp.zeta(4))),
        ("min(1/2, 4/j^2)", lambda j: min(0.5, 4 / j**2), 2 * math.pi**2 / 3 - 4),
        ("1/cosh(j)", lambda j: 2 * math.exp(-j) / (1 + math.exp(-2 * j)), float(mp.nsum(mp.sech, [1, 60]))),
        (
            "1 - exp(-1/j^2)",
            lambda j: -math.expm1(-1 / j**2),
            float(mp.nsum(lambda k: -((-1) ** k) * mp.zeta(2 * k) / mp.factorial(k), [1, 30])),
        ),
    ],
)
def test_radii_and_their_sum(text, radius, total):
    envelope = Formula(text)
    expected = [radius(j) for j in range(1, 1201)]
    np.testing.assert_allclose(envelope.radii(1200), expected, rtol=1e-12, atol=1e-300, equal_nan=False)
    assert float(envelope.radius(3)) == pytest.approx(radius(3), rel=1e-14, abs=0)
    assert float(envelope.B) == pytest.approx(total, rel=1e-13, abs=0)


def test_a_slowly_converging_sum_is_bounded_closely_from_above():
    # Beyond N the sum lies between the integrals of 1/((x+1) log²(x+1)) and of 1/(x log² x).
    N = 10**6
    lags = np.arange(1.0, N + 1)
    head = np.sum(1 / (lags * np.log(lags + 1) ** 2))
    assert head + 1 / math.log(N + 2) < Formula("1/(j*log(j+1)^2)").B < head + 1 / math.log(N) + 1e-4


def test_a_formula_works_where_the_families_do():
    envelope = pickle.loads(pickle.dumps(Formula("0.5*exp(-sqrt(j))")))
    expected = sum(math.log1p((10**12 - j + 1) * math.exp(-2 * math.sqrt(j)) / 4) for j in range(1, 3000))
    assert float(spectrum(envelope, 10**12).gamma) == pytest.approx(expected, rel=1e-13, abs=0)
    assert [row.separate is not None for row in thresholds(envelope)] == [
        True,
        True,
        True,
        False,
        False,
        True,
    ]


def test_B_must_be_supplied_when_the_sum_is_beyond_comparison():
    text = "1/(j*log(j+2)*log(log(j+15))^2)"
    with pytest.raises(InputError, match=r"supply.*--B"):
        Formula(text)
    with pytest.raises(InputError, match="below the sum"):
        Formula(text, B=1)
    assert Formula(text, B=10).B == 10


@pytest.mark.parametrize(
    ("text", "B", "message"),
    [
        ("1/j", 1000, "infinite sum"),
        ("1/(j*log(j+1))", None, "infinite sum"),
        ("j^2*exp(-j)", None, "r_2 > r_1"),
        ("1/j^2 - 1/100", None, "must be positive"),
        ("1/(j-1)^2", None, "undefined"),
        ("1/j^2 + 1e-8*exp(-(j-5000)^2/10^4)", None, "could not prove that it never increases"),
        ("1/floor(j/2)^2", None, "undefined"),
        ("1/ceil(j/3)", 1000, "infinite sum"),
        ("floor(sqrt(j))/j^2", None, "r_4 > r_3"),
        ("(1+floor(j/50))/j^3", None, "could not prove that it never increases"),
        ("ceil(100/j)/j^2", None, "argument of floor or ceil"),
        ("2^-floor(sqrt(floor(j/2)))", None, "argument of floor or ceil"),
        ("a/j^2", None, "variable j"),
        ("0.5", None, "variable j"),
        ("(2*j)^(-1e100)", None, "beyond"),
        ("__import__('os')", None, "cannot read"),
        ("1/j^2", "1.6", "below the sum"),
        ("1/(j*log(j+1)^2)", "3.385", "may be below"),
    ],
)
def test_what_is_no_envelope_is_refused(text, B, message):
    with pytest.raises(InputError, match=message):
        Formula(text, B)


@pytest.mark.parametrize("k", [4, 77])
def test_cancellation_at_the_first_lags_costs_no_digits(k):
    envelope = Formula(f"(1+10^{k}*(sqrt(10^{2 * k}+2)-10^{k})/j^2)/j^2")
    assert envelope.radii(1)[0] == pytest.approx(1 + 2 / (1 + math.sqrt(1 + 2 / 100.0**k)), rel=1e-14)


def test_a_maximum_that_sympy_cannot_order_is_named():
    with pytest.raises(InputError, match="Min or Max cannot be decided at j = 1"):
        Formula("Max(1,Min(3,2*10^77*(sqrt(10^154+2)-10^77)/j^10))/j^2").radius(1)


def test_cancellation_beyond_the_limit_is_refused():
    with pytest.raises(InputError, match="loses over 1000 digits at j = 1"):
        Formula("(1+10^700*(sqrt(10^1400+2)-10^700)/j^2)/j^2", B=10)
