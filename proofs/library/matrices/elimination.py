"""Gaussian elimination from the last row up, which defines the determinant and the inverse of any matrix."""

from lagreg.evidence.values import is_zero

from .notation import *


def cleared(size: Any, matrix: Any, vector: Any) -> Any:
    """A column after the row operations that clear the last column of the matrix."""
    return Fn(i, vector(i) - matrix(i, size) * vector(size) / matrix(size, size))


schur = define(
    "def-schur-complement",
    "The Schur complement of entry (n, n): each row less the multiple of row n that clears column n",
    "schur",
    (n, M),
    Fn((i, k), M(i, k) - M(i, n) * M(n, k) / M(n, n)),
    latex=r"\operatorname{{Schur}}_{{{0}}}\left({1}\right)",
)
_donor = Largest(j, n, Ne(M(j, n), 0))
mended = define(
    "def-mended-column",
    "A column after the row operation that mends a pivot of 0: row n gains a row that is not 0 in column n",
    "mended",
    (n, M, g),
    Fn(i, g(i) + If([Eq(i, n), _donor >= 1, _donor < n], g(_donor), 0)),
    latex=r"\mathcal{{M}}_{{{0}}}\left({2}; {1}\right)",
)
pivoted = define(
    "def-pivoted",
    "The matrix after that operation. Entry (n, n) is still 0 only if all of column n is",
    "pivoted",
    (n, M),
    Fn((i, k), mended(n, M, column(M, k))(i)),
    latex=r"\mathcal{{M}}_{{{0}}}\left({1}\right)",
)
_R, _right = pivoted(n, M), mended(n, M, g)
_pivot, _S, _lower = _R(n, n), schur(n, _R), cleared(n, _R, _right)


def _inverse(size: int, matrix: Any) -> Any:
    square = block(matrix, side(size))
    if is_zero(square.det()):
        return [[0]]
    return square.inv().tolist() if abs(square.det()) > 0 else NotImplemented


det = define(
    "def-determinant",
    "The determinant of an n × n matrix: the product of the pivots",
    "det",
    (n, M),
    lambda det: If(n <= 0, 1, If(Eq(_pivot, 0), 0, _pivot * det(n - 1, _S))),
    evaluator=lambda size, matrix: block(matrix, side(size)).det(),
    instances=MATRICES,
    latex=r"\operatorname{{det}}_{{{0}}}\left({1}\right)",
    note="Adding a multiple of one row to another keeps the determinant, and no rows are exchanged.",
)


def completed(size: Any, matrix: Any, vector: Any, value: Any) -> Any:
    """The vector with the last coordinate at which the last row of the matrix reads `value`."""
    last = (value - dot(size - 1, row(matrix, size), vector)) / matrix(size, size)
    return Fn(m, If(m < size, vector(m), last))


def _earlier(solution: Any) -> Any:
    return Fn(k, solution(n - 1, k, _S, _lower))


solution = define(
    "def-solution",
    "Coordinate t of the solution of Mx = g by back substitution, where M is not singular",
    "solution",
    (n, t, M, g),
    lambda solution: If(Or(n <= 0, Eq(_pivot, 0)), 0, completed(n, _R, _earlier(solution), _right(n))(t)),
    latex=r"\xi_{{{0},{1}}}\left({2}, {3}\right)",
)
inverse = define(
    "def-inverse",
    "The inverse of an n × n matrix, or by convention the zero matrix if it is singular",
    "inverse",
    (n, M),
    Fn((i, k), If([i >= 1, i <= n, k >= 1, k <= n, Ne(det(n, M), 0)], solution(n, i, M, unit(k)), 0)),
    evaluator=_inverse,
    instances=MATRICES,
    latex=r"{1}^{{-1}}",
    applied=r"\left({1}^{{-1}}\right)_{{{2},{3}}}",
    called="the inverse in dimension",
    note="Column k solves Mx = e_k. That the term is defined does not show that M has an inverse.",
)


def solved(size: Any, matrix: Any, vector: Any) -> Any:
    """M⁻¹g."""
    return times(size, inverse(size, matrix), vector)


