"""Proofs of false statements that come close to being accepted, each beside a sound one of its shape.

Only the proofs are checked: instances would refute most of these statements, and so hide the hole.
"""

import re

import pytest
from sympy import Dummy, Float, Rational, Symbol, log, pi, sqrt, symbols

from lagreg import InputError
from lagreg import language as L
from lagreg.claims.checks import gap_in_proof
from lagreg.claims.runner import verify
from lagreg.evidence.trials import trial
from lagreg.evidence.values import Truth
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
    assert "integrability" in (gap([], capped(divergent), [*no_pole, termwise(x)]) or "accepted")
    assert gap([], capped(bounded), [termwise(x)]) is None


def proved(id, given, states, *rules):
    claim = L.step(id, "", given=given, states=states, by=lambda: rules)
    assert gap_in_proof(claim) is None
    return claim


def _through_a_lemma(integrand):
    lemma = proved("lemma", [L.Integrable(x, UNIT, h(x))], capped(h(x)), termwise(x))
    return [use(lemma, h=Fn(x, integrand))]


def _through_continuity(integrand):
    return [use(proved("lemma", [L.Continuous(h)], capped(h(x)), termwise(x)), h=Fn(x, integrand))]


def _through_a_quantifier(integrand):
    general = ForAll(h, L.Continuous(h), capped(h(x)))
    return [have(general, termwise(x)), have(L.Continuous(Fn(x, integrand))), at(Fn(x, integrand))]


def _through_a_citation(integrand):
    return [use(L.cite("cited", "", states=capped(h(x))), h=Fn(x, integrand))]


def _through_a_witness(integrand):
    value = Fn(x, integrand)
    named = L.obtain(h, ForAll(x, [], Eq(h(x), integrand)), at(value))
    return [named, L.dominate(Mean(x, UNIT, h(x)), x, integrand)]


@pytest.mark.parametrize(
    "route",
    [_through_a_lemma, _through_continuity, _through_a_quantifier, _through_a_citation, _through_a_witness],
)
@pytest.mark.parametrize("pole", [1 / x, 1 / _STEP])
def test_a_general_fact_about_means_is_not_used_at_a_pole(route, pole):
    assert "does not follow" in gap([], Le(0, a**2), route(pole))
    assert gap([], Le(0, a**2), route(x**2)) is None


def heavy(law):
    """Its own means are bounded. It is false of UNIT, where the left side grows as √a."""
    return Exists(y, ForAll(a, [], Le(_near(law), y)))


def _near(law):
    return Mean(x, law, If(L.And(Lt(0, x), Le(a * x**2, 1)), a, 0))


def _under_the_pole(law):
    """The proof of `heavy`, through a mean that the statement does not show."""
    whole = Mean(x, law, x**-2)
    return have(ForAll(a, [], Le(_near(law), whole)), termwise(x)), at(whole)


def test_nothing_is_presumed_of_a_law_and_the_missing_hypothesis_is_named():
    assert "assume FiniteSupport(mu)" in gap([], heavy(mu), _under_the_pole(mu))
    assert "integrability" in gap([], ForAll(mu, [], heavy(mu)), _under_the_pole(mu))
    assert gap([L.FiniteSupport(mu)], heavy(mu), _under_the_pole(mu)) is None


def test_nothing_is_presumed_of_a_function_and_the_missing_hypothesis_is_named():
    assert "assume Continuous(h)" in gap([], capped(h(x)), [termwise(x)])
    assert gap([ForAll(x, [], Le(L.Abs(h(x)), 1))], capped(h(x)), [termwise(x)])  # it may not be measurable


def test_a_claim_about_finite_laws_is_used_at_finite_laws_alone():
    lemma = proved("lemma", [L.FiniteSupport(mu)], heavy(mu), *_under_the_pole(mu))
    coins = L.Bind(tosses, L.Product(j, n, L.Bernoulli(Rational(1, 3))), L.Point(tosses(1)))
    assert gap([], heavy(coins), [use(lemma, mu=coins)]) is None
    for law in (UNIT, L.Bind(y, L.Bernoulli(Rational(1, 2)), L.Uniform(0, y))):
        assert "FiniteSupport" in gap([], heavy(law), [use(lemma, mu=law)])
        assert gap([], heavy(law), [at(law)], uses=[lemma])


