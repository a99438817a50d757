"""Each occurrence of a constant in the paper: its claim, the way it may be rounded, and its sharp value.

The formulas themselves are in `constants`; an entry is found there by its name. Claims are named by id, so
that printing the table loads no proofs. verify/test_constants.py holds each id against the computed verdicts.
"""

import inspect
from dataclasses import dataclass
from typing import Any, Literal

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.model import constants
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
        return _formula(self.source)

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

    @property
    def formula(self) -> sp.Expr:
        """The value that the paper's proof gives."""
        return _formula(self.source)

    @property
    def parameters(self) -> list[str]:
        """What the formula really depends on."""
        return parameters_of(self.formula)


def parameters_of(formula: sp.Expr) -> list[str]:
    return [name for name, symbol in PARAMETERS.items() if symbol in formula.free_symbols]


def value_ball(formula: sp.Expr, values: dict[Any, Any]) -> arb:
    """A formula of the catalogue at the current precision."""
    special = {node: ball(node.args[1], values).digamma() for node in formula.atoms(sp.polygamma)}
    if formula == constants.sharp_power_spectrum_lower(PARAMETERS["s"]):
        return power_series_ball(1, values["s"])
    return ball(formula, values | special)


def _formula(source: str) -> sp.Expr:
    found = getattr(constants, source)
    if isinstance(found, sp.Expr):
        return found
    names = [name for name in inspect.signature(found).parameters if name != "single"]
    return found(*(PARAMETERS[name.removesuffix("0")] for name in names))


def _entry(
    claim: int,
    rounding: Literal["down", "up"],
    source: str,
    name: str | None = None,
    *,
    sharp: Sharp | None = None,
    stated_in: str | None = None,
) -> Constant:
    # Corollary 4.9 and (67) speak of an envelope. The sums behind them need only s > 1/2.
    least_s = sp.S.One if claim in (57, 58, 67, 135) else sp.S.Half
    id = f"eq-{claim}"
    return Constant(name or source.lower(), id, rounding, source, sharp, stated_in or id, least_s)


