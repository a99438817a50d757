"""The flat-top mixture as a predictor of the source, and what one lag of it costs in closed form."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.basics.density import source_mean
from .flat_top import WINDOW, penalty
from .mixture import DESIGN, X, anchor, centre, evidence, flat, gain, mixture_mass, reach
from .scalars import scaled_order, shrunk
from .score_step import log_ratio
from .upper_box import TRUE_LOGITS, spread

design = function("design", U, t, j)

_EXAMPLES = varied(
    DESIGN.examples[0]
    | {"d": 1, "design": Fn((U, t, j), feature(U, t, j) / 2), "theta": ["1/3", "1/4"], "reach": [2, 2]},
    {"T": 1},
)


def _evidence(inputs_: Any, marks_: Any) -> Any:
    return evidence(Fn((t, j), design(inputs_, t, j)), flat, reach, d, T, marks_)


_unscaled = _evidence(inputs(D), marks(D))
_mass = Mean(D, fair_paths(T), _unscaled)
flat_top_predictor = define(
    "def-flat-top-predictor",
    "The flat-top mixture, scaled up to a density",
    "Q_flat",
    (design, flat, reach, d, T),
    Fn(D, _unscaled / _mass),
)
PREDICTOR = flat_top_predictor(design, flat, reach, d, T)
_PRIORS = [d >= 0, T >= 0, each_lag([flat(j) >= 0, flat(j) <= reach(j), reach(j) > 0], d)]

predictor_density = step(
    "aux-predictor-density",
    "It is a density",
    given=[each_lag(reach(j) > 0, d), each_lag(flat(j) >= 0, d)],
    states=density(fair_paths(T), PREDICTOR),
    instances=varied(_EXAMPLES.examples[0] | {"flat": [3], "T": 1}, {"reach": [1]}),
    by=lambda: [unfold(density, flat_top_predictor), expand(Mean(D, fair_paths(T), _unscaled / _mass))],
)

_ratio = log(source(theta, T)(D) / PREDICTOR(D))
_GIVEN_INPUTS = {X: Fn((t, j), design(U, t, j)), logits: TRUE_LOGITS}
_given_inputs = over_coins(log_ratio).xreplace(_GIVEN_INPUTS)
predictor_regret = step(
    "aux-predictor-regret",
    "Its regret is at most the mean of that on a fixed design",
    given=_PRIORS,
    states=regret(theta, PREDICTOR) <= over_inputs(_given_inputs),
    instances=Instances(_EXAMPLES.examples[1:]),
    by=lambda: [
        have(
            _mass <= 1,
            unfold(fair_paths, inputs, marks, path),
            termwise(U, use(mixture_mass, X=_GIVEN_INPUTS[X])),
        ),
        have(
            regret(theta, PREDICTOR) <= Mean(D, fair_paths(T), source(theta, T)(D) * _plain),
            unfold(kl),
            termwise(
                D,
                have(
                    _ratio <= _plain,
                    unfold(flat_top_predictor),
                    use(rescaled_ratio, a=source(theta, T)(D), b=_unscaled, c=_mass),
                ),
                use(scaled_order, a=source(theta, T)(D), x=_ratio, y=_plain),
            ),
        ),
        use(source_mean, f=Fn(D, _plain)),
        unfold(source, mark_law, coins, inputs, marks, path),
    ],
)
_plain = log(source(theta, T)(D)) - log(_unscaled)

rescaled_ratio = step(
    "aux-predictor-rescaled",
    "Scaling a predictor up lowers its loss",
    given=[a > 0, b > 0, c > 0, c <= 1],
    states=log(a * c / b) <= log(a) - log(b),
    instances=varied({"a": 2, "b": 3, "c": "1/2"}, {"c": 1}),
)

_K = 2 / (1 - exp(-delta))
wide_window = step(
    "aux-predictor-window",
    "Some window is wide enough for any δ",
    given=[delta > 0],
    states=Exists(K, WINDOW),
    instances=Instances([{"delta": "1/2"}, {"delta": 2}]),
    by=lambda: [
        have(_K >= 2),
        have(exp(-(_K**2) / 2) <= 1 - exp(-delta), use(tail_window, x=1 - exp(-delta))),
        at(_K),
    ],
)
tail_window = step(
    "aux-predictor-tail",
    "A crude Gaussian tail",
    given=[x > 0, x <= 1],
    states=exp(-2 / x**2) <= x,
    instances=varied({"x": 1}, {"x": "1/9"}),
    by=lambda: [have(-2 / x**2 <= log(x))],
)


def tuned(flat_: Any, omega_: Any, share: Any, radius: Any, deviation: Any) -> dict[Any, Any]:
    """The choices for one coordinate, whose coefficient is share × radius standard errors."""
    return {
        centre: flat_ * share,
        anchor: (flat_ + omega_ * radius) * share / (1 + omega_**2),
        gain: kappa / (1 + omega_**2),
        spread: omega_ / deviation,
    }


# One coordinate with the coefficient z = u x/s, in W = 4s² rounds; y stands for ω.
_centre, _anchor, _gain, _spread = tuned(c, y, u, x, s).values()
_ONE_LAG = varied(
    {"s": 2, "W": 16, "x": 1, "u": "1/2", "z": "1/4", "c": "1/3", "y": "3/4", "kappa": "4/5", "delta": "1/10"}
    | {"a": _spread, "b": _gain, "mu": _anchor},
    {"y": 0},
    {"u": 1, "z": "1/2"},
)
_GIVEN = [s > 0, Eq(4 * s**2, W), Le(Abs(u), 1), Eq(z * s, u * x), c >= 0, x >= 0, y >= 0]


def _total(spread_: Any, gain_: Any, anchor_: Any) -> Any:
    steps, curvature = gain_ * spread_**2, W * spread_**2 / 4
    own = penalty(c, _centre, anchor_, curvature, delta) + gain_**2 * curvature / 2
    return own + W * ((spread_ * anchor_ - z) ** 2 / 8 - kappa * steps / 4 + W * steps**2 / 32)


_P = 1 + y**2
lag_algebra = step(
    "aux-predictor-algebra",
    "At the best anchor and gain, the terms of one lag add to its cost",
    given=[*_GIVEN, Eq(a * s, y), Eq(b * _P, kappa), Eq(mu * _P, (c + y * x) * u)],
    states=_total(a, b, mu) <= bounds.mixture_cost(x, c, y, kappa) + delta,
    instances=_ONE_LAG,
    by=lambda: [
        use(equal_squares, b=y),
        have(
            Eq(W * (a * mu - z) ** 2, 4 * (y * mu - u * x) ** 2),
            have(Eq(s * (a * mu - z), y * mu - u * x), because(Eq(a * s, y), Eq(z * s, u * x))),
            use(equal_squares, a=a * mu - z, b=y * mu - u * x),
        ),
        have(
            Eq(((mu - c * u) ** 2 + (y * mu - u * x) ** 2) * _P, u**2 * (x - y * c) ** 2),
            because(Eq(mu * _P, (c + y * x) * u)),
        ),
        have(Le(u**2 * (x - y * c) ** 2, (x - y * c) ** 2), because(Le(Abs(u), 1))),
        have(Eq(_gained * _P, -(kappa**2) * y**2), because(Eq(b * _P, kappa))),
        have(
            _misfit + _gained <= ((x - y * c) ** 2 - kappa**2 * y**2) / _P,
            use(divided, a=_P, x=_misfit + _gained, y=(x - y * c) ** 2 - kappa**2 * y**2),
        ),
        have(
            Eq(_total(a, b, mu), log(1 + c * sqrt(2 / pi)) + log(_P) / 2 + (_misfit + _gained) / 2 + delta),
            unfold(penalty),
            have(Eq((W * a**2) ** 2, 16 * y**4), because(Eq(W * a**2, 4 * y**2))),
            have(Eq((W * a**2) ** 2 * b**2, 16 * y**4 * b**2), because(Eq((W * a**2) ** 2, 16 * y**4))),
            have(Eq(W * a**2 * b**2, 4 * y**2 * b**2), because(Eq(W * a**2, 4 * y**2))),
            have(Eq(W * a**2 * b * kappa, 4 * y**2 * b * kappa), because(Eq(W * a**2, 4 * y**2))),
            have(Eq(log(1 + W * a**2 / 4), log(_P)), because(Eq(W * a**2, 4 * y**2))),
        ),
    ],
)
_misfit, _gained = (mu - c * u) ** 2 + (y * mu - u * x) ** 2, b**2 * y**2 - 2 * kappa * b * y**2 + b**2 * y**4
equal_squares = step(
    "aux-predictor-squares",
    "A square in standard errors",
    given=[Eq(4 * s**2, W), Eq(s * a, b)],
    states=Eq(W * a**2, 4 * b**2),
    instances=varied({"s": 2, "W": 16, "a": 3, "b": 6}, {"s": -2, "b": -6}),
)
divided = step("aux-predictor-divide", "Dividing an order", given=[a > 0, x * a <= y], states=x <= y / a)

lag_total = step(
    "aux-predictor-lag",
    "The same in closed form, with what the prior's support must reach",
    given=[*_GIVEN, kappa >= 0, kappa <= 1],
    states=[
        _total(_spread, _gain, _anchor) <= bounds.mixture_cost(x, c, y, kappa) + delta,
        Eq(_gain * _spread**2, bounds.score_step(W, y, kappa)),
        Le(Abs(_anchor), c + x),
        Le(Abs(_centre), c),
        Le(_gain, 1),
        Le(0, _gain),
    ],
    instances=_ONE_LAG,
    by=lambda: [
        have(Eq(_gain * _spread**2, bounds.score_step(W, y, kappa)), because(s > 0, Eq(4 * s**2, W))),
        have([Le(_gain, 1), Le(0, _gain)], because(kappa >= 0, kappa <= 1)),
        have(Le(Abs(_centre), c), use(shrunk, a=c, x=u)),
        have(
            Le(Abs(_anchor), c + x),
            have(Le(c + y * x, (c + x) * _P), because(c >= 0, x >= 0)),
            have(
                [Le(0, (c + y * x) / _P), Le((c + y * x) / _P, c + x)],
                because(c + y * x >= 0, Le(c + y * x, (c + x) * _P)),
            ),
            use(shrunk, a=(c + y * x) / _P, x=u),
        ),
        use(lag_algebra, a=_spread, b=_gain, mu=_anchor),
    ],
)
