"""Every constant that the paper leaves unnamed, and the bounds built from them, as SymPy expressions.

The proofs state their claims about these objects and the tables print them, so each formula is here
once. Arguments are real symbols or exact numbers. "Free" marks a choice the proof leaves open.

`supposed` puts other values for the rows of the table. So each row has a name of its own here, and each
formula is built on just the constants that its proof uses, and must stay right whatever they are.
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
"""The upper constant of (22) and (85)."""
BIAS_UPPER = KL_UPPER  # (27)
DISTORTION_UPPER = BIAS_UPPER  # (28)


def kl_lower(B: Any) -> sp.Expr:
    """The lower constant of (22) and (85)."""
    return kappa(B) / 2


bias_lower = kl_lower  # (27)


def distortion_lower(B: Any) -> sp.Expr:
    """The lower constant of (28), by Pinsker's inequality."""
    return 2 * kappa(B) ** 2


# The mixture: Theorem 4.1

WEAK_LAG_FACTOR = sp.Integer(2)
"""s ≤ C log(1 + s) on [0, 1], the first case of (95)."""
STRONG_LAG_FACTOR = 1 / log(2)
"""1 ≤ C log(1 + s) for s ≥ 1, the second case of (95)."""
DIMENSION_LOWER = 1 / sp.Max(WEAK_LAG_FACTOR, STRONG_LAG_FACTOR)
"""c d_T ≤ Γ_T, (20)."""
_COORDINATE_COST = log(2) + KL_UPPER
MIXTURE_DIMENSION = _COORDINATE_COST
"""The first C of (32), and that of (94): what a lag costs beyond half its share of Γ_T."""
MIXTURE_SPECTRUM = HALF + MIXTURE_DIMENSION / DIMENSION_LOWER
"""The second C of (32), and that of (4)."""
REGRET_UPPER = MIXTURE_SPECTRUM  # (33)
FINITE_UPPER = REGRET_UPPER  # (51) and (125)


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
"""The μ that Lemma 4.4 gives. Free."""
GRAM_RATE = (1 - GRAM_CONDITIONING) ** 2 / 2
"""The 1/8 of (121): Hoeffding's inequality for an entry of the Gram matrix, at the level (1 − μ)N/J."""


def gram_failure(J: Any, N: Any, rate: Any = None) -> sp.Expr:
    """δ = 2J² exp(−N/(8J²)), (121)."""
    return 2 * J**2 * exp(-(GRAM_RATE if rate is None else rate) * N / J**2)


def gram_bound(J: Any, N: Any) -> sp.Expr:
    """1 − δ, the right side of (44)."""
    return 1 - gram_failure(J, N)


def block_information(B: Any) -> sp.Expr:
    """The C_B of (6), (46) and (123)."""
    return design_information(HALF * B, GRAM_CONDITIONING, 1)


def dimension_for(rate: Any, B: Any) -> sp.Expr:
    """A C with which (45) gives (122) and δ ≤ 1, for a rate of at most 1 in (121)."""
    return Rational(3, 2) / rate + log(_max(1, B)) / (rate * log(2))


def block_dimension(B: Any) -> sp.Expr:
    """The C_B of (45)."""
    return dimension_for(GRAM_RATE, B)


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
"""The c_B of (49). Free."""


def level_for(share: Any, cost: Any) -> sp.Expr:
    """An x from which on ½ log(x/2) − cost ≥ share · log(1 + x), for a share below ½."""
    gap = 1 - 2 * share
    return 2 * share / gap + 2 ** (1 / gap) * exp(2 / gap * cost)


def strong_level(B: Any, single: bool = False) -> sp.Expr:
    """The a_B of (47)."""
    return level_for(STRONG_SHARE, _information(B, single))


def _horizon_dimension(B: Any, single: bool) -> sp.Expr:
    """With this C, T ≥ C J² log(2T) gives (45), because N ≥ T/2."""
    return 2 * _dimension(B, single)


def strong_dimension(B: Any, single: bool = False) -> sp.Expr:
    """The C_B of (48)."""
    return _horizon_dimension(B, single)


finite_dimension, finite_level, FINITE_LOWER = strong_dimension, strong_level, STRONG_SHARE  # (50) and (51)


# The exponential envelope: Corollary 4.8

