"""Sums, products and connectives in a standard order. To the kernel, the result is the same term."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any

from lagreg.kernel.notation import FALSE, ONE, TRUE, ZERO
from lagreg.kernel.sameness import LARGEST_POWER
from lagreg.kernel.terms import BINDERS, BOOLEAN, INTEGER, Term, is_number, node, number, variable

COMMUTATIVE = {"add", "mul", "and", "or", "min", "max", "eq"}
_KEY, _UNIT = attrgetter("key"), Fraction(1)
MINUS_ONE = number(-1)


def _ordered(op: str, args: Iterable[Term], data: Any = None) -> Term:
    return node(op, *(sorted(args, key=_KEY) if op in COMMUTATIVE else args), data=data)


def operands(op: str, *terms: Term) -> list[Term]:
    """The terms, with those that are themselves `op` opened up."""
    return [part for term in terms for part in (term.args if term.op == op else (term,))]


def _assemble(op: str, args: list[Term], empty: Term) -> Term:
    return _ordered(op, args) if len(args) > 1 else args[0] if args else empty


@cache
def coefficient(term: Term) -> tuple[Fraction, Term]:
    """The term as a rational number times the rest."""
    factors = operands("mul", term)
    rational = math.prod((factor.data for factor in factors if factor.op == "number"), start=_UNIT)
    return rational, _assemble("mul", [factor for factor in factors if factor.op != "number"], ONE)


def _scaled(rational: Fraction, rest: Term) -> Term:
    if rational == 1:
        return rest
    if rest is ONE or rational == 0:
        return number(rational)
    if rest.op == "add":
        return add(*(_scaled(rational * c, part) for c, part in map(coefficient, rest.args)))
    return _assemble("mul", [number(rational), *operands("mul", rest)], ONE)


@cache
def add(*terms: Term) -> Term:
    alike: dict[Term, list[Term]] = {}
    for term in operands("add", *terms):
        alike.setdefault(coefficient(term)[1], []).append(term)
    totals = (
        parts[0] if len(parts) == 1 else _scaled(Fraction(sum(coefficient(part)[0] for part in parts)), rest)
        for rest, parts in alike.items()
    )
    return _assemble("add", [total for total in totals if total is not ZERO], ZERO)


def negative(term: Term) -> Term:
    return product(MINUS_ONE, term)


def subtract(left: Term, right: Term) -> Term:
    return add(left, negative(right))


@cache
def _content(term: Term) -> tuple[Fraction, Term]:
    """A sum as a positive rational times a sum with coprime integer coefficients."""
    rationals = [coefficient(part)[0] for part in term.args]
    top, bottom = math.gcd(*(c.numerator for c in rationals)), math.lcm(*(c.denominator for c in rationals))
    return Fraction(top, bottom), _scaled(Fraction(bottom, top), term)


def powers(*terms: Term) -> tuple[Fraction, dict[Term, int]]:
    """A product as a rational number, and the exponent of each other factor."""
    rational, exponents = _UNIT, dict[Term, int]()
    for factor in operands("mul", *terms):
        if factor.op == "number":
            rational *= factor.data
            continue
        base, exponent = (factor.args[0], factor.data) if factor.op == "monomial" else (factor, 1)
        if base.op == "add":
            content, base = _content(base)
            rational *= content**exponent
        exponents[base] = exponents.get(base, 0) + exponent
    return rational, exponents


def from_powers(rational: Fraction, exponents: Mapping[Term, int]) -> Term:
    factors = [base if n == 1 else node("monomial", base, data=n) for base, n in exponents.items() if n]
    return _scaled(rational, _assemble("mul", factors, ONE))


@cache
def product(*terms: Term) -> Term:
    return from_powers(*powers(*terms))


def _constant_gap(left: Term, right: Term) -> Fraction | None:
    """right - left, if the two differ only in a number."""
    sides = operands("add", left), operands("add", right)
    first, second = ([part for part in side if part.op != "number"] for side in sides)
    if first != second:
        return None
    low, high = (sum(part.data for part in side if part.op == "number") for side in sides)
    return Fraction(high - low)


def at_most(left: Term, right: Term) -> Term:
    gap = _constant_gap(left, right)
    return left <= right if gap is None else TRUE if gap >= 0 else FALSE


def below(left: Term, right: Term) -> Term:
    return negation(at_most(right, left))


def equal(left: Term, right: Term) -> Term:
    if left.sort == BOOLEAN:
        return both(implies(left, right), implies(right, left))
    if is_number(left.sort) and (gap := _constant_gap(left, right)) is not None:
        return FALSE if gap else TRUE
    return TRUE if left is right else _ordered("eq", (left, right))


def negation(formula: Term) -> Term:
    if formula is TRUE or formula is FALSE:
        return FALSE if formula is TRUE else TRUE
    return formula.args[0] if formula.op == "not" else node("not", formula)


def both(*formulas: Term) -> Term:
    parts = list(dict.fromkeys(operands("and", *formulas)))
    return FALSE if FALSE in parts else _assemble("and", parts, TRUE)


def either(*formulas: Term) -> Term:
    parts = list(dict.fromkeys(operands("or", *formulas)))
    return TRUE if TRUE in parts else _assemble("or", parts, FALSE)


def implies(premise: Term, conclusion: Term) -> Term:
    return either(negation(premise), conclusion)


@cache
def height(term: Term) -> int:
    """The depth of nested binders."""
    return max((height(arg) + (i < BINDERS.get(term.op, 0)) for i, arg in enumerate(term.args)), default=0)


@cache
def _renamed(term: Term, old: Term, new: Term) -> Term:
    if term is old:
        return new
    return _ordered(term.op, [_renamed(x, old, new) if old in x.free else x for x in term.args], term.data)


def _bound(op: str, variables: Sequence[Term], args: Sequence[Term]) -> Term:
    """Bound names come from the nesting depth, so that terms which differ only in them are one object."""
    scoped, unscoped = args[: BINDERS[op]], args[BINDERS[op] :]
    depth = max(map(height, scoped))
    names = tuple(variable(f"#{depth}.{i}", old.sort) for i, old in enumerate(variables))
    for old, new in zip(variables, names, strict=True):
        scoped = [_renamed(arg, old, new) if old in arg.free else arg for arg in scoped]
    return node(op, *scoped, *unscoped, data=names)


_CONSTRUCTORS: dict[str, Any] = {"add": add, "mul": product, "le": at_most, "eq": equal}
_CONSTRUCTORS |= {"not": negation, "and": both, "or": either}


def tidied(op: str, args: Sequence[Term], data: Any) -> Term:
    """The node over arguments that are tidy already."""
    if op in _CONSTRUCTORS:
        return _CONSTRUCTORS[op](*args)
    if op in BINDERS:
        return _bound(op, data, args)
    if op == "monomial":
        return product(*[args[0]] * data)
    if op == "inverse" and args[0].op == "number" and args[0] is not ZERO:
        return number(1 / args[0].data)
    if (
        op == "power"
        and args[1].op == "number"
        and args[1].sort == INTEGER
        and 0 <= args[1].data <= LARGEST_POWER
    ):
        return product(*[args[0]] * int(args[1].data))
    return _ordered(op, args, data)
