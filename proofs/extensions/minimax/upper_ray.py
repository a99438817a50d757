"""The upper end of the bracket for the ray, which is one coordinate with the feature z_t of (161)."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...paper.memory.geometry import orthogonality
from ...vocabulary.minimax_bounds import ray_minimax_at_most
from . import tuning
from .mixture import flat, spread
from .moments import inputs_are_signs, logit_fourth_moment, logit_range
from .predictor import FEATURES, design, samples
from .ray_energy import ENERGY, LARGER_RADII, RAY_EXAMPLES, energy_variance, mean_energy, ray_logit
from .scalars import slope_tangent
from .score_step import OFFSETS, STEPS, anchor, gain
from .tuning import TUNED, extent, omega

_I, _z = total_information(r, T), logit(r, U, t)
_SPREAD = [T >= 1, *LARGER_RADII, *hypotheses.ray_spread(T, _I, V, q, b)]
_CHOSEN = {"f": r, "q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "V": bounds.ray_variance(T, q, b)}
_CHOSEN |= {"kappa": Max(0, bounds.lattice_curvature(q, b))}
_EXAMPLES = varied(RAY_EXAMPLES.examples[0] | _CHOSEN | {"spread": [2], "gain": ["1/2"], "anchor": [1]})
_IN_RANGE = [use(inputs_are_signs), use(logit_range, theta=r)]

_weighted, _second, _fourth = _z**2 * slope(logit(on_ray(a, r), U, t)), over_inputs(_z**2), over_inputs(_z**4)
# The Fisher information of the amplitude in one round is at least h E z_t²/4.
_one_round = have(
    kappa * inner(r, r, t) <= 4 * over_inputs(_weighted),
    have(
        [Le(0, over_inputs(_weighted)), _second - _fourth / 4 <= 4 * over_inputs(_weighted)],
        termwise(U, use(ray_logit), have(1 - _z**2 / 4 <= 4 * slope(a * _z), use(slope_tangent, z=a * _z))),
    ),
    use(orthogonality, theta=r),
    have(inner(r, r, t) <= inner(f, f, T)),
    have(_fourth <= 3 * q * inner(r, r, t), use(logit_fourth_moment, theta=r, v=r)),
    have(_fourth <= b**2 * _second, termwise(U, *_IN_RANGE)),
)

_s = sqrt(_I) / 2
_DESIGN = {design: Fn((U, t, j), _z), samples: Fn(j, _I), d: Rational(1), deviations: Fn(j, s)}
_DESIGN |= {flat: Fn(j, c), omega: Fn(j, y), extent: Fn(j, s)}
_RAY = _DESIGN | {theta: on_ray(a, r), v: Fn(j, a)}
_predictor = tuning.PREDICTOR.xreplace(_DESIGN)


def _bound(deviation: Any) -> Any:
    return bounds.mixture_cost(deviation, c, y, kappa) + bounds.coupling(bounds.score_step(_I, y, kappa), V)


_FEATURES = [each.xreplace(_RAY) for each in FEATURES]
_fisher = over_inputs(Sum(t, 1, T, _weighted))
_offset, _both = OFFSETS.xreplace(_RAY), _z * logit(r, U, tau)
_moved = Sum(j, 1, 1, _offset(j) * _z)
_pairs = over_inputs(Sum(tau, 1, T, Sum(t, 1, T, (STEPS(1) * _both) ** 2)))
ray_features = step(
    "aux-ray-features",
    "The moments of the one feature are those of its sum of squares",
    given=[*without(_SPREAD, _I > 0), kappa <= _CHOSEN["kappa"], Le(Abs(a), 1)],
    states=_FEATURES,
    instances=_EXAMPLES,
    by=lambda: [
        have(_FEATURES[0], have(ForAll(t, [t >= 1, t <= T], [ray_logit.states, Le(Abs(_z), b)]), *_IN_RANGE)),
        use(mean_energy),
        swap(_fisher),
        have(
            kappa * Sum(t, 1, T, inner(r, r, t)) <= 4 * Sum(t, 1, T, over_inputs(_weighted)),
            termwise(t, _one_round),
        ),
        *map(peel, [_FEATURES[2].rhs, Sum(j, 1, 1, STEPS(j)), Sum(j, 1, 1, _I**2 * STEPS(j) ** 2)]),
        have(Eq(_FEATURES[2].lhs, _offset(1) ** 2 * over_inputs(ENERGY)), termwise((U, t), peel(_moved))),
        chain(
            _FEATURES[3].lhs,
            ("==", _pairs, termwise((U, tau, t))),
            ("==", STEPS(1) ** 2 * over_inputs(ENERGY**2), termwise(U, expand())),
            ("<=", STEPS(1) ** 2 * (_I**2 + V), use(energy_variance)),
        ),
    ],
)

ray_upper_bound = result(
    "ext-ray-upper",
    "The upper end of the bracket for the ray",
    given=[*_SPREAD, *hypotheses.ray_mixture(q, b, kappa, c, y)],
    states=ray_minimax(r, T) <= _bound(_s),
    instances=small_cases(
        {"c": 0, "y": "1/2"}, {"c": rationals(0, "1/2", 5), "y": rationals(0, "3/2", 6)}, _CHOSEN
    ),
    twins=[Twin("half the bound", states=ray_minimax(r, T) <= _bound(_s) / 2)],
    note="The prior has the scale y and a flat top c.",
    by=lambda: [
        obtain(s, [s > 0, Eq(4 * s**2, _I), Eq(s, _s)], at(_s)),
        have(Sum(j, 1, T, f(j)) >= 0),
        *tuning.without_slack(
            ray_minimax(r, T),
            _bound(s),
            1,
            use_at(tuning.tuned_density, _DESIGN),
            have(
                ForAll(a, [a >= -1, a <= 1], regret(on_ray(a, r), _predictor) <= _bound(s) + delta),
                use_at(ray_features, {name: TUNED[name].xreplace(_RAY) for name in (spread, gain, anchor)}),
                use_at(tuning.tuned_regret, _RAY),
            ),
            use(ray_minimax_at_most, Q=_predictor, c=_bound(s) + delta),
        ),
    ],
)
