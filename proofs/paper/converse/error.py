"""The mean squared error of the constrained estimate: (112) to (114).

The estimate is not known to be measurable in the design. So each bound on a mean over the design is stated
for every integrable function `error` below the conditional mean, which may itself be one.
"""

from .notation import *
from . import experiment
from .convexity import MODULUS, SQUARED_ERROR, error_by_score
from .experiment import HAS_CHANCE, HAS_TRACE, LABELS, bounded_logits, bounded_trace, logits_within, trace
from .instances import FIXED, SHORT
from .minimiser import mle_exists
from .score import SCORE_SQUARE, score_moment

SIZES = [N >= 1, J >= 1, POSITIVE_RADII]
ON_GOOD = [mu > 0, bounded_logits(design, r, N, J, B0), bounded_trace(design, N, J, tau)]
ON_BAD = [experiment.often_conditioned(design, N, J, mu, delta), experiment.rare_failure(r, N, J, delta, tau)]
_EVENT = experiment.conditioned(W, N, J, mu)
_GOOD, _BAD = SQUARED_ERROR * indicator(_EVENT), SQUARED_ERROR * (1 - indicator(_EVENT))
error = letter(function("error", W), r"\varepsilon")
_MEAN = Mean(W, design, error(W))
_NOTE = "Where the conditional error has a mean over the design, take it for ε."


def given_design(term: Any) -> Any:
    """The expectation over the parameter and the labels."""
    return Mean(theta, PRIOR, Mean(Y, LABELS, term))


def _below(term: Any) -> list[Any]:
    return [Integrable(*_MEAN.args), ForAll(W, Support(design, W), error(W) <= given_design(term))]


def _equal_to(term: Any) -> Instances:
    return Instances([example | {"error": Fn(W, given_design(term))} for example in SHORT.examples])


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
    given=[*SIZES, HAS_TRACE, *ON_GOOD, *_below(_GOOD)],
    states=_MEAN <= tau / (kappa(B0) * mu) ** 2 * J / N,
    instances=_equal_to(_GOOD),
    note=_NOTE,
    by=lambda: [
        use(prior_in_box),
        unfold(bounded_logits, bounded_trace),
        have(
            _MEAN <= _mean_trace / MODULUS**2,
            termwise(
                W, have(given_design(_GOOD) <= trace(W) / MODULUS**2, termwise(theta, use(_given_design)))
            ),
        ),
        because(_MEAN <= _mean_trace / MODULUS**2, _mean_trace <= tau * N * J, N >= 1, mu > 0),
    ],
)

_within_diameter = have(SQUARED_ERROR <= diameter(r, J), unfold(diameter, in_half_box), termwise(j))
_at_worst = have(
    given_design(_BAD) <= diameter(r, J) * (1 - indicator(_EVENT)),
    termwise((theta, Y), use(mle_exists, v=theta), _within_diameter),
)
bad_error = step(
    "eq-113",
    "The mean squared error on the other designs",
    given=[*SIZES, HAS_CHANCE, *ON_BAD, *_below(_BAD)],
    states=[_MEAN <= diameter(r, J) * delta, diameter(r, J) * delta <= tau * J / N],
    instances=_equal_to(_BAD),
    note=_NOTE,
    by=lambda: [
        use(prior_in_box),
        unfold(experiment.often_conditioned, experiment.rare_failure),
        have(_MEAN <= diameter(r, J) * (1 - Mean(W, design, indicator(_EVENT))), termwise(W, _at_worst)),
    ],
)


def _part(claim: Any, share: Any) -> list[Any]:
    conditional = given_design(SQUARED_ERROR * share)
    return [
        dominate(Mean(W, design, error(W) * share), W, error(W)),
        have(ForAll(W, [], Eq(conditional, given_design(SQUARED_ERROR) * share)), termwise((theta, Y))),
        use(claim, error=Fn(W, error(W) * share)),
    ]


_shares = indicator(_EVENT), 1 - indicator(_EVENT)
total_error = step(
    "eq-114",
    "The mean squared error of the estimate is of order J/N",
    given=[*SIZES, HAS_TRACE, HAS_CHANCE, *ON_GOOD, *ON_BAD, *_below(SQUARED_ERROR)],
    states=_MEAN <= constants.estimation_error(B0, mu, tau) * J / N,
    instances=_equal_to(SQUARED_ERROR),
    note=_NOTE,
    by=lambda: [
        *_part(good_error, _shares[0]),
        *_part(bad_error, _shares[1]),
        have(Eq(_MEAN, sum(Mean(W, design, error(W) * share) for share in _shares)), termwise(W)),
    ],
)