PIVOT, SCHUR = M(n, n), schur(n, M)
by_pivot = step(
    "lib-determinant-by-pivot",
    "The determinant is the pivot times that of its Schur complement",
    given=[n >= 1, Ne(PIVOT, 0)],
    states=Eq(det(n, M), PIVOT * det(n - 1, SCHUR)),
    instances=MATRICES,
    by=lambda: [extensional(_R, M, (i, k), unfold(pivoted, mended), largest(_donor)), unfold(det(n, M))],
)
eliminated = step(
    "lib-elimination",
    "The Schur complement maps the first coordinates of v to the cleared image of v",
    given=[Ne(PIVOT, 0)],
    states=ForAll(j, [], Eq(times(n - 1, SCHUR, v)(j), cleared(n, M, times(n, M, v))(j))),
    instances=MATRICES,
    by=lambda: [unfold(times, schur)],
)
_whole = completed(n, M, v, a)
_same_image = ForAll(j, [], Eq(times(n - 1, SCHUR, _whole)(j), times(n - 1, SCHUR, v)(j)))
completion = step(
    "lib-completion",
    "The completed vector has the wanted last reading, and the same image under the Schur complement",
    given=[n >= 1, Ne(PIVOT, 0)],
    states=[Eq(times(n, M, _whole)(n), a), _same_image],
    instances=MATRICES,
    by=lambda: [unfold(times, dot), peel(times(n, M, _whole)(n)), simplify(times(n - 1, M, _whole)(n))],
)
_mended_image = ForAll(t, [], Eq(times(n, _R, v)(t), mended(n, M, times(n, M, v))(t)))
mending = step(
    "lib-mending",
    "Mending the pivot adds no solution",
    given=[solves(n, _R, v, _right)],
    states=solves(n, M, v, g),
    instances=with_values(MATRICES, g=times(n, M, v)),
    by=lambda: [have(_mended_image, unfold(times, pivoted, mended)), unfold(mended)],
)
_solution = Fn(k, solution(n, k, M, g))
_substituted = completed(n, _R, _earlier(solution), _right(n))
solution_solves = step(
    "lib-back-substitution",
    "Back substitution solves each system whose determinant is not 0",
    given=[j >= 1, j <= n, Ne(det(n, M), 0)],
    states=Eq(times(n, M, _solution)(j), g(j)),
    instances=MATRICES,
    by=lambda: [
        induction(
            n,
            1,
            have([Ne(_pivot, 0), Ne(det(n - 1, _S), 0)], unfold(det(n, M))),
            have(
                ForAll(t, [t >= 1, t < n], Eq(times(n - 1, _S, _earlier(solution))(t), _lower(t))),
                at(_S, _lower),
            ),
            extensional(_solution, _substituted, t, unfold(solution(n, t, M, g))),
            use(completion, M=_R, v=_earlier(solution), a=_right(n)),
            use(eliminated, M=_R, v=_substituted),
            use(mending, v=_substituted),
            generalising=[j, M, g],
        )
    ],
)
inverse_columns = step(
    "lib-inverse-columns",
    "If the determinant is not 0, then M M⁻¹ is the identity",
    given=[Ne(det(n, M), 0), t >= 1, t <= n],
    states=solves(n, M, column(inverse(n, M), t), unit(t)),
    instances=MATRICES,
    by=lambda: [use(solution_solves, g=unit(t)), unfold(times, inverse)],
)
_terms = Sum(i, 1, n, M(j, i) * inverse(n, M)(i, k) * g(k))
right_inverse = step(
    "lib-right-inverse",
    "If the determinant is not 0, then M M⁻¹ g = g",
    given=[Ne(det(n, M), 0)],
    states=solves(n, M, solved(n, M, g), g),
    instances=MATRICES,
    by=lambda: [
        unfold(times),
        swap(times(n, M, solved(n, M, g))(j)),
        have(
            Eq(Sum(k, 1, n, _terms), Sum(k, j, j, g(j))),
            termwise(k, use(inverse_columns, t=k), expand(_terms)),
        ),
    ],
)
