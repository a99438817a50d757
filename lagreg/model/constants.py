"""Every constant that the paper leaves unnamed, and the bounds built from them, as SymPy expressions.

The proofs state their claims about these objects and the tables print them, so each formula is here
once. Arguments are real symbols or exact numbers. `SHARP_` and `sharp_` name the best possible
value, `improved_` a better one that may not be the best. "Free" marks a choice the proof leaves open.
"""

from typing import Any

import sympy as sp
from sympy import Rational, exp, log, pi

HALF = Rational(1, 2)


def _max(*choices: Any) -> sp.Expr:
    # Unevaluated, because SymPy can order transcendental numbers wrongly.
    return sp.Max(*choices, evaluate=False)


def _min(*choices: Any) -> sp.Expr:
    return sp.Min(*choices, evaluate=False)


def positive_part(x: Any) -> sp.Expr:
    """[x]₊."""
    return _max(0, x)


# Curvature and memory: Section 3


def kappa(B: Any) -> sp.Expr:
    """κ_B = σ(B)(1 − σ(B)), (21), in a form that never cancels."""
    return 1 / (2 + exp(B) + exp(-B))


KL_UPPER = Rational(1, 8)
"""The upper constant of (22), (27), (28) and (85)."""


def kl_lower(B: Any) -> sp.Expr:
    """The lower constant of (22), (27) and (85)."""
    return kappa(B) / 2


def distortion_lower(B: Any) -> sp.Expr:
    """The lower constant of (28), by Pinsker's inequality."""
    return 2 * kappa(B) ** 2


def sharp_distortion_lower(B: Any) -> sp.Expr:
    """(28) holds with the constant of (27), since the best window forecast has a logit in [−B, B]."""
    return kl_lower(B)


# The mixture: Theorem 4.1

WEAK_LAG_FACTOR = sp.Integer(2)
"""s ≤ C log(1 + s) on [0, 1], the first case of (95)."""
STRONG_LAG_FACTOR = 1 / log(2)
"""1 ≤ C log(1 + s) for s ≥ 1, the second case of (95)."""
SHARP_LAG_FACTOR = STRONG_LAG_FACTOR
"""It serves both cases of (95), with equality at s = 1."""
DIMENSION_LOWER = 1 / WEAK_LAG_FACTOR
"""c d_T ≤ Γ_T, (20)."""
SHARP_DIMENSION_LOWER = 1 / SHARP_LAG_FACTOR
MIXTURE_DIMENSION = log(2) + KL_UPPER
"""The first C of (32), and that of (94): what a lag costs beyond half its share of Γ_T."""
MIXTURE_SPECTRUM = HALF + MIXTURE_DIMENSION / DIMENSION_LOWER
"""The second C of (32), and that of (4), (33), (51) and (125)."""
SHARP_MIXTURE_SPECTRUM = HALF
"""So the d_T term of (32) can go. Its own best constant is negative, and not known."""


def mixture_bound(gamma: Any, dimension: Any) -> sp.Expr:
    """Γ_T/2 + C d_T, the middle of (32)."""
    return HALF * gamma + MIXTURE_DIMENSION * dimension


def spectrum_bound(gamma: Any) -> sp.Expr:
    """C Γ_T, the right side of (32) and (33)."""
    return MIXTURE_SPECTRUM * gamma


# The converse: Theorem 4.3 to Corollary 4.7


def estimation_error(B0: Any, mu: Any, tau: Any) -> sp.Expr:
    """The C of (114): the mean squared error is at most C J/N."""
    return tau * (1 + 1 / (kappa(B0) * mu) ** 2)


def entropy_cost(error: Any) -> sp.Expr:
    """½ log(2πe·error): what Lemma D.2 charges a coordinate."""
    return log(2 * pi * exp(1) * error) / 2


def design_information(B0: Any, mu: Any, tau: Any) -> sp.Expr:
    """C_{B0,μ,τ} of (42) and (115)."""
    return entropy_cost(estimation_error(B0, mu, tau))


