"""Determinants of positive definite matrices, by induction through the Schur complement."""

from .notation import *
from . import forms
from .elimination import PIVOT, SCHUR, by_pivot, completed, completion, det, right_inverse, schur, solved

_reduced = quadratic(n - 1, SCHUR, v)
complete_square = step(
    "lib-complete-square",
    "The form is that of the Schur complement, plus the squared reading of the last row over the pivot",
    given=[symmetric(n, M), Ne(PIVOT, 0)],
    states=Eq(quadratic(n, M, v), _reduced + dot(n, row(M, n), v) ** 2 / PIVOT),
    instances=MATRICES,
    by=lambda: [
        use(forms.rank_one_form, H=M, M=SCHUR, c=1 / PIVOT, w=row(M, n)),
        have(Eq(quadratic(n, SCHUR, v), _reduced), unfold(quadratic, schur)),
    ],
)
# The vector v with the last coordinate that makes the form of M least, and the same for H.
_least, _least_for_h = (completed(n, matrix, v, 0) for matrix in (M, H))
least_form = step(
    "lib-schur-form",
    "The form of the Schur complement is that of the matrix, where the last row reads 0",
    given=[n >= 1, *complete_square.given],
    states=Eq(_reduced, quadratic(n, M, _least)),
    instances=MATRICES,
    by=lambda: [
        have(Eq(dot(n, row(M, n), _least), 0), use(completion, a=0), unfold(dot, times)),
        have(Eq(quadratic(n - 1, SCHUR, _least), _reduced), unfold(quadratic)),
        use(complete_square, v=_least),
    ],
)
_is_longer = dot(n - 1, v, v) <= dot(n, _least, _least)
schur_definite = step(
    "lib-schur-definite",
    "A positive definite matrix has a positive pivot, and a positive definite Schur complement",
    given=[n >= 1, positive_definite(n, M)],
    states=[PIVOT > 0, positive_definite(n - 1, SCHUR), symmetric(n, M), by_pivot.states],
    instances=MATRICES,
    by=lambda: [
        unfold(positive_definite),
        have(PIVOT > 0, use(forms.unit_reading, t=n, a=1, v=unit(n))),
        have(positive_form(n - 1, SCHUR), use(least_form), have(_is_longer, unfold(dot))),
        use(by_pivot),
    ],
)


def by_size(*rules: Any, varying: list[Any]) -> list[Any]:
    """Induction on n. The rules lead from the Schur complements to the matrices among `varying`."""
    empty = [unfold(det(n, matrix)) for matrix in (M, H) if matrix in varying]
    return [induction(n, 0, when(n <= 0, *empty), when(n >= 1, *rules), generalising=varying)]


identity_determinant = step(
    "lib-identity-determinant",
    "The determinant of the identity is 1",
    given=[n >= 0, entrywise(n, Eq(M(i, k), unit(k)(i)))],
    states=Eq(det(n, M), 1),
    instances=with_values(MATRICES, M=scalar_matrix(1)),
    by=lambda: by_size(
        have(Eq(PIVOT, 1), at(n)),
        use(by_pivot),
        have(entrywise(n - 1, Eq(SCHUR(i, k), unit(k)(i))), unfold(schur)),
        varying=[M],
    ),
)
_ON_H, _SCHUR_H = [n >= 0, positive_definite(n, H)], schur(n, H)
_complement = use(schur_definite, M=H)
determinant_positive = step(
    "cite-determinant",
    "A positive definite matrix has a positive determinant, and that of the identity is 1",
    given=_ON_H,
    states=[det(n, H) > 0, Eq(det(n, scalar_matrix(1)), 1)],
    instances=MATRICES,
    by=lambda: [use(identity_determinant, M=scalar_matrix(1)), *by_size(_complement, varying=[H])],
)
_REDUCED_BELOW = have(
    ForAll(v, [], _reduced <= quadratic(n - 1, _SCHUR_H, v)),
    have(Eq(_reduced, quadratic(n - 1, SCHUR, _least_for_h)), unfold(quadratic)),
    use(complete_square, v=_least_for_h),
    use(least_form, M=H),
    unfold(loewner),
)
determinant_monotone = step(
    "cite-determinant-monotone",
    "On positive definite matrices the determinant increases with the Loewner order",
    given=[*_ON_H, positive_definite(n, M), loewner(n, M, H)],
    states=det(n, M) <= det(n, H),
    instances=UPDATES,
    by=lambda: by_size(
        use(schur_definite),
        _complement,
        have(
            PIVOT <= H(n, n), unfold(loewner), *(use(forms.unit_reading, M=each, t=n, a=1) for each in (M, H))
        ),
        have(loewner(n - 1, SCHUR, _SCHUR_H), _REDUCED_BELOW, unfold(loewner)),
        use(determinant_positive, n=n - 1, H=SCHUR),
        have(det(n - 1, SCHUR) <= det(n - 1, _SCHUR_H)),
        varying=[M, H],
    ),
)

