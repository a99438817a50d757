"""Lemmas on the inverse, exp, log and powers, derived from the axioms."""

from fractions import Fraction

from lagreg.kernel import axioms
from lagreg.kernel.axioms import exp, inverse, log, power
from lagreg.kernel.notation import ONE, ZERO, And, Eq, Implies, Or
from lagreg.kernel.terms import Term, node, number
from lagreg.logic.facts import Fact, assumed, axiom, congruent, follows, lemma, supposing

HALF = number(Fraction(1, 2))


def same_order(a: Term, b: Term, image_a: Term, image_b: Term) -> Term:
    return And(Eq(a <= b, image_a <= image_b), Eq(b <= a, image_b <= image_a))


def equal_images(op: str, x: Term, y: Term) -> Fact:
    """If x = y, then an operation gives the same at both."""
    return supposing(Eq(x, y), congruent(node(op, x), node(op, y), assumed(Eq(x, y))))


@lemma
def inverse_sign(x: Term) -> Fact:
    return follows(same_order(x, ZERO, inverse(x), ZERO), axiom(axioms.reciprocal, x))


@lemma
def inverse_of_product(x: Term, y: Term) -> Fact:
    reciprocals = (axiom(axioms.reciprocal, z) for z in (x, y, x * y))
    return follows(Eq(inverse(x * y), inverse(x) * inverse(y)), *reciprocals)


@lemma
def inverse_of_inverse(x: Term) -> Fact:
    return follows(Eq(inverse(inverse(x)), x), *(axiom(axioms.reciprocal, z) for z in (x, inverse(x))))


@lemma
def exp_of_zero() -> Fact:
    doubled, positive = axiom(axioms.exp_of_sum, ZERO, ZERO), axiom(axioms.exp_above_tangent, ZERO)
    return follows(Eq(exp(ZERO), ONE), doubled, positive)


@lemma
def inverse_of_exp(x: Term) -> Fact:
    reasons = axiom(axioms.exp_of_sum, x, -x), exp_of_zero(), axiom(axioms.reciprocal, exp(x))
    return follows(Eq(inverse(exp(x)), exp(-x)), *reasons)


@lemma
def exp_order(x: Term, y: Term) -> Fact:
    def rises(a: Term, b: Term) -> Fact:
        tangents = axiom(axioms.exp_above_tangent, a), axiom(axioms.exp_above_tangent, b - a)
        return follows(Implies(a < b, exp(a) < exp(b)), axiom(axioms.exp_of_sum, a, b - a), *tangents)

    return follows(same_order(x, y, exp(x), exp(y)), rises(x, y), rises(y, x), equal_images("exp", x, y))


@lemma
def exp_bounds(x: Term) -> Fact:
    reasons = axiom(axioms.exp_above_tangent, x), exp_order(x, ZERO), exp_of_zero()
    return follows(And(ONE + x <= exp(x), same_order(x, ZERO, exp(x), ONE)), *reasons)


@lemma
def log_of_one() -> Fact:
    reasons = axiom(axioms.logarithm, ZERO), congruent(log(exp(ZERO)), log(ONE), exp_of_zero())
    return follows(Eq(log(ONE), ZERO), *reasons)


@lemma
def log_order(x: Term, y: Term) -> Fact:
    order = Implies(And(ZERO < x, ZERO < y), same_order(x, y, log(x), log(y)))
    reasons = axiom(axioms.logarithm, x), axiom(axioms.logarithm, y), exp_order(log(x), log(y))
    return follows(And(order, Implies(Eq(x, y), Eq(log(x), log(y)))), *reasons, equal_images("log", x, y))


@lemma
def log_bounds(x: Term) -> Fact:
    bounds = And(log(x) <= x - ONE, same_order(x, ONE, log(x), ZERO))
    return follows(Implies(ZERO < x, bounds), axiom(axioms.logarithm, x), exp_bounds(log(x)))


@lemma
def power_of_exp(x: Term, y: Term) -> Fact:
    undone = follows(Eq(log(exp(x)), x), axiom(axioms.logarithm, x))
    inside = congruent(exp(log(exp(x)) * y), exp(x * y), undone)
    reasons = axiom(axioms.real_power, exp(x), y), axiom(axioms.exp_above_tangent, x), inside
    return follows(Eq(power(exp(x), y), exp(x * y)), *reasons)


@lemma
def power_bounds(x: Term, y: Term) -> Fact:
    value, exponent = power(x, y), y * log(x)
    bounds = And(
        Implies(ZERO < x, ZERO < value),
        Implies(And(Eq(x, ZERO), ZERO < y), Eq(value, ZERO)),
        Implies(Or(Eq(y, ZERO), Eq(x, ONE)), Eq(value, ONE)),
    )
    nought = supposing(Eq(y, ZERO), congruent(value, power(x, ZERO), assumed(Eq(y, ZERO))))
    unit = follows(Implies(Eq(x, ONE), Eq(exponent, ZERO)), log_bounds(x))
    reasons = axiom(axioms.exp_above_tangent, exponent), exp_bounds(exponent), nought, unit
    return follows(bounds, axiom(axioms.real_power, x, y), *reasons)


@lemma
def square_root(x: Term) -> Fact:
    root, half = power(x, HALF), HALF * log(x)
    reasons = axiom(axioms.exp_of_sum, half, half), axiom(axioms.logarithm, x)
    return follows(Implies(ZERO <= x, Eq(root * root, x)), axiom(axioms.real_power, x, HALF), *reasons)
