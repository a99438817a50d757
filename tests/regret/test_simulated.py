import tracemalloc

import numpy as np
import pytest

import lagreg
from lagreg import InputError, OnlineNewton, Study, simulated_regret
from lagreg.model.logistic import bernoulli_kl
from lagreg.regret import simulated, workers
from lagreg.regret.guarantees import PREDICTORS, Setting, filter_bound
from lagreg.regret.simulated import Moments, Trial, total_kl

SHORT, POWER = lagreg.Finite([2, 1, 0.6]), lagreg.Polynomial(0.5, 2)


def test_simulation_agrees_with_enumeration_for_every_predictor():
    study = {"envelope": SHORT, "horizons": [4], "predictors": PREDICTORS, "theta": "2,-1,0.3"}
    pairs = zip(Study(**study, exact=True).results(), Study(**study, paths=300).results(), strict=True)
    for exact, sampled in pairs:
        assert sampled.regret.lower < float(exact.regret) < sampled.regret.upper < 1.3 * exact.regret.upper
        assert exact.bound is None or exact.regret.upper < exact.bound.lower


def test_intervals_keep_their_level_on_skewed_samples():
    moments = Moments()
    for rows in np.random.default_rng(0).chisquare(4, (4, 8, 10_000)):
        moments.add(rows)
    assert 0.99 < np.mean([interval.lower <= 4 <= interval.upper for interval in moments.intervals()]) < 0.999


@pytest.mark.parametrize(("size", "gap"), [(1, 1e-9), (1, 1e-4), (1, 1), (40, 1e-3), (40, 40), (900, 900)])
def test_the_quick_sum_of_divergences(size, gap):
    truth, noise = np.random.default_rng(0).uniform(-1, 1, (2, 1000))
    pair = size * truth, size * truth + 1.1 * gap * noise
    assert total_kl(*pair) == pytest.approx(bernoulli_kl(*pair).sum(), rel=1e-10, abs=0)


def test_the_filter_bound_is_79_with_the_expected_design():
    bank, T = lagreg.FilterBank([0.2, 0.8], 1, [0.4, 0.1], lagreg.Box(1)), 50
    theta, counts, G = (
        POWER.radii(T),
        T - np.arange(T),
        [0.4, 0.1] * np.array([0.2, 0.8]) ** np.arange(T)[:, None],
    )
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 201)] * 2), axis=-1).reshape(-1, 2)
    infimum = ((grid**2).sum(axis=1) / 2 + (theta - grid @ G.T) ** 2 @ counts / 8).min()
    expected = (1 + np.cosh(1)) * np.linalg.slogdet(np.eye(2) + G.T * counts @ G)[1] + infimum
    assert 0 <= expected - float(filter_bound(bank, Setting(POWER, T, theta, lagreg.Enclosure.of(0)))) < 1e-4


def regrets(pool, predictors=("ons", "kalman"), horizons=(30, 20_000)):
    return [result.regret for result in Study(POWER, horizons, predictors, "random", seed=4).results(pool)]


def test_results_depend_neither_on_the_threads_nor_on_the_other_rows():
    with workers.local_workers(1) as one, workers.local_workers(3) as three:
        expected = regrets(one)
        assert regrets(three) == expected
        assert regrets(three, ["kalman"], [20_000]) == expected[-1:]


def test_a_slow_predictor_reports_often_and_gives_the_same_numbers(monkeypatch):
    trial, quick, slow = Trial([OnlineNewton(SHORT, 20_000)], np.ones(1), 20_000, seed=0), [], []
    monkeypatch.setattr(simulated, "_QUICK", np.inf)
    expected = trial.sample(range(1), quick.append)
    monkeypatch.setattr(simulated, "_QUICK", 0)
    assert trial.sample(range(1), slow.append) == expected
    assert sum(slow) == sum(quick) == 20_000
    assert len(quick) < 10 < 100 < len(slow)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Study("finite:1", [5]),
        lambda: simulated_regret(["ons"], [1], 5),
        lambda: simulated_regret([OnlineNewton(SHORT, 4)], [1], 5),
        lambda: simulated_regret([OnlineNewton(SHORT, 5)], np.array([1e308]), 5),
        lambda: lagreg.exact_regret("ons", [1], 5),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(InputError):
        call()


def test_memory_is_flat_in_the_horizon_and_the_paths():
    def peak(T, paths):
        with workers.local_workers(1) as pool:
            tracemalloc.start()
            simulated_regret([OnlineNewton(SHORT, T)], [2, 1], T, paths, workers=pool)
            size = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return size

    peak(10, 2)
    assert max(peak(10**6, 2), peak(70_000, 40)) < 1.2 * peak(10**5, 2)


@pytest.mark.parametrize("paths", [5, 8, 16])
def test_a_few_paths_keep_the_level_under_a_long_upper_tail(paths):
    """One small lag has a regret close to a multiple of χ² with one degree of freedom, whose mean is 1."""
    random, misses = np.random.default_rng(paths), 0
    for _ in range(3000):
        moments = Moments()
        moments.add(random.chisquare(1, (paths, 1)))
        (interval,) = moments.intervals()
        misses += not interval.lower <= 1 <= interval.upper
    assert misses <= 30
