"""A statement is proved only if all of it is defined. Instances are left out: they may miss the place."""

import pytest
from lagreg.proofs.vocabulary.envelopes import envelope, exponential
from lagreg.proofs.vocabulary.regret import minimax
from sympy import Piecewise, Rational, exp, log, polylog, sin, sqrt, symbols, zeta

from lagreg import InputError
from lagreg import language as L
from lagreg.claims.checks import gap_in_proof
from lagreg.language import Eq, Exists, Fn, ForAll, If, Integral, Le, Lt, Mean, Sum, at, have, use

j, k, n = symbols("j k n", integer=True)
a, x, y = symbols("a x y", real=True)
r, UNIT = L.sequence("r"), L.Uniform(0, 1)

pole = L.define("pole", "", "pole", (x,), 1 / x)
nested = L.define("nested", "", "nested", (x,), pole(x - 1) + 1)
total = L.define("total", "", "total", (r, n), Sum(j, 1, n, r(j)))
shifted = L.define("shifted", "", "shifted", (r,), Fn(j, r(j + 1)))
decaying = L.define("decaying", "", "decaying", (a,), Fn(j, a / j))
positive = L.define("positive", "", "positive", (r,), ForAll(j, j >= 1, r(j) > 0))
harmonic = L.define("harmonic", "", "H", (n, a), lambda H: If(n <= 0, 0, H(n - 1, a) + 1 / (n - a)))
walking = L.define("walking", "", "W", (n, a), lambda W: If(n <= 0, 1 / a, W(n - 1, a - 1)))
endless = L.define("endless", "", "E", (n,), lambda E: If(n <= 50, 1, E(n) + 1))
root = L.define("root", "", "root", (x,), sqrt(x))
_REACHED = L.SupExists(y, [Eq(y, x), L.function("g", x)(y) > 0], y)
top = L.define("top", "", "top", (a,), L.Sup(x, [x >= 0, x <= a], 2 * x))
_BOUNDED = L.unfold(top), L.bounded(top(a), 2 * a, 0, y)
top_exists = L.step("top-exists", "", given=[a >= 0], states=top(a) <= 2 * a, by=lambda: _BOUNDED)


def gap(given, states, rules=(), **rest):
    return gap_in_proof(L.step("claim", "", given=given, states=states, by=lambda: rules, **rest))


# A term that is undefined somewhere, and hypotheses under which it is defined.
TERMS = {
    "under a sum": (Sum(j, 1, n, 1 / (j - 40)), [n <= 39]),
    "under two sums": (Sum(j, 1, n, Sum(k, 1, j, log(a - k))), [a > n]),
    "under a mean": (Mean(x, L.Bernoulli(Rational(1, 2)), 1 / (a - x)), [a > 1]),
    "under a law": (Mean(y, L.Bind(x, L.Uniform(a, a + 1), L.Point(x)), log(y)), [a > 0]),
    "in a condition": (If(1 / a > 0, 1, 0), [a < 0]),
    "in a branch": (If(a >= 0, log(a), 0), [L.Ne(a, 0)]),
    "in a piece": (Piecewise((log(a), a >= 0), (0, True)), [L.Ne(a, 0)]),
    "in a largest index": (L.Largest(j, n, log(a - j) > 0), [a > n]),
    "in a part that drops out": (L.Min(0, a**-2), [a > 0]),
    "through a name": (pole(a), [a > 0]),
    "through two names": (nested(a), [a > 1]),
    "in an argument": (total(r, L.floor(1 / a)), [a > 0]),
    "in a function that is passed": (total(Fn(j, 1 / (j - a)), n), [a <= 0]),
    "in a function that is passed on": (total(shifted(Fn(j, 1 / (j - a))), n), [a <= 1]),
    "in a function that is named": (decaying(a)(n), [n >= 1]),
    "in a predicate": (L.indicator(positive(Fn(j, log(j - a)))), [a <= 0]),
    "deep in a recursion": (If(n > a, harmonic(n, a), 0), [a < 0]),
    "a root": (sqrt(a) + 1, [a >= 0]),
    "a power": (a**n + 1, [n >= 0]),
    "a divergent integral": (If([a >= 0, a <= 1], Integral(x, a, 1, 1 / (x + a)), 0), [a > 0]),
    "a divergent mean": (Mean(x, UNIT, 1 / If(x > 0, x + a**2, 1)), None),
    "reversed limits": (Integral(x, 0, a, x), [a >= 0]),
    "an interval that is none": (Mean(x, L.Uniform(0, a), x), [a >= 0]),
    "a chance that is none": (Mean(x, L.Bernoulli(a), x), [a >= 0, a <= 1]),
    "a kink": (L.Derivative(x, a, sqrt(x**2 + a**2)), [a > 0]),
    "zeta": (zeta(a), [a > 1]),
    "the dilogarithm": (polylog(2, a), [a <= 1]),
    "a recursion that moves its argument": (If(L.Ne(a, 0), walking(n, a), 0), None),
    "a call that the body also makes": (harmonic(n - 1, a), [a < 0]),
    "a recursion that does not end": (endless(n), None),
    "a supremum over a range": (L.Sup(j, [j >= 1, j <= n], r(j)), [n >= 1]),
    "a pole that is not met": (Integral(x, 1, 1 + a**2, 1 / L.floor(x + a)), [a >= 0]),
    "a derivative at the edge": (L.Derivative(x, a, root(x) - sqrt(x) + sin(x)), [a > 0]),
    "a set that may not be measurable": (Integral(x, 0, 1, L.indicator(_REACHED)), None),
    "an empty supremum": (L.Sup(x, [x >= 0, x <= a], x), None),
    "an unbounded infimum": (L.Inf(x, x <= a, x), None),
    "an arbitrary function": (
        Integral(x, 0, 1, L.indicator(L.function("f", x)(x) > 0)),
        None,
    ),
}


