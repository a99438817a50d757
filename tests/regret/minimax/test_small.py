"""Small cases against published capacities, and against enumeration from the definitions."""

import json
import math
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from flint import arb

from lagreg import InputError
from lagreg.arithmetic.precision import precision
from lagreg.regret.minimax.capacity import best_prior
from lagreg.regret.minimax.channel import channel
from lagreg.regret.minimax.small import small_case

REFERENCE = json.loads((Path(__file__).parents[2] / "data" / "values.json").read_text())["minimax"]


def enumerated_laws(thetas, T):
    """The law of all inputs and marks, by (14), a row for each θ."""
    inputs = np.array(list(product((1, -1), repeat=T)))
    lags = thetas.shape[1]
    windows = np.stack([np.pad(inputs, ((0, 0), (j, 0)))[:, :T] for j in range(lags)], axis=2)
    logits = np.einsum("utj,pj->put", windows, thetas)
    logs = -np.logaddexp(0, -logits[:, :, None, :] * inputs[None, None]).sum(axis=3)
    return np.exp(logs).reshape(len(thetas), -1) / 2**T


@pytest.mark.parametrize("radius", [40, 10**5])
@pytest.mark.parametrize(("T", "ratio"), [(1, 2), (2, 17 / 8), (3, 19 / 8)])
def test_binomial_capacities(radius, T, ratio):
    found = small_case([radius], T, width=1e-5)
    assert found.lower <= math.log(ratio) <= found.upper <= found.lower + 1e-5


@pytest.mark.parametrize("case", REFERENCE, ids=str)
def test_reference_values(case):
    found = small_case([float(r) for r in case["envelope"].partition(":")[2].split(",")], case["T"])
    assert found.lower - 2e-4 <= float(case["regret"]) <= found.upper + 2e-4
    assert found.upper - found.lower <= 1e-3


@pytest.mark.parametrize(
    ("radii", "T", "ray"),
    [
        ([3], 5, False),
        ([2, 1.5], 5, False),
        ([2, 2, 1], 4, False),
        ([1, 1, 1, 1], 4, False),
        ([3, 2, 1], 5, True),
    ],
)
def test_both_ends_hold_by_enumeration(radii, T, ray):
    found = small_case(radii, T, ray=ray)
    laws = enumerated_laws(found.support, T)
    mixture = found.weights @ laws
    information = found.weights @ (laws * np.log(laws / mixture)).sum(axis=1)
    assert np.all(np.abs(found.support) <= radii)
    assert found.lower <= information <= found.lower + 1e-8
    spread = np.random.default_rng(0).uniform(-1.5, 1.5, (400, 1 if ray else len(radii)))
    others = enumerated_laws(np.clip(spread, -1, 1) * radii, T)
    assert (others * np.log(others / mixture)).sum(axis=1).max() <= found.upper <= found.lower + 1e-3


def test_the_upper_end_covers_points_between_the_corners():
    """With a coarse width the cells are few, and the largest divergence lies inside one."""
    found = small_case([6], 6, width=0.3)
    mixture = found.weights @ enumerated_laws(found.support, 6)
    laws = enumerated_laws(np.linspace(-6, 6, 301)[:, None], 6)
    assert (laws * np.log(laws / mixture)).sum(axis=1).max() <= found.upper


def test_approach_to_clarke_barron():
    """½ log(T/2πe) + log ∫ √σ′, from above, with an edge effect of order 1/√T."""
    volume = 2 * math.atan(math.sinh(1 / 2))
    gaps = [
        small_case([1], T).lower - math.log(T / (2 * math.pi * math.e)) / 2 - math.log(volume)
        for T in (250, 1000, 4000)
    ]
    assert 0 < gaps[2] < 5 / math.sqrt(4000)
    assert 1.7 < gaps[0] / gaps[1] < 2.3
    assert 1.7 < gaps[1] / gaps[2] < 2.3


def test_a_limit_on_work_widens_the_interval_and_keeps_it_valid(monkeypatch):
    tight = small_case([2, 2], 8)
    monkeypatch.setattr("lagreg.regret.minimax.small.MAX_WORK", 1e4)
    loose = small_case([2, 2], 8)
    assert loose.lower <= tight.upper < loose.upper


def test_cells_that_the_work_does_not_reach_count_in_the_upper_end(monkeypatch):
    monkeypatch.setattr("lagreg.regret.minimax.small.MAX_WORK", 3e6)
    radii = [6, 2, 5]
    found = small_case(radii, 4)
    mixture = found.weights @ enumerated_laws(found.support, 4)
    spread = np.random.default_rng(0).uniform(-1.2, 1.2, (2000, 3))
    laws = enumerated_laws(np.clip(spread, -1, 1) * radii, 4)
    assert found.upper > found.lower + 0.1
    assert (laws * np.log(laws / mixture)).sum(axis=1).max() <= found.upper < math.inf


def test_exp_and_log_are_as_accurate_as_the_rounding_bound_assumes():
    x = np.random.default_rng(1).uniform(-200, 0, 2000)
    with precision(100):
        for values, exact in [
            (np.exp(x), [arb(v).exp() for v in x]),
            (np.log(-x), [arb(-v).log() for v in x]),
            (np.logaddexp(x / 40, -x / 40), [(2 * arb(v).cosh()).log() for v in x / 40]),
        ]:
            assert all(abs(a / b - 1) < 2**-49 for a, b in zip(map(arb, values), exact, strict=True))


@pytest.mark.parametrize(("lags", "T"), [(1, 300), (2, 12), (3, 6)])
def test_each_law_sums_to_one(lags, T):
    thetas = np.random.default_rng(2).uniform(-2, 2, (5, lags))
    assert np.abs(np.exp(channel(lags, T).log_law(thetas)).sum(axis=1) - 1).max() < 1e-11


def test_capacity_of_the_z_channel():
    """It is log(5/4), at the weights 3/5 and 2/5."""
    weights = best_prior(np.array([[1, 0], [0.5, 0.5]]), np.array([0, math.log(2)]), 1e-9)
    assert np.abs(weights - [0.6, 0.4]).max() < 1e-6


@pytest.mark.parametrize(("radii", "T"), [([1] * 9, 9), ([10**6], 2), ([1], 10**6), ([1] * 4, 30)])
def test_large_cases_are_refused(radii, T):
    with pytest.raises(InputError, match="not a small case"):
        small_case(radii, T)
