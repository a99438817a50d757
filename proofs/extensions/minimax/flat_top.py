"""The prior of one lag in the upper bound: flat on [−c, c], with Gaussian tails cut off at ±L.

It is written as a weight on the uniform law of [−L, L]. Its mass falls short of 1 by what is cut off.
"""

from .notation import *
from ...library.reals.gaussian import gaussian_integral
from .scalars import exp_of_log, exp_of_sum, scaled_order, tilted_product

_MASS = 2 * c + sqrt(2 * pi)
log_weight = define(
    "def-flat-top",
    "The log density of the flat-top prior against the uniform law",
    "flat_top",
    (c, L, u),
    log(2 * L / _MASS) - Max(Abs(u) - c, 0) ** 2 / 2,
)

_PRIOR = varied(
    {"c": 1, "L": 3, "K": 2, "p": "1/2", "mu": "3/4", "W": "1/2", "b": "1/3", "delta": "1/5", "u": 2}
    | {"T": 2, "f": [1, "-1/2"], "logits": ["1/2", -1], "Y": [1, 0]},
    {"c": 0, "p": 0, "mu": 0},
    {"W": 0, "b": 0, "c": 3},
)
_shape = exp(-(Max(Abs(u) - c, 0) ** 2) / 2)
_gauss = exp(-(u**2) / 2)

density_of_weight = step(
    "aux-flat-top-density",
    "The weight is the prior's shape, normalised",
    given=[c >= 0, L > 0],
    states=Eq(exp(log_weight(c, L, u)), 2 * L / _MASS * _shape),
    instances=_PRIOR,
    by=lambda: [
        unfold(log_weight),
        use(exp_of_sum, x=log(2 * L / _MASS), y=-(Max(Abs(u) - c, 0) ** 2) / 2),
        use(exp_of_log, x=2 * L / _MASS, y=log(2 * L / _MASS)),
    ],
)

_left, _right = Integral(u, -L, -c, exp(-((u + c) ** 2) / 2)), Integral(u, c, L, exp(-((u - c) ** 2) / 2))
shape_mass = step(
    "aux-flat-top-shape",
    "The flat part and the two tails have mass at most 2c + √(2π)",
    given=[c >= 0, c <= L],
    states=Integral(u, -L, L, _shape) <= _MASS,
    instances=_PRIOR,
    by=lambda: [
        have(Eq(Integral(u, -L, L, _shape), _left + Integral(u, -c, c, 1) + _right), termwise(u)),
        reindex(_left, 1, -c),
        reindex(_right, 1, c),
        have(
            Eq(
                Integral(u, c - L, 0, _gauss) + Integral(u, 0, L - c, _gauss),
                Integral(u, c - L, L - c, _gauss),
            ),
            termwise(u),
        ),
        use(gaussian_integral, W=1, mu=0, K=L - c),
    ],
)


def over_interval(body: Any, reach: Any = L) -> Any:
    return Mean(u, Uniform(-reach, reach), body)


prior_mass = step(
    "aux-flat-top-mass",
    "The prior has mass at most 1",
    given=[c >= 0, c <= L, L > 0],
    states=over_interval(exp(log_weight(c, L, u))) <= 1,
    instances=varied(_PRIOR.examples[0], {"c": 0}, {"L": 1}),
    by=lambda: [
        peel(over_interval(exp(log_weight(c, L, u)))),
        have(
            Eq(Integral(u, -L, L, exp(log_weight(c, L, u))), 2 * L / _MASS * Integral(u, -L, L, _shape)),
            termwise(u, use(density_of_weight)),
        ),
        use(shape_mass),
    ],
)


penalty = define(
    "def-flat-top-penalty",
    "What the mixture pays, on one lag, for competing with the point μ",
    "penalty",
    (c, p, mu, W, delta),
    log(1 + c * sqrt(2 / pi)) + log(1 + W) / 2 + (mu - p) ** 2 / 2 + delta,
)

