"""The mean squared error of the constrained estimate: (112) to (114)."""

from lagreg.model.constants import estimation_error

from .notation import *
from .convexity import MODULUS, SQUARED_ERROR, error_by_score, squared_distance
from .experiment import (
    FINITE_DESIGN,
    LABELS,
    bounded_logits,
    bounded_trace,
    conditioned,
    logits_within,
    often_conditioned,
    rare_failure,
    trace,
)
from .instances import FIXED, SHORT
from .minimiser import MLE, mle_exists
from .score import SCORE_SQUARE, score_moment

SIZES = [N >= 1, J >= 1, POSITIVE_RADII]
ON_GOOD = [mu > 0, bounded_logits(design, r, N, J, B0), bounded_trace(design, N, J, tau)]
ON_BAD = [often_conditioned(design, N, J, mu, delta), rare_failure(r, N, J, delta, tau)]
_EVENT = conditioned(W, N, J, mu)
_GOOD, _BAD = SQUARED_ERROR * indicator(_EVENT), SQUARED_ERROR * (1 - indicator(_EVENT))


def expected(term: Any) -> Any:
    """The expectation over the parameter, the design and the labels."""
    return Mean(theta, PRIOR, Mean(W, design, Mean(Y, LABELS, term)))


prior_in_box = step(
    "aux-prior-in-half-box",
    "The uniform prior lives on the half box",
    given=[POSITIVE_RADII],
    states=ForAll(theta, Support(PRIOR, theta), in_half_box(theta, r, J)),
    instances=Instances(FIXED.examples[:2]),
    by=lambda: [unfold(half_box, in_half_box)],
)

_given_design = step(
    "aux-error-given-design",
    "Given the design and the parameter, the trace bounds the error on the good event",
    given=[*SIZES, mu > 0, logits_within(W, r, N, J, B0), in_half_box(theta, r, J)],
    states=Mean(Y, LABELS, _GOOD) <= trace(W) / MODULUS**2,
    instances=Instances(FIXED.examples[:3]),
    by=lambda: [
        use(score_moment),
        have(
            Mean(Y, LABELS, _GOOD) <= 4 * Mean(Y, LABELS, SCORE_SQUARE) / MODULUS**2,
            termwise(Y, when(_EVENT, use(error_by_score))),
        ),
    ],
)

_mean_trace = Mean(W, design, trace(W))
good_error = step(
    "eq-112",
    "The mean squared error on well conditioned designs",
    given=[*SIZES, *ON_GOOD, FINITE_DESIGN],
    states=expected(_GOOD) <= tau / (kappa(B0) * mu) ** 2 * J / N,
    instances=SHORT,
    by=lambda: [
        use(prior_in_box),
        unfold(bounded_logits, bounded_trace),
        have(expected(_GOOD) <= _mean_trace / MODULUS**2, termwise((theta, W), use(_given_design))),
        because(expected(_GOOD) <= _mean_trace / MODULUS**2, _mean_trace <= tau * N * J, N >= 1, mu > 0),
    ],
)

_within_diameter = step(
    "aux-within-diameter",
    "Two points of the half box are no farther apart than its diameter",
    given=[in_half_box(v, r, J), in_half_box(theta, r, J)],
    states=squared_distance(v) <= diameter(r, J),
    instances=FIXED,
    by=lambda: [
        unfold(diameter, in_half_box),
        termwise(j, because(Le(Abs(v(j)), r(j) / 2), Le(Abs(theta(j)), r(j) / 2))),
    ],
)
_by_chance = diameter(r, J) * (1 - Mean(W, design, indicator(_EVENT)))
bad_error = step(
    "eq-113",
    "The mean squared error on the other designs",
    given=[*SIZES, *ON_BAD, FINITE_DESIGN],
    states=[expected(_BAD) <= diameter(r, J) * delta, diameter(r, J) * delta <= tau * J / N],
    instances=SHORT,
    by=lambda: [
        use(prior_in_box),
        unfold(often_conditioned, rare_failure),
        have(
            expected(_BAD) <= _by_chance,
            termwise((theta, W, Y), use(mle_exists, v=theta), use(_within_diameter, v=MLE)),
        ),
    ],
)

total_error = step(
    "eq-114",
    "The mean squared error of the estimate is of order J/N",
    given=[*SIZES, *ON_GOOD, *ON_BAD, FINITE_DESIGN],
    states=expected(SQUARED_ERROR) <= estimation_error(B0, mu, tau) * J / N,
    instances=SHORT,
    by=lambda: [
        have(Eq(expected(SQUARED_ERROR), expected(_GOOD) + expected(_BAD)), termwise((theta, W, Y))),
        use(good_error),
        use(bad_error),
    ],
)
