"""Divergences without 2^T terms, from the characteristic function φ(ω) = ∏ cos(ωθ_j) of a logit.

With ψ(x) = x/2 + log 2 + ∫₀^∞ (1 - cos xω)/(ω sinh πω) dω, each mean of ψ or of a derivative is
one integral of φ. The integrands are even and analytic, so the trapezoid rule converges geometrically.
"""

from collections.abc import Iterator
from math import ceil, factorial

import numpy as np
from flint import fmpq

from lagreg.arithmetic.errors import InputError
from lagreg.model.lag_runs import POWERS, Run
from lagreg.model.logistic import Floats, sigmoid
from lagreg.model.outcomes import EPSILON, gauss_legendre

MAX_WORK = 10**8  # lags times frequencies
_CHUNK = 2**16
# -log cos x = Σ _LOG_COS[k - 1] x^(2k)
_LOG_COS = np.array(
    [
        float(abs(fmpq.bernoulli(2 * k)) * 4**k * (4**k - 1) / (2 * k) / factorial(2 * k))
        for k in POWERS.tolist()
    ]
)


def fourier_memory(retained: Run, omitted: Run, fine: bool) -> tuple[float, float, float]:
    """The bias (23), the distortion (26), and a bound on the rounding of either.

    With retained and omitted parts R and W of the logit, a round's bias is
    ∫ φ_R (-ωφ_W' - 1 + φ_W)/(ω sinh πω) dω, and its distortion is less by E KL(p* ‖ σ(R)).
    """
    lags = len(retained.near) + len(omitted.near)
    x, omega, kernel = _grid(retained.reach + omitted.reach, fine, lags + len(omitted.rounds))
    *_, (_, deficits, _) = _rounds(retained, omega)
    phi, half = 1 - deficits[-1], len(omega)
    # Band-limited weights for the law of R, folded onto x ≤ 0 by symmetry.
    law = np.fft.irfft(phi)[:half] * np.r_[1, np.full(half - 2, 2), 1]
    bias = excess = size = 0.0
    for rounds, deficits, slopes in _rounds(omitted, omega):
        bias += float(rounds @ (slopes - deficits) @ (phi * kernel / omega))
        size += float(np.abs(rounds) @ (np.abs(slopes) + deficits) @ (kernel / omega))
        shifts = np.fft.irfft(-1j * (half - 1) * deficits * kernel)[:, :half]  # p* - σ(x)
        excess += float(rounds @ _shifted_kl(x, shifts) @ law)
    return bias, bias - excess, EPSILON * (32 + lags / 8) * size


def fourier_kl(theta: Floats, direction: Floats, step: float, T: int, fine: bool) -> tuple[float, float]:
    """KL(P_θ ‖ P_{θ + step·direction})/step² by Taylor's formula (83), and a bound on its rounding."""
    span = Run(step * direction).reach
    order = ceil(3 * span) + (12 if fine else 9)
    _, omega, kernel = _grid(Run(theta).reach + span, fine, order * len(theta))
    nodes, weights = gauss_legendre(order)
    s = (1 + nodes[:, None]) / 2
    # E δ^k e^{iωη} for k = 0, 1, 2, where δ = Σ direction_j U_j, as one lag joins after another.
    plain, first, second, total = np.ones((order, len(omega))), 0.0, 0.0, 0.0
    for coefficient, d in zip(theta, direction, strict=True):
        angle = (coefficient + s * step * d) * omega
        cos, sin = np.cos(angle), np.sin(angle)
        second = (second + d * d * plain) * cos - 2 * d * first * sin
        first, plain = first * cos + d * plain * sin, plain * cos
        total = total + second
    total = total + float(T - len(theta)) * second
    size = float((float(T - len(theta)) + np.arange(len(theta), 0, -1)) @ direction**2) / 8
    return float(weights @ ((1 - s) * total) @ (omega * kernel)), EPSILON * (32 + len(theta) / 8) * size


def _grid(reach: float, fine: bool, terms: int) -> tuple[Floats, Floats, Floats]:
    """Logits x ≤ 0, the frequencies dual to them, and trapezoid weights for dω/sinh(πω)."""
    spacing, margin = (0.2, 44) if fine else (0.22, 40)
    half = 16 * ceil((reach + margin) / spacing / 16)
    if half * (terms + 100) > MAX_WORK:
        raise InputError(f"logits near {reach:.3g} from so many lags are too costly: see docs/numerics.md")
    steps, width = np.arange(half + 1.0), np.pi / (spacing * half)
    omega = width * np.maximum(steps, 1e-9)  # the integrands have limits at 0, which this frequency attains
    return -spacing * steps, omega, width * np.where(steps, 1, 0.5) / np.sinh(np.pi * omega)


def _rounds(run: Run, omega: Floats) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Batches of rounds: how many of each kind, with 1 - φ and -ωφ', free of cancellation when tiny."""
    phi, deficit, tangents = np.ones_like(omega), np.zeros_like(omega), np.zeros_like(omega)
    step = 1 + _CHUNK // len(omega)
    for start in range(0, len(run.near), step):
        angles = np.multiply.outer(run.near[start : start + step], omega)
        cosines = np.cos(angles)
        phis = np.cumprod(np.vstack([phi, cosines]), axis=0)
        deficits = deficit + np.cumsum(2 * np.sin(angles / 2) ** 2 * phis[:-1], axis=0)
        sums = tangents + np.cumsum(angles * np.sin(angles) / cosines, axis=0)
        yield np.ones(len(angles)), deficits, phis[1:] * sums
        phi, deficit, tangents = phis[-1], deficits[-1], sums[-1]
    series = _LOG_COS[:, None] * omega ** (2 * POWERS[:, None])
    for start in range(0, len(run.rounds), step):
        powers = run.powers[start : start + step]
        decay = powers @ series
        slopes = phi * np.exp(-decay) * (tangents + (2 * POWERS * powers) @ series)
        yield run.rounds[start : start + step], deficit - phi * np.expm1(-decay), slopes


def _shifted_kl(x: Floats, shifts: Floats) -> Floats:
    """KL(Ber(σ(x) + shift) ‖ Ber(σ(x))) for x ≤ 0, to a rounding error in proportion to the shift."""
    floor = np.maximum(x, -600)  # keeps σ(x) from underflow
    p, q = sigmoid(floor), sigmoid(-floor)
    log_ratio = np.log1p(np.maximum(shifts / p, EPSILON - 1)) + (floor - x)
    return np.maximum(p + shifts, 0) * log_ratio + (q - shifts) * np.log1p(-shifts / q)
