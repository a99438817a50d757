"""Reads SymPy statements into the kernel's terms, part for part, checking sorts."""

from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number
from lagreg.kernel.axioms import exp, floor, inverse
from lagreg.kernel.notation import FALSE, ONE, TRUE, Agree, And, Eq, Fn, ForAll, If, Implies, Not, Over
from lagreg.kernel.sameness import LARGEST_POWER
from lagreg.kernel.terms import (
    BOOLEAN,
    INTEGER,
    LAW,
    REAL,
    Rejected,
    Sort,
    Term,
    fits,
    is_number,
    node,
    number,
    variable,
    widened,
)
from lagreg.logic.normal import normal
from lagreg.statements import forms

HALF = number(Fraction(1, 2))


def _cosh(x: Term) -> Term:
    return HALF * (exp(x) + exp(-x))


def _sinh(x: Term) -> Term:
    return HALF * (exp(x) - exp(-x))


def _power(base: Term, exponent: Term) -> Term:
    if exponent.op != "number" or exponent.sort != INTEGER or abs(exponent.data) > LARGEST_POWER:
        return node("power", base, exponent)
    factor, n = inverse(base) if exponent.data < 0 else base, abs(int(exponent.data))
    return factor if n == 1 else node("monomial", factor, data=n)


_OPS = {sympy.Add: "add", sympy.Mul: "mul", sympy.exp: "exp", sympy.log: "log", sympy.Abs: "abs"}
_OPS |= {sympy.floor: "floor", sympy.Le: "le", forms.Bernoulli: "bernoulli", forms.Uniform: "uniform"}
# Evaluated in ball arithmetic. Proofs know only the derivatives of sin and cos.
SPECIAL = {kind.__name__: kind for kind in (sympy.sin, sympy.cos, sympy.polylog, sympy.zeta)}
_ON_NUMBERS: dict[type, Any] = {
    **{kind: partial(node, op) for kind, op in _OPS.items()},
    **{kind: partial(node, "special", data=name) for name, kind in SPECIAL.items()},
    sympy.Pow: _power,
    sympy.cosh: _cosh,
    sympy.sinh: _sinh,
    sympy.tanh: lambda x: _sinh(x) * inverse(_cosh(x)),
    sympy.ceiling: lambda x: -floor(-x),
    sympy.Max: lambda *xs: reduce(partial(node, "max"), xs),
    sympy.Min: lambda *xs: reduce(partial(node, "min"), xs),
    sympy.Lt: lambda x, y: x < y,
    sympy.Ge: lambda x, y: y <= x,
    sympy.Gt: lambda x, y: y < x,
}
_ON_FORMULAS: dict[type, Any] = {
    **dict.fromkeys([sympy.And, forms.And], And),
    **dict.fromkeys([sympy.Or, forms.Or], partial(node, "or")),
    **dict.fromkeys([sympy.Not, forms.Not], Not),
    **dict.fromkeys([sympy.Implies, forms.Implies], Implies),
}
_CONSTANTS = {sympy.true: TRUE, sympy.false: FALSE, sympy.E: exp(ONE), sympy.pi: node("pi")}
# What a symbol may declare besides its sort. SymPy simplifies by it, so it counts as a hypothesis.
SIGNS = {
    "positive": lambda x: forms.Lt(0, x),
    "negative": lambda x: forms.Lt(x, 0),
    "nonnegative": lambda x: forms.Le(0, x),
    "nonpositive": lambda x: forms.Le(x, 0),
    "nonzero": lambda x: forms.Ne(x, 0),
}


def transcribed(value: Any, sort: Sort | None = None) -> Term:
    """The term for a SymPy object, with nothing simplified. It must fit `sort` if one is given."""
    try:
        term = _read(forms.expression(value))
    except sympy.SympifyError:
        raise InputError(f"{value!r} is not a SymPy expression") from None
    except Rejected as error:
        raise InputError(f"{value}: {error}") from None
    if sort is not None and not fits(term.sort, sort):
        raise InputError(f"{value} must be of sort {sort_text(sort)}, but is of sort {sort_text(term.sort)}")
    return term


def read(value: Any, sort: Sort | None = None) -> Term:
    return normal(transcribed(value, sort))


def sort_text(sort: Sort) -> str:
    if isinstance(sort, str):
        return sort
    return f"{sort[0]}({', '.join(map(sort_text, sort[2:] if sort[0] == 'function' else sort[1:]))})"


