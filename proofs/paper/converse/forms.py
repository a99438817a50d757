"""The two quadratic forms that Appendix D needs."""

from ...vocabulary.notation import *

scalar_form = step(
    "aux-form-of-scalar-matrix",
    "The quadratic form of a multiple of the identity",
    states=Eq(quadratic(n, scalar_matrix(c), v), c * Sum(j, 1, n, v(j) ** 2)),
    by=lambda: [
        unfold(quadratic, scalar_matrix),
        termwise(
            j,
            have(
                Eq(Sum(k, 1, n, v(j) * scalar_matrix(c)(j, k) * v(k)), Sum(k, j, j, c * v(j) ** 2)),
                termwise(k),
            ),
        ),
    ],
)

_ROWS = st.lists(st.lists(rationals(-2, 2, 16), min_size=2, max_size=2), min_size=3, max_size=3)
_readings = Sum(t, 1, N, Sum(j, 1, n, Z(t, j) * v(j)) ** 2)


def _entry(row: Any, column: Any) -> Any:
    return Z(t, row) * v(row) * Z(t, column) * v(column)


gram_form = step(
    "aux-form-of-gram",
    "The quadratic form of a Gram matrix sums the squared readings of the rows",
    states=Eq(quadratic(n, gram(N, Z), v), _readings),
    instances=Instances(
        strategy=st.fixed_dictionaries({"n": st.just(2), "N": st.just(3), "Z": _ROWS, "v": st.just([2, -1])})
    ),
    by=lambda: [
        unfold(quadratic, gram),
        have(Eq(_readings, Sum(t, 1, N, Sum(i, 1, n, Sum(k, 1, n, _entry(i, k))))), termwise(t, expand())),
        swap(Sum(t, 1, N, Sum(i, 1, n, Sum(k, 1, n, _entry(i, k))))),
        have(
            Eq(quadratic(n, gram(N, Z), v), Sum(i, 1, n, Sum(t, 1, N, Sum(k, 1, n, _entry(i, k))))),
            termwise(
                i,
                swap(Sum(t, 1, N, Sum(k, 1, n, _entry(i, k)))),
                have(
                    Eq(
                        Sum(k, 1, n, v(i) * gram(N, Z)(i, k) * v(k)), Sum(k, 1, n, Sum(t, 1, N, _entry(i, k)))
                    ),
                    termwise((k, t)),
                ),
            ),
        ),
    ],
)
