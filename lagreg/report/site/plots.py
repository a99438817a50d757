"""The figures of the report, each with its caption and the commands that print its numbers."""

import io
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.claims.chains import Audit, costliest
from lagreg.claims.record import Claim
from lagreg.model import constants
from lagreg.model.conditioning import LEVEL, conditioning_probability
from lagreg.model.envelopes import parse_envelope
from lagreg.model.memory import memory
from lagreg.regret.minimax.bracket import minimax
from lagreg.regret.study import Study
from lagreg.report.minimax_plot import bracket_figure
from lagreg.report.names import label
from lagreg.report.rate_rows import rate_tables
from lagreg.report.regret import plot_regret

SEED, PATHS = 0, 16
SETTING: dict[str, Any] = {"A": "0.5", "alpha": "0.5", "s": "2"}
EXPONENTIAL, POLYNOMIAL = "exp:A={A},alpha={alpha}".format(**SETTING), "poly:A={A},s={s}".format(**SETTING)
TWO_LAGS = "finite:1,0.5"  # few enough for the mixture to be played
_STYLE: Any = {"svg.hashsalt": "lagreg", "axes.spines.top": False, "axes.spines.right": False}


class Plot(NamedTuple):
    name: str
    title: str
    caption: str
    commands: list[str]
    svg: str


def _svg(figure: Figure) -> str:
    figure.savefig(text := io.StringIO(), format="svg", metadata={"Date": None})
    return text.getvalue()


def _figure(panels: int = 1, height: float = 4.5) -> tuple[Figure, Any]:
    figure = Figure(figsize=(7.5, height), layout="constrained")
    return figure, figure.subplots(1, panels)


def _band(axes: Axes, x: Sequence[int], intervals: Sequence[Enclosure], **style: Any) -> None:
    lower, upper = ([float(getattr(each, end)) for each in intervals] for end in ("lower", "upper"))
    axes.fill_between(np.array(x, dtype=float), lower, upper, alpha=0.45, **style)


def _options(horizons: Sequence[Any]) -> str:
    return " ".join(f"-T {T}" for T in horizons)


def spectrum_plot() -> Plot:
    horizons = [f"1e{power}" for power in (1, 2, 3, 4, 6, 8, 10, 12)]
    figure, panels = _figure(2)
    tables = rate_tables(["exponential", "polynomial"], horizons=horizons, digits=6, **SETTING)
    for axes, (_, _, rows), envelope in zip(panels, tables, (EXPONENTIAL, POLYNOMIAL), strict=True):
        T, gamma, ratio, expansion = (
            np.array([float(row[name]) for row in rows]) for name in ("T", "gamma", "ratio", "expansion")
        )
        axes.loglog(T, gamma / ratio, "--", color="0.35", label="leading term")
        axes.loglog(T, expansion, color="C1", label="with the next terms")
        axes.loglog(T, gamma, "o", color="C0", label=r"$\Gamma_T$, certified")
        axes.set(xlabel="horizon $T$", title=envelope)
    panels[0].set_ylabel("nats")
    panels[0].legend(frameon=False)
    caption = (
        "The leading terms are Λ²/(4α) with Λ = log(A²T), and πM/sin(π/2s) with M = (A²T)^(1/2s). "
        "The next terms are derived formally, and not proved."
    )
    setting = " ".join(f"--{name} {value}" for name, value in SETTING.items())
    command = f"lagreg rates exponential polynomial {setting} {_options(horizons)}"
    return Plot("spectrum", "The spectrum against its asymptotes", caption, [command], _svg(figure))


def bracket_plot(T: int = 10**12) -> Plot:
    caption = (
        "Each band holds the minimax regret. The dashed lines are the bounds that the paper's own constants "
        "give; the lower one is drawn from where it turns positive."
    )
    command = f"lagreg minimax {POLYNOMIAL} -T {T} --plot bracket.svg"
    svg = _svg(bracket_figure(parse_envelope(POLYNOMIAL), T))
    return Plot("bracket", "The bracket on the minimax regret against the paper's", caption, [command], svg)


def regret_plot(horizons: Sequence[int] = (30, 100, 300, 1000, 3000)) -> Plot:
    predictors = ["mixture", "ons", "adaptive", "filter", "kalman"]
    study = Study(parse_envelope(TWO_LAGS), horizons, predictors, paths=PATHS, seed=SEED)
    with TemporaryDirectory() as folder:
        plot_regret(list(study.results()), f"{TWO_LAGS}, θ = r", path := Path(folder, "regret.svg"))
        svg = path.read_text(encoding="utf-8")
    caption = f"Simulated at θ = r on {PATHS} paths, with confidence intervals. Guarantees are dashed."
    command = (
        f"lagreg regret {TWO_LAGS} {_options(horizons)} --predictor {','.join(predictors)} "
        f"--paths {PATHS} --seed {SEED}"
    )
    return Plot("regret", "Regret of the predictors", caption, [command], svg)


