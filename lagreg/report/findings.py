"""Findings, each with its evidence checked again."""

import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import fill

from lagreg.claims.findings import Finding, FindingKind
from lagreg.claims.ledger import Ledger, blamed_on
from lagreg.claims.record import Claim
from lagreg.claims.verdicts import Outcome, Verdict, replay_command
from lagreg.report.names import label
from lagreg.report.tables import Row
from lagreg.report.verdicts import in_number_order, named_results

_NOUNS = {
    FindingKind.ERROR: "error{s}",
    FindingKind.GAP: "gap{s}",
    FindingKind.NOTATION: "point{s} of notation",
    FindingKind.IMPROVEMENT: "improvement{s}",
}
# As `label` writes them. log(2) names no equation.
_PLACE = re.compile(r"(?<!\w)\(\d+\)|[A-Z][a-z]+ (?:[A-Z]\.)?\d+(?:\.\d+)*")


def concerns(finding: Finding, claim: Claim) -> bool:
    """Whether a finding names the claim as its place, repairs it or affects it."""
    listed = [*finding.repaired, *finding.affects]
    return claim in listed or claim.id in listed or label(claim) in _PLACE.findall(finding.where)


def _claims(finding: Finding, ledger: Ledger) -> list[list[Claim]]:
    """Its evidence, what it repairs and what it affects."""
    with blamed_on(finding.source):
        return [
            [each if isinstance(each, Claim) else ledger.find(each) for each in listed]
            for listed in (finding.evidence, finding.repaired, finding.affects)
        ]


def claims_behind(ledger: Ledger) -> list[Claim]:
    lists = (listed for finding in ledger.findings for listed in _claims(finding, ledger))
    return list(dict.fromkeys(claim for listed in lists for claim in listed))


def _counterexample(outcome: Outcome, options: Sequence[str]) -> Row:
    found = outcome.check.evidence.counterexample
    assert found is not None
    failing = found.failing[0]
    command = shlex.join(replay_command(outcome.claim, outcome.check, options))
    return {
        "claim": outcome.claim.id,
        "at": found.shown,
        "lhs": failing.lhs,
        "rhs": failing.rhs,
        "replay": command,
    }


def _row(finding: Finding, ledger: Ledger, outcomes: Mapping[Claim, Outcome], options: Sequence[str]) -> Row:
    evidence, repaired, affects = ([outcomes[c] for c in listed] for listed in _claims(finding, ledger))
    examples = [_counterexample(o, options) for o in evidence if o.verdict is Verdict.REFUTED]
    is_error = finding.kind is FindingKind.ERROR and finding.confirmed
    status = "confirmed" if finding.confirmed else "rejected"
    if any(outcome.problems for outcome in evidence + repaired) or (is_error and not examples):
        status = "unconfirmed"
    concerned = {claim.id for claim in ledger.claims if concerns(finding, claim)}
    concerned |= {outcome.claim.id for outcome in repaired + affects}
    return {
        "label": finding.label,
        "kind": str(finding.kind),
        "severity": finding.severity,
        "status": status,
        "where": finding.where,
        "written": finding.written,
        "explanation": finding.explanation,
        "evidence": {o.claim.id: str(o.verdict) for o in evidence},
        "counterexamples": examples,
        "false_as_written": is_error and status == "confirmed",
        "repair": finding.repair,
        "repaired": {o.claim.id: str(o.verdict) for o in repaired},
        "affects": [o.claim.id for o in affects],
        "concerns": sorted(concerned, key=in_number_order),
    }


def _gravity(finding: Finding) -> tuple[bool, int, int, str]:
    rank = list(FindingKind).index(finding.kind)
    return not finding.confirmed, rank, finding.severity, in_number_order(finding.label)


def finding_rows(ledger: Ledger, outcomes: Mapping[Claim, Outcome], options: Sequence[str] = ()) -> list[Row]:
    """Gravest first. A finding that this run does not bear out is unconfirmed, whatever it says of itself."""
    return [_row(finding, ledger, outcomes, options) for finding in sorted(ledger.findings, key=_gravity)]


def finding_counts(rows: Sequence[Row]) -> list[str]:
    """Such as "2 errors" and "1 gap". Only confirmed findings count under their kind."""
    counts = Counter(
        _NOUNS[row["kind"]] if row["status"] == "confirmed" else row["status"] + " finding{s}"
        for row in sorted(rows, key=lambda row: row["status"] != "confirmed")
    )
    return [f"{count} {noun.format(s='s' * (count > 1))}" for noun, count in counts.items()]


def _standing(results: Sequence[Outcome]) -> str:
    if fallen := [outcome.claim.id for outcome in results if outcome.problems]:
        return f"Not every named result stands: see {', '.join(fallen)}."
    proved = sum(outcome.verdict is Verdict.PROVED for outcome in results)
    tested = f" and {len(results) - proved} are tested" * (proved < len(results))
    return f"The main theorems stand: of the {len(results)} named results, {proved} are proved{tested}."


def findings_summary(rows: Sequence[Row], outcomes: Mapping[Claim, Outcome]) -> str:
    """How many findings there are, and whether the named results hold."""
    counts = f"{', '.join(finding_counts(rows)) or 'No findings'}."
    results = [outcomes[claim] for claim in named_results(outcomes)]
    return f"{counts}\n{_standing(results)}" if results else counts


def _verdicts(claims: Mapping[str, str]) -> str:
    return ", ".join(f"{id} ({verdict})" for id, verdict in claims.items())


def _fields(row: Row) -> list[tuple[str, str]]:
    fields = [
        ("text", row["written"]),
        ("found", row["explanation"]),
        ("evidence", _verdicts(row["evidence"])),
    ]
    for example in row["counterexamples"]:
        where = ", ".join(f"{name} = {value}" for name, value in example["at"].items())
        sides = f": {example['lhs'].text(8)} against {example['rhs'].text(8)}" if example["lhs"] else ""
        fields += [("fails at", where + sides), ("replay", example["replay"])]
    fields += [("repair", row["repair"]), ("repaired", _verdicts(row["repaired"]))]
    return [*fields, ("concerns", ", ".join(row["concerns"]))]


def finding_text(row: Row, width: int) -> str:
    lines = [
        fill(
            text,
            10**6 if name == "replay" else width,
            initial_indent=f"  {name:9} ",
            subsequent_indent=" " * 12,
        )
        for name, text in _fields(row)
        if text
    ]
    return "\n".join([f"{row['label']}  [{row['kind']}, {row['status']}]  {row['where']}", *lines])