GRAM_CONDITIONING = HALF
"""The μ that Lemma 4.4 gives."""


def gram_failure(J: Any, N: Any) -> sp.Expr:
    """δ = 2J² exp(−N/(8J²)), (121)."""
    return 2 * J**2 * exp(-sp.S.One * N / (8 * J**2))


def gram_bound(J: Any, N: Any) -> sp.Expr:
    """1 − δ, the right side of (44)."""
    return 1 - gram_failure(J, N)


def block_information(B: Any) -> sp.Expr:
    """The C_B of (6), (46) and (123)."""
    return design_information(HALF * B, GRAM_CONDITIONING, 1)


def block_dimension(B: Any) -> sp.Expr:
    """The C_B of (45), which gives (122) and δ ≤ 1. Free."""
    return 12 + 8 * log(_max(1, B)) / log(2)


def block_single(B: Any) -> sp.Expr:
    """One C_B for both (45) and (46), as Theorem 4.5 is printed."""
    return _max(block_information(B), block_dimension(B))


def _information(B: Any, single: bool) -> sp.Expr:
    return block_single(B) if single else block_information(B)


def _dimension(B: Any, single: bool) -> sp.Expr:
    return block_single(B) if single else block_dimension(B)


# From here on, single=True builds on `block_single` where the default builds on the two separate constants.


def block_rounds(J: Any, N: Any, B: Any, single: bool = False) -> sp.Expr:
    """C_B J² log(2N), the right side of (45)."""
    return _dimension(B, single) * J**2 * log(2 * N)


def block_bound(log_volume: Any, J: Any, B: Any, single: bool = False) -> sp.Expr:
    """The right side of (46), where log_volume = Σ_{j≤J} log(N r_j²)."""
    return positive_part(HALF * log_volume - _information(B, single) * J)


STRONG_SHARE = Rational(1, 4)
"""The c_B of (49) and (51). Free."""


def strong_level(B: Any, single: bool = False) -> sp.Expr:
    """The a_B of (47) and (50): from here on, ½ log(x/2) − C_B ≥ ¼ log(1 + x). Free."""
    return 1 + 4 * exp(_information(B, single) / STRONG_SHARE)


def strong_dimension(B: Any, single: bool = False) -> sp.Expr:
    """The C_B of (48) and (50). It gives (45), because N ≥ T/2."""
    return 2 * _dimension(B, single)


# The exponential envelope: Corollary 4.8

EXPONENTIAL_SPECTRUM = (Rational(3, 2) + log(2)) / 2
"""Γ_T ≤ C Λ²/α for Λ ≥ 1, (127)."""
SHARP_EXPONENTIAL_SPECTRUM = -sp.polylog(2, -exp(1), evaluate=False) / 2
EXPONENTIAL_UPPER = MIXTURE_SPECTRUM * EXPONENTIAL_SPECTRUM
"""The upper constant of (54)."""
EXPONENTIAL_BLOCK = Rational(1, 8)
"""J = ⌊Λ/(8α)⌋, (128)."""
EXPONENTIAL_LOWER = EXPONENTIAL_BLOCK / 16
"""The lower constant of (54) and (130): J ≥ Λ/(16α) lags are worth Λ/8 each. Free."""


def exponential_signal(B: Any, single: bool = False) -> sp.Expr:
    """The C_B of (53), in Λ ≥ C_B (1 + α)."""
    return _max(1 / EXPONENTIAL_BLOCK, 4 * (_information(B, single) + log(2) + 1))


def exponential_dimension(B: Any, single: bool = False) -> sp.Expr:
    """The c_B of (53), in (Λ/α)² log(2T) ≤ c_B T."""
    return 1 / (EXPONENTIAL_BLOCK**2 * strong_dimension(B, single))


def exponential_single_lower(B: Any, single: bool = True) -> sp.Expr:
    """One c_B for both (53) and (54), as Corollary 4.8 is printed."""
    return _min(exponential_dimension(B, single), EXPONENTIAL_LOWER)


