"""The upper end of the bracket for the ray, which is one coordinate with the feature z_t of (161)."""

from sympy import Integer

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...paper.basics.minimax import ray_minimax_at_most
from ...paper.basics.signs import orthogonality
from .flat_top import WINDOW, penalty
from .mixture import X, anchor, centre, flat, gain, reach
from .moments import inputs_are_signs, logit_range
from .predictor import flat_top_predictor, lag_total, predictor_density, predictor_regret, tuned
from .ray_energy import ENERGY, LARGER_RADII, energy_variance, mean_energy
from .scalars import scaled_order, slope_parabola, slope_range
from .score_step import design_regret, lag_costs, log_ratio, round_costs
from .statistic import weighted_square
from .upper import without_slack

V = symbols("V", real=True)
_I = total_information(r, T)
_z = logit(r, U, t)
_FREE = [
    T >= 1,
    *LARGER_RADII,
    *hypotheses.ray_spread(T, _I, V, q, b),
    *hypotheses.ray_mixture(q, b, kappa, c, y),
]
# s is the standard deviation √I_T/2 of the score.
RAY_DEVIATION = [s > 0, Eq(4 * s**2, _I)]
_CHOSEN = {"f": r, "q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "V": bounds.ray_variance(T, q, b)}
_CHOSEN |= {"kappa": Max(0, bounds.lattice_curvature(q, b))}
_EXAMPLES = varied(
    {
        "T": 2,
        "t": 2,
        "r": ["1/2", "1/4"],
        "a": "1/2",
        "c": 0,
        "y": "1/2",
        "s": sqrt(_I) / 2,
        "K": 2,
        "delta": "1/5",
    }
    | {"U": [1, -1], "x": "1/3", "w": "1/2", "mu": "1/4", "p": 0, "W": 1, **_CHOSEN},
    {"T": 1, "t": 1},
    {"a": -1},
)

ray_logit = step(
    "aux-ray-logit",
    "The logit on the ray is the amplitude times the feature",
    states=Eq(logit(on_ray(a, r), U, t), a * _z),
    instances=_EXAMPLES,
    by=lambda: [unfold(logit, on_ray), termwise(j)],
)

_weighted = Sum(t, 1, T, _z**2 * slope(a * _z))
ray_gain = step(
    "aux-ray-gain",
    "The Fisher information of the amplitude is at least h I_T/4",
    given=[*_FREE[:4], kappa <= Max(0, bounds.lattice_curvature(q, b)), Le(Abs(a), 1)],
    states=kappa * _I <= 4 * over_inputs(_weighted),
    instances=_EXAMPLES,
    by=lambda: [
        swap(over_inputs(_weighted)),
        use(mean_energy),
        have(
            kappa * Sum(t, 1, T, inner(r, r, t)) <= 4 * Sum(t, 1, T, over_inputs(_z**2 * slope(a * _z))),
            termwise(
                t,
                have(
                    [
                        Le(0, over_inputs(_z**2 * slope(a * _z))),
                        over_inputs(_z**2) - over_inputs(_z**4) / 4 <= 4 * over_inputs(_z**2 * slope(a * _z)),
                    ],
                    termwise(U, use(weighted_slope, z=_z)),
                ),
                use(orthogonality, theta=r),
                use(weighted_square, theta=r, v=r),
            ),
        ),
    ],
)
weighted_slope = step(
    "aux-ray-weighted-slope",
    "The curvature at a fraction of the feature",
    given=[Le(Abs(a), 1)],
    states=[Le(0, z**2 * slope(a * z)), z**2 - z**4 / 4 <= 4 * z**2 * slope(a * z)],
    instances=varied({"a": "1/2", "z": 1}, {"a": -1, "z": "1/3"}),
    by=lambda: [
        use(slope_parabola, z=a * z),
        use(slope_range, z=a * z),
        have(1 - z**2 / 4 <= 4 * slope(a * z)),
    ],
)

penalty_tangent = step(
    "aux-ray-penalty",
    "A penalty is concave in the curvature",
    given=[W >= 0, x >= 0, c >= 0],
    states=penalty(c, p, mu, x, delta) <= penalty(c, p, mu, W, delta) + (x - W) / (2 * (1 + W)),
    instances=_EXAMPLES,
    by=lambda: [have(log(1 + x) <= log(1 + W) + (x - W) / (1 + W), because(W >= 0, x >= 0)), unfold(penalty)],
)


def _on_ray(spread_: Any, gain_: Any, anchor_: Any, centre_: Any) -> dict[Any, Any]:
    constants_ = {flat: c, gain: gain_, anchor: anchor_, centre: centre_}
    return {X: Fn((t, j), spread_ * _z), logits: Fn(t, logit(on_ray(a, r), U, t)), d: Integer(1)} | {
        name: Fn(j, value) for name, value in constants_.items()
    }


# Here x is the spread, w the gain, μ the anchor and p the centre.
_design_cost = (lag_costs + round_costs).xreplace(_on_ray(x, w, mu, p))
_lambda, _mean_curvature = w * x**2, x**2 * _I / 4
_per_energy = w**2 * x**2 / 8 + (x * mu - a) ** 2 / 8
_linear = (
    penalty(c, p, mu, _mean_curvature, delta)
    + x**2 / (8 * (1 + _mean_curvature)) * (ENERGY - _I)
    + _per_energy * ENERGY
    - _lambda * _weighted
    + _lambda**2 * ENERGY**2 / 32
)
_rounds = round_costs.xreplace(_on_ray(x, w, mu, p))
in_energy = step(
    "aux-ray-in-energy",
    "The cost of the fixed design, in terms of G",
    given=[c >= 0, _I >= 0],
    states=_design_cost <= _linear,
    instances=_EXAMPLES,
    by=lambda: [
        peel(lag_costs.xreplace(_on_ray(x, w, mu, p))),
        have(Eq(Sum(t, 1, T, x**2 * _z**2), x**2 * ENERGY), termwise(t)),
        use(penalty_tangent, x=x**2 * ENERGY / 4, W=_mean_curvature),
        have(
            Eq(
                _rounds,
                ((x * mu - a) ** 2 / 8) * ENERGY
                - _lambda * _weighted
                + Sum(t, 1, T, _lambda**2 * ENERGY * _z**2) / 32,
            ),
            termwise(
                tau,
                use(ray_logit, t=tau),
                have(
                    Eq(
                        Sum(t, 1, T, Sum(j, 1, 1, _lambda * _z * logit(r, U, tau)) ** 2),
                        _lambda**2 * logit(r, U, tau) ** 2 * ENERGY,
                    ),
                    termwise(t, because()),
                ),
            ),
        ),
        have(
            Eq(Sum(t, 1, T, _lambda**2 * ENERGY * _z**2), _lambda**2 * ENERGY**2),
            expand(Sum(t, 1, T, _lambda**2 * ENERGY * _z**2)),
        ),
    ],
)

_closed = (
    penalty(c, p, mu, _mean_curvature, delta)
    + _per_energy * _I
    - _lambda * kappa * _I / 4
    + _lambda**2 * (_I**2 + V) / 32
)


def _averaged(mean: Any) -> Any:
    return _linear.xreplace(
        {ENERGY**2: over_inputs(ENERGY**2), ENERGY: mean, _weighted: over_inputs(_weighted)}
    )


ray_mean_cost = step(
    "aux-ray-mean-cost",
    "Its mean over the inputs",
    given=[*_FREE[:-1], Le(Abs(a), 1), w >= 0],
    states=over_inputs(_design_cost) <= _closed,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_inputs(_design_cost) <= _averaged(_I),
            have(over_inputs(_design_cost) <= _averaged(over_inputs(ENERGY)), termwise(U, use(in_energy))),
            use(mean_energy),
        ),
        use(ray_gain),
        use(energy_variance),
        use(scaled_order, a=_lambda, x=kappa * _I, y=4 * over_inputs(_weighted)),
        use(scaled_order, a=_lambda**2, x=over_inputs(ENERGY**2), y=_I**2 + V),
        because(
            over_inputs(_design_cost) <= _averaged(_I),
            _lambda * kappa * _I <= 4 * _lambda * over_inputs(_weighted),
            _lambda**2 * over_inputs(ENERGY**2) <= _lambda**2 * (_I**2 + V),
        ),
    ],
)

