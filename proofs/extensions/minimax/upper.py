"""The upper end of the bracket for the box, whose coordinates are the lags."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...paper.memory.geometry import lag_count, lag_weights, orthogonality
from ...vocabulary.minimax_bounds import minimax_at_most, minimax_nonnegative
from . import tuning
from .mixture import flat
from .moments import SEQUENCES, feature_square, inputs_are_signs, logit_by_feature, root_deviations
from .predictor import FEATURES, design, samples
from .ray_energy import mean_energy
from .scalars import slope_tangent
from .score_step import OFFSETS, STEPS
from .symmetry import overlap, pair_orthogonality
from .tuning import TUNED, extent, omega

_present, _slope = Sum(t, 1, T, feature(U, t, j) ** 2), slope(logit(theta, U, t))
_fisher = over_inputs(Sum(t, 1, T, feature(U, t, j) ** 2 * _slope))
_count = Sum(t, 1, T, indicator(j <= t))
_curvature, _is_present = bounds.mean_curvature(q), [use(inputs_are_signs), use(feature_square)]
lag_information = step(
    "aux-upper-information",
    "Lag j is seen in n_j rounds, in each of which the mean of 4σ′ is at least exp(−q/4)",
    given=[j >= 1, inner(theta, theta, T) <= q, kappa <= _curvature],
    states=[Eq(over_inputs(_present), rounds(T, j)), kappa * rounds(T, j) <= 4 * _fisher],
    instances=varied(SEQUENCES.examples[0] | {"q": 1, "kappa": "1/2"}, {"j": 1}),
    by=lambda: [
        use(lag_count),
        have(Eq(over_inputs(_present), _count), termwise((U, t), *_is_present)),
        have(
            ForAll(t, [t >= 1, t <= T], kappa <= 4 * over_inputs(_slope)),
            have(
                _curvature * (1 + (q - over_inputs(logit(theta, U, t) ** 2)) / 4) <= 4 * over_inputs(_slope),
                termwise(U, use(slope_tangent, z=logit(theta, U, t))),
            ),
            use(orthogonality),
            have(inner(theta, theta, t) <= inner(theta, theta, T)),
        ),
        chain(
            _fisher,
            ("==", over_inputs(Sum(t, 1, T, indicator(j <= t) * _slope)), termwise((U, t), *_is_present)),
            ("==", Sum(t, 1, T, over_inputs(indicator(j <= t) * _slope))),
            (">=", kappa * _count / 4, termwise(t, when(j <= t, simplify()), when(j > t, simplify()))),
        ),
    ],
)

_misfit = over_inputs(Sum(t, 1, T, Sum(j, 1, T, v(j) * feature(U, t, j)) ** 2))
_squares = Sum(t, 1, T, logit(v, U, t) ** 2)
misfit = step(
    "aux-upper-misfit",
    "The features of the lags are orthogonal",
    states=Eq(_misfit, Sum(j, 1, T, rounds(T, j) * v(j) ** 2)),
    instances=SEQUENCES,
    by=lambda: [
        chain(
            _misfit,
            ("==", over_inputs(_squares), termwise((U, t), use(logit_by_feature, theta=v))),
            ("==", total_information(v, T), use(mean_energy, r=v)),
        ),
        unfold(total_information, scale),
    ],
)

_steps, _square = Sum(j, 1, T, f(j)), overlap(f) ** 2
_shared = Sum(j, 1, T, indicator(j <= t) * indicator(j <= tau) * f(j) ** 2)
_by_lag = Sum(j, 1, tau, rounds(T, j) * f(j) ** 2)
_all_pairs = over_inputs(Sum(tau, 1, T, Sum(t, 1, T, _square)))


def _one_round() -> Any:
    """A round overlaps itself by at most the sum of the steps, and the others as signs do."""
    own = have([sign * overlap(f) <= _steps for sign in (1, -1)], termwise(k, use(feature_square, j=k)))
    cases = [
        when(tau < t, use(pair_orthogonality, theta=f)),
        when(t < tau, use(pair_orthogonality, theta=f, t=tau, tau=t)),
        when(Eq(t, tau), have(over_inputs(_square) <= _steps**2, termwise(U, use(inputs_are_signs), own))),
    ]
    of_lag = Sum(t, 1, T, _shared.args[-1])
    return chain(
        Sum(t, 1, T, over_inputs(_square)),
        ("<=", Sum(t, tau, tau, _steps**2) + Sum(t, 1, T, _shared), termwise(t, *cases)),
        ("==", _steps**2 + Sum(j, 1, T, of_lag), swap(Sum(t, 1, T, _shared))),
        ("==", _steps**2 + _by_lag, termwise(j, use(lag_count), expand(of_lag))),
    )


overlaps = step(
    "aux-upper-overlaps",
    "The mean square overlap of all pairs of rounds",
    given=[each_lag(f(j) >= 0)],
    states=_all_pairs <= Sum(j, 1, T, rounds(T, j) ** 2 * f(j) ** 2) + T * _steps**2,
    instances=varied({"T": 3, "f": [1, "1/2", 2]}, {"T": 1}),
    by=lambda: [
        chain(
            _all_pairs,
            ("==", Sum(tau, 1, T, Sum(t, 1, T, over_inputs(_square))), expand()),
            ("<=", T * _steps**2 + Sum(tau, 1, T, _by_lag), termwise(tau, _one_round())),
        ),
        use(lag_weights, theta=Fn(j, rounds(T, j) * f(j) ** 2)),
    ],
)

_DESIGN = {design: Fn((U, t, j), feature(U, t, j)), samples: Fn(j, rounds(T, j)), d: T, b: Rational(1)}
_BOX = _DESIGN | {V: T, v: theta}
_predictor = tuning.PREDICTOR.xreplace(_BOX)
_BOUND = tuning.BOUND.xreplace({samples(j): rounds(T, j)}).xreplace(_BOX)
_FREE = [
    T >= 1,
    *hypotheses.box_mixture(inner(r, r, T), q, kappa),
    each_lag(hypotheses.lag_mixture(scale(r, T, j), extent(j), flat(j), omega(j))),
]
_CHOSEN = {
    "q": inner(r, r, T),
    "kappa": Rational(99, 100) * bounds.mean_curvature(q),
    "extent": Fn(j, r(j) * sqrt(T) * Rational(51, 100)),
    "omega": Fn(j, c * r(j)),
    "flat": Fn(j, a),
}


def _on_the_box() -> list[Any]:
    linear, informative = (each.xreplace(_BOX) for each in FEATURES[:2])
    return [
        have(each_lag(Le(Abs(theta(j)), r(j))), unfold(in_box)),
        have(inner(theta, theta, T) <= inner(r, r, T), termwise(k)),
        have(each_lag(rounds(T, j) * r(j) ** 2 <= 4 * extent(j) ** 2), unfold(scale)),
        have(each_lag(Le(Abs(theta(j) * deviations(j)), extent(j)))),
        have(linear, use(inputs_are_signs), unfold(logit, feature)),
        have(informative, use(lag_information)),
        use(misfit, v=OFFSETS.xreplace(TUNED).xreplace(_BOX)),
        use(overlaps, f=STEPS.xreplace(TUNED)),
        use_at(tuning.tuned_regret, _BOX),
    ]


upper_bound = result(
    "ext-minimax-upper",
    "The upper end of the bracket: a sum of costs over the lags, for radii in any order",
    given=[any_order(r, B), *_FREE],
    states=minimax(r, T) <= _BOUND,
    instances=small_cases(
        {"a": 0, "c": "1/2"}, {"a": rationals(0, "1/2", 5), "c": rationals(0, "3/2", 6)}, _CHOSEN
    ),
    twins=[Twin("half the bound", states=minimax(r, T) <= _BOUND / 2)],
    note="Coefficient j is at most x_j standard errors. Its prior has the scale ω_j and a flat top c_j.",
    by=lambda: [
        use(minimax_nonnegative),
        obtain(deviations, ARE_DEVIATIONS, use(root_deviations), at(DEVIATIONS)),
        *tuning.without_slack(
            minimax(r, T),
            _BOUND,
            T,
            use_at(tuning.tuned_density, _DESIGN),
            have(
                ForAll(theta, in_box(theta, r), regret(theta, _predictor) <= _BOUND + T * delta),
                *_on_the_box(),
            ),
            unfold(at_most_on_box),
            use(minimax_at_most, Q=_predictor, c=_BOUND + T * delta),
        ),
    ],
)
