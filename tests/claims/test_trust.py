"""Neither an overlap of balls nor a float decides anything, whoever wrote the code."""

import math
import operator
import shutil
import statistics
from fractions import Fraction
from functools import partial
from pathlib import Path

import mpmath
import numpy as np
import pytest
from flint import arb, arb_mat, fmpq
from lagreg.proofs.vocabulary.envelopes import envelope, spectrum
from lagreg.proofs.vocabulary.regret import density, kl
from sympy import Rational, exp, log, sin, symbols

from lagreg import claim as paper_claim
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.claims.ledger import load, paper_folder
from lagreg.evidence.trials import trial
from lagreg.evidence.values import Truth
from lagreg.language import (
    Ball,
    Bernoulli,
    Eq,
    Exists,
    Fn,
    ForAll,
    If,
    Implies,
    Le,
    Mean,
    Not,
    Point,
    Product,
    Sum,
    Sup,
    certified,
    define,
    function,
    law,
    primitive,
    sequence,
    step,
)  # fmt: skip
from lagreg.statements.reading import read

CLAIMS = Path(__file__).parents[1] / "data" / "claims"
x, y, t = symbols("x y t", real=True)
i, j, n = symbols("i j n", integer=True)
r, f, mu = sequence("r"), function("f", x), law("mu", x)
JUST_ABOVE_1 = 1 + exp(-t)  # at t = 1000 its ball holds 1


def at(statement, **instance):
    return trial(step("claim", "", states=statement), instance)


def truth(statement, **instance):
    return at(statement, **instance).readings[0].truth


def named(evaluator, like=bool):
    return primitive("named", "", "named", (x,), like, evaluator=evaluator)


def swallowing(x):
    try:
        return x > 1
    except Exception:
        return False


ABOVE_1 = [
    lambda x: x > 1,
    lambda x: not x <= 1,
    lambda x: fmpq(1) < x,
    lambda x: x != 1,
    lambda x: x not in (0, 1),
    lambda x: bool(x - 1),
    lambda x: max(1, x) is x,
    lambda x: min(x, 1) is not x,
    lambda x: sorted([x, 1])[1] is x,
    lambda x: statistics.median_high([x, 1]) is x,
    lambda x: np.argmax(np.array([1, x], dtype=object)) == 1,
    lambda x: x.log() > 0,
    lambda x: arb(2) * x > 2,
    lambda x: (x - 1).sin_cos()[0] > 0,
    lambda x: Ball(arb_mat([[1, 1], [1, x]]).det()) > 0,
    lambda x: x > Fraction(1),
    lambda x: x > 1.0,
]
UNSEEN = [
    lambda x: arb(x).log() > 0,
    lambda x: arb_mat([[1, 1], [1, x]]).det() > 0,
    lambda x: arb_mat([[x]]) != arb_mat([[1]]),
    lambda x, plain=arb: plain(x) > 1,
    lambda x: float(x) > 1,
    lambda x: x.__float__() > 1,
    lambda x: math.log(x) > 0,
    lambda x: np.array([x], dtype=float)[0] > 1,
    lambda x: mpmath.mpf(arb(x)) > 1,
    lambda x: x - 0.1 > 0.9000000000000001,
    partial(operator.call, lambda x: float(x) > 1),
    swallowing,
]


@pytest.mark.parametrize("evaluator", ABOVE_1)
def test_a_comparison_is_certain_or_undecided(evaluator):
    statement = named(evaluator)(JUST_ABOVE_1)
    assert truth(statement, t=1) is Truth.TRUE
    assert truth(statement, t=1000) is truth(Not(statement), t=1000) is Truth.UNKNOWN


def test_so_is_a_branch_a_builtin_and_a_ball_that_the_evaluator_made():
    assert truth(Eq(named(lambda x: 5 if x > 1 else 7, x)(JUST_ABOVE_1), 5), t=1000) is Truth.UNKNOWN
    below = primitive("below", "", "below", (x, y), bool, evaluator=operator.lt)
    assert truth(below(1, JUST_ABOVE_1), t=1000) is Truth.UNKNOWN
    assert truth(named(lambda x: Ball(x).exp() > 1)(x), x="1e-100") is Truth.UNKNOWN
    assert truth(Eq(f(JUST_ABOVE_1), 1), t=1000, f=lambda x: int(x > 1)) is Truth.UNKNOWN


