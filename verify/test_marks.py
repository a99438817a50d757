"""Every claim of the paper was compared with the paper's text."""

import re
import tomllib
from pathlib import Path

from lagreg.claims.fidelity import Fidelity, marks
from lagreg.claims.findings import FindingKind
from lagreg.claims.record import Kind

PAPER = Path(__file__).parents[1] / "proofs" / "paper"


def of_the_paper(ledger):
    named = (c for c in ledger.claims if re.match(r"(eq|step|thm|lem|cor|prop|rem|alg|tab)-", c.id))
    return [claim for claim in named if claim.kind is not Kind.MISTAKE]


def test_each_claim_of_the_paper_has_one_mark_and_each_mark_a_claim(ledger):
    tables = (t for f in PAPER.glob("marks/*.toml") for t in tomllib.loads(f.read_text("utf-8")).values())
    stated = [claim.id for claim in of_the_paper(ledger) if claim.kind is not Kind.REMARK]
    assert sorted(id for table in tables for id in table) == sorted(stated)
    assert all(id.startswith("step-") for id, mark in marks().items() if mark is None)


def test_a_difference_is_one_sentence_and_only_same_may_lack_it():
    for id, mark in marks().items():
        if mark and (mark.difference or mark.fidelity is not Fidelity.SAME):
            assert re.fullmatch(r"(?!.*\. ).+\.", mark.difference or ""), id


def test_each_repair_has_a_finding_and_each_error_a_repair(ledger):
    def ids(*claims):
        return {getattr(claim, "id", claim) for claim in claims}

    repaired = {id for id, mark in marks().items() if mark and mark.fidelity is Fidelity.REPAIRED}
    grave = [f for f in ledger.findings if f.confirmed and f.kind in (FindingKind.ERROR, FindingKind.GAP)]
    assert repaired <= {id for finding in grave for id in ids(*finding.repaired, *finding.affects)}
    errors = [finding for finding in grave if finding.kind is FindingKind.ERROR]
    assert repaired >= {id for finding in errors for id in ids(*finding.repaired)} & marks().keys()


def test_each_claim_that_the_paper_states_has_a_passage(ledger):
    stated = {claim.id for claim in of_the_paper(ledger) if marks().get(claim.id, True)}
    assert set(tomllib.loads((PAPER / "passages.toml").read_text("utf-8"))) == stated
