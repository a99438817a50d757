"""Sums over very many lags, series and improper integrals, from the library."""

from fractions import Fraction
from functools import cache
from typing import Any

from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.precision import precision
from lagreg.language import Unresolved, fraction
from lagreg.model import closed_forms, spectra
from lagreg.model.envelopes import Envelope

from .evaluators import on_envelope
from .symbols import alpha, x

BITS = 80  # decides every instance here, and costs a fraction of the usual precision
_INTEGRAL = closed_forms.exponential_integral(x, alpha)
_strong_lags = cache(spectra.strong_lags)


@on_envelope
def strong_lags_value(envelope: Envelope, T: int, level: Any) -> Any:
    if T < 1 or not level > 0:
        return NotImplemented
    ends = (level.lower().fmpq(), level.upper().fmpq()) if isinstance(level, arb) else (level,)
    counts = {_strong_lags(envelope, T, fraction(end)) for end in ends}
    if len(counts) > 1:
        raise Unresolved("a lag is too close to the level")
    return counts.pop()


@on_envelope
@cache
@precision(BITS)
def flat_spectrum_value(envelope: Envelope, T: int, J: int) -> Any:
    return spectra.flat_gamma_ball(envelope, T, J) if T >= 1 and J >= 1 else NotImplemented


@precision(2 * BITS)
def softplus_series_value(level: Any, rate: Any) -> Any:
    """At twice the precision, since (126) holds it against Γ_T, which is within about Λ²/T of it."""
    return closed_forms.exponential_series_ball(arb(level), arb(rate)) if rate > 0 else NotImplemented


@precision(BITS)
def softplus_integral_value(level: Any, rate: Any = Fraction(1, 2)) -> Any:
    return ball(_INTEGRAL, {x: level, alpha: rate}) if rate > 0 else NotImplemented


@precision(BITS)
def power_block_value(M: Any, s: Any, m: int, n: int) -> Any:
    is_known = M > 0 and s > 0 and 0 <= m < n
    return closed_forms.power_block_ball(arb(M), arb(s), m + 1, n) if is_known else NotImplemented


@precision(BITS)
def power_series_value(M: Any, s: Any, m: int) -> Any:
    is_known = M > 0 and 2 * s > 1 and m >= 0
    return closed_forms.power_series_ball(arb(M), arb(s), m + 1) if is_known else NotImplemented


@precision(BITS)
def zeta_tail_value(s: Any, m: int) -> Any:
    return arb(2 * s).zeta(m + 1) if 2 * s > 1 and m >= 0 else NotImplemented
