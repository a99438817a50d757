"""The normal form keeps values, and substitution captures no variable."""

from fractions import Fraction

import mpmath
import pytest
import sympy
from flint import arb, fmpq
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lagreg import InputError
from lagreg.arithmetic.balls import precision
from lagreg.audit.evidence.interpreter import Interpreter
from lagreg.audit.evidence.values import Undefined
from lagreg.audit.logic.algebra import at_most, number
from lagreg.audit.logic.binders import substitute
from lagreg.audit.logic.signs import POSITIVE, sign
from lagreg.audit.logic.solver import entails
from lagreg.audit.reading import read
from lagreg.language import Fn, Max, Min, Sum, define, function, sequence

x, y = sympy.symbols("x y", real=True)
j, k, n = sympy.symbols("j k n", integer=True)
f = sequence("f")

# Each operation, as unevaluated SymPy and in mpmath.
_OPERATIONS = [
    (lambda a, b: sympy.Add(a, b, evaluate=False), lambda a, b: a + b),
    (lambda a, b: sympy.Mul(a, b, evaluate=False), lambda a, b: a * b),
    (lambda a, b: sympy.Mul(a, sympy.Pow(b, -1, evaluate=False), evaluate=False), lambda a, b: a / b),
    (lambda a, b: sympy.Pow(a, 2, evaluate=False), lambda a, b: a * a),
    (lambda a, b: sympy.Pow(a, -3, evaluate=False), lambda a, b: a**-3),
    (lambda a, b: sympy.exp(Min(a, 3), evaluate=False), lambda a, b: mpmath.exp(min(a, 3))),
    (lambda a, b: sympy.log(a, evaluate=False), lambda a, b: mpmath.log(a) if a > 1e-30 else 1 / 0),
    (lambda a, b: sympy.Abs(a, evaluate=False), lambda a, b: abs(a)),
    (Max, max),
]
POINT = {x: Fraction(7, 5), y: Fraction(-3, 11)}
_LEAVES = st.sampled_from([*POINT.items(), *((sympy.Rational(v), Fraction(v)) for v in ("1", "-2", "2/3"))])
TREES = st.recursive(_LEAVES, lambda part: st.tuples(st.sampled_from(_OPERATIONS), part, part), max_leaves=10)


def _built(tree):
    if len(tree) == 2:
        return tree[0], mpmath.mpf(tree[1].numerator) / tree[1].denominator
    (write, compute), (a, u), (b, v) = tree[0], _built(tree[1]), _built(tree[2])
    value = compute(u, v)
    assume(1e-20 < abs(value) < 1e20)
    return write(a, b), value


@settings(
    max_examples=200,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=["filter_too_much"],
)
@given(TREES)
def test_normal_forms_signs_and_axioms_agree_with_mpmath(tree):
    with mpmath.workdps(80), precision(256):
        try:
            expr, expected = _built(tree)
            term = read(expr)
            value = Interpreter().value(
                term, {read(s): fmpq(v.numerator, v.denominator) for s, v in POINT.items()}
            )
        except (ZeroDivisionError, Undefined):
            assume(False)
        assert abs(arb(value) - arb(str(expected))) < arb(str(abs(expected))) * 1e-35
    assert not sign(term) or expected > 0 or (expected == 0 and sign(term) != POSITIVE)
    here = [read(sympy.Eq(symbol, value)) for symbol, value in POINT.items()]
    margin = Fraction(float(abs(expected))) / 1000
    assert not entails(here, at_most(term, number(Fraction(float(expected)) - margin)))
    assert not entails(here, at_most(number(Fraction(float(expected)) + margin), term))


def test_bound_names_do_not_matter():
    assert read(Sum(j, 1, n, Sum(k, 1, j, f(k) * j))) is read(Sum(k, 1, n, Sum(j, 1, k, f(j) * k)))
    assert read(Sum(j, 1, n, Sum(k, 1, n, f(k) * j))) is not read(Sum(j, 1, n, Sum(k, 1, n, f(j) * k)))


def test_substitution_captures_nothing():
    term = substitute(read(Sum(j, 1, n, f(j) * x)), {read(x): read(j), read(f): read(Fn(k, Sum(j, 1, k, j)))})
    assert term is read(Sum(k, 1, n, j * Sum(n, 1, k, n)))


@pytest.mark.parametrize(
    "expr",
    [f(x), f(j, k), Sum(x, 1, n, x), Sum(j, 1, x, j), f + 1, function("g", f)(x), sympy.oo, sympy.I, "x"],
)
def test_what_has_no_meaning_is_refused(expr):
    with pytest.raises(InputError):
        read(expr)


def test_a_definition_must_name_all_that_it_depends_on():
    with pytest.raises(InputError, match="y is not a parameter"):
        read(define("leaky", "", "leaky", (x,), x + y)(1))
