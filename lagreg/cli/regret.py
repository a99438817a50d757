"""`lagreg regret`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from lagreg.arithmetic.errors import InputError
from lagreg.cli.options import EnvelopeText, Exit, Format, Horizons, LogitBound, Seed, Theta

Predictors = Annotated[
    list[str],
    typer.Option(
        metavar="P",
        help="mixture, ons, adaptive, anytime, filter or kalman (no guarantee); repeat it for more.",
    ),
]


def command(
    envelope: EnvelopeText,
    T: Horizons,
    predictor: Predictors = ["ons"],  # noqa: B006
    theta: Theta = "corner",
    exact: Annotated[
        bool, typer.Option("--exact", help="Sum over every history instead of simulating.")
    ] = False,
    paths: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="Paths to simulate; by default 32, or an exact sum where that is quick."
        ),
    ] = None,
    seed: Seed = 0,
    B: LogitBound = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the curves: .png, .pdf or .svg.")
    ] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Threads; all cores by default.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")
    ] = None,
    format: Format = "table",
) -> None:
    """Regret of predictors, exact or simulated, beside the paper's bound and half the spectrum."""
    from lagreg.model.envelopes import parse_envelope
    from lagreg.regret.study import Result, Study
    from lagreg.regret.workers import cluster_workers, local_workers
    from lagreg.report.columns import REGRET
    from lagreg.report.phrases import envelope_formula, setting, theta_formula
    from lagreg.report.regret import check_plot_file, progress_bar, regret_rows
    from lagreg.report.tables import render

    if scheduler is not None and (exact or workers is not None):
        raise InputError(f"--scheduler {scheduler!r:.60} goes with neither --exact nor --workers")
    if plot:
        check_plot_file(plot)
    radii = parse_envelope(envelope, B)
    study = Study(radii, T, predictor, theta, exact, paths, seed)
    results: list[Result] = []

    def show() -> None:
        print(render(regret_rows(results), format, 10, REGRET, [setting(radii, theta)]))
        if plot and results:
            from lagreg.report.figures import save
            from lagreg.report.regret_plot import regret_figure

            save(regret_figure(results, envelope_formula(radii), theta_formula(theta)), plot)

    try:
        with (
            progress_bar(None if exact else study.rounds) as report,
            local_workers(workers, report)
            if scheduler is None
            else cluster_workers(scheduler, report) as pool,
        ):
            for result in study.results(pool):
                results.append(result)
    except KeyboardInterrupt:
        print(f"lagreg: interrupted; rows done: {len(results)}", file=sys.stderr)
        show()
        raise typer.Exit(Exit.INTERRUPTED) from None
    except Exception:
        if results:
            show()
        raise
    show()