@pytest.mark.parametrize(
    ("like", "value", "above_1"),
    [
        (r, [1, arb(1, 1e-90)], lambda r: r(2) > 1),
        (r, Fn(j, JUST_ABOVE_1), lambda r: r(2) > 1),
        (r, paper_claim("eq-52")(1, 1), lambda r: 1 + r(1000) > 1),
        (mu, Point(JUST_ABOVE_1), lambda mu: mu(1)[0][1] > 1),
        (law("nu", r), Product(j, 1, Point(JUST_ABOVE_1)), lambda nu: nu(1)[0][1](1) > 1),
    ],
)
def test_so_are_the_balls_that_its_arguments_hold(like, value, above_1):
    above = primitive("above", "", "above", (like,), bool, evaluator=above_1)
    assert truth(above(like), t=1000, **{read(like).data: value}) is Truth.UNKNOWN


@pytest.mark.parametrize("evaluator", UNSEEN)
def test_a_plain_ball_or_a_float_refutes_nothing_but_counts(evaluator):
    found = at(named(evaluator)(JUST_ABOVE_1), t=1000)
    assert found.fails
    assert not found.refutes
    assert at(named(evaluator)(JUST_ABOVE_1), t=1).readings[0].informative


@pytest.mark.parametrize(
    "evaluator",
    [
        lambda n: 1 / n > 1 / (n + 1),
        lambda n: n**-1 > (n + 1) ** -1,
        lambda n: n ** (-1 if n else 1) > (n + 1) ** (-1 if n else 1),
        lambda n: (n + 1) * 0.5 > n * 0.5,
    ],
)
def test_nor_does_a_float_made_of_whole_numbers(evaluator):
    found = at(primitive("falls", "", "falls", (n,), bool, evaluator=evaluator)(n), n=10**30)
    assert found.fails
    assert not found.refutes


@pytest.mark.parametrize("evaluator", UNSEEN)
def test_the_body_has_the_last_word(evaluator):
    above = define("above", "", "above", (x,), x > 1, evaluator=evaluator)
    assert not at(above(JUST_ABOVE_1), t=1000).fails
    assert at(Not(above(JUST_ABOVE_1)), t=1).refutes


def test_a_failure_stands_as_an_estimate_where_the_body_cannot_be_evaluated():
    top = define("top", "", "top", (x,), Sup(y, y <= x, y), evaluator=lambda x: arb(x))
    found = at(Le(top(x), 1), x=2)
    assert found.fails
    assert not found.refutes


@pytest.mark.parametrize(
    "evaluator", [lambda x: x**2 - 1 if x > 0 else max(x, 0), certified(lambda x: Ball(x).exp() / 2)]
)
def test_a_polynomial_formula_or_a_certified_evaluator_refutes(evaluator):
    assert at(Le(named(evaluator, x)(x), 1), x=3).refutes


def test_floats_that_carry_their_error_are_welcome():
    estimate = at(Le(named(lambda x: Enclosure.around(math.exp(x), 1e-9), x)(x), 2), x=1)
    assert estimate.fails
    assert not estimate.refutes


def test_the_ends_of_an_enclosure_are_rounded_outward():
    same = named(lambda x: Enclosure(x, x, "certified"), x)
    assert truth(Eq(same(x), x), x="1/3") is truth(Eq(same(exp(x)), exp(x)), x=1) is Truth.TIGHT


def test_a_real_argument_that_is_whole_is_divided_exactly():
    assert truth(named(lambda x: 1 + 1 / x > 1)(x), x=10**20) is Truth.TRUE


@pytest.mark.parametrize(
    ("like", "value"),
    [(x, np.float32(0.1)), (x, mpmath.mpf(0.1)), (r, [0.1]), (r, np.array([0.1])), (r, lambda j: 0.1)],
)
def test_an_evaluator_cannot_return_a_float_at_any_depth(like, value):
    term = named(lambda _: value, like)(x)
    with pytest.raises(TypeError, match="float"):
        at(Le(term if like is x else term(1), 1), x=1)


@pytest.mark.parametrize(
    ("term", "instance"),
    [
        (r(3), {"r": lambda j: 1 / j}),
        (r(3), {"r": lambda j: np.float32(1 / j)}),
        (f(exp(1)), {"f": lambda x: int(arb(x) > 1)}),
        (named(lambda _: lambda j: 1, r)(0)(1) * r(3), {"r": lambda j: 1 / j}),
        (Mean(x, mu, x), {"mu": lambda _: [(0.1, 0), (0.9, 1)]}),
        (Mean(x, mu, x), {"mu": lambda _: [(1, 0.1)]}),
    ],
)
def test_the_floats_of_an_instance_certify_nothing(term, instance):
    found = at(Le(term, 0), **instance)
    assert found.fails
    assert not found.refutes


