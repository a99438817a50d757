"""The mixture's forecasts against ratios of marginal likelihoods on one fixed, dense grid."""

from itertools import product

import numpy as np
import pytest
from scipy import special

from lagreg import InputError, Mixture
from lagreg.model.envelopes import parse_envelope
from lagreg.model.law import sign_patterns, source_law, windows
from lagreg.model.source import simulate
from lagreg.regret.mixture import mixture_regret, ray_mixture_regret


def dense_forecast(features, marks, order):
    """The forecast of the last mark, for a uniform prior on the cube."""
    nodes, weights = special.roots_legendre(order)
    points = np.array(list(product(nodes, repeat=features.shape[1])))
    prior = np.prod(list(product(weights, repeat=features.shape[1])), axis=1)
    rows, counts = np.unique(features[:-1] * (2 * marks[:-1, None] - 1), axis=0, return_counts=True)
    posterior = special.softmax(special.log_expit(points @ rows.T) @ counts + np.log(prior))
    return posterior @ special.expit(points @ features[-1])


def assert_forecasts(envelope, inputs, marks, order, ray=False):
    T = len(inputs)
    radii = envelope.radii(min(T, envelope.lags or T))
    features = np.convolve(inputs, radii)[:T, None] if ray else windows(inputs, len(radii)) * radii
    forecasts = Mixture(envelope, T, ray).run(inputs, marks)
    for t in np.unique(np.geomspace(1, T, 8).round().astype(int)):
        assert abs(forecasts[t - 1] - dense_forecast(features[:t], marks[:t], order)) < 1e-9, t


@pytest.mark.parametrize(
    ("text", "T", "theta", "order", "ray"),
    [
        ("finite:1", 30_000, "corner", 900, False),
        ("finite:1", 30_000, [0.3], 900, False),
        ("finite:30", 2000, [6], 1500, False),
        ("finite:1,0.5", 3000, [0.4, -0.5], 160, False),
        ("finite:1,0.5,0.3", 400, "random", 44, False),
        ("finite:0.6,0.5,0.3,0.2", 40, "corner", 14, False),
        ("poly:A=1,s=1.5", 1500, "corner", 200, True),
    ],
)
def test_forecasts_on_simulated_paths(text, T, theta, order, ray):
    envelope = parse_envelope(text)
    assert_forecasts(envelope, *simulate(envelope, T, theta, seed=2), order, ray)


def test_the_grid_follows_a_posterior_that_crosses_the_box():
    marks = np.repeat([1, 0, 1], [1500, 3500, 1000])
    assert_forecasts(parse_envelope("finite:1"), np.ones(6000, int), marks, 900)


def test_constant_inputs_leave_a_ridge():
    marks = np.random.default_rng(0).integers(2, size=2000)
    assert_forecasts(parse_envelope("finite:1,1"), np.ones(2000, int), marks, 160)


@pytest.mark.parametrize("ray", [False, True])
def test_log_loss_over_all_paths_is_the_exact_regret(ray):
    radii, T = [1, 0.5], 3
    mixture, signs, P = (
        Mixture(parse_envelope("finite:1,0.5"), ray=ray),
        sign_patterns(T),
        source_law(radii, T),
    )
    Q = np.array([[np.prod(np.abs(mixture.run(u, y > 0) - (y < 0))) for y in signs] for u in signs]) / 2**T
    exact = ray_mixture_regret(radii, 1, T) if ray else mixture_regret(radii, radii, T)
    assert abs((P * np.log(P / Q)).sum() - float(exact)) < 1e-11


def test_streaming_gives_the_numbers_of_run():
    envelope = parse_envelope("finite:1,0.5")
    (inputs, marks), mixture, streamed = simulate(envelope, 200), Mixture(envelope), []
    for u, y in zip(inputs, marks, strict=True):
        streamed.append(mixture.predict(u))
        mixture.update(y)
    assert np.abs(mixture.run(inputs, marks) - streamed).max() < 1e-15


def test_zero_radii_forecast_one_half():
    assert Mixture(parse_envelope("finite:0")).run([1, -1] * 9, [1, 1] * 9).tolist() == [0.5] * 18


@pytest.mark.parametrize(("text", "T"), [("poly:A=1,s=2", 5), ("poly:A=1,s=2", None), ("finite:1e6", 3)])
def test_bad_input(text, T):
    with pytest.raises(InputError):
        Mixture(parse_envelope(text), T)
