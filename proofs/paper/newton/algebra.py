"""Determinant, inverse, closed convex sets and the metric projection, with their values in balls."""

from itertools import combinations

from lagreg.evidence.values import Truth, at_most, compared, side

from .notation import *
from .regions import Cube, Diamond, block, is_region


def _determinant(size: int, matrix: Any) -> Any:
    return block(matrix, side(size)).det()


def _inverse(size: int, matrix: Any) -> Any:
    return block(matrix, side(size)).inv().tolist()


def _is_positive_definite(size: int, matrix: Any) -> Truth:
    """Symmetric, with positive leading minors."""
    mirrored = (compared(matrix(a, b), matrix(b, a), equality=True) for a, b in combinations(side(size), 2))
    positive = (at_most(_determinant(a, matrix), 0).negated() for a in side(size))
    return min([*mirrored, *positive], default=Truth.TRUE)


def _projection(region: Any, size: int, matrix: Any, target: Any) -> Any:
    return region.projection(matrix, target) if is_region(region, size) else NotImplemented


det = primitive(
    "def-determinant", "The determinant of a d × d matrix", "det", (d, M), x, evaluator=_determinant
)
inverse = primitive(
    "def-inverse",
    "The inverse of a d × d matrix",
    "inverse",
    (d, M),
    M,
    evaluator=_inverse,
    latex=r"{{{1}}}^{{-1}}",
)
projection = primitive(
    "def-projection",
    "The point of K that is nearest to v in the metric H",
    "project",
    (K, d, H, v),
    v,
    evaluator=_projection,
    latex=r"\Pi_{{{0}}}^{{{2}}}\left({3}\right)",
)
times = define(
    "def-matrix-times",
    "A matrix applied to a vector",
    "times",
    (d, M, v),
    Fn(i, Sum(k, 1, d, M(i, k) * v(k))),
    latex=r"\left({1}\,{2}\right)",
)
positive_definite = define(
    "def-positive-definite",
    "A symmetric matrix whose quadratic form is positive away from 0",
    "positive_definite",
    (d, H),
    [
        entrywise(Eq(H(i, k), H(k, i))),
        ForAll(v, [], [quadratic(d, H, v) >= 0, Implies(squared_norm(d, v) > 0, quadratic(d, H, v) > 0)]),
    ],
    evaluator=_is_positive_definite,
)


def between(left: Any, right: Any) -> Any:
    return Fn(i, (1 - s) * left(i) + s * right(i))


def within(gap: Any) -> Any:
    """Each of the first d coordinates of v is within `gap` of that of w."""
    return each(j, d, Le(Abs(v(j) - w(j)), gap))


def is_convex(region: Any) -> Any:
    return ForAll(
        (v, w, s), [Eq(region(v), 1), Eq(region(w), 1), s >= 0, s <= 1], Eq(region(between(v, w)), 1)
    )


def is_limit(region: Any) -> Any:
    return ForAll(s, s > 0, Exists(v, [Eq(region(v), 1), within(s)]))


closed_convex = define(
    "def-closed-convex",
    "A set of vectors of dimension d that holds its segments and its limit points",
    "closed_convex",
    (d, K),
    [is_convex(K), ForAll(w, is_limit(K), Eq(K(w), 1))],
    evaluator=lambda size, region: is_region(region, size) or NotImplemented,
    note="Limits are taken in the first d coordinates, so membership depends on no others.",
)


def in_cube(size: Any, vector: Any) -> Any:
    return each(j, size, Le(Abs(vector(j)), 1))


cube = define(
    "def-unit-cube",
    "The cube [-1, 1]^d",
    "cube",
    (d,),
    Fn(v, indicator(in_cube(d, v))),
    evaluator=Cube,
    latex=r"[-1, 1]^{{{0}}}",
)
diamond = define(
    "def-unit-diamond",
    "The unit ball of the 1-norm in dimension d",
    "diamond",
    (d,),
    Fn(v, indicator(Le(Sum(j, 1, d, Abs(v(j))), 1))),
    evaluator=Diamond,
    latex=r"B_1^{{{0}}}",
)


def solved(matrix: Any, vector: Any) -> Any:
    """H⁻¹g."""
    return times(d, inverse(d, matrix), vector)


design = define(
    "def-design",
    "The identity plus c times the outer products of the first t rows of X",
    "design",
    (c, t, X),
    Fn((i, k), indicator(Eq(i, k)) + c * Sum(m, 1, t, X(m, i) * X(m, k))),
    latex=r"\left(I + {0} \sum_{{m \le {1}}} \left({2}\right)_m \left({2}\right)_m^\top\right)",
)


def log_det(size: Any, features: Any) -> Any:
    """log det(I + Σ_{t≤T} x_t x_tᵀ)."""
    return log(det(size, design(1, T, features)))
