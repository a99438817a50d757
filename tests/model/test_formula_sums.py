"""Certified spectra of awkward radii, against sums that share no code with them."""

import math
from fractions import Fraction

import numpy as np
import pytest
from mpmath import mp

from lagreg import Formula, InputError, Stretched, memory, parse_envelope, spectrum


def by_mpmath(radius, T, far):
    """Γ_T from 400 terms, the integral of the rest up to `far`, and two corrections. Good to 17 digits."""

    def term(x):
        with mp.extradps(4 * int(mp.log10(x))):
            return mp.log1p((T + 1 - x) * radius(x) ** 2)

    with mp.workdps(22):
        start = mp.mpf(400.5)
        ends = mp.linspace(mp.log(start), mp.log(far), 12)
        area = mp.quad(lambda u: term(mp.exp(u)) * mp.exp(u), ends, method="gauss-legendre")
        corrections = mp.diff(term, start) / 24 - 7 * mp.diff(term, start, 3) / 5760
        return mp.fsum(term(mp.mpf(j)) for j in range(1, 401)) + area + corrections


@pytest.mark.parametrize(
    ("text", "radius"),
    [
        ("formula:(2-tanh(j))/j^2", lambda x: (2 - mp.tanh(x)) / x**2),
        ("formula:((j^3+1)^(1/3)-j)/log(j+1)", lambda x: (mp.cbrt(x**3 + 1) - x) / mp.log(x + 1)),
        ("formula:sqrt(j^4+1)-j^2", lambda x: mp.sqrt(x**4 + 1) - x**2),
        ("formula:cosh(1/j)-1", lambda x: mp.cosh(1 / x) - 1),
        ("formula:(1+1/j)^j/j^3", lambda x: (1 + 1 / x) ** x / x**3),
        ("formula:min(1/j^2,1/(j^2+1))", lambda x: 1 / (x**2 + 1)),
        ("stretched:A=0.5,alpha=1,beta=1/4", lambda x: mp.exp(-mp.root(x, 4)) / 2),
    ],
)
def test_smooth_radii_at_a_long_horizon(text, radius):
    gamma = spectrum(parse_envelope(text), 10**30).gamma
    assert gamma.upper - gamma.lower < 1e-15 * gamma.upper
    assert float(gamma) == pytest.approx(float(by_mpmath(radius, 10**30, 10**14)), rel=1e-15, abs=0)


@pytest.mark.parametrize(
    ("text", "radius", "digits"),
    [
        ("1/ceil(j/10)^2", lambda j: np.ceil(j / 10) ** -2, 15),
        ("1/(ceil(j/2)*(1+floor(2*j/3)))", lambda j: 1 / (np.ceil(j / 2) * (1 + 2 * j // 3)), 15),
        ("0.999^floor(j/7)/j", lambda j: 0.999 ** (j // 7) / j, 15),
        ("1/(j*ceil(log(j+1)/log(2))^2)", lambda j: 1 / (j * np.frexp(j)[1] ** 2), 15),
        ("1/floor(sqrt(j))^3", lambda j: np.floor(np.sqrt(j)) ** -3, 15),
        ("1/ceil(j/101)^2", lambda j: np.ceil(j / 101) ** -2, 8),
        ("1/(j*ceil(sqrt(j)))", lambda j: 1 / (j * np.ceil(np.sqrt(j))), 6),
        ("1/floor(pi*j)^2", lambda j: np.floor(np.pi * j) ** -2, 9),
    ],
)
def test_radii_that_jump_against_every_term(text, radius, digits):
    T = 300_000
    lags = np.arange(1.0, T + 1)
    expected = math.fsum(np.log1p((T + 1 - lags) * radius(lags) ** 2))
    gamma = spectrum(Formula(text), T).gamma
    assert gamma.lower * (1 - 1e-14) < expected < gamma.upper * (1 + 1e-14)
    assert gamma.upper - gamma.lower < 10.0**-digits * expected


def test_steps_of_a_root_at_a_long_horizon():
    # Step m holds 2m + 1 lags, each present in all but a share 1e-18 of the rounds.
    steps = np.arange(1.0, 10**6)
    expected = math.fsum((2 * steps + 1) * np.log1p(1e30 * steps**-12))
    assert float(spectrum(Formula("floor(sqrt(j))^-6"), 10**30).gamma) == pytest.approx(expected, rel=1e-14)


def test_a_tie_in_a_floor_is_decided_exactly():
    envelope = Formula("4^-floor(log(j)/log(2))")
    assert [envelope.radius(2**200 - lag) for lag in (0, 1)] == [Fraction(1, 4**200), Fraction(1, 4**199)]


def test_what_needs_smooth_radii_refuses_jumps():
    with pytest.raises(InputError, match="jumps"):
        memory(Formula("2^-floor(j/3)"), 1000, 3)


def test_the_sum_of_stretched_radii_is_bounded_closely():
    assert 0 < Stretched(1, 1, 1).B - 1 / (mp.e - 1) + 1e-16 < 3e-16
    # Nearly all of this sum lies beyond 1e100 lags, and it is within 1 of its integral, 100!.
    assert float(Stretched(1, 1, "0.01").B) == pytest.approx(math.factorial(100), rel=1e-15)


@pytest.mark.parametrize(
    ("text", "message"),
    [("A=1,alpha=1", "beta=... once"), ("A=1,alpha=1,beta=0", "positive"), ("A=1,α=1e9,β=2", "limit")],
)
def test_bad_stretched_parameters_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_envelope(f"stretched:{text}")
