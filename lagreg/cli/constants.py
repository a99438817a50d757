"""`lagreg constants`."""

from typing import Annotated

import typer

from lagreg.cli.options import FewDigits, Format, Supposed

Values = list[str] | None


def command(
    select: Annotated[Values, typer.Argument(metavar="[NAME]...", help="Names or equation numbers.")] = None,
    B: Annotated[Values, typer.Option("--B", metavar="B", help="Logit bound; B_0 in (42) and (114).")] = None,
    alpha: Annotated[Values, typer.Option("--alpha", metavar="A", help="Exponential decay rate.")] = None,
    s: Annotated[Values, typer.Option("--s", metavar="S", help="Polynomial decay rate.")] = None,
    mu: Annotated[Values, typer.Option("--mu", metavar="M", help="Conditioning in Theorem 4.3.")] = None,
    tau: Annotated[Values, typer.Option("--tau", metavar="T", help="Trace bound in Theorem 4.3.")] = None,
    settings: Supposed = None,
    columns: Annotated[
        str | None, typer.Option(help="Fields of the JSON to print, such as label,formula,paper.")
    ] = None,
    digits: FewDigits = None,
    format: Format = "table",
) -> None:
    """Every constant of the paper: the value that we work out from its proof, and the sharp value.

    A parameter that is not given leaves only the formula; one that is repeated gives a column for each value.
    --set shows what a better step would buy. What it gives is supposed, and not proved.
    """
    from lagreg.report.constant_rows import checked_grid, constant_rows, pick_columns
    from lagreg.report.constant_tables import chosen_blocks, constant_blocks
    from lagreg.report.suppositions import read_supposition
    from lagreg.report.tables import SCRIPT_FORMATS, digits_for, render, write

    given = {"B": B or [], "alpha": alpha or [], "s": s or [], "mu": mu or [], "tau": tau or []}
    digits = digits_for(format, digits, 4)
    grid = {name: list(values.values()) for name, values in checked_grid(given).items()}
    supposition = read_supposition(settings or [], grid)
    if columns is None and format not in SCRIPT_FORMATS:
        print(write(constant_blocks(given, select or [], digits, supposition), format, digits))
        return
    rows = pick_columns(constant_rows(given, select or [], digits, supposition), columns)
    print(
        render(rows, format, digits)
        if format in SCRIPT_FORMATS
        else write(chosen_blocks(rows, select or [], supposition), format, digits)
    )
