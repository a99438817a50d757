"""`lagreg search`."""

import re
import sys
from typing import Annotated

import typer

from lagreg.cli.options import ClaimsPath, Format


def command(
    text: Annotated[
        list[str], typer.Argument(metavar="TEXT", help='Words, or a formula such as "log(1+x) <= x".')
    ],
    limit: Annotated[int, typer.Option(help="The most that are shown.")] = 10,
    claims: ClaimsPath = None,
    format: Format = "table",
) -> None:
    """Find lemmas and definitions by words or by the shape of a formula, best first. Nothing is checked."""
    from lagreg.report.search import search
    from lagreg.report.tables import SCRIPT_FORMATS, render
    from lagreg.typesetting.documents import document
    from lagreg.typesetting.lines import line

    found = search(query := " ".join(text), claims, limit)
    if format in SCRIPT_FORMATS:
        print(render([entry.row() for entry in found], format))
    elif found:
        print(document([each for entry in found for each in (line(), *entry.lines())][1:], format))
    matches = {entry.match for entry in found}
    if matches <= {"alike"}:
        print("No statement has just this shape." if found else "Nothing matches.", file=sys.stderr)
    if (
        re.search("[<>≤≥]", query)
        and "gives" not in matches
        and not re.search(r"(?i)sum|int|\b[EP][(\[]", query)
    ):
        print("An inequality between real numbers needs no lemma: try `lagreg prove`.", file=sys.stderr)
