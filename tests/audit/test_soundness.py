"""Proofs of false statements that come close to being accepted, each beside a sound one of its shape.

Only the proofs are checked: instances would refute most of these statements, and so hide the hole.
"""

import pytest
from sympy import Float, Rational, Symbol, log, sqrt, symbols

from lagreg import InputError
from lagreg import language as L
from lagreg.audit.checks import check_claim, gap_in_proof
from lagreg.language import Eq, Exists, Fn, ForAll, If, Integral, Le, Lt, Mean, Sum, at, have, termwise, use

j, n = symbols("j n", integer=True)
a, b, x, y = symbols("a b x y", real=True)
h, mu = L.function("h", x), L.law("mu", x)
UNIT = L.Uniform(0, 1)


def gap(given, states, rules=(), **rest):
    return gap_in_proof(L.step("claim", "", given=given, states=states, by=lambda: rules, **rest))


def capped(integrand, law=UNIT):
    """If the mean on the right is infinite, no real number bounds the left side for every a."""
    return Le(Mean(x, law, L.Min(integrand, a)), Mean(x, law, integrand))


def blurred(point, body):
    return Mean(y, L.Uniform(point, point), body)


def whole_part(point):
    return L.Largest(n, 1, n <= point)


_STEP, _PUNCTURED = If(x > 0, x, 1), If(Eq(y, 0), 1, L.Abs(y))
# An integrand whose integral over [0, 1] is infinite, and a bounded one.
DIVERGENT = {
    "an exponent that jumps": (x ** If(x > 0, -1, 1), x ** If(b > 0, 2, 1)),
    "a limit that jumps": (Integral(y, _STEP, 1, y**-2), Integral(y, x + 1, 2, y**-2)),
    "a range that jumps": (Sum(j, whole_part(x) + 1, 1, 1 / (j - x)), Sum(j, 2, 3, 1 / (j - x))),
    "a law that jumps": (blurred(_STEP, 1 / y), blurred(x + 1, 1 / y)),
    "a jump in a drawn value": (1 / blurred(x, _PUNCTURED), 1 / blurred(x, 1 + L.Abs(y))),
    "a derivative": (L.Derivative(y, x, sqrt(L.Abs(y))) ** 2, L.Derivative(y, x, log(1 + y**2)) ** 2),
}


@pytest.mark.parametrize("name", DIVERGENT)
def test_a_divergent_integrand_is_not_taken_for_a_bounded_one(name):
    divergent, bounded = DIVERGENT[name]
    no_pole = [
        have(ForAll(b, True, Lt(0, blurred(b, _PUNCTURED))), termwise(y)),
        have(ForAll(b, whole_part(b) <= 0, b < 1), L.largest(whole_part(b)), at(1)),
    ]
    assert "boundedness" in (gap([], capped(divergent), [*no_pole, termwise(x)]) or "accepted")
    assert gap([], capped(bounded), [termwise(x)]) is None


def proved(id, given, states, *rules):
    claim = L.step(id, "", given=given, states=states, by=lambda: rules)
    assert gap_in_proof(claim) is None
    return claim


def _through_a_hypothesis(integrand):
    """The conclusion has a bounded integrand, so that only the hypothesis shows the pole."""
    share = Mean(x, UNIT, L.indicator(x <= y))
    heavy = ForAll(x, [x >= 0, x <= y], h(x) >= a), ForAll(x, x >= 0, h(x) >= 0)
    markov = proved(
        "markov",
        [*heavy, Le(Mean(x, UNIT, h(x)), b)],
        Le(a * share, b),
        have(Le(a * share, Mean(x, UNIT, h(x))), termwise(x)),
    )
    given = [condition.xreplace({h: Fn(x, integrand)}) for condition in markov.given]
    return gap(given, markov.states, [use(markov, h=Fn(x, integrand))])


def _through_a_quantifier(integrand):
    return gap(
        [], capped(integrand), [have(ForAll(h, True, capped(h(x))), termwise(x)), at(Fn(x, integrand))]
    )


