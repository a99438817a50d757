"""The figures of the report, each with its caption and the commands that print its numbers."""

import io
from collections.abc import Callable, Mapping, Sequence
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lagreg.arithmetic.balls import ball
from lagreg.claims.chains import Audit, costliest
from lagreg.claims.record import Claim
from lagreg.model import constants
from lagreg.model.conditioning import LEVEL, conditioning_probability
from lagreg.model.envelopes import parse_envelope
from lagreg.model.memory import memory
from lagreg.regret import simulated
from lagreg.regret.minimax.bracket import minimax
from lagreg.regret.study import Study
from lagreg.report import figures
from lagreg.report.figures import BLUE, GREEN, GREY, HORIZON, RED
from lagreg.report.minimax_plot import bracket_figure
from lagreg.report.names import label
from lagreg.report.phrases import envelope_formula, prose, theta_formula
from lagreg.report.rate_rows import rate_tables
from lagreg.report.rate_tables import EXPONENTIAL_LEADING, POWER_LEADING
from lagreg.report.regret_plot import regret_figure

SEED, PATHS = 0, 16
SETTING: dict[str, Any] = {"A": "0.5", "alpha": "0.5", "s": "2"}
EXPONENTIAL, POLYNOMIAL = "exp:A={A},alpha={alpha}".format(**SETTING), "poly:A={A},s={s}".format(**SETTING)
TWO_LAGS = "finite:1,0.5"  # few enough for the mixture to be played
_CLASSES = (
    r"the envelope $\Theta(r)$, in which each $\theta_j$ ranges over $[-r_j, r_j]$, and the ray (29), "
    r"in which $\theta = ar$ with $|a| \le 1$"
)


class Plot(NamedTuple):
    """The title and the caption are parts of a line; `alt` says what is drawn, in plain words."""

    name: str
    title: Sequence[str]
    caption: Sequence[str]
    alt: str
    commands: list[str]
    svg: str


def _plot(name: str, title: str, caption: str, alt: str, commands: list[str], figure: Figure) -> Plot:
    figure.savefig(svg := io.StringIO(), format="svg", transparent=True, metadata={"Date": None})
    return Plot(name, prose(title).parts, prose(caption).parts, alt, commands, svg.getvalue())


def _options(horizons: Sequence[Any]) -> str:
    return " ".join(f"-T {T}" for T in horizons)


def spectrum_plot() -> Plot:
    horizons = [f"1e{power}" for power in (1, 2, 3, 4, 6, 8, 10, 12)]
    figure, panels = figures.new_figure(5.8, panels=2)
    tables = rate_tables(["exponential", "polynomial"], horizons=horizons, digits=6, **SETTING)
    for axes, (_, rows), envelope in zip(panels, tables, (EXPONENTIAL, POLYNOMIAL), strict=True):
        T, gamma, ratio, expansion = (
            np.array([float(row[name]) for row in rows]) for name in ("T", "gamma", "ratio", "expansion")
        )
        curves = [
            *axes.loglog(
                T, gamma, "o", ms=5, color=BLUE, zorder=3, label=r"The spectrum $\Gamma_T(r)$ of (19)"
            ),
            *axes.loglog(T, gamma / ratio, "--", color=GREY, label="Its leading term"),
            *axes.loglog(T, expansion, color=RED, label="With the next terms, not proved"),
        ]
        axes.set(xlabel=HORIZON, ylabel="nats")
        figures.set_title(axes.set_title, envelope_formula(parse_envelope(envelope)))
    figures.legend_below(figure, handles=curves)
    caption = (
        rf"Above, for $r_j = A e^{{-\alpha j}}$, the leading term is {EXPONENTIAL_LEADING}, "
        r"where $\Lambda_T = \log(A^2 T)$. Below, for $r_j = A j^{-s}$, it is "
        f"{POWER_LEADING}, where $M_T = (A^2 T)^{{1/(2s)}}$. The paper states the orders of growth; "
        "the leading constants are ours, and proved. The next terms are derived only formally."
    )
    alt = "The spectrum and its asymptotes against the horizon, for an exponential and a polynomial envelope."
    setting = " ".join(f"--{name} {value}" for name, value in SETTING.items())
    command = f"lagreg rates exponential polynomial {setting} {_options(horizons)}"
    return _plot("spectrum", r"How the spectrum $\Gamma_T(r)$ grows", caption, alt, [command], figure)


