"""Section 5 and Theorem 4.10 at T = 1e5 to 1e7, by simulation. Each check has a control that must fail it.

A bound holds when the whole 99% interval of the regret lies below it, and fails when all of it lies above.
"""

import numpy as np
import pytest

import lagreg
from lagreg.model import constants
from lagreg.model.logistic import kappa, sigmoid, softplus
from lagreg.model.source import Convolution, draw_path, kept_coefficients
from lagreg.predictors.aggregation import envelope_grid
from lagreg.regret.guarantees import Setting, filter_bound
from lagreg.regret.simulated import Moments, total_kl

POWER, EXPONENTIAL = lagreg.Polynomial("0.5", 2), lagreg.Exponential("0.5", "0.5")
T, PATHS = 10**5, 6


def setting(envelope, theta, T=T):
    return Setting(envelope, T, *kept_coefficients(envelope, theta, T, seed=0, most=2**16))


def regrets(predictors, source, paths=PATHS):
    return lagreg.simulated_regret(predictors, source.theta, source.T, paths)


def interval(samples):
    moments = Moments()
    moments.add(np.array(samples)[:, None])
    return moments.intervals()[0]


def log_loss(logits, marks):
    return softplus(logits * (1 - 2 * marks)).sum()


@pytest.mark.parametrize(
    ("envelope", "theta", "T"),
    [(POWER, "corner", T), (POWER, "0.1,-1/8,0,1/40", T), (EXPONENTIAL, "corner", 5 * T)],
)
def test_theorem_5_1(envelope, theta, T):
    """The control ignores the cutoff (69), and keeps one lag."""
    source, h = setting(envelope, theta, T), lagreg.spectrum(envelope, T).cutoff
    head = np.log1p((T - np.arange(h)) * envelope.radii(h) ** 2).sum()
    tail = (T - np.arange(h, len(source.theta))) @ source.theta[h:] ** 2
    bound = float(constants.newton_oracle_bound(h, head, tail, envelope.B))
    predictors = [lagreg.OnlineNewton(envelope, T), lagreg.OnlineNewton(envelope, lags=1)]
    regret, control = regrets(predictors, source, paths=4)
    assert regret.upper < bound < control.lower
    assert bound < float(constants.newton_bound(float(lagreg.spectrum(envelope, T).gamma), envelope.B))


def test_theorem_5_1_on_one_path_of_ten_million_rounds():
    """(158) with (159) holds path by path. The control has 1/4 in place of the constant 1 + cosh B."""
    envelope, T = lagreg.Finite(["0.5", "0.3", "0.1", "0.01"]), 10**7
    predictor, excess = lagreg.OnlineNewton(envelope, T), 0.0
    for inputs, marks, truth in draw_path(envelope.radii(4) * [0.5, -1, 0, 0.9], T):
        excess += log_loss(predictor.extend_logits(inputs, marks), marks) - log_loss(truth, marks)
    complexity = predictor.dimension + float(lagreg.spectrum(envelope, T).gamma)
    assert complexity / 4 < excess < float(constants.newton_oracle(envelope.B)) * complexity


def test_corollary_5_3():
    """The control's grid has no candidate that holds θ."""
    grid = [*envelope_grid(float(POWER.B))[:2], POWER]
    regret, control = regrets(
        [lagreg.Adaptive(grid, T), lagreg.Adaptive([lagreg.Finite(["0.4"])], T)], setting(POWER, "corner")
    )
    bound = constants.adaptive_bound(float(lagreg.spectrum(POWER, T).gamma), POWER.B, 1 / len(grid))
    assert regret.upper < float(bound) < control.lower


def test_the_price_of_adaptation_is_the_log_of_the_prior():
    """Path by path the aggregate loses at most log(1/π_k) to candidate k. The control allows 99% of that."""
    inputs, marks = lagreg.simulate(POWER, T)
    aggregate = lagreg.Adaptive([lagreg.Finite(["0.5"]), POWER], T, prior=["0.9", "0.1"])
    mixed, best = (
        log_loss(p.fresh().extend_logits(inputs, marks), marks) for p in (aggregate, aggregate.members[1])
    )
    rounding = 64 * np.finfo(float).eps * mixed
    assert 0.99 * np.log(10) < mixed - best <= np.log(10) + rounding


def self_exciting_path(random, weights, hidden):
    """Features are a constant, the last mark and a slow wave. The true logit also has an unseen sign."""
    wave, unseen = np.sin(np.arange(T) / 300), hidden * random.choice([-1, 1], T)
    logits = weights[0] + weights[1] * np.array([[-1], [1]]) + weights[2] * wave + unseen
    marks = [0]
    for outcomes in zip(*(random.random(T) < sigmoid(logits)).tolist(), strict=True):
        marks.append(int(outcomes[marks[-1]]))
    features = np.column_stack([np.ones(T), 2 * np.array(marks[:-1]) - 1, wave])
    return features, marks[1:], features @ weights + unseen


@pytest.mark.parametrize("constraint", [lagreg.Box("0.4"), lagreg.Ball("0.6"), lagreg.L1Ball("1.2")])
def test_theorem_5_4_on_features_that_depend_on_past_marks(constraint):
    """The control leaves the misfit term out of (77)."""
    B, weights, hidden = 1.2, np.array([0.1, 0.4, -0.3]), 0.15
    predictor, random, slacks = lagreg.FeatureNewton(3, B, constraint), np.random.default_rng(0), []
    for _ in range(4):
        features, marks, truth = self_exciting_path(random, weights, hidden)
        learning = (
            np.linalg.slogdet(np.eye(3) + features.T @ features)[1] / (2 * kappa(B)) + weights @ weights / 2
        )
        slacks.append(total_kl(truth, predictor.fresh().extend_logits(features, marks)) - learning)
    assert 0 < interval(slacks).lower < interval(slacks).upper < T * hidden**2 / 8


def test_theorem_5_5():
    """The dictionary fits the corner. The control applies that bound to a θ that it does not fit."""
    bank, corner, other = (
        lagreg.FilterBank.fitted(POWER, T),
        setting(POWER, "corner"),
        setting(POWER, "0,-1/8,1/18"),
    )
    [regret], [misfit_regret] = regrets([bank], corner), regrets([bank], other)
    assert regret.upper < filter_bound(bank, corner).lower < misfit_regret.lower
    assert misfit_regret.upper < filter_bound(bank, other).lower


@pytest.mark.parametrize(("amplitude", "T"), [(1, 3 * T), (-0.4, 10 * T)])
def test_theorem_4_10_the_ray_is_easier_than_the_box(amplitude, T):
    """ONS on the one feature (161) beats the minimax regret of the box. The control flips one lag of θ."""
    radii = setting(POWER, "corner", T).theta
    predictor, on_ray, off_ray = lagreg.FeatureNewton(1, float(POWER.B), lagreg.Box(1)), [], []
    for samples, flip in [(on_ray, 1), (off_ray, -1)]:
        theta = amplitude * radii * np.where(np.arange(len(radii)) == 1, flip, 1)
        for path in range(32 if flip == 1 else 2):
            inputs, marks, truth = map(np.concatenate, zip(*draw_path(theta, T, path=path), strict=True))
            feature = Convolution(radii, T).extend(inputs)
            samples.append(total_kl(truth, predictor.fresh().extend_logits(feature, marks)))
    box = lagreg.minimax(POWER, T, width=None).regret
    assert interval(on_ray).upper < box.lower < box.upper < interval(off_ray).lower
