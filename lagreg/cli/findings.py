"""`lagreg findings`."""

import shutil
import sys
from dataclasses import replace
from typing import Annotated

import typer

from lagreg.claims.findings import FindingKind
from lagreg.cli.options import ClaimsPath, Format, PaperPath


def command(
    kind: Annotated[
        list[FindingKind] | None,
        typer.Option(case_sensitive=False, help="Only findings of this kind; repeat it for more."),
    ] = None,
    claims: ClaimsPath = None,
    paper: PaperPath = None,
    format: Format = "table",
) -> None:
    """Write errata: errors, gaps, points of notation and improvements, with their evidence checked."""
    from lagreg.claims.ledger import load
    from lagreg.claims.ledger import paper as papers_ledger
    from lagreg.claims.runner import verify
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.report.errata import entries, errata
    from lagreg.report.findings import claims_behind, finding_rows, findings_summary
    from lagreg.report.original import read_paper
    from lagreg.report.tables import render
    from lagreg.report.verdicts import named_results
    from lagreg.typesetting import latex, markdown, terminal

    copy = read_paper(paper)
    ledger, options = load(claims) if claims else papers_ledger(), replay_options(claims)
    ledger = replace(ledger, findings=[each for each in ledger.findings if not kind or each.kind in kind])
    outcomes = verify([*claims_behind(ledger), *named_results(ledger.claims)], options=options)
    if format in ("json", "csv"):
        rows = finding_rows(ledger, outcomes, options, copy)
        print(render(rows, format))
        print(findings_summary(rows, outcomes), file=sys.stderr)
    else:
        lines = errata(entries(ledger, outcomes, options, copy), outcomes)
        if format == "table":
            print(terminal.document(lines, shutil.get_terminal_size((110, 24)).columns))
        else:
            print((latex if format == "latex" else markdown).document(lines))
    finish(outcomes.values())
