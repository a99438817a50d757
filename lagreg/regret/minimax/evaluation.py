"""The `bounds` and `hypotheses` in ball arithmetic. Each is flattened once, as it runs on a thousand lags."""

import operator
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import sympy as sp
from flint import arb, ctx, fmpq

from lagreg.arithmetic.balls import FUNCTIONS

# Arb's comparisons are true only if they are certain. So is a whole condition, since none has a Not.
_OPERATIONS: dict[Any, Callable[..., Any]] = FUNCTIONS | {
    sp.Lt: operator.lt,
    sp.Le: operator.le,
    sp.Gt: operator.gt,
    sp.Ge: operator.ge,
    sp.Eq: operator.eq,
    sp.And: lambda *truths: all(truths),
    sp.Or: lambda *truths: any(truths),
    type(sp.pi): arb.pi,
}


def symbolic(formula: Callable[..., Any]) -> tuple[tuple[sp.Symbol, ...], Any]:
    """Symbols for its arguments, and its value at them. SymPy is slow to build a cosh of complex ones."""
    arguments = sp.symbols(f"x:{formula.__code__.co_argcount}", real=True)
    return arguments, formula(*arguments)


@cache
def _steps(formula: Callable[..., Any]) -> list[tuple[Callable[..., Any], list[int]]]:
    """Each distinct part of a formula, with the places of its operands. The arguments come first."""
    arguments, whole = symbolic(formula)
    places, steps = {x: place for place, x in enumerate(arguments)}, []
    for part in sp.postorder_traversal(sp.And(*whole) if isinstance(whole, list) else whole):
        if part not in places:
            operation = partial(arb, fmpq(part.p, part.q)) if part.is_Rational else _OPERATIONS[part.func]
            steps.append((operation, [places[operand] for operand in part.args]))
            places[part] = len(places)
    return steps


def evaluate(formula: Callable[..., Any], *arguments: arb | float) -> Any:
    """The ball of one of the `bounds`, or whether one of the `hypotheses` certainly holds."""
    values = list(map(arb, arguments))
    for operation, places in _steps(formula):
        values.append(operation(*[values[place] for place in places]))
    return values[-1]


def below(value: arb) -> arb:
    """An exact number that lies below `value` by enough for a later rounding to show it."""
    return (value - abs(value) * arb((1, -ctx.prec // 2))).lower()


def above(value: arb) -> arb:
    """The same on the other side."""
    return -below(-value)
