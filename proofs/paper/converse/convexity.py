"""Strong convexity of the negative log likelihood, and the error of its minimiser: (107) to (109)."""

from .notation import *
from ...library.matrices.forms import gram_form, scalar_form
from ..memory.curvature import curvature_floor, slope
from .experiment import conditioned, logits_within, row_logit, total_loss
from .instances import FIXED
from .minimiser import LOSS, MLE, mle_exists
from .score import LOGIT, RESIDUAL, SCORE, SCORE_SQUARE, moved, reading, score_sum

MODULUS = kappa(B0) * mu * N
_BOUNDED = [logits_within(W, r, N, J, B0), in_half_box(theta, r, J)]
GOOD_DESIGN = [N >= 1, *_BOUNDED, conditioned(W, N, J, mu)]


def squared_distance(point: Any) -> Any:
    """‖point − θ‖²."""
    return Sum(j, 1, J, (point(j) - theta(j)) ** 2)


def _curvature(point: Any, direction: Any) -> Any:
    return Sum(i, 1, N, slope(row_logit(W, point, J, i)) * reading(direction) ** 2)


_second = Derivative(x, 0, Derivative(y, x, total_loss(W, Y, moved(y), N, J)))
_odds = exp(LOGIT)
_as_computed = Sum(
    i, 1, N, _odds / (1 + _odds) * reading(w) ** 2 - _odds**2 / (1 + _odds) ** 2 * reading(w) ** 2
)
_slope_by_odds = step(
    "aux-slope-by-odds",
    "The slope of the logistic function, in the odds",
    states=Eq(slope(z), exp(z) / (1 + exp(z)) - exp(2 * z) / (1 + exp(z)) ** 2),
    by=lambda: [unfold(sigma)],
)
hessian = step(
    "eq-107",
    "The Hessian is at least κ times the Gram matrix",
    given=_BOUNDED,
    states=[
        Eq(_second, _curvature(theta, w)),
        _curvature(theta, w) >= kappa(B0) * quadratic(J, gram(N, W), w),
    ],
    instances=FIXED,
    note="Both matrices are read as quadratic forms, in any direction w and at any point θ of the half box.",
    by=lambda: [
        have(Eq(_second, _as_computed), unfold(total_loss, loss, psi, row_logit), differentiate(_second)),
        have(Eq(_as_computed, _curvature(theta, w)), termwise(i, use(_slope_by_odds, z=LOGIT))),
        use(gram_form, n=J, Z=W, v=w),
        have(
            _curvature(theta, w) >= kappa(B0) * Sum(i, 1, N, reading(w) ** 2),
            termwise(
                i,
                have(Le(Abs(LOGIT), B0), unfold(logits_within)),
                use(curvature_floor, B=B0, z=LOGIT),
                because(kappa(B0) <= slope(LOGIT)),
            ),
        ),
    ],
)

_between = eta(i) + s * weight(i)
_remainder = Integral(s, 0, 1, (1 - s) * Sum(i, 1, N, slope(_between) * weight(i) ** 2))


def _losses(length: Any) -> Any:
    return Sum(i, 1, N, loss(eta(i) + length * weight(i), Y(i)))


def _slopes(length: Any) -> Any:
    return Sum(i, 1, N, (sigma(eta(i) + length * weight(i)) - Y(i)) * weight(i))


taylor = step(
    "aux-total-loss-taylor",
    "Taylor's formula for a sum of log losses whose logits move along a segment",
    states=Eq(_losses(1), _losses(0) + _slopes(0) + _remainder),
    instances=Instances(
        [{"N": size, "eta": ["1/2", -1], "weight": [1, "-1/2"], "Y": [1, 0]} for size in (2, 1)]
    ),
    by=lambda: [
        unfold(loss, psi, sigma),
        integrate(_remainder, s, (1 - s) * _slopes(s) + _losses(s), termwise(i)),
    ],
)

_step = Fn(j, v(j) - theta(j))
_on_the_way = moved(s, _step)
_segment = step(
    "aux-logit-on-segment",
    "A logit is linear along a segment",
    states=Eq(row_logit(W, moved(s), J, i), LOGIT + s * reading(w)),
    instances=Instances([{**example, "s": "1/3"} for example in FIXED.examples]),
    by=lambda: [unfold(row_logit), termwise(j)],
)
_bending = Sum(i, 1, N, slope(LOGIT + s * reading(_step)) * reading(_step) ** 2)
_floor = MODULUS * squared_distance(v)
curved_on_segment = step(
    "aux-curved-on-segment",
    "On a well conditioned design the curvature is at least m along a segment of the half box",
    given=[*GOOD_DESIGN, in_half_box(v, r, J), s >= 0, s <= 1],
    states=_bending >= _floor,
    instances=_segment.instances,
    by=lambda: [
        have(
            in_half_box(_on_the_way, r, J),
            unfold(in_half_box),
            have(
                ForAll(j, [j >= 1, j <= J], Le(Abs(_on_the_way(j)), r(j) / 2)),
                because(Le(Abs(v(j)), r(j) / 2), Le(Abs(theta(j)), r(j) / 2), s >= 0, s <= 1),
            ),
        ),
        have(Eq(_bending, _curvature(_on_the_way, _step)), termwise(i, use(_segment, w=_step))),
        have(
            mu * N * squared_distance(v) <= quadratic(J, gram(N, W), _step),
            unfold(conditioned, loewner),
            use(scalar_form, n=J, c=mu * N, v=_step),
        ),
        use(hessian, theta=_on_the_way, w=_step),
    ],
)