def gram_plot(paths: int = 20_000) -> Plot:
    figure, axes = _figure()
    commands = []
    for index, J in enumerate((2, 4, 8)):
        horizons = [J - 1 + J * rows for rows in (4, 8, 12, 16, 24, 32, 48)]
        events = [conditioning_probability(J, T, paths, SEED) for T in horizons]
        lower, upper = np.array([[float(1 - event.upper), float(1 - event.lower)] for event in events]).T
        middle, colour = (lower + upper) / 2, f"C{index}"
        axes.errorbar(
            horizons, middle, upper - middle, fmt="o-", ms=4, capsize=3, color=colour, label=f"J = {J}"
        )
        x = np.geomspace(horizons[0], 2e4, 80).astype(int)
        bounds = [float(ball(1 - constants.gram_bound(J, int(T) - J + 1)).min(1)) for T in x]
        axes.plot(x, bounds, "--", color=colour, label=f"J = {J}: bound")
        commands.append(f"lagreg gram -J {J} {_options(horizons)} --paths {paths} --seed {SEED}")
    axes.set(
        xscale="log", yscale="log", ylim=(1e-7, 2), xlabel="horizon $T$", ylabel="probability of failure"
    )
    figure.legend(loc="outside right upper", frameon=False)
    caption = (
        "How often the Gram matrix of J lags is not well conditioned: counted for J = 2, and otherwise "
        f"simulated on {paths} paths, with {LEVEL:.0%} intervals."
    )
    return Plot("gram", "Gram concentration against (44)", caption, commands, _svg(figure))


def ray_plot(T: int = 1000) -> Plot:
    envelope, windows = parse_envelope(POLYNOMIAL), [1, 2, 4, 8, 16, 32, 64]
    figure, (profile, regret) = _figure(2)
    losses = [memory(envelope, T, h, digits=4) for h in windows]
    ceilings = [float(constants.KL_UPPER) * float(loss.tail_energy) for loss in losses]
    profile.loglog(windows, ceilings, "--", color="0.35", label="$V_T/8$, above both")
    profile.loglog(windows, [float(loss.distortion) for loss in losses], "ko", label="at θ = r, in both")
    profile.set(xlabel="window $h$", ylabel="distortion (nats)", title=f"Memory profile at T = {T}")
    horizons = [10**power for power in (1, 2, 3, 4, 6, 8, 12, 16)]
    for ray, name, colour in [(False, "box", "C0"), (True, "ray", "C2")]:
        intervals = [minimax(envelope, n, ray=ray, width=None).regret for n in horizons]
        _band(regret, horizons, intervals, color=colour, label=name)
    regret.set(
        xscale="log", yscale="log", xlabel="horizon $T$", ylabel="regret (nats)", title="Minimax regret"
    )
    for axes in (profile, regret):
        axes.legend(frameon=False)
    caption = (
        f"For {POLYNOMIAL}, the worst distortion of either class lies between the points and the line on the "
        "left. On the right, the bands that hold their regrets part."
    )
    commands = [
        f"lagreg memory {POLYNOMIAL} -T {T} --window {windows[-1]}",
        *(f"lagreg minimax {POLYNOMIAL} -T 1e16{ray}" for ray in ("", " --ray")),
    ]
    return Plot("ray", "Box against ray", caption, commands, _svg(figure))


def slack_plot(audits: Mapping[Claim, Audit]) -> Plot | None:
    """None if no proof has an inequality with slack."""
    worst = [(result, link) for result, audit in audits.items() if (link := costliest(audit.links))]
    if not worst:
        return None
    figure, axes = _figure(height=1.3 + 0.25 * len(worst))
    for row, (result, link) in enumerate(worst):
        found = audits[result].links
        losses = [step.loss for step in found if step.inherited and step.loss]
        marks = [
            axes.scatter(losses, [row] * len(losses), 22, "C0", alpha=0.45, lw=0, label="a step"),
            axes.scatter(link.loss, row, 40, "C3", label="the step that loses most"),
            axes.scatter(found[-1].loss, row, 130, "k", marker="|", label="the result"),
        ]
    # Ids are the user's text, in which a dollar sign must not start a formula.
    results, steps = [result for result, _ in worst], [link.claim for _, link in worst]
    for side, claims in [(axes, results), (axes.secondary_yaxis("right"), steps)]:
        side.set_yticks(range(len(worst)), [label(claim)[:32] for claim in claims], parse_math=False)
    axes.set(xlim=(-0.02, None), ylim=(len(worst) - 0.5, -0.5), xlabel="slack, as a share of the larger side")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.3)
    figure.legend(handles=marks, loc="outside upper center", ncols=3, frameon=False)
    caption = (
        "A row for each result, at its default instance, with the steps whose variables that instance fixes. "
        "Named on the right is the step whose slack most exceeds that of the steps it uses."
    )
    return Plot("slack", "Where each proof loses its slack", caption, [], _svg(figure))


PAPER_PLOTS: list[Callable[[], Plot]] = [spectrum_plot, bracket_plot, regret_plot, gram_plot, ray_plot]


def draw(audits: Mapping[Claim, Audit], of_paper: bool) -> list[Plot]:
    with matplotlib.rc_context(_STYLE):
        plots = [*(plot() for plot in PAPER_PLOTS if of_paper), slack_plot(audits)]
    return [plot for plot in plots if plot]
