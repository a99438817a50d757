"""The inverse of a positive definite matrix, and what a rank-one update does to it and to the determinant."""

from .notation import *
from . import elimination, forms
from .determinants import determinant_positive, schur_definite
from .elimination import PIVOT, SCHUR, by_pivot, det, inverse, inverse_columns, right_inverse, schur, solved

_INVERSE = inverse(n, M)
_column = column(_INVERSE, t)
by_column = step(
    "lib-inverse-column-reading",
    "If Mv = g, then column t of the inverse reads coordinate t of v from g",
    given=[positive_definite(n, M), solves(n, M, v, g), t >= 1, t <= n],
    states=Eq(v(t), dot(n, g, _column)),
    instances=with_values(MATRICES, g=times(n, M, v)),
    by=lambda: [
        use(determinant_positive, H=M),
        have(symmetric(n, M), unfold(positive_definite)),
        use(inverse_columns),
        use(forms.bilinear_form, u=_column, g=unit(t)),
        use(forms.bilinear_form, u=v, v=_column),
        use(forms.unit_reading, a=1),
    ],
)
_image = solved(n, H, v)
inverse_theorem = step(
    "cite-inverse",
    "A positive definite matrix has an inverse, which is positive definite",
    given=[n >= 0, positive_definite(n, H)],
    states=[positive_definite(n, inverse(n, H)), solves(n, H, solved(n, H, g), g)],
    instances=MATRICES,
    by=lambda: [
        have(Ne(det(n, H), 0), use(determinant_positive)),
        have(
            symmetric(n, inverse(n, H)),
            use(inverse_columns, M=H, t=k),
            use(by_column, M=H, v=column(inverse(n, H), k), g=unit(k), t=i),
            use(forms.unit_reading, t=k, a=1, v=column(inverse(n, H), i)),
        ),
        have(
            positive_form(n, inverse(n, H)),
            use(right_inverse, M=H, g=v),
            use(forms.definite_form, M=H),
            use(forms.on_range, M=H, u=_image),
            use(forms.form_as_dot, M=inverse(n, H), g=_image),
            unfold(dot),
        ),
        use(right_inverse, M=H),
        unfold(positive_definite),
    ],
)

_UPDATE = entrywise(n, Eq(H(i, k), M(i, k) + c * w(i) * w(k)))
_GIVEN = [n >= 0, positive_definite(n, M), c >= 0, _UPDATE]
_rest, _weight = elimination.cleared(n, M, w), c * PIVOT / H(n, n)
_schur_update = entrywise(n - 1, Eq(schur(n, H)(i, k), SCHUR(i, k) + _weight * _rest(i) * _rest(k)))
_lemma = Eq(det(n, H), (1 + c * dot(n, w, v)) * det(n, M))
_lower = Eq(det(n - 1, schur(n, H)), (1 + _weight * dot(n - 1, _rest, v)) * det(n - 1, SCHUR))
_split = Eq(dot(n - 1, _rest, v), dot(n, w, v) - w(n) * times(n, M, v)(n) / PIVOT)
_SOLVED = with_values(UPDATES, v=solved(n, M, w))
# With a name, the hypothesis of the induction has no inner quantifiers to multiply its instances.
_updates = define(
    "def-rank-one-update",
    "H is M plus c w wᵀ for some c ≥ 0, and Mv = w",
    "updates",
    (n, M, c, w, v, H),
    [c >= 0, _UPDATE, solves(n, M, v, w)],
    inline=True,
)
_one_level = step(
    "lib-determinant-lemma-step",
    "The matrix determinant lemma passes from the Schur complements to the matrices",
    given=[n >= 1, positive_definite(n, M), _updates(n, M, c, w, v, H)],
    states=[_updates(n - 1, SCHUR, _weight, _rest, v, schur(n, H)), Implies(_lower, _lemma)],
    instances=_SOLVED,
    by=lambda: [
        unfold(_updates),
        use(schur_definite),
        have(solves(n - 1, SCHUR, v, _rest), use(elimination.eliminated)),
        have(_split, unfold(dot, times)),
        have([Eq(H(n, n), PIVOT + c * w(n) ** 2), H(n, n) > 0], at(n)),
        have(_schur_update, unfold(schur)),
        use(by_pivot, M=H),
    ],
)
determinant_lemma = step(
    "lib-determinant-lemma",
    "The matrix determinant lemma, where Mv = w",
    given=[n >= 0, positive_definite(n, M), _updates(n, M, c, w, v, H)],
    states=_lemma,
    instances=_SOLVED,
    by=lambda: [
        when(n <= 0, have(_lemma, unfold(det(n, M), det(n, H), dot))),
        when(n >= 1, use(schur_definite), use(_one_level)),
        induction(n, 0, generalising=[M, H, c, w]),
    ],
)

_z = solved(n, M, w)
_growth = 1 + c * quadratic(n, _INVERSE, w)
_candidate, _scale = Fn(m, u(m) - a * v(m)), 1 + c * dot(n, w, v)
_by_parts = times(n, M, u)(j) - a * times(n, M, v)(j) + c * w(j) * (dot(n, w, u) - a * dot(n, w, v))
update_solution = step(
    "lib-rank-one-solution",
    "If Mu = g and Mv = w, then u less a multiple of v solves the updated system",
    given=[_UPDATE, solves(n, M, u, g), solves(n, M, v, w), Eq(a * _scale, c * dot(n, w, u))],
    states=solves(n, H, _candidate, g),
    instances=with_values(UPDATES, g=times(n, M, u), w=times(n, M, v), a=c * dot(n, w, u) / _scale),
    by=lambda: [have(Eq(times(n, H, _candidate)(j), _by_parts), unfold(times, dot))],
)
_old, _share = column(_INVERSE, k), c * _z(k) / _growth
_SHERMAN_MORRISON = entrywise(n, Eq(inverse(n, H)(i, k), _INVERSE(i, k) - c / _growth * _z(i) * _z(k)))
_is_larger = ForAll(v, [], quadratic(n, M, v) <= quadratic(n, H, v))
rank_one_theorem = step(
    "cite-rank-one-update",
    "The Sherman–Morrison formula and the matrix determinant lemma",
    given=_GIVEN,
    states=[_SHERMAN_MORRISON, Eq(det(n, H), _growth * det(n, M))],
    instances=UPDATES,
    by=lambda: [
        use(inverse_theorem, H=M, g=w),
        use(forms.form_as_dot, M=_INVERSE, v=w, g=_z),
        have(Eq(dot(n, _z, w), dot(n, w, _z)), unfold(dot)),
        have(_growth > 0, use(forms.definite_form, M=_INVERSE, v=w)),
        have(positive_definite(n, H), have(_is_larger, use(forms.rank_one_form)), unfold(positive_definite)),
        have([Ne(det(n, M), 0), Ne(det(n, H), 0)], *(use(determinant_positive, H=each) for each in (M, H))),
        have(
            _SHERMAN_MORRISON,
            have(Eq(_z(k), dot(n, w, _old)), use(by_column, v=_z, g=w, t=k)),
            use(inverse_columns, t=k),
            use(update_solution, u=_old, g=unit(k), v=_z, a=_share),
            use(by_column, M=H, v=Fn(m, _old(m) - _share * _z(m)), g=unit(k), t=i),
            use(inverse_columns, M=H, t=k),
            use(by_column, M=H, v=column(inverse(n, H), k), g=unit(k), t=i),
        ),
        unfold(_updates),
        use(determinant_lemma, v=_z),
    ],
)
