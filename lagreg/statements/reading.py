"""Reads SymPy statements into terms, checking sorts."""

from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.logic import algebra as a
from lagreg.logic.binders import agree, apply, bind, finite, for_all, support
from lagreg.logic.integrability import continuous
from lagreg.logic.terms import (
    BOOLEAN,
    FALSE,
    INTEGER,
    ONE,
    REAL,
    TRUE,
    Sort,
    Term,
    fits,
    is_number,
    node,
    number,
    variable,
)
from lagreg.prover.core.reading import decimal_value
from lagreg.statements import forms

HALF = number(Fraction(1, 2))


def _cosh(x: Term) -> Term:
    return a.mul(HALF, a.add(a.exp(x), a.exp(a.negative(x))))


def _sinh(x: Term) -> Term:
    return a.mul(HALF, a.subtract(a.exp(x), a.exp(a.negative(x))))


_ON_NUMBERS: dict[type, Any] = {
    sympy.Add: a.add,
    sympy.Mul: a.mul,
    sympy.Pow: a.power,
    sympy.exp: a.exp,
    sympy.log: a.log,
    sympy.cosh: _cosh,
    sympy.sinh: _sinh,
    sympy.tanh: lambda x: a.mul(_sinh(x), a.inverse(_cosh(x))),
    sympy.Abs: a.absolute,
    sympy.floor: a.floor,
    sympy.ceiling: lambda x: a.negative(a.floor(a.negative(x))),
    sympy.Max: lambda *xs: reduce(a.maximum, xs),
    sympy.Min: lambda *xs: reduce(a.minimum, xs),
    sympy.Le: a.at_most,
    sympy.Lt: a.below,
    sympy.Ge: lambda x, y: a.at_most(y, x),
    sympy.Gt: lambda x, y: a.below(y, x),
    forms.Bernoulli: lambda p: node("bernoulli", (p,), ("law", REAL)),
    forms.Uniform: lambda low, high: node("uniform", (low, high), ("law", REAL)),
}
_ON_FORMULAS: dict[type, Any] = {
    **dict.fromkeys([sympy.And, forms.And], a.both),
    **dict.fromkeys([sympy.Or, forms.Or], a.either),
    **dict.fromkeys([sympy.Not, forms.Not], a.negation),
    **dict.fromkeys([sympy.Implies, forms.Implies], a.implies),
}
_CONSTANTS = {sympy.true: TRUE, sympy.false: FALSE, sympy.E: a.exp(ONE), sympy.pi: node("pi", (), REAL)}
# Evaluated in ball arithmetic; to a proof they are unknown functions.
_SPECIAL = (sympy.sin, sympy.cos, sympy.polylog, sympy.zeta)
# What a symbol may declare besides its sort. SymPy simplifies by it, so it counts as a hypothesis.
SIGNS = {
    "positive": lambda x: forms.Lt(0, x),
    "negative": lambda x: forms.Lt(x, 0),
    "nonnegative": lambda x: forms.Le(0, x),
    "nonpositive": lambda x: forms.Le(x, 0),
    "nonzero": lambda x: forms.Ne(x, 0),
}


def read(value: Any, sort: Sort | None = None) -> Term:
    """The term for a SymPy object, which must fit `sort` if one is given."""
    try:
        term = _read(forms.expression(value))
    except sympy.SympifyError:
        raise InputError(f"{value!r} is not a SymPy expression") from None
    if sort is not None and not fits(term.sort, sort):
        raise InputError(f"{value} must be of sort {sort}, but is of sort {term.sort}")
    return term


def read_variable(value: Any, sort: Sort | None = None) -> Term:
    if not isinstance(value, sympy.Symbol) or sort not in (None, forms.sort_of(value)):
        raise InputError(f"{value} must be a symbol" + (f" of sort {sort}" if sort else ""))
    return read(value)


def _variables(value: Any) -> list[Term]:
    variables = [read_variable(symbol) for symbol in (value if isinstance(value, sympy.Tuple) else [value])]
    if len(set(variables)) < len(variables):
        raise InputError(f"the bound variables {value} must differ")
    return variables


def _arguments(expr: sympy.Basic, args: Any, sorts: Any) -> list[Term]:
    if len(args) != len(sorts):
        raise InputError(f"{expr} needs {len(sorts)} arguments, but has {len(args)}")
    return [read(arg, sort) for arg, sort in zip(args, sorts, strict=True)]


def _of_kind(value: Any, kind: str) -> Term:
    term = read(value)
    if term.sort[0] != kind:
        raise InputError(f"{value} must be a {kind}")
    return term


def _alike(left: Any, right: Any) -> tuple[Term, Term]:
    first = read(left)
    return first, read(right, REAL if is_number(first.sort) else first.sort)


