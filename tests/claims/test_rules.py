"""Each rule proves what it should, and rejects a use that would prove something false.

Only the proofs are checked here: instances would refute the false statements and hide an unsound rule.
"""

import pytest
from sympy import Rational, exp, log, sqrt, symbols

from lagreg import language as L
from lagreg.claims.checks import check_claim, check_proof, gap_in_proof
from lagreg.language import Eq, Fn, ForAll, If, Integral, Le, Lt, Mean, Sum, have, termwise, use
from lagreg.tactics import goals
from lagreg.tactics.context import plainly

i, j, k, n = symbols("i j k n", integer=True)
a, b, x, y = symbols("a b x y", real=True)
f, g, U = map(L.sequence, "fgU")
HALF = Rational(1, 2)
COINS = L.Product(i, n, L.Bernoulli(HALF))
UNIT = L.Uniform(0, 1)

tangent = L.step("tangent", "", given=[x > -1], states=log(1 + x) <= x)
whole = L.step("whole", "", given=[n > 0], states=n >= 1)
double = L.define("double", "", "double", (x,), 2 * x)
impostor = L.define("impostor", "", "double", (x,), 3 * x)
pole = L.define("pole", "", "pole", (x,), 1 / x)
halving = L.define("halving", "", "u", (n,), lambda u: If(n <= 0, 1, u(n - 1) / 2))
h = L.function("h", x)
mean_is_monotone = L.cite("monotone", "", states=Le(Mean(x, UNIT, L.Min(h(x), a)), Mean(x, UNIT, h(x))))

MEAN = Mean(x, UNIT, h(x))
TOP = L.Sup(x, [x >= 0, x <= 1], x)
LAST = L.Largest(j, n, f(j) >= 1)
SQUARE = Integral(x, 0, 1, x**2)
TRIANGLE = Sum(j, 1, n, Sum(k, 1, j, f(k)))
RECTANGLE = Sum(j, 1, n, Sum(k, 1, n, f(k) * g(j)))
FIRST, PAIR = Mean(U, COINS, U(1)), Mean(U, COINS, U(i) * U(k))
IN_RANGE = [i >= 1, i <= n, k >= 1, k <= n]
BELOW_ONE = ForAll(j, [j >= 1, j <= n], f(j) <= 1)
shifted = L.function("shifted", n, x)
SHIFTING = [
    ForAll(x, [], Eq(shifted(0, x), x)),
    ForAll((k, x), k >= 1, Eq(shifted(k, x), shifted(k - 1, x + 1))),
]