CATALOGUE = [
    _entry(
        20, "down", "DIMENSION_LOWER", sharp=Sharp("SHARP_DIMENSION_LOWER", "ext-20-sharp", "ext-20-tight")
    ),
    _entry(
        21,
        "down",
        "kappa",
        sharp=Sharp("kappa", "step-3.2-kappa", "step-3.2-kappa"),
        stated_in="step-3.2-kappa",
    ),
    _entry(22, "down", "kl_lower", sharp=Sharp("kl_lower", "eq-22", "ext-22-tight")),
    _entry(22, "up", "KL_UPPER", sharp=Sharp("KL_UPPER", "eq-22", "ext-22-tight")),
    _entry(27, "down", "kl_lower", "bias_lower", sharp=Sharp("kl_lower", "eq-27", "ext-memory-lower-sharp")),
    _entry(27, "up", "KL_UPPER", "bias_upper", sharp=Sharp("KL_UPPER", "eq-27", "ext-memory-upper-sharp")),
    _entry(
        28,
        "down",
        "distortion_lower",
        sharp=Sharp("sharp_distortion_lower", "ext-distortion-lower", "ext-memory-lower-sharp"),
    ),
    _entry(
        28, "up", "KL_UPPER", "distortion_upper", sharp=Sharp("KL_UPPER", "eq-28", "ext-memory-upper-sharp")
    ),
    _entry(32, "up", "MIXTURE_DIMENSION"),
    _entry(
        32,
        "up",
        "MIXTURE_SPECTRUM",
        sharp=Sharp("SHARP_MIXTURE_SPECTRUM", "ext-32-half-spectrum", "ext-33-tight"),
    ),
    _entry(
        33,
        "up",
        "MIXTURE_SPECTRUM",
        "regret_upper",
        sharp=Sharp("SHARP_MIXTURE_SPECTRUM", "ext-33-half-spectrum", "ext-33-tight"),
    ),
    _entry(42, "up", "design_information"),
    _entry(45, "up", "block_dimension"),
    _entry(46, "up", "block_information"),
    _entry(46, "up", "block_single", stated_in="aux-4.5-one-constant"),
    _entry(47, "up", "strong_level", stated_in="def-constant-level-47"),
    _entry(48, "up", "strong_dimension"),
    _entry(49, "down", "STRONG_SHARE"),
    _entry(50, "up", "strong_dimension", "finite_dimension"),
    _entry(50, "up", "strong_level", "finite_level"),
    _entry(51, "down", "STRONG_SHARE", "finite_lower"),
    _entry(
        51,
        "up",
        "MIXTURE_SPECTRUM",
        "finite_upper",
        sharp=Sharp("SHARP_MIXTURE_SPECTRUM", "ext-51-sharp", "ext-33-tight"),
    ),
    _entry(53, "up", "exponential_signal"),
    _entry(53, "down", "exponential_dimension"),
    _entry(54, "down", "EXPONENTIAL_LOWER"),
    _entry(54, "up", "EXPONENTIAL_UPPER"),
    _entry(57, "up", "power_signal"),
    _entry(57, "down", "power_dimension"),
    _entry(58, "down", "power_lower"),
    _entry(58, "up", "power_upper"),
    _entry(
        60,
        "down",
        "POWER_SPECTRUM_LOWER",
        sharp=Sharp("sharp_power_spectrum_lower", "ext-60-lower-sharp", "ext-60-lower-tight"),
    ),
    _entry(
        60,
        "up",
        "power_spectrum_upper",
        sharp=Sharp("sharp_power_spectrum_upper", "ext-60-upper-sharp", "ext-60-upper-tight"),
    ),
    _entry(65, "up", "ray_information"),
    _entry(65, "up", "RAY_UPPER", sharp=Sharp("SHARP_RAY_UPPER", "ext-65-upper-sharp", "ext-65-upper-tight")),
    _entry(67, "down", "profile_lower"),
    _entry(67, "up", "profile_upper"),
    _entry(72, "up", "newton_oracle"),
    _entry(73, "up", "newton_spectrum"),
    _entry(74, "up", "newton_oracle", "newton_pathwise"),
    _entry(76, "up", "newton_spectrum", "adaptive_spectrum"),
    _entry(80, "up", "newton_oracle", "filter_log_determinant"),
    _entry(95, "up", "WEAK_LAG_FACTOR", sharp=Sharp("SHARP_LAG_FACTOR", "ext-95-sharp", "ext-95-tight")),
    _entry(95, "up", "STRONG_LAG_FACTOR", sharp=Sharp("SHARP_LAG_FACTOR", "ext-95-sharp", "ext-95-tight")),
    _entry(114, "up", "estimation_error"),
    _entry(
        127,
        "up",
        "EXPONENTIAL_SPECTRUM",
        sharp=Sharp("SHARP_EXPONENTIAL_SPECTRUM", "ext-127-sharp", "ext-127-tight"),
    ),
    _entry(133, "up", "power_head"),
    _entry(133, "up", "power_head_scaled", sharp=Sharp("sharp_power_head")),
    _entry(134, "up", "power_tail", sharp=Sharp("power_tail", "eq-134", "ext-134-tight")),
    _entry(134, "up", "power_tail", "power_tail_scaled", sharp=Sharp("sharp_power_tail")),
    _entry(135, "down", "power_block"),
    _entry(
        139,
        "down",
        "exponential_energy_lower",
        sharp=Sharp("sharp_exponential_energy_lower", "ext-139-lower-sharp", "ext-139-lower-tight"),
    ),
    _entry(
        139,
        "up",
        "exponential_energy_upper",
        sharp=Sharp("exponential_energy_upper", "eq-139", "ext-139-upper-tight"),
    ),
    _entry(
        140,
        "down",
        "power_energy_lower",
        sharp=Sharp("sharp_power_energy_lower", "ext-140-lower-sharp", "ext-140-lower-tight"),
    ),
    _entry(
        140, "up", "power_energy_upper", sharp=Sharp("power_energy_upper", "eq-140", "ext-140-upper-tight")
    ),
    _entry(174, "up", "ray_good_error"),
    _entry(174, "up", "ray_error"),
]
