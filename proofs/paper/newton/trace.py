"""The log determinant against the trace."""

from .notation import *
from ...library.matrices.determinants import determinant_by_trace, determinant_positive
from .algebra import design, det, log_det, positive_definite
from .forms import design_definite, design_determinant
from .instances import RUNS, with_values

_plus_identity = Fn((i, k), indicator(Eq(i, k)) + M(i, k))
_trace = Sum(j, 1, d, M(j, j))
by_trace = step(
    "step-5.2-logdet-trace",
    "log det(I + M) is at most d log(1 + tr M/d)",
    given=[d >= 1, positive_definite(d, _plus_identity)],
    states=log(det(d, _plus_identity)) <= d * log(1 + _trace / d),
    instances=RUNS,
    note="It needs only that I + M is positive definite, which holds for every semidefinite M.",
    by=lambda: [
        use(determinant_positive, n=d, H=_plus_identity),
        use(determinant_by_trace, n=d, H=_plus_identity),
        expand(Sum(j, 1, d, _plus_identity(j, j))),
        have(Eq(Sum(j, 1, d, _plus_identity(j, j)) / d, 1 + _trace / d)),
    ],
)

_squares = Sum(j, 1, d, Sum(m, 1, T, X(m, j) ** 2))
_norms = Sum(m, 1, T, squared_norm(d, row(X, m)))
_logs = log(1 + _squares / d) <= log(1 + T * b / d)
short_rows = step(
    "aux-short-rows",
    "Rows of squared norm at most b give a log determinant of at most d log(1 + T b/d)",
    given=[d >= 1, T >= 0, each(m, T, squared_norm(d, row(X, m)) <= b)],
    states=log_det(d, X) <= d * log(1 + T * b / d),
    instances=with_values(RUNS, b=B**2),
    by=lambda: [
        have(_norms <= Sum(m, 1, T, b), termwise(t)),
        have(Eq(_squares, _norms), unfold(dot), swap(_squares)),
        have([_squares / d >= 0, _squares / d <= T * b / d], because(_squares <= T * b, d >= 1)),
        have(_logs, because(_squares / d >= 0, _squares / d <= T * b / d)),
        use(design_definite, c=1, t=T),
        use(design_determinant, c=1, t=T),
        unfold(design),
        use(by_trace, M=Fn((i, k), Sum(m, 1, T, X(m, i) * X(m, k)))),
    ],
)
