"""The axioms are true at random arguments. Those that need limits are held against mpmath."""

import random

import mpmath
import pytest
from semantics import truths

from lagreg.kernel.axioms import AXIOMS
from lagreg.kernel.calculus import slope
from lagreg.kernel.notation import FALSE, ONE, ZERO, Eq, Fn, ForAll, If, Over
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import INTEGER, LAW, REAL, SEQUENCE, node, number, subterms, variable

a, b, x, y = (variable(name, REAL) for name in "abxy")
i, j, m, n = (variable(name, INTEGER) for name in "ijmn")
f, g, U = (variable(name, SEQUENCE) for name in "fgU")
TWO = number(2)
COIN, SUM = node("bernoulli", a), ("sum", m, n)
MEAN, COINS = ("mean", COIN), Fn([i], node("bernoulli", f(i)))
THEN = Fn([x], If(x <= ZERO, node("point", b), COIN))
SQUARE, LINE, PAIR = Fn([x], x * x - b), Fn([x], b * x), Fn([U], U(m) * U(ONE) + U(n))
PRODUCT, BOUND = Over(("product", n), i, COINS(i)), Over(("bind", node("point", a)), x, THEN(x))

INSTANCES = [
    ("extensionality", f, Fn([j], If(j <= n, f(j), g(j)))),
    ("choice", a <= b, a, x),
    ("discrete", m, n),
    ("induction", Fn([j], f(j) <= a), m),
    ("square", a),
    ("extremes", a, b),
    ("modulus", a),
    ("whole_part", a),
    ("reciprocal", a),
    ("whole_power", a, n),
    ("largest", Fn([j], f(j) <= a), n),
    *(("congruence", over, f, Fn([j], If(j <= i, f(j), a))) for over in (SUM, ("sum", ONE, n))),
    ("congruence", MEAN, LINE, Fn([x], b * x * x * a)),
    *(("constant", over, b, like) for over, like in ((SUM, j), (MEAN, x))),
    *(("scaling", over, b, h) for over, h in ((SUM, f), (MEAN, SQUARE))),
    *(("linearity", over, h, b, k) for over, h, k in ((SUM, f, g), (MEAN, SQUARE, LINE))),
    *((sign, over, h) for sign in ("nonnegative", "positive") for over, h in ((SUM, f), (MEAN, SQUARE))),
    ("widening", SUM, f, i, j),
    *(("reindexing", SUM, f, scale, i) for scale in (ONE, number(-1))),
    ("last_term", f, m, n),
    ("exchange", SUM, ("sum", ONE, i), Fn([j, m], f(j) * g(j + m))),
    ("exchange", MEAN, SUM, Fn([x, j], f(j) * x + j)),
    ("absolute_fubini", COIN, node("bernoulli", b), Fn([x, y], x * x * y + x - b * y)),
    ("point_mean", a, SQUARE),
    ("bernoulli_mean", a, SQUARE),
    ("bind_mean", COIN, THEN, SQUARE),
    ("last_coordinate", n, COINS, PAIR),
    ("independence", n, COINS, PAIR, m),
    *(("support", law, y) for law in (COIN, node("point", a), BOUND, Over(("bind", COIN), x, THEN(x)))),
    ("support", PRODUCT, Fn([j], If(Eq(j, m), ONE, ZERO))),
]


@pytest.mark.parametrize("instance", INSTANCES, ids=lambda instance: instance[0])
def test_the_axiom_holds(instance):
    name, *values = instance
    assert truths(AXIOMS[name](*values), random.Random(0), points=150) == [True] * 150


_IN_MPMATH = {
    **{name: getattr(mpmath, name) for name in ("exp", "log", "power", "sin", "cos")},
    "add": lambda *xs: mpmath.fsum(xs),
    "mul": lambda *xs: mpmath.fprod(xs),
    "inverse": lambda z: 1 / z,
}


def approximately(term, point):
    if term.op == "pi":
        return +mpmath.pi
    if term.op == "integral":
        ends = [approximately(end, point) for end in term.unscoped]
        return mpmath.quad(lambda t: approximately(term.args[0], t), ends)
    if term.op in ("number", "variable"):
        return point if term.op == "variable" else mpmath.mpf(term.data.numerator) / term.data.denominator
    args = [approximately(arg, point) for arg in term.args]
    return args[0] ** term.data if term.op == "monomial" else _IN_MPMATH[term.data or term.op](*args)


@pytest.mark.parametrize(
    "term",
    [
        node("monomial", x + x * x, data=3),
        node("exp", x * x) * node("log", TWO + x * x) * x,
        node("inverse", ONE + node("special", x * x, data="cos")),
        node("power", ONE + x * x, node("special", TWO * x, data="sin")),
    ],
)
def test_slopes_agree_with_difference_quotients(term):
    expected = mpmath.diff(lambda point: approximately(term, point), 0.7)
    assert mpmath.almosteq(approximately(slope(term, x), mpmath.mpf(0.7)), expected, 1e-12)


def test_the_digits_of_pi():
    (low, _), (_, high) = (side.args for side in AXIOMS["digits_of_pi"]().args)
    with mpmath.workdps(40):
        assert approximately(low, None) < mpmath.pi < approximately(high, None)


def test_the_equations_of_pi_and_the_waves():
    parts = subterms(AXIOMS["waves"](x), AXIOMS["arctangent"]())
    sides = [[approximately(side, None) for side in part.args] for part in parts if part.op == "eq"]
    assert len(sides) == 4
    assert all(mpmath.almosteq(*pair, 1e-12, 1e-12) for pair in sides)


L, M, F = variable("L", LAW), variable("M", LAW), variable("F", ("function", REAL, REAL))


@pytest.mark.parametrize(
    "body",
    [
        x,
        If(ForAll([y], F(y) <= x), ONE, ZERO),
        node("sup", x * y, y <= a, data=(y,)),
        Over(("sum", ONE, node("floor", x)), j, x),
        Over(("mean", node("uniform", ZERO, F(x))), y, y),
        node("special", x, data="zeta"),
    ],
)
def test_these_are_not_measurable_by_their_operands(body):
    hypothesis = AXIOMS["composed_by_parts"](Fn([x], body), L).args[0].args[0]
    assert same(hypothesis, FALSE)


def test_a_bound_variable_does_not_capture_one_of_a_law():
    formula = AXIOMS["composed_by_parts"](Fn([x], Over(("mean", M), y, F(x * y))), node("bernoulli", y))
    assert y in formula.args[0].free
