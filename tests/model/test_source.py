import numpy as np
import pytest
from scipy.signal import fftconvolve
from scipy.special import expit
from scipy.stats import chisquare

from lagreg import Finite, InputError, Polynomial, coefficients, simulate
from lagreg.model.source import draw_path, kept_coefficients

SLOW = Polynomial("0.2", "1.2")


def whole_path(*arguments):
    return [np.concatenate(column) for column in zip(*draw_path(*arguments), strict=True)]


@pytest.mark.parametrize(("lags", "T"), [(1, 1), (3, 2), (5, 70_001), (700, 100_000), (40_000, 40_000)])
def test_logits_are_the_convolution_across_pieces(lags, T):
    theta = coefficients(SLOW, "random", lags)
    inputs, _, logits = whole_path(theta, T)
    assert np.abs(logits - fftconvolve(inputs.astype(float), theta)[:T]).max() < 1e-13


def test_windows_and_marks_follow_the_law():
    inputs, marks = simulate(Finite([1, 0.5]), 200_001, theta="-0.7, 0.4", seed=3)
    cells = 4 * (inputs[1:] > 0) + 2 * (inputs[:-1] > 0) + marks[1:]
    law = [expit(y * (-0.7 * new + 0.4 * old)) / 4 for new in (-1, 1) for old in (-1, 1) for y in (-1, 1)]
    assert chisquare(np.bincount(cells), 200_000 * np.array(law)).pvalue > 1e-3


def test_a_longer_path_continues_a_shorter_one_and_seeds_differ():
    short, long, other = (
        simulate(Finite([1]), T, seed=seed) for T, seed in [(999, 1), (99_999, 1), (999, 2)]
    )
    assert all(np.array_equal(a, b[:999]) for a, b in zip(short, long, strict=True))
    assert not np.array_equal(short[0], other[0])


@pytest.mark.parametrize("envelope", [SLOW, Polynomial(1, 3)])
def test_the_omitted_energy_is_enclosed(envelope):
    T = 10**5
    theta, omitted = kept_coefficients(envelope, "corner", T, 0, 4096)
    energy = ((T - np.arange(T)) * envelope.radii(T) ** 2)[len(theta) :].sum()
    assert float(omitted) == pytest.approx(energy, rel=1e-3, abs=0)
    assert len(theta) == 4096 or energy / 8 <= 1e-9


def test_coefficients():
    envelope = Finite([1, 0.5, 0.25])
    assert coefficients(envelope, " Corner ", 4).tolist() == [1, 0.5, 0.25, 0]
    assert coefficients(envelope, "−1, 1/4", 3).tolist() == [-1, 0.25, 0]
    random = coefficients(SLOW, "random", 1000, seed=5)
    assert np.array_equal(random[:10], coefficients(SLOW, "random", 10, seed=5))
    assert -1 <= (random / SLOW.radii(1000)).min() < -0.9


@pytest.mark.parametrize("theta", ["1,0.6", "1,0.5,0.1", "edge", "", [float("nan")], np.array([np.nan]), 3])
def test_bad_theta_is_refused(theta):
    with pytest.raises(InputError, match="theta"):
        simulate(Finite([1, 0.5]), 1, theta)


@pytest.mark.parametrize(
    "arguments", [{"T": 0}, {"T": 2.5}, {"T": 10**9}, {"T": 10**8}, {"T": 5, "seed": -1}]
)
def test_bad_sizes_are_refused(arguments):
    with pytest.raises(InputError):
        simulate(SLOW, **arguments)
