"""The best possible value of a constant, under the name that it has in `constants`.

`improved_` names a better value that may not be the best.
"""

from typing import Any

import sympy as sp
from sympy import exp, log, pi

from lagreg.model import constants
from lagreg.model.constants import HALF

LAG_FACTOR = constants.STRONG_LAG_FACTOR
"""It serves both cases of (95), with equality at s = 1."""
DIMENSION_LOWER = 1 / LAG_FACTOR
MIXTURE_SPECTRUM = HALF
"""So the d_T term of (32) can go. Its own best constant is negative, and not known."""
EXPONENTIAL_SPECTRUM = -sp.polylog(2, -exp(1), evaluate=False) / 2
RAY_UPPER = sp.Integer(0)


def distortion_lower(B: Any) -> sp.Expr:
    """(28) holds with the constant of (27), since the best window forecast has a logit in [−B, B]."""
    return constants.kl_lower(B)


def power_tail(s: Any) -> sp.Expr:
    """∫₁^∞ log(1 + x^(−2s)) dx, observed to be the best constant against M in (134)."""
    shift = HALF / (2 * s)
    return (sp.digamma(1 - shift) - sp.digamma(HALF - shift)) / 2 - log(2)


def power_head(s: Any) -> sp.Expr:
    """∫₀¹ log(1 + x^(−2s)) dx, observed to be the best constant against M ≥ 2 in (133)."""
    return power_spectrum_upper(s) - power_tail(s)


def power_spectrum_upper(s: Any) -> sp.Expr:
    """By the integral test, for every M > 0."""
    return pi / sp.sin(pi / (2 * s))


def power_spectrum_lower(s: Any) -> sp.Expr:
    """The sum in (60) at M = 1, where its ratio to M ≥ 1 is least."""
    j = sp.Symbol("j", integer=True, positive=True)
    return sp.Sum(log(1 + j ** (-2 * s)), (j, 1, sp.oo))


def exponential_energy_lower(alpha: Any) -> sp.Expr:
    """Attained at h = 1, T = 4."""
    return (3 * exp(-2 * alpha) + 2 * exp(-4 * alpha) + exp(-6 * alpha)) / 4


def power_energy_lower(s: Any) -> sp.Expr:
    """Attained at h = 1, T = 4."""
    return sum((5 - j) * sp.Integer(j) ** (-2 * s) for j in (2, 3, 4)) / sp.Integer(4)


def improved_newton_spectrum(B: Any) -> sp.Expr:
    """(73) when the start distance h/2 of (147) is charged on its own."""
    return constants.newton_oracle(B) + constants.STRONG_LAG_FACTOR / 2
