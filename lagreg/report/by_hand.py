"""A relation with the values of an instance put in and its definitions unfolded, for a pocket calculator."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number
from lagreg.claims.record import Claim
from lagreg.evidence.trials import Reading, trial
from lagreg.statements import forms

_MOST_TERMS, _MOST_STEPS, _MOST_OPERATIONS = 4, 5000, 60
_LARGEST_NUMBER, _LARGEST_EXPONENT = 10**12, 100
_CONNECTIVES = {forms.And: sympy.And, forms.Or: sympy.Or, forms.Not: sympy.Not}


class _TooHard(Exception):
    """This is no work for a hand."""


def _value(text: str, *indices: int) -> Any:
    """A number, or an entry of a list or a matrix, from the text of an instance."""
    for index, separator in zip(indices, ";,"[-len(indices) :], strict=False):
        entries = text.split(separator)
        text = entries[index - 1] if 1 <= index <= len(entries) else "0"
    try:
        return sympy.Rational(parse_number(text, "a value"))
    except InputError:
        raise _TooHard from None


def _range(first: Any, last: Any) -> sympy.Range:
    if last - first >= _MOST_TERMS:
        raise _TooHard
    return sympy.Range(first, last + 1)


def _check_size(values: list[Any], largest: int) -> None:
    """SymPy would also try to write out a tower of powers."""
    if any(max(abs(x.p), x.q) > largest for x in sympy.Tuple(*values).atoms(sympy.Rational)):
        raise _TooHard


class _Calculator:
    def __init__(self, claim: Claim) -> None:
        self.definitions = {definition.signature: definition for definition in claim.definitions}
        self.steps = 0

    def value(self, written: Any, scope: Mapping[Any, Any]) -> Any:
        """A SymPy number or truth value, or a Python function that gives one."""
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise _TooHard
        value, args = partial(self.value, scope=scope), written.args
        match written:
            case sympy.Symbol():
                return scope[written]
            case forms.Fn():
                bound = args[0] if isinstance(args[0], sympy.Tuple) else [args[0]]
                return lambda *at: self.value(args[1], {**scope, **dict(zip(bound, at, strict=True))})
            case forms.Apply():
                return value(args[0])(*map(value, args[1:]))
            case forms.If() if (holds := value(args[0])) in (sympy.true, sympy.false):
                return value(args[1] if holds else args[2])
            case forms.Sum():
                indices = _range(value(args[1]), value(args[2]))
                return sympy.Add(*(self.value(args[3], {**scope, args[0]: i}) for i in indices))
            case forms.Largest():
                indices = _range(1, value(args[1]))
                return sympy.Max(0, *(i for i in indices if self.value(args[2], {**scope, args[0]: i})))
            case forms.Form() if hasattr(written, "signature"):
                return self._unfolded(self.definitions[written.signature], list(map(value, args)))
            case forms.Form() if type(written) not in _CONNECTIVES:
                raise _TooHard
        values = list(map(value, args))
        _check_size(values, _LARGEST_NUMBER)
        _check_size(values[-1:] if isinstance(written, sympy.Pow | sympy.exp) else [], _LARGEST_EXPONENT)
        return _CONNECTIVES.get(type(written), written.func)(*values) if args else written

    def _unfolded(self, definition: Claim, values: list[Any]) -> Any:
        """A term that does not unfold, such as a series, keeps its name if its arguments are numbers."""
        try:
            if definition.equation is None:
                raise _TooHard
            term, body = definition.equation.args
            return self.value(body, dict(zip(term.args, values, strict=True)))
        except _TooHard:
            if not all(isinstance(value, sympy.Rational) for value in values):
                raise
            return definition(*values)


def _agrees(claim: Claim, relation: Any, reading: Reading) -> bool:
    """Whether it fails too, with the sides that the check found."""
    [again] = trial(replace(claim, given=(), states=relation, informative=True), {}).readings
    pairs = (again.lhs, reading.lhs), (again.rhs, reading.rhs)
    return again.truth is reading.truth and all(x and y and x.ball().overlaps(y.ball()) for x, y in pairs)


def with_values(claim: Claim, relation: Any, shown: Mapping[str, str], reading: Reading) -> Any | None:
    """`relation` of `claim` at the instance `shown`, where it had this `reading`. None if it is too long."""
    try:
        scope = {
            x: partial(_value, shown[x.name]) if isinstance(x, forms.Variable) else _value(shown[x.name])
            for x in relation.atoms(sympy.Symbol)
            if x.name in shown
        }
        calculator = _Calculator(claim)
        filled = relation.func(*(calculator.value(side, scope) for side in relation.args), evaluate=False)
        _check_size([filled], _LARGEST_NUMBER)
    except (
        _TooHard,
        TypeError,
        KeyError,
        RecursionError,
    ):  # SymPy's TypeError: it cannot decide a comparison
        return None
    is_short = sum(1 for _ in sympy.preorder_traversal(filled)) <= _MOST_OPERATIONS
    return filled if is_short and _agrees(claim, filled, reading) else None
