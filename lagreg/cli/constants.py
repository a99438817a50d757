"""`lagreg constants`."""

from typing import Annotated

import typer

from lagreg.cli.options import Digits, Format

Values = list[str] | None


def command(
    select: Annotated[Values, typer.Argument(metavar="[NAME]...", help="Names or equation numbers.")] = None,
    B: Annotated[Values, typer.Option("--B", metavar="B", help="Logit bound; B_0 in (42) and (114).")] = None,
    alpha: Annotated[Values, typer.Option("--alpha", metavar="A", help="Exponential decay rate.")] = None,
    s: Annotated[Values, typer.Option("--s", metavar="S", help="Polynomial decay rate.")] = None,
    mu: Annotated[Values, typer.Option("--mu", metavar="M", help="Conditioning in Theorem 4.3.")] = None,
    tau: Annotated[Values, typer.Option("--tau", metavar="T", help="Trace bound in Theorem 4.3.")] = None,
    columns: Annotated[
        str | None, typer.Option(help="Columns to print, such as claim,formula,paper.")
    ] = None,
    digits: Digits = 15,
    format: Format = "table",
) -> None:
    """Every constant of the paper: its formula, its value and its sharp value.

    A parameter that is not given leaves only the formula; one that is repeated makes a grid.
    """
    from lagreg.report.constant_rows import constant_rows, pick_columns
    from lagreg.report.latex_pages import constant_pages, pages
    from lagreg.report.tables import render

    given = {"B": B, "alpha": alpha, "s": s, "mu": mu, "tau": tau}
    rows = constant_rows({name: values or [] for name, values in given.items()}, select or [], digits)
    rows = pick_columns(rows, columns, narrow=format == "table")
    if format == "latex":
        print(*(constant_pages if columns is None else pages)(rows, digits), sep="\n\n")
    else:
        print(render(rows, format, digits))
