"""The results of a regret experiment as rows, and its progress bar."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lagreg.arithmetic.errors import InputError
from lagreg.regret.study import Result
from lagreg.regret.workers import Report
from lagreg.report.tables import Row

PLOT_FORMATS = (".png", ".pdf", ".svg")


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
