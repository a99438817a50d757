"""Comparisons of polynomials with 0. Each can be proved on demand, by one identity from earlier ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from math import prod
from operator import or_
from typing import Any

from flint import fmpq

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import FALSE, ONE, ZERO, Eq, Not
from lagreg.kernel.terms import Term, node, number
from lagreg.kernel.theorems import Theorem
from lagreg.logic.refutation.polynomials import Polynomial, Ray
from lagreg.logic.refutation.simplex import ABOVE, AT_LEAST, EQUAL, UNEQUAL

Summand = tuple[Any, ...]  # a weight, and the signs whose polynomials it multiplies
OPPOSITE = {ABOVE: AT_LEAST, AT_LEAST: ABOVE, EQUAL: UNEQUAL, UNEQUAL: EQUAL}


def rational(value: fmpq | int) -> Term:
    return number(Fraction(int(value.numerator), int(value.denominator)))


def trichotomy(a: Term, b: Term) -> Theorem:
    return kernel.arithmetic((ONE, Not(Eq(a, b))), (ONE, a <= b, b <= a))


class Sign:
    """With no summands it is supposed. Otherwise they add up to its polynomial, times the signs `scale`."""

    def __init__(
        self,
        polynomial: Polynomial,
        kind: str,
        unknowns: Sequence[Term],
        summands: Sequence[Summand] = (),
        scale: Summand = (1,),
    ) -> None:
        self.polynomial, self.kind, self.unknowns = polynomial, kind, unknowns
        self.summands, self.scale = summands, scale
        self.premises: list[Sign] = [sign for _, *signs in (*summands, scale) for sign in signs]
        self.grounds: int = reduce(or_, (sign.grounds for sign in self.premises), 0)  # a bit per supposition
        self.degrees = [*map(int, polynomial.degrees())]

    @cached_property
    def ray(self) -> Ray:
        return Ray(self.polynomial)

    def term(self, value: Polynomial | fmpq | int) -> Term:
        if isinstance(value, fmpq | int):
            return rational(value)
        monomials = []
        for exponents, weight in value.terms():
            factors = [x for x, n in zip(self.unknowns, exponents, strict=True) if n for _ in range(n)]
            factors = factors if factors and weight == 1 else [rational(weight), *factors]
            monomials.append(node("mul", *factors) if len(factors) > 1 else factors[0])
        return monomials[0] if len(monomials) == 1 else node("add", *monomials)

    @cached_property
    def formula(self) -> Term:
        value = self.term(self.polynomial)
        if self.kind in (EQUAL, UNEQUAL):
            return Eq(ZERO, value) if self.kind == EQUAL else Not(Eq(ZERO, value))
        return ZERO < value if self.kind == ABOVE else ZERO <= value

    @cached_property
    def theorem(self) -> Theorem:
        if not self.summands:
            return kernel.assume(self.formula)
        # The denial stands for minus the polynomial, so that with it the summands add up to 0.
        denial = Sign(-self.polynomial, OPPOSITE[self.kind], self.unknowns)
        denial.formula = self.formula.args[0] if self.formula.op == "not" else Not(self.formula)
        if self.kind == UNEQUAL:
            denial.formula = Eq(*reversed(denial.formula.args))
        summands = _squared([*self.summands, (*self.scale, denial)])
        stated: list[Any] = [(self.term(w), *(sign.formula for sign in signs)) for w, *signs in summands]
        lemma = kernel.arithmetic(*stated)
        return kernel.deduce(self.formula, lemma, *(sign.theorem for sign in dict.fromkeys(self.premises)))


def _squared(summands: list[Summand]) -> list[Summand]:
    """To the kernel, p != 0 stands for the square of p. Equations make up all the other summands."""
    for i, (weight, *signs) in enumerate(summands):
        if any(sign.kind == UNEQUAL for sign in signs):
            value = prod((sign.polynomial for sign in signs), start=weight)
            square = (weight * weight, *signs, *(sign for sign in signs if sign.kind != UNEQUAL))
            return [square, *((w * value, *rest) for w, *rest in summands[:i] + summands[i + 1 :])]
    return summands


class Refuted(Exception):
    """Some supposed signs contradict each other."""

    def __init__(self, grounds: int, prove: Callable[[], Theorem]) -> None:
        self.grounds, self.prove = grounds, prove


def by_cases(above: Sign, cases: Sequence[tuple[Sign, Refuted]]) -> Refuted:
    """A polynomial can be neither above 0, nor below, nor equal."""

    def prove() -> Theorem:
        denials = [kernel.discharge(refuted.prove(), case.formula) for case, refuted in cases]
        return kernel.deduce(FALSE, trichotomy(ZERO, above.term(above.polynomial)), *denials)

    return Refuted(reduce(or_, (refuted.grounds & ~case.grounds for case, refuted in cases)), prove)
