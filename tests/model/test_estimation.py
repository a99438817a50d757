"""The constrained MLE against its optimality conditions, linear programs and the one-lag closed form."""

from itertools import product

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from lagreg import InputError
from lagreg.model.estimation import constrained_mle, mle_error
from lagreg.model.experiments import Design, box_experiment, design_experiment


def lexicographic_least(rows, logits, radii):
    bounds = [(-r, r) for r in radii]
    for j, goal in enumerate(np.eye(len(radii))):
        least = optimize.linprog(goal, A_eq=rows, b_eq=logits, bounds=bounds).x[j]
        bounds[j] = (least - 1e-9, least + 1e-9)
    return np.mean(bounds, axis=1)


@pytest.mark.parametrize("seed", range(60))
def test_the_estimate_is_the_least_minimiser(seed):
    rng = np.random.default_rng(seed)
    N, J = rng.choice([1, 2, 3, 6, 40]), rng.integers(1, 5)
    rows, offsets = rng.choice([-1, 0, 1, 0.5], (N, J)), rng.normal(size=N)
    labels, radii = rng.integers(2, size=N), rng.choice([0.01, 0.5, 3], J)
    estimate = constrained_mle(rows, labels, radii, offsets)
    gradient = (special.expit(rows @ estimate + offsets) - labels) @ rows
    assert np.abs(np.clip(estimate - gradient, -radii, radii) - estimate).max() < 1e-9
    assert np.abs(estimate - lexicographic_least(rows, rows @ estimate, radii)).max() < 1e-6


def test_separated_data_push_the_estimate_to_a_far_corner():
    assert constrained_mle([[1, 0], [0, 1]], [1, 0], [100, 60]).tolist() == [100, -60]


@pytest.mark.parametrize("T", [1, 7, 2000])
def test_one_lag_error(T):
    r, k = 0.5, np.arange(T + 1)
    guesses = special.logit(k / T).clip(-r, r)

    def risk(theta):
        return stats.binom.pmf(k, T, special.expit(theta)) @ (guesses - theta) ** 2

    mean = integrate.fixed_quad(np.vectorize(risk), -r, r, n=80)[0] / (2 * r)
    for expected, theta in [(mean, None), (risk(0.4), [0.4])]:
        error = mle_error(box_experiment([r], T), theta)
        assert error.lower <= expected <= error.upper <= error.lower * (1 + 1e-7)


def test_error_of_a_design_with_offsets_over_every_labelling():
    rows, offsets, radii = np.array([[1, 1], [1, -1], [-1, 1], [0.5, 0]]), [0.2, 0.1, -0.1, 0], [0.8, 0.5]
    nodes, weights = special.roots_legendre(14)
    points = np.array(list(product(nodes, nodes))) * radii
    p, expected = special.expit(points @ rows.T + offsets), 0
    for labels in product([0, 1], repeat=4):
        errors = ((constrained_mle(rows, labels, radii, offsets) - points) ** 2).sum(axis=1)
        expected += (
            np.outer(weights, weights).ravel() / 4 @ (np.where(labels, p, 1 - p).prod(axis=1) * errors)
        )
    error = mle_error(design_experiment(Design.of(rows, offsets), radii))
    assert error.lower <= expected <= error.upper <= error.lower + 1e-9


@pytest.mark.parametrize(("rows", "labels"), [([[1]], [2]), ([[1, 1]], [1]), ([[1]], [1, 0]), ([], [])])
def test_bad_input(rows, labels):
    with pytest.raises(InputError):
        constrained_mle(rows, labels, [1])
