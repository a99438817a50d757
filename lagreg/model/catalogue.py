"""Each occurrence of a constant in the paper: its symbol and place, how it is rounded, and its sharp value.

The formulas themselves are in `constants`; an entry is found there by its name. Claims are named by id, so
that printing the table loads no proofs. verify/test_constants.py holds each id against the computed verdicts.
"""

import inspect
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Literal

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.model import constants, sharp
from lagreg.model.closed_forms import power_series_ball

PARAMETERS = {name: sp.Symbol(name, real=True) for name in ("B", "alpha", "s", "mu", "tau")}


@dataclass(frozen=True)
class Sharp:
    """The best possible value of a constant, and the claims that it holds and cannot be improved."""

    source: str
    valid_by: str | None = None
    tight_by: str | None = None

    @property
    def formula(self) -> sp.Expr:
        return formula_at(*home_of(self.source))

    @property
    def sharpness(self) -> Literal["proved", "observed"]:
        return "proved" if self.valid_by and self.tight_by else "observed"


@dataclass(frozen=True)
class Constant:
    """`rounding` is the direction in which the claim stays true."""

    name: str
    claim: str
    rounding: Literal["down", "up"]
    source: str
    sharp: Sharp | None
    stated_in: str
    """The claim that holds the formula: `claim`, unless that display leaves the value to a later step."""
    least_s: sp.Rational
    """The claim needs s above this."""
    symbol: str
    """The paper's, in LaTeX. Empty where the paper prints a value, or hides the constant in ≍."""
    result: str
    """Where the display stands, such as "Theorem 4.5"."""
    which: str
    """What tells it from the other constants of its display, where the symbol does not."""
    printed: bool
    """Whether the paper states the value. Otherwise we worked it out from the paper's proof."""

    @property
    def number(self) -> int:
        return int(self.claim.removeprefix("eq-"))

    @property
    def displays(self) -> str:
        return "both (45) and (46)" if self.name == "block_single" else f"({self.number})"

    @property
    def tagged(self) -> str:
        """The symbol with its display, as the paper uses C_B for many values: C_B^{(46)}."""
        if self.name in _OWN_TAGS:
            return _OWN_TAGS[self.name]
        return self.symbol and f"{self.symbol}^{{({self.number})}}"

    @property
    def formula(self) -> sp.Expr:
        return formula_at(constants, self.source)

    @property
    def own_name(self) -> str:
        """In `constants`. Rows with one `source` are equal, until one of them is supposed to change."""
        return self.name if hasattr(constants, self.name) else self.name.upper()

    @property
    def parameters(self) -> list[str]:
        """What the formula really depends on."""
        return parameters_of(self.formula)


def parameters_of(formula: sp.Expr) -> list[str]:
    return [name for name, symbol in PARAMETERS.items() if symbol in formula.free_symbols]


def value_ball(formula: sp.Expr, values: dict[Any, Any]) -> arb:
    """A formula of the catalogue at the current precision."""
    special = {node: ball(node.args[1], values).digamma() for node in formula.atoms(sp.polygamma)}
    if formula == sharp.power_spectrum_lower(PARAMETERS["s"]):
        return power_series_ball(1, values["s"])
    return ball(formula, values | special)


def home_of(source: str) -> tuple[ModuleType, str]:
    return (sharp if source.startswith("sharp.") else constants), source.removeprefix("sharp.")


def arguments_of(found: Any) -> list[sp.Symbol]:
    """Those of a function of `constants`. A number has none."""
    names = [] if isinstance(found, sp.Expr) else inspect.signature(found).parameters
    return [PARAMETERS[name.removesuffix("0")] for name in names if name != "single"]


def formula_at(module: ModuleType, name: str) -> sp.Expr:
    found = getattr(module, name)
    return found if isinstance(found, sp.Expr) else found(*arguments_of(found))


def named_values(book: ModuleType = constants) -> list[tuple[Constant, sp.Expr]]:
    """Each formula that has a symbol, under its first row, for folding it back into that symbol.

    Rational values are left out, as 1/4 is not always c_B.
    """
    first: dict[sp.Expr, Constant] = {}
    for constant in CATALOGUE:
        if constant.symbol and not (formula := formula_at(book, constant.own_name)).is_Rational:
            first.setdefault(formula, constant)
    return [(constant, formula) for formula, constant in first.items()]


