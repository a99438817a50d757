"""A series of nonnegative terms is the supremum of its partial sums, and converges if they have a bound."""

from itertools import accumulate

from lagreg.evidence.values import Table

from ..notation import *


def _partial(terms: Any, start: Any, end: Any) -> Any:
    return Sum(j, start + 1, end, terms(j))


def _supremum(terms: Any, start: Any) -> Any:
    return Sup(n, n >= 0, _partial(terms, start, n))


def _of_list(terms: Any, start: int) -> Any:
    if not isinstance(terms, Table) or start < 0:
        raise Unresolved("only the series of a list is known")
    return max(accumulate([0, *terms.rows[start:]]))


def _at_most(terms: Any, start: Any, bound: Any, *rules: Any) -> Any:
    """The series is at most the bound, since by `rules` its sum up to t is."""
    return bounded(_supremum(terms, start), bound, N, t, at(t), *rules)


series = define(
    "def-series", "The series of the terms beyond m", "series", (u, m), _supremum(u, m), evaluator=_of_list
)
_LISTS = Instances([{"u": [1, 3, 2, 1], "v": [1, 2, 1, 3], "m": 1, "k": 2, "N": 3, "b": 7, "c": 2}])
comparison = step(
    "lib-series-comparison",
    "The comparison test",
    given=[c >= 0, ForAll(j, j > m, u(j) <= c * v(j)), ForAll(n, n >= 0, _partial(v, m, n) <= b), N >= 0],
    states=[_partial(u, m, N) <= series(u, m), series(u, m) <= c * series(v, m), series(v, m) <= b],
    instances=_LISTS,
    by=lambda: [
        unfold(series),
        _at_most(v, m, b),
        _at_most(u, m, c * _supremum(v, m), have(_partial(u, m, t) <= c * _partial(v, m, t), termwise(j))),
    ],
)
_head = _partial(u, m, k)
_joined = _head + _partial(u, k, t)
split = step(
    "lib-series-split",
    "A series is the sum of its first terms and of the rest",
    given=[m <= k, ForAll(j, j > m, u(j) >= 0), ForAll(n, n >= 0, _partial(u, k, n) <= b), N >= 0],
    states=[_partial(u, m, N) <= series(u, m), Eq(series(u, m), _head + series(u, k))],
    instances=_LISTS,
    by=lambda: [
        unfold(series),
        _at_most(u, k, b),
        _at_most(u, m, _head + _supremum(u, k), have(_partial(u, m, t) <= _joined, termwise(j))),
        _at_most(u, k, _supremum(u, m) - _head, have(_joined <= _partial(u, m, Max(k, t))), at(Max(k, t))),
    ],
)
