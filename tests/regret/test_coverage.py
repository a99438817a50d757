"""The interval of a simulated regret keeps its level. benchmarks/intervals.py measures this at length."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.special import expit

from lagreg import Finite, Kalman, Mixture, OnlineNewton, Study, exact_regret, simulated_regret
from lagreg.model import source
from lagreg.model.logistic import bernoulli_kl
from lagreg.regret.mixture import mixture_regret
from lagreg.regret.surprises import split_path


def assert_covers(predictor, theta, T, truth, width, paths=32, seeds=20):
    intervals = [simulated_regret(predictor, theta, T, paths, seed)[0] for seed in range(seeds)]
    assert sum(not found.lower <= truth <= found.upper for found in intervals) <= 1
    assert np.median([float(found.upper - found.lower) for found in intervals]) < width * truth


@pytest.mark.parametrize(
    ("radii", "width"),
    [([0.1], 0.3), ([1], 1.4), ([5], 0.4), ([8], 0.03), ([20], 1e-6), ([20, 2], 0.1), ([20, 10], 0.3)],
)
@pytest.mark.parametrize("kind", [OnlineNewton, Kalman])
def test_against_the_sum_over_all_histories(kind, radii, width):
    predictor = kind(Finite(radii), 5)
    assert_covers(predictor, radii, 5, float(exact_regret(predictor, radii, 5)), width)


@pytest.mark.parametrize("radius", [8, 20])
def test_against_the_histories_with_up_to_two_surprises(radius):
    predictor, T = OnlineNewton(Finite([radius]), 100), 100
    marks = np.array(
        [~np.isin(np.arange(T), rounds) for k in range(3) for rounds in combinations(range(T), k)]
    )
    logits = [predictor.fresh().extend_logits(np.ones(T), row) for row in marks]
    truth = expit(np.where(marks, radius, -radius)).prod(axis=1) @ bernoulli_kl(radius, logits).sum(axis=1)
    assert_covers(predictor, [radius], T, truth, 0.2)


def test_the_mixture_against_its_joint_divergence():
    assert_covers(Mixture(Finite([8])), [8], 20, float(mixture_regret([8], [8], 20)), 0.1, paths=8, seeds=10)


def test_a_window_of_inputs_that_the_sample_may_not_meet():
    """Only when four inputs in a row oppose the newest is the first lag wrong, and dearly."""
    radii = [30, 10, 10, 10, 10]
    predictor = OnlineNewton(Finite(radii), lags=1)
    assert_covers(predictor, radii, 5, float(exact_regret(predictor, radii, 5)), 30, paths=8, seeds=40)


@pytest.mark.parametrize(("radius", "theta", "paths"), [(20, 2, 2), (6, 1.5, 3), (10, 2.5, 8), (20, 5, 16)])
def test_a_predictor_that_is_far_surer_than_the_source(radius, theta, paths):
    predictor, T = OnlineNewton(Finite([radius]), 9), 9
    marks = np.array(list(product([False, True], repeat=T)))
    logits = [predictor.fresh().extend_logits(np.ones(T), row) for row in marks]
    truth = expit(np.where(marks, theta, -theta)).prod(axis=1) @ bernoulli_kl(theta, logits).sum(axis=1)
    assert_covers(predictor, [theta], T, truth, 100, paths, seeds=80)


def test_splitting_keeps_the_law_of_the_marks_across_pieces(monkeypatch):
    monkeypatch.setattr(source, "_PIECE", 1)
    T, early, late = 1500, [], []
    for path in range(400):
        counts = np.zeros(2)
        for weight, pieces in split_path(np.array([8.0]), T, 0, path):
            inputs, marks, _ = map(np.concatenate, zip(*pieces, strict=True))
            counts += weight * (marks != (inputs > 0)).reshape(2, -1).sum(axis=1)
        early.append(counts[0])
        late.append(counts[1])
    assert [np.mean(early), np.mean(late)] == pytest.approx([T / 2 * expit(-8)] * 2, rel=0.15)


def test_few_histories_are_summed_unless_paths_are_asked_for(lagreg):
    short, long = lagreg("regret finite:8 -T 8 -T 9 --format json").rows
    assert float(short["regret"]["lower"]) == pytest.approx(0.708896, abs=1e-6)
    assert [(row["regret"]["basis"], row["paths"]) for row in (short, long)] == [
        ("numerical", None),
        ("statistical", 32),
    ]
    assert lagreg("regret finite:8 -T 3 --paths 5 --format json").rows[0]["paths"] == 5


def test_each_predictor_is_summed_or_simulated_by_its_own_cost():
    study = Study(Finite([8]), [3, 50], "mixture kalman")
    assert [result.paths for result in study.results()] == [None, None, None, 32]
    assert study.rounds == 32 * 50
    [outside] = simulated_regret(Mixture(Finite([1])), [2], 3)
    assert outside.lower < float(exact_regret(Mixture(Finite([1])), [2], 3)) < outside.upper
