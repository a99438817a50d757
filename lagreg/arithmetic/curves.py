"""A formula in one variable as a function of real balls, complex balls, power series and float arrays.

On a complex ball the result is finite only if the formula continues analytically over the ball.
"""

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import Any

import numpy as np
import sympy as sp
from flint import acb, arb, arb_series

from lagreg.arithmetic.balls import ball, power
from lagreg.arithmetic.sums import Term

_ARRAY_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    sp.Add: lambda *terms: reduce(add, terms),
    sp.Mul: lambda *factors: reduce(mul, factors),
    sp.Pow: np.power,
    sp.exp: np.exp,
    sp.log: np.log,
    sp.Abs: np.abs,
    # Rounding must not move a tie, such as log 8/log 2, to the wrong side.
    sp.floor: lambda x: np.floor(x + 4e-15 * np.abs(x)),
    sp.ceiling: lambda x: np.ceil(x - 4e-15 * np.abs(x)),
    sp.Min: lambda *choices: reduce(np.minimum, choices),
    sp.Max: lambda *choices: reduce(np.maximum, choices),
}


class Remainder(sp.Function):
    """The tail of a named power series over its first term. Each term is at most |z| times the last."""

    nargs = 2  # z, and the name


def on_floats(formula: sp.Expr, x: np.ndarray) -> np.ndarray:
    """The formula at each x, in float64."""
    if not formula.free_symbols:
        return np.full_like(x, float(ball(formula)))
    if formula.is_Symbol:
        return x
    return _ARRAY_FUNCTIONS[formula.func](*(on_floats(argument, x) for argument in formula.args))


def log_size(formula: sp.Expr) -> Term:
    """log |formula|, with constants at the current precision.

    The logarithm is taken factor by factor, so that nothing overflows or winds around the origin.
    """
    if not formula.free_symbols:
        constant = abs(ball(formula)).log()
        return lambda x, log_x: constant
    match formula:
        case sp.Symbol():
            return lambda x, log_x: log_x
        case sp.Mul():
            return _combined(add, [log_size(factor) for factor in formula.args])
        case sp.Pow():
            return _combined(mul, [value_of(formula.exp), log_size(formula.base)])
        case sp.exp():
            return value_of(formula.args[0])
    inner = value_of(formula)
    return lambda x, log_x: _log(_larger(value := inner(x, log_x), -value))


def value_of(formula: sp.Expr) -> Term:
    """The formula itself, with constants at the current precision."""
    if not formula.free_symbols:
        constant = ball(formula)
        return lambda x, log_x: constant
    if formula.is_Symbol:
        return lambda x, log_x: x
    if isinstance(formula, sp.log):
        return log_size(formula.args[0])
    if isinstance(formula, Remainder):
        ratio = value_of(formula.args[0])
        return lambda x, log_x: _near_one(ratio(x, log_x))
    parts = [value_of(argument) for argument in formula.args]
    if formula.func in _BINARY:
        return _combined(_BINARY[formula.func], parts)
    if isinstance(formula, sp.Abs):
        return lambda x, log_x: _larger(value := parts[0](x, log_x), -value)
    if isinstance(formula, sp.exp):
        return lambda x, log_x: parts[0](x, log_x).exp()
    return _power(formula, *parts)


def _power(formula: sp.Pow, base: Term, exponent: Term) -> Term:
    if formula.exp.is_Integer and not formula.base.is_Symbol:
        n = int(formula.exp)
        return lambda x, log_x: base(x, log_x) ** n if n > 0 else 1 / base(x, log_x) ** -n
    logarithm = log_size(formula)

    def term(x: Any, log_x: Any) -> Any:
        # A real base may be 0, as in sqrt(j − 1), where it has no logarithm.
        return power(base(x, log_x), exponent(x, log_x)) if isinstance(x, arb) else logarithm(x, log_x).exp()

    return term


def _near_one(ratio: Any) -> Any:
    size = ratio.abs_upper()
    spread = arb(0, size / (1 - size)) if size < 1 else arb("nan")
    return acb(1 + spread, spread) if isinstance(ratio, acb) else 1 + spread


def _combined(operation: Callable[[Any, Any], Any], parts: list[Term]) -> Term:
    return lambda x, log_x: reduce(operation, [part(x, log_x) for part in parts])


def _log(value: Any) -> Any:
    return value.log(analytic=True) if isinstance(value, acb) else value.log()


def _larger(first: Any, second: Any) -> Any:
    """The maximum. It is analytic only where one argument stays ahead."""
    gap = first - second
    if isinstance(gap, arb):
        return first.max(second)
    lead = gap[0] if isinstance(gap, arb_series) else gap.real
    ahead = first if lead > 0 else second if lead < 0 else arb("nan")
    return ahead + 0 * gap if isinstance(ahead, arb) else ahead


_BINARY: dict[Any, Callable[[Any, Any], Any]] = {
    sp.Add: add,
    sp.Mul: mul,
    sp.Max: _larger,
    sp.Min: lambda first, second: -_larger(-first, -second),
}
