"""Determinants of semidefinite matrices, by induction through the Schur complement."""

from .notation import *
from .elimination import PIVOT, SCHUR, by_pivot, completed, completion, det, schur, zero_column
from .forms import (
    definite_form,
    dot,
    loewner,
    positive_definite,
    quadratic,
    rank_one_form,
    scalar_form,
    scalar_matrix,
    semidefinite,
    shifted_form,
    times,
    unit_reading,
)

complete_square = step(
    "lib-complete-square",
    "The form is that of the Schur complement, plus the squared reading of the last row over the pivot",
    given=[n >= 1, symmetric(n, M), Ne(PIVOT, 0)],
    states=Eq(quadratic(n, M, v), quadratic(n - 1, SCHUR, v) + dot(n, row(M, n), v) ** 2 / PIVOT),
    instances=MATRICES,
    by=lambda: [
        have(entrywise(n, Eq(M(i, k), SCHUR(i, k) + M(n, i) * M(n, k) / PIVOT)), unfold(schur)),
        use(rank_one_form, H=M, M=SCHUR, c=1 / PIVOT, w=row(M, n)),
        have(
            Eq(quadratic(n, SCHUR, v), quadratic(n - 1, SCHUR, v)),
            unfold(quadratic, schur),
            termwise((i, k)),
        ),
    ],
)


def _least(matrix: Any) -> Any:
    """The last coordinate that makes the form least."""
    return completed(n, matrix, v, 0)


least_form = step(
    "lib-schur-form",
    "The form of the Schur complement is that of the matrix, where the last row reads 0",
    given=[n >= 1, symmetric(n, M), Ne(PIVOT, 0)],
    states=[symmetric(n - 1, SCHUR), Eq(quadratic(n - 1, SCHUR, v), quadratic(n, M, _least(M)))],
    instances=MATRICES,
    by=lambda: [
        have(symmetric(n - 1, SCHUR), unfold(schur)),
        have(Eq(dot(n, row(M, n), _least(M)), 0), use(completion, a=0), unfold(dot, times)),
        have(
            Eq(quadratic(n - 1, SCHUR, _least(M)), quadratic(n - 1, SCHUR, v)),
            unfold(quadratic),
            termwise((i, k)),
        ),
        use(complete_square, v=_least(M)),
    ],
)
schur_definite = step(
    "lib-schur-definite",
    "A positive definite matrix has a positive pivot, and a positive definite Schur complement",
    given=[n >= 1, positive_definite(n, M)],
    states=[PIVOT > 0, positive_definite(n - 1, SCHUR)],
    instances=MATRICES,
    by=lambda: [
        have([PIVOT > 0, symmetric(n, M)], use(definite_form, v=unit(n)), use(unit_reading, t=n, a=1), at(n)),
        unfold(positive_definite),
        have(symmetric(n - 1, SCHUR), use(least_form)),
        have(
            ForAll(
                v,
                [],
                [
                    quadratic(n - 1, SCHUR, v) >= 0,
                    Implies(dot(n - 1, v, v) > 0, quadratic(n - 1, SCHUR, v) > 0),
                ],
            ),
            use(least_form),
            have(dot(n - 1, v, v) <= dot(n, _least(M), _least(M)), unfold(dot), termwise(i)),
            at(_least(M)),
        ),
    ],
)
_IDENTITY = scalar_matrix(1)
_diagonal = entrywise(n, Eq(M(i, k), indicator(Eq(i, k))))
identity_determinant = step(
    "lib-identity-determinant",
    "The determinant of the identity is 1",
    given=[n >= 0, _diagonal],
    states=Eq(det(n, M), 1),
    instances=with_values(MATRICES, M=_IDENTITY),
    by=lambda: [
        induction(
            n,
            0,
            when(n <= 0, unfold(det(n, M))),
            when(
                n >= 1,
                have(Eq(PIVOT, 1), at(n)),
                use(by_pivot),
                have(entrywise(n - 1, Eq(SCHUR(i, k), indicator(Eq(i, k)))), unfold(schur)),
                at(SCHUR),
                have(Eq(det(n - 1, SCHUR), 1)),
            ),
            generalising=[M],
        )
    ],
)
_ON_H = [n >= 0, positive_definite(n, H)]
determinant_positive = step(
    "cite-determinant",
    "A positive definite matrix has a positive determinant, and that of the identity is 1",
    given=_ON_H,
    states=[det(n, H) > 0, Eq(det(n, _IDENTITY), 1)],
    instances=MATRICES,
    by=lambda: [
        have(
            det(n, H) > 0,
            induction(
                n,
                0,
                when(n <= 0, unfold(det(n, H))),
                when(
                    n >= 1,
                    use(schur_definite, M=H),
                    use(by_pivot, M=H),
                    have(det(n - 1, schur(n, H)) > 0, at(schur(n, H))),
                ),
                generalising=[H],
            ),
        ),
        use(identity_determinant, M=_IDENTITY),
    ],
)
schur_monotone = step(
    "lib-schur-monotone",
    "The pivot and the Schur complement increase with the Loewner order",
    given=[n >= 1, symmetric(n, M), symmetric(n, H), PIVOT > 0, loewner(n, M, H)],
    states=[PIVOT <= H(n, n), loewner(n - 1, SCHUR, schur(n, H))],
    instances=UPDATES,
    by=lambda: [
        unfold(loewner),
        have(PIVOT <= H(n, n), use(unit_reading, t=n, a=1), use(unit_reading, M=H, t=n, a=1), at(unit(n))),
        have(
            ForAll(v, [], quadratic(n - 1, SCHUR, v) <= quadratic(n - 1, schur(n, H), v)),
            chain(
                quadratic(n - 1, SCHUR, v),
                ("==", quadratic(n - 1, SCHUR, _least(H)), unfold(quadratic), termwise((i, k))),
                ("<=", quadratic(n, M, _least(H)), use(complete_square, v=_least(H))),
                ("<=", quadratic(n, H, _least(H))),
                ("==", quadratic(n - 1, schur(n, H), v), use(least_form, M=H)),
            ),
        ),
    ],
)
determinant_monotone = step(
    "cite-determinant-monotone",
    "On positive definite matrices the determinant increases with the Loewner order",
    given=[*_ON_H, positive_definite(n, M), loewner(n, M, H)],
    states=det(n, M) <= det(n, H),
    instances=UPDATES,
    by=lambda: [
        induction(
            n,
            0,
            when(n <= 0, unfold(det(n, M), det(n, H))),
            when(
                n >= 1,
                have([symmetric(n, M), symmetric(n, H)], unfold(positive_definite)),
                *(use(lemma, M=each) for lemma in (schur_definite, by_pivot) for each in (M, H)),
                use(schur_monotone),
                use(determinant_positive, n=n - 1, H=SCHUR),
                have(det(n - 1, SCHUR) <= det(n - 1, schur(n, H)), at(SCHUR, schur(n, H))),
            ),
            generalising=[M, H],
        )
    ],
)