diagonal = step(
    "lib-definite-diagonal",
    "The diagonal of a positive definite matrix is positive, and no less than that of its Schur complement",
    given=[positive_definite(n, H), j >= 1, j <= n],
    states=[H(j, j) > 0, _SCHUR_H(j, j) <= H(j, j)],
    instances=MATRICES,
    by=lambda: [
        _complement,
        have(H(j, j) > 0, unfold(positive_definite), use(forms.unit_reading, M=H, t=j, a=1, v=unit(j))),
    ],
)
_logs, _lower = Sum(j, 1, n, log(H(j, j))), det(n - 1, _SCHUR_H)
_lower_logs, _factored = Sum(j, 1, n - 1, log(_SCHUR_H(j, j))), Eq(det(n, H), H(n, n) * _lower)
hadamard = step(
    "cite-hadamard",
    "Hadamard's inequality, in logarithms",
    given=_ON_H,
    states=log(det(n, H)) <= _logs,
    instances=MATRICES,
    by=lambda: [
        use(determinant_positive),
        have(coordinatewise(n, H(j, j) > 0), use(diagonal)),
        *by_size(
            _complement,
            use(determinant_positive, n=n - 1, H=_SCHUR_H),
            have(Eq(log(det(n, H)), log(H(n, n)) + log(_lower)), because(_factored, _lower > 0, H(n, n) > 0)),
            have(
                _lower_logs <= Sum(j, 1, n - 1, log(H(j, j))),
                termwise(j, use(diagonal), use(diagonal, n=n - 1, H=_SCHUR_H)),
            ),
            peel(_logs),
            varying=[H],
        ),
    ],
)
determinant_by_trace = step(
    "cite-determinant-trace",
    "The arithmetic mean of positive eigenvalues is positive, and at least their geometric mean",
    given=[n >= 1, positive_definite(n, H)],
    states=[trace(n, H) > 0, log(det(n, H)) <= n * log(trace(n, H) / n)],
    instances=MATRICES,
    by=lambda: [
        use(hadamard),
        have(coordinatewise(n, H(j, j) > 0), use(diagonal)),
        have(ForAll(x, x > 0, _logs <= trace(n, H) / x + n * (log(x) - 1))),
        at(trace(n, H) / n),
    ],
)
_by_trace = [trace(n, M) > 0, log(det(n, M)) <= n * log(trace(n, M) / n)]
semidefinite_by_trace = step(
    "cite-semidefinite-determinant",
    "The geometric mean of nonnegative eigenvalues is at most their arithmetic mean",
    given=[n >= 1, *semidefinite(n, M)],
    states=det(n, M) <= (trace(n, M) / n) ** n,
    instances=MATRICES,
    by=lambda: [
        forms.NOT_NEGATIVE,
        have(trace(n, M) >= 0, termwise(j, use(forms.unit_reading, t=j, a=1))),
        when(
            det(n, M) > 0,
            have(positive_form(n, M), use(right_inverse, g=v), use(forms.on_range, u=solved(n, M, v))),
            have(positive_definite(n, M), unfold(positive_definite)),
            use(determinant_by_trace, H=M),
            because(det(n, M) > 0, n >= 1, *_by_trace),
        ),
    ],
)
