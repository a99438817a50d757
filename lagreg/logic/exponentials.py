"""Lemmas on whole multiples in an exponent and on roots, and exact bounds on exp at a rational."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache, reduce
from math import factorial, isqrt

from lagreg.kernel import axioms
from lagreg.kernel.axioms import exp, inverse, log, power
from lagreg.kernel.notation import ONE, ZERO, And, Eq, Fn, Implies
from lagreg.kernel.terms import REAL, Term, node, number, require, variable
from lagreg.logic import slopes
from lagreg.logic.elementary import exp_of_zero, inverse_of_exp
from lagreg.logic.facts import (
    TRUTH,
    Fact,
    assumed,
    axiom,
    chain,
    congruent,
    follows,
    lemma,
    rewritten,
    supposing,
)

Lemma = Callable[..., Fact]
DEGREE = 15  # of Taylor's polynomial; odd, so that it stays below exp
_MOST_HALVINGS = 80


def raised(x: Term, n: int) -> Term:
    return x if n == 1 else node("monomial", x, data=n) if n >= 0 else inverse(raised(x, -n))


@cache
def exp_of_multiple(n: int) -> Lemma:
    @lemma
    def at(x: Term) -> Fact:
        whole, goal = number(n) * x, Eq(exp(number(n) * x), raised(exp(x), n))
        if n < 0:
            turned = rewritten(inverse_of_exp(-whole), Eq(goal.args[1], exp(whole)), exp_of_multiple(-n)(x))
            return follows(goal, turned)
        if n < 2:
            return follows(goal, exp_of_zero())
        halves = [exp_of_multiple(k)(x) for k in (n // 2, n - n // 2)]
        split = axiom(axioms.exp_of_sum, *(half.formula.args[0].args[0] for half in halves))
        return follows(goal, chain(split, congruent(split.right, halves[0].right * halves[1].right, *halves)))

    return at


@cache
def power_order(n: int) -> Lemma:
    @lemma
    def at(x: Term, y: Term) -> Fact:
        goal = Implies(And(ZERO <= x, x < y), And(ZERO <= raised(x, n), raised(x, n) < raised(y, n)))
        if n == 1:
            return follows(goal)
        return follows(goal, power_order(n - 1)(x, y), _products(x, y, raised(x, n - 1), raised(y, n - 1)))

    return at


@lemma
def _products(a: Term, b: Term, c: Term, d: Term) -> Fact:
    return follows(Implies(And(ZERO <= a, a < b, ZERO <= c, c < d), And(ZERO <= a * c, a * c < b * d)))


@cache
def rational_power(ratio: Fraction) -> Lemma:
    """Under a positive exponent p/q, a power is the root of order q of x^p."""

    @lemma
    def at(x: Term) -> Fact:
        p, q, share = ratio.numerator, ratio.denominator, number(ratio) * log(x)
        value, meaning = power(x, number(ratio)), axiom(axioms.real_power, x, number(ratio))
        goal = And(ZERO <= value, Eq(raised(value, q), raised(x, p)))
        positive, nought = assumed(ZERO < x), assumed(Eq(x, ZERO))
        equations = [
            follows(Eq(value, exp(share)), meaning, positive),
            follows(Eq(x, exp(log(x))), axiom(axioms.logarithm, x), positive),
        ]
        both = Eq(raised(exp(share), q), raised(exp(log(x)), p))
        alike = rewritten(exp_of_multiple(p)(log(x)), both, exp_of_multiple(q)(share))
        inside = follows(And(ZERO <= exp(share), both), alike, axiom(axioms.exp_above_tangent, share))
        zeros = follows(And(ZERO <= ZERO, Eq(raised(ZERO, q), raised(ZERO, p))))
        edge = rewritten(zeros, goal, nought, follows(Eq(value, ZERO), meaning, nought))
        cases = supposing(ZERO < x, rewritten(inside, goal, *equations)), supposing(nought.formula, edge)
        return follows(Implies(ZERO <= x, goal), *cases)

    return at


def _taylor(x: Term) -> Term:
    return reduce(lambda rest, k: number(Fraction(1, factorial(k))) + x * rest, range(DEGREE, -1, -1), ZERO)


@lemma
def _scaled(a: Term, b: Term) -> Fact:
    return follows(Implies(And(ZERO <= a, ZERO <= b), ZERO <= a * b))


@lemma
def _undone(x: Term, y: Term) -> Fact:
    reasons = axiom(axioms.exp_of_sum, x, -x), exp_of_zero(), axiom(axioms.exp_above_tangent, x)
    return follows(Implies(exp(-x) * y <= ONE, y <= exp(x)), *reasons)


@lemma
def _above_taylor(x: Term) -> Fact:
    """exp(-t) times the polynomial has the slope -exp(-t) t^n / n!, so that it is largest at 0."""
    t, point = variable("?t", REAL), slopes.POINT
    f = Fn([t], exp(-t) * _taylor(t))
    half = raised(point, DEGREE // 2)
    size = exp(-point) * number(Fraction(1, factorial(DEGREE)))
    positive = follows(ZERO <= size, axiom(axioms.exp_above_tangent, -point))
    even = follows(
        ZERO <= size * half * half, _scaled(size, half * half), positive, axiom(axioms.square, half)
    )

    def side(a: Term, b: Term, weight: Term) -> Fact:
        def signed(given: Fact) -> Fact:
            reasons = _scaled(size * half * half, -weight * point), follows(ZERO <= -weight * point, given)
            return follows(ZERO <= weight * slopes.derived(f)(point), even, *reasons)

        reasons = (
            slopes.growth(f, slopes.derived(f), a, b, weight),
            slopes.has_slope(f, a, b, lambda needed, _: follows(needed)),
            slopes.throughout(slopes.inside(a, b), signed),
        )
        return follows(Implies(a <= b, f(x) <= f(ZERO)), *reasons)

    peak = follows(
        f(x) <= f(ZERO), side(x, ZERO, ONE), side(ZERO, x, number(-1)), follows(Implies(x < ZERO, x <= ZERO))
    )
    below_one = rewritten(follows(f(x) <= exp(ZERO), peak), f(x) <= ONE, exp_of_zero())
    return follows(_taylor(x) <= exp(x), below_one, _undone(x, _taylor(x)))


@lemma
def _weakened(low: Term, middle: Term, high: Term) -> Fact:
    return follows(Implies(And(low <= middle, middle <= high), low <= high))


@lemma
def _doubled(x: Term, root: Term, low: Term) -> Fact:
    premises = And(ZERO <= root, root <= exp(x), low <= root * root)
    return follows(Implies(premises, low <= exp(x + x)), axiom(axioms.exp_of_sum, x, x))


@lemma
def _turned(x: Term, high: Term, low: Term) -> Fact:
    premises = And(ZERO <= high, ONE <= high * low, low <= exp(-x))
    reasons = axiom(axioms.exp_of_sum, x, -x), exp_of_zero(), axiom(axioms.exp_above_tangent, x)
    return follows(Implies(premises, exp(x) <= high), *reasons)


@lru_cache(maxsize=500)  # Neighbouring boxes share their ends.
def exp_at_least(x: Fraction, low: Fraction, halvings: int = 0) -> Fact:
    """low <= exp(x), by halving x until Taylor's polynomial shows it."""
    goal, at = number(low) <= exp(number(x)), number(x)
    if low <= 0 or low <= 1 + x:
        return follows(goal, axiom(axioms.exp_above_tangent, at), exp_of_zero() if x == 0 else TRUTH)
    value = reduce(lambda rest, k: 1 + x * rest / k, range(DEGREE, 0, -1), Fraction(1))
    if low <= value:
        return follows(goal, _weakened(number(low), number(value), exp(at)), _above_taylor(at))
    require(halvings < _MOST_HALVINGS, "the bound is false, or too close")
    scale = 1 << max(low.numerator, low.denominator, x.denominator).bit_length() + int(abs(x)) + 8
    root = Fraction(isqrt(int(low * scale**2)) + 1, scale)
    half = exp_at_least(x / 2, root, halvings + 1)
    return follows(goal, _doubled(number(x / 2), number(root), number(low)), half)


def exp_at_most(x: Fraction, high: Fraction) -> Fact:
    reasons = _turned(number(x), number(high), number(1 / high)), exp_at_least(-x, 1 / high)
    return follows(exp(number(x)) <= number(high), *reasons)
