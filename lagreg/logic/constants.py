"""Bounds on constants such as log(2). Arb proposes them, and exact arithmetic proves those that are used."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from math import prod

from flint import arb, fmpq

from lagreg.arithmetic.balls import NAN, power
from lagreg.arithmetic.precision import precision
from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import Between
from lagreg.kernel.terms import Rejected, Term, number
from lagreg.kernel.theorems import Theorem
from lagreg.logic.enclosures import Enclosures
from lagreg.logic.facts import Fact, follows

DIGITS = 12


_OPERATIONS: dict[str, Callable[..., arb]] = {
    "pi": arb.pi,
    "add": lambda *parts: sum(parts, arb(0)),
    "mul": lambda *parts: prod(parts, start=arb(1)),
    "inverse": lambda x: 1 / x,
    "power": power,
    "abs": abs,
    **{name: getattr(arb, name) for name in ("exp", "log", "min", "max", "floor")},
}


def operation_on_balls(term: Term) -> Callable[..., arb]:
    """The term's own operation. It gives NaN where that may be undefined, and if it is not scalar."""
    if term.op == "number":
        return lambda: arb(fmpq(term.data.numerator, term.data.denominator))
    operation = partial(_raised, term.data) if term.op == "monomial" else _OPERATIONS.get(term.op)
    return lambda *args: operation(*args) if operation and all(map(arb.is_finite, args)) else NAN


def _raised(times: int, x: arb) -> arb:
    return power(x, arb(times))


def _ball(term: Term) -> arb:
    return operation_on_balls(term)(*map(_ball, term.args)) if term.op != "floor" else NAN


@cache
def enclosed(term: Term) -> Fact | None:
    """That a constant lies between two decimals, unless it is undefined, huge or not scalar."""
    with precision(128):
        value = _ball(term) * 10**DIGITS
        if not abs(value) < 1e30:
            return None
        ends = value.lower().floor().unique_fmpz(), value.upper().ceil().unique_fmpz()
    low, high = (number(Fraction(int(end), 10**DIGITS)) for end in ends)
    return Fact(Between(low, term, high), lambda: _certified(low, term, high))


def _certified(low: Term, term: Term, high: Term) -> Theorem:
    for bits in (64, 128, 512):
        ends = Enclosures(bits)(term)
        if len(ends) == 2 and low.data <= ends[1].value and -ends[-1].value <= high.data:
            with suppress(Rejected):
                return follows(Between(low, term, high), ends[1].fact, ends[-1].fact).theorem
    return kernel.oracle("arb", Between(low, term, high))
