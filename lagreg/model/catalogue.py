"""Each occurrence of a constant in the paper: its claim, the way it may be rounded, and its sharp value.

The formulas themselves are in `constants`; an entry is found there by its name.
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
class Constant:
    """`rounding` is the direction in which the claim stays true."""

    name: str
    claim: str
    rounding: Literal["down", "up"]
    source: str
    sharp_source: str | None = None
    sharpness: Literal["proved", "observed"] | None = None
    least_s: sp.Rational = sp.S.Half
    """The claim needs s above this."""

    @property
    def formula(self) -> sp.Expr:
        """The value that the paper's proof gives."""
        return _formula(self.source)

    @property
    def sharp(self) -> sp.Expr | None:
        """The best possible value, where it is known."""
        return None if self.sharp_source is None else _formula(self.sharp_source)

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
    proved: str | None = None,
    observed: str | None = None,
) -> Constant:
    sharpness: Any = "proved" if proved else "observed" if observed else None
    # Corollary 4.9 and (67) speak of an envelope. The sums behind them need only s > 1/2.
    least_s = sp.S.One if claim in (57, 58, 67, 135) else sp.S.Half
    return Constant(
        name or source.lower(), f"eq-{claim}", rounding, source, proved or observed, sharpness, least_s
    )


CATALOGUE = [
    _entry(20, "down", "DIMENSION_LOWER", proved="SHARP_DIMENSION_LOWER"),
    _entry(21, "down", "kappa", proved="kappa"),
    _entry(22, "down", "kl_lower", proved="kl_lower"),
    _entry(22, "up", "KL_UPPER", proved="KL_UPPER"),
    _entry(27, "down", "kl_lower", "bias_lower", proved="kl_lower"),
    _entry(27, "up", "KL_UPPER", "bias_upper", proved="KL_UPPER"),
    _entry(28, "down", "distortion_lower", proved="sharp_distortion_lower"),
    _entry(28, "up", "KL_UPPER", "distortion_upper", proved="KL_UPPER"),
    _entry(32, "up", "MIXTURE_DIMENSION"),
    _entry(32, "up", "MIXTURE_SPECTRUM", proved="SHARP_MIXTURE_SPECTRUM"),
    _entry(33, "up", "MIXTURE_SPECTRUM", "regret_upper", proved="SHARP_MIXTURE_SPECTRUM"),
    _entry(42, "up", "design_information"),
    _entry(45, "up", "block_dimension"),
    _entry(46, "up", "block_information"),
    _entry(46, "up", "block_single"),
    _entry(47, "up", "strong_level"),
    _entry(48, "up", "strong_dimension"),
    _entry(49, "down", "STRONG_SHARE"),
    _entry(50, "up", "strong_dimension", "finite_dimension"),
    _entry(50, "up", "strong_level", "finite_level"),
    _entry(51, "down", "STRONG_SHARE", "finite_lower"),
    _entry(51, "up", "MIXTURE_SPECTRUM", "finite_upper", proved="SHARP_MIXTURE_SPECTRUM"),
    _entry(53, "up", "exponential_signal"),
    _entry(53, "down", "exponential_dimension"),
    _entry(54, "down", "EXPONENTIAL_LOWER"),
    _entry(54, "up", "EXPONENTIAL_UPPER"),
    _entry(57, "up", "power_signal"),
    _entry(57, "down", "power_dimension"),
    _entry(58, "down", "power_lower"),
    _entry(58, "up", "power_upper"),
    _entry(60, "down", "POWER_SPECTRUM_LOWER", observed="sharp_power_spectrum_lower"),
    _entry(60, "up", "power_spectrum_upper", proved="sharp_power_spectrum_upper"),
    _entry(65, "up", "ray_information"),
    _entry(65, "up", "RAY_UPPER", proved="SHARP_RAY_UPPER"),
    _entry(67, "down", "profile_lower"),
    _entry(67, "up", "profile_upper"),
    _entry(72, "up", "newton_oracle"),
    _entry(73, "up", "newton_spectrum"),
    _entry(74, "up", "newton_oracle", "newton_pathwise"),
    _entry(76, "up", "newton_spectrum", "adaptive_spectrum"),
    _entry(80, "up", "newton_oracle", "filter_log_determinant"),
    _entry(95, "up", "WEAK_LAG_FACTOR", proved="SHARP_LAG_FACTOR"),
    _entry(95, "up", "STRONG_LAG_FACTOR", proved="SHARP_LAG_FACTOR"),
    _entry(114, "up", "estimation_error"),
    _entry(127, "up", "EXPONENTIAL_SPECTRUM", proved="SHARP_EXPONENTIAL_SPECTRUM"),
    _entry(133, "up", "power_head"),
    _entry(133, "up", "power_head_scaled", observed="sharp_power_head"),
    _entry(134, "up", "power_tail", proved="power_tail"),
    _entry(134, "up", "power_tail", "power_tail_scaled", proved="sharp_power_tail"),
    _entry(135, "down", "power_block"),
    _entry(139, "down", "exponential_energy_lower", proved="sharp_exponential_energy_lower"),
    _entry(139, "up", "exponential_energy_upper", proved="exponential_energy_upper"),
    _entry(140, "down", "power_energy_lower", proved="sharp_power_energy_lower"),
    _entry(140, "up", "power_energy_upper", proved="power_energy_upper"),
    _entry(174, "up", "ray_good_error"),
    _entry(174, "up", "ray_error"),
]