# name: hypotheses, statement, rules
SOUND = {
    "use": ([y > 0], log(1 + y**2) <= y**2, [use(tangent, x=y**2)]),
    "unfold": ([], Eq(double(a), a + a), [L.unfold(double)]),
    "recursion": ([n >= 0], halving(n) > 0, [L.induction(n, 0, L.unfold(halving(n)))]),
    "for all": ([], ForAll(j, j > 0, j**2 >= j), []),
    "when": ([], L.Implies(a > 0, log(1 + a) <= a), [L.when(a > 0, use(tangent, x=a))]),
    "because": ([a > 2, b > 0], exp(a) > 3, [L.because(a > 2)]),
    "at": ([ForAll(j, [], f(2 * j) > 0)], f(4) > 0, [L.at(2)]),
    "obtain": ([L.Exists(x, Eq(x**2, a))], a >= 0, [L.obtain(y, Eq(y**2, a))]),
    "induction": (
        [n >= 0],
        Eq(Sum(j, 1, n, j), n * (n + 1) / 2),
        [L.induction(n, 0, L.peel(Sum(j, 1, n, j)))],
    ),
    "induction after a use": (
        [n >= 0, ForAll(j, j >= 1, f(j) >= f(j - 1)), f(0) >= 0],
        f(n) >= 0,
        [use(tangent, x=n), L.induction(n, 0)],
    ),
    "induction that generalises": (
        [n >= 0, *SHIFTING],
        Eq(shifted(n, y), y + n),
        [L.induction(n, 0, L.at(y + 1, n), generalising=[y])],
    ),
    "chain": (
        [n >= 1, BELOW_ONE, a > 0],
        Sum(j, 1, n, f(j)) < n + a,
        [L.chain(Sum(j, 1, n, f(j)), ("<=", Sum(j, 1, n, 1), termwise(j)), ("==", n), ("<", n + a))],
    ),
    "apply": ([y > 0], log(1 + 2 * y**2) <= 2 * y**2, [L.apply(tangent)]),
    "telescope": ([n >= 1], Sum(j, 2, n, 1 / j**2) <= 1, [L.telescope(j, -1 / j)]),
    "termwise against a constant": ([n >= 0, BELOW_ONE], Sum(j, 1, n, f(j)) <= n, [termwise(j)]),
    "termwise in an average": ([n >= 1, BELOW_ONE], Sum(j, 1, n, f(j)) / n <= 1, [termwise(j)]),
    "an elementary integral": ([], Eq(3 * SQUARE, 1), [L.integrate(SQUARE)]),
    "a derivative through a name": (
        [],
        Eq(L.Derivative(x, a, double(x)), 2),
        [L.differentiate(L.Derivative(x, a, double(x)))],
    ),
    "extensional": ([ForAll(j, [], Eq(f(j), g(j)))], Eq(f, g), [L.extensional(f, g, k)]),
    "termwise": ([n >= 1], Le(Sum(j, 2, n, f(j) ** 2), Sum(j, 1, n, f(j) ** 2)), [termwise(j)]),
    "termwise mean": ([], Mean(x, UNIT, x**2) <= Mean(x, UNIT, x), [termwise(x)]),
    "adjacent integrals": ([], Eq(SQUARE + Integral(x, 1, 2, x**2), Integral(x, 0, 2, x**2)), [termwise(x)]),
    "expand": ([n >= 0], Eq(Sum(j, 1, n, a * f(j) + b), a * Sum(j, 1, n, f(j)) + n * b), [L.expand()]),
    "simplify": ([], Eq(Sum(j, 1, n, If(j >= 1, f(j), 0)), Sum(j, 1, n, f(j))), [L.simplify()]),
    "swap": ([], Eq(RECTANGLE, Sum(k, 1, n, Sum(j, 1, n, f(k) * g(j)))), [L.swap(RECTANGLE)]),
    "reindex": (
        [],
        Eq(Sum(j, 1, n, f(j)), Sum(j, 0, n - 1, f(j + 1))),
        [L.reindex(Sum(j, 1, n, f(j)), 1, 1)],
    ),
    "rescale": ([], Eq(SQUARE, 2 * Integral(x, 0, HALF, 4 * x**2)), [L.reindex(SQUARE, 2, 0)]),
    "redraw": ([n >= 1], Eq(FIRST, HALF), [L.redraw(FIRST, 1)]),
    "bounded": ([], Eq(TOP, 1), [L.bounded(TOP, 1, 1, x)]),
    "largest": ([LAST >= 1], f(LAST) >= 1, [L.largest(LAST)]),
    "differentiate": (
        [a > 0],
        Eq(L.Derivative(x, a, log(x)), 1 / a),
        [L.differentiate(L.Derivative(x, a, log(x)))],
    ),
    "dominate": ([ForAll(x, [], Eq(h(x), x))], Le(0, MEAN**2), [L.dominate(MEAN, y, y)]),
    "integrate": ([], Eq(SQUARE, Rational(1, 3)), [L.integrate(SQUARE, x, x**3 / 3)]),
}