def decimal_value(value: sympy.Float) -> Fraction:
    """The decimal that a float prints as. One that has more digits than that was rounded already."""
    if sympy.Float(str(value), precision=value._prec) != value:
        raise InputError(f"{value} is a rounded number; write it exactly, as in Rational(1, 3) or log(2)")
    return parse_number(value, "a number")


def read_variable(value: Any, sort: Sort | None = None) -> Term:
    if not isinstance(value, sympy.Symbol) or sort not in (None, forms.sort_of(value)):
        raise InputError(f"{value} must be a symbol" + (f" of sort {sort_text(sort)}" if sort else ""))
    return transcribed(value)


def bound_variables(value: Any) -> list[Term]:
    variables = [read_variable(symbol) for symbol in (value if isinstance(value, sympy.Tuple) else [value])]
    if len({x.data for x in variables}) < len(variables):
        raise InputError(f"the bound variables {value} must differ")
    return variables


def _arguments(expr: sympy.Basic, args: Any, sorts: Any) -> list[Term]:
    if len(args) != len(sorts):
        raise InputError(f"{expr} needs {len(sorts)} arguments, but has {len(args)}")
    return [transcribed(arg, sort) for arg, sort in zip(args, sorts, strict=True)]


def _of_kind(value: Any, kind: str) -> Term:
    term = transcribed(value)
    if term.sort[0] != kind:
        raise InputError(f"{value} must be a {kind}")
    return term


def _alike(left: Any, right: Any) -> tuple[Term, Term]:
    first = transcribed(left)
    return first, transcribed(right, widened(first.sort))


@lru_cache(maxsize=1 << 16, typed=True)
def _read(expr: sympy.Basic) -> Term:
    kind, args = type(expr), expr.args
    if isinstance(expr, sympy.Symbol):
        name = f"{expr.name}'{expr.dummy_index}" if isinstance(expr, sympy.Dummy) else expr.name
        if name[:1] in "#?!$":
            raise InputError(f"the symbol name {name!r} must not start with #, ?, ! or $")
        _check_declarations(expr)
        return variable(name, forms.sort_of(expr))
    if isinstance(expr, sympy.Rational):
        return number(Fraction(expr.p, expr.q))
    if isinstance(expr, sympy.Float):
        return number(decimal_value(expr))
    if expr in _CONSTANTS:
        return _CONSTANTS[expr]
    if kind in _ON_NUMBERS:
        return _ON_NUMBERS[kind](*(transcribed(arg, REAL) for arg in args))
    if kind in _ON_FORMULAS:
        return _ON_FORMULAS[kind](*(transcribed(arg, BOOLEAN) for arg in args))
    if kind in (sympy.Eq, sympy.Ne):
        same = Eq(*_alike(*args))
        return same if kind is sympy.Eq else Not(same)
    if signature := getattr(kind, "signature", None):
        return signature(*_arguments(expr, args, [parameter.sort for parameter in signature.parameters]))
    term = _read_form(expr)
    if kind in forms.BINDING:
        _check_bound(args[0], term)
    return term


def declared_sign(symbol: sympy.Symbol) -> str | None:
    return next((sign for sign in SIGNS if symbol.assumptions0.get(sign)), None)


def _check_declarations(symbol: sympy.Symbol) -> None:
    """A symbol must know nothing of itself beyond its sort and one sign."""
    kinds = ("real", "integer", declared_sign(symbol) or "real")
    read = {kind: True for kind in kinds if symbol.assumptions0.get(kind)}
    if unread := symbol.assumptions0.items() - sympy.Symbol("x", **read).assumptions0.items():
        declared = min(unread & symbol._assumptions_orig.items() or unread)
        raise InputError(
            f"the symbol {symbol} is declared {declared[0]}={declared[1]}, but only real, integer and a sign "
            "are read; state the rest as a hypothesis"
        )


def _check_bound(symbols: Any, binder: Term) -> None:
    """A bound variable must mean what it prints as: no hidden sign, and no namesake that stays free."""
    for symbol in symbols if isinstance(symbols, sympy.Tuple) else [symbols]:
        if declared_sign(symbol):
            raise InputError(
                f"the bound symbol {symbol} must not declare a sign; its range or condition gives its values"
            )
        if any(x.data == symbol.name and x.sort != forms.sort_of(symbol) for x in binder.free):
            raise InputError(f"two different symbols are named {symbol}, and only one of them is bound")


