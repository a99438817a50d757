"""Gershgorin's theorem, as a bound on the quadratic form of a symmetric matrix with a constant diagonal."""

from .notation import *
from ..probability.notation import within
from .forms import loewner, quadratic, scalar_form, scalar_matrix


def off_entry(matrix: Any) -> Any:
    return If(Eq(i, k), 0, Abs(matrix(i, k)))


def discs(size: Any, matrix: Any, centre: Any, radius: Any) -> list[Any]:
    """The matrix is symmetric, and each of its discs has this centre and at most this radius."""
    return [
        symmetric(size, matrix),
        ForAll(i, within(i, size), Eq(matrix(i, i), centre)),
        ForAll(i, within(i, size), Sum(k, 1, size, off_entry(matrix)) <= radius),
    ]


def _by_rows_and_columns() -> list[Any]:
    """Each product v(i) v(k) is at most the mean of the two squares."""
    rows, columns = (Sum(i, 1, n, Sum(k, 1, n, off_entry(M) * v(each) ** 2)) for each in (i, k))
    mirrored = Sum(i, 1, n, Sum(k, 1, n, If(Eq(i, k), 0, Abs(M(k, i))) * v(i) ** 2))
    row, radius = Sum(k, 1, n, off_entry(M) * v(i) ** 2), Sum(k, 1, n, off_entry(M))
    one_row = [expand(row), because(Eq(row, v(i) ** 2 * radius), radius <= x)]
    rest = quadratic(n, M, v) - quadratic(n, scalar_matrix(c), v)
    return [
        have(rows <= x * Sum(j, 1, n, v(j) ** 2), termwise(i, *one_row)),
        have(Eq(columns, rows), swap(columns), have(Eq(mirrored, rows), termwise((i, k)))),
        have(
            [2 * side <= rows + columns for side in (rest, -rest)],
            unfold(quadratic, scalar_matrix),
            termwise((i, k)),
        ),
        *(use(scalar_form, c=level) for level in (c - x, c, c + x)),
    ]


_LOW, _OWN, _HIGH = (quadratic(n, each, v) for each in (scalar_matrix(c - x), M, scalar_matrix(c + x)))
_DISCS = [([[3, 1], [1, 3]], 1), ([[4, -1, 1], [-1, 4, 2], [1, 2, 4]], 3), ([[-2]], 0)]
gershgorin = step(
    "lib-gershgorin",
    "The spectrum of a symmetric matrix lies in its discs",
    given=discs(n, M, c, x),
    states=[loewner(n, scalar_matrix(c - x), M), loewner(n, M, scalar_matrix(c + x))],
    instances=Instances(
        [{"n": len(rows), "M": rows, "c": rows[0][0], "x": radius} for rows, radius in _DISCS]
    ),
    by=lambda: [have(ForAll(v, [], [_LOW <= _OWN, _OWN <= _HIGH]), *_by_rows_and_columns())],
)
