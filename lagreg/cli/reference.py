"""`lagreg reference`."""

from typing import Annotated

import typer

from lagreg.cli.options import ClaimsPath, Format


def command(
    topics: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]...", help="A folder or a file, such as vocabulary or hoeffding."),
    ] = None,
    claims: ClaimsPath = None,
    format: Format = "table",
) -> None:
    """Print the vocabulary and the library: each statement, its import and its call. Nothing is checked."""
    from lagreg.claims.ledger import load
    from lagreg.report import reference
    from lagreg.report.tables import SCRIPT_FORMATS, render
    from lagreg.typesetting.documents import document

    chosen = reference.on_topics(topics or [], load(claims).claims if claims else None)
    if format in SCRIPT_FORMATS:
        print(render([entry.row() for entry in reference.entries(chosen)], format))
    else:
        print(document(reference.document(chosen), format, underlined=True))
