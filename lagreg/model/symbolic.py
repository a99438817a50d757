"""Γ_T, d_T, I_T and V_T as exact SymPy expressions. κ_B is `constants.kappa`; h_T and J_T are integers.

A short sum is written out and a long one is a `Sum`. T and h may be symbols, except for a finite envelope.
Take numbers from `spectra`, since SymPy's own `evalf` of a long `Sum` can be wrong in every digit.
"""

from collections.abc import Callable
from typing import Any

import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.envelopes import Envelope
from lagreg.model.spectra import cutoff, parse_horizon

WRITTEN_OUT = 200
j = sp.Symbol("j", integer=True, positive=True)


def gamma(envelope: Envelope, T: Any) -> sp.Expr:
    """Γ_T = Σ log(1 + s_j), (19)."""
    return _over_lags(envelope, T, 0, lambda signal: sp.log(1 + signal))


def dimension(envelope: Envelope, T: Any) -> sp.Expr:
    """d_T = Σ min(1, s_j), (19)."""
    if _is_symbolic(T) or not envelope.is_ordered:
        return _over_lags(envelope, T, 0, lambda signal: sp.Min(1, signal, evaluate=not _is_symbolic(T)))
    h = cutoff(envelope, T)
    return h + tail_energy(envelope, T, h)


def information(envelope: Envelope, T: Any) -> sp.Expr:
    """I_T = Σ s_j, (64)."""
    return tail_energy(envelope, T, 0)


def tail_energy(envelope: Envelope, T: Any, h: Any) -> sp.Expr:
    """V_T(r, h) = Σ_{j>h} s_j, (24). With symbols it assumes h ≤ T."""
    window = h if _is_symbolic(h) else parse_integer(h, "the window h", minimum=0)
    return _over_lags(envelope, T, window, lambda signal: signal)


def _is_symbolic(value: Any) -> bool:
    return isinstance(value, sp.Expr) and bool(value.free_symbols)


def _over_lags(envelope: Envelope, T: Any, h: Any, term: Callable[[sp.Expr], sp.Expr]) -> sp.Expr:
    T = T if _is_symbolic(T) else parse_horizon(T)

    def summand(lag: Any) -> sp.Expr:
        return term((T - lag + 1) * envelope.radius(lag) ** 2)

    symbolic = _is_symbolic(T) or _is_symbolic(h)
    if envelope.lags is None and (symbolic or T - h > WRITTEN_OUT):
        return sp.Sum(summand(j), (j, h + 1, T))
    if symbolic:
        raise InputError(f"T = {T}, h = {h}: a finite envelope needs numbers here")
    last = T if envelope.lags is None else min(T, envelope.lags)
    return sp.Add(*map(summand, range(h + 1, last + 1)))
