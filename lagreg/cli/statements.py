"""`lagreg statements`."""

import sys
from typing import Annotated

import typer

from lagreg.cli.options import ClaimsPath, Format, PaperPath


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help='Such as 127 or "Theorem 4.1"; the named results by default.'),
    ] = None,
    definitions: Annotated[
        bool, typer.Option("--definitions", help="With ids, also the definitions beneath them.")
    ] = False,
    paper: PaperPath = None,
    claims: ClaimsPath = None,
    format: Format = "table",
) -> None:
    """Print what is claimed, and how it compares with the paper. Nothing is checked."""
    from lagreg.claims import ledger
    from lagreg.claims.fidelity import CAVEAT, mark
    from lagreg.report.original import read_paper
    from lagreg.report.statements import document, reading_order, statement_row
    from lagreg.report.tables import render
    from lagreg.report.verdicts import named_results
    from lagreg.typesetting import documents

    copy = read_paper(paper)
    if ids:
        chosen = list(dict.fromkeys(map(ledger.load(claims).find if claims else ledger.claim, ids)))
    else:
        chosen = ledger.load(claims).claims if claims else named_results(ledger.paper().claims)
    if definitions or not ids:
        chosen = reading_order(chosen)
    if format in ("json", "csv"):
        print(render([statement_row(claim, copy) for claim in chosen], format))
        if any(map(mark, chosen)):
            print(CAVEAT, file=sys.stderr)
    else:
        print(documents.document(document(chosen, copy), format, underlined=True))
