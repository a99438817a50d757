"""The theorems that the prover and the bounds on constants give to the kernel."""

import pytest
import sympy as sp
from flint import arb

from lagreg import prove
from lagreg.kernel.axioms import exp, floor, inverse, log
from lagreg.kernel.notation import ONE, ZERO, And, Eq, Implies, Not
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE, number, variable
from lagreg.logic import constants
from lagreg.logic.facts import Fact, assumed
from lagreg.prover import tactic
from lagreg.statements.reading import transcribed

x, y, n, s = variable("x", REAL), variable("y", REAL), variable("n", INTEGER), variable("s", SEQUENCE)


def test_the_theorem_says_that_the_claim_is_defined_and_true():
    theorem = prove("log(x) <= 1/y", ["0 < x <= 1", "y > 0"]).theorem
    given, stated = And(ZERO < x, x <= ONE, ZERO < y), And(ZERO < x, Not(Eq(y, ZERO)), log(x) <= inverse(y))
    assert same(theorem.conclusion, Implies(given, stated))
    assert not theorem.hypotheses


def test_what_has_no_replay_is_still_proved_and_names_its_oracle():
    z = sp.Symbol("z", real=True)
    for decision in (prove(sp.Or(z < 1, sp.floor(z) >= z / 2)), prove("((((x^100)^100)^100)^100)^100 >= 0")):
        assert (decision.verdict, decision.oracles) == ("proved", ("prover",))
        assert "on the word of: prover" in str(decision)


def test_the_tactic_rests_only_on_the_facts_that_it_uses():
    unneeded = Fact(s(n) <= number(5), lambda: pytest.fail("it was not needed"))
    goal, positive = log(s(n)) * floor(y) <= s(n) * floor(y), [ZERO < s(n), ONE <= floor(y)]
    theorem = tactic.proof(goal, [unneeded, *map(assumed, positive)]).theorem
    assert (theorem.conclusion, theorem.hypotheses, theorem.oracles) == (goal, set(positive), set())


def test_the_tactic_does_not_presume_that_a_fact_is_defined():
    assert tactic.proof(ZERO < x, [assumed(ONE <= exp(log(x)))]) is None


def test_a_counterexample_is_whole_where_its_variable_is():
    assert tactic.counterexample([ZERO < n], number(3) * n <= n * n)[n] in (1, 2)
    assert tactic.counterexample([], n <= n * n) is None


CONSTANTS = "exp(1) log(2) exp(-1/3) exp(41) exp(-1000) pi sqrt(2) 1/sqrt(pi) 2**pi log(2*pi*E) log(10**40)"


@pytest.mark.parametrize("text", [*CONSTANTS.split(), "exp(1/(1-pi))", "log(Max(pi, Abs(1/log(1/2))))"])
def test_constants_are_bounded_in_exact_arithmetic(text):
    value = sp.sympify(text)
    term = transcribed(value)
    fact = constants.enclosed(term)
    low, high = fact.formula.args[0].args[0].data, fact.formula.args[1].args[1].data
    assert low <= sp.Rational(value.evalf(60)) <= high
    assert (high - low) * 10**12 == 1
    assert not fact.theorem.oracles | fact.theorem.hypotheses


def test_what_is_undefined_huge_or_not_scalar_has_no_bounds():
    for term in (log(ZERO), exp(inverse(ZERO)), exp(number(42)), exp(floor(number(1)))):
        assert constants.enclosed(term) is None


def test_a_wrong_proposal_for_a_constant_names_its_oracle(monkeypatch):
    monkeypatch.setattr(constants, "_ball", lambda _: arb(7).log() + 2e-12)
    assert constants.enclosed.__wrapped__(log(number(7))).theorem.oracles == {"arb"}
