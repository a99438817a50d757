"""One figure: the bracket on R_T, the paper's bounds, the ray, and the regret that predictors reach."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lagreg.arithmetic.errors import InputError
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.regret.minimax.bracket import minimax
from lagreg.regret.minimax.paper import paper_interval
from lagreg.regret.simulated import LEVEL
from lagreg.regret.study import Study
from lagreg.report import figures
from lagreg.report.phrases import envelope_formula

FORMATS = (".svg", ".png", ".pdf")
POINTS = 15
LONGEST_SIMULATION = 10**5
# A round costs the square of the lags that a predictor keeps, which only large radii make many.
LARGEST_SIMULATED_B = 10
PREDICTORS = {"ons": ("o", figures.RED), "kalman": ("s", figures.PURPLE)}


@figures.style()
def bracket_figure(envelope: Envelope, T: int) -> Figure:
    """From 10 rounds up to T. Regret is measured at θ = r, which need not be a predictor's worst case."""
    check_envelope(envelope)  # the paper's bounds and its predictor need the order
    if T < 100 or not envelope.radii(1)[0] > 1e-100:
        raise InputError(f"T = {T} with {envelope}: a plot needs T of 100 or more, and r_1 above 1e-100")
    horizons = sorted({round(horizon) for horizon in np.geomspace(10, float(T), POINTS)})
    figure, axes = figures.new_figure(5.8)
    axes.set(xscale="log", yscale="log", xlabel=figures.HORIZON, ylabel=figures.NATS)
    figures.set_title(axes.set_title, envelope_formula(envelope))
    for ray in (False, True):
        intervals = [minimax(envelope, n, ray=ray, width=None).regret for n in horizons]
        figures.regret_band(axes, horizons, intervals, ray)
    x = np.array(horizons, dtype=float)
    lower, upper = figures.ends([paper_interval(envelope, n) for n in horizons])
    whose = r"for $\Theta(r)$, with our constant"
    axes.plot(x, upper, "--", color=figures.GREY, label=f"Upper bound (32) {whose}")
    if (positive := lower > 0).any():
        label = f"Lower bound (46) {whose}"
        axes.plot(x[positive], lower[positive], ":.", ms=3, color=figures.GREY, label=label)
    note = None
    if envelope.float_B <= LARGEST_SIMULATED_B:
        _measure(axes, envelope, [n for n in horizons if n <= LONGEST_SIMULATION])
        note = (
            rf"Markers: regret at $\theta = r$, with {LEVEL:.0%} confidence intervals."
            "\nA band is a worst case over $\\theta$, so they may lie below it."
        )
    figures.legend_below(figure, title=note, title_fontsize=11.5)
    return figure


def _measure(axes: Axes, envelope: Envelope, horizons: list[int]) -> None:
    results = list(Study(envelope, horizons, PREDICTORS).results())
    for predictor, (marker, colour) in PREDICTORS.items():
        regrets = [result.regret for result in results if result.predictor == predictor]
        name = figures.PREDICTORS[predictor]
        figures.regret_marks(axes, horizons, regrets, fmt=marker, color=colour, label=name)


def save_bracket_figure(envelope: Envelope, T: int, path: Path) -> None:
    if path.suffix.lower() not in FORMATS or not path.parent.is_dir():
        raise InputError(f"plot {str(path)!r}: it must be an svg, png or pdf file in a folder that exists")
    figures.save(bracket_figure(envelope, T), path)
