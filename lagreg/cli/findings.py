"""`lagreg findings`."""

import shutil
import sys
from dataclasses import replace
from typing import Annotated

import typer

from lagreg.claims.findings import FindingKind
from lagreg.cli.options import ClaimsPath, Format


def command(
    kind: Annotated[
        list[FindingKind] | None,
        typer.Option(case_sensitive=False, help="Only findings of this kind; repeat it for more."),
    ] = None,
    claims: ClaimsPath = None,
    format: Format = "table",
) -> None:
    """List errors, gaps, points of notation and improvements, gravest first, and check the evidence."""
    from lagreg.claims.ledger import load, paper
    from lagreg.claims.runner import verify
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.report.findings import claims_behind, finding_rows, finding_text, findings_summary
    from lagreg.report.tables import render
    from lagreg.report.verdicts import named_results

    ledger, options = load(claims) if claims else paper(), replay_options(claims)
    ledger = replace(ledger, findings=[each for each in ledger.findings if not kind or each.kind in kind])
    outcomes = verify([*claims_behind(ledger), *named_results(ledger.claims)], options=options)
    rows = finding_rows(ledger, outcomes, options)
    summary = findings_summary(rows, outcomes)
    if format == "table":
        width = shutil.get_terminal_size((110, 24)).columns
        print(*(finding_text(row, width) for row in rows), summary, sep="\n\n")
    else:
        print(render(rows, format))
        print(summary, file=sys.stderr)
    finish(outcomes.values())
