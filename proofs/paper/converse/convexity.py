"""Strong convexity of the negative log likelihood, and the error of its minimiser: (107) to (109)."""

from .notation import *
from ...library.convexity import taylor
from ...library.matrices.forms import gram_form, scalar_form
from ..memory.curvature import curvature_floor, slope
from .experiment import conditioned, logits_within, row_logit, total_loss
from .instances import FIXED
from .minimiser import LOSS, MLE, mle_exists
from .score import LOGIT, RESIDUAL, SCORE, SCORE_SQUARE, moved, reading, score_sum

MODULUS = kappa(B0) * mu * N
_BOUNDED = [logits_within(W, r, N, J, B0), in_half_box(theta, r, J)]
GOOD_DESIGN = [*_BOUNDED, conditioned(W, N, J, mu)]


def _curvature(point: Any, direction: Any) -> Any:
    return Sum(i, 1, N, slope(row_logit(W, point, J, i)) * reading(direction) ** 2)


_second = Derivative(x, 0, Derivative(y, x, total_loss(W, Y, moved(y), N, J)))
_chance = exp(LOGIT) / (1 + exp(LOGIT))
_as_computed = Sum(i, 1, N, (_chance - _chance**2) * reading(w) ** 2)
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
        have(Eq(_second, _as_computed)),
        have(Eq(_as_computed, _curvature(theta, w))),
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

SQUARED_ERROR, _step = Sum(j, 1, J, (MLE(j) - theta(j)) ** 2), Fn(j, MLE(j) - theta(j))
_on_the_way = moved(s, _step)
shorthand(r"\left\|\widehat{\Theta} - \theta\right\|_2^2", SQUARED_ERROR)
shorthand(r"\left\|\nabla\ell_N\left(\theta\right)\right\|_2^2", SCORE_SQUARE)
_floor, _speed = MODULUS * SQUARED_ERROR, reading(_step)
_ALONG = (
    lambda length: Sum(i, 1, N, loss(LOGIT + length * _speed, Y(i))),
    lambda length: Sum(i, 1, N, (sigma(LOGIT + length * _speed) - Y(i)) * _speed),
    lambda length: Sum(i, 1, N, slope(LOGIT + length * _speed) * _speed**2),
)


def _linear(length: Any) -> Any:
    return have(
        Eq(row_logit(W, moved(length, _step), J, i), LOGIT + length * _speed), unfold(row_logit), termwise(j)
    )


def _curved() -> list[Any]:
    """The curvature is at least m along a segment of the half box."""
    return [
        have(in_half_box(_on_the_way, r, J), unfold(in_half_box)),
        have(Eq(_ALONG[2](s), _curvature(_on_the_way, _step)), termwise(i, _linear(s))),
        have(
            mu * N * SQUARED_ERROR <= quadratic(J, gram(N, W), _step),
            unfold(conditioned, loewner),
            use(scalar_form, n=J, c=mu * N, v=_step),
        ),
        use(hessian, theta=_on_the_way, w=_step),
    ]


_tangent = Sum(j, 1, J, SCORE(j) * (MLE(j) - theta(j)))
_products = Sum(j, 1, J, Sum(i, 1, N, RESIDUAL * W(i, j) * _step(j)))
_column = Eq(Sum(i, 1, N, RESIDUAL * W(i, j)) * _step(j), _products.args[3])
comparison = step(
    "eq-108",
    "The estimate is no less likely than the truth, so strong convexity confines it",
    given=[J >= 1, POSITIVE_RADII, *GOOD_DESIGN],
    states=Le(_tangent + MODULUS / 2 * SQUARED_ERROR, 0),
    instances=Instances(FIXED.examples[:3]),
    by=lambda: [
        use(mle_exists, v=theta),
        taylor.above(_ALONG, 0, 1, _floor, *_curved()),
        have(Eq(_tangent, _products), termwise(j, use(score_sum, i=1), have(_column, termwise(i)))),
        swap(_ALONG[1](0)),
        unfold(total_loss),
        have(Eq(LOSS(MLE), _ALONG[0](1)), termwise(i, _linear(1))),
    ],
)

_square = 4 * SCORE_SQUARE + 4 * MODULUS * _tangent + MODULUS**2 * SQUARED_ERROR
_by_score = SQUARED_ERROR <= 4 * SCORE_SQUARE / MODULUS**2
_REASONS = [Le(0, _square), comparison.states, mu > 0, N >= 1]
error_by_score = step(
    "eq-109",
    "On a well conditioned design the error is at most twice the score over the modulus of convexity",
    given=[J >= 1, POSITIVE_RADII, N >= 1, *GOOD_DESIGN, mu > 0],
    states=[sqrt(SQUARED_ERROR) <= 2 * sqrt(SCORE_SQUARE) / MODULUS, _by_score],
    instances=FIXED,
    by=lambda: [use(comparison), have(_by_score, have(Le(0, _square), termwise(j)), because(*_REASONS))],
)
