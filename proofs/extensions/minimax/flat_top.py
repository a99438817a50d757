"""The prior of one lag in the upper bound: flat on [−c, c], with Gaussian tails cut off at ±L.

It is written as a weight on the uniform law of [−L, L]. Its mass falls short of 1 by what is cut off.
"""

from .notation import *
from ...library.reals.gaussian import gaussian_integral

_MASS = 2 * c + sqrt(2 * pi)
_beyond = Max(Abs(u) - c, 0)
log_weight = define(
    "def-flat-top",
    "The log density of the flat-top prior against the uniform law",
    "flat_top",
    (c, L, u),
    log(2 * L / _MASS) - _beyond**2 / 2,
    latex=r"\Upsilon_{{{0}, {1}}}\left({2}\right)",
)
penalty = define(
    "def-flat-top-penalty",
    "What the mixture pays, on one lag, for competing with the point μ",
    "penalty",
    (c, p, mu, W, delta),
    log(1 + c * sqrt(2 / pi)) + log(1 + W) / 2 + (mu - p) ** 2 / 2 + delta,
    latex=r"\operatorname{{pen}}\left({all}\right)",
)
_PRIOR = varied(
    {"c": 1, "L": 3, "K": 2, "p": "1/2", "mu": "3/4", "W": "1/2", "b": "1/3", "delta": "1/5"},
    {"c": 0, "p": 0, "mu": 0},
)


def over_interval(body: Any, reach: Any = L) -> Any:
    return Mean(u, Uniform(-reach, reach), body)


_weight, _gauss = exp(log_weight(c, L, u)), exp(-(u**2) / 2)
_shape = Integral(u, -L, L, exp(-(_beyond**2) / 2))
_left, _right = Integral(u, -L, -c, exp(-((u + c) ** 2) / 2)), Integral(u, c, L, exp(-((u - c) ** 2) / 2))
_halves = Integral(u, c - L, 0, _gauss) + Integral(u, 0, L - c, _gauss)
prior_mass = step(
    "aux-flat-top-mass",
    "The prior has mass at most 1",
    given=[c >= 0, c <= L, L > 0],
    states=over_interval(_weight) <= 1,
    instances=_PRIOR,
    by=lambda: [
        chain(
            _shape,
            ("==", _left + Integral(u, -c, c, 1) + _right),
            ("==", 2 * c + _halves, reindex(_left, 1, -c), reindex(_right, 1, c)),
            ("==", 2 * c + Integral(u, c - L, L - c, _gauss)),
            ("<=", _MASS, use(gaussian_integral, W=1, mu=0, K=L - c)),
        ),
        have(Eq(Integral(u, -L, L, _weight), 2 * L / _MASS * _shape), unfold(log_weight), termwise(u)),
        peel(over_interval(_weight)),
    ],
)

# Cutting a Gaussian off K deviations from its centre costs at most δ.
WINDOW = [K > 0, exp(-(K**2) / 2) <= 1 - exp(-delta)]
wide_window = step(
    "aux-flat-top-window",
    "Some window is wide enough for any δ",
    given=[delta > 0],
    states=Exists(K, WINDOW),
    instances=Instances([{"delta": "1/2"}, {"delta": 2}]),
    by=lambda: [have([each.subs(K, _WIDE) for each in WINDOW]), at(_WIDE)],
)
_WIDE = 1 - log(1 - exp(-delta))


def _near(body: Any) -> Any:
    return Integral(u, mu - K, mu + K, body)


_bell, _tilt = exp(-(1 + W) * (u - mu) ** 2 / 2), b - mu + p
_tilted = exp(log_weight(c, L, u) + b * (u - mu) - W * (u - mu) ** 2 / 2)
_height, _odd = exp(-((mu - p) ** 2) / 2) / _MASS, _near((u - mu) * _bell)
below_a_bell = step(
    "aux-flat-top-bell",
    "The weighted integrand lies above a Gaussian times a line",
    given=[Le(Abs(p), c), L > 0],
    states=2 * L * _height * _bell * (1 + _tilt * (u - mu)) <= _tilted,
    by=lambda: [
        unfold(log_weight),
        chain(
            below_a_bell.states.lhs,
            ("<=", 2 * L * _height * _bell * exp(_tilt * (u - mu))),
            ("==", exp(_tilted.args[0] + _beyond**2 / 2 - (u - p) ** 2 / 2)),
        ),
    ],
)
laplace = step(
    "aux-flat-top-laplace",
    "The prior's mass near a point, whatever the slope of the likelihood there",
    given=[Le(Abs(p), c), W >= 0, Le(Abs(mu) + K, L), *WINDOW],
    states=exp(-penalty(c, p, mu, W, delta)) <= over_interval(_tilted),
    instances=_PRIOR,
    by=lambda: [
        have(sqrt(2 * pi / (1 + W)) * exp(-delta) <= _near(_bell), use(gaussian_integral, W=1 + W)),
        chain(
            Integral(u, -L, L, _tilted),
            (">=", _near(_tilted)),
            (">=", 2 * L * _height * (_near(_bell) + _tilt * _odd), termwise(u, use(below_a_bell))),
            ("==", 2 * L * _height * _near(_bell), integrate(_odd, u, -_bell / (1 + W))),
        ),
        chain(
            exp(-penalty(c, p, mu, W, delta)),
            ("==", _height * sqrt(2 * pi / (1 + W)) * exp(-delta), unfold(penalty), because(c >= 0, W >= 0)),
            ("<=", _height * _near(_bell)),
            ("<=", over_interval(_tilted), peel(over_interval(_tilted))),
        ),
    ],
)
