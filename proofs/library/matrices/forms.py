"""Vectors and matrices of a given dimension, read at 1..n, their quadratic forms, and the Loewner order."""

from itertools import combinations

from flint import fmpq

from lagreg.evidence.values import Truth, at_most, compared, side

from .notation import *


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
    positive = (at_most(block(matrix, side(a)).det(), 0).negated() for a in side(size))
    return min([*mirrored, *positive], default=Truth.TRUE)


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
times = define(
    "def-matrix-times",
    "A matrix applied to a vector",
    "times",
    (n, M, v),
    Fn(i, Sum(k, 1, n, M(i, k) * v(k))),
    latex=r"\left({1}\,{2}\right)",
)
positive_definite = define(
    "def-positive-definite",
    "A symmetric matrix whose quadratic form is positive away from 0",
    "positive_definite",
    (n, H),
    [
        symmetric(n, H),
        ForAll(v, [], [quadratic(n, H, v) >= 0, Implies(dot(n, v, v) > 0, quadratic(n, H, v) > 0)]),
    ],
    evaluator=_is_positive_definite,
)


def semidefinite(size: Any, matrix: Any) -> list[Any]:
    return [symmetric(size, matrix), loewner(size, scalar_matrix(0), matrix)]


def solves(size: Any, matrix: Any, vector: Any, image: Any) -> Any:
    return coordinatewise(size, Eq(times(size, matrix, vector)(j), image(j)))


def _bilinear(left: Any, right: Any) -> Any:
    return Sum(i, 1, n, Sum(k, 1, n, left(i) * M(i, k) * right(k)))


