"""The tables of `lagreg rates` for a reader: a title, a setting and a legend for each."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import sympy as sp

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.model import closed_forms, rates
from lagreg.model.envelopes import Exponential, Polynomial, parse_envelope
from lagreg.model.summed import Stretched
from lagreg.regret.minimax.bounds import dimension_cost
from lagreg.report.columns import GAMMA, HORIZON, NOTE
from lagreg.report.phrases import envelope_formula, exact_formula, inline, place, prose
from lagreg.report.tables import Block, Bound, Column, Row, Table
from lagreg.typesetting.lines import Ref, heading

_Lambda, _M, _A, _alpha, _s, _h, _T = sp.symbols("Lambda_T M_T A alpha s h T", real=True)
EXPONENTIAL_LEADING = inline(rates.exponential_leading(_Lambda, _alpha))
POWER_LEADING = inline(closed_forms.power_integral(_M, _s))
_beta, _lags = sp.symbols("beta M", real=True)
_STRETCHED_DIMENSION = inline(rates.stretched_dimension(_Lambda, _lags, _beta))
_LONG = 10**12  # a window from here on is rounded


def _window(rounding: Literal["down", "up"]) -> Callable[[int], int | Bound]:
    return lambda h: h if h < _LONG else Bound(Enclosure.of(h), rounding)


_OURS = "The bounds and the expansion are ours. The bounds are proved, and the expansion is only formal."
_TEXTS = {
    "summary": (
        "Table 1, with constants",
        r"Each row with constants says that the minimax regret lies between $c$ and $C$ times the scale. The "
        r"paper states only the rates; we worked out $c$ and $C$ from its proofs, here for <polynomial> with "
        r"$B = \sum_j r_j$. As in the paper, $\Lambda_T = \log(A^2 T)$ and $M_T = (A^2 T)^{1/(2s)}$.",
    ),
    "exponential": (
        "The spectrum of an exponential envelope",
        rf"For <exponential>, with $\Lambda_T = \log(A^2 T)$. {_OURS}",
    ),
    "polynomial": (
        "The spectrum of a polynomial envelope",
        f"For <polynomial>, with $M_T = (A^2 T)^{{1/(2s)}}$. {_OURS}",
    ),
    "stretched": (
        "The spectrum and the regret of a stretched exponential envelope",
        r"For <stretched>, with $\Lambda_T = \log(A^2 T)$ and $M = (\Lambda_T/(2\alpha))^{1/\beta}$. The "
        rf"effective dimension is at most $D$, which is {_STRETCHED_DIMENSION}. "
        "The bounds are ours, and proved.",
    ),
    "truncation": ("Hard truncation (61) against the spectrum", "For <polynomial>."),
    "ray": (
        "Theorem 4.10: one memory profile, two regrets",
        r"For <polynomial>: (46) and (32) bound the minimax regret of the envelope $\Theta(r)$, and (65) "
        "that of the ray (29). The constants are those that we worked out from the paper's proofs.",
    ),
    "windows": (
        "Remark 3.6: how many inputs to keep",
        r"Windows $h$ for a distortion $\mathcal{D}_T(r, h)$ of at most <epsilon>.",
    ),
}
_SPECTRUM = {"T": HORIZON, "gamma": GAMMA, "note": Column("Note")}
_COLUMNS = {
    "summary": {
        "source": Column("Source"),
        "claim": Column("Result", shown=lambda id: Ref("Table 1" if "step" in id else place(id), id)),
        "rate": Column("Rate"),
        "scale": Column("Scale"),
        "lower": Column("$c$"),
        "upper": Column("$C$"),
        "note": NOTE,
    },
    "exponential": _SPECTRUM
    | {
        "lower": Column("Lower", inline(rates.exponential_lower(_Lambda, _alpha, _T))),
        "upper": Column("Upper", inline(rates.exponential_upper(_Lambda, _alpha))),
        "leading": Column("$L$", f"the leading term {EXPONENTIAL_LEADING}"),
        "ratio": Column(r"$\Gamma_T(r)/L$"),
        "expansion": Column("Expansion", inline(rates.exponential_expansion(_Lambda, _alpha))),
        "periodic": Column(
            "Periodic", r"$-\sum_{k \ge 1} \cos(\pi k \Lambda_T/\alpha)/(k \sinh(\pi^2 k/\alpha))$"
        ),
        "residual": Column("Residual", "the spectrum less the expansion and the periodic term"),
        "note": Column("Note", shown=lambda _: prose(r"needs $0 < \Lambda_T \le \alpha T$")),
    },
    "polynomial": _SPECTRUM
    | {
        "lower": Column("Lower", inline(rates.power_lower(_M, _s, _T))),
        "upper": Column("$L$", f"the leading term {POWER_LEADING}, which is an upper bound"),
        "ratio": Column(r"$\Gamma_T(r)/L$"),
        "expansion": Column("Expansion", inline(rates.power_expansion(_M, _s, _T))),
        "residual": Column("Residual", "the spectrum less the expansion"),
    },
    "stretched": _SPECTRUM
    | {
        "lower": Column("Lower", r"$(1 - M/T) L - \Lambda_T$"),
        "upper": Column("Upper", "$L + D$"),
        "leading": Column(
            "$L$", f"the leading term {inline(rates.stretched_leading(_Lambda, _lags, _beta))}"
        ),
        "ratio": Column(r"$\Gamma_T(r)/L$"),
        "regret_lower": Column(
            "Regret, lower",
            f"half of Lower, less $D$ times {inline(dimension_cost(sp.Symbol('B', real=True)))}",
        ),
        "regret": Column(r"$\mathcal{R}_T(r)$", "a certified interval, which does not rest on these bounds"),
        "regret_upper": Column("Regret, upper", "half of Upper"),
        "note": Column("Note", shown=lambda _: prose(r"needs $\beta \Lambda_T > 1$")),
    },
    "truncation": _SPECTRUM
    | {
        "truncation": Column(
            "Truncation", f"the least {inline(rates.truncation_bound(_h, _A, _s, _T))} over real $h > 0$"
        ),
        "ratio": Column("Ratio", "that bound divided by the spectrum"),
    },
    "ray": {
        "T": HORIZON,
        "window": Column("$h$", "the cutoff (69)", lambda h: h if h < _LONG else Enclosure.of(h)),
        "tail_energy": Column("$V_T(r, h)$", "the tail energy (24), which both classes share"),
        "box_lower": Column("Lower (46)"),
        "box_upper": Column("Upper (32)"),
        "ray_lower": Column("Ray, lower"),
        "ray_upper": Column("Ray, upper"),
    },
    "windows": {
        "envelope": Column("Envelope", shown=lambda text: envelope_formula(parse_envelope(text))),
        "T": HORIZON,
        "necessary": Column(
            "Necessary", "by the left side of (28), no shorter window serves", _window("down")
        ),
        "sufficient": Column("Sufficient", "by the right side of (28), this one does", _window("up")),
        "remark": Column(
            "Remark 3.6", "its window, with the constant that we worked out from Lemma E.1", _window("up")
        ),
    },
}


def rate_blocks(
    tables: Sequence[tuple[str, list[Row]]], A: Any, alpha: Any, s: Any, epsilon: Any, beta: Any = "0.5"
) -> list[Block]:
    formulas = {
        "<exponential>": envelope_formula(Exponential(A, alpha)),
        "<polynomial>": envelope_formula(Polynomial(A, s)),
        "<stretched>": envelope_formula(Stretched(A, alpha, beta)),
        "<epsilon>": rf"\varepsilon = {exact_formula(epsilon)}",
    }
    blocks: list[Block] = []
    for name, rows in tables:
        title, text = _TEXTS[name]
        for gap, formula in formulas.items():
            text = text.replace(gap, f"${formula}$")
        table = Table(rows, _COLUMNS[name], keys=2 if name == "windows" else 1)
        blocks += [heading(title, level=2), prose(text), table]
    return blocks
