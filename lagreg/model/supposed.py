"""What the constants would be if some of them had other values. Nothing here is proved."""

from collections.abc import Mapping
from functools import cache, wraps
from types import ModuleType
from typing import Any

import sympy as sp

from lagreg.model import constants
from lagreg.model.catalogue import Constant, arguments_of, formula_at

_PLAIN = 200


class Held(sp.Dummy):
    """A value that SymPy must leave alone, as it would work out exp(10⁵⁰ log 2) digit by digit."""

    value: sp.Expr

    @property
    def free_symbols(self) -> set[Any]:
        return set(self.value.free_symbols)


@cache
def held(value: sp.Expr) -> sp.Expr:
    """Small fractions are harmless, and formulas read better with them worked in."""
    if value.is_Rational and max(abs(value.p), value.q) <= _PLAIN:
        return value
    stand_in = Held(real=True)
    stand_in.value = value
    return stand_in


def released(formula: sp.Expr, values: Mapping[sp.Symbol, Any] | None = None) -> sp.Expr:
    """With nothing `Held`, these values put for their symbols, and only fractions worked out."""
    if isinstance(formula, Held):
        return released(formula.value, values)
    if not formula.has(Held, *(values or ())):
        return formula
    if values and formula in values:
        return sp.sympify(values[formula], strict=True)
    parts = [released(part, values) for part in formula.args]
    if formula.is_Add or formula.is_Mul:
        fractions, others = sp.sift(parts, lambda part: bool(part.is_Rational), binary=True)
        parts = [formula.func(*fractions), *others]
    is_fraction = formula.is_Pow and parts[0].is_Rational and parts[1] == -1
    return formula.func(*parts, evaluate=is_fraction)


class Supposition:
    """`book` is the module `constants` as it would be with the `given` values in place of ours."""

    def __init__(self, given: Mapping[Constant, sp.Expr]) -> None:
        self.given = dict(given)
        self.book = _reloaded({c.own_name: value for c, value in given.items()}) if given else constants

    def formula(self, constant: Constant) -> sp.Expr:
        return formula_at(self.book, constant.own_name)

    def moves(self, constant: Constant) -> bool:
        return bool(self.given) and self.formula(constant) != constant.formula


NOTHING = Supposition({})


def _reloaded(values: Mapping[str, sp.Expr]) -> ModuleType:
    """A private copy of `constants`, in which these names get these values where they are defined."""
    book = ModuleType(constants.__name__)

    class Names(dict[str, Any]):
        def __setitem__(self, name: str, defined: Any) -> None:
            setattr(book, name, _replaced(defined, values[name]) if name in values else defined)

    # The code is our own. A supposed value is only ever data.
    exec(constants.__loader__.get_code(constants.__name__), vars(book), Names())  # type: ignore[union-attr]
    return book


def _replaced(defined: Any, value: sp.Expr) -> Any:
    if isinstance(defined, sp.Expr):
        return held(value)
    letters = arguments_of(defined)

    @wraps(defined)
    def supposed(*arguments: Any) -> sp.Expr:
        # A further argument is `single`, the reading that derives all from the one C_B of Theorem 4.5.
        if any(arguments[len(letters) :]):
            return defined(*arguments)
        return held(released(value, dict(zip(letters, arguments, strict=False))))

    return supposed