def test_a_mean_exists_under_any_law_if_its_parts_do():
    given = [L.Integrable(x, mu, h(x)), L.Integrable(x, mu, x)]
    linear = Eq(Mean(x, mu, a * h(x) + x + 1), a * Mean(x, mu, h(x)) + Mean(x, mu, x) + 1)
    markov = Le(a * Mean(x, mu, L.indicator(a <= L.Abs(h(x)))), Mean(x, mu, L.Abs(h(x))))
    assert gap(given, linear, [L.expand()]) is None
    assert gap(given, markov, [termwise(x)]) is None
    assert gap(given[:1], linear, [L.expand()])
    for product in (x * h(x), h(x) ** 2, 1 / (1 + h(x) ** 2) + x**2):
        assert "Integrable" in gap(given, Le(0, Mean(x, mu, product) ** 2))


def test_domination_needs_a_bound_that_holds_and_a_measurable_body():
    mean, bound = Mean(x, mu, h(x) / (1 + x**2)), L.Integrable(x, mu, h(x))
    square = Mean(x, mu, h(x) ** 2)
    small = ForAll(x, [], Le(L.Abs(h(x)), 1))
    assert gap([bound], Le(0, mean**2), [L.dominate(mean, x, h(x))]) is None
    assert gap([bound, small], Le(0, square), [L.dominate(square, x, 1)]) is None
    assert gap([bound], Le(0, square), [L.dominate(square, x, h(x))])
    assert gap([small], Le(0, square), [L.dominate(square, x, 1)])


def test_two_integrals_are_exchanged_only_if_the_integrand_is_bounded():
    f = L.function("f", x, y)
    one, other = (Integral(s, 0, 1, Integral(t, 0, 1, f(x, y))) for s, t in [(x, y), (y, x)])
    iterated = [
        condition
        for s, t in [(x, y), (y, x)]
        for condition in (
            ForAll(s, [], L.Integrable(t, UNIT, f(x, y))),
            L.Integrable(s, UNIT, Integral(t, 0, 1, f(x, y))),
        )
    ]
    separately = [ForAll(s, [], L.Continuous(Fn(t, f(x, y)))) for s, t in [(x, y), (y, x)]]
    assert gap(iterated, Le(0, (one - other) ** 2)) is None
    assert "integrability" in gap([*iterated, *separately], Eq(one, other), [L.swap(one)])
    assert gap([L.Continuous(f)], Eq(one, other), [L.swap(one)]) is None


def test_means_over_any_two_laws_are_exchanged_only_under_all_of_fubinis_hypotheses():
    f, nu = L.function("f", x, y), L.law("nu", y)
    orders = (x, mu, y, nu), (y, nu, x, mu)
    one, other = (Mean(s, first, Mean(t, second, f(x, y))) for s, first, t, second in orders)

    def iterated(size):
        return [L.Integrable(s, first, Mean(t, second, size)) for s, first, t, second in orders]

    sections = [ForAll(s, L.Support(first, s), L.Integrable(t, law, f(x, y))) for s, first, t, law in orders]
    exist = [L.Measurable((x, y), (mu, nu), f(x, y)), *sections]
    absolute, signed = [*exist, *iterated(L.Abs(f(x, y)))], [*exist, *iterated(f(x, y))]
    for total in (one, other):
        assert gap(absolute, Eq(one, other), [L.swap(total)]) is None
    assert gap([*signed, ForAll((x, y), [], f(x, y) >= 0)], Eq(one, other), [L.swap(one)]) is None
    for given in (signed, *(absolute[:k] + absolute[k + 1 :] for k in range(len(absolute)))):
        assert "integrability" in gap(given, Le(0, a**2), [L.swap(one)])


