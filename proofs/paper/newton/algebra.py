"""Determinant, inverse, closed convex sets and the metric projection, with their values in balls."""

from .notation import *
from ...library.matrices.elimination import det, inverse
from ...library.matrices.forms import positive_definite, times
from ...library.convexity.projection import closed_convex, cube, diamond, in_cube, projection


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
