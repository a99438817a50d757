"""The terms of the rates, and what their proofs share."""

from collections.abc import Mapping
from itertools import product

from ...vocabulary.rates import *

DECAYING, SUMMABLE_SQUARES = [A > 0, alpha > 0, T >= 1], s > Rational(1, 2)
GAMMA, POWER_GAMMA = spectrum(EXPONENTIAL, T), spectrum(POLYNOMIAL, T)
SHARE, UPPER = constants.STRONG_SHARE, constants.MIXTURE_SPECTRUM


def grid(*examples: Mapping[str, Any], **values: Any) -> Instances:
    """Each example with every combination of these values, which costs less than random draws."""
    points = [dict(zip(values, point, strict=True)) for point in product(*values.values())]
    return Instances([{**example, **point} for point in points for example in examples or ({},)])


flat_term = step(
    "aux-flat-term",
    "No lag has more than T rounds",
    given=[j >= 1, T >= 0],
    states=[Le(0, log(1 + scale(r, T, j))), log(1 + scale(r, T, j)) <= log(1 + T * r(j) ** 2)],
)