# Cutting a Gaussian off K deviations from its centre costs at most δ.
WINDOW = [K > 0, exp(-(K**2) / 2) <= 1 - exp(-delta)]
_bell = exp(-(1 + W) * (u - mu) ** 2 / 2)
_tilted = exp(log_weight(c, L, u) + b * (u - mu) - W * (u - mu) ** 2 / 2)
_height = 2 * L / _MASS * exp(-((mu - p) ** 2) / 2)
_tilt = b - mu + p

below_a_bell = step(
    "aux-flat-top-bell",
    "The weighted integrand lies above a Gaussian times a line",
    given=[Le(Abs(p), c), L > 0],
    states=_height * _bell * (1 + _tilt * (u - mu)) <= _tilted,
    instances=_PRIOR,
    by=lambda: [
        have(Le(Max(Abs(u) - c, 0) ** 2, (u - p) ** 2)),
        unfold(log_weight),
        use(
            tilted_product,
            a=2 * L / _MASS,
            x=-((mu - p) ** 2) / 2,
            y=-(1 + W) * (u - mu) ** 2 / 2,
            z=_tilt * (u - mu),
            w=_tilted.args[0],
        ),
    ],
)

penalty_exponential = step(
    "aux-flat-top-penalty",
    "The penalty is the height of that Gaussian times its mass",
    given=[c >= 0, W >= 0],
    states=Eq(
        exp(-penalty(c, p, mu, W, delta)),
        exp(-((mu - p) ** 2) / 2) * sqrt(2 * pi / (1 + W)) * exp(-delta) / _MASS,
    ),
    instances=_PRIOR,
    by=lambda: [unfold(penalty)],
)


def _near(body: Any) -> Any:
    return Integral(u, mu - K, mu + K, body)


_unit = exp(-((mu - p) ** 2) / 2) / _MASS
_lined = _height * _bell * (1 + _tilt * (u - mu))
_odd = _near((u - mu) * _bell)
window_mass = step(
    "aux-flat-top-window",
    "Over a symmetric window, the line integrates to its height",
    given=[Le(Abs(p), c), W >= 0, Le(Abs(mu) + K, L), K > 0],
    states=_height * _near(_bell) <= Integral(u, -L, L, _tilted),
    instances=varied(_PRIOR.examples[0]),
    by=lambda: [
        have(Eq(_odd, 0), integrate(_odd, u, -_bell / (1 + W))),
        have(_near(_lined) <= _near(_tilted), termwise(u, use(below_a_bell))),
        have(_near(_tilted) <= Integral(u, -L, L, _tilted), termwise(u)),
        have(Eq(_near(_lined), _height * _near(_bell) + _height * _tilt * _odd), termwise(u)),
    ],
)

bell_mass = step(
    "aux-flat-top-cut",
    "The window holds all but a share of the Gaussian",
    given=[W >= 0, *WINDOW],
    states=sqrt(2 * pi / (1 + W)) * exp(-delta) <= _near(_bell),
    instances=_PRIOR,
    by=lambda: [
        have(exp(-(1 + W) * K**2 / 2) <= exp(-(K**2) / 2)),
        use(scaled_order, a=sqrt(2 * pi / (1 + W)), x=exp(-delta), y=1 - exp(-(1 + W) * K**2 / 2)),
        use(gaussian_integral, W=1 + W),
    ],
)

laplace = step(
    "aux-flat-top-laplace",
    "The prior's mass near a point, whatever the slope of the likelihood there",
    given=[Le(Abs(p), c), W >= 0, Le(Abs(mu) + K, L), *WINDOW],
    states=exp(-penalty(c, p, mu, W, delta)) <= over_interval(_tilted),
    instances=_PRIOR,
    by=lambda: [
        use(window_mass),
        use(bell_mass),
        peel(over_interval(_tilted)),
        use(penalty_exponential),
        have(_unit > 0),
        use(scaled_order, a=_unit, x=sqrt(2 * pi / (1 + W)) * exp(-delta), y=_near(_bell)),
        because(
            L > 0,
            Eq(over_interval(_tilted), Integral(u, -L, L, _tilted) / (2 * L)),
            2 * L * _unit * _near(_bell) <= Integral(u, -L, L, _tilted),
            exp(-penalty(c, p, mu, W, delta)) <= _unit * _near(_bell),
        ),
    ],
)
