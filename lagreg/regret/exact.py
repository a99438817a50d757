"""The regret (10) of any predictor, by enumerating every history."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.law import floats, sign_patterns, windows
from lagreg.model.logistic import bernoulli_kl, sigmoid
from lagreg.predictors.base import Predictor

LONGEST, LONGEST_FOR_AGGREGATES = 10, 8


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


def check_enumerable(predictor: Predictor, T: Any) -> int:
    if not isinstance(predictor, Predictor):
        raise InputError(f"predictor = {predictor!r:.60} must be one predictor, such as OnlineNewton")
    T = parse_integer(T, "T")
    longest = LONGEST_FOR_AGGREGATES if hasattr(predictor, "members") else LONGEST
    if T > longest:
        raise InputError(f"T = {T} has too many histories to enumerate: the limit here is T = {longest}")
    return T
