"""Claims with no instances of their own get some that meet their hypotheses."""

from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from sympy import Rational, symbols

from lagreg import step, verify
from lagreg.claims.chains import audit
from lagreg.claims.ledger import load
from lagreg.evidence.fitting import fitted
from lagreg.evidence.trials import trial
from lagreg.language import Eq, ForAll, Implies, Sum, sequence
from lagreg.typesetting.terminal import phrase

CONSTRAINED = load(Path(__file__).parents[1] / "data" / "constrained.py")
j, n = symbols("j n", integer=True)
x = symbols("x", real=True)
a = sequence("a")
HALVING = [n >= 1, Eq(a(1), 3), ForAll(j, j >= 1, Eq(a(j + 1), a(j) / 2))]


def outcome(**fields):
    claim = step("claim", "", **fields)
    return verify([claim])[claim]


@pytest.mark.parametrize("claim", CONSTRAINED.claims, ids=lambda claim: claim.id)
def test_a_true_claim_gets_an_instance_at_which_it_says_something(claim):
    trials = (trial(claim, instance) for instance in fitted(claim))
    telling = next(each for each in trials if each.fails or any(r.informative for r in each.readings))
    assert not telling.fails


@pytest.mark.parametrize("id", ["fixed-point", "descent-lemma", "strongly-convex"])
def test_no_curve_meets_its_hypotheses_only_where_they_are_sampled(id):
    claim = CONSTRAINED.find(id)
    assert not any(trial(claim, instance).fails for instance in islice(fitted(claim), 25))


def test_the_masses_are_masses():
    for instance in islice(fitted(CONSTRAINED.find("entropy")), 10):
        if isinstance(instance["p"], list):
            masses = instance["p"][: instance["n"]]
            assert sum(masses) == 1 and min(masses) > 0
            return
    pytest.fail("no instance is a list")


def test_a_recurrence_has_its_closed_form():
    claim = step("halving", "", given=HALVING, states=a(n) > 0)
    for instance in islice(fitted(claim), 12):
        side = trial(claim, instance).readings[0].lhs
        assert side.lower == side.upper == Fraction(6, 2 ** instance["n"])


def test_a_false_claim_about_a_recurrence_fails_at_an_instance():
    found = outcome(given=HALVING, states=Sum(j, 1, n, a(j)) <= 5)
    assert found.fails and int(found.check.evidence.counterexample.shown["n"]) >= 3


def test_an_audit_shows_how_the_sequence_is_given():
    link = audit(step("halving", "", given=HALVING, states=a(n) > 0), {}).links[-1]
    assert link.trial.readings[0].informative
    assert "a_{j+1} = a_j/2" in phrase(link.values)


def test_hypotheses_that_fail_only_far_out_get_no_instance():
    falling = ForAll(j, j >= 1, [a(j) >= 0, a(j + 1) <= a(j) - Rational(1, 2)])
    found = outcome(given=[n >= 1, falling], states=a(n) >= 0)
    assert found.verdict == "undecided"
    assert found.reason.startswith("the proof is complete, but no instance was found")
    assert "may contradict each other" in found.reason


def test_a_contradiction_is_named_where_it_is_proved():
    assert "since the hypotheses contradict" in outcome(given=[x > 1, x**2 < 1], states=x >= 0).reason


def test_a_premise_that_is_never_met_is_not_blamed_on_the_hypotheses():
    found = outcome(given=[x > 1], states=[x > 0, Implies(x < 0, x**3 >= 0)])
    assert found.verdict == "undecided" and "each of its relations applies" in found.reason
