"""Verdicts are computed, and nothing vacuous passes."""

import pytest
from hypothesis import strategies as st
from sympy import Rational, exp, log, sin, symbols

from lagreg import InputError
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.claims.mutation import Change, Fate, mutants
from lagreg.claims.runner import verify
from lagreg.language import (
    Assuming,
    Eq,
    Implies,
    Instances,
    Integral,
    Le,
    Max,
    Or,
    Twin,
    cite,
    define,
    mistake,
    primitive,
    rationals,
    remark,
    restate,
    result,
    step,
    use,
)

x, y = symbols("x y", real=True)
UNIT = Instances(strategy=st.fixed_dictionaries({"x": rationals(0, 1)}))
tangent = step("tangent", "", given=[x > -1], states=log(1 + x) <= x)
sampled = step("sampled", "", states=Le(sin(x), 1))


def outcome(claim, **options):
    return verify([claim], jobs=1, **options)[claim]


def test_a_proof_is_proved_and_a_sample_only_tested():
    assert outcome(tangent).verdict == "proved"
    assert outcome(sampled).verdict == "tested"
    assert outcome(sampled).check.evidence.cases >= 20


def test_a_claim_is_no_stronger_than_its_premises():
    trusted = cite("trusted", "", states=Le(sin(x), 1))
    wrong = step("wrong", "", states=Le(sin(x), 0))
    above = {
        p: outcome(step("above", "", states=Le(sin(y), 2), by=lambda p=p: [use(p, x=y)]))
        for p in (sampled, trusted, wrong)
    }
    assert [o.verdict for o in above.values()] == ["tested", "proved", "undecided"]
    assert above[trusted].cites == ("trusted",)
    assert outcome(restate("again", "", tangent, sampled)).verdict == "tested"


def test_a_premise_is_used_only_where_its_hypotheses_hold():
    shrinks = step("shrinks", "", given=[x >= 0, x <= 1], states=x**2 <= x)
    found = outcome(step("everywhere", "", states=x**2 <= x, instances=UNIT, by=lambda: [use(shrinks)]))
    assert found.verdict == "refuted"
    assert "hypothesis" in found.check.gap


def test_no_proof_rests_on_a_remark_or_on_itself():
    assert (
        outcome(step("on", "", states=Le(sin(x), 1), uses=[remark("prose", "", "no content")])).verdict
        == "undecided"
    )
    first = step("first", "", states=Le(sin(x), 1), by=lambda: [use(second)])
    second = step("second", "", states=Le(sin(x), 1), by=lambda: [use(first)])
    with pytest.raises(InputError, match="circular"):
        outcome(first)


def test_a_failure_is_shrunk_and_replayable():
    found = outcome(step("small", "", states=x <= Rational(1, 2), instances=UNIT))
    assert found.verdict == "refuted"
    assert found.check.evidence.counterexample.shown == {"x": "501/1000"}
    assert "left side 0.501, right side 0.5" in found.problems[0]
    assert found.problems[0].endswith("replay: lagreg audit small --at x=501/1000")


def test_the_prover_finds_what_sampling_misses():
    narrow = step("narrow", "", given=[x >= 0], states=log(2 * (1 + x)) <= 300 * (1 + x) ** Rational(1, 1000))
    assert outcome(narrow).verdict == "refuted"


@pytest.mark.parametrize(
    "fields",
    [
        {"given": [x > 1, x < 0], "states": x > 5},
        {"states": Implies(x > 2, x > 1)},
        {"given": [x <= 2], "states": Le(Max(0, x - 2), 1 + sin(x))},
        {"states": Le(sin(x), 1), "informative": x > 2},
        {"given": [x <= 2], "states": Eq(Max(0, x - 2), Max(0, sin(x) - 2))},
    ],
)
def test_a_vacuous_claim_is_undecided(fields):
    found = outcome(step("vacuous", "", instances=UNIT, **fields))
    assert found.verdict == "undecided"
    assert found.problems


def test_repeated_instances_count_once():
    same = Instances([{"x": 1, "unused": k} for k in range(50)])
    assert outcome(step("same", "", states=Le(sin(x), 1), instances=same)).check.evidence.cases == 1


def test_an_estimate_never_refutes():
    found = outcome(step("area", "", states=Integral(y, 0, 1, exp(x * y)) <= Rational(1, 2), instances=UNIT))
    assert found.verdict == "undecided"
    assert found.check.evidence.counterexample


