"""Radii that rise, or skip lags."""

import math
import random
from fractions import Fraction

import pytest

import lagreg
from lagreg.evidence.trials import trial
from lagreg.model import symbolic
from lagreg.regret.minimax import bracket, groups
from lagreg.regret.minimax.small import small_case

RISING = lagreg.Finite(["0.1", "0.5"])


@pytest.mark.parametrize("T", [1, 2, 5, 19, 20, 1000])
def test_the_spectrum_is_its_definition(T):
    radii = [Fraction(r) for r in ["0", "1/10", "1/2", "0", "1/4", "1/100"]]
    scales = [(T - j) * r**2 for j, r in enumerate(radii[:T])]
    found = lagreg.spectrum(lagreg.Finite(radii), T)
    dimension = sum(min(1, s) for s in scales)
    assert float(found.gamma) == pytest.approx(sum(map(math.log1p, scales)), rel=1e-13)
    assert float(found.dimension) == pytest.approx(dimension, rel=1e-13)
    assert symbolic.dimension(found.envelope, T) == dimension
    assert float(found.information) == pytest.approx(sum(scales), rel=1e-13)
    assert found.cutoff == max([j for j, s in enumerate(scales, 1) if s >= 1], default=0)


def test_a_lag_that_one_round_sees_has_the_closed_form():
    found = lagreg.minimax(lagreg.Finite([0, 0, 2]), 3).regret
    assert found.lower <= math.tanh(1) - math.log(math.cosh(1)) <= found.upper < found.lower + 0.002
    assert lagreg.minimax(lagreg.Finite([0, 0, 2]), 2).regret.upper == 0


@pytest.mark.parametrize("ray", [False, True], ids=["box", "ray"])
@pytest.mark.parametrize(("radii", "T"), [([0.1, 0.5], 12), ([0, 0.05], 20), ([1, 0, 2], 5)], ids=str)
def test_the_general_bounds_hold_the_capacity(radii, T, ray):
    exact = small_case(radii, T, ray=ray, width=0.01)
    found = lagreg.minimax(lagreg.Finite(radii), T, ray=ray, width=None).regret
    assert 0 < found.lower < exact.upper
    assert exact.lower < found.upper


def test_coarse_runs_hold_their_radii_and_give_way_to_the_spectrum(monkeypatch):
    monkeypatch.setattr(groups, "MAX_GROUPS", 4)
    radii = random.Random(0).choices([0, 0, 0, 0, 2**-7, 2**-6], k=200)
    envelope, T = lagreg.Finite(radii), 10**12
    runs = groups.group_lags(envelope, T, lambda j, square: square)
    held = {j: run for run in runs for j in range(run.first, run.last + 1)}
    assert all(held[j].least <= r <= held[j].most if j in held else r == 0 for j, r in enumerate(radii, 1))
    found = lagreg.minimax(envelope, T, width=None)
    half = sum(math.log1p((T - j) * r**2) for j, r in enumerate(radii)) / 2
    cost = (1 + math.log(8 * max(1, sum(radii)) / 3)) * sum(map(bool, radii))
    assert (found.lower_method, found.upper_method) == (bracket.SECOND_ORDER, bracket.HALF_SPECTRUM)
    assert (float(found.regret.lower), float(found.regret.upper)) == pytest.approx((half - cost, half))


def test_the_papers_bounds_are_left_out(lagreg):
    (row,) = lagreg("minimax finite:0.1,0.5 -T 100 --format json").rows
    assert row["paper"] is None
    assert "(15)" in row["note"]


@pytest.mark.parametrize(
    "line",
    ["regret {} -T 10", "memory {} -T 10 --window 1", "thresholds {}", "minimax {} -T 1000 --plot a.svg"],
)
def test_commands_that_need_the_order_refuse(lagreg, line):
    finished = lagreg(line.format("finite:0.5,0.1,0.2"))
    assert finished.status == 2
    assert "r_3 is above r_2" in finished.err


@pytest.mark.parametrize(
    ("name", "rest"),
    [("best_block", [10]), ("strong_lags", [10, 1]), ("OnlineNewton", [10]), ("Kalman", [9])],
)
def test_so_do_functions(name, rest):
    with pytest.raises(lagreg.InputError, match="must not increase"):
        getattr(lagreg, name)(RISING, *rest)


def test_they_are_no_instance_of_a_claim_about_envelopes():
    from lagreg.proofs.vocabulary.envelopes import _is_envelope
    from lagreg.proofs.vocabulary.evaluators import Radii

    at = {"r": ["1/10", "1/2"], "B": 1, "T": 1}
    assert trial(lagreg.claim(33), at).unmet
    assert not trial(lagreg.claim("ext-any-order"), at).unmet
    assert not _is_envelope(Radii(RISING), 1)
