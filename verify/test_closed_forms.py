"""Each closed form is differentiated or differenced back in SymPy, and evaluated in Arb and in mpmath.

The mpmath side always starts from the defining sum or integral.
"""

import pytest
import sympy as sp
from mpmath import mp, mpf

from lagreg import Exponential, Polynomial, spectrum
from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import certify
from lagreg.model import closed_forms, rates, sharp
from lagreg.model.catalogue import value_ball

A, alpha, s, M, N, x = sp.symbols("A alpha s M N x", positive=True)
Lambda = sp.Symbol("Lambda", real=True)
T, h, J = sp.symbols("T h J", integer=True, positive=True)
Q = sp.Rational


@pytest.fixture(autouse=True)
def precise():
    with mp.workdps(60):
        yield


def number(value):
    return mpf(value.p) / value.q


def value_of(formula):
    return certify(lambda: value_ball(sp.sympify(formula), {}), 52).middle


def assert_agree(found, expected):
    assert expected != 0
    assert abs(found / expected - 1) < mpf(10) ** -50


def power_quadrature(rate, weight=1):
    """∫₀¹ and ∫₁^∞ of x^(weight−1) log(1 + x^(−rate)), in variables that make both decay like e^(−u)."""
    cuts, slow = [0, 1, 4, 16, 64, 150], rate - weight
    head = mp.quad(lambda u: mp.log1p(mp.exp(rate * u / weight)) * mp.exp(-u), cuts) / weight
    tail = mp.quad(lambda u: mp.log1p(mp.exp(-rate * u / slow)) * mp.exp(weight * u / slow), cuts) / slow
    return head, tail


def test_the_dilogarithm_differentiates_back():
    antiderivative = -closed_forms.exponential_integral(Lambda - 2 * alpha * x, alpha)
    assert sp.powsimp(sp.expand_func(antiderivative.diff(x))) == sp.log(1 + sp.exp(Lambda - 2 * alpha * x))
    assert antiderivative.subs(sp.exp(Lambda - 2 * alpha * x), 0) == 0


@pytest.mark.parametrize(
    ("weight", "closed"), [(1, closed_forms.power_integral), (2, closed_forms.power_moment)]
)
def test_the_power_integrals_reduce_to_eulers_beta_integral(weight, closed):
    # By parts. The boundary term vanishes at both ends when 2s > weight.
    term, rest = sp.log(1 + (M / x) ** (2 * s)), 2 * s / weight * x ** (weight - 1) / (1 + (x / M) ** (2 * s))
    assert sp.simplify((x**weight / weight * term).diff(x) + rest - x ** (weight - 1) * term) == 0
    # With x = M u^(1/2s), what is left is a multiple of ∫ u^(a−1)/(1 + u) du = Γ(a) Γ(1 − a).
    u, a = sp.Symbol("u", positive=True), sp.Symbol("a")
    change, share = M * u ** (1 / (2 * s)), weight / (2 * s)
    multiple = sp.simplify(rest.subs(x, change) * change.diff(u) * (1 + u) / u ** (share - 1))
    beta = sp.gammasimp(sp.gamma(a) * sp.gamma(1 - a)).subs(a, share)
    assert sp.simplify(multiple * beta - closed(M, s)) == 0


def test_the_exponential_sums_telescope():
    square = A**2 * sp.exp(-2 * alpha * h)
    energy = closed_forms.exponential_energy(A, alpha, T, h)
    assert sp.simplify(energy.subs(h, h - 1) - energy - (T - h + 1) * square) == 0
    assert energy.subs(h, T) == 0
    volume = closed_forms.exponential_log_volume(A, alpha, N, h)
    assert sp.expand(volume - volume.subs(h, h - 1) - sp.log(N * square)) == 0
    assert volume.subs(h, 0) == 0


def test_the_power_sums_telescope():
    # The defining recurrence of Hurwitz's function: ζ(p, h) = ζ(p, h + 1) + h^(−p).
    energy = closed_forms.power_energy(A, s, T, h)
    recurrence = {sp.zeta(p, h): sp.zeta(p, h + 1) + h**-p for p in (2 * s, 2 * s - 1)}
    step = energy.subs(h, h - 1).subs(recurrence) - energy
    assert sp.simplify(step - (T - h + 1) * A**2 * h ** (-2 * s)) == 0
    assert energy.subs(h, T) == 0
    volume = closed_forms.power_log_volume(A, s, N, J)
    step = sp.expand_func((volume - volume.subs(J, J - 1)).rewrite(sp.gamma).doit())
    assert sp.expand(step - sp.log(N * A**2 * J ** (-2 * s))) == 0


@pytest.mark.parametrize("rate", [Q(11, 10), Q(2), Q(5)])
def test_the_truncation_optimum_is_the_least_bound(rate):
    bound = rates.truncation_bound(x, A, rate, T)
    best = ((2 * rate - 1) * A**2 * T / sp.log(T)) ** (1 / (2 * rate))
    at = {A: Q(1, 2), T: 10**12}
    assert bound.diff(x, 2).is_positive
    assert abs(value_of(1 + bound.diff(x).subs(x, best).subs(at)) - 1) < mpf(10) ** -50
    assert_agree(
        value_of(rates.truncation_optimum(A, rate, T).subs(at)), value_of(bound.subs(x, best).subs(at))
    )


