"""A formula rewritten for large x, so that wide balls lose nothing to cancellation.

Each sum becomes its dominant term times 1 + (small terms). Where the leading terms cancel, powers, logarithms
and exponentials are first expanded about their dominant parts, each series with its exact remainder.
Numbers at one distant x choose among these identities, so a poor choice cannot make the result wrong.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce

import sympy as sp
from flint import arb

from lagreg.arithmetic.curves import Remainder, log_size, value_of
from lagreg.arithmetic.precision import precision

_u = sp.Symbol("u", positive=True)  # log x, which lets SymPy merge the powers of x
_DISTANT = 230
_SMALL = -3  # the logarithm of a small number
_MAX_ORDER, _MAX_TERMS = 5, 150


class _TooLong(Exception):
    pass


def far_form(formula: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, list[sp.Expr]]:
    """Another formula, and conditions: the two are equal at each x > 1 where those are all positive."""
    conditions: list[sp.Expr] = []

    def on_branch(part: sp.Expr) -> sp.Expr:
        if not part.has(x):
            return part
        if part == x:
            return sp.exp(_u)
        choices = [on_branch(argument) for argument in part.args]
        if isinstance(part, sp.Pow) and part.exp.has(x):
            return sp.exp(choices[1] * sp.log(choices[0]))
        if not isinstance(part, sp.Min | sp.Max | sp.Abs):
            return part.func(*choices)
        sign = -1 if isinstance(part, sp.Min) else 1
        choices += [-choices[0]] * isinstance(part, sp.Abs)

        def lead(first: sp.Expr, second: sp.Expr) -> sp.Expr:
            """Of the sign of their difference."""
            factors = sp.Mul.make_args(_factored(sign * (first - second)))
            return sp.Mul(*(factor for factor in factors if not factor.is_positive))

        best = reduce(lambda a, b: a if _distantly(value_of, lead(a, b)) > 0 else b, choices)
        conditions.extend(lead(best, other) for other in choices if other != best)
        return best

    with precision(1024):
        form = _factored(on_branch(formula))
    return form.xreplace({_u: sp.log(x)}), [each.xreplace({_u: sp.log(x)}) for each in conditions]


def _distantly(reading: Callable[..., Callable[..., arb]], formula: sp.Expr) -> arb:
    return reading(formula)(arb(_DISTANT), arb(_DISTANT).log())


def _size(formula: sp.Expr) -> arb:
    return _distantly(log_size, formula)


def _dominant(total: sp.Expr) -> sp.Expr:
    return max(sp.Add.make_args(total), key=lambda term: _size(term).mid())


def _cancels(formula: sp.Expr) -> bool:
    if isinstance(formula, sp.log):
        return not _size(formula) > _SMALL
    return formula.is_Add and not _size(formula) > _size(_dominant(formula)) + _SMALL


def _factored(formula: sp.Expr) -> sp.Expr:
    if formula == _u or not formula.has(_u):
        return formula
    whole = formula.func(*map(_factored, formula.args))
    if _cancels(whole):
        with suppress(_TooLong):
            expansions = (_expanded(formula, order) for order in range(1, _MAX_ORDER + 1))
            whole = next((each for each in expansions if not _cancels(each)), whole)
    lead, rest = _split(whole)
    return lead * (1 + rest)


def _split(total: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
    """The dominant term, and the others divided by it."""
    lead = _dominant(total)
    return lead, sp.Add(*(term / lead for term in sp.Add.make_args(total) if term != lead))


def _times(left: sp.Expr, right: sp.Expr) -> sp.Expr:
    pairs = [(a, b) for a in sp.Add.make_args(left) for b in sp.Add.make_args(right)]
    if len(pairs) > _MAX_TERMS:
        raise _TooLong
    return sp.Add(*(a * b for a, b in pairs))


def _expanded(formula: sp.Expr, order: int) -> sp.Expr:
    """The same function as a sum of products, in which like terms have cancelled."""
    if formula == _u or not formula.has(_u):
        return formula
    parts = [_expanded(argument, order) for argument in formula.args]
    if formula.is_Add or formula.is_Mul:
        return sp.Add(*parts) if formula.is_Add else reduce(_times, parts)
    if isinstance(formula, sp.exp):
        terms = sp.Add.make_args(parts[0])
        small = sp.Add(*(term for term in terms if term.has(_u) and _size(term) < _SMALL))
        series = _series(small, order, "exp", lambda i: 1 / sp.factorial(i))
        return _times(sp.Mul(*map(sp.exp, sp.Add.make_args(parts[0] - small))), series)
    lead, small = _split(parts[0])
    if isinstance(formula, sp.log) and lead.is_positive:
        series = _series(small, order, "log", lambda i: sp.Rational((-1) ** (i + 1), i) if i else sp.S.Zero)
        return sp.expand_log(sp.log(lead), factor=True) + series
    if formula.is_Pow and (lead.is_positive or formula.exp.is_Integer):
        p = formula.exp
        series = _series(small, order, f"power {p}", lambda i: sp.ff(p, i) / sp.factorial(i), 1 + p**2)
        return _times(sp.Mul(*(factor**p for factor in _positive_factors(lead))), series)
    return formula


def _positive_factors(product: sp.Expr) -> tuple[sp.Expr, ...]:
    factors = sp.Mul.make_args(product)
    return factors if all(factor.is_positive for factor in factors) else (product,)


def _series(
    small: sp.Expr, order: int, name: str, coefficient: Callable[[int], sp.Expr], growth: sp.Expr = sp.S.One
) -> sp.Expr:
    """A power series, exactly. From the second on, no coefficient exceeds `growth` times the one before."""
    total, power = coefficient(0), small
    for i in range(1, order):
        total, power = total + _times(coefficient(i), power), _times(power, small)
    remainder = Remainder(_times(growth, small), sp.core.symbol.Str(f"{name} from {order}"))
    return total + _times(coefficient(order) * remainder, power)
