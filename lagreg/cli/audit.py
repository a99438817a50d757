"""`lagreg audit`."""

import shutil
import sys
from functools import partial
from typing import Annotated

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import ClaimsPath, Format, PaperPath


def _moves(assignments: list[str]) -> dict[str, str]:
    moves: dict[str, str] = {}
    for assignment in assignments:
        name, _, value = (text.strip() for text in assignment.partition("="))
        if not name or not value:
            raise InputError(f"--at {assignment!r}: it must be NAME=VALUE, as in T=1e6")
        if moves.setdefault(name, value) != value:
            raise InputError(f"--at gives {name} two values, {moves[name]} and {value}")
    return moves


def command(
    id: Annotated[str, typer.Argument(help='Such as 127 or "Theorem 4.1".')],
    at: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Moves the instance; a list is 1,0.5.")
    ] = None,
    deep: Annotated[bool, typer.Option("--deep", help="Check everything beneath the steps too.")] = False,
    unfold: Annotated[
        bool, typer.Option("--all", help="Show in full the steps that are not the paper's own.")
    ] = False,
    paper: PaperPath = None,
    claims: ClaimsPath = None,
    digits: Annotated[
        int | None, typer.Option(help="Significant digits of each side: 6, or 15 in JSON and CSV.")
    ] = None,
    format: Format = "table",
) -> None:
    """Print the proof of a claim: each step with its verdict, its statement, its argument and an example."""
    from lagreg.arithmetic.enclosure import check_digits
    from lagreg.claims.chains import audit
    from lagreg.claims.ledger import claim, load, paper_findings
    from lagreg.claims.values import DIGITS
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.report.argument import argument
    from lagreg.report.chains import audit_rows
    from lagreg.report.original import read_paper
    from lagreg.report.proof import Proof
    from lagreg.report.tables import render
    from lagreg.typesetting import latex, markdown, terminal

    moves, copy, as_rows = _moves(at or []), read_paper(paper), format in ("json", "csv")
    digits = (15 if as_rows else DIGITS) if digits is None else check_digits(digits)
    ledger = load(claims) if claims else None
    findings = ledger.findings if ledger else paper_findings()
    found = audit(ledger.find(id) if ledger else claim(id), moves, deep, replay_options(claims), argument)
    if as_rows:
        print(render(audit_rows(found, format == "json", findings, copy), format, digits))
        if (top := found.links[-1].trial) and top.unmet:
            print(
                f"At this instance {top.unmet}, so {found.links[-1].claim.id} says nothing.", file=sys.stderr
            )
    else:
        lines = Proof(found, findings, copy, digits, unfold, in_terminal=format == "table").lines()
        wrapped = partial(terminal.document, width=shutil.get_terminal_size((110, 24)).columns)
        print({"latex": latex.document, "markdown": markdown.document}.get(format, wrapped)(lines))
    if not deep:
        granted = ", ".join(premise.id for premise in found.granted) or "definitions only"
        listed = f" ({granted})" * as_rows  # a document lists them itself
        print(
            f"These steps are checked given their premises{listed}; --deep checks those too.", file=sys.stderr
        )
    finish(found.outcomes.values())
