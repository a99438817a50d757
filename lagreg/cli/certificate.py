"""`lagreg certificate`."""

import shutil
import sys
from typing import Annotated

import typer

from lagreg.cli.options import ClaimsPath, Exit, Format


def command(
    id: Annotated[str, typer.Argument(help='Such as 127 or "Theorem 4.1".')],
    steps: Annotated[bool, typer.Option("--steps", help="Print every step of the kernel.")] = False,
    claims: ClaimsPath = None,
    format: Format = "table",
) -> None:
    """Have the kernel check a claim's certificate again, and print the facts that its proof used."""
    from lagreg.claims.certificates import certificate
    from lagreg.claims.ledger import blamed_on, claim, load
    from lagreg.report.certificates import outline_rows, step_rows, wrapped
    from lagreg.report.tables import render
    from lagreg.tactics.context import ProofError

    chosen = load(claims).find(id) if claims else claim(id)
    with blamed_on(chosen.source):
        chosen.premises  # noqa: B018 (building the rules runs the author's code)
    try:
        found = certificate(chosen)
    except ProofError as error:
        print(f"{chosen.id} has no certificate: {error}", file=sys.stderr)
        raise typer.Exit(Exit.FAILED) from None
    oracles = " and ".join(sorted(found.check().oracles))
    rows, width = (
        step_rows(found) if steps else outline_rows(found),
        shutil.get_terminal_size((110, 24)).columns,
    )
    print(wrapped(rows, width) if format == "table" else render(rows, format))
    word = f"the word of {oracles}" if oracles else "no oracle"
    print(f"The kernel accepts its {len(found.steps)} steps, given its premises and {word}.", file=sys.stderr)