unit_reading = step(
    "lib-unit-vector",
    "A unit vector picks out a coordinate, a column and a diagonal entry",
    given=[t >= 1, t <= n],
    states=[
        Eq(dot(n, unit(t, a), v), a * v(t)),
        Eq(dot(n, v, unit(t, a)), a * v(t)),
        solves(n, M, unit(t, a), Fn(i, a * M(i, t))),
        Eq(quadratic(n, M, unit(t, a)), a**2 * M(t, t)),
    ],
    instances=MATRICES,
    by=lambda: [
        unfold(dot, times, quadratic),
        have(Eq(quadratic(n, M, unit(t, a)), Sum(i, t, t, a**2 * M(t, t))), termwise(i)),
    ],
)
scalar_form = step(
    "lib-form-of-scalar-matrix",
    "The quadratic form of a multiple of the identity",
    states=Eq(quadratic(n, scalar_matrix(c), v), c * Sum(j, 1, n, v(j) ** 2)),
    by=lambda: [unfold(quadratic, scalar_matrix), termwise(j)],
)
form_as_dot = step(
    "lib-form-as-dot",
    "The quadratic form is the inner product with the image",
    given=[solves(n, M, v, g)],
    states=Eq(quadratic(n, M, v), dot(n, g, v)),
    instances=with_values(MATRICES, g=times(n, M, v)),
    by=lambda: [unfold(quadratic, dot, times), termwise(i, expand(Sum(k, 1, n, v(i) * M(i, k) * v(k))))],
)
rank_one_form = step(
    "lib-rank-one-form",
    "A rank-one term adds a square to the quadratic form",
    given=[entrywise(n, Eq(H(i, k), M(i, k) + c * w(i) * w(k)))],
    states=Eq(quadratic(n, H, v), quadratic(n, M, v) + c * dot(n, w, v) ** 2),
    instances=UPDATES,
    by=lambda: [
        unfold(quadratic, dot),
        chain(
            quadratic(n, H, v) - quadratic(n, M, v),
            ("==", Sum(i, 1, n, Sum(k, 1, n, c * v(i) * w(i) * w(k) * v(k))), termwise((i, k))),
            ("==", c * dot(n, w, v) ** 2, expand()),
        ),
    ],
)
_products = Z(t, i) * v(i) * Z(t, k) * v(k)
_by_rows = Sum(t, 1, N, Sum(i, 1, n, Sum(k, 1, n, _products)))
gram_form: Any = step(
    "lib-form-of-gram",
    "The quadratic form of a Gram matrix sums the squared readings of the rows",
    states=Eq(quadratic(n, gram(N, Z), v), Sum(t, 1, N, Sum(j, 1, n, Z(t, j) * v(j)) ** 2)),
    instances=MATRICES,
    by=lambda: [
        unfold(quadratic, gram),
        chain(
            quadratic(n, gram(N, Z), v),
            ("==", Sum(i, 1, n, Sum(k, 1, n, Sum(t, 1, N, _products))), termwise((i, k, t))),
            (
                "==",
                Sum(i, 1, n, Sum(t, 1, N, Sum(k, 1, n, _products))),
                termwise(i, swap(Sum(k, 1, n, Sum(t, 1, N, _products)))),
            ),
            ("==", _by_rows, swap(_by_rows)),
            ("==", gram_form.states.rhs, termwise(t, expand())),
        ),
    ],
)
reciprocity = step(
    "lib-reciprocity",
    "For a symmetric M, the inner product of Mu with v is that of Mv with u",
    given=[symmetric(n, M), solves(n, M, u, g), solves(n, M, v, w)],
    states=Eq(dot(n, g, v), dot(n, w, u)),
    instances=with_values(MATRICES, g=times(n, M, u), w=times(n, M, v)),
    by=lambda: [
        unfold(dot, times),
        chain(
            dot(n, g, v),
            ("==", _bilinear(v, u), termwise(i, expand(Sum(k, 1, n, v(i) * M(i, k) * u(k))))),
            ("==", Sum(i, 1, n, Sum(k, 1, n, u(k) * M(k, i) * v(i))), termwise((i, k))),
            ("==", _bilinear(u, v), swap(_bilinear(u, v))),
            ("==", dot(n, w, u), termwise(i, expand(Sum(k, 1, n, u(i) * M(i, k) * v(k))))),
        ),
    ],
)
shifted_form = step(
    "lib-shifted-form",
    "The quadratic form at v − u, where Mu = g",
    given=[symmetric(n, M), solves(n, M, u, g)],
    states=Eq(quadratic(n, M, minus(v, u)), quadratic(n, M, v) - 2 * dot(n, g, v) + dot(n, g, u)),
    instances=with_values(MATRICES, g=times(n, M, u)),
    by=lambda: [
        use(reciprocity, w=times(n, M, v)),
        use(form_as_dot, g=times(n, M, v)),
        have(solves(n, M, minus(v, u), minus(times(n, M, v), times(n, M, u))), unfold(times), termwise(k)),
        use(form_as_dot, v=minus(v, u), g=minus(times(n, M, v), g)),
        have(
            Eq(
                dot(n, minus(times(n, M, v), g), minus(v, u)),
                dot(n, times(n, M, v), v) - dot(n, times(n, M, v), u) - dot(n, g, v) + dot(n, g, u),
            ),
            unfold(dot),
            termwise(i),
        ),
    ],
)
definite_form = step(
    "lib-definite-is-semidefinite",
    "A positive definite matrix is semidefinite, and its form is positive where a coordinate is not 0",
    given=[positive_definite(n, M)],
    states=[
        *semidefinite(n, M),
        quadratic(n, M, v) >= 0,
        coordinatewise(n, Implies(Ne(v(j), 0), quadratic(n, M, v) > 0)),
    ],
    instances=MATRICES,
    by=lambda: [
        unfold(positive_definite, loewner),
        have(ForAll(u, [], Eq(quadratic(n, scalar_matrix(0), u), 0)), use(scalar_form, c=0, v=u)),
        have(coordinatewise(n, v(j) ** 2 <= dot(n, v, v)), unfold(dot)),
    ],
)