@pytest.mark.parametrize("level", [Q(-3), Q(1), Q(26)])
def test_the_exponential_integral_and_series(level):
    def term(j):
        return mp.log1p(mp.exp(number(level) - mpf(j) * 3 / 2))

    area = mp.quad(term, [0, 2, 6, 12, 16, 18, 22, 30, 60, 130], method="gauss-legendre")
    assert_agree(value_of(closed_forms.exponential_integral(level, Q(3, 4))), area)
    series = certify(lambda: closed_forms.exponential_series_ball(level, Q(3, 4)), 52)
    assert_agree(series.middle, mp.fsum(map(term, range(1, 130))))


@pytest.mark.parametrize("rate", [Q(3, 4), Q(2)])
def test_the_power_integrals(rate):
    head, tail = power_quadrature(2 * number(rate))
    assert_agree(value_of(closed_forms.power_integral(7, rate)), 7 * (head + tail))
    assert_agree(value_of(sharp.power_head(rate)), head)
    assert_agree(value_of(sharp.power_tail(rate)), tail)


def test_the_power_moment():
    assert_agree(value_of(closed_forms.power_moment(7, Q(2))), 49 * sum(power_quadrature(4, weight=2)))


@pytest.mark.parametrize("scale", [Q(1, 100), Q(5, 2), Q(10**20)])
def test_the_power_series_against_eulers_products(scale):
    z = mp.pi * number(scale)
    products = {1: mp.sinh(z) / z, 2: (mp.cosh(z * mp.sqrt(2)) - mp.cos(z * mp.sqrt(2))) / (2 * z**2)}
    for rate, product in products.items():
        series = certify(lambda rate=rate: closed_forms.power_series_ball(scale, rate), 52)
        assert_agree(series.middle, mp.log(product))


@pytest.mark.parametrize(("horizon", "window"), [(4, 1), (300, 0), (300, 299)])
@pytest.mark.parametrize("rate", [Q(1, 10**6), Q(51, 100), Q(1), Q(20)])
def test_the_sums_of_lemma_E1(horizon, window, rate):
    lags, p = range(window + 1, horizon + 1), 2 * number(rate)
    for closed, square in [
        (closed_forms.exponential_energy_ball, lambda j: 9 * mp.exp(-p * j)),
        (closed_forms.power_energy_ball, lambda j: 9 * mpf(j) ** -p),
    ]:
        found = certify(lambda closed=closed: closed(3, rate, horizon, window), 52)
        assert_agree(found.middle, mp.fsum((horizon - j + 1) * square(j) for j in lags))


@pytest.mark.parametrize("rate", [Q(51, 100), Q(1), Q(2), Q(10)])
def test_the_sharp_constants_of_the_power_series_hold_and_are_approached(rate):
    def ratio(scale, first=1):
        return certify(lambda: closed_forms.power_series_ball(scale, rate, first) / ball(scale), 25).middle

    def split(scale):
        whole, tail = ratio(scale), ratio(scale, int(sp.ceiling(scale)) + 1)
        return whole, whole - tail, tail

    names = ("power_spectrum_upper", "power_head", "power_tail")
    best = [value_of(getattr(sharp, name)(rate)) for name in names]
    for scale in (Q(2), Q(201, 100), Q(7, 2), Q(400)):
        assert all(found < limit for found, limit in zip(split(scale), best, strict=True))
    assert all(0 < 1 - found / limit < 1e-8 for found, limit in zip(split(Q(10**12)), best, strict=True))
    assert all(ratio(1) < ratio(scale) for scale in (Q(101, 100), Q(3, 2), Q(199, 100), Q(3), Q(400)))


@pytest.mark.parametrize("horizon", [5, 1000, 10**12, 10**100], ids=lambda T: f"{T:.0e}")
def test_the_leading_constants_bound_the_spectrum_on_both_sides(horizon):
    for rate in (Q(1, 2), Q(5)):
        level, gamma = sp.log(Q(horizon, 4)), spectrum(Exponential("0.5", rate), horizon, 40).gamma
        assert value_of(rates.exponential_lower(level, rate, horizon)) < gamma.lower
        assert gamma.upper < value_of(rates.exponential_upper(level, rate))
    for rate in (Q(101, 100), Q(2), Q(10)):
        scale = closed_forms.signal_lags(Q(1, 2), rate, horizon)
        gamma = spectrum(Polynomial("0.5", rate), horizon, 55).gamma
        at = {M: scale, s: rate, T: horizon}
        lower, upper = rates.power_lower(M, s, T), closed_forms.power_integral(M, s)
        assert certify(lambda lower=lower, at=at: ball(lower, at), 55).upper < gamma.lower
        assert gamma.upper < certify(lambda upper=upper, at=at: ball(upper, at), 55).lower


def test_the_expansions_leave_only_their_stated_remainders():
    horizon = 10**30
    level, gamma = sp.log(Q(horizon, 4)), spectrum(Exponential("0.5", 5), horizon, 50).gamma.middle
    periodic = certify(lambda: rates.periodic_ball(ball(level), ball(5)), 50).middle
    assert abs(periodic) > 0.01
    assert abs(gamma - value_of(rates.exponential_expansion(level, 5)) - periodic) < value_of(
        level**2 / horizon
    )
    scale, gamma = sp.root(Q(horizon, 4), 4), spectrum(Polynomial("0.5", 2), horizon, 50).gamma.middle
    assert (
        abs(gamma - value_of(rates.power_expansion(scale, Q(2), horizon)))
        < value_of(scale**2 / horizon) / 10**6
    )
