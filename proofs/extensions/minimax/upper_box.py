"""The flat-top mixture on the box: the cost of the fixed design, averaged over the inputs."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.basics.signs import lag_weights, orthogonality
from .mixture import X, anchor, flat, gain
from .moments import feature_square, inputs_are_signs, present_rounds
from .scalars import scaled_order, slope_tangent
from .score_step import lag_cost, lag_costs, round_cost, round_costs
from .symmetry import overlap, pair_orthogonality

spread, omega, extent = map(sequence, ["spread", "omega", "extent"])

_EXAMPLES = varied(
    {
        "T": 2,
        "t": 2,
        "tau": 2,
        "j": 1,
        "theta": ["1/2", "-1/4"],
        "v": ["1/3", "1/5"],
        "f": ["1/4", "1/8"],
        "q": "1/3",
    }
    | {"kappa": "9/10", "delta": "1/5", "spread": [1, "1/2"], "gain": ["1/2", "3/4"], "anchor": ["1/4", 0]}
    | {"flat": [1, 0], "centre": ["1/2", 0]},
    {"tau": 1, "t": 1},
    {"T": 3, "j": 2},
)
CURVATURE = [kappa >= 0, kappa <= bounds.mean_curvature(q)]

mean_curvature = step(
    "aux-upper-curvature",
    "The mean of 4σ′ is at least exp(−q/4)",
    given=[t >= 0, t <= T, inner(theta, theta, T) <= q],
    states=bounds.mean_curvature(q) <= 4 * over_inputs(slope(logit(theta, U, t))),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            bounds.mean_curvature(q) * (1 + q / 4 - over_inputs(logit(theta, U, t) ** 2) / 4)
            <= 4 * over_inputs(slope(logit(theta, U, t))),
            termwise(U, use(slope_tangent, z=logit(theta, U, t))),
        ),
        use(orthogonality),
        have(inner(theta, theta, t) <= inner(theta, theta, T), termwise(j)),
    ],
)

own_overlap = step(
    "aux-upper-own-overlap",
    "A round overlaps itself in every lag that is present",
    given=[are_signs(U), tau <= T],
    states=Eq(overlap(tau, tau, f), Sum(j, 1, tau, f(j))),
    instances=varied(_EXAMPLES.examples[0] | {"U": [1, -1]}, {"tau": 1}),
    by=lambda: [termwise(k, use(feature_square, t=tau, j=k))],
)

_shared = Sum(j, 1, T, If(j <= t, 1, 0) * If(j <= tau, 1, 0) * f(j) ** 2)
_squares = Sum(t, 1, T, over_inputs(overlap(t, tau, f) ** 2))
_steps = Sum(j, 1, T, f(j))
overlaps = step(
    "aux-upper-overlaps",
    "The mean square overlap of a round with all rounds",
    given=[tau >= 1, tau <= T, each_lag(f(j) >= 0)],
    states=_squares <= _steps**2 + Sum(j, 1, tau, rounds(T, j) * f(j) ** 2),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_inputs(overlap(tau, tau, f) ** 2) <= _steps**2,
            have([Sum(j, 1, tau, f(j)) >= 0, Sum(j, 1, tau, f(j)) <= _steps], termwise(k)),
            termwise(U, use(inputs_are_signs), use(own_overlap)),
        ),
        have(
            _squares <= Sum(t, tau, tau, _steps**2) + Sum(t, 1, T, _shared),
            termwise(
                t,
                when(Ne(t, tau), use(pair_orthogonality, theta=f)),
                when(
                    Eq(t, tau),
                    have(
                        Eq(over_inputs(overlap(t, tau, f) ** 2), over_inputs(overlap(tau, tau, f) ** 2)),
                        termwise(U, have(Eq(overlap(t, tau, f), overlap(tau, tau, f)), termwise(k))),
                    ),
                ),
            ),
        ),
        swap(Sum(t, 1, T, _shared)),
        have(
            Eq(Sum(j, 1, T, Sum(t, 1, T, _shared.args[-1])), Sum(j, 1, tau, rounds(T, j) * f(j) ** 2)),
            termwise(j, use(present_rounds), expand(Sum(t, 1, T, _shared.args[-1]))),
        ),
    ],
)


def _lag_in_round(offset: Any, steps: Any) -> Any:
    return offset(j) ** 2 / 8 - kappa * steps(j) / 4 + rounds(T, j) * steps(j) ** 2 / 32


def _round(offset: Any, steps: Any) -> Any:
    return round_cost(logit(offset, U, tau), Fn(t, overlap(t, tau, steps)), logit(theta, U, tau))


_parts = (
    over_inputs(logit(v, U, tau) ** 2) / 8
    - Sum(j, 1, tau, f(j)) * over_inputs(slope(logit(theta, U, tau)))
    + over_inputs(Sum(t, 1, T, overlap(t, tau, f) ** 2)) / 32
)
mean_round = step(
    "aux-upper-round",
    "The mean cost of a round is a sum over its lags, and a share of the coupling",
    given=[tau >= 1, tau <= T, each_lag(f(j) >= 0), inner(theta, theta, T) <= q, *CURVATURE],
    states=over_inputs(_round(v, f)) <= _steps**2 / 32 + Sum(j, 1, tau, _lag_in_round(v, f)),
    instances=_EXAMPLES,
    by=lambda: [
        have(Eq(over_inputs(_round(v, f)), _parts), termwise(U, use(inputs_are_signs), use(own_overlap))),
        use(orthogonality, theta=v, t=tau),
        use(mean_curvature, t=tau),
        use(overlaps),
        swap(over_inputs(Sum(t, 1, T, overlap(t, tau, f) ** 2))),
        have(Sum(j, 1, tau, f(j)) >= 0, termwise(k)),
        use(scaled_order, a=Sum(j, 1, tau, f(j)), x=kappa, y=4 * over_inputs(slope(logit(theta, U, tau)))),
        expand(Sum(j, 1, tau, _lag_in_round(v, f))),
    ],
)


def box_design(scale: Any) -> Any:
    return Fn((t, j), scale(j) * feature(U, t, j))


TRUE_LOGITS = Fn(t, logit(theta, U, t))
_ON_BOX = {X: box_design(spread), logits: TRUE_LOGITS, d: T}
_offset, _lambda = Fn(j, spread(j) * anchor(j) - theta(j)), Fn(j, gain(j) * spread(j) ** 2)
_lags, _rounds = lag_costs.xreplace(_ON_BOX), round_costs.xreplace(_ON_BOX)
_mean_lags = Sum(j, 1, T, lag_cost(j, rounds(T, j) * spread(j) ** 2 / 4))
_by_lag = Sum(j, 1, T, rounds(T, j) * _lag_in_round(_offset, _lambda))
_coupling = bounds.coupling(Sum(j, 1, T, _lambda(j)), T)
_anchored = Sum(j, 1, T, spread(j) * feature(U, tau, j) * anchor(j))

in_features = step(
    "aux-upper-features",
    "The cost of the fixed design, when that is the scaled features",
    given=[are_signs(U), T >= 0, each_lag(flat(j) >= 0)],
    states=Eq(_lags + _rounds, _mean_lags + Sum(tau, 1, T, _round(_offset, _lambda))),
    instances=varied(_EXAMPLES.examples[0] | {"U": [1, -1]}, {"T": 1}),
    by=lambda: [
        have(
            Eq(_lags, _mean_lags),
            termwise(
                k,
                have(
                    Eq(
                        Sum(t, 1, T, spread(k) ** 2 * feature(U, t, k) ** 2),
                        spread(k) ** 2 * Sum(t, 1, T, If(k <= t, 1, 0)),
                    ),
                    termwise(t, use(feature_square, j=k)),
                ),
                use(present_rounds, j=k),
            ),
        ),
        have(
            Eq(_rounds, Sum(tau, 1, T, _round(_offset, _lambda))),
            termwise(
                tau,
                have(
                    Eq(_anchored - logit(theta, U, tau), logit(_offset, U, tau)),
                    unfold(logit, feature),
                    termwise(k),
                ),
            ),
        ),
    ],
)

mean_cost = step(
    "aux-upper-mean-cost",
    "Averaged over the inputs, the cost is a sum over the lags, and the coupling",
    given=[T >= 0, each_lag([flat(j) >= 0, gain(j) >= 0]), inner(theta, theta, T) <= q, *CURVATURE],
    states=over_inputs(_lags + _rounds) <= _mean_lags + _by_lag + _coupling,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(
                over_inputs(_lags + _rounds),
                _mean_lags + over_inputs(Sum(tau, 1, T, _round(_offset, _lambda))),
            ),
            termwise(U, use(inputs_are_signs), use(in_features)),
        ),
        swap(over_inputs(Sum(tau, 1, T, _round(_offset, _lambda)))),
        have(
            Sum(tau, 1, T, over_inputs(_round(_offset, _lambda)))
            <= Sum(tau, 1, T, Sum(j, 1, T, _lambda(j)) ** 2 / 32)
            + Sum(tau, 1, T, Sum(j, 1, tau, _lag_in_round(_offset, _lambda))),
            termwise(tau, use(mean_round, v=_offset, f=_lambda)),
        ),
        use(lag_weights, theta=Fn(j, _lag_in_round(_offset, _lambda))),
    ],
)
