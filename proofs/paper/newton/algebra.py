"""Determinant, inverse, closed convex sets and the metric projection, with their values in balls."""

from .notation import *
from ...library.matrices.elimination import det, inverse
from ...library.matrices.forms import positive_definite, times
from .regions import Cube, Diamond, is_region


def _projection(region: Any, size: int, matrix: Any, target: Any) -> Any:
    return region.projection(matrix, target) if is_region(region, size) else NotImplemented


projection = primitive(
    "def-projection",
    "The point of K that is nearest to v in the metric H",
    "project",
    (K, d, H, v),
    v,
    evaluator=_projection,
    latex=r"\Pi_{{{0}}}^{{{2}}}\left({3}\right)",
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