# Symbols that mean one thing in the paper need no tag, and two values in one display need two.
_OWN_TAGS = {
    "kappa": r"\kappa_B",
    "strong_level": "a_B",
    "finite_level": "a_B",
    "power_block": r"c_{B,s}^{\star}",
    "block_single": "C_B^{(45,46)}",
    "mixture_dimension": "C^{(32)}",
    "mixture_spectrum": "C^{(33)}",
    "power_head": "C_s^{(133a)}",
    "power_head_scaled": "C_s^{(133b)}",
    "ray_good_error": "C_B^{(174a)}",
    "ray_error": "C_B^{(174b)}",
}
# Each result, by the first of its displays that has a constant or a threshold.
_RESULTS = {
    20: "Section 3.2",
    22: "Lemma 3.2",
    27: "Theorem 3.3",
    32: "Theorem 4.1",
    42: "Theorem 4.3",
    44: "Lemma 4.4",
    45: "Theorem 4.5",
    47: "Corollary 4.6",
    50: "Corollary 4.7",
    53: "Corollary 4.8",
    57: "Corollary 4.9",
    60: "Section 4.3",
    65: "Theorem 4.10",
    72: "Theorem 5.1",
    74: "Section 5.1",
    76: "Corollary 5.3",
    80: "Theorem 5.5",
    95: "Appendix B.2",
    114: "Appendix D.2",
    121: "Appendix D.3",
    127: "Appendix E.2",
    133: "Appendix E.3",
    139: "Lemma E.1",
    168: "Appendix G.2",
    174: "Appendix G.3",
}


def result_of(display: int) -> str:
    """Where a display stands that has a constant or a threshold."""
    return _RESULTS[max(first for first in _RESULTS if first <= display)]


def _entry(
    claim: int,
    symbol: str,
    which: str,
    rounding: Literal["down", "up"],
    source: str,
    name: str | None = None,
    *,
    stated_in: str | None = None,
) -> Constant:
    # Corollary 4.9 and (67) speak of an envelope. The sums behind them need only s > 1/2.
    least_s = sp.S.One if claim in (57, 58, 67, 135) else sp.S.Half
    id, name = f"eq-{claim}", name or source.lower()
    result, printed = result_of(claim), claim in (21, 22, 27, 28, 44, 95, 121, 128, 168)
    return Constant(
        name, id, rounding, source, _SHARP.get(name), stated_in or id, least_s, symbol, result, which, printed
    )


