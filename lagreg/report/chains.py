"""An audited chain, as rows."""

import sys
from collections.abc import Sequence

from lagreg.claims.chains import Audit, Link, costliest
from lagreg.claims.fidelity import mark_fields
from lagreg.claims.findings import Finding
from lagreg.evidence.trials import Reading
from lagreg.evidence.values import Truth
from lagreg.report.findings import concerns
from lagreg.report.instances import obstacle_phrase
from lagreg.report.names import origin
from lagreg.report.original import Copy
from lagreg.report.tables import Row
from lagreg.statements.text import as_text
from lagreg.typesetting import terminal


def _main_reading(link: Link) -> Reading | None:
    """Of a step's relations, one that fails, or else the first that has two sides."""
    readings = link.trial.readings if link.trial else []
    sided = [reading for reading in readings if reading.lhs and reading.rhs]
    return next((r for r in sided if r.truth is Truth.FALSE), sided[0] if sided else None)


def _note(link: Link) -> str | None:
    if link.trial is None:
        return "it states no relation of its own"
    aside = link.set_aside and f"shown at its own instance, since at the audited one {link.set_aside}"
    notes = [aside, link.trial.unmet, *(reading.note for reading in link.trial.readings)]
    notes += [f"the values assume {', '.join(r.assumes)}" for r in link.trial.readings if r.assumes]
    notes += [terminal.phrase(obstacle_phrase(link.claim, obstacle)) for obstacle in link.obstacles]
    silent = "" if _main_reading(link) else "its statement has no two sides"
    return "; ".join(dict.fromkeys(filter(None, notes))) or silent or None


def _sides(reading: Reading | None) -> Row:
    return {name: getattr(reading, name, None) for name in ("lhs", "rhs", "slack")}


def _relations(link: Link) -> list[Row]:
    readings = link.trial.readings if link.trial else []
    elsewhere = {
        i: {"at": example.trial.shown, **_sides(example.trial.readings[i])}
        for example in link.further
        for i in example.relations
    }
    return [
        {"relation": as_text(part.written), **_sides(reading), "elsewhere": elsewhere.get(i)}
        for i, (part, reading) in enumerate(zip(link.claim.parts, readings, strict=False))
    ]


def audit_rows(audit: Audit, with_relations: bool, findings: Sequence[Finding], copy: Copy) -> list[Row]:
    worst, rows = costliest(audit.links), []
    for link in audit.links:
        claim = link.claim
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
            "argument": terminal.document(audit.outcomes[claim].check.argument, sys.maxsize).splitlines(),
            "origin": str(origin(claim)),
            **mark_fields(claim),
            "original": copy.text(claim),
        }
        rows.append(row | {"relations": _relations(link)} if with_relations else row)
    return rows
