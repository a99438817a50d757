"""The findings are borne out and fair, show where they belong, and add up to the README's headline."""

import re
from pathlib import Path

import pytest

from lagreg.claims.ledger import paper_findings
from lagreg.claims.record import Kind
from lagreg.report.findings import concerns, finding_counts, finding_rows
from lagreg.report.verdicts import named_results

README = " ".join((Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8").split())
PLACES = {
    "A1": "thm-4.10 rem-4.11",
    "A2": "eq-60",
    "A3": "thm-4.1 eq-32 thm-5.1 eq-72 eq-73 step-E.2-signal eq-133 eq-174",
    "A4": "eq-62 eq-63 lem-E.1",
    "A5": "tab-1",
    "B1": "step-1.2-rate-finite step-4.3-automatic eq-50 cor-4.7",
    "B2": "eq-5",
    "B3": "rem-3.6",
    "B4": "rem-4.2",
    "B5": "thm-4.10 eq-66",
    "B6": "thm-4.5 eq-121",
    "B7": "eq-137",
    "B8": "eq-79 eq-81",
    "B9": "alg-1",
    "B10": "lem-F.1 eq-146 eq-147",
    "E1": "thm-4.1 eq-32 eq-33",
    "E2": "cor-4.8 eq-54 eq-55",
    "E3": "thm-3.3 eq-28",
    "E4": "thm-4.5 eq-45 eq-46",
    "E5": "eq-5",
}


@pytest.fixture(scope="module")
def rows(ledger, outcomes):
    return finding_rows(ledger, outcomes)


def test_each_finding_is_borne_out(rows):
    assert not [row["label"] for row in rows if row["status"] == "unconfirmed"]


def test_each_finding_shows_at_its_places(ledger, rows):
    """The report reads the rows, and `lagreg audit` the findings alone."""
    assert sorted(row["label"] for row in rows) == sorted(PLACES)
    findings = {finding.label: finding for finding in paper_findings()}
    for row in rows:
        assert set(PLACES[row["label"]].split()) <= set(row["concerns"]), row["label"]
        shown = {claim.id for claim in ledger.claims if concerns(findings[row["label"]], claim)}
        assert shown == set(row["concerns"]), row["label"]


def test_only_an_error_is_refuted_as_written(ledger, rows):
    refuting = {example["claim"]: row["kind"] for row in rows for example in row["counterexamples"]}
    assert set(refuting) == {claim.id for claim in ledger.claims if claim.kind is Kind.MISTAKE}
    for id, kind in refuting.items():
        assert id.endswith("-as-written") if kind == "error" else id.startswith("aux-") and kind == "gap"


def test_a_note_points_only_to_a_finding_on_its_claim(ledger, rows):
    pointed = {(label, c.id) for c in ledger.claims for label in re.findall(r"finding ([A-Z]\d+)", c.note)}
    assert pointed <= {(row["label"], id) for row in rows for id in row["concerns"]}


def test_the_readme_counts_what_is_proved(ledger, outcomes):
    results = named_results(ledger.claims)
    steps = [c for c in ledger.claims if c.kind is Kind.STEP and c.id.startswith(("eq-", "step-"))]
    assert not [claim.id for claim in results + steps if outcomes[claim].verdict != "proved"]
    assert f"All {len(results)} named results are proved, as are all {len(steps)} numbered" in README


def test_the_readme_counts_the_findings(rows):
    *counts, last = finding_counts([row for row in rows if row["status"] != "rejected"])
    assert f"Checking found {', '.join(counts)} and {last}." in README
