"""True claims of kinds that the paper does not have stay within reach, and their false neighbours do not."""

import pytest
import sympy
from sympy import log, symbols

from lagreg import InputError
from lagreg import language as L
from lagreg.claims.checks import check_proof

a, x, y, z = symbols("a x y z", real=True)
j, k, n = symbols("j k n", integer=True)
many = symbols("v:14", real=True)
f, mu, U = L.function("f", x), L.law("mu", x), L.sequence("U")
SQUARES = L.Bind(y, mu, L.Point(y**2))
LARGE = (x + y + z + 1) ** 40
ROUNDED = L.Inf(k, L.Eq(k, 0), sympy.Add(1e20, 1, evaluate=False))


def checked(states, given=(), rules=()):
    return check_proof(L.step("claim", "", given=list(given), states=states, by=lambda: list(rules)))


@pytest.mark.parametrize(
    "states, given",
    [
        (L.ForAll(x, L.Support(SQUARES, x), x >= 0), [L.FiniteSupport(mu)]),
        (L.Eq(L.Integral(x, a, a, f(x)), 0), []),
        (L.Le(L.Abs(sum(many)), sum(map(L.Abs, many))), []),
        (L.Le(sum(L.indicator(v > 0) for v in many), len(many)), []),
        (L.Le(sum(many), len(many) * L.Max(*many)), []),
    ],
)
def test_the_kernel_checks_all_of_it(states, given):
    found = checked(states, given)
    assert (found.gap, found.oracles) == (None, frozenset())


@pytest.mark.parametrize(
    "states, given",
    [(L.Le(0, LARGE), []), (L.Lt(0, 1 / (1 + LARGE)), []), (x >= 0, [x >= 1, L.Le(LARGE, a)])],
)
def test_a_large_product_loses_no_proof(states, given):
    assert checked(states, given).gap is None


def test_what_the_axioms_say_only_of_some_laws_names_its_oracle():
    mean = L.Mean(x, mu, 1 / (1 + x**2))
    rules = [L.dominate(mean, x, 1)]
    assert checked(mean >= 0, rules=rules).oracles == {"measurability"}
    found = checked(mean >= 0, [L.Integrable(x, mu, x)], rules)
    assert (found.gap, found.oracles) == (None, frozenset())
    for law, oracles in ((L.Uniform(0, 1), {"independence"}), (L.Bernoulli(sympy.S.Half), set())):
        first = L.Mean(U, L.Product(j, n, law), U(1))
        found = checked(L.Eq(first, L.Mean(x, law, x)), [n >= 1], [L.redraw(first, 1)])
        assert (found.gap, found.oracles) == (None, oracles)


def test_sympy_does_not_round_the_body_of_an_infimum():
    rules = [L.bounded(ROUNDED, 10**20, 0, j), L.at(0)]
    assert checked(L.Le(ROUNDED, 10**20), rules=rules).gap
    assert checked(L.Le(ROUNDED, 10**20 + 1), rules=rules).gap is None


def test_a_leading_quantifier_cannot_excuse_a_hypothesis_about_its_namesake():
    claim = L.step("claim", "", given=[L.Le(log(x), log(x))], states=L.ForAll(x, x > 0, x > 0))
    with pytest.raises(Exception, match="already in use"):
        claim.assertion.obligation  # noqa: B018


def test_a_recursion_has_its_inner_name_only_inside():
    leaked = []
    L.define("u", "", "u", (n, x), lambda u: leaked.append(u) or L.If(n <= 0, 1 / x, u(n - 1, x)))
    with pytest.raises(InputError, match="in its own body"):
        L.step("claim", "", states=L.Lt(leaked[0](0, x), leaked[0](0, x) + 1))