EXPONENTIAL_SPECTRUM = (Rational(3, 2) + log(2)) / 2
"""Γ_T ≤ C Λ²/α for Λ ≥ 1, (127)."""
EXPONENTIAL_UPPER = REGRET_UPPER * EXPONENTIAL_SPECTRUM
"""The upper constant of (54)."""
EXPONENTIAL_BLOCK = Rational(1, 8)
"""J = ⌊Λ/(8α)⌋, (128). Free."""
EXPONENTIAL_LOWER = EXPONENTIAL_BLOCK / 2 * (Rational(1, 4) - EXPONENTIAL_BLOCK)
"""The lower constant of (54) and (130): if J = ⌊bΛ/α⌋, then bΛ/(2α) lags or more are worth (¼ − b)Λ each."""


def exponential_signal(B: Any, single: bool = False) -> sp.Expr:
    """The C_B of (53), in Λ ≥ C_B (1 + α)."""
    return _max(1 / EXPONENTIAL_BLOCK, 4 * (_information(B, single) + log(2) + 1))


def exponential_dimension(B: Any, single: bool = False) -> sp.Expr:
    """The c_B of (53), in (Λ/α)² log(2T) ≤ c_B T."""
    return 1 / (EXPONENTIAL_BLOCK**2 * _horizon_dimension(B, single))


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
    """The first C_s of (134): Σ_{j>m} j^(−2s) ≤ C_s m^(1−2s)."""
    return sp.S.One / (2 * s - 1)


power_tail_scaled = power_tail  # the second, against M


def power_spectrum_upper(s: Any) -> sp.Expr:
    """The upper constant of (60), so that Γ_T ≤ C_s M for M ≥ 2."""
    return power_head_scaled(s) + power_tail_scaled(s)


POWER_SPECTRUM_LOWER = log(2) / 2
"""The lower constant of (60), which needs M ≥ 1."""


def power_upper(s: Any) -> sp.Expr:
    """The upper constant of (58)."""
    return REGRET_UPPER * power_spectrum_upper(s)


def power_block(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """c* = a_B^(−1/2s)/4, (135). Free."""
    return strong_level(B, single) ** (-HALF / s) / 4


def power_signal(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """The C_{B,s} of (57), in M ≥ C_{B,s}."""
    return 1 / power_block(B, s, single)


def power_dimension(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """The c_{B,s} of (57), in M² log(2T) ≤ c_{B,s} T. It gives (48), as J_T(a_B) ≤ M a_B^(−1/2s)."""
    return strong_level(B, single) ** (sp.S.One / s) / strong_dimension(B, single)


def power_lower(B: Any, s: Any, single: bool = False) -> sp.Expr:
    """The lower constant of (58): at least c* M/4 terms of (137) are each log(1 + c*^(−2s)) or more."""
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


def exponential_energy_upper(alpha: Any) -> sp.Expr:
    """The C_α of (62), (139) and (141). It is sharp."""
    return exp(-2 * alpha) / (1 - exp(-2 * alpha))


def power_energy_lower(s: Any) -> sp.Expr:
    """The c_s of (63) and (140)."""
    return sp.Integer(2) ** (-2 * s - 1)


def power_energy_upper(s: Any) -> sp.Expr:
    """The C_s of (63), (140) and (142). It is sharp."""
    return power_tail(s)


def profile_lower(B: Any, s: Any) -> sp.Expr:
    """The lower constant of (67)."""
    return distortion_lower(B) * power_energy_lower(s)


def profile_upper(s: Any) -> sp.Expr:
    """The upper constant of (67)."""
    return DISTORTION_UPPER * power_energy_upper(s)


# The ray: Theorem 4.10

RAY_UPPER = _COORDINATE_COST
"""The C of (65) and (164)."""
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


def _newton_step(B: Any) -> sp.Expr:
    """1/(2κ_B) = 1 + cosh B."""
    return 1 / (2 * kappa(B))


newton_pathwise = filter_log_determinant = _newton_step  # the C_B of (74), and that of (80)
newton_oracle = newton_pathwise  # (72), (158) and (160)


def newton_spectrum(B: Any) -> sp.Expr:
    """The C_B of (73)."""
    return newton_oracle(B) * (1 + STRONG_LAG_FACTOR) + BIAS_UPPER * WEAK_LAG_FACTOR


adaptive_spectrum = newton_spectrum  # (76)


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
