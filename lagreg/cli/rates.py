"""`lagreg rates`."""

from typing import Annotated

import typer

from lagreg.cli.options import Digits, Format

_TABLES = "summary, exponential, polynomial, truncation, ray or windows; all by default."


def command(
    tables: Annotated[list[str] | None, typer.Argument(metavar="[TABLE]...", help=_TABLES)] = None,
    A: Annotated[str, typer.Option("--A", metavar="A", help="Amplitude of both envelopes.")] = "0.5",
    alpha: Annotated[str, typer.Option("--alpha", metavar="X", help="Exponential decay rate.")] = "0.5",
    s: Annotated[str, typer.Option("--s", metavar="S", help="Polynomial decay rate.")] = "2",
    T: Annotated[
        list[str] | None, typer.Option("-T", metavar="N", help="Horizon; 1e2 to 1e100 by default.")
    ] = None,
    epsilon: Annotated[str, typer.Option(metavar="E", help="Distortion allowed in Remark 3.6.")] = "0.01",
    digits: Digits = 15,
    format: Format = "table",
) -> None:
    """Table 1 with its constants, and each rate against certified values."""
    from lagreg.report.latex_pages import fitted_pages
    from lagreg.report.rate_rows import KEYS, rate_tables
    from lagreg.report.tables import render_sections

    sections = rate_tables(tables or [], A, alpha, s, T or [], epsilon, digits)
    if format == "latex":
        for _, title, rows in sections:
            keys = [key for key in KEYS if key in rows[0]]
            print(*fitted_pages(rows, keys, digits, title), sep="\n\n", end="\n\n")
    else:
        print(render_sections(sections, format, digits))
