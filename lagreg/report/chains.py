"""An audited chain, as rows and as text."""

from collections.abc import Sequence
from textwrap import fill, indent

import mpmath

from lagreg.arithmetic.decimals import decimal_text
from lagreg.claims.chains import Audit, Link, costliest
from lagreg.claims.findings import Finding
from lagreg.evidence.trials import Reading
from lagreg.evidence.values import Truth
from lagreg.report.findings import concerns
from lagreg.report.tables import Row
from lagreg.statements.text import as_text

_SHOWN_DIGITS = 10


def _main_reading(link: Link) -> Reading | None:
    """Of a step's relations, one that fails, or else the first that has two sides."""
    readings = link.trial.readings if link.trial else []
    sided = [reading for reading in readings if reading.lhs and reading.rhs]
    return next((r for r in sided if r.truth is Truth.FALSE), sided[0] if sided else None)


def _why_set_aside(link: Link) -> str:
    return link.set_aside and f"shown at its own instance, since at the audited one {link.set_aside}"


def _note(link: Link) -> str | None:
    if link.trial is None:
        return "it states no relation of its own"
    notes = [_why_set_aside(link), link.trial.unmet, *(reading.note for reading in link.trial.readings)]
    notes += [f"the values assume {', '.join(r.assumes)}" for r in link.trial.readings if r.assumes]
    silent = "" if _main_reading(link) else "its statement has no two sides"
    return "; ".join(dict.fromkeys(filter(None, notes))) or silent or None


def _sides(reading: Reading | None) -> Row:
    return {name: getattr(reading, name, None) for name in ("lhs", "rhs", "slack")}


def audit_rows(audit: Audit, with_relations: bool, findings: Sequence[Finding] = ()) -> list[Row]:
    worst, rows = costliest(audit.links), []
    for link in audit.links:
        claim, readings = link.claim, link.trial.readings if link.trial else []
        row: Row = {
            "id": claim.id,
            "statement": claim.text or claim.title,
            "verdict": str(audit.outcomes[claim].verdict),
            "oracles": list(audit.outcomes[claim].oracles),
            "uses": [premise.id for premise in claim.premises],
            **_sides(_main_reading(link)),
            "at": link.trial.shown if link.trial else None,
            "loses_most": link is worst,
            "note": _note(link),
            "findings": [finding.label for finding in findings if concerns(finding, claim)],
        }
        relations = [
            {"relation": as_text(p.written), **_sides(r)} for p, r in zip(claim.parts, readings, strict=False)
        ]
        rows.append(row | {"relations": relations} if with_relations else row)
    return rows


def slack_share(reading: Reading) -> str:
    """The relative slack as a percentage. Where a side is a wide interval, it is only a lower bound."""
    percent, slack = mpmath.mpf(100 * (reading.relative_slack or 0)), reading.slack
    if slack and 0 < percent < 100 and slack.upper > 1.0001 * slack.lower:
        return f"at least {decimal_text(percent, 3, 'down')}%"
    return f"{decimal_text(percent, 3, 'nearest')}%"


def _reading_text(relation: str, reading: Reading) -> str:
    if not (reading.lhs and reading.rhs and reading.slack):
        return reading.note or {Truth.FALSE: "FAILS", Truth.UNKNOWN: "not decided"}.get(
            reading.truth, "holds"
        )
    lhs, rhs = (side.text(_SHOWN_DIGITS) for side in (reading.lhs, reading.rhs))
    if reading.truth is Truth.FALSE:
        return f"{lhs} {relation} {rhs}   FAILS"
    slack = "" if relation == "==" else f"   slack {reading.slack.text(4)}"
    return f"{lhs} {relation} {rhs}{slack}" + (
        f"   assuming {', '.join(reading.assumes)}" * bool(reading.assumes)
    )


def _link_lines(link: Link, findings: Sequence[Finding]) -> list[str]:
    claim = link.claim
    lines = [claim.text, claim.note and f"note: {claim.note}"]
    lines += [
        f"finding {f.label} ({f.kind if f.confirmed else 'rejected'}): {f.where}"
        for f in findings
        if concerns(f, claim)
    ]
    lines.append((claim.premises and "uses " + ", ".join(premise.id for premise in claim.premises)) or "")
    if link.trial:
        where = ", ".join(f"{name} = {value}" for name, value in link.trial.shown.items())
        lines += [_why_set_aside(link), where and f"at {where}", link.trial.unmet]
        for part, reading in zip(claim.parts, link.trial.readings, strict=False):
            lines.append("  " + _reading_text(getattr(part.written, "rel_op", ""), reading))
    return [line for line in lines if line]


def audit_text(audit: Audit, width: int, findings: Sequence[Finding]) -> str:
    blocks = []
    for link in audit.links:
        outcome = audit.outcomes[link.claim]
        heading = f"{link.claim.id}  [{outcome.verdict}{outcome.on_whose_word}]  {link.claim.title}"
        lines = (fill(line, width - 4, subsequent_indent="    ") for line in _link_lines(link, findings))
        blocks.append("\n".join([heading, *(indent(line, "    ") for line in lines)]))
    if (worst := costliest(audit.links)) and worst.loosest:
        share = slack_share(worst.loosest)
        blocks.append(f"{worst.claim.id} loses most here: its slack is {share} of its larger side.")
    return "\n\n".join(blocks)