@pytest.mark.parametrize("name", TERMS)
def test_a_square_is_nonnegative_only_where_it_is_defined(name):
    term, enough = TERMS[name]
    assert "definedness" in (gap([], Le(0, term**2)) or "accepted")
    assert enough is None or gap(enough, Le(0, term**2)) is None


# A statement that is true only if 1/0 is 0 or the like, one that is true, and the rules for both.
STATEMENTS = {
    "for all": (ForAll(x, x >= 0, Le(0, x**-2)), ForAll(x, x > 0, Le(0, x**-2)), []),
    "for all, in a list": ([ForAll(x, x >= 0, Le(0, x**-2))], [ForAll(x, x > 0, Le(0, x**-2))], []),
    "for some": (Exists(x, Eq(1 / x, 0)), Exists(x, Eq(1 / x, 1)), [at(0, 1)]),
    "for none": (L.Not(Exists(x, Lt(x**-2, 0))), L.Not(Exists(x, [x > 0, Lt(x**-2, 0)])), []),
    "not for all": (L.Not(ForAll(x, [], Lt(0, x**-2))), L.Not(ForAll(x, [], Lt(0, x**2))), [at(0)]),
    "or": (L.Or(Eq(1 / x, 0), L.Ne(x, 0)), L.Or(Lt(0, x**-2), Eq(x, 0)), []),
    "not": (L.Not(Lt(x**-2, 0)), L.Not(Lt(1 / (1 + x**2), 0)), []),
    "a premise": (L.Implies(Le(1 / x, 0), x <= 0), L.Implies(Lt(1 / x, 0), x <= 0), []),
    "a witness": (Lt(log(y), log(y) + 1), Lt(y, y + 1), [L.obtain(x, x > 0, at(1))]),
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement_is_not_true_by_an_undefined_value(name):
    undefined, true, rules = STATEMENTS[name]
    assert gap([], undefined, rules)
    assert gap([], true, rules) is None


@pytest.mark.parametrize("wrap", [lambda rule: rule, lambda rule: L.when(True, rule)])
def test_a_variable_of_the_claim_cannot_be_taken_for_a_witness(wrap):
    assert "in use" in gap([], Lt(log(y), log(y) + 1), [wrap(L.obtain(y, y > 0, at(1)))])


def test_a_hypothesis_must_be_defined_too():
    assert "definedness" in gap([Integral(x, 0, 1, x**-2) <= a], a >= 0)
    assert gap([Integral(x, 0, 1, x**2) <= a], a >= 0) is None


def test_a_citation_is_used_only_where_it_is_defined():
    fractions = L.cite("fractions", "", states=Eq(1 / x + 1 / y, (x + y) / (x * y)))
    assert "definedness of fractions" in gap([], a <= 0, [use(fractions, x=0, y=1)])
    assert gap([], a <= 0, [at(0, 1)], uses=[fractions])
    statement = Eq(1 / a + 1, (a + 1) / a)
    assert gap([a > 0], statement, [use(fractions, x=a, y=1)]) is None


def test_what_a_premise_shows_to_exist_is_known_where_it_is_used():
    square = Le(0, top(y) ** 2)
    assert gap_in_proof(top_exists) is None
    assert gap([y >= 0], square)
    assert gap([y >= 0], square, [use(top_exists, a=y)]) is None
    assert gap([y >= 0], square, [have(square, use(top_exists, a=y))]) is None
    assert gap([y >= 0], square, uses=[top_exists]) is None


@pytest.mark.parametrize(
    "rule",
    [
        L.when(y >= 0, use(top_exists, a=y)),
        have(L.Implies(y >= 0, top(y) <= 2 * y), use(top_exists, a=y)),
        have(Le(0, a**2), L.obtain(y, y >= 0, at(0)), use(top_exists, a=y)),
        have(Le(0, a**2), L.when(True, L.obtain(y, y >= 0, at(0))), use(top_exists, a=y)),
        use(L.step("late", "", given=[Le(0, top(y) ** 2)], states=L.Implies(y >= 0, Le(0, y**2)))),
    ],
)
def test_it_is_not_known_beyond_the_case_in_which_it_was_shown(rule):
    assert gap([], Le(0, top(y) ** 2), [rule])


def test_a_witness_that_is_forgotten_takes_its_notes_with_it():
    known = L.step("known", "", given=[y > 0], states=Le(0, log(y) ** 2))
    first = L.when(True, L.obtain(y, y > 0, at(1)), use(known), L.simplify())
    assert gap([], Le(0, L.Max(pole(a) ** 2, -1)), [first, L.obtain(y, y < 0, at(-1))])


def test_a_witness_that_no_fact_mentions_is_still_in_use():
    assert "in use" in gap([], Le(0, a**2), [L.obtain(y, Le(y, y)), have(Le(0, a**2), L.obtain(y, y > 0))])


def test_a_variable_that_drops_out_is_still_the_claims():
    certain = Mean(x, L.Bernoulli(a), 1)
    assert "in use" in gap([], Le(0, certain), [L.obtain(a, Eq(a, 1), at(1))])
    assert "in use" in gap([Le(0, certain)], ForAll(a, Eq(a, 1), Le(0, a)))
    with pytest.raises(InputError, match="a is not a parameter"):
        gap([], Le(0, L.define("certain", "", "c", (), certain)()))


def test_reversed_limits_do_not_put_themselves_in_order():
    area = L.define("area", "", "area", (a, y), Integral(x, a, y, x))
    assert "definedness" in gap([area(a, y) > 0], a < y, [L.unfold(area)])
    assert "definedness" in gap([], L.Implies(Integral(x, a, y, x) > 0, a < y))
    for backwards in (Integral(x, 1, 0, x**2), L.Derivative(y, 0, y * Integral(x, 1, 0, x**2))):
        assert "definedness" in gap([L.Or(a > 0, backwards < 0)], Le(0, a**2))
    assert gap([area(a, y) > 0, a <= y], a < y, [L.unfold(area)]) is None


def test_an_induction_shows_its_recursion_defined_at_every_level():
    heron = L.define("heron", "", "u", (n,), lambda u: If(n <= 0, 2, u(n - 1) / 2 + 1 / u(n - 1)))
    assert gap([n >= 0], heron(n) > 0, [L.induction(n, 0, L.unfold(heron(n)))]) is None


@pytest.mark.parametrize(("excluded", "is_total"), [(0, True), (1, False)])
def test_a_recursion_that_tests_its_divisor_has_no_domain(excluded, is_total):
    flip = L.define(
        "flip", "", "u", (n, x), lambda u: If(L.Or(n <= 0, L.Eq(x, excluded)), 0, u(n - 1, x - 1) / x)
    )
    assert (gap([], Le(0, flip(n, x) ** 2)) is None) is is_total


@pytest.mark.parametrize("radii", [r, exponential(a, y)])
def test_the_minimax_regret_of_an_envelope_exists_with_no_hint(radii):
    square = Le(0, minimax(radii, n) ** 2)
    assert gap([envelope(radii, x), n >= 1], square) is None
    assert gap([n >= 1], square)


def test_routine_cases_need_no_hint():
    weight = Mean(x, UNIT, exp(a * x))
    share = Mean(x, UNIT, exp(a * x) / (1 + exp(x))) / weight
    assert gap([], Le(0, log(share / (1 - share)) ** 2)) is None
    assert gap([positive(r), n >= 1], Le(0, log(total(r, n)) ** 2)) is None


def test_the_message_names_the_part_and_what_it_needs():
    assert gap([], Le(0, nested(a) ** 2)).endswith("1/x needs a - 1 != 0")
    mean = Mean(y, L.law("mu", y), x * y / (1 + x**2))
    assert "needs Integrable[y ~ mu](x*y/(x**2 + 1))" in gap([], Le(0, mean**2))
