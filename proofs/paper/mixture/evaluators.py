"""The exact regret of the uniform mixtures, from the library."""

from fractions import Fraction
from functools import cache
from typing import Any

from lagreg.language import fraction

from ...vocabulary.evaluators import listed


@cache
def _regret(radii: tuple[Fraction, ...], point: Any, T: int) -> Any:
    from lagreg.regret.mixture import mixture_regret, ray_mixture_regret  # SciPy is slow to load

    if not any(radii):
        return NotImplemented  # the definition gives an exact 0
    return (mixture_regret if isinstance(point, tuple) else ray_mixture_regret)(radii, point, T)


def box_regret_value(r: Any, theta: Any, T: int) -> Any:
    return _regret(tuple(listed(r, T)), tuple(listed(theta, T)), T)


def ray_regret_value(r: Any, a: Any, T: int) -> Any:
    return _regret(tuple(listed(r, T)), fraction(a), T)
