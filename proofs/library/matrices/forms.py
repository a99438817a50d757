"""Vectors and matrices of a given dimension, read at 1..n, and the Loewner order."""

from flint import fmpq

from lagreg.evidence.values import side

from ..notation import *

M, H, Z = (function(name, i, k) for name in "MHZ")


def _is_below(size: int, small: Any, large: Any) -> bool:
    """Eliminates one row at a time from the symmetric part of the difference."""
    indices = side(size)
    rows = [[large(a, b) + large(b, a) - small(a, b) - small(b, a) for b in indices] for a in indices]
    while rows:
        (pivot, *top), *rest = rows
        if pivot < 0 or (pivot == 0 and any(entry != 0 for entry in top)):
            return False
        scale = fmpq(1) / pivot if pivot > 0 else 0
        rows = [[x - first * y * scale for x, y in zip(row, top, strict=True)] for first, *row in rest]
    return True


dot = define(
    "def-dot",
    "The inner product in dimension n",
    "dot",
    (n, u, v),
    Sum(i, 1, n, u(i) * v(i)),
    latex=r"\left\langle {1}, {2} \right\rangle_{{{0}}}",
)
quadratic = define(
    "def-quadratic",
    "The quadratic form of a matrix",
    "quadratic",
    (n, M, v),
    Sum(i, 1, n, Sum(k, 1, n, v(i) * M(i, k) * v(k))),
    latex=r"\left\langle {2}, {1}\,{2} \right\rangle_{{{0}}}",
)
loewner = define(
    "def-loewner",
    "The Loewner order: the quadratic form of M is nowhere above that of H",
    "loewner",
    (n, M, H),
    ForAll(v, [], quadratic(n, M, v) <= quadratic(n, H, v)),
    evaluator=_is_below,
    latex=r"{1} \preceq_{{{0}}} {2}",
)
scalar_matrix = define(
    "def-scalar-matrix",
    "c times the identity matrix",
    "scalar",
    (c,),
    Fn((i, k), If(Eq(i, k), c, 0)),
    latex=r"\left({0}\right) I",
)
gram = define(
    "def-gram",
    "The Gram matrix of the first N rows of Z",
    "gram",
    (N, Z),
    Fn((i, k), Sum(t, 1, N, Z(t, i) * Z(t, k))),
    latex=r"\left({1}^\top {1}\right)_{{{0}}}",
)