def exponential_single_upper(B: Any, single: bool = True) -> sp.Expr:
    """One C_B for both (53) and (54)."""
    return _max(exponential_signal(B, single), EXPONENTIAL_UPPER)


# The polynomial envelope: Corollary 4.9


def power_head(s: Any) -> sp.Expr:
    """The first C_s of (133), against m = ⌈M⌉."""
    return log(2) + 2 * s


def power_head_scaled(s: Any) -> sp.Expr:
    """The second C_s of (133), against M ≥ 2."""
    return Rational(3, 2) * power_head(s)


def power_tail(s: Any) -> sp.Expr:
    """Both C_s of (134): Σ_{j>m} j^(−2s) ≤ C_s m^(1−2s)."""
    return sp.S.One / (2 * s - 1)


def sharp_power_tail(s: Any) -> sp.Expr:
    """∫₁^∞ log(1 + x^(−2s)) dx, observed to be the best constant against M in (134)."""
    shift = HALF / (2 * s)
    return (sp.digamma(1 - shift) - sp.digamma(HALF - shift)) / 2 - log(2)


def sharp_power_head(s: Any) -> sp.Expr:
    """∫₀¹ log(1 + x^(−2s)) dx, observed to be the best constant against M ≥ 2 in (133)."""
    return sharp_power_spectrum_upper(s) - sharp_power_tail(s)


def power_spectrum_upper(s: Any) -> sp.Expr:
    """The upper constant of (60), so that Γ_T ≤ C_s M for M ≥ 2."""
    return power_head_scaled(s) + power_tail(s)


def sharp_power_spectrum_upper(s: Any) -> sp.Expr:
    """By the integral test, for every M > 0."""
    return pi / sp.sin(pi / (2 * s))


POWER_SPECTRUM_LOWER = log(2) / 2
"""The lower constant of (60), which needs M ≥ 1."""


def sharp_power_spectrum_lower(s: Any) -> sp.Expr:
    """The sum in (60) at M = 1, where its ratio to M ≥ 1 is least."""
    j = sp.Symbol("j", integer=True, positive=True)
    return sp.Sum(log(1 + j ** (-2 * s)), (j, 1, sp.oo))


def power_upper(s: Any) -> sp.Expr:
    """The upper constant of (58)."""
    return MIXTURE_SPECTRUM * power_spectrum_upper(s)


