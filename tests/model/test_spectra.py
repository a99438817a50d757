import json
from fractions import Fraction
from pathlib import Path

import pytest
import sympy as sp
from mpmath import mp, mpf

import lagreg
from lagreg import InputError, parse_envelope
from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import certify
from lagreg.model import spectra, symbolic

VALUES = json.loads((Path(__file__).parents[1] / "data" / "values.json").read_text())
RADII = {
    "exp:A=0.5,alpha=0.5": lambda j: mp.exp(mpf(-j) / 2) / 2,
    "exp:A=30,alpha=0.002": lambda j: 30 * mp.exp(mpf(-j) / 500),
    "poly:A=1000,s=1.25": lambda j: 1000 * mpf(j) ** -1.25,
    "poly:A=1e-30,s=7": lambda j: mpf(10) ** -30 / j**7,
    "finite:2,1/3,1/3": lambda j: [2, mpf(1) / 3, mpf(1) / 3][j - 1] if j <= 3 else 0,
    "formula:1/(j*log(j+1)^2)": lambda j: 1 / (j * mp.log(j + 1) ** 2),
    "formula:min(1/2,400/j)^2": lambda j: min(mpf(0.5), mpf(400) / j) ** 2,
}


@pytest.fixture(autouse=True)
def precise():
    with mp.workdps(60):
        yield


def assert_encloses(enclosure, value, digits=30):
    slack = abs(value) * mpf(10) ** -49
    assert enclosure.basis == "certified"
    assert enclosure.lower - slack <= value <= enclosure.upper + slack
    assert enclosure.upper - enclosure.lower <= abs(value) * mpf(10) ** -digits


@pytest.mark.parametrize("case", VALUES["spectrum"], ids=lambda case: f"{case['envelope']}-{case['T']}")
def test_reference_spectra(case):
    assert_encloses(
        lagreg.spectrum(parse_envelope(case["envelope"]), case["T"], 50).gamma, mpf(case["gamma"]), 50
    )


@pytest.mark.parametrize("case", VALUES["cutoff"])
def test_reference_cutoffs(case):
    assert lagreg.cutoff(parse_envelope(case["envelope"]), case["T"]) == case["cutoff"]


@pytest.mark.parametrize("T", [1, 9, 2500])
@pytest.mark.parametrize("text", RADII)
def test_every_quantity_against_its_definition(text, T):
    envelope, squares = parse_envelope(text), [RADII[text](j) ** 2 for j in range(1, T + 1)]
    signals = [(T - i) * square for i, square in enumerate(squares)]
    found = lagreg.spectrum(envelope, T, 30)
    assert_encloses(found.gamma, mp.fsum(map(mp.log1p, signals)))
    assert_encloses(found.dimension, mp.fsum(min(1, signal) for signal in signals))
    assert_encloses(found.information, mp.fsum(signals))
    assert found.cutoff == sum(signal >= 1 for signal in signals)
    assert lagreg.strong_lags(envelope, T, "2.5") == sum(T * square >= 2.5 for square in squares[: T // 2])
    for h in (2, T - 1, T, T + 3):
        assert_encloses(lagreg.tail_energy(envelope, T, h, 30), mp.fsum(signals[h:]))
    J = min(T, envelope.lags or T)
    flat = mp.fsum(mp.log1p(T * square) for square in squares)
    assert_encloses(certify(lambda: spectra.flat_gamma_ball(envelope, T, J), 30), flat)
    volume = mp.fsum(mp.log(7 * square) for square in squares[:J])
    assert_encloses(certify(lambda: spectra.log_volume_ball(envelope, 7, J), 30), volume)


@pytest.mark.parametrize("text", ["poly:A=0.1,s=1.5", "formula:0.1*j^(-3/2)"])
@pytest.mark.parametrize("j", [1, 2, 7, 10**20 + 1])
def test_a_tie_is_active_and_one_round_less_is_not(text, j):
    envelope, T = parse_envelope(text), 100 * j**3 + j - 1
    assert (lagreg.cutoff(envelope, T), lagreg.cutoff(envelope, T - 1)) == (j, j - 1)


def test_a_tie_under_a_fractional_power():
    # 16^(2s) = 2^10 at s = 5/4.
    envelope = lagreg.Polynomial(1, Fraction(5, 4))
    assert [lagreg.strong_lags(envelope, T, 1) for T in (1023, 1024)] == [15, 16]


@pytest.mark.parametrize(
    ("family", "formula"),
    [("exp:A=0.5,alpha=1e-6", "exp(-j/10^6)/2"), ("poly:A=0.5,s=1.01", "j^(-1.01)/2")],
)
def test_closed_forms_and_summation_agree_at_the_largest_horizons(family, formula):
    closed, summed = parse_envelope(family), parse_envelope("formula:" + formula)
    for name in ("dimension", "information"):
        first, second = (getattr(lagreg.spectrum(e, "1e100", 50), name) for e in (closed, summed))
        assert_encloses(first, second.middle, 50)
    first, second = (
        certify(lambda e=e: spectra.log_volume_ball(e, 10**100, 10**40), 50) for e in (closed, summed)
    )
    assert_encloses(first, second.middle, 50)


def test_a_tail_far_below_the_range_of_floats():
    T, h = 10**100, 10**50
    with mp.workdps(130):
        q = mp.exp(-2)
        expected = q ** (h + 1) * ((T - h) / (1 - q) - q / (1 - q) ** 2)
    assert_encloses(lagreg.tail_energy(lagreg.Exponential(1, 1), T, h, 30), expected)


def test_curvature_does_not_cancel():
    assert_encloses(lagreg.curvature(800, 30), 1 / (4 * mp.cosh(400) ** 2))


def test_exact_expressions():
    envelope, quarter = lagreg.Finite(["1/2", "1/4"]), sp.Rational(1, 4)
    assert symbolic.gamma(envelope, 5) == sp.log(9 * quarter) + sp.log(5 * quarter)
    assert symbolic.dimension(envelope, 5) == 1 + quarter
    assert symbolic.information(envelope, 5) == 6 * quarter
    assert symbolic.tail_energy(lagreg.Polynomial(1, 2), 10, 13) == 0


@pytest.mark.parametrize("name", ["gamma", "dimension", "information"])
def test_symbolic_horizons_give_the_same_sums(name):
    envelope, T = lagreg.Exponential(2, "0.5"), sp.Symbol("T", integer=True, positive=True)
    expanded = getattr(symbolic, name)(envelope, T).subs(T, 6).doit()
    assert_encloses(
        certify(lambda: ball(expanded), 30), getattr(lagreg.spectrum(envelope, 6, 55), name).middle
    )


@pytest.mark.parametrize("T", [0, -1, 2.5, "10^10^10", "1e301", "many", None])
def test_bad_horizons(T):
    with pytest.raises(InputError, match="T"):
        lagreg.spectrum(lagreg.Finite([1]), T)


def test_the_steepest_decay_leaves_the_first_lag():
    found = lagreg.spectrum(lagreg.Exponential(1, "1e100"), T=10**20).gamma
    with mp.workdps(150):
        assert abs(mp.log(found.middle) - (20 * mp.log(10) - 2 * mpf(10) ** 100)) < 1e-14
