"""Intervals that hold the minimax regret. Up to LONG_HORIZON they owe nothing to the paper's bounds."""

from functools import cache
from math import lgamma, log
from typing import Any

import numpy as np

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.language import Assuming
from lagreg.model import constants
from lagreg.model.blocks import best_block
from lagreg.model.envelopes import Envelope
from lagreg.model.experiments import box_experiment
from lagreg.model.spectra import spectrum
from lagreg.regret.information import mutual_information, ray_information_floor, two_lag_information_floor
from lagreg.regret.minimax.bracket import minimax
from lagreg.regret.minimax.small import small_case

from .evaluators import Radii, listed, on_envelope
from .one_logit import one_row_bounds
from .symbols import x, y

SHORT_HORIZON, LONG_HORIZON = 6, 10**5
_SECOND_LAG_SCALE = 300  # below this value of T r_2^2, the second lag adds nothing to (46)


@cache
def _capacity(radii: tuple[Any, ...], T: int, ray: bool) -> Enclosure:
    found = small_case(radii, T, ray=ray, width=0.01)
    return Enclosure(found.lower, found.upper, "numerical")


def one_lag_ceiling(radius: float, T: int) -> float:
    """The logarithm of Shtarkov's sum, rounded up: one predictor loses no more on any path."""
    k = np.arange(T + 1)
    log_factorial = np.array([lgamma(count + 1) for count in range(T + 1)])
    best = np.clip(np.log(k + 1e-300) - np.log(T - k + 1e-300), -radius, radius)
    logs = log_factorial[T] - log_factorial - log_factorial[::-1] + k * best - T * np.logaddexp(0, best)
    return float(np.logaddexp.reduce(logs)) + 1e-12 * T * (1 + radius)


@cache
def _computed(envelope: Envelope, T: int) -> Enclosure:
    """From the information of a uniform prior on one or two lags, to the loss of a known predictor."""
    first, second = envelope.radii(2)
    if not first:
        return Enclosure.of(0)
    lower = mutual_information(box_experiment([first], T)).lower
    if T * second**2 >= _SECOND_LAG_SCALE:
        lower = max(lower, two_lag_information_floor([first, second], T).lower)
    return Enclosure(lower, T * log(2) if second else one_lag_ceiling(first, T), "numerical")


@cache
def _from_theorems(envelope: Envelope, T: int) -> Assuming:
    """The middle of (32) is the upper end: unlike (33), it leaves room to check (51) against it."""
    found = spectrum(envelope, T)
    middle = ball(constants.mixture_bound(x, y), {x: found.gamma.ball(), y: found.dimension.ball()})
    upper = Enclosure.of(middle).upper
    if envelope.lags == 1:
        lower = max(one_row_bounds(0, k * ball(envelope.radius(1)), T).lower for k in (1, 2))
        return Assuming(Enclosure(lower, upper, "certified"), ("eq-32",))
    return Assuming(Enclosure(best_block(envelope, T).bound.lower, upper, "certified"), ("eq-46", "eq-32"))


@on_envelope
def _long_value(envelope: Envelope, T: int) -> Any:
    return _computed(envelope, T) if T <= LONG_HORIZON else _from_theorems(envelope, T)


def minimax_value(r: Any, T: int) -> Any:
    if isinstance(r, Radii) and T < SHORT_HORIZON:
        return _capacity(tuple(r.envelope.radii(T)), T, False)
    return _capacity(tuple(listed(r, T)), T, False) if T <= SHORT_HORIZON else _long_value(r, T)


@on_envelope
@cache
def _long_ray_value(envelope: Envelope, T: int) -> Any:
    """As for the box, if the lags are few. Otherwise by the extensions, which do not use (65)."""
    if envelope.lags == 1 and T <= 4 * LONG_HORIZON:  # far enough for (66) to start
        return _computed(envelope, T)
    if envelope.lags and T <= LONG_HORIZON:
        floor = ray_information_floor(envelope.radii(envelope.lags), T)
        return Enclosure(floor.lower, T * log(2), "numerical")
    found = minimax(envelope, T, ray=True, width=None)
    return Assuming(found.regret, (found.lower_method.claim, found.upper_method.claim))


def ray_minimax_value(r: Any, T: int) -> Any:
    return _capacity(tuple(listed(r, T)), T, True) if T <= SHORT_HORIZON else _long_ray_value(r, T)
