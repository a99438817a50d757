"""The logistic family in float64, to full relative accuracy. Every function works elementwise."""

from math import factorial

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

_EXP_SERIES = [1 / factorial(k) for k in range(16, 1, -1)]


def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1/(1 + e^-z), of (2)."""
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-np.asarray(z, dtype=float)))


def softplus(z: ArrayLike) -> Floats:
    """ψ(z) = log(1 + e^z). The log loss of the logit z is ψ(-z) on a 1 and ψ(z) on a 0."""
    z = np.asarray(z, dtype=float)
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def kappa(B: ArrayLike) -> Floats:
    """κ_B = ψ''(B) = σ(B) σ(-B), of (21). It underflows beyond |B| = 708."""
    B = np.asarray(B, dtype=float)
    return sigmoid(B) * sigmoid(-B)


def bernoulli_kl(a: ArrayLike, b: ArrayLike) -> Floats:
    """KL(Ber(σ(a)) ‖ Ber(σ(b))) = ψ(b) - ψ(a) - σ(a)(b - a), of (82), without its cancellation."""
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    p, q, gap = sigmoid(a), sigmoid(-a), np.clip(b - a, -30, 30)
    near = np.log1p(q * _exp_remainder(-p * gap) + p * _exp_remainder(q * gap))
    far = p * (softplus(-b) - softplus(-a)) + q * (softplus(b) - softplus(a))
    return np.where(np.abs(gap) < 30, near, far)[()]


def _exp_remainder(x: Floats) -> Floats:
    """e^x - 1 - x."""
    return np.where(np.abs(x) <= 0.5, x * x * np.polyval(_EXP_SERIES, x), np.expm1(x) - x)
