"""Proofs of false statements that come close to being accepted, each beside a sound one of its shape.

Only the proofs are checked: instances would refute most of these statements, and so hide the hole.
"""

import pytest
from sympy import Float, Rational, Symbol, log, sqrt, symbols

from lagreg import InputError
from lagreg import language as L
from lagreg.audit.checks import check_claim, gap_in_proof
from lagreg.audit.evidence.trials import trial
from lagreg.audit.evidence.values import Truth
from lagreg.audit.runner import verify
from lagreg.language import Eq, Exists, Fn, ForAll, If, Integral, Le, Lt, Mean, Sum, at, have, termwise, use

j, n = symbols("j n", integer=True)
a, b, x, y = symbols("a b x y", real=True)
h, mu, tosses = L.function("h", x), L.law("mu", x), L.sequence("tosses")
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
    "a total of choices": (1 / Integral(y, 0, 1, L.indicator(y < x)), 1 / (1 + L.indicator(b < x))),
    "a derivative": (L.Derivative(y, x, sqrt(L.Abs(y))) ** 2, L.Derivative(y, x, log(1 + y**2)) ** 2),
}


@pytest.mark.parametrize("name", DIVERGENT)
def test_a_divergent_integrand_is_not_taken_for_a_bounded_one(name):
    divergent, bounded = DIVERGENT[name]
    no_pole = [
        have(ForAll(b, [], Lt(0, blurred(b, _PUNCTURED))), termwise(y)),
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
    return gap([], capped(integrand), [have(ForAll(h, [], capped(h(x))), termwise(x)), at(Fn(x, integrand))])


@pytest.mark.parametrize("route", [_through_a_hypothesis, _through_a_quantifier])
def test_a_general_fact_about_means_is_not_used_at_a_pole(route):
    assert route(1 / x)
    assert route(x**2) is None


def heavy(law, pole=0):
    """Its own means are bounded. It is false with the pole in [0, 1], where the left side grows as √a."""
    return Exists(y, ForAll(a, [], Le(_near(law, pole), y)))


def _near(law, pole):
    return Mean(x, law, If(L.And(Lt(pole, x), Le(a * (x - pole) ** 2, 1)), a, 0))


def _under_the_pole(law, pole=0):
    """The proof of `heavy`, through a mean that the statement does not show."""
    whole = Mean(x, law, (x - pole) ** -2)
    return have(ForAll(a, [], Le(_near(law, pole), whole)), termwise(x)), at(whole)


def _lemma(pole=0):
    return proved("lemma", [], heavy(mu, pole), *_under_the_pole(mu, pole))


def _through_a_chain():
    nu = L.law("nu", x)
    middle = proved("middle", [], heavy(nu), use(_lemma(), mu=nu))
    return proved("top", [], heavy(mu), use(middle, nu=mu))


def _through_an_offer():
    claim = L.step("offered", "", states=heavy(mu), uses=[_lemma()])
    assert gap_in_proof(claim) is None
    return claim


def _through_an_offered_number():
    claim = L.step("offered", "", states=heavy(mu), uses=[_lemma(b)], by=lambda: [at(0)])
    assert gap_in_proof(claim) is None
    return claim


def _through_a_citation():
    whole = Mean(x, mu, x**-2)
    cited = L.cite("cited", "", states=ForAll(a, [], Le(_near(mu, 0), whole)))
    return proved("lemma", [], heavy(mu), use(cited), at(whole))


def _through_a_case():
    return proved("lemma", [], heavy(mu), L.when(True, have(heavy(mu), *_under_the_pole(mu))))


@pytest.mark.parametrize(
    "route", [_lemma, _through_a_chain, _through_an_offer, _through_a_citation, _through_a_case]
)
def test_a_mean_inside_a_general_proof_must_exist_where_the_claim_is_used(route):
    lemma, pole_outside, coin = route(), L.Uniform(1, 2), L.Bernoulli(b)
    assert "boundedness" in (gap([], heavy(UNIT), [use(lemma, mu=UNIT)]) or "accepted")
    assert gap([], heavy(pole_outside), [use(lemma, mu=pole_outside)]) is None
    assert gap([], heavy(coin), [use(lemma, mu=coin)]) is None


def test_an_offered_claim_is_checked_at_every_number():
    assert "boundedness" in (gap([], heavy(UNIT), [use(_through_an_offered_number(), mu=UNIT)]) or "accepted")


def test_an_offered_claim_does_not_reach_a_law_by_its_name():
    assert gap([], heavy(UNIT), [L.obtain(mu, Eq(mu, UNIT), at(UNIT))], uses=[_lemma()])


def test_a_presumption_does_not_pass_to_an_equal_law():
    assert "boundedness" in (gap([Eq(mu, UNIT)], heavy(mu), _under_the_pole(mu)) or "accepted")
    is_unit = L.define("is-unit", "", "is_unit", (mu,), Eq(mu, UNIT))
    vacuous = proved("vacuous", [is_unit(mu)], heavy(UNIT), L.unfold(is_unit), use(_lemma(), mu=UNIT))
    assert "boundedness" in (gap([], heavy(UNIT), [L.unfold(is_unit), use(vacuous, mu=UNIT)]) or "accepted")


def test_a_name_that_the_proof_binds_again_does_not_take_the_value_of_the_claims_variable():
    for_every_pole = have(ForAll(b, [], heavy(mu, b)), *_under_the_pole(mu, b))
    lemma = proved("lemma", [], [heavy(mu), heavy(mu, b)], for_every_pole, at(0, b))
    assert "boundedness" in (gap([], heavy(UNIT), [use(lemma, mu=UNIT, b=5)]) or "accepted")


def test_an_induction_needs_its_means_at_every_step():
    rules = L.induction(n, 0, have(heavy(mu, n), *_under_the_pole(mu, n)))
    lemma = proved("lemma", [n >= 0], heavy(mu, n), rules)
    assert "boundedness" in (gap([], heavy(UNIT, 5), [use(lemma, mu=UNIT, n=5)]) or "accepted")


def _narrow(width):
    """Like `heavy`. It is false of a width that is positive but falls to 0 as x does."""
    return L.Implies(ForAll(x, [], Lt(0, width)), Exists(y, ForAll(a, [], Le(_within(width), y))))


def _within(width):
    return Mean(x, UNIT, If(Le(a * width**2, 1), a, 0))


_WHOLE = Mean(x, UNIT, h(x) ** -2)
_NARROW = have(ForAll(a, [], Le(_within(h(x)), _WHOLE)), termwise(x)), at(_WHOLE)


def _by_a_lemma(value):
    return [use(proved("lemma", [], _narrow(h(x)), *_NARROW), h=value)]


def _by_a_quantifier(value):
    return [have(ForAll(h, [], _narrow(h(x))), *_NARROW), at(value)]


def _by_a_quantifier_in_a_lemma(value):
    g = L.function("g", x)
    return [use(proved("lemma", [], _narrow(g(x)), *_by_a_quantifier(g)), g=value)]


@pytest.mark.parametrize("route", [_by_a_lemma, _by_a_quantifier, _by_a_quantifier_in_a_lemma])
def test_a_bounded_function_that_jumps_is_not_taken_for_a_continuous_one(route):
    assert gap([], _narrow(_STEP), route(Fn(x, _STEP)))
    assert gap([], _narrow(1 + x**2), route(Fn(x, 1 + x**2))) is None


def test_a_function_that_jumps_will_do_if_the_means_in_the_proof_exist():
    width = If(x > 0, 2, 1)
    assert gap([], _narrow(width), _by_a_lemma(Fn(x, width))) is None


def test_a_quantified_law_has_finitely_many_outcomes():
    general, coin = have(ForAll(mu, [], heavy(mu)), *_under_the_pole(mu)), L.Product(j, n, L.Bernoulli(b))
    finite = L.Bind(tosses, coin, L.Point(tosses(1)))
    assert gap([], heavy(UNIT), [general, at(UNIT)])
    assert gap([], heavy(finite), [general, at(finite)]) is None


def test_a_statement_presumes_nothing_of_a_quantified_variable():
    assert "boundedness" in (gap([], ForAll(mu, [], heavy(mu)), _under_the_pole(mu)) or "accepted")
    assert "boundedness" in (gap([], ForAll(h, [], capped(h(x))), [termwise(x)]) or "accepted")


def test_a_cited_quantifier_reaches_only_bounded_functions():
    cited = L.cite("cited", "", states=ForAll(h, [], capped(h(x))))
    assert gap([], capped(h(x)), [use(cited), at(h)])
    assert gap([], capped(1 / x), [use(cited), at(Fn(x, 1 / x))])
    assert gap([], capped(x**2), [use(cited), at(Fn(x, x**2))]) is None


def test_general_claims_that_use_each_other_are_circular():
    first = L.step("first", "", states=heavy(mu), by=lambda: [use(second)])
    second = L.step("second", "", states=heavy(mu), by=lambda: [use(first)])
    top = L.step("top", "", states=heavy(UNIT), by=lambda: [use(first, mu=UNIT)])
    assert "circular" in gap_in_proof(top)
    with pytest.raises(InputError, match="circular"):
        verify([top], jobs=1)


def test_poles_that_cancel_are_not_taken_apart():
    def split(integrand):
        f, g = (L.define(name, "", name, (x,), integrand + k) for k, name in enumerate("fg"))
        return L.expand(Mean(x, UNIT, f(x) - g(x)))

    def swapped(integrand):
        sign = L.define("sign", "", "sign", (), L.Bind(y, L.Bernoulli(Rational(1, 2)), L.Point(2 * y - 1)))
        return L.swap(Mean(x, UNIT, Mean(y, sign(), y * integrand)))

    for rule in (split, swapped):
        assert "boundedness" in (gap([], Le(0, a**2), [rule(1 / x)]) or "accepted")
        assert gap([], Le(0, a**2), [rule(x**2)]) is None


def test_a_primitive_is_no_law():
    with pytest.raises(InputError, match="cannot be a law"):
        L.primitive("cauchy", "", "cauchy", (a,), mu, evaluator=float)


@pytest.mark.parametrize("chance, mean", [(2, 1), (-1, 0), (Rational(1, 3), Rational(1, 3))])
def test_instances_clip_a_chance_as_the_rules_do(chance, mean):
    instances = L.Instances([{"b": chance, "a": mean}])
    first = Mean(tosses, L.Product(j, 2, L.Bernoulli(b)), tosses(1))
    claim = L.step("coin", "", states=Eq(first + 1, a + 1), instances=instances)
    reading = trial(claim, instances.examples[0]).readings[0]
    assert reading.truth >= Truth.TIGHT


def test_an_empty_statement_is_refused():
    with pytest.raises(InputError, match="says nothing"):
        L.step("empty", "", states=[])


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
    "a symbol that is no integer": (Le(0, Symbol("q", real=True, integer=False) ** 2), "no integer"),
    "Python's != in a conclusion": (L.Implies(x > 0, x != 1), "no relation"),
    "Python's != in a condition": (ForAll(x, x != 0, Lt(0, x**2)), "no relation"),
    "Python's == in a sum": (Le(Sum(j, 1, n, L.indicator(j == 1)), 0), "no relation"),
    "a part that SymPy decided": (L.Or(x > 1, log(1 + Rational(1, 10**10)) > 0), "no relation"),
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


def test_a_definition_can_neither_assert_nor_presume_anything():
    with pytest.raises(TypeError, match="states"):
        L.define("square", "", "square", [x], x**2, states=Le(x**2, 1))
    with pytest.raises(InputError, match="must not declare a sign"):
        L.define("size", "", "size", [_POSITIVE], sqrt(_POSITIVE**2))
    with pytest.raises(InputError, match="no relation"):
        L.define("delta", "", "delta", [j], L.indicator(j == 0))


@pytest.mark.parametrize("decided", [{"states": x == 1}, {"given": [x != 1]}], ids=["states", "given"])
def test_a_twin_that_python_has_decided_is_refused(decided):
    with pytest.raises(InputError, match="no relation"):
        L.result("square", "", states=Le(0, x**2), twins=[L.Twin("decided", **decided)])


def _behind_a_name(law):
    return L.define("hidden", "", "hidden", [a], law)(a)


_COIN = L.Bernoulli(Rational(1, 2))
_SCALED = _behind_a_name(L.Bind(y, _COIN, L.Point(y * Integral(b, 0, 1, L.indicator(b <= a)))))
_RARE = If([x > Rational(1, 10), x < Rational(18, 100)], 2, 0)  # one coarse node falls here, and no fine one
_TOSSED = _behind_a_name(L.Bind(x, UNIT, L.Product(j, _RARE, _COIN)))
# True statements that quadrature gets wrong at a = 1/1000.
ESTIMATES = {
    "a support seen at its nodes": L.Not(ForAll(x, L.Support(_behind_a_name(L.Uniform(0, a)), x), x < a)),
    "a law that is used twice": [Le(Mean(x, _SCALED, x**2), 1), Le(a / 2, Mean(x, _SCALED, x))],
    "as many atoms at both orders": Eq(Mean(tosses, _TOSSED, tosses(1)), Rational(1, 25)),
}


@pytest.mark.parametrize("name", ESTIMATES)
def test_an_estimate_refutes_nothing(name):
    found = trial(L.step("true", "", states=ESTIMATES[name]), {"a": "1/1000"})
    assert found.fails
    assert not found.refutes
