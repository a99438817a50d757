"""`lagreg impact`."""

import sys
from typing import Annotated

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import ClaimsPath, Format


def command(
    id: Annotated[str, typer.Argument(help='Such as 15 or "Lemma 4.4".')],
    without: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Drop only this hypothesis, or this part of a definition. A wrong name lists the choices.",
        ),
    ] = None,
    extensions: Annotated[
        bool, typer.Option("--extensions", help="Also a row for each result beyond the paper.")
    ] = False,
    claims: ClaimsPath = None,
    format: Format = "table",
) -> None:
    """Which results keep their proof if a claim is lost, or if one of its conditions is dropped."""
    from lagreg.report.impact import impact
    from lagreg.report.tables import SCRIPT_FORMATS, render, write
    from lagreg.typesetting import terminal

    if without and len(without) > 1:
        raise InputError(f"--without is given {len(without)} times: it drops one condition")
    found = impact(id, without[0] if without else None, claims=claims, extensions=extensions)
    if format in SCRIPT_FORMATS:
        print(render(found.rows(), format))
        print(terminal.document(found.supposition(), 100), file=sys.stderr)
    else:
        print(write(found.blocks(), format))