@lru_cache(maxsize=1 << 16, typed=True)
def _read(expr: sympy.Basic) -> Term:
    kind, args = type(expr), expr.args
    if isinstance(expr, sympy.Symbol):
        name = f"{expr.name}'{expr.dummy_index}" if isinstance(expr, sympy.Dummy) else expr.name
        if name[:1] in "#?!":
            raise InputError(f"the symbol name {name!r} must not start with #, ? or !")
        _check_declarations(expr)
        return variable(name, forms.sort_of(expr))
    if isinstance(expr, sympy.Rational):
        return number(Fraction(expr.p, expr.q))
    if isinstance(expr, sympy.Float):
        return number(decimal_value(expr))
    if expr in _CONSTANTS:
        return _CONSTANTS[expr]
    if kind in _ON_NUMBERS:
        return _ON_NUMBERS[kind](*(read(arg, REAL) for arg in args))
    if kind in _ON_FORMULAS:
        return _ON_FORMULAS[kind](*(read(arg, BOOLEAN) for arg in args))
    if kind in _SPECIAL:
        return node("special", tuple(read(arg, REAL) for arg in args), REAL, kind)
    if kind in (sympy.Eq, sympy.Ne):
        same = a.equal(*_alike(*args))
        return same if kind is sympy.Eq else a.negation(same)
    if signature := getattr(kind, "signature", None):
        values = _arguments(expr, args, [parameter.sort for parameter in signature.parameters])
        return node("call", tuple(values), signature.sort, signature)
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
    match type(expr), expr.args:
        case forms.Apply, (head, *args):
            function = _of_kind(head, "function")
            return apply(function, *_arguments(expr, args, function.sort[1:]))
        case forms.If, (condition, then, otherwise):
            return a.choice(read(condition, BOOLEAN), *_alike(then, otherwise))
        case sympy.Piecewise, _ if expr.args[-1].cond is sympy.true:
            return read(forms.as_if(expr))
        case forms.Fn, (bound, body):
            if any(x.sort[0] == "law" for x in _variables(bound)):
                raise InputError(f"{expr}: a function cannot take a law; use define for a term in a law")
            return bind("fn", _variables(bound), read(body, REAL))
        case forms.ForAll, (bound, condition, body):
            return for_all(_variables(bound), a.implies(read(condition, BOOLEAN), read(body, BOOLEAN)))
        case forms.Exists, (bound, body):
            return a.negation(for_all(_variables(bound), a.negation(read(body, BOOLEAN))))
        case forms.Sum, (j, low, high, body):
            limits = read(low, INTEGER), read(high, INTEGER)
            return bind("sum", [read_variable(j, INTEGER)], read(body, REAL), *limits)
        case forms.Integral, (x, low, high, body):
            return bind("integral", [read_variable(x, REAL)], *(read(e, REAL) for e in (body, low, high)))
        case forms.Derivative, (x, point, body):
            return bind("derivative", [read_variable(x, REAL)], read(body, REAL), read(point, REAL))
        case forms.Sup | forms.SupExists, (x, condition, body):
            op = "sup" if isinstance(expr, forms.Sup) else "has_sup"
            return bind(op, [read_variable(x)], read(body, REAL), read(condition, BOOLEAN))
        case forms.Inf, (x, condition, body):
            return a.negative(read(forms.Sup(x, condition, -body)))
        case forms.Largest, (j, high, condition):
            return bind("largest", [read_variable(j, INTEGER)], read(condition, BOOLEAN), read(high, INTEGER))
        case forms.Mean | forms.Integrable, (x, law, body):
            op, drawn = "mean" if isinstance(expr, forms.Mean) else "integrable", _of_kind(law, "law")
            return bind(op, [read_variable(x, drawn.sort[1])], read(body, REAL), drawn)
        case forms.FiniteSupport, (law,):
            return finite(_of_kind(law, "law"))
        case forms.Continuous, (function,):
            return continuous(_of_kind(function, "function"))
        case forms.Bind, (x, law, then):
            drawn = _of_kind(law, "law")
            return bind("bind", [read_variable(x, drawn.sort[1])], _of_kind(then, "law"), drawn)
        case forms.Product, (i, size, law):
            return bind("product", [read_variable(i, INTEGER)], read(law, ("law", REAL)), read(size, INTEGER))
        case forms.Point, (value,):
            point = read(value)
            point = point if is_number(point.sort) else _of_kind(value, "function")
            return node("point", (point,), forms.law_on(REAL if is_number(point.sort) else point.sort))
        case forms.Defines, (name, body):
            term, meaning = _alike(name, body)
            return agree(term, meaning) if term.sort[0] == "function" else a.equal(term, meaning)
        case forms.Support, (law, point):
            drawn = _of_kind(law, "law")
            return support(drawn, read(point, drawn.sort[1]))
    raise InputError(f"{type(expr).__name__} with arguments {expr.args} cannot appear in a statement")


def free_variables(written: Any) -> set[Term]:
    """The free variables as written, also those that drop out of the term."""
    if isinstance(written, sympy.Symbol):
        return {read(written)}
    if not isinstance(written, forms.BINDING):
        return set().union(*map(free_variables, written.args))
    bound, *outer, body = written.args
    scoped, outer = ([*outer, body], []) if isinstance(written, forms.CONDITIONED) else ([body], outer)
    return free_variables(sympy.Tuple(*scoped)) - free_variables(bound) | free_variables(sympy.Tuple(*outer))


def check_names(id: str, written: sympy.Basic) -> None:
    """Two things that print alike, with as many arguments, must be the same."""
    meanings: dict[tuple[str, int], Any] = {}
    for part in sympy.preorder_traversal(written):
        if isinstance(part, sympy.Symbol):
            sort = forms.sort_of(part)
            key = str(part.name), len(sort) - 1 if sort[0] == "function" else 0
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
