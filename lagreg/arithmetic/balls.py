"""SymPy expressions in ball arithmetic. A finite ball holds the true value; NaN promises nothing."""

import numbers
import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import sympy as sp
from flint import acb, arb, fmpq

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number

NAN = arb("nan")


def ball(expr: Any, values: Mapping[Any, Any] | None = None) -> arb:
    """A ball that holds `expr`, or NaN if it may be undefined, infinite or not real.

    `expr` and each of `values` is a SymPy expression, a ball or a number (a float means the decimal
    it prints as). The keys of `values` are symbols, their names, or whole subexpressions.
    """
    if isinstance(expr, sp.Basic):
        return _Evaluation(values or {}).ball(expr)
    if isinstance(expr, arb | int | fmpq):
        return arb(expr)
    exact: Any = expr if isinstance(expr, numbers.Rational) else parse_number(expr, "a value")
    return arb(fmpq(int(exact.numerator), int(exact.denominator)))


def power(base: arb, exponent: arb) -> arb:
    """base**exponent: any base under a whole exponent, and otherwise a base of at least 0."""
    if exponent.is_exact() and exponent.is_integer():
        if base.contains(0) and exponent > 0 and not base.is_zero():  # Arb gives NaN here
            return _even_or_odd_power(base, exponent)
        return base**exponent
    if base > 0:
        return base**exponent
    if base >= 0 and exponent > 0:
        return arb(0) if base.is_zero() else (base.upper() ** exponent).union(arb(0))
    return NAN


def _even_or_odd_power(base: arb, exponent: arb) -> arb:
    return (base.lower() ** exponent).union(base.upper() ** exponent).union(arb(0))


def _polylog(order: arb, x: arb) -> arb:
    return acb(x).polylog(acb(order)).real if x < 1 or (x <= 1 and order > 1) else NAN


FUNCTIONS: dict[Any, Callable[..., arb]] = {
    sp.Add: lambda *terms: reduce(operator.add, terms),
    sp.Mul: lambda *factors: reduce(operator.mul, factors),
    sp.Pow: power,
    sp.exp: arb.exp,
    sp.log: lambda x, base=None: x.log() if base is None else x.log() / base.log(),
    sp.Abs: abs,
    sp.Min: lambda *choices: reduce(arb.min, choices),
    sp.Max: lambda *choices: reduce(arb.max, choices),
    sp.ceiling: arb.ceil,
    sp.zeta: arb.zeta,
    sp.polylog: _polylog,
    sp.factorial: lambda n: (n + 1).gamma(),
    sp.loggamma: arb.lgamma,
    **{
        getattr(sp, name): getattr(arb, name)
        for name in ["cosh", "sinh", "tanh", "sin", "cos", "floor", "gamma", "erf", "erfc"]
    },
}
_CONSTANTS = {sp.pi: arb.pi, sp.E: arb.const_e, sp.EulerGamma: arb.const_euler}
_UNDEFINED = (sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I)
# For a relation between a gap and 0: the test that confirms it, and the test that denies it.
_TESTS = {
    "<": (operator.lt, operator.ge),
    "<=": (operator.le, operator.gt),
    ">": (operator.gt, operator.le),
    ">=": (operator.ge, operator.lt),
    "==": (operator.eq, operator.ne),
    "!=": (operator.ne, operator.eq),
}


class _Evaluation:
    """One evaluation, in which each distinct subexpression is computed once."""

    def __init__(self, values: Mapping[Any, Any]) -> None:
        self.values = values
        self.known: dict[sp.Basic, arb] = {}

    def ball(self, expr: sp.Basic) -> arb:
        if expr not in self.known:
            value = self.compute(expr)
            self.known[expr] = value if value.is_finite() else NAN
        return self.known[expr]

    def compute(self, expr: sp.Basic) -> arb:
        if expr.is_Rational:
            return arb(fmpq(expr.p, expr.q))
        if expr in self.values:
            return ball(self.values[expr])
        if expr.is_Symbol and expr.name in self.values:
            return ball(self.values[expr.name])
        if expr.func in FUNCTIONS:
            arguments = [self.ball(argument) for argument in expr.args]
            return FUNCTIONS[expr.func](*arguments) if all(map(arb.is_finite, arguments)) else NAN
        if expr in _CONSTANTS:
            return _CONSTANTS[expr]()
        if expr.is_Float:
            return ball(str(expr))
        if isinstance(expr, sp.Piecewise):
            return self.piecewise(expr.args)
        if expr in _UNDEFINED:
            return NAN
        raise InputError(f"cannot evaluate {expr}: it has no value, or is not a supported function")

    def piecewise(self, pieces: tuple[Any, ...]) -> arb:
        if not pieces:
            return NAN
        value, condition = pieces[0]
        holds = self.truth(condition)
        if holds is not None:
            return self.ball(value) if holds else self.piecewise(pieces[1:])
        sides = [side for relation in condition.atoms(sp.Rel) for side in relation.args]
        choices = [self.ball(value), self.piecewise(pieces[1:])]
        defined = all(map(arb.is_finite, [*choices, *map(self.ball, sides)]))
        return arb.union(*choices) if defined else NAN

    def truth(self, condition: sp.Basic) -> bool | None:
        if condition in (sp.true, sp.false):
            return bool(condition)
        if condition.is_Relational:
            gap = self.ball(condition.lhs) - self.ball(condition.rhs)
            confirms, denies = _TESTS[condition.rel_op]
            return True if confirms(gap, 0) else False if denies(gap, 0) else None
        parts = [self.truth(part) for part in condition.args]
        if isinstance(condition, sp.And | sp.Or):
            deciding = isinstance(condition, sp.Or)
            return deciding if deciding in parts else None if None in parts else not deciding
        if isinstance(condition, sp.Not) and parts[0] is not None:
            return not parts[0]
        return None
