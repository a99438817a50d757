import mpmath
import pytest

from lagreg.model.logistic import bernoulli_kl, kappa, sigmoid, softplus


def psi(z):
    return mpmath.log1p(mpmath.exp(z))


@pytest.mark.parametrize("a", [0.0, 1.0, -3.5, 20.0, -40.0, 600.0])
@pytest.mark.parametrize("gap", [1e-12, -1e-6, 0.4, -0.6, 7.0, -29.9, 30.1, -80.0, 900.0])
def test_kl_keeps_its_relative_accuracy(a, gap):
    b = a + gap
    with mpmath.workdps(400):
        expected = psi(b) - psi(a) - (mpmath.mpf(b) - a) / (1 + mpmath.exp(-a))
    assert bernoulli_kl(a, b) == pytest.approx(float(expected), rel=1e-13, abs=0)


@pytest.mark.parametrize("z", [-700.0, -40.0, -1.0, 0.0, 0.3, 40.0, 700.0])
def test_sigmoid_softplus_and_curvature(z):
    with mpmath.workdps(40):
        expected = [(1 + mpmath.exp(-z)) ** -1, psi(z), mpmath.sech(z / 2) ** 2 / 4]
    assert [sigmoid(z), softplus(z), kappa(z)] == pytest.approx(list(map(float, expected)), rel=1e-14, abs=0)