_SHARP = {
    "dimension_lower": Sharp("sharp.DIMENSION_LOWER", "ext-20-sharp", "ext-20-tight"),
    "kappa": Sharp("kappa", "step-3.2-kappa", "step-3.2-kappa"),
    "kl_lower": Sharp("kl_lower", "eq-22", "ext-22-tight"),
    "kl_upper": Sharp("KL_UPPER", "eq-22", "ext-22-tight"),
    "bias_lower": Sharp("kl_lower", "eq-27", "ext-memory-lower-sharp"),
    "bias_upper": Sharp("KL_UPPER", "eq-27", "ext-memory-upper-sharp"),
    "distortion_lower": Sharp("sharp.distortion_lower", "ext-distortion-lower", "ext-memory-lower-sharp"),
    "distortion_upper": Sharp("KL_UPPER", "eq-28", "ext-memory-upper-sharp"),
    "mixture_spectrum": Sharp("sharp.MIXTURE_SPECTRUM", "ext-32-half-spectrum", "ext-33-tight"),
    "regret_upper": Sharp("sharp.MIXTURE_SPECTRUM", "ext-33-half-spectrum", "ext-33-tight"),
    "finite_upper": Sharp("sharp.MIXTURE_SPECTRUM", "ext-51-sharp", "ext-33-tight"),
    "power_spectrum_lower": Sharp("sharp.power_spectrum_lower", "ext-60-lower-sharp", "ext-60-lower-tight"),
    "power_spectrum_upper": Sharp("sharp.power_spectrum_upper", "ext-60-upper-sharp", "ext-60-upper-tight"),
    "ray_upper": Sharp("sharp.RAY_UPPER", "ext-65-upper-sharp", "ext-65-upper-tight"),
    "weak_lag_factor": Sharp("sharp.LAG_FACTOR", "ext-95-sharp", "ext-95-tight"),
    "strong_lag_factor": Sharp("sharp.LAG_FACTOR", "ext-95-sharp", "ext-95-tight"),
    "exponential_spectrum": Sharp("sharp.EXPONENTIAL_SPECTRUM", "ext-127-sharp", "ext-127-tight"),
    "power_head_scaled": Sharp("sharp.power_head"),
    "power_tail": Sharp("power_tail", "eq-134", "ext-134-tight"),
    "power_tail_scaled": Sharp("sharp.power_tail"),
    "exponential_energy_lower": Sharp(
        "sharp.exponential_energy_lower", "ext-139-lower-sharp", "ext-139-lower-tight"
    ),
    "exponential_energy_upper": Sharp("exponential_energy_upper", "eq-139", "ext-139-upper-tight"),
    "power_energy_lower": Sharp("sharp.power_energy_lower", "ext-140-lower-sharp", "ext-140-lower-tight"),
    "power_energy_upper": Sharp("power_energy_upper", "eq-140", "ext-140-upper-tight"),
}
CATALOGUE = [
    _entry(20, "c", "", "down", "DIMENSION_LOWER"),
    _entry(21, r"\kappa_B", "", "down", "kappa", stated_in="step-3.2-kappa"),
    _entry(22, "", "", "down", "kl_lower"),
    _entry(22, "", "", "up", "KL_UPPER"),
    _entry(27, "", "", "down", "kl_lower", "bias_lower"),
    _entry(27, "", "", "up", "KL_UPPER", "bias_upper"),
    _entry(28, "", "", "down", "distortion_lower"),
    _entry(28, "", "", "up", "KL_UPPER", "distortion_upper"),
    _entry(32, "C", "first", "up", "MIXTURE_DIMENSION"),
    _entry(32, "C", "second", "up", "MIXTURE_SPECTRUM"),
    _entry(33, "C", "", "up", "MIXTURE_SPECTRUM", "regret_upper"),
    _entry(42, r"C_{B_0,\mu,\tau}", "", "up", "design_information"),
    _entry(44, r"\mu", "", "down", "GRAM_CONDITIONING", stated_in="aux-lag-hypotheses"),
    _entry(45, "C_B", "", "up", "block_dimension"),
    _entry(46, "C_B", "", "up", "block_information"),
    _entry(46, "C_B", "", "up", "block_single", stated_in="aux-4.5-one-constant"),
    _entry(47, "a_B", "", "up", "strong_level", stated_in="def-constant-level-47"),
    _entry(48, "C_B", "", "up", "strong_dimension"),
    _entry(49, "c_B", "", "down", "STRONG_SHARE"),
    _entry(50, "C_B", "", "up", "strong_dimension", "finite_dimension"),
    _entry(50, "a_B", "", "up", "strong_level", "finite_level"),
    _entry(51, "c_B", "", "down", "STRONG_SHARE", "finite_lower"),
    _entry(51, "C", "", "up", "MIXTURE_SPECTRUM", "finite_upper"),
    _entry(53, "C_B", "", "up", "exponential_signal"),
    _entry(53, "c_B", "", "down", "exponential_dimension"),
    _entry(54, "c_B", "", "down", "EXPONENTIAL_LOWER"),
    _entry(54, "C_B", "", "up", "EXPONENTIAL_UPPER"),
    _entry(57, "C_{B,s}", "", "up", "power_signal"),
    _entry(57, "c_{B,s}", "", "down", "power_dimension"),
    _entry(58, "c_{B,s}", "", "down", "power_lower"),
    _entry(58, "C_{B,s}", "", "up", "power_upper"),
    _entry(60, "", "lower factor", "down", "POWER_SPECTRUM_LOWER"),
    _entry(60, "", "upper factor", "up", "power_spectrum_upper"),
    _entry(65, "C_B", "", "up", "ray_information"),
    _entry(65, "C", "", "up", "RAY_UPPER"),
    _entry(67, "", "lower factor", "down", "profile_lower"),
    _entry(67, "", "upper factor", "up", "profile_upper"),
    _entry(72, "C_B", "", "up", "newton_oracle"),
    _entry(73, "C_B", "", "up", "newton_spectrum"),
    _entry(74, "C_B", "", "up", "newton_oracle", "newton_pathwise"),
    _entry(76, "C_B", "", "up", "newton_spectrum", "adaptive_spectrum"),
    _entry(80, "C_B", "", "up", "newton_oracle", "filter_log_determinant"),
    _entry(95, "", "", "up", "WEAK_LAG_FACTOR"),
    _entry(95, "", "", "up", "STRONG_LAG_FACTOR"),
    _entry(114, r"C_{B_0,\mu,\tau}", "", "up", "estimation_error"),
    _entry(121, "", "rate", "down", "GRAM_RATE"),
    _entry(127, "C", "", "up", "EXPONENTIAL_SPECTRUM"),
    _entry(128, "", "", "down", "EXPONENTIAL_BLOCK"),
    _entry(133, "C_s", "first", "up", "power_head"),
    _entry(133, "C_s", "second", "up", "power_head_scaled"),
    _entry(134, "C_s", "first", "up", "power_tail"),
    _entry(134, "C_s", "second", "up", "power_tail", "power_tail_scaled"),
    _entry(135, r"c_{B,s}^{\star}", "", "down", "power_block"),
    _entry(139, r"c_\alpha", "", "down", "exponential_energy_lower"),
    _entry(139, r"C_\alpha", "", "up", "exponential_energy_upper"),
    _entry(140, "c_s", "", "down", "power_energy_lower"),
    _entry(140, "C_s", "", "up", "power_energy_upper"),
    _entry(168, "", "rate", "down", "RAY_TAIL_RATE"),
    _entry(174, "C_B", "first", "up", "ray_good_error"),
    _entry(174, "C_B", "second", "up", "ray_error"),
]
