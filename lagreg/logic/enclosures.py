"""Interval arithmetic in which each end is a fact. Arb proposes the ends at exp, log and roots."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from math import floor
from typing import Any, NamedTuple

from flint import arb, fmpq

from lagreg.arithmetic.balls import power as ball_power
from lagreg.arithmetic.precision import precision
from lagreg.kernel import axioms
from lagreg.kernel import theorems as kernel
from lagreg.kernel.axioms import exp, inverse, log
from lagreg.kernel.notation import ONE, ZERO, And, Implies, Not
from lagreg.kernel.sameness import constant, polynomial
from lagreg.kernel.terms import Term, number
from lagreg.kernel.theorems import Theorem
from lagreg.logic.elementary import exp_order
from lagreg.logic.exponentials import exp_at_least, exp_at_most, power_order, raised, rational_power
from lagreg.logic.facts import TRUTH, Fact, axiom, follows, lemma

SIDES = (1, -1)
LARGEST_EXPONENT, LARGEST_ROOT = 300, 24


class End(NamedTuple):
    """value <= side * term, on side 1 for a lower end and on side -1 for an upper one."""

    value: Fraction
    fact: Fact


Enclosure = dict[int, End]  # by side; an infinite end is left out


def rational(term: Term) -> Fraction | None:
    """The number that a term multiplies out to, if it does."""
    value = None if term.free else constant(polynomial(term))
    return None if value is None else Fraction(int(value.p), int(value.q))


def tightest(*enclosures: Enclosure) -> Enclosure:
    ends = [pair for enclosure in enclosures for pair in enclosure.items()]
    return dict(sorted(ends, key=lambda pair: pair[1].value))


def _end(term: Term, side: int, value: Fraction, prove: Callable[[Term], Theorem | Fact]) -> Enclosure:
    goal = number(value) <= term if side > 0 else term <= number(-value)
    return {side: End(value, Fact(goal, partial(prove, goal)))}


def by(term: Term, side: int, value: Fraction | int, *reasons: Fact) -> Enclosure:
    """An end that follows from some facts."""
    return _end(term, side, Fraction(value), lambda goal: follows(goal, *reasons))


def _added(summands: Sequence[tuple[Fraction, Sequence[Fact]]], goal: Term) -> Theorem:
    """The goal, as a sum of positive multiples of products of inequalities."""
    products: list[Any] = [
        (number(weight), *(f.formula for f in facts)) for weight, facts in summands if facts
    ]
    premises = [fact.theorem for _, facts in summands for fact in facts]
    return kernel.deduce(goal, kernel.arithmetic((ONE, Not(goal)), *products), *premises)


class Enclosures:
    """Encloses terms to about so many bits, with the help of what is known of their parts."""

    def __init__(self, bits: int, known: dict[Term, Enclosure] | None = None) -> None:
        self.bits, self.known = bits, known or {}
        self.found: dict[Term, Enclosure] = {}

    def sign_known(self, x: Term, side: int, strictly: bool) -> Fact | None:
        """That side * x is positive, or not negative, for a reason other than its enclosure."""
        return None

    def __call__(self, term: Term) -> Enclosure:
        if term not in self.found:
            self.found[term] = tightest(*self._by_operation(term), self.known.get(term, {}))
        return self.found[term]

    def _by_operation(self, term: Term) -> Iterator[Enclosure]:
        match term.op, term.args:
            case "number", _:
                yield from (by(term, side, side * term.data) for side in SIDES)
            case "pi", _:
                digits = axiom(axioms.digits_of_pi)
                low, high = digits.formula.args
                yield by(term, 1, low.args[0].data, digits) | by(term, -1, -high.args[1].data, digits)
            case "add", parts:
                yield from (self._sum(term, side, [(Fraction(side), x) for x in parts]) for side in SIDES)
            case "mul", (x, y):
                yield from self._product(term, x, y)
            case "mul", parts:
                yield self(reduce(Term.__mul__, parts) if parts else ONE)
            case "monomial", (x,):
                half = raised(x, term.data // 2)
                yield self(
                    raised(x, term.data - 1) * x if term.data % 2 else half * half if term.data else ONE
                )
            case "inverse", (x,):
                yield from self._inverse(term, x)
            case "exp", (x,):
                yield from self._exp(term, x)
            case "log", (x,):
                yield from self._log(term, x)
            case "power", (x, y):
                yield from self._power(term, x, y)
            case "abs", (x,):
                yield from self._extreme(term, 1, [x, -x], axiom(axioms.modulus, x))
                yield by(term, 1, 0, axiom(axioms.modulus, x))
            case "min" | "max", (x, y):
                yield from self._extreme(
                    term, 1 if term.op == "max" else -1, [x, y], axiom(axioms.extremes, x, y)
                )

    def _rounded(self, value: Fraction) -> Fraction:
        sizes = value.numerator.bit_length(), value.denominator.bit_length()
        scale = Fraction(2) ** (self.bits + sizes[1] - sizes[0])
        return value if min(sizes) <= 2 * self.bits else floor(value * scale) / scale

    def _sum(
        self,
        term: Term,
        side: int,
        parts: Sequence[tuple[Fraction, Term]],
        rest: Fraction | int = 0,
        *surplus: Fact,
    ) -> Enclosure:
        """side * term is a combination of the parts, plus `rest`, plus the product of some inequalities."""
        ends = [(abs(weight), self(x).get(1 if weight > 0 else -1)) for weight, x in parts if weight]
        finite = [(weight, end) for weight, end in ends if end]
        if len(finite) < len(ends):
            return {}
        value = sum((weight * end.value for weight, end in finite), Fraction(rest))
        summands = [*((weight, (end.fact,)) for weight, end in finite), (Fraction(1), surplus)]
        return _end(term, side, self._rounded(value), partial(_added, summands))

    def _product(self, term: Term, x: Term, y: Term) -> Iterator[Enclosure]:
        if x.op == "number":
            yield from (self._sum(term, side, [(side * x.data, y)]) for side in SIDES)
            return
        for s, a in self(x).items():
            for t, b in self(y).items():  # (s x - a)(t y - b) >= 0
                parts = [(s * b.value, x), (t * a.value, y)]
                parts = [(parts[0][0] + parts[1][0], x)] if x is y else parts
                yield self._sum(term, s * t, parts, -a.value * b.value, a.fact, b.fact)
        if x is y:
            yield by(term, 1, 0, axiom(axioms.square, x))

    def _inverse(self, term: Term, x: Term) -> Iterator[Enclosure]:
        for side, near in self(x).items():
            if near.value >= 0:
                far, positive = self(x).get(-side), self._signed(x, side)
                low = -1 / far.value if far and far.value < 0 else Fraction(0)
                rule = _reciprocals[side](x, *map(number, (near.value, -far.value if far else 0, low)))
                yield by(term, side, 0, rule, near.fact)
                if far and low and positive:
                    yield by(term, side, low, rule, positive, far.fact)
                if near.value > 0:
                    yield by(term, -side, -1 / near.value, rule, near.fact)

    def _proposed(self, function: Callable[[arb], arb], x: Fraction, side: int) -> Fraction:
        """A little below side * function(x), unless that is exact."""
        with precision(self.bits + 8):
            value = function(arb(fmpq(x.numerator, x.denominator))) * side
            mantissa, exponent = (value - 2 * value.rad()).lower().man_exp()
        return int(mantissa) * Fraction(2) ** int(exponent)

    def _exp(self, term: Term, x: Term) -> Iterator[Enclosure]:
        def prove(side: int, end: End, at: Fraction, value: Fraction, goal: Term) -> Fact:
            there = exp_at_least(at, value) if side > 0 else exp_at_most(at, -value)
            return follows(
                goal,
                _exp_rises[side](x, number(side * end.value), number(at), number(side * value)),
                end.fact,
                there,
            )

        yield by(term, 1, 0, axiom(axioms.exp_above_tangent, x))
        for side, end in self(x).items():
            if end.value >= -LARGEST_EXPONENT:
                at = side * min(end.value, Fraction(LARGEST_EXPONENT))
                value = self._proposed(arb.exp, at, side)
                yield _end(term, side, value, partial(prove, side, end, at, value))

    def _signed(self, x: Term, side: int = 1, strictly: bool = True) -> Fact | None:
        end, y = self(x).get(side), number(side) * x
        if end and (end.value > 0 or (end.value == 0 and not strictly)):
            return follows(ZERO < y if strictly else ZERO <= y, end.fact)
        return self.sign_known(x, side, strictly)

    def _log(self, term: Term, x: Term) -> Iterator[Enclosure]:
        def prove(side: int, end: End, value: Fraction, positive: Fact, goal: Term) -> Fact:
            there = exp_at_most(value, end.value) if side > 0 else exp_at_least(-value, -end.value)
            rule = _log_rises[side](x, number(side * end.value), number(side * value))
            return follows(goal, rule, end.fact, there, positive)

        for side, end in self(x).items():
            if side * end.value > 0 and (positive := self._signed(x)):
                value = self._proposed(arb.log, side * end.value, side)
                yield _end(term, side, value, partial(prove, side, end, value, positive))

    def _power(self, term: Term, x: Term, y: Term) -> Iterator[Enclosure]:
        ratio = rational(y)
        if ratio is not None and ratio.denominator == 1:
            whole = TRUTH if ratio >= 0 else axiom(axioms.whole_power, x, number(-ratio))
            yield from self._equal(term, raised(x, int(ratio)), whole)
        elif ratio is not None and 0 < ratio.numerator <= LARGEST_ROOT >= ratio.denominator:
            yield from self._root(term, x, ratio)
        elif positive := self._signed(x):
            yield from self._equal(term, exp(y * log(x)), axiom(axioms.real_power, x, y), positive)

    def _equal(self, term: Term, other: Term, *reasons: Fact) -> Iterator[Enclosure]:
        return (by(term, side, end.value, end.fact, *reasons) for side, end in self(other).items())

    def _root(self, term: Term, x: Term, ratio: Fraction) -> Iterator[Enclosure]:
        if (defined := self._signed(x, strictly=False)) is None:
            return
        meaning, q = (
            follows(rational_power(ratio)(x).formula.args[1], rational_power(ratio)(x), defined),
            ratio.denominator,
        )
        yield by(term, 1, 0, meaning)
        for side, end in self(raised(x, ratio.numerator)).items():
            if side * end.value >= 0:
                value = self._proposed(lambda y: ball_power(y, 1 / arb(q)), side * end.value, side)
                order = power_order(q)(*(term, number(side * value))[::side])
                yield by(term, side, value, meaning, end.fact, order)

    def _extreme(self, term: Term, side: int, choices: list[Term], meaning: Fact) -> Iterator[Enclosure]:
        """The largest of the choices on side 1, and the least on side -1."""
        yield from (
            by(term, side, end.value, end.fact, meaning) for x in choices if (end := self(x).get(side))
        )
        if len(ends := [end for x in choices if (end := self(x).get(-side))]) == len(choices):
            yield by(term, -side, min(end.value for end in ends), meaning, *(end.fact for end in ends))


def _by_side(statement: Callable[..., Fact]) -> dict[int, Callable[..., Fact]]:
    return {side: lemma(partial(statement, number(side))) for side in SIDES}


@_by_side
def _reciprocals(side: Term, x: Term, near: Term, far: Term, low: Term) -> Fact:
    y, image = side * x, side * inverse(x)
    reasons = axiom(axioms.reciprocal, x), axiom(axioms.reciprocal, near)
    bounds = And(
        Implies(And(ZERO <= near, near <= y), ZERO <= image),
        Implies(And(ZERO < near, near <= y), image <= inverse(near)),
        Implies(And(ZERO < y, y <= far, ZERO <= low, low * far <= ONE), low <= image),
    )
    return follows(bounds, *reasons)


@_by_side
def _exp_rises(side: Term, x: Term, end: Term, at: Term, value: Term) -> Fact:
    premises = And(side * at <= side * end, side * end <= side * x, side * value <= side * exp(at))
    return follows(Implies(premises, side * value <= side * exp(x)), exp_order(at, x))


@_by_side
def _log_rises(side: Term, x: Term, end: Term, value: Term) -> Fact:
    premises = And(ZERO < x, side * exp(value) <= side * end, side * end <= side * x)
    reasons = exp_order(value, log(x)), axiom(axioms.logarithm, x)
    return follows(Implies(premises, side * value <= side * log(x)), *reasons)
