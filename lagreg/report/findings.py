"""Findings, each with its evidence checked again."""

import shlex
from collections.abc import Mapping, Sequence
from textwrap import fill

from lagreg.audit.claims import Claim, Finding
from lagreg.audit.verdicts import Outcome, Verdict, replay_command
from lagreg.report.tables import Row
from lagreg.report.verdicts import in_number_order, named_results


def claims_behind(findings: Sequence[Finding]) -> list[Claim]:
    return list(dict.fromkeys(c for finding in findings for c in (*finding.evidence, *finding.repaired)))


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


def finding_rows(
    findings: Sequence[Finding], outcomes: Mapping[Claim, Outcome], options: Sequence[str] = ()
) -> list[Row]:
    """Worst first. A finding whose evidence no longer checks is unconfirmed, whatever it says of itself."""
    rows = []
    for finding in sorted(findings, key=lambda f: (not f.confirmed, f.severity, in_number_order(f.label))):
        evidence = [outcomes[claim] for claim in finding.evidence]
        status = "confirmed" if finding.confirmed else "rejected"
        rows.append(
            {
                "label": finding.label,
                "severity": finding.severity,
                "status": "unconfirmed" if any(outcome.problems for outcome in evidence) else status,
                "where": finding.where,
                "written": finding.written,
                "explanation": finding.explanation,
                "evidence": {o.claim.id: str(o.verdict) for o in evidence},
                "counterexamples": [
                    _counterexample(o, options) for o in evidence if o.verdict is Verdict.REFUTED
                ],
                # Other counterexamples only show that a constant or a horizon cannot be improved.
                "false_as_written": any(
                    o.verdict is Verdict.REFUTED and o.claim.id.endswith("-as-written") for o in evidence
                ),
                "repair": finding.repair,
                "repaired": {claim.id: str(outcomes[claim].verdict) for claim in finding.repaired},
                "affects": [claim.id for claim in finding.affects],
            }
        )
    return rows


def standing(outcomes: Mapping[Claim, Outcome]) -> str:
    """Whether the named results hold, in a sentence."""
    results = [outcomes[claim] for claim in named_results(outcomes)]
    if fallen := [outcome.claim.id for outcome in results if outcome.problems]:
        return f"Not every named result stands: see {', '.join(fallen)}."
    proved = sum(outcome.verdict is Verdict.PROVED for outcome in results)
    tested = f" and {len(results) - proved} are tested" * (proved < len(results))
    return f"The main theorems stand: of the {len(results)} named results, {proved} are proved{tested}."


def _verdicts(claims: Mapping[str, str]) -> str:
    return ", ".join(f"{id} ({verdict})" for id, verdict in claims.items())


def _fields(row: Row) -> list[tuple[str, str]]:
    fields = [
        ("written", row["written"]),
        ("found", row["explanation"]),
        ("evidence", _verdicts(row["evidence"])),
    ]
    for example in row["counterexamples"]:
        where = ", ".join(f"{name} = {value}" for name, value in example["at"].items())
        sides = f": {example['lhs'].text(8)} against {example['rhs'].text(8)}" if example["lhs"] else ""
        fields += [("fails at", where + sides), ("replay", example["replay"])]
    fields += [("repair", row["repair"]), ("repaired", _verdicts(row["repaired"]))]
    return [*fields, ("affects", ", ".join(row["affects"]) or "no later result")]


def findings_text(rows: Sequence[Row], width: int) -> str:
    def line(name: str, text: str) -> str:
        return fill(
            text,
            10**6 if name == "replay" else width,
            initial_indent=f"  {name:9} ",
            subsequent_indent=" " * 12,
        )

    return "\n\n".join(
        "\n".join(
            [f"{row['label']}  [{row['status']}]  {row['where']}", *(line(*f) for f in _fields(row) if f[1])]
        )
        for row in rows
    )
