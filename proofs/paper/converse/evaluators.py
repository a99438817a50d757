"""Values of the terms of Theorem 4.3 that cannot be read off their definitions."""

from collections import Counter
from functools import cache
from math import log
from typing import Any

import numpy as np
from flint import fmpq

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.quadrature import COARSE, FINE
from lagreg.evidence.values import Truth, at_most, indices, is_zero, spot_checked
from lagreg.language import Unresolved, entries
from lagreg.model.estimation import TOLERANCE, constrained_mle
from lagreg.model.experiments import MAX_ROUNDS, Design, Experiment, box_experiment, design_experiment
from lagreg.model.outcomes import Outcomes, average, tensor_rule
from lagreg.regret.information import mutual_information

from ...vocabulary.one_logit import one_row_bounds

_Rows = tuple[tuple[Any, ...], ...]  # each starts with its offset
_Designs = tuple[tuple[float, _Rows], ...]  # each with its probability
_FEW_LABELS = 3


def _widths(radii: Any, size: int) -> Any:
    if size < 1 or any(radius < 0 for radius in entries(radii, size)):
        raise Unresolved("a box needs at least one radius, and none that is negative")
    return entries(radii, size)


def _halves(radii: Any, size: int) -> tuple[float, ...]:
    return tuple(float(radius) / 2 for radius in _widths(radii, size))


def _rows(table: Any, count: int, size: int) -> _Rows:
    return tuple(tuple(float(table(i, j)) for j in range(size + 1)) for i in indices(count))


def logits_within(table: Any, radii: Any, count: int, size: int, bound: Any) -> Truth:
    """A logit is largest in size at a corner of the box."""
    widths = entries(radii, size)
    if any(width < 0 for width in widths):
        return Truth.TRUE  # the box is empty
    reach = (
        abs(table(i, 0)) + sum(abs(table(i, j)) * width for j, width in enumerate(widths, 1)) * fmpq(1, 2)
        for i in indices(count)
    )
    return min((at_most(largest, bound) for largest in reach), default=Truth.TRUE)


def has_means(law: Any, *_: Any) -> Any:
    """Every function has a mean under a finite law. Under another, as for `Integrable`, that is estimated."""
    return True if len(law(COARSE)) == len(law(FINE)) else spot_checked(Truth.TRUE)


@cache
def _estimate(rows: _Rows, labels: tuple[float, ...], box: tuple[float, ...]) -> list[Enclosure]:
    found = constrained_mle([row[1:] for row in rows], labels, box, [row[0] for row in rows])
    return [Enclosure.around(x, TOLERANCE * half) for x, half in zip(found, box, strict=True)]


def estimate(table: Any, labels: Any, radii: Any, count: int, size: int) -> list[Enclosure]:
    return _estimate(
        _rows(table, count, size), tuple(map(float, entries(labels, count))), _halves(radii, size)
    )


def _designs(size: int, law: Any, count: int) -> _Designs:
    return tuple(
        (float(chance), _rows(table, count, size)) for chance, table in law(FINE) if not is_zero(chance)
    )


def _experiment(designs: _Designs, box: tuple[float, ...]) -> Experiment:
    def merged(rows: _Rows) -> Design:
        counts = Counter(rows)
        return Design.of([row[1:] for row in counts], [row[0] for row in counts], counts.values())

    return design_experiment([(chance, merged(rows)) for chance, rows in designs], box)


@cache
def _information(designs: _Designs, box: tuple[float, ...]) -> Enclosure:
    return mutual_information(_experiment(designs, box))


def _corner_information(designs: _Designs, box: tuple[float, ...]) -> Enclosure:
    """The information when the parameter is a corner of the box, chosen at random."""
    corners = tensor_rule([(np.array([-half, half]), np.full(2, 0.5)) for half in box])

    def information(outcomes: Outcomes) -> tuple[float, float]:
        mixed, conditional = outcomes.integrate(iter([corners]))
        entropy = float(-mixed[mixed > 0] @ np.log(mixed[mixed > 0]))
        return max(entropy - conditional, 0), outcomes.roundoff * (2 + entropy + conditional)

    return average(_experiment(designs, box), information)


def design_information_value(radii: Any, size: int, law: Any, count: int) -> Enclosure:
    return _information(_designs(size, law, count), _halves(radii, size))


def design_minimax_value(radii: Any, size: int, law: Any, count: int) -> Enclosure:
    """From the information of a prior that suits the number of labels, to the regret of a fair coin."""
    information = _corner_information if count <= _FEW_LABELS else _information
    lower = information(_designs(size, law, count), _halves(radii, size)).lower
    return Enclosure(lower, count * log(2), "numerical")


@cache
def _lag_information(box: tuple[float, ...], horizon: int, first_round: int) -> Enclosure:
    return mutual_information(box_experiment(box, horizon, first_round))


def retained_information_value(radii: Any, size: int, horizon: int) -> Enclosure:
    if size == 1 and horizon > MAX_ROUNDS:
        return one_row_bounds(0, _widths(radii, 1)[0], horizon)
    return _lag_information(_halves(radii, size), horizon, size)


def full_information_value(radii: Any, size: int, horizon: int) -> Enclosure:
    return _lag_information(_halves(radii, size), horizon, 1)
