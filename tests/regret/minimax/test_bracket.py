"""The bracket for every envelope: its width, its extremes, and its neighbours in this package."""

import math

import mpmath
import pytest

import lagreg
from lagreg.arithmetic.precision import precision
from lagreg.model.envelopes import parse_envelope
from lagreg.regret.minimax import groups
from lagreg.regret.minimax.growth import polynomial_constant, separation
from lagreg.regret.minimax.paper import paper_interval

CANONICAL = ["exp:A=0.5,alpha=0.5", "poly:A=0.5,s=2", "poly:A=0.2,s=1.2"]


def bracket(text, T, **options):
    return lagreg.minimax(parse_envelope(text), T, **options).regret


@pytest.mark.parametrize("text", CANONICAL)
@pytest.mark.parametrize(("T", "ratio"), [(10, 1.4), (150, 1.7), (600, 1.6), (10**6, 1.28), ("1e100", 1.25)])
def test_upper_over_lower(text, T, ratio):
    found = bracket(text, T)
    assert 0 < found.lower <= found.upper <= ratio * found.lower


@pytest.mark.parametrize(
    ("text", "T", "ray", "method"),
    [
        ("finite:0.5,0.5", 100, False, "lattice prior"),  # by tilted signs
        ("finite:0.5,0.5", 200, False, "lattice prior"),  # by the blend
        ("poly:A=0.9,s=4", 50, False, "prior on the first lag"),
        ("finite:0.5,0.5", 100, True, "three-point prior"),
    ],
)
def test_the_ratio_stays_below_two_near_one_bit_a_lag(text, T, ray, method):
    found = lagreg.minimax(parse_envelope(text), T, ray=ray)
    assert found.lower_method.name == method
    assert found.regret.upper < 1.9 * found.regret.lower


@pytest.mark.parametrize("text", ["poly:A=0.2,s=1.2", "exp:A=0.3,alpha=0.05"])
def test_grouping_lags_only_widens(text, monkeypatch, forget):
    fine = bracket(text, 3000)
    forget()
    monkeypatch.setattr(groups, "MAX_GROUPS", 12)
    coarse = bracket(text, 3000)
    assert coarse.lower < fine.lower < fine.upper < coarse.upper


def test_groups_partition_the_lags_and_hold_their_radii():
    with precision(128):
        found = groups.group_lags(parse_envelope("poly:A=1,s=2"), 10**9, lambda j, square: square.sqrt())
        assert [group.first for group in found] == [1] + [group.last + 1 for group in found[:-1]]
        assert found[-1].last == 10**9
        for group in found:
            assert not group.least * group.last**2 > 1
            assert not group.most * group.first**2 < 1


def test_a_finite_envelope_meets_clarke_barron():
    """Two small radii, where σ′ is nearly ¼: each lag is worth log(r √T / √(2πe))."""
    expected = sum(math.log(r * 1e20 / math.sqrt(2 * math.pi * math.e)) for r in (0.02, 0.01))
    found = bracket("finite:0.02,0.01", 10**40)
    lower, upper = float(found.lower), float(found.upper)
    assert expected - 0.002 < lower <= expected <= upper + 1e-4 < expected + 0.002


@pytest.mark.parametrize(
    ("text", "T"),
    [
        ("finite:1e-100", 7),
        ("finite:1e100,1e100", 10**300),
        ("exp:A=1e-100,alpha=1e6", 10**100),
        ("exp:A=1e100,alpha=1e-100", 10**300),
        ("poly:A=1e100,s=1.000001", 10**300),
        ("poly:A=1,s=1000", 10**100),
        ("exp:A=1,alpha=500", 50),
    ],
    ids=lambda value: str(value)[:26],
)
@pytest.mark.parametrize("ray", [False, True])
@pytest.mark.filterwarnings("error")
def test_extreme_envelopes_stay_inside_the_papers_interval(text, T, ray):
    found, paper = bracket(text, T, ray=ray), paper_interval(parse_envelope(text), T, ray)
    assert paper.lower <= found.upper <= paper.upper
    assert mpmath.isfinite(found.upper)


def test_zero_radii_have_no_regret():
    assert bracket("finite:0", 9).upper == bracket("finite:0", 9, ray=True).upper == 0


def test_each_end_names_its_method():
    small, large = (lagreg.minimax(lagreg.Finite([1]), T) for T in (20, 10**9))
    assert (small.lower_method.name, small.upper_method.name) == ("least favourable prior", "covered mixture")
    assert (large.lower_method.name, large.upper_method.name) == ("lattice prior", "flat-top mixture")
    assert large.prior is None


def test_the_papers_interval_by_direct_sums():
    T, envelope = 10**6, lagreg.Exponential("0.5", "0.5")
    B = 0.5 / math.expm1(0.5)
    scales = [(T - j + 1) * 0.25 * math.exp(-j) for j in range(1, 200)]
    upper = sum(math.log1p(s) / 2 + (math.log(2) + 1 / 8) * min(1, s) for s in scales)
    cost = math.log(2 * math.pi * math.e * (1 + 4 * (2 + 2 * math.cosh(B / 2)) ** 2)) / 2
    lower = max(sum(math.log((T - J + 1) / 4) / 2 - j / 2 - cost for j in range(1, J + 1)) for J in range(30))
    found = paper_interval(envelope, T)
    assert abs(found.lower - lower) < 1e-9
    assert abs(found.upper - upper) < 1e-9


def test_box_and_ray_part_at_the_reported_horizon():
    text = "exp:A=0.5,alpha=0.5"
    T = separation(parse_envelope(text))
    assert bracket(text, T, ray=True).upper < bracket(text, T).lower
    assert bracket(text, T - 1, ray=True).upper >= bracket(text, T - 1).lower
    assert separation(lagreg.Finite([1])) is None


def test_the_polynomial_constant_is_the_limit_of_the_bracket():
    limit, far = polynomial_constant(lagreg.Polynomial("0.5", 2)), bracket("poly:A=0.5,s=2", 4 * 10**80)
    assert far.lower / 1e20 < limit.lower < 1.01 * far.lower / 1e20
    assert 0.99 * far.upper / 1e20 < limit.upper < far.upper / 1e20


@pytest.mark.parametrize("options", [{"T": 0}, {"T": "1.5"}, {"T": 5, "width": 0}, {"T": 5, "width": "wide"}])
def test_bad_input(options):
    with pytest.raises(lagreg.InputError):
        lagreg.minimax(lagreg.Finite([1]), **options)


@pytest.mark.parametrize("k", [77, 200])
def test_a_small_case_is_solved_at_the_true_radius_of_a_formula_that_cancels(k):
    p = 1 / (1 + math.exp(-2))  # r_1 is 2 to 150 digits, and one round is a binary symmetric channel
    capacity = math.log(2) + p * math.log(p) + (1 - p) * math.log(1 - p)
    found = bracket(f"formula:(1+10^{k}*(sqrt(10^{2 * k}+2)-10^{k})/j^2)/j^2", 1, ray=True)
    assert found.lower <= capacity <= found.upper < capacity + 0.001


@pytest.mark.parametrize(("A", "T"), [("1e80", "1e4"), ("1e100", "1e20")])
def test_the_ray_beats_the_paper_where_the_closed_form_of_its_information_cancels(A, T):
    ceiling = math.log(float(A)) + math.log(float(T))  # about log(1 + I_T)/2, as I_T is near A²T²/2
    assert bracket(f"exp:A={A},alpha=1/{A}", T, ray=True).upper < ceiling
