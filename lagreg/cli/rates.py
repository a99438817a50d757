"""`lagreg rates`."""

from typing import Annotated

import typer

from lagreg.cli.options import FewDigits, Format

_TABLES = "summary, exponential, polynomial, stretched, truncation, ray or windows; all by default."


def command(
    tables: Annotated[list[str] | None, typer.Argument(metavar="[TABLE]...", help=_TABLES)] = None,
    A: Annotated[str, typer.Option("--A", metavar="A", help="Amplitude of each envelope.")] = "0.5",
    alpha: Annotated[str, typer.Option("--alpha", metavar="X", help="Exponential decay rate.")] = "0.5",
    s: Annotated[str, typer.Option("--s", metavar="S", help="Polynomial decay rate.")] = "2",
    beta: Annotated[
        str, typer.Option("--beta", metavar="X", help="Power of j in the stretched envelope.")
    ] = "0.5",
    T: Annotated[
        list[str] | None, typer.Option("-T", metavar="N", help="Horizon; 1e2 to 1e100 by default.")
    ] = None,
    epsilon: Annotated[str, typer.Option(metavar="E", help="Distortion allowed in Remark 3.6.")] = "0.01",
    digits: FewDigits = None,
    format: Format = "table",
) -> None:
    """Table 1 with its constants, and each rate against certified values."""
    from lagreg.report.rate_rows import rate_tables
    from lagreg.report.rate_tables import rate_blocks
    from lagreg.report.tables import SCRIPT_FORMATS, digits_for, render, write

    digits = digits_for(format, digits, 4)
    found = rate_tables(tables or [], A, alpha, s, T or [], epsilon, digits, beta)
    if format in SCRIPT_FORMATS:
        print(render([{"table": name} | row for name, rows in found for row in rows], format, digits))
    else:
        print(write(rate_blocks(found, A, alpha, s, epsilon, beta), format, digits))
