"""Appendix G.3: the mean squared error (174) of the most likely amplitude."""

from lagreg.model.constants import RAY_TAIL_RATE, ray_error, ray_good_error

from ...vocabulary.notation import *
from ...library.probability.products import variances_add
from ..converse.experiment import row_logit, total_loss
from ..converse.minimiser import mle, mle_exists
from ..converse.notation import half_box, in_half_box
from ..memory.geometry import logit_bound
from ..mixture.ray import feature, ray_logit
from . import likelihood
from .energy import BAD_CHANCE, ENOUGH, TAIL, bad_inputs_are_rare, energy, good, good_energy
from .evaluators import error_value
from .likelihood import BOUNDED, DATA, ENERGY, FEATURE, KAPPA, allowed, ell, error_by_score, residuals, score

SIGNAL = T * r(1) ** 2
RAY = [envelope(r, B), r(1) > 0, T >= 1]
UNIT = Fn(j, 1)
PRIOR = half_box(UNIT, 1)
_MARKS = mark_law(on_ray(a, r), U, T)
# The ray is a logistic experiment whose design has one column and no offsets.
_DESIGN = Fn((i, j), j * feature(r, U, i))


def rays(*cases: tuple[list[Any], Any, int], **values: Any) -> Instances:
    """An instance for each triple (r, B, T)."""
    return Instances([{"r": radii, "B": bound, "T": horizon, **values} for radii, bound, horizon in cases])


SHORT = rays((["1/2", "1/4"], 1, 2), ([1], 1, 1), ([3], 3, 2), (["1/100"], "1/100", 1), a="1/5")
LONG = rays(([1], 1, 2000), ([3], 3, 600), (["1/2", "1/4"], 1, 8), ([2], 2, 1000), ([1], 1, 1), ([3], 3, 40))

estimate = define(
    "def-amplitude-estimate",
    "The amplitude in [−1/2, 1/2] that minimises (170)",
    "a_hat",
    (r, U, Y, T),
    mle(_DESIGN, Y, UNIT, T, 1)(1),
    latex=r"\widehat a",
)
ESTIMATE = estimate(r, U, Y, T)

estimate_is_best = step(
    "aux-amplitude-estimate",
    "The estimate lies in the interval, and no amplitude there is more likely",
    given=[allowed(a)],
    states=[allowed(ESTIMATE), ell(ESTIMATE) <= ell(a)],
    instances=DATA,
    by=lambda: [
        use(mle_exists, W=_DESIGN, r=UNIT, N=T, J=1, v=Fn(j, a)),
        have(
            ForAll(v, [], Eq(total_loss(_DESIGN, Y, v, T, 1), ell(v(1)))),
            unfold(total_loss, likelihood.negative_likelihood, loss, row_logit),
            termwise(t, peel(Sum(j, 1, 1, _DESIGN(t, j) * v(j)))),
        ),
        unfold(estimate, in_half_box),
    ],
)


def _score_moments() -> list[Any]:
    residual, coin = (sigma(a * FEATURE) - y) * FEATURE, Bernoulli(sigma(logit(on_ray(a, r), U, t)))
    return [
        have(Eq(_SCORE_MOMENT, Mean(Y, _MARKS, residuals(a) ** 2)), termwise(Y, use(likelihood.derivatives))),
        have(ForAll(t, [], Eq(Mean(y, coin, residual), 0)), use(ray_logit)),
        have(
            Sum(t, 1, T, Mean(y, coin, residual**2)) <= ENERGY / 4,
            unfold(energy),
            termwise(t, use(ray_logit)),
        ),
        use(variances_add, n=T, laws=Fn(t, coin), term=Fn((t, y), residual)),
        unfold(mark_law),
    ]


_SCORE_MOMENT = Mean(Y, _MARKS, score(a) ** 2)
score_moment = step(
    "eq-173",
    "Given the inputs, the score is centred, and its second moment is at most a quarter of the energy",
    given=[T >= 0],
    states=[_SCORE_MOMENT <= ENERGY / 4, Eq(Mean(Y, _MARKS, residuals(a)), 0)],
    note="In the second relation the score is written out.",
    instances=Instances(DATA.examples[1:]),
    by=_score_moments,
)

