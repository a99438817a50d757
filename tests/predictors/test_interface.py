"""What every predictor owes its caller."""

import pickle

import numpy as np
import pytest

import lagreg
from lagreg import InputError
from lagreg.predictors.mixture import Mixture

T = 120
POWER, SHORT = lagreg.Polynomial(3, 2), lagreg.Finite([1, 0.5])
MAKERS = {
    "ons": lambda: lagreg.OnlineNewton(POWER, T),
    "ons with no lags": lambda: lagreg.OnlineNewton(lagreg.Finite([0.01]), T),
    "ons with many lags": lambda: lagreg.OnlineNewton(lagreg.Polynomial(0.5, 1.1), T, lags=101),
    "ons in the largest blocks": lambda: lagreg.OnlineNewton(POWER, T, lags=333),
    "box": lambda: lagreg.FeatureNewton(3, 1, lagreg.Box(0.3), T=T),
    "ball": lambda: lagreg.FeatureNewton(3, 1, lagreg.Ball(0.5), T=T),
    "l1": lambda: lagreg.FeatureNewton(3, 1, lagreg.L1Ball(1), [0.1, 0, 0], T=T),
    "filter": lambda: lagreg.FilterBank([0, 0.5, 0.9], 2, T=T),
    "fitted filter": lambda: lagreg.FilterBank.fitted(POWER, T),
    "adaptive": lambda: lagreg.Adaptive([POWER, SHORT], T, [0.25, 0.75]),
    "anytime": lambda: lagreg.Aggregate([lagreg.HorizonFree(POWER, 8), lagreg.OnlineNewton(SHORT, T)]),
    "aggregate on features": lambda: lagreg.Aggregate([MAKERS["box"](), MAKERS["ball"]()]),
    "kalman": lambda: lagreg.Kalman(POWER, T),
    "mixture": lambda: Mixture(SHORT, T),
    "ray mixture": lambda: Mixture(POWER, T, ray=True),
}


@pytest.fixture(params=MAKERS)
def case(request):
    inputs, marks = lagreg.simulate(POWER, T, seed=1)
    if request.param in ("box", "ball", "l1", "aggregate on features"):
        inputs = inputs[:, None] * np.random.default_rng(1).uniform(0, 1, (T, 3))
    return MAKERS[request.param](), inputs, marks


def stream(predictor, inputs, marks):
    logits = []
    for u, y in zip(inputs, marks, strict=True):
        logits.append(predictor.predict_logit(u))
        predictor.update(y)
    return logits


def test_streaming_equals_batch_to_the_last_bit(case):
    predictor, inputs, marks = case
    batch = predictor.fresh().extend_logits(inputs, marks)
    mixed = [
        *stream(predictor, inputs[:3], marks[:3]),
        *predictor.extend_logits(inputs[3:45], marks[3:45]),
        *stream(predictor, inputs[45:], marks[45:]),
    ]
    assert mixed == batch.tolist()


def test_run_starts_afresh_and_gives_the_probabilities_of_predict(case):
    predictor, inputs, marks = case
    predictor.extend(inputs[:9], marks[:9])
    probabilities = predictor.run(inputs.tolist(), tuple(marks == 1))
    assert predictor.predict(inputs[9]) == pytest.approx(probabilities[9], rel=1e-15, abs=0)
    assert predictor.run([], []).shape == (0,)


def test_forecasts_are_causal(case):
    predictor, inputs, marks = case
    other_inputs, other_marks = inputs.copy(), marks.copy()
    other_inputs[51:] *= -1
    other_marks[50:] ^= 1
    assert np.array_equal(predictor.run(inputs, marks)[:51], predictor.run(other_inputs, other_marks)[:51])


def test_a_pickle_resumes_at_any_point(case):
    predictor, inputs, marks = case
    expected = predictor.fresh().extend_logits(inputs, marks)
    stream(predictor, inputs[:21], marks[:21])
    predictor = pickle.loads(pickle.dumps(predictor))
    assert predictor.predict_logit(inputs[21]) == expected[21]
    predictor = pickle.loads(pickle.dumps(predictor))
    predictor.update(marks[21])
    assert np.array_equal(predictor.extend_logits(inputs[22:], marks[22:]), expected[22:])


def test_bad_input_leaves_the_state_untouched(case):
    predictor, inputs, marks = case
    expected = predictor.fresh().extend_logits(inputs, marks)

    def refused(method, *arguments):
        with pytest.raises(InputError):
            method(*arguments)

    stream(predictor, inputs[:10], marks[:10])
    for u in (inputs[0] * 99, inputs[0] * np.nan, "1", None, [1, 1]):
        refused(predictor.predict, u)
    refused(predictor.update, 1)
    refused(predictor.extend, inputs[:5], marks[:4])
    refused(predictor.extend, inputs[:3], [0, 1, 2])
    refused(predictor.extend, np.concatenate([inputs[:3], inputs[:1] * 99]), marks[:4])
    refused(predictor.extend, inputs, marks)
    refused(predictor.run, "text", [[0], [1, 0]])
    assert predictor.predict_logit(inputs[10]) == expected[10]
    refused(predictor.predict, inputs[10])
    refused(predictor.extend, inputs[:1], marks[:1])
    for y in (-1, 0.5, float("nan"), "1", None, [1]):
        refused(predictor.update, y)
    predictor.update(marks[10])
    assert np.array_equal(predictor.extend_logits(inputs[11:], marks[11:]), expected[11:])
    refused(predictor.predict, inputs[0])