_UNBOUNDED, _EMPTY = L.Sup(x, x >= 0, x), L.Sup(x, [x > 1, x < 0], x)
_ACROSS_POLE, _KINK = Integral(x, -1, 1, x**-2), L.Derivative(x, 0, L.Abs(x))
_BACKWARDS, _NAMESAKES = Integral(x, 1, 0, 1), (double, impostor)
UNSOUND = {
    "use without its hypothesis": ([], log(1 + y) <= y, [use(tangent, x=y)]),
    "use of a real for an integer": ([y > 0], y >= 1, [use(whole, n=y)]),
    "use of an unbounded integrand": ([], Le(a, a + y**2), [use(mean_is_monotone, h=Fn(x, 1 / x))]),
    "two definitions of one name": ([], Le(0, a**2), [have(Eq(*(Sum(j, 1, n, f(j)) for f in _NAMESAKES)))]),
    "a name for another body": ([], Eq(double(a), 3 * a), []),
    "generalising a constrained variable": ([x > 0], ForAll(x, [], x > 0), []),
    "a false link": ([a > 0], a < 1, [L.chain(a, ("<", a + 1), ("<=", 1))]),
    "a chain that turns": ([a >= b], a <= b, [L.chain(a, (">=", b), ("<=", b))]),
    "a lemma outside its hypothesis": ([y < -1], log(1 + y) <= y, [L.apply(tangent)]),
    "telescoping over a reversed range": ([], Eq(Sum(j, 1, n, 1), n), [L.telescope(j, j)]),
    "a constant over an empty range": ([BELOW_ONE], Sum(j, 1, n, f(j)) <= n, [termwise(j)]),
    "generalising beyond a hypothesis": (
        [n >= 0, y >= 0, *SHIFTING],
        shifted(n, y) >= 2 * n,
        [L.induction(n, 0, L.at(y + 1, y - 1, n), generalising=[y])],
    ),
    "have": ([], a > 0, [have(a > 0)]),
    "a case kept outside it": ([], a > 0, [L.when(a > 0, have(a > 0))]),
    "a reason that is not known": ([], exp(a) > 3, [L.because(a > 2)]),
    "an integer fact at a real": ([ForAll(j, [], j**2 >= j)], y**2 >= y, [L.at(y)]),
    "a witness that does not exist": ([], a >= 0, [L.obtain(y, Eq(y**2, a))]),
    "a witness with a used name": ([], y > 0, [L.obtain(y, y > 0, L.at(1))]),
    "induction with no base": ([n >= 0], n >= 1, [L.induction(n, 0)]),
    "induction below its start": ([], n >= 0, [L.induction(n, 0)]),
    "induction that keeps facts": ([Eq(n, 5), f(5) < 0, f(4) > 0], f(n) > 0, [L.induction(n, 0)]),
    "induction from itself": ([], n >= 1, [L.induction(n, n)]),
    "agreement at one point": ([Eq(f(k), g(k))], Eq(f, g), [L.extensional(f, g, k)]),
    "termwise at a used variable": ([f(k) > 0], Le(0, Sum(j, 1, n, f(j))), [termwise(k)]),
    "termwise across ranges": ([], Sum(j, 2, n, f(j)) <= Sum(j, 1, n, f(j)), [termwise(j)]),
    "strictness on an empty range": ([], Lt(Sum(j, 1, n, f(j)), Sum(j, 1, n, f(j) + 1)), [termwise(j)]),
    "a constant inside a sum": ([], Sum(j, 1, n, f(j) ** 2 / (1 + f(j) ** 2)) <= 1, [termwise(j)]),
    "termwise across laws": ([], Mean(x, L.Uniform(0, 2), x) <= Mean(x, UNIT, x), [termwise(x)]),
    "termwise in a square": ([], Eq(Mean(x, UNIT, x) ** 2, Mean(x, UNIT, x**2)), [termwise(x)]),
    "a divergent integral": (
        [],
        Le(Integral(x, 0, 1, L.Min(1 / x, a)), Integral(x, 0, 1, 1 / x)),
        [termwise(x)],
    ),
    "domination at a used variable": ([Eq(h(y), y)], Le(0, MEAN**2), [L.dominate(MEAN, y, y)]),
    "a hidden pole": ([], Le(Mean(x, UNIT, L.Min(pole(x), a)), Mean(x, UNIT, pole(x))), [termwise(x)]),
    "a pole behind a branch": (
        [],
        Le(Mean(x, UNIT, L.Min(1 / If(x > 0, x, 1), a)), Mean(x, UNIT, 1 / If(x > 0, x, 1))),
        [termwise(x)],
    ),
    "expand on an empty range": ([], Eq(Sum(j, 1, n, f(j) + 1), Sum(j, 1, n, f(j)) + n), [L.expand()]),
    "expand a product": ([], Eq(PAIR, Mean(U, COINS, U(i)) * Mean(U, COINS, U(k))), [L.expand()]),
    "simplify by a captured fact": (
        [j >= 5],
        Eq(Sum(j, 1, n, If(j >= 5, 1, 0)), Sum(j, 1, n, 1)),
        [L.simplify()],
    ),
    "swap a dependent range": ([], Eq(TRIANGLE, Sum(k, 1, j, Sum(j, 1, n, f(k)))), [L.swap(TRIANGLE)]),
    "reindex a sum by 2": (
        [],
        Eq(Sum(j, 0, 2, f(j)), 2 * Sum(j, 0, 1, f(2 * j))),
        [L.reindex(Sum(j, 0, 2, f(j)), 2, 0)],
    ),
    "peel an empty sum": (
        [],
        Eq(Sum(j, 1, n, f(j)), Sum(j, 1, n - 1, f(j)) + f(n)),
        [L.peel(Sum(j, 1, n, f(j)))],
    ),
    "redraw out of range": ([], Eq(FIRST, HALF), [L.redraw(FIRST, 1)]),
    "redraw as if distinct": (IN_RANGE, Eq(PAIR, Mean(U, COINS, U(k) / 2)), [L.redraw(PAIR, i)]),
    "a probability above 1": ([], Le(0, Mean(x, L.Bernoulli(a), 1 - x) + a - 1), []),
    "a supremum with no bound": ([], _UNBOUNDED >= 1, [L.bounded(_UNBOUNDED, _UNBOUNDED, 1, x)]),
    "an empty supremum": ([], _EMPTY <= a, [L.bounded(_EMPTY, a, 0, x)]),
    "a bound in the same variable": ([], TOP <= y, [L.bounded(TOP, y, 0, y)]),
    "the largest of none": ([], f(LAST) >= 1, [L.largest(LAST)]),
    "a derivative at a kink": ([], Eq(_KINK, 0), [L.differentiate(_KINK)]),
    "a derivative at 0": (
        [],
        Eq(L.Derivative(x, 0, sqrt(x)), 0),
        [L.differentiate(L.Derivative(x, 0, sqrt(x)))],
    ),
    "a wrong antiderivative": ([], Eq(SQUARE, 1), [L.integrate(SQUARE, x, x**3)]),
    "an antiderivative with a pole": ([], Eq(_ACROSS_POLE, -2), [L.integrate(_ACROSS_POLE, x, -1 / x)]),
    "limits in the wrong order": ([], Eq(_BACKWARDS, -1), [L.integrate(_BACKWARDS, x, x)]),
    "an undefined statement": ([], Le(0, a**-2), []),
    "an undefined hypothesis": ([log(a) >= 0], exp(a) > 2, []),
    "a cancelled zero": ([], a * pole(a) >= 1, [L.unfold(pole)]),
    "a real as an integer": ([x > 0], x >= 1, []),
}


