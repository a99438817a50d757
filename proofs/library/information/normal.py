"""The normal law with given second moments, a coordinate at a time: its mass, and its expected surprise."""

from .notation import *
from ..matrices.elimination import by_pivot, det, schur
from ..matrices.notation import MATRICES, M, with_values
from . import expectations, subdensities
from .expectations import JOINT_LAW, VECTORS, X, added, alike, exists, expected, has_moments
from .subdensities import residual, subdensity, surprise

slopes = define(
    "def-regression-slopes",
    "The slopes of the coordinates on the last one, if their second moments are M",
    "slopes",
    (n, M),
    Fn(i, If(M(n, n) > 0, M(i, n) / M(n, n), 0)),
)
_slopes = slopes(n, M)
_rest = Fn((i, k), M(i, k) - _slopes(i) * M(n, k))
log_variance = define(
    "def-last-log-variance",
    "The logarithm of the last variance. If that is 0, one that keeps the determinant below exp(c)",
    "log_variance",
    (n, M, c),
    If(M(n, n) > 0, log(M(n, n)), c - Abs(det(n - 1, _rest))),
)
_log_variance = log_variance(n, M, c)


def _by_coordinates(name: Any, point: Any) -> Any:
    return surprise(point(n), _log_variance) + name(n - 1, _rest, c - _log_variance, residual(point, _slopes))


normal_surprise = define(
    "def-normal-surprise",
    "Minus the logarithm of the density at v of the centred normal law with covariance M",
    "surprise",
    (n, M, c, v),
    lambda name: If(n <= 0, 0, _by_coordinates(name, v)),
    note="A singular M has no density. It is then widened, to a determinant of at most exp(c).",
)
NORMAL = Fn(v, exp(-normal_surprise(n, M, c, v)))
_earlier = Fn(v, exp(-normal_surprise(n - 1, _rest, c - _log_variance, v)))
_PROPERTIES = [subdensity(n, NORMAL), Continuous(NORMAL)]
is_subdensity = step(
    "lib-normal-subdensity",
    "A normal density has mass at most 1",
    given=[n >= 0],
    states=_PROPERTIES,
    instances=Instances([{"n": 2, "M": rows, "c": 1} for rows in ([[2, 1], [1, 3]], [[1, 0], [0, 0]])]),
    by=lambda: [
        induction(
            n,
            0,
            when(
                n < 1,
                use(subdensities.on_a_point),
                extensional(NORMAL, Fn(v, 1), v, unfold(normal_surprise(n, M, c, v))),
            ),
            when(
                n >= 1,
                have([subdensity(n - 1, _earlier), Continuous(_earlier)], at(_rest, c - _log_variance)),
                use(subdensities.normal_coordinate, q=_earlier, s=_log_variance, g=_slopes),
                extensional(
                    NORMAL,
                    Fn(v, exp(-surprise(v(n), _log_variance)) * _earlier(residual(v, _slopes))),
                    v,
                    unfold(normal_surprise(n, M, c, v)),
                ),
            ),
            generalising=[M, c],
        )
    ],
)

_last_variance = step(
    "lib-normal-last-variance",
    "The last variance covers the pivot, and leaves enough for the determinant of the rest",
    given=[n >= 1, det(n, M) <= exp(c)],
    states=[exp(-_log_variance) * M(n, n) <= 1, det(n - 1, _rest) <= exp(c - _log_variance)],
    instances=with_values(MATRICES, c=4),
    by=lambda: [
        unfold(_log_variance),
        when(
            M(n, n) > 0,
            use(by_pivot),
            extensional(_rest, schur(n, M), (i, k), unfold(schur, slopes)),
            have(Eq(exp(-_log_variance) * M(n, n), 1), because(M(n, n) > 0, Eq(_log_variance, log(M(n, n))))),
            have(Eq(exp(c - _log_variance), exp(c) * exp(-_log_variance))),
        ),
    ],
)

_vector, _last = Fn(j, X(theta, D, j)), X(theta, D, n)
_left = Fn((theta, D, j), residual(_vector, _slopes)(j))
_surprise = normal_surprise(n, M, c, _vector)
_before = normal_surprise(n - 1, _rest, c - _log_variance, residual(_vector, _slopes))
_weight, _constant = exp(-_log_variance) / 2, (log(2 * pi) + _log_variance) / 2


def ceiling_at(size: Any, log_determinant: Any) -> Any:
    """The entropy of a normal law."""
    return (size * (log(2 * pi) + 1) + log_determinant) / 2


_MOMENTS = with_values(VECTORS, M=Fn((i, k), expected(X(theta, D, i) * X(theta, D, k))))
_regression = step(
    "lib-regression-moments",
    "The second moments of what the last coordinate leaves of the others",
    given=[HAS_MIXTURE[0], has_moments(n, X, M)],
    states=has_moments(n - 1, _left, _rest),
    instances=_MOMENTS,
    by=lambda: [
        at(n),
        use(expectations.residuals, G=Fn((theta, D), _last), a=_slopes(i), b=_slopes(k)),
        have(Eq(_slopes(k) * (_slopes(i) * M(n, n) - M(i, n)), 0), unfold(slopes)),
    ],
)
expected_surprise = step(
    "lib-normal-expected-surprise",
    "Under any law with the same second moments, the expected surprise is at most the normal entropy",
    given=[n >= 0, *JOINT_LAW, has_moments(n, X, M), det(n, M) <= exp(c)],
    states=[exists(_surprise), expected(_surprise) <= ceiling_at(n, c)],
    instances=_MOMENTS,
    by=lambda: [
        use(_regression),
        induction(
            n,
            0,
            when(
                n < 1,
                unfold(det(n, M)),
                have(c >= 0, because(1 <= exp(c))),
                use(expectations.constant, c=0),
                alike(_surprise, 0, unfold(_surprise)),
            ),
            when(
                n >= 1,
                use(_last_variance),
                use(_regression),
                have(
                    [exists(_before), expected(_before) <= ceiling_at(n - 1, c - _log_variance)],
                    at(_left, _rest, c - _log_variance),
                ),
                have([exists(_last**2), Eq(M(n, n), expected(_last**2))], at(n)),
                use(expectations.constant, c=_constant),
                added(_constant, _weight, _last**2),
                added(_constant + _weight * _last**2, 1, _before),
                alike(
                    _surprise, _constant + _weight * _last**2 + _before, unfold(_surprise), unfold(surprise)
                ),
            ),
            generalising=[X, M, c],
        ),
    ],
)