def _through_a_quantified_law(integrand):
    law = L.Bind(x, UNIT, L.Point(integrand))
    return gap([], capped(x, law), [have(ForAll(mu, True, capped(x, mu)), termwise(x)), at(law)])


@pytest.mark.parametrize("route", [_through_a_hypothesis, _through_a_quantifier, _through_a_quantified_law])
def test_a_general_fact_about_means_is_not_used_at_a_pole(route):
    assert route(1 / x)
    assert route(x**2) is None


@pytest.mark.parametrize("through_a_lemma", [False, True])
def test_a_witness_is_not_presumed_to_be_integrable(through_a_lemma):
    pole = Fn(x, 1 / x)
    rule = use(proved("lemma", [], capped(h(x)), termwise(x))) if through_a_lemma else termwise(x)
    rules = [L.obtain(h, Eq(h, pole), at(pole)), have(capped(h(x)), rule)]
    assert "boundedness" in (gap([], Le(0, a**2), rules) or "accepted")


def test_a_proof_presumes_nothing_of_a_function_that_its_statement_does_not_integrate():
    assert "boundedness" in (gap([h(0) > 0], h(0) >= 0, [have(capped(h(x)), termwise(x))]) or "accepted")


# A statement that is true only if 1/0 is 0 or the like, one that is true, and the rules for both.
UNDEFINED = {
    "for all": (ForAll(x, x >= 0, Le(0, x**-2)), ForAll(x, x > 0, Le(0, x**-2)), []),
    "for all, in a list": ([ForAll(x, x >= 0, Le(0, x**-2))], [ForAll(x, x > 0, Le(0, x**-2))], []),
    "for some": (Exists(x, Eq(1 / x, 0)), Exists(x, Eq(1 / x, 1)), [at(0, 1)]),
    "or": (L.Or(Eq(1 / x, 0), L.Ne(x, 0)), L.Or(Lt(0, x**-2), Eq(x, 0)), []),
    "not": (L.Not(Lt(x**-2, 0)), L.Not(Lt(1 / (1 + x**2), 0)), []),
    "a witness": (Lt(log(y), log(y) + 1), Lt(y, y + 1), [L.obtain(y, y > 0, at(1))]),
    "a witness in a case": (Lt(log(y), log(y) + 1), Lt(y, y + 1), [L.when(True, L.obtain(y, y > 0, at(1)))]),
}


@pytest.mark.parametrize("name", UNDEFINED)
def test_a_statement_is_not_true_by_an_undefined_value(name):
    undefined, true, rules = UNDEFINED[name]
    assert gap([], undefined, rules)
    assert gap([], true, rules) is None


@pytest.mark.parametrize("recursive_helper", [False, True])
def test_a_recursion_cannot_hide_in_another_definition(recursive_helper):
    def body(u):
        helper = L.define("helper", "", "v", (n,), (lambda v: u(n)) if recursive_helper else u(n))
        return helper(n) + 1

    assert check_claim(L.define("endless", "", "u", (n,), body)).gap


_POSITIVE, _EVEN = Symbol("p", positive=True), Symbol("m", even=True)
MISREAD = {
    "a rounded sum": (Lt(Rational(3, 10), 0.1 + 0.2), "rounded"),
    "a rounded logarithm": (Le(log(2.0), 0.6931471805599453), "rounded"),
    "a bound symbol with a sign": (Exists(_POSITIVE, Lt(_POSITIVE, 0)), "must not declare a sign"),
    "a free namesake": (Eq(Sum(j, 1, 2, Symbol("j", real=True)), 2 * Symbol("j", real=True)), "only one"),
    "a kind that no use would check": (Le(_EVEN, _EVEN + 1), "declared even"),
}


@pytest.mark.parametrize("name", MISREAD)
def test_what_would_not_mean_what_it_shows_is_refused(name):
    statement, reason = MISREAD[name]
    with pytest.raises(InputError, match=reason):
        gap([], statement, [at(-1)])


def test_a_float_keeps_all_its_digits():
    assert gap([], Le(Float("1e-400"), 0))
    assert gap([], Le(Float("1.00000000000000000001", 30), 1))
    assert gap([], Eq(0.1 * x, x / 10)) is None