def bracket_plot(T: int = 10**12) -> Plot:
    caption = (
        f"The bands are our own bounds on the minimax regret of two classes: {_CLASSES}. The grey lines are "
        r"the paper's bounds for $\Theta(r)$, with the constants that we worked out from its proofs; the "
        "lower one starts where it turns positive. The markers are the simulated regret of two predictors."
    )
    alt = (
        "Regret against the horizon: a band for the minimax regret of the envelope and one for the ray, the "
        "paper's upper and lower bounds, and markers for online Newton and a Kalman filter."
    )
    command = f"lagreg minimax {POLYNOMIAL} -T {T} --plot bracket.svg"
    figure = bracket_figure(parse_envelope(POLYNOMIAL), T)
    return _plot(
        "bracket", r"The minimax regret $\mathcal{R}_T(r)$ and its bounds", caption, alt, [command], figure
    )


def regret_plot(horizons: Sequence[int] = (30, 100, 300, 1000, 3000)) -> Plot:
    predictors, envelope = ["mixture", "ons", "adaptive", "filter", "kalman"], parse_envelope(TWO_LAGS)
    results = list(Study(envelope, horizons, predictors, paths=PATHS, seed=SEED).results())
    figure = regret_figure(results, envelope_formula(envelope), theta_formula("corner"))
    caption = (
        rf"The regret (10) of each predictor on a source with two lags, at $\theta = r$, from {PATHS} "
        f"simulated sequences; the bars are {simulated.LEVEL:.0%} confidence intervals. Each dashed line "
        r"is the paper's bound for that predictor, with our constants. Those from (32), (73) and "
        r"(76) hold on all of $\Theta(r)$, and (79) is evaluated at this $\theta$. The Kalman filter "
        "approximates the Bayes mixture, and has no bound."
    )
    alt = "Regret of five predictors against the horizon, with confidence intervals and the paper's bounds."
    command = (
        f"lagreg regret {TWO_LAGS} {_options(horizons)} --predictor {','.join(predictors)} "
        f"--paths {PATHS} --seed {SEED}"
    )
    return _plot("regret", "The predictors against their bounds", caption, alt, [command], figure)


def gram_plot(paths: int = 20_000) -> Plot:
    figure, axes = figures.new_figure(4.4)
    commands = []
    for J, marker, colour in [(2, "o", BLUE), (4, "s", RED), (8, "^", GREEN)]:
        horizons = [J - 1 + J * rows for rows in (4, 8, 12, 16, 24, 32, 48)]
        events = [conditioning_probability(J, T, paths, SEED) for T in horizons]
        lower, upper = np.array([[float(1 - event.upper), float(1 - event.lower)] for event in events]).T
        middle, look = (lower + upper) / 2, {"color": colour, "marker": marker, "ms": 5}
        axes.errorbar(horizons, middle, upper - middle, capsize=2, mfc="none", label=f"$J = {J}$", **look)
        x = np.geomspace(horizons[0], 2e4, 120).astype(int)
        bounds = np.array([float(ball(1 - constants.gram_bound(J, int(T) - J + 1))) for T in x])
        shown = np.flatnonzero(bounds < 1)[0] - 1  # a bound above 1 says nothing
        axes.plot(x[shown:], bounds[shown:].clip(max=1), "--", markevery=5, **look)
        commands.append(f"lagreg gram -J {J} {_options(horizons)} --paths {paths} --seed {SEED}")
    axes.set(xscale="log", yscale="log", ylim=(1e-7, 2), xlabel=HORIZON)
    axes.set(ylabel="probability that the event in (44) fails")
    note = f"Solid: the probability, with {LEVEL:.0%} confidence intervals.\n"
    note += "Dashed: its upper bound, from (44)."
    figures.legend_below(figure, ncols=3, title=note, title_fontsize=11.5)
    caption = (
        "The probability that the Gram matrix of $J$ lags has an eigenvalue outside $[N/2, 3N/2]$, where "
        f"$N = T - J + 1$. It is counted exactly for $J = 2$, and otherwise estimated from {paths:,} "
        f"simulated input sequences, with {LEVEL:.0%} confidence intervals. "
        "Each bound starts where it falls below 1."
    )
    alt = "The probability of a badly conditioned Gram matrix and its bound, for 2, 4 and 8 lags."
    return _plot("gram", "Lemma 4.4: concentration of the Gram matrix", caption, alt, commands, figure)


