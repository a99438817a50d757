"""The search finds certificates for what is true, and none for what fails at an exact point."""

import operator
import random
import subprocess
import sys
from fractions import Fraction
from math import prod

import pytest

from lagreg.kernel.axioms import Abs, Max, Min, exp, inverse, power
from lagreg.kernel.notation import FALSE, ONE, TRUE, ZERO, And, Between, Eq, Fn, If, Implies, Need, Not, Or
from lagreg.kernel.terms import BOOLEAN, LAW, REAL, SEQUENCE, node, number, variable
from lagreg.kernel.theorems import assume
from lagreg.logic import refutation
from lagreg.logic.refutation import QUICK_STEPS, planned, settled

a, b, c, x, y, z = (variable(name, REAL) for name in "abcxyz")
p, q = (variable(name, BOOLEAN) for name in "pq")
f, g, h = (variable(name, SEQUENCE) for name in "fgh")
P, Q = (variable(name, LAW) for name in "PQ")
TWO, THREE = number(2), number(3)

MEANINGS = {
    "add": lambda *terms: sum(terms),
    "mul": lambda *factors: prod(factors),
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "if": lambda condition, then, otherwise: then if condition else otherwise,
    "le": operator.le,
    "eq": operator.eq,
    "not": operator.not_,
    "abs": abs,
    "min": min,
    "max": max,
}


def value(term, point):
    if term.op in ("number", "variable"):
        return point.get(term, term.data)
    return MEANINGS[term.op](*(value(arg, point) for arg in term.args))


def random_number(rng, depth):
    if depth == 0:
        return rng.choice([x, y, z, number(rng.randint(-2, 3))])
    left, right = random_number(rng, depth - 1), random_number(rng, rng.randrange(depth))
    return rng.choice([left + right, left - right, left * right, left * right, Abs(left), Min(left, right)])


def random_formula(rng, depth):
    if depth == 0:
        relation = rng.choice([operator.le, operator.lt, Eq])
        return relation(random_number(rng, rng.randint(0, 2)), random_number(rng, rng.randint(0, 1)))
    left, right = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    return rng.choice([And(left, right), Or(left, right), Not(left), Eq(left, right)])


def assert_certified(goal, premises):
    theorem = settled(goal, [assume(premise) for premise in premises])
    assert theorem.conclusion is goal and not theorem.oracles and theorem.hypotheses <= set(premises)
    return theorem


# A goal, and premises of which each is needed.
TRUTHS = {
    "nothing": (TRUE,),
    "cases": (And(p, q), Or(p, q), Eq(p, q)),
    "strict": (x < z, x < y, y <= z),
    "antisymmetry": (Eq(x, y), x <= y, y <= x),
    "unequal": (x < y, x <= y, Not(Eq(y, x))),
    "triangle": (Abs(x + y) <= Abs(x) + Abs(y),),
    "extremes": (Eq(Min(x, y) + Max(y, x), x + y),),
    "nested choices": (ZERO <= If(p, If(x <= ZERO, -x, x), Max(y, ZERO)),),
    "marks and redexes": (Fn([x], Need(ZERO < x))(y), Fn([z], z * TWO)(a) <= y, ZERO < a),
    "whole powers": (ZERO <= power(x - y, TWO) * inverse(THREE),),
    "same atoms": (exp(x + y) <= ONE, exp(y + x) < ONE),
    "signs": (ZERO < x * y * y, ZERO < x, y < ZERO),
    "no zero divisors": (Or(Eq(x, ZERO), Eq(y, ZERO)), Eq(x * y, ZERO)),
    "products": (a * x <= b * y, Between(ZERO, a, b), Between(ZERO, x, y)),
    "reciprocals": (b < a, Eq(a * x, ONE), Eq(b * y, ONE), ZERO < x, x < y),
    "unequal quotient": (Not(Eq(a * y, ONE)), Eq(a * x, ONE), Not(Eq(x, y))),
    "roots": (a <= b, Eq(a * a, x), Eq(b * b, y), ZERO <= b, x <= y),
    "irrational": (TWO * x < THREE, Eq(x * x, TWO)),
    "equal irrationals": (Eq(x, y), Eq(x * x, TWO), Eq(y * y, TWO), ZERO < x * y),
    "squares": (x * y + y * z + z * x <= x * x + y * y + z * z,),
    "cauchy": ((a * x + b * y) * (a * x + b * y) <= (a * a + b * b) * (x * x + y * y),),
    "discriminant": (number(4) * a * c <= b * b, Eq(a * x * x + b * x + c, ZERO)),
    "cubic": (THREE * x <= x * x * x + TWO, ZERO <= x),
    "narrow margin": (x * (ONE - x * x) <= number(Fraction(385, 1000)), ZERO <= x),
    "no real root": (Not(Eq(x * x * x * x + ONE, x)),),
    "quartic": ((y - ONE) * x * x <= ONE, ZERO < x, y * y * x < ONE),
    "functions": (Eq(h, f), Eq(g, f), Eq(g, h)),
    "laws": (Eq(If(p, P, Q), P), Eq(Q, P)),
}


