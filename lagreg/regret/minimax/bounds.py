"""Bounds on R_T for every envelope, as SymPy expressions. The command evaluates these, and the
`ext-` claims are stated about them.

A lag is measured in standard errors: x = r √n / 2 is its radius, so x² = s_j/4. The curvature h is a
lower bound on 4σ′, so h = 1 is the linear model. Every other argument is free, within `hypotheses`.
"""

from typing import Any

import sympy as sp
from sympy import cosh, exp, log, pi, sqrt

from lagreg.model.constants import kappa
from lagreg.model.rates import stretched_bounds, stretched_dimension


def uniform_forecast(T: Any) -> sp.Expr:
    """Forecasting ½ never loses more than this."""
    return T * log(2)


def cell_bound(corners: Any, delta: Any) -> sp.Expr:
    """KL(P‖Q) is at most this if P ≤ (1 + δ) × a mixture of laws whose KL from Q is at most `corners`."""
    return (1 + delta) * (corners + log(1 + delta)) - delta * log(delta)


# Upper bound: a mixture whose prior on a lag is flat on [−ωc, ωc], with Gaussian tails of deviation ω.


def mixture_cost(x: Any, c: Any, omega: Any, h: Any) -> sp.Expr:
    """What a lag of radius at most x costs: at c = 0, x²/2 for ω = 0, and ½ log(1 + x²) for ω = x, h = 1."""
    misfit = (x - omega * c) ** 2 - h**2 * omega**2
    return log(1 + c * sqrt(2 / pi)) + log(1 + omega**2) / 2 + misfit / (2 * (1 + omega**2))


def score_step(n: Any, omega: Any, h: Any) -> sp.Expr:
    """λ_j: the mixture is compared with θ moved by λ_j times the score of lag j."""
    return 4 * h * omega**2 / (n * (1 + omega**2))


def coupling(steps: Any, variance: Any) -> sp.Expr:
    """What the randomness of the Gram matrix adds, for steps = Σ λ_j. For the box, variance = T."""
    return variance * steps**2 / 32


def mean_curvature(q: Any) -> sp.Expr:
    """E 4σ′(η) is at least this when E η² ≤ q."""
    return exp(-q / 4)


# Lower bound: a prior on two points, or on a lattice, for each lag. Here y = h a √n / 2 for amplitude a.


def sign_information(y: Any) -> sp.Expr:
    """What two points ±y are worth under any centred noise of variance at most 1."""
    return y / sqrt(1 + y**2) * log(y + sqrt(1 + y**2)) - log(1 + y**2) / 2


def chernoff_information(y: Any, tilt: Any, q: Any) -> sp.Expr:
    """The same points, where the marks' noise is sub-Gaussian and the inputs' has variance at most q/4."""
    margin = tilt * (y - tilt)
    return margin - log(cosh(sqrt(margin**2 + tilt**2 * q / 4)), evaluate=False)


def theta_bound(gamma: Any) -> sp.Expr:
    """At least Σ_k exp(−γ(z − k)²/2) over the integers, for every z."""
    ripple = exp(-2 * pi**2 / gamma)
    return sqrt(2 * pi / gamma) * (1 + 2 * ripple / (1 - ripple**3))


def lattice_information(y: Any, M: Any, t: Any) -> sp.Expr:
    """What M equally spaced points from −y to y are worth, decoded at inverse temperature t."""
    return log(M) - t / 2 - log(theta_bound(t * (2 * y / (M - 1)) ** 2))


def sign_curvature(q: Any, a: Any) -> sp.Expr:
    """The h of a lag on the two points ±a, where q ≥ Σ a_j²."""
    return 1 - q / 4 + a**2 / 6


def lattice_curvature(q: Any, b: Any) -> sp.Expr:
    """An h that holds in every direction, as a lattice needs, where q ≥ Σ a_j² and b ≥ Σ a_j."""
    return 1 - sp.Min(3 * q, b**2, evaluate=False) / 4


def blended_curvature(q: Any, b: Any, blend: Any) -> sp.Expr:
    """The h of a lattice whose decoder takes this share of the model to be linear, with slope 1 − q/8."""
    return (1 - blend) * lattice_curvature(q, b) + blend * (1 - q / 8)


def blend_bias(q: Any, blend: Any, h: Any) -> sp.Expr:
    """That decoder misjudges the mean of a statistic by at most this share of y."""
    return blend * q / (8 * h)


def bias_cost(y: Any, bias: Any, t: Any) -> sp.Expr:
    """What a lattice loses by it."""
    return t * (bias * y) ** 2 / 2


# The ray is one coordinate, with n = I_T.


def ray_curvature(b: Any) -> sp.Expr:
    """4σ′ is at least this on [−b, b]."""
    return 4 * kappa(b)


def pair_curvature(b: Any) -> sp.Expr:
    """The h between the logits z and −z, or z and 0, for |z| ≤ b."""
    return 1 - b**2 / 12


def ray_variance(T: Any, q: Any, b: Any) -> sp.Expr:
    """At least the variance of Σ z_t², where q = Σ r_j² and b = Σ r_j. It grows with every radius."""
    return 2 * T * q * (b**2 - q)


def ray_signal(a: Any, information: Any, variance: Any, h: Any) -> sp.Expr:
    """The y of amplitudes from −a to a."""
    return h * a * information / sqrt(4 * information + h**2 * a**2 * variance)


def affinity(z: Any, spread: Any) -> sp.Expr:
    """At least the mean of exp(−zG), for G ≥ 0 with mean 1 and a variance of at most `spread`."""
    return exp(-z) + spread * (1 - (1 + z) * exp(-z))


def mean_affinity(a: Any, p: Any, information: Any, variance: Any, h: Any) -> sp.Expr:
    """At least the mean Bhattacharyya affinity of two amplitudes, each 0 with probability p and else ±a."""
    z, spread = h * a**2 * information / 32, variance / information**2
    return p**2 + (1 - p) ** 2 * (1 + affinity(4 * z, spread)) / 2 + 2 * p * (1 - p) * affinity(z, spread)


def cutoff_rate(a: Any, p: Any, information: Any, variance: Any, h: Any) -> sp.Expr:
    """What those three amplitudes are worth. It beats a lattice near one bit."""
    return -log(mean_affinity(a, p, information, variance, h))


# What follows for the spectrum (19). The lower bounds scale every amplitude by 1/max(1, B).


def spectrum_share(B: Any) -> sp.Expr:
    """c_B, with R_T ≥ c_B Γ_T."""
    return 3 / (128 * sp.Max(1, B, evaluate=False) ** 2)


def dimension_cost(B: Any) -> sp.Expr:
    """C_B, with R_T ≥ Γ_T/2 − C_B d_T."""
    return 1 + log(8 * sp.Max(1, B, evaluate=False) / 3)


def exponential_remainders(level: Any, alpha: Any, B: Any) -> tuple[sp.Expr, sp.Expr]:
    """How far R_T can lie below and above Λ²/(8α), where level = Λ = log(A²T) is from 0 to αT."""
    below = level / 4 + (level * log(2) + 2 * dimension_cost(B) * (level + 1)) / (4 * alpha)
    return below, (level * log(2) + 1) / (4 * alpha)


def stretched_regret(level: Any, M: Any, beta: Any, T: Any, B: Any) -> tuple[sp.Expr, sp.Expr]:
    """R_T lies between these for the radii A exp(−αj^β), where level = Λ > 1/β and M = (Λ/2α)^(1/β)."""
    lower, upper = stretched_bounds(level, M, beta, T)
    return lower / 2 - dimension_cost(B) * stretched_dimension(level, M, beta), upper / 2
