"""Reads SymPy statements into terms, checking sorts."""

from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.audit import language
from lagreg.audit.logic import algebra as a
from lagreg.audit.logic.binders import agree, apply, bind, for_all, support
from lagreg.audit.logic.conditions import defined
from lagreg.audit.logic.terms import (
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
    language.Bernoulli: lambda p: node("bernoulli", (p,), ("law", REAL)),
    language.Uniform: lambda low, high: node("uniform", (low, high), ("law", REAL)),
}
_ON_FORMULAS: dict[type, Any] = {
    **dict.fromkeys([sympy.And, language.And], a.both),
    **dict.fromkeys([sympy.Or, language.Or], a.either),
    **dict.fromkeys([sympy.Not, language.Not], a.negation),
    **dict.fromkeys([sympy.Implies, language.Implies], a.implies),
}
_CONSTANTS = {sympy.true: TRUE, sympy.false: FALSE, sympy.E: a.exp(ONE), sympy.pi: node("pi", (), REAL)}
# Evaluated in ball arithmetic; to a proof they are unknown functions.
_SPECIAL = (sympy.sin, sympy.cos, sympy.polylog, sympy.zeta)
# SymPy simplifies by these, but they would not be among the hypotheses that a use of the claim checks.
_UNREAD_KINDS = ("zero", "even", "odd", "prime", "composite", "irrational", "imaginary", "infinite")
_QUANTIFIERS = (language.ForAll, language.Exists, language.Sup, language.Inf)
_TOTALS = (language.Sum, language.Integral, language.Mean, language.Largest, language.Product, language.Bind)


def read(value: Any, sort: Sort | None = None) -> Term:
    """The term for a SymPy object, which must fit `sort` if one is given."""
    try:
        term = _read(language.expression(value))
    except sympy.SympifyError:
        raise InputError(f"{value!r} is not a SymPy expression") from None
    if sort is not None and not fits(term.sort, sort):
        raise InputError(f"{value} must be of sort {sort}, but is of sort {term.sort}")
    return term


def read_variable(value: Any, sort: Sort | None = None) -> Term:
    if not isinstance(value, sympy.Symbol) or sort not in (None, language.sort_of(value)):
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
        if kinds := [kind for kind in _UNREAD_KINDS if expr.assumptions0.get(kind)]:
            raise InputError(f"the symbol {name} is declared {kinds[0]}; state that as a hypothesis")
        if expr.is_integer is False:
            raise InputError(f"the symbol {name} is declared no integer; state that as a hypothesis")
        return variable(name, language.sort_of(expr))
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
    if kind in (*_QUANTIFIERS, *_TOTALS, language.Fn, language.Derivative):
        _check_bound(args[0], term, kind in _QUANTIFIERS)
    return term


def _check_bound(symbols: Any, binder: Term, quantified: bool) -> None:
    """A bound variable must mean what it prints as: no hidden sign, and no namesake that stays free."""
    for symbol in symbols if isinstance(symbols, sympy.Tuple) else [symbols]:
        if quantified and (symbol.is_nonnegative or symbol.is_nonpositive or symbol.is_nonzero):
            raise InputError(f"the bound symbol {symbol} must not declare a sign; state it as a condition")
        if any(x.data == symbol.name and x.sort != language.sort_of(symbol) for x in binder.free):
            raise InputError(f"two different symbols are named {symbol}, and only one of them is bound")


def _read_form(expr: sympy.Basic) -> Term:
    match type(expr), expr.args:
        case language.Apply, (head, *args):
            function = _of_kind(head, "function")
            return apply(function, *_arguments(expr, args, function.sort[1:]))
        case language.If, (condition, then, otherwise):
            return a.choice(read(condition, BOOLEAN), *_alike(then, otherwise))
        case sympy.Piecewise, ((then, condition), *rest) if expr.args[-1][1] is sympy.true:
            return read(language.If(condition, then, sympy.Piecewise(*rest)) if rest else then)
        case language.Fn, (bound, body):
            return bind("fn", _variables(bound), read(body, REAL))
        case language.ForAll, (bound, condition, body):
            return for_all(_variables(bound), a.implies(read(condition, BOOLEAN), read(body, BOOLEAN)))
        case language.Exists, (bound, body):
            return a.negation(for_all(_variables(bound), a.negation(read(body, BOOLEAN))))
        case language.Sum, (j, low, high, body):
            limits = read(low, INTEGER), read(high, INTEGER)
            return bind("sum", [read_variable(j, INTEGER)], read(body, REAL), *limits)
        case language.Integral, (x, low, high, body):
            return bind("integral", [read_variable(x, REAL)], *(read(e, REAL) for e in (body, low, high)))
        case language.Derivative, (x, point, body):
            return bind("derivative", [read_variable(x, REAL)], read(body, REAL), read(point, REAL))
        case language.Sup, (x, condition, body):
            return bind("sup", [read_variable(x)], read(body, REAL), read(condition, BOOLEAN))
        case language.Inf, (x, condition, body):
            return a.negative(read(language.Sup(x, condition, -body)))
        case language.Largest, (j, high, condition):
            return bind("largest", [read_variable(j, INTEGER)], read(condition, BOOLEAN), read(high, INTEGER))
        case language.Mean, (x, law, body):
            drawn = _of_kind(law, "law")
            return bind("mean", [read_variable(x, drawn.sort[1])], read(body, REAL), drawn)
        case language.Bind, (x, law, then):
            drawn = _of_kind(law, "law")
            return bind("bind", [read_variable(x, drawn.sort[1])], _of_kind(then, "law"), drawn)
        case language.Product, (i, size, law):
            return bind("product", [read_variable(i, INTEGER)], read(law, ("law", REAL)), read(size, INTEGER))
        case language.Point, (value,):
            point = read(value)
            point = point if is_number(point.sort) else _of_kind(value, "function")
            return node("point", (point,), ("law", REAL if is_number(point.sort) else point.sort))
        case language.Defines, (name, body):
            term, meaning = _alike(name, body)
            return agree(term, meaning) if term.sort[0] == "function" else a.equal(term, meaning)
        case language.Support, (law, point):
            drawn = _of_kind(law, "law")
            return support(drawn, read(point, drawn.sort[1]))
    raise InputError(f"{type(expr).__name__} with arguments {expr.args} cannot appear in a statement")


def definedness(statement: sympy.Basic) -> Term:
    """That the relations which make a statement true are defined, outside their sums and means."""
    match type(statement), statement.args:
        case language.And | sympy.And, parts:
            return a.both(*map(definedness, parts))
        case language.Implies | sympy.Implies, (premise, conclusion):
            return a.implies(read(premise), definedness(conclusion))
        case language.ForAll, (bound, condition, body):
            return for_all(_variables(bound), a.implies(read(condition), definedness(body)))
        case language.Or | sympy.Or, parts if any(definedness(part) is not TRUE for part in parts):
            return a.either(*(a.both(read(part), definedness(part)) for part in parts))
        case language.Exists, (bound, body) if (condition := definedness(body)) is not TRUE:
            return a.negation(for_all(_variables(bound), a.negation(a.both(read(body), condition))))
    return a.both(*map(defined, map(read, statement.args if statement.is_Relational else [statement])))
