"""Divergences against reference values, the law of whole paths, and one method against the other."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest

from lagreg import InputError
from lagreg.model import divergences
from lagreg.model.divergences import pairwise_kl, truncation_bias, window_distortion
from lagreg.model.envelopes import parse_envelope
from lagreg.model.law import sign_patterns, source_law
from lagreg.model.memory import memory
from lagreg.model.source import coefficients

VALUES = json.loads((Path(__file__).parents[1] / "data" / "values.json").read_text())
LOSSES = [truncation_bias, window_distortion]


def assert_agree(first, second, width):
    assert first.lower <= second.upper and second.lower <= first.upper
    assert all(each.upper - each.lower <= width * each.lower for each in (first, second))


@pytest.fixture
def by_fourier(monkeypatch):
    def evaluate(function, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(divergences, "MAX_ENUMERATED", 0)
            patch.setattr(divergences, "_memory_losses", divergences._memory_losses.__wrapped__)
            return function(*arguments)

    return evaluate


@pytest.mark.parametrize("case", VALUES["memory"])
def test_reference_values(case):
    result = memory(parse_envelope(case["envelope"]), case["T"], case["window"], digits=25)
    with mp.workdps(40):
        for name in ("bias", "distortion"):
            value = getattr(result, name)
            assert value.basis == "certified"
            assert abs(value.middle / mp.mpf(case[name]) - 1) < 1e-19


def test_the_law_is_the_product_of_its_conditionals():
    theta, T = [0.9, -0.4, 0.2], 4
    law, signs = source_law(theta, T), sign_patterns(T)
    for (i, inputs), (m, marks) in product(enumerate(signs), repeat=2):
        logits = np.convolve(inputs, theta)[:T]
        assert law[i, m] == pytest.approx(np.prod(0.5 / (1 + np.exp(-marks * logits))), rel=1e-13, abs=0)


@pytest.mark.parametrize("T", [1, 2, 6])
def test_pairwise_kl_is_the_divergence_of_whole_paths(T):
    theta, other = [0, 0.9, 0, -0.4], [0.3, Fraction(-1, 3)]
    P, Q = source_law(theta, T), source_law(other, T)
    assert float(pairwise_kl(theta, other, T)) == pytest.approx((P * np.log(P / Q)).sum(), rel=1e-12, abs=0)


@pytest.mark.parametrize("seed", range(25))
def test_fourier_integrals_hold_the_enumerated_values(seed, by_fourier):
    rng = np.random.default_rng(seed)
    lags = rng.integers(1, 8)
    theta, gaps = rng.uniform(-2, 2, (2, lags)) * 10.0 ** -rng.choice([0, 0, 0, 1, 9, 120], (2, lags))
    T, h = int(rng.choice([lags, 50, 10**15])), int(rng.integers(lags))
    other = [Fraction(a) + Fraction(d) for a, d in zip(theta, gaps, strict=True)]
    jobs = [(loss, theta, T, h) for loss in LOSSES] + [(pairwise_kl, [*map(Fraction, theta)], other, T)]
    for function, *arguments in jobs:
        assert_agree(function(*arguments), by_fourier(function, *arguments), 1e-11)


@pytest.mark.parametrize(
    ("text", "T", "h"),
    [("poly:A=0.5,s=1.01", 1500, 3), ("poly:A=2,s=1.5", 1500, 700), ("exp:A=0.04,alpha=0.004", 1200, 2)],
)
def test_power_sums_agree_with_every_lag_listed(text, T, h):
    envelope = parse_envelope(text)
    for loss in LOSSES:
        assert_agree(loss(envelope, T, h), loss(envelope.radii(T), T, h), 1e-11)


def test_an_infinite_envelope_at_a_huge_horizon_agrees_with_its_first_lags():
    envelope = parse_envelope("exp:A=2,alpha=2")
    for loss in LOSSES:
        assert_agree(loss(envelope, 10**100, 1), loss(envelope.radii(11), 10**100, 1), 1e-12)


@pytest.mark.parametrize(("text", "h"), [("exp:A=0.5,alpha=4", 10**30), ("poly:A=0.5,s=12", 10**60)])
def test_a_tiny_tail_costs_half_its_energy_times_the_mean_curvature(text, h):
    envelope = parse_envelope(text)
    curvature = np.mean(0.25 / np.cosh(sign_patterns(8) @ envelope.radii(8) / 2) ** 2)
    energy, *losses = memory(envelope, 10**100, h)
    for loss in losses:
        assert float(loss.middle / energy.middle) == pytest.approx(curvature / 2, rel=1e-12, abs=0)


def test_a_saturated_logit_keeps_its_relative_accuracy():
    with mp.workdps(400):
        ends = [mp.mpf(300) + sign * mp.mpf("0.001") for sign in (1, -1)]
        expected = sum(mp.log((1 + mp.e**300) / (1 + mp.e**a)) - (300 - a) / (1 + mp.e**-a) for a in ends) / 2
        assert abs(truncation_bias([300, 0.001], 2, 1).middle / expected - 1) < 1e-15


def test_a_random_theta_is_enclosed_although_its_far_lags_are_not_drawn():
    envelope, T = parse_envelope("poly:A=0.5,s=1.1"), 5000
    complete = memory(envelope, T, 2, coefficients(envelope, "random", T, 3))
    for wide, narrow in zip(memory(envelope, T, 2, "random", 3), complete, strict=True):
        assert wide.lower <= narrow.lower <= narrow.upper <= wide.upper <= 1.001 * wide.lower


@pytest.mark.parametrize(("T", "h", "theta"), [(5, 5, "corner"), (9, 2, "corner"), (9, 0, " Zero")])
def test_nothing_omitted_costs_exactly_nothing(T, h, theta):
    assert [value.upper for value in memory(parse_envelope("finite:1,0.5"), T, h, theta)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("text", "T", "h", "theta", "rule"),
    [
        ("finite:1", 0, 0, "corner", "T"),
        ("finite:1", 5, -1, "corner", "window"),
        ("finite:1", 10**101, 0, "corner", "1e100"),
        ("finite:1", 5, 0, "2", "outside"),
        ("finite:1e9", 5, 0, "corner", "at most 500"),
        ("exp:A=0.5,alpha=1e-6", 10**12, 1, "corner", "limit"),
    ],
)
def test_bad_input(text, T, h, theta, rule):
    with pytest.raises(InputError, match=rule):
        memory(parse_envelope(text), T, h, theta)
