"""The matrices that rank-one updates build from the identity, and their determinants."""

from .notation import *
from ...library.matrices import determinants, forms, inverses
from .instances import RUNS

_now, _before, _x = design(c, t, X), design(c, t - 1, X), row(X, t)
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
        have(ForAll(v, [], squared_norm(d, v) <= quadratic(d, _now, v)), use(design_form)),
        have(positive_definite(d, _now)),
        use(determinants.determinant_positive, n=d, H=_now),
        extensional(design(c, 0, X), scalar_matrix(1), (i, k)),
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
        have(_old >= 0, unfold(positive_definite)),
        use(forms.form_as_dot, n=d, M=inverse(d, _before), v=_x, g=_image),
        have(entrywise(d, Eq(_now(i, k), _before(i, k) + c * X(t, i) * X(t, k))), unfold(design)),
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
        have(Eq(Sum(j, 1, d, _plus_identity(j, j)) / d, 1 + _trace / d)),
    ],
)
