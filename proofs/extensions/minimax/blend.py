"""A decoder that takes a share of the model to be linear.

The true potential is least curved at the corners of the box. A parabola is as curved everywhere, but it
misjudges the mean of each statistic. The blend trades one loss for the other.
"""

from lagreg.regret.minimax import bounds

from .notation import *
from .statistic import (
    AMPLITUDES,
    mean_statistic,
    potential,
    potential_is_even,
    signal,
    signal_ceiling,
    strong_convexity,
    within,
)

_EXAMPLES = varied(
    {"T": 2, "j": 1, "theta": ["1/2", "-1/4"], "v": [0, "1/4"], "g": [0, "-1/4"], "f": ["1/2", "1/4"]}
    | {"q": "1/3", "b": "3/4", "kappa": "4/5", "blend": "1/2"},
    {"blend": 1, "j": 2},
)
BLEND = [blend >= 0, blend <= 1, kappa <= bounds.blended_curvature(q, b, blend)]
_slope = 1 - q / 8


def weighted_energy(values: Any) -> Any:
    return Sum(j, 1, T, rounds(T, j) * values(j) ** 2)


blended_potential = define(
    "def-blended-potential",
    "The potential, blended with a parabola",
    "F_blend",
    (theta, T, q, blend),
    (1 - blend) * potential(theta, T) + blend * _slope * weighted_energy(theta) / 8,
)
misjudged = define(
    "def-misjudged",
    "The mean of S_j, less the gradient of the blended potential",
    "misjudged",
    (theta, T, j, q, blend),
    blend * (mean_statistic() - _slope * rounds(T, j) * theta(j) / 4),
)

_change = Fn(j, v(j) - theta(j))
_energy = weighted_energy(_change)
_gradient = Sum(j, 1, T, _change(j) * mean_statistic())
_blended_gradient = Sum(j, 1, T, _change(j) * (mean_statistic() - misjudged(theta, T, j, q, blend)))
blended_convexity = step(
    "aux-blend-convexity",
    "The blended potential is strongly convex, and does not see signs",
    given=[T >= 0, within(theta), within(v), each_lag(Eq(v(j) ** 2, g(j) ** 2)), *AMPLITUDES, *BLEND],
    states=blended_potential(theta, T, q, blend) + _blended_gradient + kappa * _energy / 8
    <= blended_potential(g, T, q, blend),
    instances=_EXAMPLES,
    by=lambda: [
        use(potential_is_even, theta=g),
        use(strong_convexity),
        have(Le(0, _energy), termwise(k, unfold(rounds))),
        have(Eq(weighted_energy(g), weighted_energy(v)), termwise(k)),
        have(
            Eq(
                _blended_gradient,
                (1 - blend) * _gradient
                + blend * _slope * (weighted_energy(v) - weighted_energy(theta) - _energy) / 8,
            ),
            termwise(k, unfold(misjudged)),
        ),
        unfold(blended_potential),
    ],
)

_least = bounds.sign_curvature(q, z) * z**2 / 4 * W
between_slopes = step(
    "aux-blend-between",
    "A slope from 1 − q/4 to 1 is within q/8 of their middle",
    given=[W >= 0, q >= 0, Le(Abs(z), a), _least <= z * mu, Le(Abs(mu), Abs(z) * W / 4)],
    states=Le(Abs(mu - _slope * W * z / 4), q * W * a / 32),
    instances=varied({"W": 4, "q": 1, "z": "1/2", "a": 1, "mu": "9/20"}, {"z": "-1/2", "mu": "-1/2"}),
    by=lambda: [
        have((1 - q / 4) * z**2 * W / 4 <= z * mu, because(W >= 0, _least <= z * mu)),
        when(z > 0, have((1 - q / 4) * z * W / 4 <= mu)),
        when(z < 0, have(mu <= (1 - q / 4) * z * W / 4)),
    ],
)

_error = mean_statistic() - _slope * rounds(T, j) * theta(j) / 4
small_bias = step(
    "aux-blend-bias",
    "The mean of S_j is misjudged by little",
    given=[j >= 1, Le(Abs(theta(j)), f(j)), inner(theta, theta, T) <= q, blend >= 0],
    states=Le(Abs(misjudged(theta, T, j, q, blend)), blend * q * rounds(T, j) * f(j) / 32),
    instances=_EXAMPLES,
    by=lambda: [
        have(rounds(T, j) >= 0, unfold(rounds)),
        have(
            Le(Abs(_error), q * rounds(T, j) * f(j) / 32),
            use(signal),
            use(signal_ceiling),
            use(between_slopes, W=rounds(T, j), z=theta(j), a=f(j), mu=mean_statistic()),
        ),
        unfold(misjudged),
    ],
)
