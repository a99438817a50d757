"""What an author sees of a proof that breaks, or that is under way."""

from pathlib import Path

import pytest
from sympy import exp, log, symbols

import lagreg
from lagreg import InputError, proof_state, step, verify
from lagreg.claims import states
from lagreg.claims.checks import gap_in_proof
from lagreg.claims.ledger import load
from lagreg.language import (
    Eq,
    ForAll,
    Instances,
    Sum,
    Twin,
    because,
    chain,
    have,
    induction,
    result,
    sequence,
    stop,
    termwise,
    use,
    when,
)  # fmt: skip
from lagreg.statements.reading import read

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "claims.md").read_text(encoding="utf-8")
k, n = symbols("k n", integer=True)
x, y = symbols("x y", real=True)
a, b = sequence("a"), sequence("b")
SQUARES = [n >= 1, Eq(a(1), 1), ForAll(k, k >= 1, Eq(a(k + 1), a(k) + 1 / (k + 1) ** 2))]


def state(given, states, *rules, **rest):
    return proof_state(step("claim", "", given=given, states=states, by=lambda: rules, **rest))


def words(shown):
    return " ".join(str(shown).split())


def value(found, term):
    return found.breach.value(read(term))[0]


def test_a_weak_induction_hypothesis_is_shown_as_in_the_manual():
    found = state(SQUARES, a(n) <= 2, induction(n, 1))
    shown = MANUAL.partition("```text\n")[2].partition("\n")[2].partition("```")[0]
    assert words(shown) in words(found)
    assert value(found, a(n - 1)) <= 2 < value(found, a(n)) == value(found, a(n - 1) + 1 / n**2)
    assert "This goal fails" not in str(found)


def test_the_start_of_an_induction_is_told_from_its_step():
    found = state([n >= 1, ForAll(k, k >= 1, a(k + 1) >= a(k))], a(n) >= 0, induction(n, 1))
    assert "Case: the start of the induction, n = 1" in str(found)


@pytest.mark.parametrize("instances", [None, Instances([{"n": 2, "a": ["3/4", "1/4"]}])])
def test_values_break_the_term_and_not_the_claim(instances):
    given = [n >= 1, ForAll(k, [k >= 1, k <= n], a(k) >= 0), Sum(k, 1, n, a(k)) <= 1]
    found = state(given, Sum(k, 1, n, a(k) ** 2) <= 1, termwise(k), instances=instances)
    masses = [value(found, a(i)) for i in range(1, value(found, n) + 1)]
    assert min(masses) >= 0 and sum(masses) <= 1 < len(masses) * masses[value(found, k) - 1] ** 2
    assert "Case: any k with 1 ≤ k ≤ n" in str(found)
    assert "meet [1], [2], [3] and [4]. The claim itself may still be true." in words(found)


def test_a_fact_that_is_only_sampled_is_not_said_to_be_met():
    found = state([n >= 1, ForAll(k, k >= 1, a(k) > 0)], a(n) >= 0, have(a(n) >= 1))
    assert "meet [1]. They could not be checked in full against [2]." in words(found)


def test_the_hypothesis_of_a_lemma_is_the_goal_in_its_case():
    chord = use(lagreg.claim("lib-exp-chord"), p=x, z=x)
    found = state([x >= -2], exp(x) > x, when(x < 1, chord))
    assert (found.goal, found.case, found.place) == (x >= 0, [x < 1], chord.place)
    assert -2 <= value(found, x) < 0


def test_because_shows_only_its_reasons():
    found = state([x > 1, y > x], y**2 > 1, because(y > x))
    assert [origin for origin, _ in found.facts] == ["reason"]
    assert "may still be true" in words(found)


def test_a_lemma_that_closes_the_goal_is_named():
    squares = Sum(k, 1, n, a(k) ** 2) * Sum(k, 1, n, b(k) ** 2)
    found = state([], Sum(k, 1, n, a(k) * b(k)) ** 2 <= squares, stop())
    assert 'apply(lagreg.claim("lib-cauchy-schwarz-sums"))' in str(found)


def test_a_sound_proof_can_be_looked_at_midway():
    rules = [have(log(1 + x**2) <= x**2), have(x**2 <= x)]
    claim = step("claim", "", given=[x >= 0, x <= 1], states=log(1 + x**2) <= x, by=lambda: rules)
    derived = [[f for origin, f in proof_state(claim, after).facts if origin == "have"] for after in range(3)]
    assert derived == [[], [log(1 + x**2) <= x**2], [log(1 + x**2) <= x**2, x**2 <= x]]
    assert str(proof_state(claim)).startswith("the proof is complete")
    with pytest.raises(InputError, match="from 0 to 2"):
        proof_state(claim, after=3)


def test_a_stop_leaves_a_claim_unproved_even_if_its_goal_follows():
    claim = step("<b>", "", states=x < x**2 + 1, by=lambda: [chain(x, ("<=", x**2 + 1, stop()))])
    found = verify([claim])[claim]
    assert (
        found.verdict == "tested" and found.fails and "Goal, which follows: x ≤ 1 + x²" in found.problems[0]
    )
    page = proof_state(claim)._repr_html_()
    assert "<math" in page and "<b>" not in page


def test_no_state_is_worked_out_where_none_is_shown(monkeypatch):
    monkeypatch.setattr(states, "ProofState", None)
    twin = Twin("reversed", states=log(1 + x**2) >= x**2)
    sound = result("sound", "", states=log(1 + x**2) <= x**2, twins=[twin])
    false = step("false", "", states=x**2 <= x, by=lambda: [have(x <= 1)])
    assert [each.verdict for each in verify([sound, false]).values()] == ["proved", "refuted"]
    assert gap_in_proof(false)


def test_the_manuals_worked_proof_is_short_and_rests_on_nothing():
    file = ROOT / "examples" / "exponential_weights.py"
    assert file.read_text() in MANUAL and len(file.read_text().splitlines()) < 30
    regret = load(file).find("regret")
    found = verify([regret], jobs=1)[regret]
    assert (found.verdict, found.cites, found.oracles) == ("proved", (), ())