_centre, _anchor, _gain, _spread = tuned(c, y, a, s, s).values()
_CHOICES = _on_ray(_spread, _gain, _anchor, _centre)
_reach = Fn(j, c + s + T * _spread * b + K)
_design = Fn((U, t, j), _spread * _z)
_predictor = flat_top_predictor(_design, Fn(j, c), _reach, 1, T)
_marks = over_coins(log_ratio).xreplace(_CHOICES | {reach: _reach})
_chosen_cost = (lag_costs + round_costs).xreplace(_CHOICES)


def _bound(deviation: Any) -> Any:
    return bounds.mixture_cost(deviation, c, y, kappa) + bounds.coupling(bounds.score_step(_I, y, kappa), V)


def _lag_facts() -> list[Any]:
    return [
        have([kappa <= 1, b >= 0], have(Sum(j, 1, T, f(j)) >= 0, termwise(k))),
        use(lag_total, u=a, z=a, x=s, W=_I),
    ]


ray_design_regret = step(
    "aux-ray-design",
    "Given the inputs, the prior reaches far enough for the bound on a fixed design",
    given=[*_FREE, *RAY_DEVIATION, Le(Abs(a), 1), are_signs(U), *WINDOW],
    states=_marks <= _chosen_cost,
    instances=_EXAMPLES,
    by=lambda: [
        have([Le(Abs(_anchor), c + s), Le(Abs(_centre), c), _gain >= 0, _gain <= 1], *_lag_facts()),
        have(
            ForAll(t, [t >= 1, t <= T], Le(Abs(_gain * _spread * _z), _spread * b)),
            use(logit_range, theta=r),
            use(small_gain, x=_gain, a=_spread, z=_z),
        ),
        use(
            design_regret,
            reach=_reach,
            size=Fn(j, _spread * b),
            **{name.name: value for name, value in _CHOICES.items()},
        ),
    ],
)
small_gain = step(
    "aux-ray-gain-size",
    "The size of a scaled feature",
    given=[a >= 0, x >= 0, x <= 1, Le(Abs(z), b)],
    states=Le(Abs(x * a * z), a * b),
    instances=varied({"a": 2, "x": "1/2", "z": -1, "b": 2}, {"x": 1}),
)

