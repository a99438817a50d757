"""The results of a regret experiment as rows and as a plot, and its progress bar."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lagreg.arithmetic.errors import InputError
from lagreg.regret.study import Result
from lagreg.regret.workers import Report
from lagreg.report.tables import Row

PLOT_FORMATS = (".png", ".pdf", ".svg")
_MARKERS = "os^vDx"  # one for each predictor


def regret_rows(results: list[Result]) -> list[Row]:
    return [
        {
            "T": result.T,
            "predictor": result.predictor,
            "regret": result.regret,
            "bound": result.bound,
            "claim": result.claim,
            "half_gamma": result.half_gamma,
            "paths": result.paths,
            "note": "; ".join(filter(None, [result.note, _omission(result)])) or None,
        }
        for result in results
    ]


def _omission(result: Result) -> str | None:
    if result.omitted.upper == 0:
        return None
    return f"lags past {result.lags} left out: KL <= {result.omitted.ends(2)[1]}"


@contextmanager
def progress_bar(rounds: int | None) -> Iterator[Report]:
    """A bar on standard error, if that is a terminal, and the function that advances it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Playing", total=rounds)
        yield lambda played: bar.advance(task, played)


def check_plot_file(path: Path) -> None:
    """Refuse before a long run what would fail after it."""
    if path.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"plot file {path}: its name must end in {', '.join(PLOT_FORMATS)}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"plot file {path}: it must be a file that can be written, in a folder that exists")


def plot_regret(results: list[Result], title: str, path: Path) -> None:
    """Regret against T with its intervals, each bound dashed in the same colour, and Γ_T/2."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.5), layout="constrained")
    axes = figure.subplots()
    results = sorted(results, key=lambda result: result.T)
    curves: list[Any] = []
    for index, name in enumerate(dict.fromkeys(result.predictor for result in results)):
        own, colour = [result for result in results if result.predictor == name], f"C{index}"
        horizons, regrets = [result.T for result in own], [float(result.regret) for result in own]
        margins = [float(result.regret.upper - result.regret.lower) / 2 for result in own]
        # Hollow markers of different shapes keep apart the curves that nearly coincide.
        style: dict[str, Any] = {"color": colour, "marker": _MARKERS[index], "fillstyle": "none", "lw": 1.2}
        curves.append(axes.errorbar(horizons, regrets, margins, capsize=3, label=name, **style))
        if bounds := {result.T: float(result.bound) for result in own if result.bound is not None}:
            curves += axes.plot(*zip(*bounds.items(), strict=True), ls="--", label=f"{name}: bound", **style)
    halves = {result.T: float(result.half_gamma) for result in results}
    curves += axes.plot(*zip(*halves.items(), strict=True), "k.:", label=r"$\Gamma_T/2$")
    positive = all(result.regret.upper > 0 for result in results)
    axes.set(xscale="log", yscale="log" if positive else "linear", xlabel="horizon T", ylabel="regret (nats)")
    axes.set_title(title[:80], parse_math=False)
    axes.grid(alpha=0.3)
    figure.legend(handles=curves, loc="outside right upper", frameon=False)
    try:
        figure.savefig(path, dpi=150)
    except OSError as error:
        raise InputError(f"plot file {path}: {error.strerror}") from None