def ray_plot(T: int = 1000) -> Plot:
    envelope, windows = parse_envelope(POLYNOMIAL), [1, 2, 4, 8, 16, 32, 64]
    figure, (profile, regret) = figures.new_figure(5.8, panels=2)
    losses = [memory(envelope, T, h, digits=4) for h in windows]
    ceilings = [float(constants.KL_UPPER) * float(loss.tail_energy) for loss in losses]
    distortions = [float(loss.distortion) for loss in losses]
    profile.loglog(
        windows, distortions, "ko", ms=4, label=r"Distortion $\mathcal{D}_T(r, h)$, attained in both classes"
    )
    profile.loglog(
        windows, ceilings, "--", color=GREY, label="Its bound $V_T(r, h)/8$ in (28), for both classes"
    )
    profile.set(xlabel="window $h$", ylabel="distortion (nats)")
    profile.set_title(f"Memory profile: ${envelope_formula(envelope)}$,  $T = {T}$")
    horizons = [10**power for power in (1, 2, 3, 4, 6, 8, 12, 16)]
    for ray in (False, True):
        intervals = [minimax(envelope, n, ray=ray, width=None).regret for n in horizons]
        figures.regret_band(regret, horizons, intervals, ray)
    regret.set(xscale="log", yscale="log", xlabel=HORIZON, ylabel=figures.NATS)
    regret.set_title(f"Minimax regret: ${envelope_formula(envelope)}$")
    figures.legend_below(figure)
    caption = (
        f"Two classes with the same radii: {_CLASSES}. Above, the distortion (26) is what is lost by "
        "keeping only the last $h$ inputs; its worst case over either class lies between the points and the "
        "line. Below, the bands are our bounds on their minimax regrets, which grow at different rates."
    )
    alt = (
        "Above, the distortion of both classes against the window. Below, their regrets against the horizon."
    )
    commands = [
        f"lagreg memory {POLYNOMIAL} -T {T} --window {windows[-1]}",
        *(f"lagreg minimax {POLYNOMIAL} -T 1e16{ray}" for ray in ("", " --ray")),
    ]
    return _plot("ray", "Theorem 4.10: one memory profile, two regrets", caption, alt, commands, figure)


def slack_plot(audits: Mapping[Claim, Audit]) -> Plot | None:
    """None if no proof has an inequality with slack."""
    worst = [(result, link) for result, audit in audits.items() if (link := costliest(audit.links))]
    if not worst:
        return None
    figure, axes = figures.new_figure(1.4 + 0.3 * len(worst))
    for row, (result, link) in enumerate(worst):
        found = audits[result].links
        losses = [step.loss for step in found if step.inherited and step.loss]
        marks = [
            axes.scatter(found[-1].loss, row, 150, "k", marker="|", zorder=3, label="The result itself"),
            axes.scatter(
                losses, [row] * len(losses), 20, BLUE, alpha=0.45, lw=0, label="A step of its proof"
            ),
            axes.scatter(
                link.loss, row, 36, RED, marker="D", label="The step that adds most, named at right"
            ),
        ]
    # Ids are the user's text, in which a dollar sign must not start a formula.
    results, steps = [result for result, _ in worst], [link.claim for _, link in worst]
    for side, claims in [(axes, results), (axes.secondary_yaxis("right"), steps)]:
        names = [fill(label(claim), 19, max_lines=2, placeholder="…") for claim in claims]
        side.set_yticks(range(len(worst)), names, parse_math=False, size=10.5, linespacing=0.85)
    axes.set(xlim=(-0.05, max(1.05, axes.get_xlim()[1])), ylim=(len(worst) - 0.5, -0.5))
    axes.set_xlabel("slack, as a share of the larger side")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.3)
    figures.legend_below(figure, handles=marks)
    caption = (
        r"The slack of an inequality $a \le b$ is $b - a$, as a share of the larger side: 0% is equality. "
        "Each row is a result at the example on its page, with the steps of its proof "
        "at the same values. Named on the right is the step whose slack most exceeds that of the steps it "
        "uses, which is the first place to look for a better constant."
    )
    alt = "For each result, the slack of the result and of each step of its proof, on a common scale."
    return _plot("slack", "Where each proof gives the most away", caption, alt, [], figure)


PAPER_PLOTS: list[Callable[[], Plot]] = [spectrum_plot, bracket_plot, regret_plot, gram_plot, ray_plot]


@figures.style()
def draw(audits: Mapping[Claim, Audit], of_paper: bool) -> list[Plot]:
    plots = [*(plot() for plot in PAPER_PLOTS if of_paper), slack_plot(audits)]
    return [plot for plot in plots if plot]
