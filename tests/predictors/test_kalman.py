import numpy as np
from scipy.linalg import toeplitz
from scipy.special import expit

import lagreg
from lagreg.predictors.kalman import KalmanFilter


def test_the_filter_is_the_extended_kalman_recursion():
    envelope = lagreg.Polynomial(1, 2)
    inputs, marks = lagreg.simulate(envelope, 500)
    mean, precision, expected = np.zeros(11), np.eye(11) / 0.8**2, []
    for x, y in zip(toeplitz(inputs, np.zeros(11)) * envelope.radii(11), marks, strict=True):
        expected.append(expit(mean.clip(-1, 1) @ x))
        p = expit(mean @ x)
        precision += p * (1 - p) * np.outer(x, x)
        mean += np.linalg.solve(precision, (y - p) * x)
    assert np.abs(KalmanFilter(envelope, None, 11, corners=False).run(inputs, marks) - expected).max() < 1e-12


def test_it_halves_the_regret_of_algorithm_1_on_a_corner_with_mixed_signs():
    envelope, T = lagreg.Exponential(0.9, 0.7), 10**5
    theta = envelope.radii(40) * np.random.default_rng(7).choice([-1, 1], 40)
    predictors = [lagreg.Kalman(envelope, T), lagreg.OnlineNewton(envelope, T)]
    kalman, ons = lagreg.simulated_regret(predictors, theta, T, paths=32, seed=7)
    assert kalman.upper < ons.lower / 2
