"""Outcomes as rows."""

from lagreg.audit.verdicts import Outcome
from lagreg.report.tables import Row


def verdict_row(outcome: Outcome) -> Row:
    evidence = outcome.check.evidence
    return {
        "id": outcome.claim.id,
        "verdict": str(outcome.verdict),
        "cases": evidence.cases,
        "conditional": evidence.conditional,
        "least_slack": None if evidence.least_slack is None else f"{evidence.least_slack:.2g}",
        "cites": list(outcome.cites),
    }