def gap(given, states, rules):
    return gap_in_proof(L.step("claim", "", given=given, states=states, by=lambda: rules))


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_use_is_accepted(name, monkeypatch):
    monkeypatch.setattr(goals, "automatically", plainly)  # or it would do the rule's work
    assert gap(*SOUND[name]) is None


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_use_is_rejected(name):
    assert gap(*UNSOUND[name])


def test_a_proof_needs_its_premise():
    bound = L.cite("bound", "", states=halving(n) <= 1)
    claim = L.step("claim", "", states=halving(3) <= 2, by=lambda: [use(bound, n=3)])
    assert gap_in_proof(claim) is None
    assert "does not follow" in gap_in_proof(claim, withheld=bound)


def test_a_check_tells_the_hypotheses_that_its_certificate_does_not_use():
    claim = L.step("claim", "", given=[x >= 1, n >= 0, [y >= 0, n <= 5]], states=x + y >= 1)
    assert check_proof(claim).idle == {1}


@pytest.mark.parametrize(
    "body", [lambda u: u(n) + 1, lambda u: u(n - 1) + 1, lambda u: If(n <= 0, 0, Sum(j, 0, n, u(j)) + 1)]
)
def test_a_recursion_that_does_not_end_defines_nothing(body):
    assert check_claim(L.define("endless", "", "u", (n,), body)).gap
    assert check_claim(halving).gap is None


def test_a_failure_names_the_line_of_its_rule():
    assert gap([], a > 0, [have(a > 1)]).startswith("test_rules.py:")
