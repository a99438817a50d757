"""The regret (10) of any predictor, by enumerating every history."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import floats
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.law import sign_patterns, windows
from lagreg.model.logistic import Floats, bernoulli_kl, sigmoid
from lagreg.predictors.base import Predictor
from lagreg.predictors.mixture import Mixture
from lagreg.regret.mixture import mixture_regret

LONGEST, LONGEST_FOR_AGGREGATES = 10, 8
_CHEAP_RUNS = 40_000  # of a small compiled predictor: about a second
_CHEAP_MIXTURE = {1: 10**5, 2: 8}  # the longest horizon, by the number of lags


def exact_regret(predictor: Predictor, theta: Iterable[Any], T: int) -> Enclosure:
    """Reg_T(Q; P_θ) = Σ_t E KL(p_t ‖ q_t) of (11). The list θ is continued with zeros."""
    T = check_enumerable(predictor, T)
    theta = floats(theta, "theta")[:T]
    # No forecast depends on the last mark, so it is fixed at 0.
    signs = sign_patterns(T)[::2]
    marks = (signs > 0).astype(np.int8)
    total = sensitivity = largest = 0.0
    for inputs in sign_patterns(T):
        truth = windows(inputs, len(theta)) @ theta
        chances = sigmoid(signs * truth)[:, :-1].prod(axis=1) / 2**T
        forecasts = np.array([predictor.fresh().extend_logits(inputs, row) for row in marks])
        total += chances @ bernoulli_kl(truth, forecasts).sum(axis=1)
        sensitivity += chances @ np.abs(sigmoid(forecasts) - sigmoid(truth)).sum(axis=1)
        largest = max(largest, np.abs(forecasts).max(), np.abs(truth).max())
    # An estimate: each round adds a few roundings to a logit, and a large Newton step magnifies them.
    rounding = 16 * T * np.finfo(float).eps
    slip = rounding * (1 + largest) ** 2 if largest else 0.0
    return Enclosure.around(
        total, slip * (sensitivity + slip * T) + rounding * total * (1 + largest + 2**T / 64)
    )


def cheap_sum(predictor: Predictor, theta: Floats, T: int) -> Callable[[], Enclosure] | None:
    """A call that gives the exact regret, if that takes no more than about a second."""
    if not isinstance(predictor, Mixture):
        is_cheap = T <= LONGEST and 2 ** (2 * T - 1) * _cost(predictor) <= _CHEAP_RUNS
        return partial(exact_regret, predictor, theta, T) if is_cheap else None
    radii, theta = predictor.radii, np.trim_zeros(theta[:T], "b")
    inside = len(theta) <= len(radii) and np.all(np.abs(theta) <= radii[: len(theta)])
    is_cheap = inside and not predictor.ray and T <= _CHEAP_MIXTURE.get(len(radii), 0)
    return partial(mixture_regret, radii, theta, T) if is_cheap else None


def _cost(predictor: Any) -> float:
    """Of one short run. A predictor with no dimension plays in Python."""
    if hasattr(predictor, "members"):
        return 1 + sum(map(_cost, predictor.members))
    return 1 + predictor.dimension**2 / 3000 if hasattr(predictor, "dimension") else 20


def check_enumerable(predictor: Predictor, T: Any) -> int:
    if not isinstance(predictor, Predictor):
        raise InputError(f"predictor = {predictor!r:.60} must be one predictor, such as OnlineNewton")
    T = parse_integer(T, "T")
    longest = LONGEST_FOR_AGGREGATES if hasattr(predictor, "members") else LONGEST
    if T > longest:
        raise InputError(f"T = {T} has too many histories to enumerate: the limit here is T = {longest}")
    return T
