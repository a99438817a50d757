"""The normal law with given second moments, a coordinate at a time: its mass, and its expected surprise."""

from .notation import *
from ..matrices.elimination import by_pivot, det, schur
from ..matrices.notation import MATRICES, M, entrywise, g, w, with_values
from ..reals.gaussian import gaussian_integral
from . import expectations, subdensities
from .expectations import JOINT, JOINT_LAW, SECOND_MOMENTS, X, added, exists, expected, has_moments
from .subdensities import box, interval, plus, q, subdensity

surprise = define(
    "def-normal-surprise-line",
    "Minus the logarithm of the density at x of the centred normal law with variance exp(s)",
    "line_surprise",
    (x, s),
    (exp(-s) * x**2 + log(2 * pi) + s) / 2,
    latex=r"L\left({0}; {1}\right)",
)
_line, _bell, _reach = exp(-surprise(c + x, s)), exp(-exp(-s) * (x + c) ** 2 / 2), Abs(c) + b
_height, _part = exp(-(log(2 * pi) + s) / 2), Integral(x, -b / 2, b / 2, _bell)
_line_mass = step(
    "lib-normal-mass",
    "A normal density has mass at most 1 on an interval",
    given=[b > 0],
    states=b * Mean(x, interval(b), _line) <= 1,
    instances=Instances([{"b": 4, "c": "1/3", "s": "1/2"}]),
    by=lambda: [
        peel(Mean(x, interval(b), _line)),
        use(gaussian_integral, W=exp(-s), mu=-c, K=_reach),
        have(Eq(Integral(x, -b / 2, b / 2, _line), _height * _part)),
        have(_part <= Integral(x, -c - _reach, -c + _reach, _bell), termwise(x)),
        have(_height * _part <= 1, because(_part <= sqrt(2 * pi / exp(-s)))),
    ],
)


def residual(vector: Any, slopes: Any) -> Any:
    """What is left of the vector once these multiples of coordinate n are taken off."""
    return Fn(i, vector(i) - slopes(i) * vector(n))


# For each value of the last coordinate, the others range over a box with another centre.
_extended = Fn(v, exp(-surprise(v(n), s)) * q(residual(v, g)))
_weighed, _centre = exp(-surprise(u(n) + x, s)), Fn(i, u(i) - g(i) * (u(n) + x))
_side, _sides, _point = interval(w(n)), box(n - 1, w), plus(u, subdensities.with_last(v, x))
_sheared = _weighed * q(plus(_centre, v))
_slice = Mean(v, _sides, _sheared)
_one_more = step(
    "lib-subdensity-normal-coordinate",
    "A normal last coordinate, and a subdensity of what is left of the others, make a subdensity",
    given=[n >= 1, Continuous(q), subdensity(n - 1, q)],
    states=[subdensity(n, _extended), Continuous(_extended)],
    instances=Instances(subdensities.BELLS.examples[:1]),
    by=lambda: [
        subdensities.is_subdensity(
            _extended,
            [have(q(residual(v, g)) >= 0, unfold(subdensity))],
            [have(Eq(u(n), v(n))), use(subdensities.local, n=n - 1, u=residual(u, g), v=residual(v, g))],
            [
                subdensities.last_width(w),
                peel(subdensities.on_box(n, _extended)),
                swap(by_last := Mean(v, _sides, Mean(x, _side, _sheared))),
                have(
                    Eq(Mean(v, _sides, Mean(x, _side, _extended(_point))), by_last),
                    termwise(
                        (v, x), use(subdensities.local, n=n - 1, u=residual(_point, g), v=plus(_centre, v))
                    ),
                ),
                have(
                    subdensities.volume(n - 1, w) * Mean(x, _side, _slice) <= Mean(x, _side, _weighed),
                    termwise(x, use(subdensities.on_a_box, n=n - 1, u=_centre), expand(_slice)),
                ),
                use(_line_mass, b=w(n), c=u(n)),
            ],
        )
    ],
)

