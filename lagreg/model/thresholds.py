"""The first horizon at which each lower bound applies and says something.

Each condition is a SymPy expression in T that is at least 0 where it holds, or a strict inequality.
It is built from `constants`, so a changed constant moves every threshold after it.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Any

import sympy as sp
from flint import arb, ctx, fmpq

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, check_digits
from lagreg.arithmetic.parser import parse_integer
from lagreg.arithmetic.precision import precision
from lagreg.arithmetic.search import first_true, is_nonnegative
from lagreg.model import closed_forms
from lagreg.model.blocks import bracket
from lagreg.model.envelopes import Envelope, Exponential, Polynomial, check_envelope
from lagreg.model.supposed import NOTHING, Supposition, released
from lagreg.prover.ties import equals

T, B, A, alpha, s, r1, J = sp.symbols("T B A alpha s r_1 J", real=True)

# How far the paper's habit of one symbol for several constants is followed.
READINGS = ("separate", "merged", "single")
_EXACT_DIGITS = 30


@dataclass(frozen=True)
class Threshold:
    """The first T under each reading of the constants, or None with the reason in `note`.

    `separate` gives every occurrence its own constant. `merged` keeps (45) and (46) apart, but has one
    c and one C in Corollaries 4.8 and 4.9. `single` also has one C_B in Theorem 4.5, all as printed.
    """

    claim: str
    separate: Enclosure | None
    merged: Enclosure | None
    single: Enclosure | None
    note: str


def thresholds(
    envelope: Envelope, J: Any = 2, digits: int = 15, supposition: Supposition = NOTHING
) -> list[Threshold]:
    """The thresholds of (44) for a block of J lags, and of (46), (49), (54), (58) and (65)."""
    envelope, block = check_envelope(envelope), parse_integer(J, "J")
    values = {name: getattr(envelope, name) for name in ("B", "A", "alpha", "s") if hasattr(envelope, name)}
    values |= {"J": block, "r_1": envelope.radius(1)}
    first = cache(partial(_first_horizon, values=values, digits=max(check_digits(digits), _EXACT_DIGITS)))
    signal = None if envelope.lags != 0 else "needs r_1 > 0"
    exponential = None if isinstance(envelope, Exponential) else "needs an exponential envelope"
    polynomial = None if isinstance(envelope, Polynomial) else "needs a polynomial envelope"
    cases = [
        ("eq-44", _gram, None, f"the bound is positive, for J = {block}"),
        ("eq-46", _block, signal, "(45) holds and the bound is positive"),
        ("eq-49", _strong, signal, "J_T >= 1 and (48) holds"),
        ("eq-54", _exponential, exponential, "(53) holds"),
        ("eq-58", _polynomial, polynomial, "(57) holds"),
        ("eq-65", _ray, signal, "the left side is positive"),
    ]
    rows, constants = [], supposition.book
    for claim, conditions, obstacle, meaning in cases:
        separate, merged, single = (
            None if obstacle else first(*map(released, conditions(constants, r))) for r in READINGS
        )
        if claim == "eq-49" and separate and single and not _few_lags(constants, separate, single, values):
            separate, merged, single, obstacle = None, None, None, "(48) is not certain where J_T reaches 1"
        rows.append(Threshold(claim, separate, merged, single, obstacle or meaning))
    return rows


def _gram(constants: Any, reading: str) -> tuple[sp.Expr, ...]:
    return T - J + sp.S.Half, constants.gram_bound(J, T - J + 1)


def _block(constants: Any, reading: str) -> tuple[sp.Expr, ...]:
    # One lag is the first block to qualify: a longer one has fewer rounds and no larger radii.
    single = reading == "single"
    signal = _says_something(constants.block_bound(sp.log(T * r1**2), 1, B, single))
    return signal, T - constants.block_rounds(1, T, B, single)


def _strong(constants: Any, reading: str) -> tuple[sp.Expr, ...]:
    return (T * r1**2 - constants.strong_level(B, reading == "single"),)


def _few_lags(constants: Any, separate: Enclosure, single: Enclosure, values: dict[str, Any]) -> bool:
    """Whether (48) holds at both horizons. Since r_j ≤ B/j, J_T² is at most B²T/a_B."""
    room = [
        (constants.strong_level(B, one) - constants.strong_dimension(B, one) * B**2 * sp.log(2 * T), horizon)
        for one, horizon in ((False, separate), (True, single))
    ]
    return all(_holds(released(gap), values, horizon.ball()) for gap, horizon in room)


def _exponential(constants: Any, reading: str) -> tuple[sp.Expr, ...]:
    if reading == "separate":
        C, c = constants.exponential_signal(B), constants.exponential_dimension(B)
    else:
        single = reading == "single"
        C, c = constants.exponential_single_upper(B, single), constants.exponential_single_lower(B, single)
    level = closed_forms.signal_level(A, T)
    return level - C * (1 + alpha), c * T - (level / alpha) ** 2 * sp.log(2 * T)


def _polynomial(constants: Any, reading: str) -> tuple[sp.Expr, ...]:
    if reading == "separate":
        C, c = constants.power_signal(B, s), constants.power_dimension(B, s)
    else:
        single = reading == "single"
        C, c = constants.power_single_upper(B, s, single), constants.power_single_lower(B, s, single)
    M = closed_forms.signal_lags(A, s, T)
    return M - C, c * T - M**2 * sp.log(2 * T)


def _ray(constants: Any, reading: str) -> tuple[sp.Expr, ...]:
    return (_says_something(constants.ray_lower_bound(T, r1, B)),)


def _says_something(bound: sp.Expr) -> sp.Expr:
    return sp.Gt(bracket(bound), 0, evaluate=False)


def _first_horizon(
    signal: sp.Expr, dimension: sp.Expr = sp.S.One, *, values: dict[str, Any], digits: int
) -> Enclosure:
    """The least whole T at which both hold.

    `signal` increases with T. Beyond its root, the horizons where `dimension` fails form an interval,
    because the logarithm of the ratio of its sides is convex in log T.
    """
    fits = partial(_holds, dimension, values)
    with precision(4 * digits + 64):
        low, high = first_true(partial(_holds, signal, values), arb(0), digits)
        if not fits(high):
            later, high = first_true(fits, high, digits)
            low = low if low < later and _may_fit_between(fits, low) else later
        return Enclosure.of((low + 1).union(high) if low + 1 < high else high)


def _may_fit_between(fits: Any, low: arb) -> bool:
    """When the root of `signal` is only bracketed, `dimension` could hold at the bracket's start."""
    return bool(low > 10**_EXACT_DIGITS and fits(low))


def _holds(gap: sp.Expr, values: dict[str, Any], horizon: arb) -> bool:
    if gap.is_Relational:
        return not _holds(sp.Mul(-1, gap.lhs, evaluate=False), values, horizon)

    def tie() -> fmpq | None:
        # A supposed constant can be round enough to be met exactly.
        whole = horizon.unique_fmpz() if horizon < 10**_EXACT_DIGITS else None
        return fmpq(0) if whole and equals(gap, values | {"T": int(whole)}, Fraction(0)) else None

    return is_nonnegative(lambda: ball(gap, values | {"T": horizon}), "a threshold", tie, max(ctx.prec, 128))
