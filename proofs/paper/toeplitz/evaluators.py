"""Values from `lagreg.model`. Its vertices start at 0, and its code (97) starts with the roots."""

from fractions import Fraction
from functools import cache
from math import floor
from typing import Any

import numpy as np

from lagreg.evidence.values import indices
from lagreg.language import Unresolved, entries, fraction
from lagreg.model import forests

SIMULATED_PATHS = 2000


@cache
def conditioning_value(lags: int, horizon: int) -> Any:
    """Exact for two lags and for short horizons, and otherwise simulated."""
    from lagreg.model.conditioning import conditioning_probability  # Numba is slow to load

    return conditioning_probability(lags, horizon, SIMULATED_PATHS, digits=40)


def entry_tail_value(lags: int, horizon: int, row: int, column: int) -> Any:
    from lagreg.model.conditioning import sign_sum_tail

    if row == column or not 1 <= min(row, column) <= max(row, column) <= lags <= horizon:
        return NotImplemented
    return sign_sum_tail(horizon - lags + 1, Fraction(horizon - lags + 1, 2 * lags))


def _edges(count: int, graph: Any) -> list[Any]:
    return [tuple(floor(fraction(graph(edge, side))) - 1 for side in (1, 2)) for edge in indices(count)]


def _signs(point: Any, size: int) -> Any:
    values = [*map(fraction, entries(point, size))]
    if not all(abs(value) == 1 for value in values):
        raise Unresolved("each vertex needs a sign")
    return np.array([int(value) for value in values], dtype=np.int64)


def products(count: int, graph: Any, point: Any) -> Any:
    edges = _edges(count, graph)
    ends = [end for edge in edges for end in edge]
    if min(ends, default=-1) < 0:
        return NotImplemented
    return forests.edge_products(_signs(point, max(ends) + 1), edges).tolist()


def code(size: int, count: int, graph: Any, rooting: Any, point: Any) -> Any:
    edges, roots = _edges(count, graph), [rooting(2, place) - 1 for place in indices(size)[count:]]
    if not forests.is_forest(size, edges) or sorted(roots) != forests.roots(size, edges):
        return NotImplemented
    found = forests.encode(_signs(point, size), edges).tolist()
    return [*found[len(roots) :], *(found[sorted(roots).index(root)] for root in roots)]
