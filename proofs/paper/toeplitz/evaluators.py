"""Values from the library. Its vertices start at 0, and its code (97) starts with the roots."""

from fractions import Fraction
from functools import cache
from math import floor
from typing import Any

import numpy as np

from lagreg.evidence.values import Table, indices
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


def is_forest(size: int, count: int, graph: Any) -> bool:
    edges, vertices = _edges(count, graph), indices(size)
    inside = min(size, count) >= 0 and all(end + 1 in vertices for edge in edges for end in edge)
    return inside and forests.is_forest(size, edges)


def breadth_first(size: int, count: int, graph: Any) -> list[list[int]]:
    if not is_forest(size, count, graph):
        raise Unresolved("only a forest has a rooting")
    edges = _edges(count, graph)
    queue = forests.roots(size, edges)
    places, depths = {root: at for at, root in enumerate(queue, count + 1)}, dict.fromkeys(queue, 0)
    for vertex in queue:
        for at, edge in enumerate(edges, 1):
            if vertex in edge and (child := sum(edge) - vertex) not in places:
                places[child], depths[child] = at, depths[vertex] + 1
                queue.append(child)
    occupants = [vertex + 1 for vertex in sorted(places, key=places.__getitem__)]
    return [[places[vertex] for vertex in range(size)], occupants, [depths[vertex] for vertex in range(size)]]


def _has_library_roots(size: int, count: int, graph: Any, rooting: Any) -> bool:
    return is_forest(size, count, graph) and rooting == Table(
        tuple(map(tuple, breadth_first(size, count, graph)))
    )


def products(count: int, graph: Any, point: Any) -> Any:
    edges = _edges(count, graph)
    ends = [end for edge in edges for end in edge]
    if min(ends, default=-1) < 0:
        return NotImplemented
    return forests.edge_products(_signs(point, max(ends) + 1), edges).tolist()


def code(size: int, count: int, graph: Any, rooting: Any, point: Any) -> Any:
    if not _has_library_roots(size, count, graph, rooting):
        return NotImplemented
    return np.roll(forests.encode(_signs(point, size), _edges(count, graph)), count).tolist()


def vertex_signs(size: int, graph: Any, rooting: Any, point: Any) -> Any:
    count = sum(rooting(3, vertex) > 0 for vertex in indices(size))
    if not size or not _has_library_roots(size, count, graph, rooting):
        return NotImplemented
    return forests.decode(np.roll(_signs(point, size), -count), size, _edges(count, graph)).tolist()
