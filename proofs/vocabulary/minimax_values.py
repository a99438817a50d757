"""Intervals that hold the minimax regret, computed without the bounds that they test."""

from functools import cache
from typing import Any

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.language import Unresolved
from lagreg.regret.minimax.small import small_case

from .evaluators import listed


@cache
def _capacity(radii: tuple[Any, ...], T: int, ray: bool) -> Enclosure:
    found = small_case(radii, T, ray=ray, width=0.01)
    return Enclosure(found.lower, found.upper, "numerical")


def minimax_value(r: Any, T: int, ray: bool = False) -> Any:
    if T > 6:
        raise Unresolved("the horizon is too long for the capacity to be computed")
    return _capacity(tuple(listed(r, T)), T, ray)


def ray_minimax_value(r: Any, T: int) -> Any:
    return minimax_value(r, T, ray=True)
