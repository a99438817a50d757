"""The mixture's exact regret and mutual information, against whole-path sums and closed forms."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats

from lagreg import InputError
from lagreg.model import experiments
from lagreg.model.experiments import Design, box_experiment, design_experiment, ray_experiment
from lagreg.model.law import source_law
from lagreg.regret.information import mutual_information, ray_information_floor, two_lag_information_floor
from lagreg.regret.mixture import mixture_regret, ray_mixture_regret

VALUES = json.loads((Path(__file__).parents[1] / "data" / "values.json").read_text())


def assert_holds(enclosure, expected, oracle_error=1e-13):
    assert enclosure.lower - oracle_error <= expected <= enclosure.upper + oracle_error
    assert enclosure.upper - enclosure.lower < 2e-9


def path_laws(basis, T, order=20):
    """The weights of a Gauss rule on the cube, and the law of whole paths at θ = basis @ node."""
    nodes, weights = special.roots_legendre(order)
    picks = [list(pick) for pick in product(range(order), repeat=basis.shape[1])]
    laws = np.array([source_law(basis @ nodes[pick], T).ravel() for pick in picks])
    return np.array([np.prod(weights[pick] / 2) for pick in picks]), laws


def one_lag_mixture(r, T):
    """The law of the number of agreements, by incomplete beta functions. Its two ends share the rest."""
    k = np.arange(1, T)
    near = np.minimum(k, T - k)
    mass = special.betaincc(near, T - near, special.expit(-r)) - special.betaincc(
        near, T - near, special.expit(r)
    )
    inner = T / (k * (T - k)) * mass / (2 * r)
    end = max(1 - inner.sum(), 0) / 2
    return np.r_[end, inner, end]


@pytest.mark.parametrize("case", VALUES["mixture"])
def test_reference_values(case):
    radii, theta = case["envelope"].removeprefix("finite:").split(","), case["theta"].split(",")
    assert_holds(mixture_regret(radii, theta, case["T"]), float(case["regret"]), 5e-11)


@pytest.mark.parametrize("ray", [False, True])
def test_against_the_law_of_whole_paths(ray):
    radii, T = np.array([1.5, 0.7, 0.4] if ray else [1.5, 0.7]), 5
    weights, laws = path_laws(radii[:, None] if ray else np.diag(radii), T, 24)
    P, Q = source_law(-0.5 * radii, T).ravel(), weights @ laws
    regret = ray_mixture_regret(radii, -0.5, T) if ray else mixture_regret(radii, -0.5 * radii, T)
    assert_holds(regret, P @ np.log(P / Q))
    experiment = (ray_experiment if ray else box_experiment)(radii, T)
    assert_holds(mutual_information(experiment), weights @ (laws * np.log(laws / Q)).sum(axis=1))


@pytest.mark.parametrize(
    ("r", "theta", "T"), [(1, 1, 10**5), (0.05, 0.01, 10**5), (9, -8, 3000), (3, 0, 170)]
)
def test_one_lag_at_a_large_horizon(r, theta, T):
    P, Q = stats.binom.pmf(np.arange(T + 1), T, special.expit(theta)), one_lag_mixture(r, T)
    assert_holds(mixture_regret([r], [theta], T), special.rel_entr(P, Q)[P > 1e-30].sum(), 1e-11)


def test_one_lag_information_at_a_large_horizon():
    r, T = 0.5, 20_000
    nodes, weights = special.roots_legendre(12)
    entropies = [
        special.entr(stats.binom.pmf(np.arange(T + 1), T, special.expit(r * x))).sum() for x in nodes
    ]
    expected = special.entr(one_lag_mixture(r, T)[1:-1]).sum() - weights @ entropies / 2
    assert_holds(mutual_information(box_experiment([r], T)), expected, 1e-11)


def test_rows_with_offsets_against_every_pair_of_counts():
    nodes, weights = special.roots_legendre(120)
    first = stats.binom.pmf(np.arange(901), 900, special.expit(0.3 + 0.5 * nodes[:, None]))
    second = stats.binom.pmf(np.arange(601), 600, special.expit(-0.2 - nodes[:, None]))
    conditional = weights @ (special.entr(first).sum(axis=1) + special.entr(second).sum(axis=1)) / 2
    expected = special.entr((first.T * weights / 2) @ second).sum() - conditional
    design = Design.of([[1], [-2], [-1]], offsets=[0.3, -0.2, -0.3], counts=[500, 600, 400])
    assert_holds(mutual_information(design_experiment(design, [0.5])), expected, 1e-11)


@pytest.mark.parametrize("T", [62, 90])
def test_a_few_splits_of_the_rounds_stand_for_them_all(T, monkeypatch):
    quick = mixture_regret([1, 0.5], [1, -0.2], T)
    monkeypatch.setattr(experiments, "_LISTED_ROUNDS", T)
    assert_holds(quick, float(mixture_regret([1, 0.5], [1, -0.2], T)))


def test_floors_lie_just_below_the_information():
    radii, T = [0.25, 0.125], 10_000
    exact = mutual_information(box_experiment(radii, T, first_round=2))
    assert exact.upper - 0.06 < two_lag_information_floor(radii, T).upper < exact.lower
    exact = mutual_information(ray_experiment(radii, T))
    assert exact.upper - 0.5 < ray_information_floor(radii, T).upper < exact.lower


def test_a_tiny_regret_keeps_its_leading_digits():
    assert float(mixture_regret([1e-6], [1e-6], 100)) == pytest.approx(100e-12 / 8, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("radii", "theta", "T", "rule"),
    [
        ([1] * 5, [0], 5, "limit is 4"),
        ([1], [2], 5, "within the radii"),
        ([1], [0, 0.1], 5, "within the radii"),
        ([1] * 4, [0], 1000, "too large to enumerate"),
        ([1], [0], 10**30, "too many"),
        ([1e9], [0], 5, "logit"),
        ([-1], [0], 5, "nonnegative"),
    ],
)
def test_bad_input(radii, theta, T, rule):
    with pytest.raises(InputError, match=rule):
        mixture_regret(radii, theta, T)