_ON_GOOD = Mean(Y, _MARKS, (ESTIMATE - a) ** 2 * indicator(good(r, U, T)))
_GOOD_ERROR = ray_good_error(B) / SIGNAL


def _on_the_good_event() -> list[Any]:
    squared = (ESTIMATE - a) ** 2 <= 4 * score(a) ** 2 / (KAPPA * ENERGY) ** 2
    by_score = have(
        squared, use(error_by_score, b=ESTIMATE), because(error_by_score.states.xreplace({b: ESTIMATE}))
    )
    bounds = chain(
        _ON_GOOD,
        ("<=", 4 * _SCORE_MOMENT / (KAPPA * ENERGY) ** 2, termwise(Y, use(estimate_is_best), by_score)),
        ("<=", _GOOD_ERROR, use(score_moment), because(SIGNAL > 0, ENOUGH, score_moment.states[0])),
    )
    return [
        have(SIGNAL > 0),
        when(Not(good(r, U, T)), have(Eq(_ON_GOOD, 0), termwise(Y))),
        have(in_box(r, r), unfold(envelope, in_box)),
        when(
            good(r, U, T), have(BOUNDED, unfold(feature), use(logit_bound, theta=r)), use(good_energy), bounds
        ),
    ]


good_error = step(
    "step-G.3-good-mse",
    "Given good inputs, the mean squared error is at most 4/(κ² T r_1²)",
    given=[*RAY, allowed(a)],
    states=ForAll(U, Support(signs(T), U), _ON_GOOD <= _GOOD_ERROR),
    instances=SHORT,
    by=_on_the_good_event,
)

first_radius = step(
    "aux-first-radius",
    "The first radius lies between 0 and B",
    given=[envelope(r, B)],
    states=[r(1) >= 0, r(1) <= B],
    instances=SHORT,
    by=lambda: [unfold(envelope), peel(Sum(j, 1, 1, r(j)))],
)
_PEAK = 1 / (RAY_TAIL_RATE * exp(1))
tail_is_small = step(
    "step-G.3-exp-bound",
    "The chance of bad inputs is of order 1/(T r_1²)",
    given=[envelope(r, B), T >= 0],
    states=SIGNAL * TAIL <= B**2 * _PEAK,
    instances=Instances([*LONG.examples[::-1], *rays(([1], 1, 32)).examples]),
    by=lambda: [use(first_radius), because(T * TAIL <= _PEAK, T >= 0, *first_radius.states)],
)


def risk(amplitude: Any) -> Any:
    """The mean squared error at one amplitude."""
    return Mean(U, signs(T), Mean(Y, mark_law(on_ray(amplitude, r), U, T), (ESTIMATE - amplitude) ** 2))


mean_error = define(
    "def-amplitude-error",
    "The mean squared error of the estimate, when the amplitude is uniform on [−1/2, 1/2]",
    "amplitude_error",
    (r, T),
    Mean(theta, PRIOR, risk(theta(1))),
    evaluator=error_value,
    instances=SHORT,
    latex=r"\mathbb{{E}}\left(\widehat a - a\right)^2",
)
# Bad inputs add at most their probability, since the interval has length 1.
_split = Le(Mean(Y, _MARKS, (ESTIMATE - a) ** 2), _ON_GOOD + indicator(Not(good(r, U, T))))
_GOOD_AND_BAD = termwise(U, have(_split, termwise(Y, use(estimate_is_best))), use(good_error))
_CHAIN = [mean_error(r, T) <= _GOOD_ERROR + TAIL, _GOOD_ERROR + TAIL <= ray_error(B) / SIGNAL]
error_bound = step(
    "eq-174",
    "The mean squared error is of order 1/(T r_1²)",
    given=RAY,
    states=_CHAIN,
    instances=LONG,
    note="The paper has one symbol for the two constants.",
    by=lambda: [
        use(bad_inputs_are_rare),
        have(ForAll(a, allowed(a), risk(a) <= _GOOD_ERROR + BAD_CHANCE), _GOOD_AND_BAD),
        have(_CHAIN[0], unfold(mean_error, half_box), termwise(theta, at(theta(1)))),
        use(tail_is_small),
    ],
)