_is_nonnegative = step(
    "lib-semidefinite-form",
    "A semidefinite matrix has no negative value of its form, and no negative entry on its diagonal",
    given=[loewner(n, scalar_matrix(0), M)],
    states=[quadratic(n, M, v) >= 0, coordinatewise(n, M(j, j) >= 0)],
    instances=MATRICES,
    by=lambda: [
        unfold(loewner),
        have(ForAll(u, [], quadratic(n, M, u) >= 0), use(scalar_form, c=0, v=u)),
        have(coordinatewise(n, M(j, j) >= 0), use(unit_reading, t=j, a=1), at(unit(j))),
    ],
)
_lean = M(j, n) / (M(j, j) + 1)
zero_pivot = step(
    "lib-semidefinite-zero-pivot",
    "A semidefinite matrix with a pivot of 0 has a last column of 0",
    given=[*semidefinite(n, M), Eq(PIVOT, 0)],
    states=coordinatewise(n, Eq(M(j, n), 0)),
    instances=MATRICES,
    by=lambda: [
        have(
            ForAll(x, [], 2 * x * M(j, n) <= x**2 * M(j, j)),
            use(unit_reading, t=n, a=1, v=column(M, n)),
            use(unit_reading, t=j, a=x, v=column(M, n)),
            use(shifted_form, v=unit(j, x), u=unit(n), g=column(M, n)),
            use(_is_nonnegative, v=minus(unit(j, x), unit(n))),
        ),
        use(_is_nonnegative),
        at(_lean),
        because(2 * _lean * M(j, n) <= _lean**2 * M(j, j), M(j, j) >= 0),
    ],
)
schur_semidefinite = step(
    "lib-schur-semidefinite",
    "Unless its determinant is 0, a semidefinite matrix has a positive pivot and a semidefinite complement",
    given=[n >= 1, *semidefinite(n, M), Ne(det(n, M), 0)],
    states=[PIVOT > 0, *semidefinite(n - 1, SCHUR), coordinatewise(n, SCHUR(j, j) <= M(j, j))],
    instances=MATRICES,
    by=lambda: [
        have(PIVOT > 0, use(_is_nonnegative), when(Eq(PIVOT, 0), use(zero_pivot), use(zero_column))),
        have(symmetric(n - 1, SCHUR), use(least_form)),
        have(
            coordinatewise(n, SCHUR(j, j) <= M(j, j)),
            have(Eq(M(j, n), M(n, j))),
            unfold(schur),
            because(Eq(M(j, n), M(n, j)), PIVOT > 0),
        ),
        have(
            ForAll(v, [], quadratic(n - 1, scalar_matrix(0), v) <= quadratic(n - 1, SCHUR, v)),
            use(least_form),
            use(scalar_form, n=n - 1, c=0),
            use(_is_nonnegative, v=_least(M)),
        ),
        unfold(loewner),
    ],
)


