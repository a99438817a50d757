"""An instance of a standard inequality of probability needs no proof, and a near miss gets none."""

import pytest
from sympy import exp, symbols

from lagreg import step
from lagreg.claims.checks import check_proof
from lagreg.language import Abs, Eq, ForAll, Integrable, Mean, Product, Sum, Support, indicator, law, sequence

w, tilt, gap = symbols("w tilt gap", real=True)
K, draw = symbols("K draw", integer=True)
nu, X = law("nu", w), sequence("X")


def mean(body):
    return Mean(w, nu, body)


CENTRED = w - mean(w)
UNIT = [Integrable(w, nu, w), ForAll(w, Support(nu, w), [w >= 0, w <= 1])]
SQUARE = [Integrable(w, nu, w), Integrable(w, nu, w**2)]
TAIL = Mean(X, Product(draw, K, nu), indicator(Abs(Sum(draw, 1, K, X(draw)) - K * mean(w)) >= gap))
# For each lemma, its instance with a factor that is 1 in the true one.
INSTANCES = {
    "lib-hoeffding-lemma": (UNIT, lambda c: mean(exp(tilt * CENTRED)) <= exp(tilt**2 / (8 * c))),
    "lib-hoeffding-one-law": ([*UNIT, K >= 1, gap >= 0], lambda c: TAIL <= 2 * exp(-2 * gap**2 / K) / c),
    "lib-chebyshev-numbers": (
        SQUARE,
        lambda c: mean(indicator(Abs(CENTRED) >= 3)) <= mean(CENTRED**2) / (9 * c),
    ),
    "lib-variance-numbers": (SQUARE, lambda c: Eq(mean(CENTRED**2), mean(w**2) - c * mean(w) ** 2)),
}


@pytest.mark.parametrize("lemma", INSTANCES)
def test_an_instance_is_proved_by_its_lemma(lemma):
    given, states = INSTANCES[lemma]
    claim = step("instance", "", given=given, states=states(1))
    found = check_proof(claim)
    assert (found.gap, found.oracles) == (None, frozenset())
    assert [premise.id for premise in claim.premises] == [lemma]


@pytest.mark.parametrize("lemma", INSTANCES)
def test_a_constant_that_is_off_by_two_is_not(lemma):
    given, states = INSTANCES[lemma]
    assert "does not follow" in check_proof(step("miss", "", given=given, states=states(2))).gap
