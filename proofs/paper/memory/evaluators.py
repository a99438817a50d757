"""Passes coefficients to the library's divergences, which work at any horizon."""

from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from lagreg.language import fraction
from lagreg.model import divergences, spectra

from ...vocabulary.evaluators import Radii, is_exact_list

DIGITS = 20


def _exact(values: Any) -> list[Fraction] | None:
    return [*map(fraction, values.rows)] if is_exact_list(values) else None


def of_window(on_list: Callable[..., Any], on_corner: Callable[..., Any] | None = None) -> Callable[..., Any]:
    """An evaluator of (θ, T, h), where θ is a list or the corner of an envelope."""

    def evaluator(theta: Any, T: int, h: int) -> Any:
        if T < 1 or h < 0:
            return NotImplemented
        if isinstance(theta, Radii):
            return (on_corner or on_list)(theta.envelope, T, h, DIGITS)
        values = _exact(theta)
        return NotImplemented if values is None else on_list(values, T, h, DIGITS)

    return evaluator


energy_value = of_window(divergences.listed_tail_energy, spectra.tail_energy)
bias_value = of_window(divergences.truncation_bias)
distortion_value = of_window(divergences.window_distortion)


def pairwise_value(theta: Any, other: Any, T: int) -> Any:
    left, right = _exact(theta), _exact(other)
    if left is None or right is None or T < 1:
        return NotImplemented
    return divergences.pairwise_kl(left, right, T, DIGITS)


def distance_value(theta: Any, other: Any, T: int) -> Any:
    left, right = _exact(theta), _exact(other)
    if left is None or right is None or T < 1:
        return NotImplemented
    gaps = [a - b for a, b in zip_longest(left, right, fillvalue=Fraction(0))]
    return divergences.listed_tail_energy(gaps, T, 0, DIGITS)
