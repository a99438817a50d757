"""The best anchor and gain of each coordinate, at which the regret takes its closed form."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.reals.limits import arbitrarily_small
from . import predictor
from .flat_top import WINDOW, penalty, wide_window
from .mixture import PRIORS, centre, flat, reach, spread
from .predictor import LAG_TOTAL, samples
from .score_step import REACHES, STEPS, anchor, gain

omega, extent = sequence("omega"), letter(sequence("extent"), "x")

# One coordinate, seen in W = 4s² rounds, with the coefficient z = ux/s. Here y stands for ω.
_P = 1 + y**2
_ONE = {flat(j): c, centre(j): c * u, anchor(j): mu, gain(j): w, spread(j): a, samples(j): W, v(j): z}
_misfit, _gained = (mu - c * u) ** 2 + (y * mu - u * x) ** 2, w**2 * y**2 * _P - 2 * kappa * w * y**2
_least = (x - y * c) ** 2 - kappa**2 * y**2
_BEST = [Eq(a * s, y), Eq(w * _P, kappa), Eq(mu * _P, (c + y * x) * u), Eq(z * s, u * x), Eq(4 * s**2, W)]
best_lag = step(
    "aux-tuning-lag",
    "At the best anchor μ and gain w, the terms of one coordinate add to its cost",
    given=[Le(Abs(u), 1), c >= 0, *_BEST],
    states=LAG_TOTAL.xreplace(_ONE) <= bounds.mixture_cost(x, c, y, kappa) + delta,
    instances=varied(
        {"s": 2, "W": 16, "x": 1, "u": "1/2", "c": "1/3", "y": "3/4", "kappa": "4/5", "delta": "1/10"}
        | {"z": u * x / s, "a": y / s, "w": kappa / _P, "mu": (c + y * x) * u / _P}
    ),
    by=lambda: [
        have(Eq(_misfit * _P, u**2 * (x - y * c) ** 2)),
        have(Le(u**2 * (x - y * c) ** 2, (x - y * c) ** 2)),
        have(Eq(_gained * _P, -(kappa**2) * y**2)),
        chain(
            LAG_TOTAL.xreplace(_ONE) - log(1 + c * sqrt(2 / pi)) - log(1 + a**2 * W / 4) / 2 - delta,
            ("==", (_misfit + _gained) / 2, unfold(penalty), because(_BEST[0], *_BEST[3:])),
            ("<=", (_least) / (2 * _P), because((_misfit + _gained) * _P <= _least)),
        ),
    ],
)

_share = If(extent(j) > 0, v(j) * deviations(j) / extent(j), 0)
_AT_LAG = {c: flat(j), y: omega(j), u: _share, x: extent(j), s: deviations(j), W: samples(j), z: v(j)}
_spread, _gain = omega(j) / deviations(j), kappa / (1 + omega(j) ** 2)
_anchor = ((c + y * x) * u / _P).xreplace(_AT_LAG)
TUNED = {
    spread: Fn(j, _spread),
    gain: Fn(j, _gain),
    centre: Fn(j, flat(j) * _share),
    anchor: Fn(j, _anchor),
    reach: Fn(j, flat(j) + omega(j) * extent(j) + T * b * _gain * _spread + K),
}
_steps = Sum(j, 1, d, bounds.score_step(samples(j), omega(j), kappa))
_costs = Sum(j, 1, d, bounds.mixture_cost(extent(j), flat(j), omega(j), kappa))
BOUND = _costs + bounds.coupling(_steps, V)
_DEVIATION = [deviations(j) > 0, Eq(4 * deviations(j) ** 2, samples(j))]
_FREE = [flat(j) >= 0, omega(j) >= 0, extent(j) >= 0, *_DEVIATION]
_CHOICE = {"omega": ["1/4"], "extent": [1], "deviations": ["1/2"], "K": "1/2", "delta": 3}
_EXAMPLES = varied(predictor.EXAMPLES.examples[0] | _CHOICE)
PREDICTOR = predictor.PREDICTOR.xreplace(TUNED)
_WITHIN = Le(Abs(v(j) * deviations(j)), extent(j))
_PARAMETERS = [T >= 0, d >= 0, b >= 0, kappa >= 0, each_lag(_FREE, d)]


tuned_density = step(
    "aux-tuning-density",
    "The tuned priors are proper, so the predictor is a density",
    given=[*_PARAMETERS, K > 0],
    states=[PRIORS.xreplace(TUNED), density(fair_paths(T), PREDICTOR)],
    instances=_EXAMPLES,
    by=lambda: [use_at(predictor.predictor_regret, {spread: TUNED[spread], reach: TUNED[reach]})],
)
tuned_regret = step(
    "aux-tuning-regret",
    "The regret of the tuned mixture, where coefficient j is at most x_j standard errors",
    given=[
        *_PARAMETERS,
        *WINDOW,
        each_lag(_WITHIN, d),
        *(each.xreplace(TUNED) for each in predictor.FEATURES),
    ],
    states=regret(theta, PREDICTOR) <= BOUND + d * delta,
    instances=_EXAMPLES,
    by=lambda: [
        use(tuned_density),
        have(REACHES.xreplace(TUNED)),
        use_at(predictor.mean_regret, TUNED),
        have(Eq(Sum(j, 1, d, STEPS(j).xreplace(TUNED)), _steps)),
        have(
            Sum(j, 1, d, LAG_TOTAL.xreplace(TUNED)) <= _costs + d * delta,
            termwise(j, use_at(best_lag, _AT_LAG | {a: _spread, w: _gain, mu: _anchor})),
        ),
    ],
)


def without_slack(value: Any, bound: Any, count: Any, *rules: Any) -> list[Any]:
    """value ≤ bound, once `rules` show that value ≤ bound + count·δ for any δ > 0 and its window K."""
    with_slack = ForAll(delta, delta > 0, value <= bound + count * delta)
    return [
        have(with_slack, use(wide_window), obtain(K, WINDOW), *rules),
        use(arbitrarily_small, x=value - bound, c=count),
    ]