slopes = define(
    "def-regression-slopes",
    "The slopes of the coordinates on the last one, if their second moments are M",
    "slopes",
    (n, M),
    Fn(i, If(M(n, n) > 0, M(i, n) / M(n, n), 0)),
    latex=r"\beta^{{({0})}}\left({1}\right)",
)
_slopes = slopes(n, M)
_rest = Fn((i, k), M(i, k) - _slopes(i) * M(n, k))
log_variance = define(
    "def-last-log-variance",
    "The logarithm of the last variance. If that is 0, one that keeps the determinant below exp(c)",
    "log_variance",
    (n, M, c),
    If(M(n, n) > 0, log(M(n, n)), c - Abs(det(n - 1, _rest))),
    latex=r"\lambda_{{{0}}}\left({1}, {2}\right)",
)
_log_variance = log_variance(n, M, c)
_earlier_law = n - 1, _rest, c - _log_variance
normal_surprise = define(
    "def-normal-surprise",
    "Minus the logarithm of the density at v of the centred normal law with covariance M",
    "surprise",
    (n, M, c, v),
    lambda name: If(n <= 0, 0, surprise(v(n), _log_variance) + name(*_earlier_law, residual(v, _slopes))),
    latex=r"L_{{{0}}}\left({3}; {1}, {2}\right)",
    note="A singular M has no density. It is then widened, to a determinant of at most exp(c).",
)
NORMAL = Fn(v, exp(-normal_surprise(n, M, c, v)))
_earlier = Fn(v, exp(-normal_surprise(*_earlier_law, v)))
_factored = Fn(v, exp(-surprise(v(n), _log_variance)) * _earlier(residual(v, _slopes)))
is_subdensity = step(
    "lib-normal-subdensity",
    "A normal density has mass at most 1",
    given=[n >= 0],
    states=[subdensity(n, NORMAL), Continuous(NORMAL)],
    instances=Instances([{"n": 2, "M": rows, "c": 1} for rows in ([[2, 1], [1, 3]], [[1, 0], [0, 0]])]),
    by=lambda: [
        induction(
            n,
            0,
            when(
                n < 1,
                subdensities.is_subdensity(Fn(v, 1), [], [], [peel(subdensities.log_volume(n, w))]),
                have(Continuous(Fn(v, 1))),
                extensional(NORMAL, Fn(v, 1), v, unfold(normal_surprise(n, M, c, v))),
            ),
            when(
                n >= 1,
                have([subdensity(n - 1, _earlier), Continuous(_earlier)], at(_rest, c - _log_variance)),
                use(_one_more, q=_earlier, s=_log_variance, g=_slopes),
                extensional(NORMAL, _factored, v, unfold(normal_surprise(n, M, c, v))),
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
_before = normal_surprise(*_earlier_law, residual(_vector, _slopes))
_weight, _constant = exp(-_log_variance) / 2, (log(2 * pi) + _log_variance) / 2


def _surprise_is(value: Any, *rules: Any) -> Any:
    return extensional(
        Fn((theta, D), _surprise), Fn((theta, D), value), (theta, D), unfold(_surprise), *rules
    )


def ceiling_at(size: Any, log_determinant: Any) -> Any:
    """The entropy of a normal law."""
    return (size * (log(2 * pi) + 1) + log_determinant) / 2


_own, _product = _constant + _weight * _last**2, _left(theta, D, i) * _left(theta, D, k)
_regression = step(
    "lib-regression-moments",
    "The second moments of what the last coordinate leaves of the others",
    given=[n >= 1, HAS_MIXTURE[0], has_moments(*JOINT, n, X, M)],
    states=[has_moments(*JOINT, n - 1, _left, _rest), exists(_last**2), Eq(M(n, n), expected(_last**2))],
    instances=SECOND_MOMENTS,
    by=lambda: [
        unfold(has_moments),
        at(n),
        have(
            entrywise(n - 1, [exists(_product), Eq(_rest(i, k), expected(_product))]),
            use(expectations.residuals, G=Fn((theta, D), _last), a=_slopes(i), b=_slopes(k)),
            have(Eq(_slopes(k) * (_slopes(i) * M(n, n) - M(i, n)), 0), unfold(slopes)),
        ),
    ],
)
expected_surprise = step(
    "lib-normal-expected-surprise",
    "Under any law with the same second moments, the expected surprise is at most the normal entropy",
    given=[n >= 0, *JOINT_LAW, has_moments(*JOINT, n, X, M), det(n, M) <= exp(c)],
    states=[exists(_surprise), expected(_surprise) <= ceiling_at(n, c)],
    instances=SECOND_MOMENTS,
    by=lambda: [
        induction(
            n,
            0,
            when(n < 1, unfold(det(n, M)), use(expectations.constant, c=0), _surprise_is(0)),
            when(
                n >= 1,
                use(_last_variance),
                use(_regression),
                use(expectations.constant, c=_constant),
                added(_constant, _weight, _last**2),
                added(_own, 1, _before),
                _surprise_is(_own + _before, unfold(surprise)),
            ),
            generalising=[X, M, c],
        )
    ],
)
