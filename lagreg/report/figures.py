"""What all figures share: a width that a phone can show, marks that differ in grey, and their own glyphs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill, shorten
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.typesetting import terminal
from lagreg.typesetting.lines import Tex

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, RED, GREEN, PURPLE, GREY = "#0072b2", "#d55e00", "#008a64", "#b0568c", "0.3"
HORIZON, NATS = "horizon $T$", "regret (nats)"
PREDICTORS = {
    "mixture": "Bayes mixture (31)",
    "ons": "Online Newton, Algorithm 1",
    "adaptive": "Profile adaptation (75)",
    "anytime": "Horizon-free, Remark 5.2",
    "filter": "Filter dictionary (78)",
    "kalman": "Kalman filter (ours)",
}

_WIDTH = 4.6
_LONGEST_TITLE = 56
_STYLE: Any = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],  # both come with Matplotlib
    "font.size": 12,
    "mathtext.fontset": "stix",
    "svg.fonttype": "path",
    "svg.hashsalt": "lagreg",
    "pdf.fonttype": 42,
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 11.5,
    "legend.labelspacing": 0.3,
    "lines.linewidth": 1.2,
    "figure.titlesize": 12,
}


@contextmanager
def style() -> Iterator[None]:
    """A figure is both made and saved under this."""
    with matplotlib.rc_context(_STYLE):
        yield


def empty_figure(height: float) -> Figure:
    return Figure(figsize=(_WIDTH, height), layout="constrained")


def new_figure(height: float, panels: int = 1) -> tuple[Figure, Any]:
    figure = empty_figure(height)
    return figure, figure.subplots(panels)


def legend_below(figure: Figure, **options: Any) -> None:
    """Outside the axes, where no curve can run through it."""
    figure.legend(loc="outside lower center", alignment="left", **options)


def set_title(write: Callable[..., Any], *formulas: Tex) -> None:
    """A user's envelope may be too long for a line, or beyond the LaTeX that Matplotlib knows."""
    plain = [terminal.phrase([formula]) for formula in formulas]
    separator = ",  " if sum(map(len, plain)) <= _LONGEST_TITLE else "\n"
    if all(len(text) <= _LONGEST_TITLE for text in plain) and all(map(_can_be_drawn, formulas)):
        write(separator.join(f"${formula}$" for formula in formulas))
    else:
        write(fill(shorten(", ".join(plain), 120), 44), parse_math=False)


def _can_be_drawn(formula: Tex) -> bool:
    try:
        MathTextParser("path").parse(f"${formula}$")
    except ValueError:
        return False
    return True


def ends(intervals: Sequence[Enclosure]) -> np.ndarray:
    return np.array([[float(interval.lower), float(interval.upper)] for interval in intervals]).T


def regret_band(axes: Axes, horizons: Sequence[int], intervals: Sequence[Enclosure], ray: bool) -> None:
    """The band that holds a minimax regret. The ray's is hollow, so that the two differ in grey."""
    name, colour = (
        (r"$\mathcal{R}_T^{\mathrm{ray}}(r)$, of the ray (29), lies here", GREEN)
        if ray
        else (r"$\mathcal{R}_T(r)$, of the envelope $\Theta(r)$, lies here", BLUE)
    )
    look: dict[str, Any] = {"facecolor": (colour, 0.08 if ray else 0.45), "edgecolor": colour, "lw": 0.9}
    axes.fill_between(np.array(horizons, dtype=float), *ends(intervals), label=name, **look)


def regret_marks(axes: Axes, horizons: Sequence[int], regrets: Sequence[Enclosure], **look: Any) -> Any:
    lower, upper = ends(regrets)
    return axes.errorbar(
        horizons, (lower + upper) / 2, (upper - lower) / 2, mfc="none", ms=5, capsize=2, **look
    )


def save(figure: Figure, path: Path) -> None:
    try:
        with style():
            figure.savefig(path, dpi=200)
    except OSError as error:
        raise InputError(f"plot file {path}: {error.strerror}") from None
