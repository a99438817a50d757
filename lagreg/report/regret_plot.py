"""One figure: the regret of each predictor against T, beneath its bound."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from lagreg.regret.simulated import LEVEL
from lagreg.regret.study import Result
from lagreg.report import figures
from lagreg.report.phrases import place
from lagreg.typesetting.lines import Tex


@figures.style()
def regret_figure(results: list[Result], *title: Tex) -> Figure:
    """A panel for each predictor, as their curves nearly coincide."""
    results = sorted(results, key=lambda result: result.T)
    names = list(dict.fromkeys(result.predictor for result in results))
    rows, columns = (len(names) + 1) // 2, min(len(names), 2)
    figure = figures.empty_figure(2.2 + 1.7 * rows)
    heights = [
        float(x)
        for result in results
        for x in (result.regret, result.bound, result.half_gamma)
        if x is not None
    ]
    scales = {"xscale": _scale([result.T for result in results]), "yscale": _scale(heights)}
    curves: dict[str, Any] = {}
    for index, name in enumerate(names):
        first = figure.axes[0] if index else None
        axes = figure.add_subplot(rows, columns, index + 1, sharex=first, sharey=first)
        curves = _panel(axes, [result for result in results if result.predictor == name]) | curves
        axes.set(**scales, xlabel=figures.HORIZON * (index >= len(names) - columns))
        axes.set_ylabel(figures.NATS * (index % columns == 0))
        axes.tick_params(which="both", labelleft=index % columns == 0)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_minor_formatter(NullFormatter())  # they would run together
    figures.set_title(figure.suptitle, *title)
    simulated = any(result.paths for result in results)
    labels = {
        "regret": f"Regret, with {LEVEL:.0%} confidence intervals" if simulated else "Exact regret",
        "bound": "Its upper bound, with our constants",
        "half": r"$\Gamma_T(r)/2$, for scale",
    }
    shown = [key for key in labels if key in curves]
    figures.legend_below(
        figure, handles=[curves[key] for key in shown], labels=[labels[key] for key in shown]
    )
    return figure


def _scale(values: Sequence[float]) -> str:
    return "log" if 0 < 10 * min(values) <= max(values) else "linear"


def _panel(axes: Axes, own: list[Result]) -> dict[str, Any]:
    horizons, regrets = [result.T for result in own], [result.regret for result in own]
    halves = [float(result.half_gamma) for result in own]
    curves = {"regret": figures.regret_marks(axes, horizons, regrets, marker="o", color=figures.BLUE)}
    (curves["half"],) = axes.plot(horizons, halves, "k.:", ms=3)
    bound = "no bound"
    if bounds := {result.T: float(result.bound) for result in own if result.bound is not None}:
        (curves["bound"],) = axes.plot(list(bounds), list(bounds.values()), "v--", ms=4, color=figures.RED)
        bound = f"bound from {place(str(own[0].claim))}"
    axes.set_title(f"{figures.PREDICTORS[own[0].predictor]}\n{bound}", size=11)
    return curves
