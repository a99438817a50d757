"""Vectors and matrices of a given dimension, read at 1..n: their letters, terms and instances."""

from itertools import combinations

from flint import arb, arb_mat, fmpq, fmpq_mat

from lagreg.evidence.values import Truth, compared, side
from lagreg.typesetting.lines import Tex

from ..notation import *

M, H, Z = (function(name, i, k) for name in "MHZ")
g, w = sequence("g"), sequence("w")


def row(table: Any, index: Any) -> Any:
    return Fn(i, table(index, i))


def column(table: Any, index: Any) -> Any:
    return Fn(m, table(m, index))


def unit(index: Any, length: Any = 1) -> Any:
    return Fn(m, If(Eq(m, index), length, 0))


def minus(left: Any, right: Any) -> Any:
    return Fn(i, left(i) - right(i))


def trace(size: Any, matrix: Any) -> Any:
    return Sum(j, 1, size, matrix(j, j))


def coordinatewise(size: Any, statement: Any) -> Any:
    """The statement at each j from 1 to `size`."""
    return ForAll(j, [j >= 1, Le(j, size)], statement)


def entrywise(size: Any, statement: Any) -> Any:
    """The statement at each i and k from 1 to `size`."""
    return ForAll((i, k), [i >= 1, Le(i, size), k >= 1, Le(k, size)], statement)


def symmetric(size: Any, matrix: Any) -> Any:
    return entrywise(size, Eq(matrix(i, k), matrix(k, i)))


def block(matrix: Any, places: Any) -> Any:
    """The value of these rows and columns, which is exact if their entries are."""
    values = [matrix(a, b) for a in places for b in places]
    kind = arb_mat if any(isinstance(value, arb) for value in values) else fmpq_mat
    return kind(len(places), len(places), values)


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


def _is_positive_definite(size: int, matrix: Any) -> Truth:
    """Symmetric, with positive leading minors."""
    mirrored = (compared(matrix(a, b), matrix(b, a), equality=True) for a, b in combinations(side(size), 2))
    positive = (compared(block(matrix, side(a)).det(), 0, equality=False).negated() for a in side(size))
    return min([*mirrored, *positive], default=Truth.TRUE)


def _product_or_norm(size: Any, left: Any, right: Any) -> tuple[Any, ...]:
    norm, product = r"\left\|{1}\right\|_{{2,{0}}}^2", r"\left\langle {1}, {2} \right\rangle_{{{0}}}"
    return norm if left == right else product, size, left, right


dot = define(
    "def-dot",
    "The inner product in dimension n",
    "dot",
    (n, u, v),
    Sum(i, 1, n, u(i) * v(i)),
    layout=_product_or_norm,
)
quadratic = define(
    "def-quadratic",
    "The quadratic form of a matrix",
    "quadratic",
    (n, M, v),
    Sum(i, 1, n, Sum(k, 1, n, v(i) * M(i, k) * v(k))),
    latex=r"{2}^\top {1}\,{2}",
    called="the quadratic form in dimension",
)
loewner = define(
    "def-loewner",
    "The Loewner order: the quadratic form of M is nowhere above that of H",
    "loewner",
    (n, M, H),
    ForAll(v, [], quadratic(n, M, v) <= quadratic(n, H, v)),
    evaluator=_is_below,
    latex=r"{1} \preceq {2}",
    called="the matrix order in dimension",
)
scalar_matrix = define(
    "def-scalar-matrix",
    "c times the identity matrix",
    "scalar",
    (c,),
    Fn((i, k), If(Eq(i, k), c, 0)),
    layout=lambda factor: ({0: "0", 1: "I"}.get(factor, r"{0}\,I"), factor),
)
gram = define(
    "def-gram",
    "The Gram matrix of the first N rows of Z",
    "gram",
    (N, Z),
    Fn((i, k), Sum(t, 1, N, Z(t, i) * Z(t, k))),
    latex=r"{1}^\top {1}",
    called="the Gram matrix",
)
times = define(
    "def-matrix-times",
    "A matrix applied to a vector",
    "times",
    (n, M, v),
    Fn(i, Sum(k, 1, n, M(i, k) * v(k))),
    latex=r"{1}\,{2}",
    called="the product in dimension",
)


def positive_form(size: Any, matrix: Any) -> Any:
    form = quadratic(size, matrix, v)
    return ForAll(v, [], [form >= 0, Implies(dot(size, v, v) > 0, form > 0)])


positive_definite = define(
    "def-positive-definite",
    "A symmetric matrix whose quadratic form is positive away from 0",
    "positive_definite",
    (n, H),
    {"symmetric": symmetric(n, H), "positive": positive_form(n, H)},
    evaluator=_is_positive_definite,
    latex=r"{1} \text{{ is positive definite of order }} {0}",
)


def semidefinite(size: Any, matrix: Any) -> list[Any]:
    return [symmetric(size, matrix), loewner(size, scalar_matrix(0), matrix)]


def solves(size: Any, matrix: Any, vector: Any, image: Any) -> Any:
    return coordinatewise(size, Eq(times(size, matrix, vector)(j), image(j)))


def with_values(instances: Instances, **values: Any) -> Instances:
    """The same instances, with these values for some variables."""
    drawn = None if instances.strategy is None else instances.strategy.map(lambda instance: instance | values)
    return Instances([example | values for example in instances.examples], drawn)


_VECTORS = {"u": [1, -2, "1/2"], "v": [2, -1, 3], "w": [1, 3, -1], "g": [-1, "1/2", 2], "a": 2, "c": "1/2"}
_OTHERS = {**_VECTORS, "j": 1, "t": 1, "N": 2, "Z": [[1, 2, -1], [3, "1/2", 1]], "H": M}
_DEFINITE: Any = [[[4, 1, -1], [1, 3, "1/2"], [-1, "1/2", 2]], [[2, 1], [1, 3]], [["1/3"]], [[2, 0], [0, 2]]]
_SINGULAR = [[[1, 2], [2, 4]], [[1, 0], [0, 0]]]
_NO_PIVOT = [[[0, 1, 2], [1, 0, -1], [2, -1, 0]], [[1, 2, 3], [0, 1, 0], [5, -1, 0]]]
MATRICES = Instances([{**_OTHERS, "n": len(rows), "M": rows} for rows in _DEFINITE + _SINGULAR + _NO_PIVOT])
UPDATES = with_values(MATRICES, H=Fn((i, k), M(i, k) + c * w(i) * w(k)))
