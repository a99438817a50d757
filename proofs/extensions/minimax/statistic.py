"""The statistic S_j = Σ_t z_{t,j}(Y_t − ½): its mean is the gradient of a strongly convex potential."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.basics.signs import lag_count, lag_weights, orthogonality
from ...paper.memory.curvature import sigma_lipschitz
from .moments import inputs_are_signs, logit_by_feature, logit_fourth_moment, logit_range
from .scalars import mean_slope, quartic_gap, tangent_gap
from .symmetry import evenness

_EXAMPLES = varied(
    {"T": 3, "t": 3, "j": 2, "theta": ["1/2", "1/3", "-1/5"], "v": ["-1/2", "1/3", "1/5"], "eps": [1, -1, -1]}
    | {
        "f": ["1/2", "1/3", "1/5"],
        "q": "1/2",
        "b": "11/10",
        "phi": Fn((x, y), (1 + x + y) ** 3),
        "x": 2,
        "U": [1, -1, 1],
    },
    {"t": 2, "j": 1},
    {"T": 2, "t": 2},
)


def response(coefficients: Any, inputs: Any = U, round_: Any = t) -> Any:
    return feature(inputs, round_, j) * (sigma(logit(coefficients, inputs, round_)) - HALF)


def _even_part(z: Any) -> Any:
    return psi(z) - z / 2


drift = define(
    "def-drift",
    "The mean of one round's term of S_j",
    "drift",
    (theta, T, t, j),
    over_inputs(response(theta)),
)
potential = define(
    "def-potential",
    "The mean log partition function of all rounds",
    "F",
    (theta, T),
    Sum(t, 1, T, over_inputs(_even_part(logit(theta, U, t)))),
)


def mean_statistic(lag: Any = j, coefficients: Any = theta) -> Any:
    return Sum(t, 1, T, drift(coefficients, T, t, lag))


drift_is_odd = step(
    "aux-lower-odd",
    "The drift of a lag follows its own sign, and no other",
    given=[are_signs(eps), t >= 1, t <= T, j >= 1],
    states=Eq(drift(times(eps, theta), T, t, j), eps(j) * drift(theta, T, t, j)),
    instances=_EXAMPLES,
    by=lambda: [
        unfold(drift),
        use(evenness, phi=Fn((x, y), x * (sigma(y) - HALF))),
        have(Eq(over_inputs(eps(j) * response(theta)), eps(j) * over_inputs(response(theta))), termwise(U)),
    ],
)

_agreement = Fn(m, If(Eq(v(m), theta(m)), 1, -1))
potential_is_even = step(
    "aux-lower-even",
    "The potential does not see the signs of the coefficients",
    given=[each_lag(Eq(v(j) ** 2, theta(j) ** 2))],
    states=Eq(potential(v, T), potential(theta, T)),
    instances=_EXAMPLES,
    by=lambda: [
        unfold(potential),
        termwise(
            t,
            use(evenness, eps=_agreement, phi=Fn((x, y), _even_part(y)), j=1),
            have(
                Eq(*(over_inputs(_even_part(logit(point, U, t))) for point in (v, times(_agreement, theta)))),
                termwise(
                    U,
                    have(
                        Eq(logit(v, U, t), logit(times(_agreement, theta), U, t)), unfold(logit), termwise(k)
                    ),
                ),
            ),
        ),
    ],
)

_change = Fn(j, v(j) - theta(j))
_old, _new, _moved = (logit(point, U, t) for point in (theta, v, _change))
_length = inner(_change, _change, t)


def within(coefficients: Any) -> Any:
    return each_lag(Le(Abs(coefficients(j)), f(j)))


AMPLITUDES = [inner(f, f, T) <= q, Sum(j, 1, T, f(j)) <= b]

small_squares = step(
    "aux-lower-squares",
    "The coefficients have squares that sum to at most q",
    given=[t <= T, within(theta), inner(f, f, T) <= q],
    states=inner(theta, theta, t) <= q,
    instances=_EXAMPLES,
    by=lambda: [have(inner(theta, theta, t) <= inner(f, f, T), termwise(k, at(k)))],
)

_weighted = over_inputs(_old**2 * logit(v, U, t) ** 2)
weighted_square = step(
    "aux-lower-weighted",
    "A squared logit weighs any direction by at most 3q, and by at most b²",
    given=[t >= 0, t <= T, within(theta), *AMPLITUDES],
    states=_weighted <= Min(3 * q, b**2) * inner(v, v, t),
    instances=_EXAMPLES,
    by=lambda: [
        use(logit_fourth_moment),
        use(small_squares),
        have(
            _weighted <= b**2 * over_inputs(logit(v, U, t) ** 2),
            termwise(U, use(inputs_are_signs), use(logit_range), have(_old**2 <= b**2)),
        ),
        use(orthogonality, theta=v),
    ],
)

_gap = _even_part(_new) - _even_part(_old) - (sigma(_old) - HALF) * _moved
round_curvature = step(
    "aux-lower-round-curvature",
    "One round's potential is strongly convex on the box of amplitudes",
    given=[t >= 0, t <= T, within(theta), within(v), *AMPLITUDES],
    states=bounds.lattice_curvature(q, b) * _length / 8 <= over_inputs(_gap),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_inputs(_moved**2) / 8
            - over_inputs(_old**2 * _moved**2) / 48
            - over_inputs(_new**2 * _moved**2) / 96
            <= over_inputs(_gap),
            termwise(
                U,
                have(Eq(_moved, _new - _old), unfold(logit), termwise(k)),
                use(quartic_gap, a=_old, b=_new),
                unfold(tangent_gap),
            ),
        ),
        use(orthogonality, theta=_change),
        use(weighted_square, v=_change),
        use(weighted_square, theta=v, v=_change),
    ],
)

_drifts = Sum(j, 1, T, _change(j) * drift(theta, T, t, j))
round_gradient = step(
    "aux-lower-gradient",
    "The drifts of a round are the gradient of its potential",
    given=[t <= T],
    states=Eq(_drifts, over_inputs((sigma(_old) - HALF) * _moved)),
    instances=varied(_EXAMPLES.examples[0], {"t": 2}),
    by=lambda: [
        unfold(drift),
        swap(_drifts),
        have(
            Eq(
                over_inputs(Sum(j, 1, T, _change(j) * response(theta))),
                over_inputs((sigma(_old) - HALF) * _moved),
            ),
            termwise(
                U,
                use(logit_by_feature, theta=_change),
                have(
                    Eq(
                        Sum(j, 1, T, _change(j) * response(theta)),
                        (sigma(_old) - HALF) * Sum(j, 1, T, _change(j) * feature(U, t, j)),
                    ),
                    termwise(k),
                ),
            ),
        ),
    ],
)

_gradient = Sum(j, 1, T, _change(j) * mean_statistic())
_energy = Sum(j, 1, T, rounds(T, j) * _change(j) ** 2)
strong_convexity = step(
    "aux-lower-convexity",
    "The potential lies above its tangent by a weighted square",
    given=[T >= 0, within(theta), within(v), *AMPLITUDES],
    states=potential(theta, T) + _gradient + bounds.lattice_curvature(q, b) * _energy / 8 <= potential(v, T),
    instances=_EXAMPLES,
    by=lambda: [
        swap(_gradient),
        use(lag_weights, theta=Fn(j, _change(j) ** 2)),
        have(
            potential(theta, T)
            + Sum(t, 1, T, _drifts)
            + bounds.lattice_curvature(q, b) * Sum(t, 1, T, _length) / 8
            <= potential(v, T),
            unfold(potential),
            termwise(
                t,
                use(round_curvature),
                use(round_gradient),
                have(
                    Eq(
                        over_inputs(_gap),
                        over_inputs(_even_part(_new))
                        - over_inputs(_even_part(_old))
                        - over_inputs((sigma(_old) - HALF) * _moved),
                    ),
                    termwise(U),
                ),
            ),
        ),
    ],
)

_others = updated(theta, j, 0)
_rest = logit(_others, U, t)
set_input = step(
    "aux-lower-set-input",
    "Setting the input that lag j sees",
    given=[j >= 1, j <= t],
    states=Eq(logit(theta, updated(U, t + 1 - j, x), t), _rest + theta(j) * x),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(logit(theta, updated(U, t + 1 - j, x), t), _rest + Sum(k, j, j, theta(j) * x)),
            unfold(logit),
            termwise(k),
        )
    ],
)

_rise = over_inputs(sigma(_rest + theta(j)) - sigma(_rest - theta(j)))
_drawn = over_inputs(sum(response(theta, updated(U, t + 1 - j, sign)) for sign in (1, -1)) / 2)
drift_as_rise = step(
    "aux-lower-rise",
    "A lag's drift is half the mean rise of σ between its two inputs",
    given=[j >= 1, j <= t, t <= T],
    states=Eq(drift(theta, T, t, j), _rise / 2),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(drift(theta, T, t, j), _drawn),
            unfold(drift, signs),
            redraw(over_inputs(response(theta)), t + 1 - j),
            simplify(_drawn),
        ),
        have(Eq(_drawn, _rise / 2), termwise(U, use(set_input, x=1), use(set_input, x=-1), unfold(feature))),
    ],
)
round_signal = step(
    "aux-lower-round-signal",
    "In each round where it is present, a lag drifts towards its own sign",
    given=[j >= 1, j <= t, t <= T, inner(theta, theta, T) <= q],
    states=bounds.sign_curvature(q, theta(j)) * theta(j) ** 2 / 4 <= theta(j) * drift(theta, T, t, j),
    instances=_EXAMPLES,
    by=lambda: [
        use(drift_as_rise),
        have(
            theta(j) ** 2 * (1 - over_inputs(_rest**2) / 4 - theta(j) ** 2 / 12) / 2 <= theta(j) * _rise,
            termwise(U, use(mean_slope, a=theta(j), w=_rest)),
        ),
        use(orthogonality, theta=_others),
        have(inner(_others, _others, t) + Sum(k, j, j, theta(j) ** 2) <= inner(theta, theta, T), termwise(k)),
    ],
)

absent_drift = step(
    "aux-lower-absent",
    "A lag that is not yet present has no drift",
    given=[j > t],
    states=Eq(drift(theta, T, t, j), 0),
    instances=varied(_EXAMPLES.examples[0] | {"t": 1}, {"j": 3}),
    by=lambda: [unfold(drift), termwise(U, unfold(feature))],
)

_least = bounds.sign_curvature(q, theta(j)) * theta(j) ** 2 / 4
signal = step(
    "aux-lower-signal",
    "The mean of S_j has the sign of θ_j, and a size that grows with n_j",
    given=[j >= 1, inner(theta, theta, T) <= q],
    states=_least * rounds(T, j) <= theta(j) * mean_statistic(),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            _least * Sum(t, 1, T, If(j <= t, 1, 0)) <= theta(j) * mean_statistic(),
            termwise(t, when(j <= t, use(round_signal)), when(j > t, use(absent_drift))),
        ),
        use(lag_count),
    ],
)

_present = Sum(t, 1, T, If(j <= t, 1, 0))
signal_ceiling = step(
    "aux-lower-ceiling",
    "The mean of S_j is no larger than in the linear model",
    given=[j >= 1],
    states=[sign * mean_statistic() <= Abs(theta(j)) * rounds(T, j) / 4 for sign in (1, -1)],
    instances=varied(_EXAMPLES.examples[0], {"j": 3}),
    by=lambda: [
        have(
            [sign * mean_statistic() <= Abs(theta(j)) * _present / 4 for sign in (1, -1)],
            termwise(
                t,
                have(
                    [sign * _rise <= Abs(theta(j)) / 2 for sign in (1, -1)],
                    termwise(U, use(sigma_lipschitz, a=_rest - theta(j), b=_rest + theta(j))),
                ),
                when(j <= t, use(drift_as_rise)),
                when(j > t, use(absent_drift)),
            ),
        ),
        use(lag_count),
    ],
)
