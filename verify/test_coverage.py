"""The claims cover the paper, and rest only on what they may."""

import re

from lagreg.claims.record import Kind
from lagreg.report.verdicts import named_results

RESULTS = """prop-3.1 lem-3.2 thm-3.3 cor-3.5 thm-4.1 thm-4.3 lem-4.4 thm-4.5 cor-4.6 cor-4.7 cor-4.8 cor-4.9
thm-4.10 thm-5.1 cor-5.3 thm-5.4 thm-5.5 lem-B.1 lem-C.1 lem-D.1 lem-D.2 lem-E.1 lem-F.1"""
IN_NAMED_RESULTS = {"eq-28", "eq-42", "eq-67"}  # these keep all that the paper assumes


def test_every_equation_has_a_claim(ledger):
    assert {f"eq-{number}" for number in range(1, 177)} <= {claim.id for claim in ledger.claims}


def test_the_named_results_are_the_paper_s_and_each_has_a_false_twin(ledger):
    results = named_results(ledger.claims)
    assert sorted(claim.id for claim in results) == sorted(RESULTS.split())
    assert all(claim.twins for claim in results)


def test_each_named_result_has_20_unconditional_cases(ledger, outcomes):
    for id in RESULTS.split():
        assert outcomes[ledger.find(id)].check.evidence.cases >= 20, id


def test_no_case_assumes_a_claim(outcomes):
    assert not [claim.id for claim, outcome in outcomes.items() if outcome.check.evidence.assumes]


def test_nothing_is_cited_and_every_notion_has_a_body(ledger):
    assert not [claim.id for claim in ledger.claims if claim.kind is Kind.CITED]
    assert not [claim.id for claim in ledger.claims if claim.signature and not claim.signature.read_body]


def test_nothing_of_the_paper_s_rests_on_an_extension(outcomes):
    extensions = set()
    for claim in outcomes:  # premises come first
        if claim.id.startswith("ext-") or extensions.intersection(claim.premises):
            extensions.add(claim)
    assert not [claim.id for claim in extensions if re.match(r"(eq|step|thm|lem|cor|prop|rem)-", claim.id)]


def test_the_results_need_the_numbered_steps_of_the_appendices(ledger, outcomes):
    needed = set(RESULTS.split())
    for claim in reversed(outcomes):  # premises come last
        needed |= outcomes[claim].check.needs if claim.id in needed else set()
    numbered = [ledger.find(number) for number in range(82, 177)]
    steps = [claim.id for claim in numbered if claim.kind is Kind.STEP]
    assert len(steps) == 80
    assert [id for id in steps if id not in needed] == ["eq-166"]


def test_no_proof_names_a_premise_that_it_does_not_need(outcomes):
    idle = [
        f"{claim.id}: {premise.id}"
        for claim, outcome in outcomes.items()
        for premise in claim.premises
        if claim.states is not None and premise.states is not None and premise.id not in outcome.check.needs
    ]
    assert idle == ["eq-167: eq-166"]  # the paper's route, which the solver finds by itself


def test_no_lemma_has_a_hypothesis_that_its_proof_does_not_use(ledger, outcomes):
    evidence = {getattr(each, "id", each) for finding in ledger.findings for each in finding.evidence}
    idle = {
        claim.id: [claim.given[place] for place in sorted(outcome.check.idle)]
        for claim, outcome in outcomes.items()
        if outcome.check.idle and claim.kind is Kind.STEP and claim.id not in evidence | IN_NAMED_RESULTS
    }
    assert not idle