def _below_diagonal(size: Any, matrix: Any) -> list[Any]:
    return [
        coordinatewise(size, matrix(j, j) > 0),
        log(det(size, matrix)) <= Sum(j, 1, size, log(matrix(j, j))),
    ]


def _through_complement() -> list[Any]:
    return [
        use(schur_semidefinite),
        use(by_pivot),
        have(det(n - 1, SCHUR) > 0, because(by_pivot.states, det(n, M) > 0, PIVOT > 0)),
        have(_below_diagonal(n - 1, SCHUR), at(SCHUR)),
        have(
            Eq(log(det(n, M)), log(PIVOT) + log(det(n - 1, SCHUR))),
            because(by_pivot.states, det(n - 1, SCHUR) > 0, PIVOT > 0),
        ),
        have(
            Sum(j, 1, n - 1, log(SCHUR(j, j))) <= Sum(j, 1, n - 1, log(M(j, j))),
            termwise(j, because(SCHUR(j, j) > 0, SCHUR(j, j) <= M(j, j))),
        ),
        peel(Sum(j, 1, n, log(M(j, j)))),
    ]


_REGULAR = [*semidefinite(n, M), det(n, M) > 0]
by_diagonal = step(
    "lib-hadamard-semidefinite",
    "Hadamard's inequality for a semidefinite matrix with a positive determinant",
    given=[n >= 0, *_REGULAR],
    states=_below_diagonal(n, M),
    instances=MATRICES,
    by=lambda: [
        induction(
            n, 0, when(n <= 0, unfold(det(n, M))), when(n >= 1, *_through_complement()), generalising=[M]
        )
    ],
)
_average = trace(n, M) / n
by_trace = step(
    "lib-determinant-by-trace",
    "Its determinant is at most the nth power of the average of its diagonal",
    given=[n >= 1, *_REGULAR],
    states=[trace(n, M) > 0, log(det(n, M)) <= n * log(_average)],
    instances=MATRICES,
    by=lambda: [
        use(by_diagonal),
        have(trace(n, M) > 0),
        have(
            ForAll(x, x > 0, Sum(j, 1, n, log(M(j, j))) <= trace(n, M) / x + n * (log(x) - 1)),
            termwise(j, because(x > 0, M(j, j) > 0)),
        ),
        at(_average),
    ],
)


def _as_regular() -> list[Any]:
    return [use(definite_form, M=H), use(determinant_positive)]


hadamard = step(
    "cite-hadamard",
    "Hadamard's inequality, in logarithms",
    given=_ON_H,
    states=log(det(n, H)) <= Sum(j, 1, n, log(H(j, j))),
    instances=MATRICES,
    by=lambda: [*_as_regular(), use(by_diagonal, M=H)],
)
determinant_by_trace = step(
    "cite-determinant-trace",
    "The arithmetic mean of positive eigenvalues is positive, and at least their geometric mean",
    given=[n >= 1, positive_definite(n, H)],
    states=[trace(n, H) > 0, log(det(n, H)) <= n * log(trace(n, H) / n)],
    instances=MATRICES,
    by=lambda: [*_as_regular(), use(by_trace, M=H)],
)
semidefinite_by_trace: Any = step(
    "cite-semidefinite-determinant",
    "The geometric mean of nonnegative eigenvalues is at most their arithmetic mean",
    given=[n >= 1, *semidefinite(n, M)],
    states=det(n, M) <= _average**n,
    instances=MATRICES,
    by=lambda: [
        have(trace(n, M) >= 0, use(_is_nonnegative), termwise(j)),
        when(det(n, M) > 0, use(by_trace), because(det(n, M) > 0, n >= 1, *by_trace.states)),
    ],
)