ray_averaged = step(
    "aux-ray-averaged",
    "The same, averaged over the inputs",
    given=[*_FREE, *RAY_DEVIATION, Le(Abs(a), 1), *WINDOW],
    states=over_inputs(_marks) <= over_inputs(_chosen_cost),
    instances=Instances(_EXAMPLES.examples[1:2]),
    by=lambda: [termwise(U, use(inputs_are_signs), use(ray_design_regret))],
)
ray_closed_form = step(
    "aux-ray-closed-form",
    "The averaged cost in closed form",
    given=[*_FREE, *RAY_DEVIATION, Le(Abs(a), 1)],
    states=over_inputs(_chosen_cost) <= _bound(s) + delta,
    instances=_EXAMPLES,
    by=lambda: [
        *_lag_facts(),
        use(ray_mean_cost, x=_spread, w=_gain, mu=_anchor, p=_centre),
        because(
            ray_mean_cost.states.xreplace({x: _spread, w: _gain, mu: _anchor, p: _centre}),
            *(part.xreplace({u: a, z: a, x: s, W: _I}) for part in lag_total.states[:2]),
        ),
    ],
)


def _reach_is_wide() -> Any:
    return have(
        T * _spread * b >= 0,
        have(Sum(j, 1, T, f(j)) >= 0, termwise(k)),
        because(T >= 1, y >= 0, s > 0, b >= 0),
    )


ray_regret = step(
    "aux-ray-regret",
    "The regret of the flat-top mixture at any point of the ray",
    given=[*_FREE, *RAY_DEVIATION, Le(Abs(a), 1), *WINDOW],
    states=regret(on_ray(a, r), _predictor) <= _bound(s) + delta,
    instances=Instances(_EXAMPLES.examples[1:2]),
    by=lambda: [
        _reach_is_wide(),
        use(predictor_regret, theta=on_ray(a, r), design=_design, flat=Fn(j, c), reach=_reach, d=1),
        use(ray_averaged),
        use(ray_closed_form),
    ],
)

ray_with_deviation = step(
    "aux-ray-limit",
    "The cut of the Gaussian tails costs as little as we like",
    given=[*_FREE, *RAY_DEVIATION],
    states=ray_minimax(r, T) <= _bound(s),
    instances=_EXAMPLES,
    by=lambda: without_slack(
        ray_minimax(r, T),
        _bound(s),
        Integer(1),
        have(ForAll(a, [a >= -1, a <= 1], ray_regret.states), use(ray_regret)),
        _reach_is_wide(),
        use(predictor_density, design=_design, flat=Fn(j, c), reach=_reach, d=1),
        use(ray_minimax_at_most, Q=_predictor, c=_bound(s) + delta),
    ),
)

ray_upper_bound = result(
    "ext-ray-upper",
    "The upper end of the bracket for the ray",
    given=_FREE,
    states=ray_minimax(r, T) <= _bound(sqrt(_I) / 2),
    instances=small_cases(
        {"c": 0, "y": "1/2"}, {"c": rationals(0, "1/2", 5), "y": rationals(0, "3/2", 6)}, _CHOSEN
    ),
    twins=[Twin("half the bound", states=ray_minimax(r, T) <= _bound(sqrt(_I) / 2) / 2)],
    note="Here y is the ω of `bounds.mixture_cost`, and kappa is its h.",
    by=lambda: [use(ray_with_deviation, s=sqrt(_I) / 2)],
)
