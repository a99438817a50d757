"""From SymPy to goals. The raw tree is read, so each division, log and power is shown to be defined."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import comb
from typing import Any

import sympy as sp
from flint import fmpq

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number
from lagreg.prover.core import functions
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, Unproved, number, product, variable
from lagreg.prover.core.regions import (
    ABSURD,
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    RELATIONS,
    Constraint,
    Region,
    Signs,
    Unmet,
)


class Split(Unproved):
    """Reading can go on once the sign of a term is known."""

    def __init__(self, term: Quotient, parts: Sequence[Signs]) -> None:
        super().__init__(f"the sign of {term} is not known")
        self.term, self.parts = term, parts


@dataclass(frozen=True)
class Comparison:
    """`left - right` has one of `signs`. It is `denied` if it stands for the negation of a relation."""

    left: sp.Expr
    right: sp.Expr
    signs: Signs
    denied: bool = False


@dataclass(frozen=True)
class Junction:
    """All of the parts hold, or if not `every`, one of them does."""

    every: bool
    parts: tuple["Formula", ...]


Formula = Comparison | Junction


def formula(statement: sp.Basic, truth: bool = True) -> Formula:
    """A statement, or its negation, with negations moved inward and like junctions joined."""
    if statement.is_Relational:
        signs = RELATIONS[statement.rel_op]
        return Comparison(statement.lhs, statement.rhs, signs if truth else ANY - signs, not truth)
    if isinstance(statement, sp.Not):
        return formula(statement.args[0], not truth)
    if statement is sp.true or statement is sp.false:
        return Junction(bool(statement) == truth, ())
    if isinstance(statement, sp.Implies):
        every, parts = not truth, [formula(statement.args[0], not truth), formula(statement.args[1], truth)]
    elif isinstance(statement, sp.And | sp.Or):
        simplest_first = sorted(statement.args, key=lambda part: len(part.atoms(sp.Function, sp.Pow)))
        every, parts = isinstance(statement, sp.And) == truth, [formula(p, truth) for p in simplest_first]
    else:
        raise InputError(f"{statement} is not a relation, or an And, Or, Not or Implies of relations")
    return Junction(every, tuple(inner for part in parts for inner in members(part, every)))


def members(whole: Formula, every: bool = True) -> tuple[Formula, ...]:
    return whole.parts if isinstance(whole, Junction) and whole.every == every else (whole,)


def decimal_value(value: sp.Float) -> Fraction:
    """The decimal that a float prints as. One that has more digits than that was rounded already."""
    if sp.Float(str(value), precision=value._prec) != value:
        raise InputError(f"{value} is a rounded number; write it exactly, as in Rational(1, 3) or log(2)")
    return parse_number(value, "a number")


def _is_whole(expr: sp.Expr) -> bool:
    if expr.is_Add or expr.is_Mul:
        return all(map(_is_whole, expr.args))
    if expr.is_Pow:
        return bool(_is_whole(expr.base) and expr.exp.is_Integer and expr.exp > 0)
    return bool(
        expr.is_Integer or (expr.is_Symbol and expr.is_integer) or isinstance(expr, sp.floor | sp.ceiling)
    )


def _is_modest(base: Quotient, ratio: fmpq) -> bool:
    """Whether a power is small enough to multiply out."""
    power = int(abs(ratio.p))
    if base.value is not None:
        return ratio.q <= functions.SMALL and power * base.value.height_bits() < 20_000
    return ratio.q <= functions.SMALL and (
        power <= 2 or (power <= 64 and comb(len(base.top) + power - 1, power) < 400)
    )


class Reader:
    """Reads expressions in a region, which grows by the constraints that define floors."""

    def __init__(self, region: Region, values: Mapping[sp.Symbol, Quotient]) -> None:
        self.region, self.values = region, values
        self.assuming = False  # Whether to assume, rather than prove, that the expression is defined.

    def need(self, term: Quotient, signs: Signs) -> None:
        if self.assuming:
            self.region = self.region.given([(term, signs)])
        self.region.require(term, signs)

    def term(self, expr: sp.Expr) -> Quotient:
        self.region.workspace.spend(0.03)
        if expr.is_Symbol:
            return self.values[expr]
        if expr.is_Rational or expr.is_Float:
            exact = expr if expr.is_Rational else decimal_value(expr)
            return number(fmpq(exact.numerator, exact.denominator))
        if expr is sp.pi:
            return Atom.of("pi").term
        if expr is sp.E:
            return functions.exp(self.region, ONE)
        if isinstance(expr, sp.Piecewise):
            return self.guarded(lambda: self.piecewise(expr.args))
        if expr in (sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I):
            raise Unproved(f"{expr} is not a real number")
        if expr.func not in _FUNCTIONS:
            raise InputError(f"the prover does not know the function in {expr}")
        return _FUNCTIONS[expr.func](self, *[self.term(argument) for argument in expr.args])

    def exp(self, x: Quotient) -> Quotient:
        return functions.exp(self.region, x)

    def log(self, x: Quotient, base: Quotient | None = None) -> Quotient:
        self.need(x, POSITIVE)
        return functions.log(self.region, x) * (self.power(self.log(base), -ONE) if base else ONE)

    def absolute(self, x: Quotient) -> Quotient:
        return functions.absolute(self.region, x)

    def extreme(self, sign: int, choices: Iterable[Quotient]) -> Quotient:
        return reduce(lambda a, b: (a + b + self.absolute(a - b) * sign) / 2, choices)

    def floor(self, x: Quotient) -> Quotient:
        if x.value is not None:
            return number(x.value.floor())
        low, high = self.region.range(x)
        if isinstance(low, fmpq) and isinstance(high, fmpq) and low.floor() == high.floor():
            return number(low.floor())
        whole = variable(f"⌊{x}⌋").term
        constraints = [(x - whole, NONNEGATIVE), (whole + 1 - x, POSITIVE)]
        constraints += [(whole - low.floor(), NONNEGATIVE)] if isinstance(low, fmpq) else []
        self.region = self.region.given(constraints)
        return whole

    def power(self, base: Quotient, exponent: Quotient) -> Quotient:
        """A whole power takes any base. Other powers need a base of at least 0, and 0^0 is 1."""
        ratio = exponent.value
        if ratio is not None:
            if ratio.q > 1 or ratio < 0:
                self.need(base, (NONNEGATIVE if ratio.q > 1 else ANY) - (NULL if ratio < 0 else frozenset()))
            if _is_modest(base, ratio):
                root = functions.root(self.region, base, int(ratio.q)) if ratio.q > 1 else base
                return root ** int(ratio.p)
        if ratio is None:
            self.region.require(base, NONNEGATIVE)  # Never assumed: the exponent may be whole.
        if self.region.holds(base, POSITIVE, thorough=True):
            return self.exp(exponent * functions.log(self.region, base))
        if ratio is not None and ratio.q == 1 and self.region.holds(base, NEGATIVE):
            return self.power(-base, exponent) * (-1) ** int(ratio.p % 2)
        if not self.region.holds(base, NULL):
            raise Split(base, [NEGATIVE, NULL, POSITIVE])
        self.need(exponent, NONNEGATIVE)
        return ONE - functions.step(self.region, exponent)

    def guarded(self, read: Callable[[], Quotient]) -> Quotient:
        """Read a part that need not be defined for the whole to be, and so assume nothing about it."""
        former, self.assuming = self.assuming, False
        try:
            return read()
        finally:
            self.assuming = former

    def choose(
        self, test: Quotient, then: Callable[[], Quotient], otherwise: Callable[[], Quotient]
    ) -> Quotient:
        """One of two terms, as `test` is 1 or 0. The one that is not chosen need not be defined."""
        if test in (ZERO, ONE):
            return then() if test == ONE else otherwise()
        try:
            return test * then() + (ONE - test) * otherwise()
        except Unmet as error:
            steps = [atom.argument for atom in test.atoms if atom.kind == "step"]
            raise Split(steps[0], [POSITIVE, NONPOSITIVE]) from error

    def piecewise(self, pieces: Sequence[Any]) -> Quotient:
        if not pieces:
            raise Unmet(ABSURD)
        value, condition = pieces[0]
        return self.choose(
            self.truth(formula(condition)), lambda: self.term(value), lambda: self.piecewise(pieces[1:])
        )

    def truth(self, whole: Formula) -> Quotient:
        """A term that is 1 where the formula holds and 0 elsewhere."""
        if isinstance(whole, Comparison):
            gap, signs = self.gap(whole), whole.signs
            above, below = (functions.step(self.region, side) for side in (gap, -gap))
            level = int(0 in signs)
            return above * ((1 in signs) - level) + below * ((-1 in signs) - level) + level
        if not whole.parts:
            return ONE if whole.every else ZERO
        branches = [
            lambda: self.truth(Junction(whole.every, whole.parts[1:])),
            lambda: ZERO if whole.every else ONE,
        ]
        return self.choose(self.truth(whole.parts[0]), *(branches if whole.every else branches[::-1]))

    def gap(self, comparison: Comparison) -> Quotient:
        sides = [self.term(comparison.left), -self.term(comparison.right)]
        return functions.merged(self.region.total(sides))

    def constraint(self, whole: Formula, strict: bool = False) -> Constraint:
        """An equivalent constraint. Between whole numbers, the form that says more, or less if `strict`."""
        if isinstance(whole, Junction):
            return self.truth(whole), POSITIVE
        gap, signs = self.gap(whole), whole.signs
        if (
            _is_whole(whole.left)
            and _is_whole(whole.right)
            and signs not in (NULL, NONZERO)
            and strict == (0 in signs)
        ):
            return gap + sum(signs) * (1 if strict else -1), signs ^ NULL
        return gap, signs


_FUNCTIONS: dict[Any, Any] = {
    sp.Add: lambda reader, *terms: reader.region.total(terms),
    sp.Mul: lambda _, *terms: product(terms),
    sp.Pow: Reader.power,
    sp.exp: Reader.exp,
    sp.log: Reader.log,
    sp.Abs: Reader.absolute,
    sp.Max: lambda reader, *choices: reader.extreme(1, choices),
    sp.Min: lambda reader, *choices: reader.extreme(-1, choices),
    sp.floor: Reader.floor,
    sp.ceiling: lambda reader, x: -reader.floor(-x),
    sp.cosh: lambda reader, x: (reader.exp(x) + reader.exp(-x)) / 2,
    sp.sinh: lambda reader, x: (reader.exp(x) - reader.exp(-x)) / 2,
    sp.tanh: lambda reader, x: (reader.exp(x * 2) - 1) / (reader.exp(x * 2) + 1),
}
