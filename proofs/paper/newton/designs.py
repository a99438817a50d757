"""The matrices that rank-one updates build from the identity, and their determinants."""

from .notation import *
from ...library.matrices import determinants, forms, inverses
from ...library.matrices.notation import positive_definite
from .instances import RUNS

_now, _before, _x = design(c, t, X), design(c, t - 1, X), row(X, t)
design_update = step(
    "aux-design-update",
    "Each row adds its outer product",
    given=[t >= 1],
    states=entrywise(d, Eq(_now(i, k), _before(i, k) + c * X(t, i) * X(t, k))),
    instances=RUNS,
    by=lambda: [unfold(design), peel(Sum(m, 1, t, X(m, i) * X(m, k)))],
)
design_form = step(
    "aux-design-form",
    "The quadratic form of the design is the squared norm plus the squared readings of its rows",
    states=Eq(quadratic(d, _now, v), squared_norm(d, v) + c * Sum(m, 1, t, dot(d, row(X, m), v) ** 2)),
    instances=RUNS,
    by=lambda: [
        use(forms.scalar_form, n=d, c=1),
        use(forms.gram_form, n=d, N=t, Z=X),
        have(
            Eq(quadratic(d, _now, v), quadratic(d, scalar_matrix(1), v) + c * quadratic(d, gram(t, X), v)),
            unfold(quadratic, design, scalar_matrix, gram),
            termwise(i, termwise(k)),
        ),
        unfold(dot),
    ],
)
design_definite = step(
    "aux-design-definite",
    "The design is positive definite, so it has a positive determinant, which starts at 1",
    given=[d >= 0, c >= 0],
    states=[positive_definite(d, _now), det(d, _now) > 0, Eq(det(d, design(c, 0, X)), 1)],
    instances=RUNS,
    by=lambda: [
        have(
            positive_definite(d, _now),
            have(entrywise(d, Eq(_now(i, k), _now(k, i))), unfold(design)),
            have(ForAll(v, [], squared_norm(d, v) <= quadratic(d, _now, v)), use(design_form)),
            unfold(positive_definite, dot),
        ),
        use(determinants.determinant_positive, n=d, H=_now),
        extensional(design(c, 0, X), scalar_matrix(1), (i, k), unfold(design, scalar_matrix)),
    ],
)

_old, _new = (quadratic(d, inverse(d, matrix), _x) for matrix in (_before, _now))
_image, _shrink = solved(d, _before, _x), -c / (1 + c * _old)
sherman_morrison = step(
    "step-F.1-sherman-morrison",
    "What one rank-one update does to the inverse, read at the new row, and to the determinant",
    given=[d >= 0, t >= 1, c >= 0],
    states=[_old >= 0, Eq(_new, _old / (1 + c * _old)), Eq(det(d, _now), (1 + c * _old) * det(d, _before))],
    instances=RUNS,
    note="For any rows X and any weight c ≥ 0. The paper has the gradients and c = β.",
    by=lambda: [
        use(design_definite, t=t - 1),
        use(inverses.inverse_theorem, n=d, H=_before, g=_x),
        use(forms.definite_form, n=d, M=inverse(d, _before), v=_x),
        use(forms.form_as_dot, n=d, M=inverse(d, _before), v=_x, g=_image),
        use(design_update),
        use(inverses.rank_one_theorem, n=d, H=_now, M=_before, w=_x),
        use(forms.rank_one_form, n=d, H=inverse(d, _now), M=inverse(d, _before), c=_shrink, w=_image, v=_x),
    ],
)

_plus_identity, _trace = Fn((i, k), indicator(Eq(i, k)) + M(i, k)), Sum(j, 1, d, M(j, j))
by_trace = step(
    "step-5.2-logdet-trace",
    "log det(I + M) is at most d log(1 + tr M/d)",
    given=[d >= 1, positive_definite(d, _plus_identity)],
    states=log(det(d, _plus_identity)) <= d * log(1 + _trace / d),
    instances=RUNS,
    note="It needs only that I + M is positive definite, which holds for every semidefinite M.",
    by=lambda: [
        use(determinants.determinant_by_trace, n=d, H=_plus_identity),
        expand(Sum(j, 1, d, _plus_identity(j, j))),
        have(Eq(Sum(j, 1, d, _plus_identity(j, j)) / d, 1 + _trace / d)),
    ],
)
_squares = Sum(j, 1, d, Sum(m, 1, T, X(m, j) ** 2))
short_rows = step(
    "aux-short-rows",
    "Rows of squared norm at most b give a log determinant of at most d log(1 + T b/d)",
    given=[d >= 1, T >= 0, up_to(m, T, squared_norm(d, row(X, m)) <= b)],
    states=log_det(d, X) <= d * log(1 + T * b / d),
    instances=with_values(RUNS, b=B**2),
    by=lambda: [
        use(design_definite, c=1, t=T),
        unfold(design, dot),
        swap(_squares),
        have(Sum(m, 1, T, squared_norm(d, row(X, m))) <= T * b, termwise(t)),
        chain(
            log_det(d, X),
            ("<=", d * log(1 + _squares / d), use(by_trace, M=Fn((i, k), Sum(m, 1, T, X(m, i) * X(m, k))))),
            ("<=", d * log(1 + T * b / d)),
        ),
    ],
)
