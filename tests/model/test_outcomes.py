"""The joint law of the success counts, against SciPy's binomial law."""

import numpy as np
from scipy.special import expit
from scipy.stats import binom

from lagreg.model.experiments import Design
from lagreg.model.outcomes import Outcomes


def test_a_table_that_is_summed_in_slices_loses_no_point():
    rows, draws = np.array([[1.0, 1], [1, -1]]), np.random.default_rng(0)
    points, weights = draws.uniform(-1, 1, (2000, 2)), draws.random(2000)
    outcomes = Outcomes(Design(rows, np.zeros(2), np.array([20, 20])), np.ones(2), True, True)
    first, second = (binom.pmf(np.arange(21)[:, None], 20, expit(points @ row)) for row in rows)
    found, _ = outcomes.integrate(iter([(points, weights)]))
    np.testing.assert_allclose(found, (first * weights) @ second.T, rtol=1e-10)