def test_joint_measurability_follows_from_the_parts_and_not_from_the_sections():
    f, nu = L.function("f", x, y), L.law("nu", y)
    each = [L.Measurable(x, mu, h(x)), L.Measurable(y, nu, y)]
    built = L.Measurable((x, y), (mu, nu), Sum(j, 1, n, If(h(x) <= y, L.Abs(j * y * h(x)), 1)))
    assert gap(each, built) is None
    assert gap(each[1:], built)
    jointly = L.Measurable((x, y), (mu, nu), f(x, y))
    sections = ForAll(y, L.Support(nu, y), L.Measurable(x, mu, f(x, y)))
    assert gap([jointly], sections) is None
    assert gap([L.FiniteSupport(nu), sections], jointly) is None
    assert gap([sections, ForAll(x, [], L.Measurable(y, nu, f(x, y)))], jointly)
    assert gap([each[0]], L.Measurable(x, mu, f(h(x), a)))
    assert gap([jointly], L.Measurable(x, mu, Mean(y, nu, f(x, y))))
    assert gap([each[0], L.Continuous(f)], L.Measurable(x, mu, f(h(x), a))) is None


def test_an_outcome_that_loses_its_chance_may_hide_a_pole():
    coin = L.Product(j, 1, L.Bernoulli(x))
    assert gap([], Le(0, Mean(x, UNIT, Mean(tosses, coin, (1 + x - tosses(1)) ** -2))))
    assert gap([], Le(0, Mean(x, UNIT, Mean(tosses, coin, (1 + x + tosses(1) ** 2) ** -2)))) is None


def test_the_support_of_a_law_holds_only_what_is_possible():
    spoilt = L.Bind(y, UNIT, L.Point(If(Eq(y, 0), 5, y)))
    assert gap([], L.Support(L.Bernoulli(a**2 / (1 + a**2)), 1))
    assert gap([], L.Support(spoilt, 5), [at(0)])
    assert gap([a > 0], L.Support(L.Bernoulli(a**2 / (1 + a**2)), 1)) is None


@pytest.mark.parametrize(
    "write",
    [
        lambda: L.Ne(L.Bernoulli(0), L.Point(0)),
        lambda: L.Implies(Eq(mu, UNIT), Le(a, 0)),
        lambda: Le(L.function("f", mu)(UNIT), 0),
        lambda: Le(Fn(mu, Mean(x, mu, x))(UNIT), 1),
        lambda: L.Support(L.law("nu", h), h),
    ],
)
def test_a_law_is_seen_only_through_its_means_and_its_support(write):
    with pytest.raises(InputError, match="law"):
        gap([], write())


def test_general_claims_that_use_each_other_are_circular():
    first = L.step("first", "", states=Le(a, 0), by=lambda: [use(second)])
    second = L.step("second", "", states=Le(a, 0), by=lambda: [use(first)])
    with pytest.raises(InputError, match="circular"):
        verify([first], jobs=1)


def test_poles_that_cancel_are_not_taken_apart():
    def split(integrand):
        f, g = (L.define(name, "", name, (x,), integrand + k) for k, name in enumerate("fg"))
        return L.expand(Mean(x, UNIT, f(x) - g(x)))

    def swapped(integrand):
        sign = L.define("sign", "", "sign", (), L.Bind(y, L.Bernoulli(Rational(1, 2)), L.Point(2 * y - 1)))
        return L.swap(Mean(x, UNIT, Mean(y, sign(), y * integrand)))

    for rule in (split, swapped):
        assert "integrability" in (gap([], Le(0, a**2), [rule(1 / x)]) or "accepted")
        assert gap([], Le(0, a**2), [rule(x**2)]) is None


def test_a_primitive_is_no_law():
    with pytest.raises(InputError, match="cannot be a law"):
        L.primitive("cauchy", "", "cauchy", (a,), mu, evaluator=float)


