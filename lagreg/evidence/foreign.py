"""The one door for values from evaluators and from the callables of an instance."""

import numbers
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, fmpq, fmpz

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number
from lagreg.evidence.ball import Ball, converted
from lagreg.evidence.quadrature import Atoms
from lagreg.evidence.trust import is_trusted
from lagreg.evidence.values import (
    ESTIMATED,
    Assuming,
    Structured,
    Table,
    Truth,
    Unresolved,
    compared,
    exact,
)
from lagreg.kernel.terms import BOOLEAN, REAL, Sort, is_number


def as_given(values: Sequence[Any], sorts: Sequence[Sort]) -> list[Any]:
    """A real that is whole stays a fraction, since Python would divide two ints in floats."""
    return [fmpq(x) if sort == REAL and type(x) is int else x for x, sort in zip(values, sorts, strict=True)]


@dataclass(frozen=True)
class Door:
    """Turns what a function returns into a value of a sort, and adds to `marks` what that rests on.

    An instance may be any function, so whatever it gives at exact points is right, and its floats stand
    for their decimals, though they certify nothing. An evaluator must give one particular value.
    """

    marks: list[str]
    for_instance: bool = False
    trusted: bool = False  # what made the function is trusted

    def call(self, function: Callable[..., Any], arguments: Sequence[Any], sort: Sort) -> Any:
        try:
            value = function(*converted(arguments, Ball))
        except InputError as error:
            raise Unresolved(str(error)) from None
        except ZeroDivisionError:
            raise Unresolved("an evaluator or a callable divides by zero") from None
        if value is NotImplemented:
            return value
        trusted = self.trusted or is_trusted(function)
        if not (trusted or (self.for_instance and all(isinstance(x, int | fmpq) for x in arguments))):
            self.marks.append(ESTIMATED)
        return Door(self.marks, self.for_instance, trusted).received(value, sort)

    def received(self, value: Any, sort: Sort) -> Any:
        if isinstance(value, Assuming):
            self.marks.extend(value.ids)
            return self.received(value.value, sort)
        if sort == BOOLEAN and isinstance(value, Truth | bool | np.bool_):
            return value if isinstance(value, Truth) else Truth.TRUE if value else Truth.FALSE
        if is_number(sort):
            return self._number(value)
        if sort[0] == "law" and callable(value):
            return lambda order: self.call(value, [order], ("atoms", sort[1]))
        if sort[0] == "atoms":
            return self._atoms(value, sort[1])
        if sort[0] == "function" and isinstance(value, Structured):
            return converted(value, arb)
        if sort[0] == "function" and callable(value):
            return lambda *points: self.call(value, as_given(points, sort[2:]), REAL)
        if sort[0] == "function" and isinstance(value, list | tuple | np.ndarray):
            return Table(self._rows(value, len(sort) - 2))
        raise TypeError(f"an evaluator returned {value!r}, where a value of sort {sort} is needed")

    def _rows(self, value: Any, depth: int) -> Any:
        return tuple(self._rows(row, depth - 1) for row in value) if depth else self.received(value, REAL)

    def _number(self, value: Any) -> Any:
        match value:
            case arb():
                return arb(value)
            case fmpq():
                return value
            case int() | fmpz() | np.bool_() if not isinstance(value, Truth):
                return int(value)
            case Enclosure():
                self.marks.extend([] if value.basis == "certified" else [ESTIMATED])
                return value.ball()
            case numbers.Rational() if not isinstance(value, Truth):
                return exact(Fraction(int(value.numerator), int(value.denominator)))
            case numbers.Real() if self.for_instance:
                self.marks.append(ESTIMATED)
                return exact(parse_number(value, "a value of an instance"))
            case numbers.Real():
                raise TypeError("an evaluator returned a float with no error bound; use Enclosure.around")
        raise TypeError(f"an evaluator or a callable returned {value!r}, where a number is needed")

    def _atoms(self, listed: Any, sort: Sort) -> Atoms:
        atoms = [(self.received(weight, REAL), self.received(point, sort)) for weight, point in listed]
        weights = [weight for weight, _ in atoms]
        if any(weight < 0 for weight in weights) or compared(sum(weights), 1, equality=True) < Truth.TIGHT:
            raise Unresolved("the weights of a law must be nonnegative and sum to 1")
        return atoms
