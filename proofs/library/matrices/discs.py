"""Gershgorin's theorem, as a bound on the quadratic form of a symmetric matrix with a constant diagonal."""

from .notation import *
from ..probability.notation import within
from .forms import loewner, quadratic, scalar_matrix


def off_entry(matrix: Any) -> Any:
    return If(Eq(i, k), 0, Abs(matrix(i, k)))


def discs(size: Any, matrix: Any, centre: Any, radius: Any) -> list[Any]:
    """The matrix is symmetric, and each of its discs has this centre and at most this radius."""
    return [
        ForAll((i, k), [within(i, size), within(k, size)], Eq(matrix(i, k), matrix(k, i))),
        ForAll(i, within(i, size), Eq(matrix(i, i), centre)),
        ForAll(i, within(i, size), Sum(k, 1, size, off_entry(matrix)) <= radius),
    ]


def _form(value: Any) -> Any:
    return quadratic(n, scalar_matrix(value), v)


def _by_rows_and_columns() -> list[Any]:
    row = Sum(k, 1, n, off_entry(M) * v(i) ** 2)
    rows, columns = Sum(i, 1, n, row), Sum(i, 1, n, Sum(k, 1, n, off_entry(M) * v(k) ** 2))
    mirrored = Sum(i, 1, n, Sum(k, 1, n, If(Eq(i, k), 0, Abs(M(k, i))) * v(i) ** 2))
    spare = _form(x) - (rows + columns) / 2
    radius = Sum(k, 1, n, off_entry(M))
    one_row = [
        have(
            Eq(Sum(k, 1, n, v(i) * scalar_matrix(x)(i, k) * v(k)), Sum(k, i, i, x * v(i) ** 2)), termwise(k)
        ),
        have(Eq(row, v(i) ** 2 * radius), termwise(k)),
        have(v(i) ** 2 * radius <= v(i) ** 2 * x, because(radius <= x)),
    ]
    return [
        unfold(quadratic, scalar_matrix),
        have(rows <= _form(x), termwise(i, *one_row)),
        have(Eq(columns, rows), swap(columns), have(Eq(mirrored, rows), termwise((i, k)))),
        have(
            [_form(c - x) + spare <= quadratic(n, M, v), quadratic(n, M, v) <= _form(c + x) - spare],
            termwise((i, k)),
        ),
    ]


_BETWEEN = ForAll(v, [], [_form(c - x) <= quadratic(n, M, v), quadratic(n, M, v) <= _form(c + x)])
gershgorin = step(
    "lib-gershgorin",
    "The spectrum of a symmetric matrix lies in its discs",
    given=discs(n, M, c, x),
    states=[loewner(n, scalar_matrix(c - x), M), loewner(n, M, scalar_matrix(c + x))],
    instances=Instances(
        [
            {"n": 2, "M": [[3, 1], [1, 3]], "c": 3, "x": 1},
            {"n": 3, "M": [[4, -1, 1], [-1, 4, 2], [1, 2, 4]], "c": 4, "x": 3},
            {"n": 3, "M": [[0, 1, 1], [1, 0, 1], [1, 1, 0]], "c": 0, "x": 2},
            {"n": 1, "M": [[-2]], "c": -2, "x": 0},
        ]
    ),
    by=lambda: [have(_BETWEEN, *_by_rows_and_columns()), unfold(loewner)],
)
