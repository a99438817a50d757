"""How Γ_T grows for the two envelopes, and how long a window must be.

The `_lower` and `_upper` bounds have the exact leading constant, and are proved. The expansions
are derived formally, by Poisson summation and Mellin transform: their remainders are shown, not proved.
"""

from decimal import Decimal
from functools import partial
from math import ceil
from typing import Any

import sympy as sp
from flint import arb, ctx

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import certify
from lagreg.arithmetic.search import last_true
from lagreg.model import constants
from lagreg.model.closed_forms import power_integral, power_moment
from lagreg.model.envelopes import Envelope
from lagreg.model.spectra import energy_ball
from lagreg.prover.ties import equals


def exponential_leading(Lambda: Any, alpha: Any) -> sp.Expr:
    """Λ²/(4α)."""
    return sp.S.One * Lambda**2 / (4 * alpha)


def exponential_upper(Lambda: Any, alpha: Any) -> sp.Expr:
    """Γ_T ≤ Λ²/(4α) + π²/(12α), from (126) and the inversion formula of the dilogarithm."""
    return exponential_leading(Lambda, alpha) + sp.pi**2 / (12 * alpha)


def exponential_lower(Lambda: Any, alpha: Any, T: Any) -> sp.Expr:
    """Γ_T ≥ Λ²/(4α) − Λ/2 − Λ²/(4α²T), for 0 ≤ Λ ≤ αT.

    Keep the lags j ≤ Λ/(2α), each worth at least Λ − 2αj + log(n_j/T) ≥ Λ − 2αj − 2(j − 1)/T.
    """
    leading = exponential_leading(Lambda, alpha)
    return leading - sp.S.Half * Lambda - leading / (alpha * T)


def exponential_expansion(Lambda: Any, alpha: Any) -> sp.Expr:
    """Λ²/(4α) − Λ/2 + π²/(12α) + α/6. With `periodic_ball` added, it is Γ_T up to O(Λ²/T)."""
    return exponential_upper(Lambda, alpha) - sp.S.Half * Lambda + sp.S.One * alpha / 6


def periodic_ball(Lambda: arb, alpha: arb) -> arb:
    """−Σ_{k≥1} cos(πkΛ/α)/(k sinh(π²k/α)). It has period 2α in Λ, and never decays."""
    rate = arb.pi() ** 2 / alpha
    terms = int(ctx.prec / float(rate)) + 1
    total = -sum((k * Lambda / alpha).cos_pi() / (k * (k * rate).sinh()) for k in range(1, terms + 1))
    # sinh grows by a factor of at least e^rate a term, so the rest is below a geometric series.
    return total + arb(0, 1 / ((terms * rate).sinh() * rate.expm1()))


def power_lower(M: Any, s: Any, T: Any) -> sp.Expr:
    """Γ_T ≥ πM/sin(π/2s) − log(1 + M^(2s)) − 2s − πM²/(2T sin(π/s)). The upper bound is the first term.

    With f(x) = log(1 + (M/x)^(2s)), concavity makes lag j worth at least (1 − (j − 1)/T) f(j). Then
    Σ f(j) ≥ ∫₁^∞ f, ∫₀¹ f ≤ f(1) + 2s, and Σ (j − 1) f(j) ≤ ∫₀^∞ x f(x) dx.
    """
    return power_integral(M, s) - sp.log(1 + sp.Pow(M, 2 * s)) - 2 * s - power_moment(M, s) / T


def power_expansion(M: Any, s: Any, T: Any) -> sp.Expr:
    """πM/sin(π/2s) − s log(2πM) − πM²/(2sT sin(π/s)), which is Γ_T up to o(M²/T)."""
    return power_integral(M, s) - s * sp.log(2 * sp.pi * M) - power_moment(M, s) / (s * T)


def stretched_lags(Lambda: Any, alpha: Any, beta: Any) -> sp.Expr:
    """M = (Λ/2α)^(1/β), the lag at which the radii A exp(−αj^β) meet the noise."""
    return sp.Pow(sp.S.Half * Lambda / alpha, sp.S.One / beta)


def stretched_leading(Lambda: Any, M: Any, beta: Any) -> sp.Expr:
    """βΛM/(β + 1), the area under the level Λ − 2αx^β of lag x, up to M."""
    return sp.S.One * beta * Lambda * M / (beta + 1)


def stretched_dimension(Lambda: Any, M: Any, beta: Any) -> sp.Expr:
    """d_T ≤ M + M/(βΛ − 1) for βΛ > 1, since s_x ≤ (M/x)^(βΛ)."""
    return M + sp.S.One * M / (beta * Lambda - 1)


def stretched_bounds(Lambda: Any, M: Any, beta: Any, T: Any) -> tuple[sp.Expr, sp.Expr]:
    """Γ_T lies between these, for βΛ > 1."""
    leading = stretched_leading(Lambda, M, beta)
    return (1 - sp.S.One * M / T) * leading - Lambda, leading + stretched_dimension(Lambda, M, beta)


def truncation_bound(h: Any, A: Any, s: Any, T: Any) -> sp.Expr:
    """h log T + T A² h^(1−2s), the hard-truncation bound before (61)."""
    return h * sp.log(T) + T * A**2 * sp.Pow(h, 1 - 2 * s)


def truncation_optimum(A: Any, s: Any, T: Any) -> sp.Expr:
    """(61) with its constant: the least `truncation_bound` over real h > 0, for T > 1."""
    return (
        2 * s * constants.power_tail(s) * ((2 * s - 1) * A**2 * T / sp.log(T)) ** (sp.S.Half / s) * sp.log(T)
    )


def exponential_window(A: Any, alpha: Any, T: Any, epsilon: Any) -> sp.Expr:
    """Any window h ≥ 0 at least this long has distortion at most ε, Remark 3.6."""
    return sp.log(constants.KL_UPPER * constants.exponential_energy_upper(alpha) * T * A**2 / epsilon) / (
        2 * alpha
    )


def power_window(A: Any, s: Any, T: Any, epsilon: Any) -> sp.Expr:
    """Any window at least this long has distortion at most ε, Remark 3.6."""
    return (constants.profile_upper(s) * T * A**2 / epsilon) ** (sp.S.One / (2 * s - 1))


def sufficient_window(envelope: Envelope, T: int, energy: arb) -> int:
    """The least h for which V_T(r, h) ≤ energy is certain at the current precision."""
    return last_true(lambda k: not energy_ball(envelope, T, k - 1) <= energy, T)


def necessary_window(envelope: Envelope, T: int, energy: arb) -> int:
    """The least h for which V_T(r, h) ≤ energy is possible at the current precision."""
    return last_true(lambda k: bool(energy_ball(envelope, T, k - 1) > energy), T)


def rounded_window(length: sp.Expr, values: dict[Any, Any], T: int) -> int:
    """A real window length, rounded up into 0..T."""
    digits = len(str(T)) + 1
    found = certify(lambda: ball(length, values), digits, partial(equals, length, values))
    return ceil(min(max(Decimal(found.ends(digits)[1]), Decimal(0)), Decimal(T)))