def test_exact_numbers_of_any_type_certify():
    for value in (Fraction(1, 3), np.int64(2), Rational(1, 3), True):
        assert at(Le(r(1), 0), r=lambda j, value=value: value).refutes
    assert truth(Eq(named(lambda x: x > 0, x)(x), 1), x=2) is Truth.TRUE


def test_weights_that_are_no_law_are_no_instance():
    assert truth(Le(Mean(x, mu, x**2 / (1 + x**2)), 1), mu=lambda _: [(3, 1)]) is Truth.UNKNOWN


def test_arb_itself_is_left_alone():
    assert truth(named(lambda _: (arb(0, 1) > 0) is False)(x), x=1) is Truth.TRUE


def test_a_matrix_is_positive_definite_only_if_it_is_symmetric():
    positive_definite = paper_claim("def-positive-definite")
    skewed = Fn((i, j), If(Eq(i, j), 1, If(i < j, Rational(1, 3) + x, Rational(1, 3))))
    assert [truth(positive_definite(2, skewed), x=gap) for gap in (0, "1e-90")] == [Truth.TRUE, Truth.FALSE]
    assert truth(positive_definite(2, Fn((i, j), x)), x="1/3") is Truth.FALSE


def test_a_density_is_not_certified_off_the_support():
    Q, D = function("Q", function("D", i, j)), function("D", i, j)
    found = at(Implies(density(Point(Fn((i, j), 0)), Q), Q(Fn((i, j), 2)) > 0), Q=Fn(D, 1 - D(1, 1)))
    assert not found.refutes
    assert truth(Eq(kl(Point(Fn((i, j), 0)), Fn(D, 0), Fn(D, x)), 0), x=0) is Truth.TRUE


def test_a_long_list_of_radii_is_read_to_its_end():
    assert truth(Eq(spectrum(r, n), Sum(j, 1, n, log(2 + n - j))), r=[1] * 100, n=100) is Truth.TIGHT
    assert truth(envelope(r, x), r=[arb(1).tanh()] * 2, x=2) is Truth.TIGHT


def test_an_undefined_claim_is_refuted_and_says_so():
    found = at(Le(Sum(j, 1, n, 1 / (j - 40) ** 2), n), n=50)
    assert found.refutes
    assert found.readings[0].note == "undefined here: division by zero"


@pytest.mark.parametrize(
    "statement", [Le(x * log(x), 1), Implies(1 / x > 2, x < 1), Exists(y, Eq(1 / (y - 1), x + 100))]
)
def test_what_a_convention_would_excuse_is_not_refuted(statement):
    found = at(statement, x=0)
    assert found.fails
    assert not found.refutes


@pytest.mark.parametrize(
    "statement",
    [
        Le((x - 1) ** (sin(t) ** 2 + 1 - sin(t) * sin(t + x)), 1),
        ForAll(j, [j >= 1, j <= 2], Implies(Le(JUST_ABOVE_1, 1), j / x > 0)),
        ForAll(j, [x > 0, j >= 1, j <= 1 / x], j * x <= 1),
        Eq(Mean(r, Product(i, 2, Bernoulli(x + 1)), 1 / r(1)), 1),
    ],
)
def test_a_defined_claim_is_not_called_undefined(statement):
    assert truth(statement, x=0, t=10**4) is not Truth.FALSE


def test_an_inequality_whose_sides_overlap_gets_a_closer_look():
    assert at(Le(JUST_ABOVE_1, 1), t=1000).refutes


def test_a_deep_recursion_is_left_open():
    count = define("count", "", "count", (n,), lambda count: If(n <= 0, 0, 1 + count(n - 1)))
    assert truth(Eq(count(n), n), n=10**5) is Truth.UNKNOWN


@pytest.mark.parametrize("name", ["pd_refuted", "float_instance"])
def test_a_true_claim_passes(lagreg, name):
    assert lagreg(f"verify --claims {CLAIMS / name}.py").status == 0


@pytest.mark.parametrize("marked", [False, True])
def test_a_copy_of_the_paper_is_trusted_by_its_marker(tmp_path, marked):
    (tmp_path / "false.py").write_text(
        "from sympy import Symbol\nfrom lagreg.language import *\nx = Symbol('x', real=True)\n"
        "grows = primitive('grows', '', 'grows', (x,), x, evaluator=lambda x: Ball(x).exp())\n"
        "step('false', '', states=Le(grows(x), 1))\n"
    )
    if marked:
        shutil.copy(paper_folder() / "certified_evaluators.py", tmp_path)
    assert trial(load(tmp_path).find("false"), {"x": 1}).refutes is marked
