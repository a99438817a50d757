"""One figure: the bracket on R_T, the paper's bounds, the ray, and the regret that predictors reach."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.model.envelopes import Envelope
from lagreg.regret.minimax.bracket import minimax
from lagreg.regret.minimax.paper import paper_interval
from lagreg.regret.study import Study

FORMATS = (".svg", ".png", ".pdf")
POINTS = 15
LONGEST_SIMULATION = 10**5
# A round costs the square of the lags that a predictor keeps, which only large radii make many.
LARGEST_SIMULATED_B = 10
PREDICTORS = {"ons": ("Algorithm 1", "o", "C3"), "kalman": ("Kalman filter", "s", "C4")}


def bracket_figure(envelope: Envelope, T: int) -> Figure:
    """From 10 rounds up to T. Regret is measured at θ = r, which need not be a predictor's worst case."""
    if T < 100 or not envelope.radii(1)[0] > 1e-100:
        raise InputError(f"T = {T} with {envelope}: a plot needs T of 100 or more, and r_1 above 1e-100")
    horizons = sorted({round(horizon) for horizon in np.geomspace(10, float(T), POINTS)})
    figure = Figure(figsize=(7, 5.4), layout="constrained")
    axes = figure.subplots()
    axes.set(xscale="log", yscale="log", xlabel="horizon $T$", ylabel="regret (nats)")
    axes.set_title(str(envelope)[:60], parse_math=False)
    x = np.array(horizons, dtype=float)
    for ray, name, colour in [
        (False, "minimax regret of the box", "C0"),
        (True, "minimax regret of the ray", "C2"),
    ]:
        lower, upper = _ends([minimax(envelope, n, ray=ray, width=None).regret for n in horizons])
        axes.fill_between(x, lower, upper, color=colour, alpha=0.45, label=name)
    lower, upper = _ends([paper_interval(envelope, n) for n in horizons])
    axes.plot(x, upper, "--", color="0.35", label="the paper's bounds, (32) and (46)")
    axes.plot(x[lower > 0], lower[lower > 0], "--", color="0.35")
    if envelope.float_B <= LARGEST_SIMULATED_B:
        _measure(axes, envelope, [n for n in horizons if n <= LONGEST_SIMULATION])
    caution = "The minimax regret is a worst case over θ, so a predictor may beat it at one θ."
    axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2, title=caution)
    return figure


def _ends(intervals: list[Enclosure]) -> np.ndarray:
    return np.array([[float(interval.lower), float(interval.upper)] for interval in intervals]).T


def _measure(axes: Axes, envelope: Envelope, horizons: list[int]) -> None:
    results = list(Study(envelope, horizons, PREDICTORS).results())
    for predictor, (name, marker, colour) in PREDICTORS.items():
        lower, upper = _ends([result.regret for result in results if result.predictor == predictor])
        middle, error = (lower + upper) / 2, (upper - lower) / 2
        axes.errorbar(horizons, middle, error, fmt=marker, color=colour, ms=4, label=f"{name} at θ = r")


def save_bracket_figure(envelope: Envelope, T: int, path: Path) -> None:
    if path.suffix.lower() not in FORMATS or not path.parent.is_dir():
        raise InputError(f"plot {str(path)!r}: it must be an svg, png or pdf file in a folder that exists")
    try:
        bracket_figure(envelope, T).savefig(path, dpi=150)
    except OSError as error:
        raise InputError(f"plot {str(path)!r}: {error.strerror}") from None
