import cmath

import pytest
from flint import acb, arb, ctx

from lagreg.arithmetic import sums
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.search import first_true, is_nonnegative, last_true
from lagreg.arithmetic.sums import decreasing_sum, integral, log1p_scaled


def total(term, first, last):
    def direct(a, b):
        return sum(term(arb(j), arb(j).log()) for j in range(a, b + 1))

    return decreasing_sum(term, direct, first, last)


@pytest.mark.parametrize("bits", [53, 200])
@pytest.mark.parametrize("p", ["0.5", "1.01", "2.5", "40"])
@pytest.mark.parametrize(("first", "last"), [(1, 10**5), (1001, 10**100), (10**20, 2 * 10**20)])
def test_power_sums_match_hurwitz_zeta(bits, p, first, last):
    with ctx.workprec(bits):
        found = total(lambda x, log_x: (-arb(p) * log_x).exp(), first, last)
    with ctx.workprec(2000):
        assert found.contains(arb(p).zeta(first) - arb(p).zeta(last + 1))
    assert found.rel_accuracy_bits() > bits - 24


def test_a_coarse_sum_still_holds_the_tail_that_it_cuts(monkeypatch):
    monkeypatch.setattr(sums, "_GUARD_BITS", 180)
    with ctx.workprec(200):
        found = total(lambda x, log_x: (-x / 4).exp(), 1, 1000)
        assert found.contains(-arb(-250).expm1() / (arb(1) / 4).expm1())
    assert 1e-20 < found.rad() < 1e-5


def test_a_coarse_sum_still_holds_the_euler_maclaurin_remainder(monkeypatch):
    monkeypatch.setattr(sums, "_GUARD_BITS", 170)
    monkeypatch.setattr(sums, "integral", lambda term, start, stop, *_, **__: 1 / arb(start) - 1 / arb(stop))
    with ctx.workprec(200):
        found = total(lambda x, log_x: (-2 * log_x).exp(), 200, 10**4)
        assert found.contains(arb(2).zeta(200) - arb(2).zeta(10**4 + 1))
    assert 1e-20 < found.rad() < 1e-10


def test_a_pole_near_the_range_is_stepped_around():
    def term(x, log_x):
        return 1 / (1 + (x - 30000) * (x - 30000)) if isinstance(x, acb) else 1 / (1 + (x - 30000) ** 2)

    with ctx.workprec(120):
        found = total(term, 30000, 60000)
        expected = sum(1 / arb(1 + k * k) for k in range(30001))
    assert found.overlaps(expected)
    assert found.rel_accuracy_bits() > 95


def test_a_term_that_is_nowhere_analytic_is_refused():
    with pytest.raises(InputError, match="not smooth"):
        total(lambda x, log_x: acb("nan") if isinstance(x, acb) else 1 / x, 1, 10**50)


@pytest.mark.parametrize("logarithmic", [False, True])
def test_the_integral_of_a_root(logarithmic):
    with ctx.workprec(120):
        area = integral(lambda x, log_x: (log_x / 2).exp(), 1, 100, arb(2) ** -100, logarithmic)
    assert area.contains(666)
    assert area.rad() < 1e-25


@pytest.mark.parametrize("real", [-30, -0.5, 0, 0.5, 30])
@pytest.mark.parametrize("imaginary", [0.1, 2.9])
def test_the_complex_bound_holds_at_the_corners_of_its_box(real, imaginary):
    bound = log1p_scaled(1, acb(arb(real, 0.25), arb(0, imaginary)))
    assert bound.is_finite()
    for shift in (-0.25, 0, 0.25):
        assert bound.contains(acb(cmath.log(1 + cmath.exp(complex(real + shift, imaginary)))))


def test_a_box_around_a_branch_point_is_not_called_analytic():
    assert not log1p_scaled(1, acb(arb(0, 0.25), arb(0, 3.2))).is_finite()


@pytest.mark.parametrize("limit", [0, 1, 2, 17, 10**40])
@pytest.mark.parametrize("answer", [0, 1, 4, 5, 17, 10**30 + 7, 10**50])
def test_last_true(limit, answer):
    assert last_true(lambda j: j <= answer, limit) == min(answer, limit)


@pytest.mark.parametrize("answer", [1, 2, 3, 1000, 10**29 + 1, 7 * 10**2697])
def test_first_true(answer):
    with ctx.workprec(200):
        low, high = first_true(lambda n: n >= answer, arb(0), 30)
        assert low < answer <= high
        assert high - low == 1 or high - low < arb(answer) / 10**30


def test_a_tie_that_balls_cannot_settle_is_not_guessed():
    with pytest.raises(InputError, match="cannot decide"):
        is_nonnegative(lambda: arb(1) / 3 * 3 - 1, "a tie")
