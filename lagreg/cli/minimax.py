"""`lagreg minimax`."""

from pathlib import Path
from typing import Annotated

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import Digits, EnvelopeText, Format, LogitBound


def command(
    envelope: EnvelopeText,
    T: Annotated[
        list[str] | None, typer.Option("-T", metavar="N", help="Horizon; repeat it for more rows.")
    ] = None,
    B: LogitBound = None,
    ray: Annotated[bool, typer.Option("--ray", help="The ray class (29) in place of the box.")] = False,
    width: Annotated[str, typer.Option(metavar="NATS", help="Width asked of a small case.")] = "0.001",
    prior: Annotated[
        bool, typer.Option("--prior", help="Print a small case's least favourable prior.")
    ] = False,
    separation: Annotated[
        bool,
        typer.Option("--separation", help="Find the T at which the ray's interval parts from the box's."),
    ] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw the bracket up to the largest T (svg, png or pdf)."),
    ] = None,
    digits: Digits = 15,
    format: Format = "table",
) -> None:
    """An interval that holds the minimax regret R_T of (17), beside the paper's."""
    from lagreg.model.envelopes import parse_envelope
    from lagreg.model.spectra import parse_horizon
    from lagreg.regret.minimax.bracket import minimax
    from lagreg.report import minimax_rows
    from lagreg.report.columns import minimax_columns
    from lagreg.report.phrases import setting
    from lagreg.report.tables import render

    radii, horizons = parse_envelope(envelope, B), [parse_horizon(horizon) for horizon in T or []]
    if separation and (horizons or ray or prior or plot):
        raise InputError("--separation finds its own horizon, so it takes no -T, --ray, --prior or --plot")
    if not separation and not horizons:
        raise InputError("no horizon: give one with -T, or ask for --separation")
    rows = [minimax_rows.separation_row(radii)] if separation else []
    for horizon in horizons:
        found = minimax(radii, horizon, ray=ray, width=width)
        rows += minimax_rows.prior_rows(found) if prior else [minimax_rows.minimax_row(radii, found, ray)]
    if plot:
        from lagreg.report.minimax_plot import save_bracket_figure

        save_bracket_figure(radii, max(horizons), plot)
    print(render(rows, format, digits, minimax_columns(ray), [setting(radii)]))
