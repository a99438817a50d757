"""Intervals that hold the minimax regret, by the methods of `lagreg minimax`."""

from functools import cache
from typing import Any

from flint import arb

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.values import Undefined, resting_on
from lagreg.model.envelopes import Envelope
from lagreg.regret.minimax.bracket import general_bracket
from lagreg.regret.minimax.small import MAX_DIMENSION, small_case

from .evaluators import Radii, listed, on_envelope, recognised

SHORT_HORIZON = 6
# The claims about R_T that each method rests on, at any depth. The suite holds these lists to the proofs.
BENEATH_CAPACITY = (
    "aux-minimax-above-information",
    "aux-minimax-at-most",
    "aux-ray-minimax-above-information",
    "aux-ray-minimax-at-most",
)
BENEATH_BRACKET = (
    *BENEATH_CAPACITY,
    "aux-information-ray",
    "aux-lower-exact",
    "aux-lower-shares",
    "aux-minimax-nonnegative",
    "aux-ray-scaled",
    "ext-minimax-lower",
    "ext-minimax-trivial",
    "ext-minimax-upper",
    "ext-ray-lower",
    "ext-ray-three-points",
    "ext-ray-upper",
)


def _one_round(radius: Any) -> arb:
    """By symmetry and convexity the best forecast is ½, and its regret is greatest at the largest logit."""
    half = arb(radius) / 2
    return half * half.tanh() - half.cosh().log()


@cache
def _capacity(radii: tuple[Any, ...], T: int, ray: bool) -> Enclosure:
    found = small_case(radii, T, ray=ray, width=0.01)
    return Enclosure(found.lower, found.upper, "numerical")


def _bracket(envelope: Envelope, T: int, ray: bool) -> Any:
    return resting_on(BENEATH_BRACKET, general_bracket(envelope, T, ray))


def minimax_value(r: Any, T: int, ray: bool = False) -> Any:
    if not ray and any(radius < 0 for radius in getattr(r, "rows", None) or [r(1)]):
        raise Undefined("a negative radius leaves the box empty")
    if T == 1:
        return _one_round(r(1))
    r = recognised(r)
    if T > (MAX_DIMENSION if isinstance(r, Radii) else SHORT_HORIZON):
        return on_envelope(_bracket, any_order=True)(r, T, ray)
    radii = r.envelope.radii(max(T, 0)) if isinstance(r, Radii) else listed(r, T)
    return resting_on(BENEATH_CAPACITY, _capacity(tuple(radii), T, ray))


def ray_minimax_value(r: Any, T: int) -> Any:
    return minimax_value(r, T, ray=True)
