"""Sums and integrals of the exponential and polynomial envelopes, in closed form.

The functions take SymPy symbols or exact numbers. The polynomial ones hold for every s > 1/2.
"""

from typing import Any

import sympy as sp
from flint import arb, ctx

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.sums import decreasing_sum, log1p_scaled, log_product

_A, _alpha, _s, _T, _h = sp.symbols("A alpha s T h", real=True)


def signal_level(A: Any, T: Any) -> sp.Expr:
    """Λ_T = log(A² T), of Corollary 4.8."""
    return sp.log(A**2 * T)


def signal_lags(A: Any, s: Any, T: Any) -> sp.Expr:
    """M_T = (A² T)^(1/2s), of Corollary 4.9."""
    # Left unevaluated, since SymPy would factorise A²T in search of exact roots.
    return sp.Pow(A**2 * T, 1 / sp.sympify(2 * s), evaluate=False)


def exponential_integral(Lambda: Any, alpha: Any) -> sp.Expr:
    """∫₀^∞ log(1 + e^(Λ − 2αx)) dx = −Li₂(−e^Λ)/(2α), the integral in (126)."""
    return -sp.polylog(2, -sp.exp(Lambda), evaluate=False) / (2 * alpha)


def power_integral(M: Any, s: Any) -> sp.Expr:
    """∫₀^∞ log(1 + (M/x)^(2s)) dx = πM/sin(π/2s), the integral behind (60)."""
    return sp.pi * M / sp.sin(sp.pi / (2 * s))


def power_moment(M: Any, s: Any) -> sp.Expr:
    """∫₀^∞ x log(1 + (M/x)^(2s)) dx = πM²/(2 sin(π/s)), for s > 1."""
    return sp.pi * M**2 / (2 * sp.sin(sp.pi / s))


def exponential_energy(A: Any, alpha: Any, T: Any, h: Any) -> sp.Expr:
    """Σ_{h<j≤T} n_j A² e^(−2αj) for 0 ≤ h ≤ T, the sum in (139)."""
    growth, lags = sp.exp(2 * alpha) - 1, T - h
    return A**2 * sp.exp(-2 * alpha * h) * (lags - (1 - sp.exp(-2 * alpha * lags)) / growth) / growth


def power_energy(A: Any, s: Any, T: Any, h: Any) -> sp.Expr:
    """Σ_{h<j≤T} n_j A² j^(−2s) for 0 ≤ h ≤ T, the sum in (140)."""
    return A**2 * ((T + 1) * power_sum(2 * s, h, T) - power_sum(2 * s - 1, h, T))


def power_sum(p: Any, h: Any, T: Any) -> sp.Expr:
    """Σ_{h<j≤T} j^(−p): a difference of Hurwitz zeta values, or of harmonic numbers at the pole p = 1."""
    if p == 1:
        return sp.harmonic(T, evaluate=False) - sp.harmonic(h, evaluate=False)
    return sp.zeta(p, h + 1, evaluate=False) - sp.zeta(p, T + 1, evaluate=False)


def exponential_log_volume(A: Any, alpha: Any, N: Any, J: Any) -> sp.Expr:
    """Σ_{j≤J} log(N A² e^(−2αj)), as in (129)."""
    return J * signal_level(A, N) - alpha * J * (J + 1)


def power_log_volume(A: Any, s: Any, N: Any, J: Any) -> sp.Expr:
    """Σ_{j≤J} log(N A² j^(−2s))."""
    return J * signal_level(A, N) - 2 * s * sp.loggamma(J + 1, evaluate=False)


def exponential_energy_ball(A: Any, alpha: Any, T: int, h: int) -> arb:
    """`exponential_energy` at the current precision."""
    return ball(_EXPONENTIAL_ENERGY, {_A: A, _alpha: alpha, _T: T, _h: min(h, T)})


def power_energy_ball(A: Any, s: Any, T: int, h: int) -> arb:
    """`power_energy` at the current precision."""
    values = {_A: A, _s: s, _T: T, _h: h}
    if h >= T:
        return arb(0)
    if s != 1:
        return ball(_POWER_ENERGY, values)
    harmonics = {sp.harmonic(n): arb(values[n] + 1).digamma() + arb.const_euler() for n in (_T, _h)}
    return ball(_HARMONIC_ENERGY, values | harmonics)


def exponential_series_ball(Lambda: Any, alpha: Any) -> arb:
    """Σ_{j≥1} log(1 + e^(Λ − 2αj)), the infinite sum in (126), at the current precision."""
    level, rate = ball(Lambda), 2 * ball(alpha)
    last = _ceiling((level.max(0) + ctx.prec) / rate)
    beyond = (level - rate * last).exp() / rate.expm1()  # log(1 + x) ≤ x, and a geometric series
    return _softplus_sum(lambda x, log_x: level - rate * x, 1, last) + beyond.union(0)


def power_block_ball(M: Any, s: Any, first: int, last: int) -> arb:
    """Σ_{first≤j≤last} log(1 + (M/j)^(2s)), the sums in (133) and (137), at the current precision."""
    log_M, rate = ball(M).log(), 2 * ball(s)
    return _softplus_sum(lambda x, log_x: rate * (log_M - log_x), first, last)


def power_series_ball(M: Any, s: Any, first: int = 1) -> arb:
    """Σ_{j≥first} log(1 + (M/j)^(2s)), the infinite sum in (60), at the current precision."""
    log_M, rate = ball(M).log(), 2 * ball(s)
    last = _ceiling(16 * log_M.exp()) + first
    total = power_block_ball(M, s, first, last)
    # Beyond 16M, expand the logarithm. The series alternates, and each term is 16^(2s) times smaller.
    terms = _ceiling(ctx.prec / (4 * rate)) + 1
    for k in range(1, terms + 1):
        part = (k * rate * log_M).exp() * (k * rate).zeta(last + 1) / k
        total += arb(0, part) if k == terms else part if k % 2 else -part
    return total


def _ceiling(x: arb) -> int:
    return int(x.upper().ceil().unique_fmpz())


def _softplus_sum(exponent: Any, first: int, last: int) -> arb:
    def direct(a: int, b: int) -> arb:
        return log_product(exponent(x, x.log()).exp() for x in map(arb, range(a, b + 1)))

    return decreasing_sum(lambda x, log_x: log1p_scaled(1, exponent(x, log_x)), direct, first, last)


_EXPONENTIAL_ENERGY = exponential_energy(_A, _alpha, _T, _h)
_POWER_ENERGY = power_energy(_A, _s, _T, _h)
_HARMONIC_ENERGY = power_energy(_A, 1, _T, _h)