def _tangent(point: Any) -> Any:
    return Sum(j, 1, J, SCORE(j) * (point(j) - theta(j)))


_first_order = Sum(i, 1, N, RESIDUAL * reading(_step))
_product = RESIDUAL * W(i, j) * _step(j)
_weights = Integral(s, 0, 1, 1 - s)
strong_convexity = step(
    "aux-strong-convexity",
    "On a well conditioned design the negative log likelihood is m-strongly convex on the half box",
    given=[*GOOD_DESIGN, in_half_box(v, r, J)],
    states=LOSS(v) >= LOSS(theta) + _tangent(v) + _floor / 2,
    instances=FIXED,
    by=lambda: [
        have(
            Eq(_tangent(v), _first_order),
            swap(_first_order),
            have(
                Eq(_tangent(v), Sum(j, 1, J, Sum(i, 1, N, _product))),
                termwise(
                    j,
                    use(score_sum, i=1),
                    have(
                        Eq(Sum(i, 1, N, RESIDUAL * W(i, j)) * _step(j), Sum(i, 1, N, _product)), termwise(i)
                    ),
                ),
            ),
        ),
        have(
            Integral(s, 0, 1, (1 - s) * _bending) >= _floor / 2,
            integrate(_weights, s, s - s**2 / 2),
            have(
                Integral(s, 0, 1, (1 - s) * _bending) >= _floor * _weights,
                termwise(s, use(curved_on_segment)),
            ),
        ),
        unfold(total_loss),
        have(
            Eq(LOSS(v), Sum(i, 1, N, loss(LOGIT + reading(_step), Y(i)))),
            termwise(i, use(_segment, w=_step, s=1)),
        ),
        use(taylor, eta=Fn(i, LOGIT), weight=Fn(i, reading(_step))),
    ],
)

SQUARED_ERROR = squared_distance(MLE)
comparison = step(
    "eq-108",
    "The estimate is no less likely than the truth, so strong convexity confines it",
    given=[J >= 1, POSITIVE_RADII, *GOOD_DESIGN],
    states=Le(_tangent(MLE) + MODULUS / 2 * SQUARED_ERROR, 0),
    instances=FIXED,
    by=lambda: [use(mle_exists, v=theta), use(strong_convexity, v=MLE)],
)

_confined = step(
    "aux-confined-by-gradient",
    "Where a tangent plus c/2 times the squared length is not positive, the length is at most 2‖w‖/c",
    given=[c > 0, Le(Sum(j, 1, J, w(j) * v(j)) + c / 2 * Sum(j, 1, J, v(j) ** 2), 0)],
    states=Sum(j, 1, J, v(j) ** 2) <= 4 * Sum(j, 1, J, w(j) ** 2) / c**2,
    instances=Instances(
        [{"J": 2, "c": 1, "w": [2, 1], "v": [-3, -1]}, {"J": 1, "c": 2, "w": [1], "v": [-1]}]
    ),
    by=lambda: [
        have(
            Le(
                0,
                4 * Sum(j, 1, J, w(j) ** 2)
                + 4 * c * Sum(j, 1, J, w(j) * v(j))
                + c**2 * Sum(j, 1, J, v(j) ** 2),
            ),
            termwise(j),
        )
    ],
)
error_by_score = step(
    "eq-109",
    "On a well conditioned design the error is at most twice the score over m",
    given=[J >= 1, POSITIVE_RADII, *GOOD_DESIGN, mu > 0],
    states=[
        sqrt(SQUARED_ERROR) <= 2 * sqrt(SCORE_SQUARE) / MODULUS,
        SQUARED_ERROR <= 4 * SCORE_SQUARE / MODULUS**2,
    ],
    instances=FIXED,
    by=lambda: [
        have(MODULUS > 0, because(mu > 0, N >= 1)),
        use(comparison),
        use(_confined, c=MODULUS, w=SCORE, v=Fn(j, MLE(j) - theta(j))),
    ],
)
