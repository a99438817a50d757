"""`lagreg audit`."""

import shutil
import sys
from typing import Annotated

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import ClaimsPath, Digits, Format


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
    claims: ClaimsPath = None,
    digits: Digits = 15,
    format: Format = "table",
) -> None:
    """Print the steps behind a claim, with verdicts, both sides and the slack at an instance."""
    from lagreg.claims.chains import audit
    from lagreg.claims.ledger import claim, load, paper_findings
    from lagreg.cli.outcomes import finish, replay_options
    from lagreg.report.chains import audit_rows, audit_text
    from lagreg.report.tables import render

    moves = _moves(at or [])
    ledger = load(claims) if claims else None
    findings = ledger.findings if ledger else paper_findings()
    found = audit(ledger.find(id) if ledger else claim(id), moves, deep, replay_options(claims))
    if format == "table":
        print(audit_text(found, shutil.get_terminal_size((110, 24)).columns, findings))
    else:
        print(render(audit_rows(found, format == "json", findings), format, digits))
    if (top := found.links[-1].trial) and top.unmet:
        print(f"At this instance {top.unmet}, so {found.links[-1].claim.id} says nothing.", file=sys.stderr)
    if not deep:
        granted = ", ".join(premise.id for premise in found.granted) or "definitions only"
        print(
            f"These steps are checked given their premises ({granted}); --deep checks those too.",
            file=sys.stderr,
        )
    finish(found.outcomes.values())