def power_block(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """c* = a_B^(−1/2s)/4, (135)."""
    return strong_level(B, single) ** (-HALF / s) / 4


def power_signal(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """The C_{B,s} of (57), in M ≥ C_{B,s}."""
    return 1 / power_block(B, s, single)


def power_dimension(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """The c_{B,s} of (57), in M² log(2T) ≤ c_{B,s} T. It gives (48), as J_T(a_B) ≤ M a_B^(−1/2s)."""
    return strong_level(B, single) ** (sp.S.One / s) / strong_dimension(B, single)


def power_lower(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """The lower constant of (58): at least c* M/4 terms of (137) are each log(1 + c*^(−2s)) or more. Free."""
    block = power_block(B, s, single)
    return STRONG_SHARE * block / 4 * log(1 + block ** (-2 * s))


def power_single_lower(B: Any, s: Any, single: bool = True) -> sp.Expr:
    """One c_{B,s} for both (57) and (58), as Corollary 4.9 is printed."""
    return _min(power_dimension(B, s, single), power_lower(B, s, single))


def power_single_upper(B: Any, s: Any, single: bool = True) -> sp.Expr:
    """One C_{B,s} for both (57) and (58)."""
    return _max(power_signal(B, s, single), power_upper(s))


# Tail sums: Lemma E.1 and (67)


def exponential_energy_lower(alpha: Any) -> sp.Expr:
    """The c_α of (62) and (139)."""
    return 3 * exp(-2 * alpha) / 4


def sharp_exponential_energy_lower(alpha: Any) -> sp.Expr:
    """Attained at h = 1, T = 4."""
    return (3 * exp(-2 * alpha) + 2 * exp(-4 * alpha) + exp(-6 * alpha)) / 4


def exponential_energy_upper(alpha: Any) -> sp.Expr:
    """The C_α of (62), (139) and (141). It is sharp."""
    return exp(-2 * alpha) / (1 - exp(-2 * alpha))


def power_energy_lower(s: Any) -> sp.Expr:
    """The c_s of (63) and (140)."""
    return sp.Integer(2) ** (-2 * s - 1)


def sharp_power_energy_lower(s: Any) -> sp.Expr:
    """Attained at h = 1, T = 4."""
    return sum((5 - j) * sp.Integer(j) ** (-2 * s) for j in (2, 3, 4)) / sp.Integer(4)


def power_energy_upper(s: Any) -> sp.Expr:
    """The C_s of (63), (140) and (142). It is sharp."""
    return power_tail(s)


def profile_lower(B: Any, s: Any) -> sp.Expr:
    """The lower constant of (67)."""
    return distortion_lower(B) * power_energy_lower(s)


def profile_upper(s: Any) -> sp.Expr:
    """The upper constant of (67)."""
    return KL_UPPER * power_energy_upper(s)


# The ray: Theorem 4.10

RAY_UPPER = MIXTURE_DIMENSION
"""The C of (65) and (164)."""
SHARP_RAY_UPPER = sp.Integer(0)
RAY_TAIL_RATE = Rational(1, 32)
"""The bad event of (168) has probability at most exp(−rate·T)."""


def ray_good_error(B: Any) -> sp.Expr:
    """The first C_B of (174)."""
    return 4 / kappa(HALF * B) ** 2


def ray_error(B: Any) -> sp.Expr:
    """The second C_B of (174)."""
    return ray_good_error(B) + B**2 / (RAY_TAIL_RATE * exp(1))


def ray_information(B: Any) -> sp.Expr:
    """The C_B of (65) and (175)."""
    return entropy_cost(ray_error(B))


def ray_lower_bound(T: Any, r1: Any, B: Any) -> sp.Expr:
    """The left side of (65)."""
    return positive_part(log(T * r1**2) / 2 - ray_information(B))


def ray_upper_bound(information: Any) -> sp.Expr:
    """The right side of (65), where information = I_T."""
    return log(1 + information) / 2 + RAY_UPPER


# Online Newton: Section 5


def newton_oracle(B: Any) -> sp.Expr:
    """1/(2κ_B) = 1 + cosh B: the C_B of (72), (74), (80), (158) and (160)."""
    return 1 / (2 * kappa(B))


def newton_spectrum(B: Any) -> sp.Expr:
    """The C_B of (73) and (76)."""
    return newton_oracle(B) * (1 + STRONG_LAG_FACTOR) + KL_UPPER * WEAK_LAG_FACTOR


def improved_newton_spectrum(B: Any) -> sp.Expr:
    """(73) when the start distance h/2 of (147) is charged on its own."""
    return newton_oracle(B) + STRONG_LAG_FACTOR / 2


def newton_oracle_bound(h: Any, head: Any, tail: Any, B: Any) -> sp.Expr:
    """The right side of (72), where head = Σ_{j≤h} log(1 + s_j) and tail = V_T(θ, h)."""
    return newton_oracle(B) * (h + head) + KL_UPPER * tail


def newton_bound(gamma: Any, B: Any) -> sp.Expr:
    """The right side of (73)."""
    return newton_spectrum(B) * gamma


def adaptive_bound(gamma: Any, B: Any, prior: Any) -> sp.Expr:
    """The right side of (76), for a candidate of this prior mass."""
    return newton_bound(gamma, B) - log(prior)


def filter_log_determinant_bound(K: Any, T: Any, G: Any, B: Any) -> sp.Expr:
    """C_B K log(1 + T G_z²/K), (80)."""
    return newton_oracle(B) * K * log(1 + sp.S.One * T * G**2 / K)
