"""The upper end of the bracket, for the box and for the ray."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...paper.basics.minimax import at_most_on_box, minimax_at_most, minimax_nonnegative
from .flat_top import WINDOW
from .mixture import X, anchor, centre, flat, gain, reach
from .moments import feature_square, inputs_are_signs, root_deviations
from .predictor import flat_top_predictor, lag_total, predictor_density, predictor_regret, tuned, wide_window
from .score_step import design_regret, lag_costs, log_ratio, round_costs
from .upper_box import TRUE_LOGITS, box_design, extent, mean_cost, omega, spread

_deviation = deviations(j)
_share = If(extent(j) > 0, theta(j) * _deviation / extent(j), 0)
_CHOICES = {
    name: Fn(j, value) for name, value in tuned(flat(j), omega(j), _share, extent(j), _deviation).items()
}
_spread = _CHOICES[spread]
_reach = Fn(j, flat(j) + extent(j) + T * _spread(j) + K)
_design = Fn((U, t, j), _spread(j) * feature(U, t, j))
_predictor = flat_top_predictor(_design, flat, _reach, T, T)

_steps = Sum(j, 1, T, bounds.score_step(rounds(T, j), omega(j), kappa))
_costs = Sum(j, 1, T, bounds.mixture_cost(extent(j), flat(j), omega(j), kappa))
_BOUND = _costs + bounds.coupling(_steps, T)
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
_EXAMPLES = varied(
    {"r": ["1/2"], "theta": ["1/4"], "B": 1, "T": 1, "j": 1, "c": "1/2", "a": "1/10", "K": 2, "delta": "1/5"}
    | {"deviations": DEVIATIONS}
    | _CHOSEN,
    {"theta": ["-1/2"], "a": 0},
)

_ONE = {c: flat(j), y: omega(j), u: _share, x: extent(j), s: _deviation, W: rounds(T, j), z: theta(j)}
box_lag = step(
    "aux-upper-lag",
    "Each lag of the box meets the hypotheses of the closed form",
    given=[*_FREE, ARE_DEVIATIONS, in_box(theta, r), j >= 1, j <= T],
    states=[
        Le(Abs(_share), 1),
        Eq(theta(j) * _deviation, _share * extent(j)),
    ],
    instances=_EXAMPLES,
    by=lambda: [
        have(Le(Abs(theta(j)), r(j)), unfold(in_box)),
        have(rounds(T, j) * r(j) ** 2 <= 4 * extent(j) ** 2, unfold(scale)),
        use(standardised, z=theta(j), a=r(j), W=rounds(T, j), x=extent(j), s=_deviation),
    ],
)
standardised = step(
    "aux-upper-standardised",
    "A coefficient of the box, in standard errors",
    given=[Le(Abs(z), a), Eq(4 * s**2, W), x >= 0, W * a**2 <= 4 * x**2],
    states=Le(Abs(z * s), x),
    instances=varied({"z": 1, "a": 2, "W": 4, "s": 1, "x": 2}, {"z": -2}),
    by=lambda: [have(W * z**2 <= 4 * x**2)],
)


def _lag_facts() -> list[Any]:
    return [use(box_lag), use(lag_total, **{symbol.name: value for symbol, value in _ONE.items()})]


_fixed = {name.name: _CHOICES[name] for name in (centre, anchor, gain)}
_ON_BOX = {X: box_design(_spread), logits: TRUE_LOGITS, d: T, reach: _reach} | _CHOICES
_by_design = (lag_costs + round_costs).xreplace(_ON_BOX)
_marks = over_coins(log_ratio).xreplace(_ON_BOX)
_centre, _anchor, _gain = (_CHOICES[name] for name in (centre, anchor, gain))


def _unit_gain() -> Any:
    return have(kappa <= 1, have(q >= 0))


box_design_regret = step(
    "aux-upper-design",
    "Given the inputs, the priors reach far enough for the bound on a fixed design",
    given=[*_FREE, ARE_DEVIATIONS, in_box(theta, r), are_signs(U), *WINDOW],
    states=_marks <= _by_design,
    instances=varied(_EXAMPLES.examples[0] | {"U": [1]}, {"U": [-1]}),
    by=lambda: [
        _unit_gain(),
        have(
            each_lag(
                [
                    Le(Abs(_centre(j)), flat(j)),
                    Le(Abs(_anchor(j)), flat(j) + extent(j)),
                    _gain(j) >= 0,
                    _gain(j) <= 1,
                    _spread(j) >= 0,
                ]
            ),
            *_lag_facts(),
        ),
        have(
            each_lag(
                ForAll(t, [t >= 1, t <= T], Le(Abs(_gain(j) * _spread(j) * feature(U, t, j)), _spread(j)))
            ),
            use(feature_square),
            use(small_factors, a=_spread(j), x=_gain(j), y=feature(U, t, j)),
        ),
        use(
            design_regret,
            X=box_design(_spread),
            logits=TRUE_LOGITS,
            d=T,
            reach=_reach,
            size=_spread,
            **_fixed,
        ),
    ],
)
small_factors = step(
    "aux-upper-factors",
    "Two factors of size at most 1",
    given=[a >= 0, x >= 0, x <= 1, y**2 <= 1],
    states=Le(Abs(x * a * y), a),
    instances=varied({"a": 2, "x": "1/2", "y": -1}, {"x": 1}),
)

_averaged = mean_cost.states.rhs.xreplace(_CHOICES)
box_closed_form = step(
    "aux-upper-closed-form",
    "The averaged cost in closed form",
    given=[*_FREE, ARE_DEVIATIONS, in_box(theta, r)],
    states=_averaged <= _BOUND + T * delta,
    instances=_EXAMPLES,
    by=lambda: [
        _unit_gain(),
        have(Eq(Sum(j, 1, T, _gain(j) * _spread(j) ** 2), _steps), termwise(j, *_lag_facts())),
        have(
            _averaged - bounds.coupling(Sum(j, 1, T, _gain(j) * _spread(j) ** 2), T)
            <= _costs + Sum(j, 1, T, delta),
            termwise(j, *_lag_facts()),
        ),
    ],
)

box_regret = step(
    "aux-upper-regret",
    "The regret of the flat-top mixture at any point of the box",
    given=[*_FREE, ARE_DEVIATIONS, in_box(theta, r), *WINDOW],
    states=regret(theta, _predictor) <= _BOUND + T * delta,
    instances=_EXAMPLES,
    by=lambda: [
        have(each_lag([_spread(j) >= 0, _gain(j) >= 0])),
        have(each_lag(T * _spread(j) >= 0)),
        use(predictor_regret, design=_design, reach=_reach, d=T),
        have(
            over_inputs(_marks) <= over_inputs(_by_design),
            termwise(U, use(inputs_are_signs), use(box_design_regret)),
        ),
        have(inner(theta, theta, T) <= inner(r, r, T), termwise(k, unfold(in_box))),
        use(mean_cost, spread=_spread, **_fixed),
        use(box_closed_form),
    ],
)


def without_slack(value: Any, bound: Any, count: Any, *rules: Any) -> list[Any]:
    """value ≤ bound, once `rules` show that value ≤ bound + count·δ for any δ > 0 and its window K."""
    gap = (value - bound) / (2 * count)
    with_slack = ForAll(delta, delta > 0, value <= bound + count * delta)
    return [
        have(with_slack, use(wide_window), obtain(K, WINDOW), *rules),
        at(gap),
        because(with_slack.args[2].xreplace({delta: gap}) | (gap <= 0), count >= 1),
    ]


with_deviations = step(
    "aux-upper-limit",
    "The cut of the Gaussian tails costs as little as we like",
    given=[envelope(r, B), *_FREE, ARE_DEVIATIONS],
    states=minimax(r, T) <= _BOUND,
    instances=_EXAMPLES,
    by=lambda: [
        use(minimax_nonnegative),
        *without_slack(
            minimax(r, T),
            _BOUND,
            T,
            have(
                at_most_on_box(Fn(v, regret(v, _predictor)), r, _BOUND + T * delta),
                unfold(at_most_on_box),
                have(ForAll(theta, in_box(theta, r), box_regret.states), use(box_regret)),
            ),
            use(predictor_density, design=_design, reach=_reach, d=T),
            use(minimax_at_most, Q=_predictor, c=_BOUND + T * delta),
        ),
    ],
)


def upper_instances(**chosen: Any) -> Instances:
    free = {"a": rationals(0, "1/2", 5), "c": rationals(0, "3/2", 6)}
    return small_cases({"a": 0, "c": "1/2"}, free, chosen)


upper_bound = result(
    "ext-minimax-upper",
    "The upper end of the bracket: a sum of costs over the lags, for every envelope",
    given=[envelope(r, B), *_FREE],
    states=minimax(r, T) <= _BOUND,
    instances=upper_instances(**_CHOSEN),
    twins=[Twin("half the bound", states=minimax(r, T) <= _BOUND / 2)],
    note="Lag j has the x = extent(j), c = flat(j) and ω = omega(j) of `bounds.mixture_cost`, and h = kappa.",
    by=lambda: [use(root_deviations), use(with_deviations, deviations=DEVIATIONS)],
)
