"""The mean of the statistics is the gradient of a strongly convex potential.

That potential is least curved at the corners of the box. A parabola is as curved everywhere, but it
misjudges the mean of each statistic. The decoder blends the two, which trades one loss for the other.
"""

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.memory.geometry import lag_weights, orthogonality
from .moments import inputs_are_signs, logit_fourth_moment, logit_range
from .scalars import quartic_gap, tangent_gap
from .statistic import EXAMPLE, SMALL, SQUARES, drift, mean_statistic, response, signal, within
from .symmetry import evenness

AMPLITUDES = [SQUARES, Sum(j, 1, T, f(j)) <= b]
BLEND = [blend <= 1, kappa <= bounds.blended_curvature(q, b, blend)]
_slope = 1 - q / 8


def _even_part(z: Any) -> Any:
    return psi(z) - z / 2


def _in_round(coefficients: Any) -> Any:
    return over_inputs(_even_part(logit(coefficients, U, t)))


def _energy(values: Any) -> Any:
    return Sum(j, 1, T, rounds(T, j) * values(j) ** 2)


potential = define(
    "def-potential",
    "The mean log partition function of all rounds, blended with a parabola",
    "F",
    (theta, T, q, blend),
    (1 - blend) * Sum(t, 1, T, _in_round(theta)) + blend * _slope * _energy(theta) / 8,
    latex=r"F\left({0}\right)",
)
misjudged = define(
    "def-misjudged",
    "The mean of S_j, less the gradient of the potential",
    "misjudged",
    (theta, T, j, q, blend),
    blend * (mean_statistic() - _slope * rounds(T, j) * theta(j) / 4),
    latex=r"\Delta_{{{2}}}\left({0}\right)",
)

_agreement = Fn(m, If(Eq(v(m), theta(m)), 1, -1))
_flipped = times(_agreement, theta)
_same_logit = have(Eq(logit(v, U, t), logit(_flipped, U, t)), unfold(logit), termwise(k))
potential_is_even = step(
    "aux-lower-even",
    "The potential does not see the signs of the coefficients",
    given=[each_lag(Eq(v(j) ** 2, theta(j) ** 2))],
    states=Eq(potential(v, T, q, blend), potential(theta, T, q, blend)),
    instances=varied(EXAMPLE | {"v": f}),
    by=lambda: [
        unfold(potential),
        have(Eq(_energy(v), _energy(theta)), termwise(k)),
        termwise(
            t,
            use(evenness, eps=_agreement, phi=Fn((x, y), _even_part(y)), j=1),
            have(Eq(_in_round(v), _in_round(_flipped)), termwise(U, _same_logit)),
            over=[Sum(t, 1, T, _in_round(each)) for each in (v, theta)],
        ),
    ],
)

_change = Fn(j, v(j) - theta(j))
_old, _new, _moved = (logit(point, U, t) for point in (theta, v, _change))
_weighted = over_inputs(_old**2 * _new**2)
weighted_square = step(
    "aux-lower-weighted",
    "A squared logit weighs any direction by at most 3q, and by at most b²",
    given=[t >= 0, t <= T, within(theta), *AMPLITUDES],
    states=_weighted <= Min(3 * q, b**2) * inner(v, v, t),
    instances=SMALL,
    by=lambda: [
        use(logit_fourth_moment),
        have(inner(theta, theta, t) <= inner(f, f, T), termwise(k, at(k))),
        have(_weighted <= 3 * q * inner(v, v, t)),
        have(
            _weighted <= b**2 * over_inputs(_new**2),
            termwise(U, use(inputs_are_signs), use(logit_range), have(_old**2 <= b**2)),
        ),
        use(orthogonality, theta=v),
    ],
)

_IN_BOX = [within(theta), within(v), *AMPLITUDES]
_curvature, _length = bounds.lattice_curvature(q, b), inner(_change, _change, t)
_drifts, _responses = (Sum(j, 1, T, _change(j) * each) for each in (drift(theta, T, t, j), response(theta)))
_quartic = over_inputs(_old**2 * _moved**2) / 48 + over_inputs(_new**2 * _moved**2) / 96
_LINEAR = [Eq(_moved, _new - _old), Eq(_responses, (sigma(_old) - HALF) * _moved)]
# One round's log partition function is strongly convex on the box of amplitudes.
_round_convexity = have(
    _in_round(theta) + _drifts + _curvature * _length / 8 <= _in_round(v),
    have(Eq(_drifts, over_inputs(_responses)), unfold(drift), swap(_drifts)),
    have(
        _in_round(theta) + over_inputs(_responses) + over_inputs(_moved**2) / 8 - _quartic <= _in_round(v),
        termwise(
            U,
            have(_LINEAR, unfold(logit, feature), termwise(k)),
            use(quartic_gap, a=_old, b=_new),
            unfold(tangent_gap),
        ),
    ),
    use(orthogonality, theta=_change),
    *(use(weighted_square, theta=end, v=_change) for end in (theta, v)),
)

_true_gradient = Sum(j, 1, T, _change(j) * mean_statistic())
_gradient = Sum(j, 1, T, _change(j) * (mean_statistic() - misjudged(theta, T, j, q, blend)))
_growth = Sum(t, 1, T, _in_round(v)) - Sum(t, 1, T, _in_round(theta))
_parabola = _slope * (_energy(v) - _energy(theta) - _energy(_change)) / 8
strong_convexity = step(
    "aux-lower-convexity",
    "The potential lies above its tangent by a weighted square",
    given=[*_IN_BOX, *BLEND],
    states=potential(theta, T, q, blend) + _gradient + kappa * _energy(_change) / 8
    <= potential(v, T, q, blend),
    instances=SMALL,
    by=lambda: [
        have(
            _true_gradient + _curvature * _energy(_change) / 8 <= _growth,
            swap(_true_gradient),
            use(lag_weights, theta=times(_change, _change)),
            have(
                Sum(t, 1, T, _drifts) + _curvature * Sum(t, 1, T, _length) / 8 <= _growth,
                termwise(t, _round_convexity),
            ),
        ),
        have(Eq(_gradient, (1 - blend) * _true_gradient + blend * _parabola), termwise(k, unfold(misjudged))),
        unfold(potential),
    ],
)

_error = mean_statistic() - _slope * rounds(T, j) * theta(j) / 4
small_bias = step(
    "aux-lower-bias",
    "The mean of S_j is misjudged by little, since a slope from 1 − q/4 to 1 is within q/8 of their middle",
    given=[j >= 1, j <= T, within(theta), SQUARES, blend >= 0],
    states=Le(Abs(misjudged(theta, T, j, q, blend)), blend * q * rounds(T, j) * f(j) / 32),
    instances=SMALL,
    by=lambda: [
        have(
            Le(Abs(_error), q * rounds(T, j) * f(j) / 32),
            *(when(sign * theta(j) >= 0, use(signal, p=sign, a=sign * theta(j))) for sign in (1, -1)),
        ),
        unfold(misjudged),
    ],
)
