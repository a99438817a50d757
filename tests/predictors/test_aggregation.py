import numpy as np
import pytest
from scipy.special import softmax

import lagreg
from lagreg import Aggregate, Finite, HorizonFree, InputError, OnlineNewton, Polynomial
from lagreg.predictors.aggregation import envelope_grid

POWER = Polynomial(0.5, 2)


def losses(predictor, inputs, marks):
    return np.logaddexp(0, predictor.fresh().extend_logits(inputs, marks) * (1 - 2 * marks))


def test_forecasts_are_the_mixture_75():
    inputs, marks = lagreg.simulate(POWER, 20_000)
    members, prior = [OnlineNewton(POWER, lags=h) for h in (0, 2, 9)], np.array([0.7, 0.2, 0.1])
    each = np.array([losses(member, inputs, marks) for member in members]).T
    weights = softmax(np.log(prior) - (each.cumsum(axis=0) - each), axis=1)
    expected = (weights * np.array([member.run(inputs, marks) for member in members]).T).sum(axis=1)
    assert np.abs(Aggregate(members, prior).run(inputs, marks) - expected).max() < 1e-11


def test_a_member_that_fell_far_behind_can_take_the_lead():
    members = [OnlineNewton(Finite([0.1]), lags=0), OnlineNewton(Finite([900]), lags=1)]
    inputs, marks = np.ones(9000), np.array([0, 1, 0, 1] + [1] * 8996)
    best = losses(members[1], inputs, marks)
    assert best[:4].sum() > 2000
    assert losses(Aggregate(members), inputs, marks).sum() == pytest.approx(best.sum() + np.log(2), rel=1e-12)


def test_the_horizon_free_aggregate_tracks_algorithm_1_at_every_horizon():
    inputs, marks = lagreg.simulate(POWER, 10**5)
    predictor = HorizonFree(POWER, lags=20)
    assert (predictor.T, predictor.cutoffs) == (None, [0, 1, 2, 4, 8, 16, 20])
    total = losses(predictor, inputs, marks).cumsum()
    for h in predictor.cutoffs:
        assert (total - losses(OnlineNewton(POWER, lags=h), inputs, marks).cumsum()).max() <= np.log(7) + 1e-7


@pytest.mark.parametrize("B", [1e-3, 0.8, 50])
def test_the_grid_shares_the_logit_bound(B):
    assert all(0.99 * B < envelope.radii(10**5).sum() <= B for envelope in envelope_grid(B))


@pytest.mark.parametrize(("count", "prior"), [(0, None), (2, [1]), (2, [0.5, 0.6]), (2, [0, 1]), (2, "even")])
def test_bad_priors_are_refused(count, prior):
    with pytest.raises(InputError):
        Aggregate([OnlineNewton(POWER, 5)] * count, prior)
