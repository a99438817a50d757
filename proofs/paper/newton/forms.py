"""Quadratic forms under rank-one updates, and the matrices that such updates build from the identity."""

from .notation import *
from ...library.matrices.determinants import determinant_positive
from ...library.matrices.inverses import inverse_theorem, rank_one_theorem
from .algebra import design, det, inverse, positive_definite, solved, times
from .instances import RUNS

differences = step(
    "aux-newton-telescope",
    "Differences of neighbours sum to the difference of the ends",
    given=[T >= 0],
    states=Eq(Sum(t, 1, T, v(t) - v(t - 1)), v(T) - v(0)),
    by=lambda: [induction(T, 0, peel(Sum(t, 1, T, v(t) - v(t - 1))))],
)

rank_one_form = step(
    "aux-rank-one-form",
    "A rank-one term adds a square to the quadratic form",
    given=[entrywise(Eq(H(i, k), M(i, k) + c * w(i) * w(k)))],
    states=Eq(quadratic(d, H, v), quadratic(d, M, v) + c * dot(d, w, v) ** 2),
    instances=RUNS,
    by=lambda: [
        unfold(quadratic, dot),
        expand(Sum(i, 1, d, Sum(k, 1, d, c * v(i) * w(i) * w(k) * v(k)))),
        have(
            Eq(
                quadratic(d, H, v),
                quadratic(d, M, v) + Sum(i, 1, d, Sum(k, 1, d, c * v(i) * w(i) * w(k) * v(k))),
            ),
            termwise((i, k)),
        ),
    ],
)
form_as_dot = step(
    "aux-form-as-dot",
    "The quadratic form is the inner product with the image",
    states=Eq(quadratic(d, H, v), dot(d, times(d, H, v), v)),
    instances=RUNS,
    by=lambda: [unfold(quadratic, dot, times), expand()],
)


def _bilinear(left: Any, right: Any) -> Any:
    return Sum(i, 1, d, Sum(k, 1, d, left(i) * H(i, k) * right(k)))


def _against_image(vector: Any) -> Any:
    """vᵀHw = gᵀv, where Hw = g."""
    return have(
        Eq(_bilinear(vector, w), dot(d, g, vector)),
        termwise(i, expand(Sum(k, 1, d, vector(i) * H(i, k) * w(k)))),
    )


shifted_form = step(
    "aux-shifted-form",
    "The quadratic form at v − w, where Hw = g",
    given=[entrywise(Eq(H(i, k), H(k, i))), each(j, d, Eq(times(d, H, w)(j), g(j)))],
    states=Eq(quadratic(d, H, minus(v, w)), quadratic(d, H, v) - 2 * dot(d, g, v) + dot(d, g, w)),
    instances=Instances([{**example, "g": times(d, H, w)} for example in RUNS.examples]),
    by=lambda: [
        unfold(quadratic, dot, times),
        _against_image(v),
        _against_image(w),
        swap(_bilinear(w, v)),
        have(Eq(Sum(k, 1, d, Sum(i, 1, d, w(i) * H(i, k) * v(k))), _bilinear(v, w)), termwise((i, k))),
        have(
            Eq(
                quadratic(d, H, minus(v, w)),
                _bilinear(v, v) - _bilinear(v, w) - _bilinear(w, v) + _bilinear(w, w),
            ),
            termwise((i, k)),
        ),
    ],
)

_now, _before = design(c, t, X), design(c, t - 1, X)
design_update = step(
    "aux-design-update",
    "Each row adds its outer product",
    given=[t >= 1],
    states=entrywise(Eq(_now(i, k), _before(i, k) + c * X(t, i) * X(t, k))),
    instances=RUNS,
    by=lambda: [unfold(design), peel(Sum(m, 1, t, X(m, i) * X(m, k)))],
)
_energy = Sum(m, 1, t, dot(d, row(X, m), v) ** 2)
design_form = step(
    "aux-design-form",
    "The quadratic form of the design is the squared norm plus the squared readings of its rows",
    given=[t >= 0],
    states=Eq(quadratic(d, _now, v), squared_norm(d, v) + c * _energy),
    instances=RUNS,
    by=lambda: [
        induction(
            t,
            0,
            when(
                t >= 1, use(design_update), use(rank_one_form, H=_now, M=_before, w=row(X, t)), peel(_energy)
            ),
            when(
                t <= 0,
                have(
                    Eq(quadratic(d, _now, v), squared_norm(d, v)),
                    unfold(quadratic, dot, design),
                    termwise(
                        i,
                        have(
                            Eq(Sum(k, 1, d, v(i) * _now(i, k) * v(k)), Sum(k, i, i, v(i) ** 2)), termwise(k)
                        ),
                    ),
                ),
            ),
        )
    ],
)
design_definite = step(
    "aux-design-definite",
    "The design is positive definite",
    given=[t >= 0, c >= 0],
    states=positive_definite(d, _now),
    instances=RUNS,
    by=lambda: [
        unfold(positive_definite),
        have(entrywise(Eq(_now(i, k), _now(k, i))), unfold(design)),
        have(
            ForAll(
                v,
                [],
                [quadratic(d, _now, v) >= 0, Implies(squared_norm(d, v) > 0, quadratic(d, _now, v) > 0)],
            ),
            use(design_form),
            have(squared_norm(d, v) >= 0, unfold(dot)),
        ),
    ],
)
design_determinant = step(
    "aux-design-determinant",
    "The design has a positive determinant, which starts at 1",
    given=[d >= 0, t >= 0, c >= 0],
    states=[det(d, _now) > 0, Eq(det(d, design(c, 0, X)), 1)],
    instances=RUNS,
    by=lambda: [
        use(design_definite),
        use(determinant_positive, n=d, H=_now),
        extensional(design(c, 0, X), scalar_matrix(1), (i, k), unfold(design, scalar_matrix)),
    ],
)

_x = row(X, t)
_old, _new = (quadratic(d, inverse(d, matrix), _x) for matrix in (_before, _now))
sherman_morrison = step(
    "step-F.1-sherman-morrison",
    "What one rank-one update does to the inverse, read at the new row, and to the determinant",
    given=[d >= 0, t >= 1, c >= 0],
    states=[_old >= 0, Eq(_new, _old / (1 + c * _old)), Eq(det(d, _now), (1 + c * _old) * det(d, _before))],
    instances=RUNS,
    note="For any rows X and any weight c ≥ 0. The paper has the gradients and c = β.",
    by=lambda: [
        use(design_definite, t=t - 1),
        have(_old >= 0, use(inverse_theorem, n=d, H=_before, g=_x), unfold(positive_definite), at(_x)),
        have(
            [
                Eq(_new, _old - c / (1 + c * _old) * dot(d, solved(_before, _x), _x) ** 2),
                Eq(det(d, _now), (1 + c * _old) * det(d, _before)),
            ],
            use(design_update),
            use(rank_one_theorem, n=d, H=_now, M=_before, w=_x),
            use(
                rank_one_form,
                H=inverse(d, _now),
                M=inverse(d, _before),
                c=-c / (1 + c * _old),
                w=solved(_before, _x),
                v=_x,
            ),
        ),
        use(form_as_dot, H=inverse(d, _before), v=_x),
    ],
)
