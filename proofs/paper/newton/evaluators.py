"""Values from the library's predictors, which the definitions are held against.

They are floats. The error estimate grows with the rounds and with the condition of H, which is at most
1 + Σ‖x‖². Whatever the library does not accept is left to the definition.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import lagreg
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.evidence.values import Table
from lagreg.language import Unresolved, entries, fraction
from lagreg.model.envelopes import Finite

from ...library.convexity.regions import Cube

ROUNDING = 2.0**-46
MOST_ENTRIES = 64


def _error(length: int, energy: Any, size: Any = 1) -> float:
    return ROUNDING * length * float((1 + energy) * max(size, 1))


def _exact(values: Any, size: int) -> tuple[Fraction, ...]:
    if size > MOST_ENTRIES:
        raise Unresolved("the run is too long to replay")
    return tuple(map(fraction, entries(values, size)))


def _exact_row(table: Any, index: Any, size: int) -> tuple[Fraction, ...]:
    return _exact(lambda column: table(index, column), size)


def _or_definition(compute: Any) -> Any:
    def evaluator(*arguments: Any) -> Any:
        try:
            return compute(*arguments)
        except (InputError, Unresolved):
            return NotImplemented

    return evaluator


@lru_cache(maxsize=4096)
def _last_iterate(bound: Any, start: Any, features: Any, labels: Any) -> list[Enclosure]:
    last = lagreg.FeatureNewton(len(start), bound, lagreg.Box(1), start).trace(features, labels).iterates[-1]
    error = _error(len(labels), sum(entry**2 for line in features for entry in line))
    return [Enclosure.around(entry, error) for entry in last.tolist()]


@_or_definition
def newton_iterate(
    time: int, region: Any, size: int, bound: Any, start: Any, features: Any, labels: Any
) -> Any:
    if time <= 1 or region != Cube(size):
        return NotImplemented
    lines = tuple(_exact_row(features, earlier, size) for earlier in range(1, time))
    return _last_iterate(fraction(bound), _exact(start, size), lines, _exact(labels, time - 1))


@lru_cache(maxsize=256)
def _predictor(candidates: Any, masses: Any, bound: Any, horizon: int) -> Any:
    boxes = [Finite(radii, bound) for radii in candidates]
    return lagreg.Adaptive(boxes, horizon, masses) if masses else lagreg.OnlineNewton(boxes[0], horizon)


@lru_cache(maxsize=4096)
def _last_logit(predictor: Any, bound: Any, signed: Any, labels: Any) -> Enclosure:
    value, time = float(predictor.fresh().extend_logits(signed, (*labels, 0))[-1]), len(signed)
    return Enclosure.around(value, _error(time, time * bound**2, bound))


@_or_definition
def profile_logit(radii: Any, bound: Any, horizon: int, signed: Any, labels: Any, time: int) -> Any:
    predictor = _predictor((_exact(radii, horizon),), None, fraction(bound), horizon)
    return _last_logit(predictor, fraction(bound), _exact(signed, time), _exact(labels, time - 1))


@_or_definition
def adaptive_logit(
    weights: Any, family: Any, bound: Any, horizon: int, signed: Any, labels: Any, time: int
) -> Any:
    if not isinstance(weights, Table) or not weights.rows:
        return NotImplemented
    count = len(weights.rows)
    candidates = tuple(_exact_row(family, index, horizon) for index in range(1, count + 1))
    predictor = _predictor(candidates, _exact(weights, count), fraction(bound), horizon)
    return _last_logit(predictor, fraction(bound), _exact(signed, time), _exact(labels, time - 1))


@_or_definition
def geometric_state(decay: Any, signed: Any, time: int) -> Any:
    if time < 1:
        return NotImplemented
    states = lagreg.FilterBank([fraction(decay)], 1).trace(_exact(signed, time), [0] * time).features
    return Enclosure.around(float(states[-1, 0]), _error(time, time))