def test_a_wide_interval_confirms_no_identity():
    vague = primitive("vague", "", "vague", (x,), x, evaluator=lambda _: Enclosure.around(1, 0.1))
    assert outcome(step("equal", "", states=Eq(vague(x), 1), instances=UNIT)).verdict == "undecided"


def test_cases_that_assume_a_claim_are_counted_apart():
    given = primitive("given", "", "given", (x,), x, evaluator=lambda x: Assuming(x + 1, ("tangent",)))
    evidence = outcome(step("conditional", "", states=given(x) <= 3, instances=UNIT)).check.evidence
    assert (evidence.cases, evidence.assumes) == (0, {"tangent"})
    assert evidence.conditional >= 20


def test_an_evaluator_is_held_against_its_definition():
    def defined_by(evaluator):
        return outcome(define("twice", "", "twice", (x,), 2 * x, evaluator=evaluator, instances=UNIT)).verdict

    assert [defined_by(lambda x: x + x), defined_by(lambda x: x * x)] == ["defined", "undecided"]


def test_a_twin_must_be_caught_and_a_mistake_refuted():
    def problems(bound):
        return outcome(
            result("r", "", given=[x <= 1], states=x <= 2, instances=UNIT, twins=[Twin("", x <= bound)])
        ).problems

    assert not problems(Rational(1, 2))
    assert "not caught" in problems(1)[0]
    assert not outcome(mistake("m", "", states=x < 1, instances=Instances([{"x": 1}]))).problems
    assert outcome(mistake("m", "", states=x < exp(x), instances=UNIT)).problems


def test_a_broken_proof_is_a_problem_even_if_the_instances_pass():
    found = outcome(step("broken", "", states=Le(sin(x), 1), by=lambda: [use(tangent)]))
    assert found.verdict == "tested"
    assert "the proof breaks" in found.problems[0]


def test_a_symbol_s_assumptions_are_hypotheses():
    p = symbols("p", positive=True)
    positive = step("positive", "", states=log(p) <= p - 1)
    assert outcome(positive).verdict == "proved"
    assert outcome(step("misuse", "", states=Le(0, x**2), by=lambda: [use(positive, p=x)])).problems


def test_a_relation_that_sympy_has_decided_is_refused():
    tiny = Rational(1, 10**15)
    with pytest.raises(InputError, match="no relation"):
        step("decided", "", states=log(1 + tiny) <= tiny / 2)


def test_the_thorough_profile_searches_100_times_as_long():
    standard, thorough = (
        outcome(tangent, profile=name).check.evidence.cases for name in ("standard", "thorough")
    )
    assert thorough >= 100 * standard


def test_mutation_reports_what_is_loose():
    loose = step("loose", "", given=[x > 0, y > 0], states=log(1 + x) <= 2 * x, uses=[sampled])
    fates = {(m.change, m.what): m.fate for m in mutants(loose, has_proof=True)}
    assert fates[Change.REVERSED, "log(x + 1) <= 2*x"] is Fate.REFUTED
    assert fates[Change.HYPOTHESIS, "x > 0"] is Fate.UNPROVED
    assert fates[Change.HYPOTHESIS, "y > 0"] is Fate.PROVED
    assert fates[Change.PREMISE, "sampled"] is Fate.PROVED
    assert fates[Change.CONSTANT, "2 -> 99/50 on the right in log(x + 1) <= 2*x"] is Fate.PROVED


def test_mutation_notices_instances_that_are_too_weak():
    blind = Instances(strategy=st.fixed_dictionaries({"x": rationals(1, 2), "y": st.just(0)}))
    found = mutants(step("blind", "", states=Eq(sin(x + 2 * y), sin(x) + 2 * sin(y)), instances=blind), False)
    assert any(m.must_die and m.survives for m in found)


def test_a_premise_that_a_proof_declares_is_checked_on_every_core():
    def resting_on(k):
        false = Le(x, 10**k)
        return step(f"s{k}", "", states=false, by=lambda: [use(step(f"h{k}", "", states=false))])

    outcomes = verify([resting_on(k) for k in range(4)], jobs=2)
    verdicts = {claim.id: outcome.verdict for claim, outcome in outcomes.items()}
    assert all(verdicts[f"h{k}"] == "refuted" and verdicts[f"s{k}"] != "proved" for k in range(4))


def test_a_variable_that_only_a_premise_keeps_is_given_a_value():
    claim = step("either", "", states=Implies(x > 0, Or(Le(x, x + 1), x > 2)))
    assert verify([claim])[claim].verdict == "proved"