@pytest.mark.parametrize("chance, truth", [(2, Truth.FALSE), (-1, Truth.FALSE), ("1/3", Truth.TRUE)])
def test_a_chance_outside_the_unit_interval_is_undefined_on_instances(chance, truth):
    first = Mean(tosses, L.Product(j, 2, L.Bernoulli(b)), tosses(1))
    assert trial(L.step("coin", "", states=Le(first, 1)), {"b": chance}).readings[0].truth is truth


def test_an_empty_statement_is_refused():
    with pytest.raises(InputError, match="says nothing"):
        L.step("empty", "", states=[])


@pytest.mark.parametrize("recursive_helper", [False, True])
def test_a_recursion_cannot_hide_in_another_definition(recursive_helper):
    def body(u):
        helper = L.define("helper", "", "v", (n,), (lambda v: u(n)) if recursive_helper else u(n))
        return helper(n) + 1

    with pytest.raises(InputError, match="in its own body"):
        L.define("endless", "", "u", (n,), body)


_POSITIVE, _EVEN = Symbol("p", positive=True), Symbol("m", even=True)
MISREAD = {
    "a rounded sum": (Lt(Rational(3, 10), 0.1 + 0.2), "rounded"),
    "a rounded logarithm": (Le(log(2.0), 0.6931471805599453), "rounded"),
    "a bound symbol with a sign": (Exists(_POSITIVE, Lt(_POSITIVE, 0)), "must not declare a sign"),
    "a free namesake": (Eq(Sum(j, 1, 2, Symbol("j", real=True)), 2 * Symbol("j", real=True)), "only one"),
    "a symbol that is no integer": (Le(0, Symbol("q", real=True, integer=False) ** 2), "integer=False"),
    "Python's != in a conclusion": (L.Implies(x > 0, x != 1), "no relation"),
    "Python's != in a condition": (ForAll(x, x != 0, Lt(0, x**2)), "no relation"),
    "Python's == in a sum": (Le(Sum(j, 1, n, L.indicator(j == 1)), 0), "no relation"),
    "a part that SymPy decided": (L.Or(x > 1, log(1 + Rational(1, 10**10)) > 0), "no relation"),
    "a kind that no use would check": (Le(_EVEN, _EVEN + 1), "declared even"),
    **{
        f"{kind}={value}": (
            Le(0, Symbol("q", **{kind: value}) ** 2),
            f"declared {kind}={value}",
        )
        for kind, value in [
            *((kind, True) for kind in ("rational", "algebraic", "complex", "extended_real", "noninteger")),
            *((kind, False) for kind in ("real", "rational", "zero", "positive")),
        ]
    },
    "a symbol named as a constant": (Lt(pi, Symbol("pi", real=True)), "things named pi"),
    "two dummies of one name": (Lt(Dummy("x"), Dummy("x")), "things named x"),
    "a name that is taken": (Lt(log(x), L.define("log", "", "log", [x], x)(x)), "things named log"),
    "a sign on the variable of an integral": (Le(0, Integral(_POSITIVE, -1, 0, _POSITIVE)), "declare a sign"),
    "a sign on the variable of a function": (Le(0, Fn(_POSITIVE, sqrt(_POSITIVE**2))(a)), "declare a sign"),
}


@pytest.mark.parametrize("name", MISREAD)
def test_what_would_not_mean_what_it_shows_is_refused(name):
    statement, reason = MISREAD[name]
    with pytest.raises(InputError, match=reason):
        gap([], statement, [at(-1)])


@pytest.mark.parametrize(
    "statement",
    [
        ~L.And(a > 0, a < 0),
        L.Or(a > 0, b > 0) & (x > 0),
        L.And((a > 0) | (b > 0), x > 0),
        Eq(L.And(a > 0, a < 0), b > 0),
    ],
)
def test_a_formula_inside_another_is_bracketed(statement):
    claim = L.step("claim", "", states=statement)
    assert "(a > 0" in claim.text
    assert re.search(r"\\left\((a > 0|0 < a)", claim.notation().formula(statement))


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
