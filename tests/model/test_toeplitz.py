"""The packed Gram matrix and the probability in (44), against dense matrices and reference values."""

import json
from fractions import Fraction
from math import comb
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest

from lagreg import InputError, gram_matrix
from lagreg.model.conditioning import (
    conditioning_probability,
    exact_probability,
    sign_sum_tail,
    simulated_probability,
    well_conditioned,
)
from lagreg.model.law import sign_patterns

VALUES = json.loads((Path(__file__).parents[1] / "data" / "values.json").read_text())


def dense_gram(inputs, J):
    Z = np.array([[inputs[J + t - j - 1] for j in range(1, J + 1)] for t in range(1, len(inputs) - J + 2)])
    return Z.T @ Z


@pytest.mark.parametrize("T", [1, 2, 63, 64, 65, 127, 128, 129, 300])
def test_gram_matrix_across_word_boundaries(T):
    inputs = np.random.default_rng(T).choice([-1, 1], T)
    for J in {min(T, J) for J in (1, 2, 3, 64, 65, 66, 130, T)}:
        expected = dense_gram(inputs, J)
        for form in (inputs.tolist(), inputs.astype(np.int8), inputs.astype(float)):
            assert np.array_equal(gram_matrix(form, J), expected)


@pytest.mark.parametrize(
    ("inputs", "J"),
    [
        ([1, 0], 1),
        ([1, np.nan], 1),
        ([1, -1], 3),
        ([1], 0),
        ([[1]], 1),
        ("1", 1),
        ([], 1),
        ([[1], [1, 1]], 1),
    ],
)
def test_bad_input(inputs, J):
    with pytest.raises(InputError):
        gram_matrix(inputs, J)


@pytest.mark.parametrize("case", VALUES["gram"])
def test_reference_values(case):
    assert exact_probability(case["J"], case["T"]) == Fraction(case["probability"])


@pytest.mark.parametrize(("J", "T"), [(1, 3), (2, 2), (2, 5), (2, 8), (3, 4), (3, 6), (3, 10), (4, 11)])
def test_exact_probability_counts_every_input(J, T):
    N = T - J + 1
    eigenvalues = np.linalg.eigvalsh([dense_gram(inputs, J) for inputs in sign_patterns(T)])
    inside = np.all(np.abs(eigenvalues - N) <= N / 2 + 1e-9, axis=1)
    assert exact_probability(J, T) == Fraction(int(inside.sum()), 2**T)


def test_a_tie_and_a_near_tie_are_told_apart():
    cycle = np.array([[0, 1, 0, -1], [1, 0, 1, 0], [0, 1, 0, 1], [-1, 0, 1, 0]])  # its norm is √2
    triangle = np.array([[0, 1, 1], [1, 0, 1], [1, 1, 0]])
    assert well_conditioned((4 * np.eye(3, dtype=int) + triangle)[None]).tolist() == [True]
    for p, q in [(1855077841, 1311738121), (4478554083, 3166815962)]:  # p/q is within 1e-18 of √2
        gram = 2 * p * np.eye(4, dtype=int) + q * cycle
        assert well_conditioned(gram[None]).tolist() == [2 * q * q <= p * p]


@pytest.mark.parametrize(
    ("N", "threshold"), [(1, 0), (8, 2), (8, 8), (9, Fraction(9, 4)), (400, 200), (5, 99)]
)
def test_tail_of_a_sign_sum(N, threshold):
    ways = sum(comb(N, k) for k in range(N + 1) if abs(2 * k - N) > threshold)
    assert sign_sum_tail(N, threshold) == Fraction(ways, 2**N)


def test_two_lags_at_a_large_horizon_hold_the_exact_value():
    exact, enclosure = exact_probability(2, 1002), conditioning_probability(2, 1002, digits=100)
    with mp.workdps(400):
        assert enclosure.lower <= mp.mpf(exact.numerator) / exact.denominator <= enclosure.upper < 1
        assert enclosure.upper - enclosure.lower < 1e-100


@pytest.mark.parametrize(("J", "T"), [(2, 70), (3, 14), (4, 15)])
def test_simulation_covers_the_exact_value(J, T):
    interval = simulated_probability(J, T, paths=5000, seed=1)
    assert interval.lower <= float(exact_probability(J, T)) <= interval.upper <= interval.lower + 0.04
    assert (interval.basis, interval.level) == ("statistical", 0.99)


def test_jobs_too_large_are_refused():
    with pytest.raises(InputError, match="too large to enumerate"):
        exact_probability(3, 40)
    with pytest.raises(InputError, match="too much to simulate"):
        conditioning_probability(3, 10**30)
