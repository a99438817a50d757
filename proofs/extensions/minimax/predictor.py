"""The flat-top mixture as a predictor of the source, for features whose moments are known."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...vocabulary.likelihood import source_mean
from . import score_step
from .flat_top import WINDOW, penalty
from .mixture import PRIORS, X, energy, evidence, flat, mixture_mass, reach, spread
from .score_step import FORWARD, OFFSETS, REACHES, STEPS, design_regret, lag_cost

design, samples = letter(function("design", U, t, j), "X"), letter(sequence("samples"), "W")
_GIVEN_INPUTS = {X: Fn((t, j), design(U, t, j)), logits: Fn(t, logit(theta, U, t))}
EXAMPLES = varied(
    score_step.EXAMPLES.examples[1]
    | {"design": Fn((U, t, j), feature(U, t, j)), "theta": v, "samples": [1], "kappa": "1/2", "V": 1}
)


def _mean(body: Any) -> Any:
    return over_inputs(body.xreplace(_GIVEN_INPUTS))


_unscaled = evidence(Fn((t, j), design(inputs(D), t, j)), spread, flat, reach, d, T, marks(D))
_mass = Mean(D, fair_paths(T), _unscaled)
flat_top_predictor = define(
    "def-flat-top-predictor",
    "The flat-top mixture, scaled up to a density",
    "Q_flat",
    (design, spread, flat, reach, d, T),
    Fn(D, _unscaled / _mass),
    latex=r"Q^{{\mathrm{{flat}}}}_{{{5}}}",
)
PREDICTOR = flat_top_predictor(design, spread, flat, reach, d, T)

_source, _marks = source(theta, T)(D), _mean(over_coins(score_step.LOG_RATIO))
_plain = log(_source) - log(_unscaled)
predictor_regret = step(
    "aux-predictor-regret",
    "It is a density, whose regret is at most the mean of that on a fixed design",
    given=[d >= 0, T >= 0, PRIORS],
    states=[density(fair_paths(T), PREDICTOR), regret(theta, PREDICTOR) <= _marks],
    instances=Instances([EXAMPLES.examples[0] | {"reach": [1]}]),
    by=lambda: [
        have(density(fair_paths(T), PREDICTOR), expand(Mean(D, fair_paths(T), _unscaled / _mass))),
        have(
            _mass <= 1,
            unfold(fair_paths, inputs, marks, path),
            termwise(U, use(mixture_mass, X=_GIVEN_INPUTS[X])),
        ),
        have(
            regret(theta, PREDICTOR) <= Mean(D, fair_paths(T), _source * _plain),
            unfold(kl, flat_top_predictor),
        ),
        use(source_mean, f=Fn(D, _plain)),
        unfold(source, mark_law, coins, inputs, marks, path),
    ],
)

# Coordinate j is seen in samples(j) rounds' worth of features, which are orthogonal and bounded by b.
_squares, _fisher = Sum(t, 1, T, X(t, j) ** 2), _mean(score_step.FISHER)
_SEEN = [Eq(_mean(_squares), samples(j)), kappa * samples(j) <= 4 * _fisher]
_offsets, _steps = Sum(j, 1, d, samples(j) * OFFSETS(j) ** 2), Sum(j, 1, d, (samples(j) * STEPS(j)) ** 2)
FEATURES = [
    ForAll(U, Support(signs(T), U), [each.xreplace(_GIVEN_INPUTS) for each in score_step.LINEAR]),
    each_lag(_SEEN, d),
    _mean(score_step.MISFIT) <= _offsets,
    _mean(score_step.OVERLAPS) <= _steps + V * Sum(j, 1, d, STEPS(j)) ** 2,
]
_usual = spread(j) ** 2 * samples(j) / 4
_in_rounds = OFFSETS(j) ** 2 / 8 - kappa * STEPS(j) / 4 + samples(j) * STEPS(j) ** 2 / 32
LAG_TOTAL = lag_cost(_usual) + samples(j) * _in_rounds

_extra = (1 / (1 + _usual) + score_step.gain(j) ** 2) * spread(j) ** 2 / 8
_lag = lag_cost(energy(j)) - STEPS(j) * score_step.FISHER
mean_lag = step(
    "aux-predictor-concave",
    "The cost of a coordinate is concave in the curvature",
    given=[flat(j) >= 0, STEPS(j) >= 0, *_SEEN],
    states=_mean(_lag) <= lag_cost(_usual) - STEPS(j) * kappa * samples(j) / 4,
    instances=EXAMPLES,
    by=lambda: [
        have(
            _mean(_lag) <= lag_cost(_usual) + _extra * (_mean(_squares) - samples(j)) - STEPS(j) * _fisher,
            unfold(penalty),
            termwise(U),
        )
    ],
)

_lags, _by_round = _mean(Sum(j, 1, d, _lag)), _mean(score_step.MISFIT) / 8 + _mean(score_step.OVERLAPS) / 32
mean_regret = step(
    "aux-predictor-mean",
    "Averaged over the inputs, the regret is a sum over the coordinates, and their coupling",
    given=[T >= 0, d >= 0, *FEATURES, PRIORS, FORWARD, REACHES, *WINDOW],
    states=regret(theta, PREDICTOR) <= Sum(j, 1, d, LAG_TOTAL) + bounds.coupling(Sum(j, 1, d, STEPS(j)), V),
    instances=EXAMPLES,
    by=lambda: [
        chain(
            regret(theta, PREDICTOR),
            ("<=", _marks, use(predictor_regret)),
            ("<=", _lags + _by_round, termwise(U, use_at(design_regret, _GIVEN_INPUTS))),
        ),
        swap(_lags),
        have(
            Sum(j, 1, d, _mean(_lag)) + _offsets / 8 + _steps / 32 <= Sum(j, 1, d, LAG_TOTAL),
            termwise(j, use(mean_lag)),
        ),
    ],
)
