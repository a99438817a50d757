"""Identities for quadratic forms, and what definiteness says of them."""

from .notation import *


def _bilinear(left: Any, right: Any) -> Any:
    return Sum(i, 1, n, Sum(k, 1, n, left(i) * M(i, k) * right(k)))


unit_reading = step(
    "lib-unit-vector",
    "A unit vector picks out a coordinate and a diagonal entry",
    given=[t >= 1, t <= n],
    states=[
        Eq(dot(n, unit(t, a), v), a * v(t)),
        Eq(dot(n, v, unit(t, a)), a * v(t)),
        Eq(quadratic(n, M, unit(t, a)), a**2 * M(t, t)),
    ],
    instances=MATRICES,
    by=lambda: [unfold(dot, quadratic), have(Eq(quadratic(n, M, unit(t, a)), Sum(i, t, t, a**2 * M(t, t))))],
)
scalar_form = step(
    "lib-form-of-scalar-matrix",
    "The quadratic form of a multiple of the identity",
    states=Eq(quadratic(n, scalar_matrix(c), v), c * Sum(j, 1, n, v(j) ** 2)),
    by=lambda: [unfold(quadratic, scalar_matrix)],
)
form_as_dot = step(
    "lib-form-as-dot",
    "The quadratic form is the inner product with the image",
    given=[solves(n, M, v, g)],
    states=Eq(quadratic(n, M, v), dot(n, g, v)),
    instances=with_values(MATRICES, g=times(n, M, v)),
    by=lambda: [unfold(quadratic, dot, times), termwise(i, expand(Sum(k, 1, n, v(i) * M(i, k) * v(k))))],
)
_added = Sum(i, 1, n, Sum(k, 1, n, c * v(i) * w(i) * w(k) * v(k)))
rank_one_form = step(
    "lib-rank-one-form",
    "A rank-one term adds a square to the quadratic form",
    given=[entrywise(n, Eq(H(i, k), M(i, k) + c * w(i) * w(k)))],
    states=Eq(quadratic(n, H, v), quadratic(n, M, v) + c * dot(n, w, v) ** 2),
    instances=UPDATES,
    by=lambda: [
        unfold(quadratic, dot),
        have(Eq(quadratic(n, H, v), quadratic(n, M, v) + _added)),
        expand(_added),
    ],
)
_products = Z(t, i) * v(i) * Z(t, k) * v(k)
_by_rows, _of_row = Sum(t, 1, N, Sum(i, 1, n, Sum(k, 1, n, _products))), Sum(k, 1, n, Sum(t, 1, N, _products))
gram_form: Any = step(
    "lib-form-of-gram",
    "The quadratic form of a Gram matrix sums the squared readings of the rows",
    states=Eq(quadratic(n, gram(N, Z), v), Sum(t, 1, N, Sum(j, 1, n, Z(t, j) * v(j)) ** 2)),
    instances=MATRICES,
    by=lambda: [
        unfold(quadratic, gram),
        chain(
            quadratic(n, gram(N, Z), v),
            ("==", Sum(i, 1, n, _of_row)),
            ("==", Sum(i, 1, n, Sum(t, 1, N, Sum(k, 1, n, _products))), termwise(i, swap(_of_row))),
            ("==", _by_rows, swap(_by_rows)),
            ("==", gram_form.states.rhs, termwise(t, expand())),
        ),
    ],
)
_row = Sum(k, 1, n, v(i) * M(i, k) * u(k))
bilinear_form = step(
    "lib-bilinear-form",
    "For a symmetric M with Mu = g, the bilinear form of u and v is the inner product of g and v",
    given=[symmetric(n, M), solves(n, M, u, g)],
    states=[Eq(_bilinear(v, u), dot(n, g, v)), Eq(_bilinear(u, v), _bilinear(v, u))],
    instances=with_values(MATRICES, g=times(n, M, u)),
    by=lambda: [unfold(dot, times), have(Eq(_bilinear(v, u), dot(n, g, v)), termwise(i, expand(_row)))],
)
_rest = Fn(i, v(i) - a * u(i))
_multiplied_out = _bilinear(v, v) - a * _bilinear(v, u) - a * _bilinear(u, v) + a**2 * _bilinear(u, u)
shifted_form = step(
    "lib-shifted-form",
    "The quadratic form at v − a u, where Mu = g",
    given=bilinear_form.given,
    states=Eq(quadratic(n, M, _rest), quadratic(n, M, v) - 2 * a * dot(n, g, v) + a**2 * dot(n, g, u)),
    instances=bilinear_form.instances,
    by=lambda: [
        *(use(bilinear_form, v=vector) for vector in (u, v)),
        unfold(quadratic),
        have(Eq(quadratic(n, M, _rest), _multiplied_out)),
    ],
)
definite_form = step(
    "lib-definite-is-semidefinite",
    "A positive definite matrix is semidefinite",
    given=[positive_definite(n, M)],
    states=[*semidefinite(n, M), quadratic(n, M, v) >= 0],
    instances=MATRICES,
    by=lambda: [unfold(positive_definite, loewner)],
)
NOT_NEGATIVE = have(ForAll(w, [], quadratic(n, M, w) >= 0), unfold(loewner), use(scalar_form, c=0, v=w))
_form, _norm, _dual = quadratic(n, M, v), dot(n, v, v), dot(n, v, u)
_parabola = _form - 2 * a * _norm + a**2 * _dual
on_range = step(
    "lib-form-on-range",
    "If M is semidefinite and Mu = v is not 0, then the form is positive at v and at u",
    given=[*semidefinite(n, M), solves(n, M, u, v)],
    states=[_form >= 0, _dual >= 0, Implies(_norm > 0, And(_form > 0, _dual > 0))],
    instances=with_values(MATRICES, v=times(n, M, u)),
    by=lambda: [
        NOT_NEGATIVE,
        at(u, v),
        use(form_as_dot, v=u, g=v),
        have(ForAll(a, [], _parabola >= 0), use(shifted_form, g=v), at(_rest)),
        at(_norm / (_dual + 1), (_form + 1) / _norm),
    ],
)