def _read_form(expr: sympy.Basic) -> Term:
    real, whole, formula = (partial(transcribed, sort=sort) for sort in (REAL, INTEGER, BOOLEAN))
    match type(expr), expr.args:
        case forms.Apply, (head, *args):
            function = _of_kind(head, "function")
            return function(*_arguments(expr, args, function.sort[2:]))
        case forms.If, (condition, then, otherwise):
            return If(formula(condition), *_alike(then, otherwise))
        case sympy.Piecewise, _ if expr.args[-1].cond is sympy.true:
            return transcribed(forms.as_if(expr))
        case forms.Fn, (bound, body):
            if any(x.sort[0] == "law" for x in bound_variables(bound)):
                raise InputError(f"{expr}: a function cannot take a law; use define for a term in a law")
            value = transcribed(body)
            return Fn(bound_variables(bound), value if value.sort[0] == "law" else real(body))
        case forms.ForAll, (bound, condition, body):
            return ForAll(bound_variables(bound), Implies(formula(condition), formula(body)))
        case forms.Exists, (bound, body):
            return Not(ForAll(bound_variables(bound), Not(formula(body))))
        case forms.Sum, (j, low, high, body):
            return Over(("sum", whole(low), whole(high)), read_variable(j, INTEGER), real(body))
        case forms.Integral, (x, low, high, body):
            return Over(("integral", real(low), real(high)), read_variable(x, REAL), real(body))
        case forms.Derivative, (x, point, body):
            return Over(("derivative", real(point)), read_variable(x, REAL), real(body))
        case forms.Sup | forms.SupExists, (x, condition, body):
            op = "sup" if isinstance(expr, forms.Sup) else "has_sup"
            return node(op, real(body), formula(condition), data=(read_variable(x),))
        case forms.Inf, (x, condition, body):
            return -node("sup", -real(body), formula(condition), data=(read_variable(x),))
        case forms.Largest, (j, high, condition):
            return Over(("largest", whole(high)), read_variable(j, INTEGER), formula(condition))
        case forms.Mean | forms.Integrable, (x, law, body):
            op, drawn = "mean" if isinstance(expr, forms.Mean) else "integrable", _of_kind(law, "law")
            return Over((op, drawn), read_variable(x, drawn.sort[1]), real(body))
        case forms.Measurable, (bound, given, body):
            laws = [_of_kind(law, "law") for law in (given if isinstance(given, sympy.Tuple) else [given])]
            variables = tuple(bound_variables(bound))
            if len(laws) > 2 or [x.sort for x in variables] != [law.sort[1] for law in laws]:
                raise InputError(f"{expr} needs one or two variables, and a law on the values of each")
            return node("measurable", real(body), *laws, data=variables)
        case forms.FiniteSupport, (law,):
            return node("finite", _of_kind(law, "law"))
        case forms.Continuous, (function,):
            return node("continuous", _of_kind(function, "function"))
        case forms.Bind, (x, law, then):
            drawn = _of_kind(law, "law")
            return Over(("bind", drawn), read_variable(x, drawn.sort[1]), _of_kind(then, "law"))
        case forms.Product, (i, size, law):
            return Over(("product", whole(size)), read_variable(i, INTEGER), transcribed(law, LAW))
        case forms.Point, (value,):
            point = transcribed(value)
            forms.law_on((point if is_number(point.sort) else _of_kind(value, "function")).sort)
            return node("point", point)
        case forms.Defines, (name, body):
            term, meaning = _alike(name, body)
            return Agree(term, meaning) if term.sort[0] == "function" else Eq(term, meaning)
        case forms.Support, (law, point):
            drawn = _of_kind(law, "law")
            return node("support", drawn, transcribed(point, drawn.sort[1]))
    raise InputError(f"{type(expr).__name__} with arguments {expr.args} cannot appear in a statement")


def check_names(id: str, written: sympy.Basic) -> None:
    """Two things that print alike, with as many arguments, must be the same."""
    meanings: dict[tuple[str, int], Any] = {}
    for part in sympy.preorder_traversal(written):
        if isinstance(part, sympy.Symbol):
            sort = forms.sort_of(part)
            key = str(part.name), len(sort) - 2 if sort[0] == "function" else 0
            meaning = part if isinstance(part, sympy.Dummy) else sympy.Symbol
        elif signature := getattr(part, "signature", None):
            key, meaning = (signature.name, len(part.args)), signature
        elif isinstance(part, sympy.NumberSymbol | sympy.Function) and not part.is_Boolean:
            meaning = type(part)
            key = (meaning.__name__ if part.args else str(part)), len(part.args)
        else:
            continue
        if meanings.setdefault(key, meaning) != meaning:
            raise InputError(f"{id} has two different things named {key[0]}")