@pytest.mark.parametrize("name", TRUTHS)
def test_a_truth_is_certified_from_just_the_premises_that_it_needs(name):
    goal, *premises = TRUTHS[name]
    idle = [ZERO < exp(c), Or(exp(c) <= ONE, TWO <= exp(c))]
    assert assert_certified(goal, [*idle, *premises]).hypotheses == set(premises)
    assert set(planned(goal, dict.fromkeys([*idle, *premises], list)).needed) == set(premises)
    for i in range(len(premises)):
        assert settled(goal, [assume(each) for each in premises[:i] + premises[i + 1 :]]) is None


@pytest.mark.parametrize("seed", range(4))
def test_what_holds_at_a_point_is_not_refuted(seed):
    rng = random.Random(seed)
    for _ in range(15):
        point = {each: Fraction(rng.randint(-3, 3), rng.randint(1, 2)) for each in (x, y, z)}
        drawn = [random_formula(rng, rng.randint(0, 1)) for _ in range(4)]
        formulas = [each if value(each, point) else Not(each) for each in drawn]
        assert planned(FALSE, dict.fromkeys(formulas, list), steps=QUICK_STEPS) is None
        assert settled(FALSE, [assume(each) for each in formulas]) is None


@pytest.mark.parametrize("seed", range(4))
def test_a_sum_of_products_of_premises_is_certified(seed):
    rng = random.Random(seed)
    for _ in range(10):
        u, v, w, weight = (random_number(rng, 1) for _ in range(4))
        total = node("add", u * v, number(rng.randint(1, 3)) * u, weight * w)
        assert_certified(ZERO <= total, [ZERO <= u, ZERO <= v, Eq(w, ZERO)])


def test_pigeons_do_not_fit_into_fewer_holes():
    pigeons = [a, b, x, y]
    housed = [Or(*(Eq(each, number(hole)) for hole in range(3))) for each in pigeons]
    alone = [Not(Eq(first, second)) for i, first in enumerate(pigeons) for second in pigeons[:i]]
    assert assert_certified(FALSE, housed + alone).hypotheses == {*housed, *alone}


def test_the_oracle_is_named_when_the_steps_run_out(monkeypatch):
    monkeypatch.setattr(refutation, "STEPS", 0)
    monkeypatch.setattr(refutation, "LAST_STEPS", 0)
    theorem = settled(Implies(ZERO < y, ZERO < x * y), [assume(ZERO < x), assume(p)])
    assert theorem.oracles == {"z3"} and theorem.hypotheses == {ZERO < x}
    assert settled(ZERO < x * y, [assume(ZERO < x)]) is None


def test_certificates_do_not_depend_on_what_was_proved_before():
    script = f"""
import runpy, sys
globals().update(runpy.run_path({__file__!r}))
def digest(step):
    return hash((step.conclusion.key, *(digest(each) for each in step.arguments if hasattr(each, "rule"))))
print(sorted(digest(assert_certified(goal, rest)) for goal, *rest in [*TRUTHS.values()][:: int(sys.argv[1])]))
"""
    forwards, backwards = (
        subprocess.check_output([sys.executable, "-c", script, way]) for way in ("1", "-1")
    )
    assert forwards == backwards
