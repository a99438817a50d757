"""Finite sums in closed form, and rearranged."""

from ..notation import *

w = function("w", i, j)

telescoping = step(
    "lib-telescoping",
    "Differences of neighbours sum to the difference of the ends",
    given=[m <= n + 1],
    states=Eq(Sum(j, m, n, u(j) - u(j - 1)), u(n) - u(m - 1)),
)
arithmetic = step(
    "lib-arithmetic-sum",
    "The sum of an arithmetic progression",
    given=[m <= n + 1],
    states=Eq(Sum(j, m, n, a + b * j), (n - m + 1) * (a + b * (m + n) / 2)),
)
geometric = step(
    "lib-geometric-sum",
    "The sum of a geometric progression",
    given=[m >= 0, m <= n + 1],
    states=Eq((1 - x) * Sum(j, m, n, x**j), x**m - x ** (n + 1)),
)
_entry = If(j <= t, w(t, j), 0)
_rows, _columns = Sum(t, m, n, Sum(j, m, t, w(t, j))), Sum(j, m, n, Sum(t, j, n, w(t, j)))
triangle = step(
    "lib-triangular-exchange",
    "A triangle is summed by rows or by columns",
    states=Eq(_rows, _columns),
    by=lambda: [
        have(Eq(_rows, Sum(t, m, n, Sum(j, m, n, _entry))), termwise((t, j))),
        have(Eq(_columns, Sum(j, m, n, Sum(t, m, n, _entry))), termwise((j, t))),
        swap(Sum(t, m, n, Sum(j, m, n, _entry))),
    ],
)
