"""Arithmetic and connectives in normal form. Each rewrite holds for all values, with 1/0 = 0."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from lagreg.logic.signs import POSITIVE, at_most_one, below_one, sign
from lagreg.logic.terms import (
    BOOLEAN,
    FALSE,
    INTEGER,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Sort,
    Term,
    is_number,
    node,
    number,
)

LARGEST_EXPANDED_POWER = 1000


def _joined(terms: Iterable[Term]) -> Sort:
    return INTEGER if all(term.sort == INTEGER for term in terms) else REAL


def operands(op: str, *terms: Term) -> list[Term]:
    """The terms, with those that are themselves `op` opened up."""
    return [part for term in terms for part in (term.args if term.op == op else (term,))]


def _assemble(op: str, args: list[Term], empty: Term) -> Term:
    if len(args) < 2:
        return args[0] if args else empty
    return node(op, tuple(args), BOOLEAN if empty.sort == BOOLEAN else _joined(args))


def coefficient(term: Term) -> tuple[Fraction, Term]:
    """The term as a rational number times the rest."""
    factors = operands("mul", term)
    rational = next((factor.data for factor in factors if factor.op == "number"), Fraction(1))
    return rational, _assemble("mul", [factor for factor in factors if factor.op != "number"], ONE)


def _scaled(rational: Fraction, rest: Term) -> Term:
    if rational == 1:
        return rest
    if rest is ONE or rational == 0:
        return number(rational)
    if rest.op == "add":
        return add(*(_scaled(rational * c, part) for c, part in map(coefficient, rest.args)))
    return _assemble("mul", [number(rational), *operands("mul", rest)], ONE)


def add(*terms: Term) -> Term:
    totals: dict[Term, Fraction] = {}
    for rational, rest in map(coefficient, operands("add", *terms)):
        totals[rest] = totals.get(rest, 0) + rational
    return _assemble("add", [_scaled(total, rest) for rest, total in totals.items() if total], ZERO)


def negative(term: Term) -> Term:
    return mul(number(-1), term)


def subtract(left: Term, right: Term) -> Term:
    return add(left, negative(right))


def _content(term: Term) -> tuple[Fraction, Term]:
    """A sum as a positive rational times a sum with coprime integer coefficients."""
    rationals = [coefficient(part)[0] for part in term.args]
    top, bottom = math.gcd(*(c.numerator for c in rationals)), math.lcm(*(c.denominator for c in rationals))
    return Fraction(top, bottom), _scaled(Fraction(bottom, top), term)


def _powers(terms: Iterable[Term]) -> tuple[Fraction, dict[Term, int]]:
    rational, powers = Fraction(1), dict[Term, int]()
    for factor in operands("mul", *terms):
        if factor.op == "number":
            rational *= factor.data
            continue
        base, exponent = (factor.args[0], factor.data) if factor.op == "monomial" else (factor, 1)
        if base.op == "add":
            content, base = _content(base)
            rational *= content**exponent
        powers[base] = powers.get(base, 0) + exponent
    return rational, powers


def mul(*terms: Term) -> Term:
    rational, powers = _powers(terms)
    for base in powers:
        if base.op == "inverse" and base.args[0] in powers and sign(base.args[0]) == POSITIVE:
            shared = min(powers[base], powers[base.args[0]])
            powers[base] -= shared
            powers[base.args[0]] -= shared
    factors = [base if n == 1 else node("monomial", (base,), base.sort, n) for base, n in powers.items() if n]
    if any(factor.op == "monomial" and factor.args[0].op == "exp" for factor in factors):
        merged = (
            exp(mul(number(n), base.args[0])) if base.op == "exp" else power(base, number(n))
            for base, n in powers.items()
        )
        return mul(number(rational), *merged)
    return _scaled(rational, _assemble("mul", factors, ONE))


def inverse(term: Term) -> Term:
    rational, powers = _powers([term])
    factors = [number(1 / rational if rational else 0)]
    for base, exponent in powers.items():
        if base.op == "inverse":
            factors += [base.args[0]] * exponent
        elif base.op == "exp":
            factors += [exp(negative(base.args[0]))] * exponent
        else:
            factors += [node("inverse", (base,), REAL)] * exponent
    return mul(*factors) if rational else node("inverse", (ZERO,), REAL)


def power(base: Term, exponent: Term) -> Term:
    if exponent.op == "number" and exponent.sort == INTEGER and abs(exponent.data) <= LARGEST_EXPANDED_POWER:
        return mul(*[base if exponent.data > 0 else inverse(base)] * abs(int(exponent.data)))
    if base.op == "exp":
        return exp(mul(base.args[0], exponent))
    return ONE if base is ONE else node("power", (base, exponent), REAL)


def exp(term: Term) -> Term:
    return ONE if term is ZERO else node("exp", (term,), REAL)


def log(term: Term) -> Term:
    return ZERO if term is ONE else term.args[0] if term.op == "exp" else node("log", (term,), REAL)


def absolute(term: Term) -> Term:
    if term.op == "number":
        return number(abs(term.data))
    return term if sign(term) else node("abs", (term,), term.sort)


def floor(term: Term) -> Term:
    if term.op == "number":
        return number(math.floor(term.data))
    return term if term.sort == INTEGER else node("floor", (term,), INTEGER)


def maximum(left: Term, right: Term) -> Term:
    for small, large in ((left, right), (right, left)):
        if is_evident(at_most(small, large)):
            return large
    return node("max", (left, right), _joined((left, right)))


def minimum(left: Term, right: Term) -> Term:
    for small, large in ((left, right), (right, left)):
        if is_evident(at_most(small, large)):
            return small
    return node("min", (left, right), _joined((left, right)))


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition is TRUE or then is otherwise:
        return then
    if condition is FALSE or is_evident(negation(condition)):
        return otherwise
    if is_evident(condition):
        return then
    if condition.op == "not":
        return choice(condition.args[0], otherwise, then)
    if then.sort == BOOLEAN:
        return both(implies(condition, then), either(condition, otherwise))
    sort = _joined((then, otherwise)) if is_number(then.sort) else then.sort
    return node("if", (condition, then, otherwise), sort)


def is_evident(formula: Term) -> bool:
    """Whether it compares a term with 0 or 1, and holds by the shape of that term."""
    denied = formula.op == "not"
    relation = formula.args[0] if denied else formula
    if relation.op == "eq" and denied:
        return ZERO in relation.args and any(sign(side) == POSITIVE for side in relation.args)
    if relation.op != "le":
        return formula is TRUE
    left, right = relation.args
    if denied:
        return (right is ZERO and sign(left) == POSITIVE) or (left is ONE and below_one(right))
    return (left is ZERO and bool(sign(right))) or (right is ONE and at_most_one(left))


def at_most(left: Term, right: Term) -> Term:
    gap = subtract(right, left)
    return (TRUE if gap.data >= 0 else FALSE) if gap.op == "number" else node("le", (left, right), BOOLEAN)


def below(left: Term, right: Term) -> Term:
    return negation(at_most(right, left))


def between(low: Term, term: Term, high: Term) -> Term:
    return both(at_most(low, term), at_most(term, high))


def equal(left: Term, right: Term) -> Term:
    if left is right:
        return TRUE
    if left.sort == BOOLEAN:
        return both(implies(left, right), implies(right, left))
    if is_number(left.sort) and (gap := subtract(left, right)).op == "number":
        return TRUE if gap is ZERO else FALSE
    return node("eq", (left, right), BOOLEAN)


def negation(formula: Term) -> Term:
    if formula in (TRUE, FALSE):
        return FALSE if formula is TRUE else TRUE
    return formula.args[0] if formula.op == "not" else node("not", (formula,), BOOLEAN)


def both(*formulas: Term) -> Term:
    parts = list(dict.fromkeys(operands("and", *formulas)))
    return FALSE if FALSE in parts else _assemble("and", parts, TRUE)


def either(*formulas: Term) -> Term:
    parts = list(dict.fromkeys(operands("or", *formulas)))
    return TRUE if TRUE in parts else _assemble("or", parts, FALSE)


def implies(premise: Term, conclusion: Term) -> Term:
    return either(negation(premise), conclusion)


def need(condition: Term, purpose: Any = None) -> Term:
    """The condition, marked as the part of a larger formula that is to be shown. The rest says where."""
    if condition.op == "and":
        return both(*(need(part, purpose) for part in condition.args))
    if any(map(is_evident, operands("or", condition))):
        return TRUE
    return node("need", (condition,), BOOLEAN, purpose)
