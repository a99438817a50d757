"""Averaged over the signs of the coefficients, the variance of S_j is at most n_j/4.

For fixed coefficients this is false: the rounds overlap, and are uncorrelated only on average.
"""

from .notation import *
from ...paper.basics.signs import lag_count
from .moments import feature_square, inputs_are_signs, mark_covariance
from .statistic import absent_drift, drift, drift_is_odd, mean_statistic, response
from .symmetry import twist, twisted

_EXAMPLES = varied(
    {"T": 3, "t": 3, "tau": 2, "j": 1, "rho": [1, "1/2", "1/3"], "theta": [1, "-1/2", "1/3"]}
    | {"U": [1, -1, -1], "eps": [-1, 1, -1]},
    {"j": 2},
    {"T": 2, "t": 2, "tau": 1},
)
SIGNED = times(eps, rho)


def over_signs_of(body: Any) -> Any:
    return over_inputs(body, eps)


def over_source(body: Any, coefficients: Any = theta) -> Any:
    return over_inputs(Mean(Y, coins(Fn(t, logit(coefficients, U, t)), T), body))


deviation = define(
    "def-deviation",
    "One round's term of S_j, averaged over its mark, less its mean",
    "deviation",
    (theta, U, T, t, j),
    response(theta) - drift(theta, T, t, j),
)
statistic = define(
    "def-statistic",
    "The correlation of the marks with lag j",
    "S",
    (U, Y, T, j),
    Sum(t, 1, T, feature(U, t, j) * (Y(t) - HALF)),
)


def fluctuation(lag: Any = j, coefficients: Any = theta) -> Any:
    """S_j less its mean."""
    return statistic(U, Y, T, lag) - mean_statistic(lag, coefficients)


def _pair(signs_: Any) -> Any:
    return deviation(times(signs_, rho), U, T, t, j) * deviation(times(signs_, rho), U, T, tau, j)


centred = step(
    "aux-variance-centred",
    "A deviation has mean 0, and no larger a square than the term itself",
    states=[
        Eq(over_inputs(deviation(theta, U, T, t, j)), 0),
        over_inputs(deviation(theta, U, T, t, j) ** 2) <= over_inputs(response(theta) ** 2),
    ],
    instances=_EXAMPLES,
    by=lambda: [
        have(
            [
                Eq(
                    over_inputs(deviation(theta, U, T, t, j)),
                    over_inputs(response(theta)) - drift(theta, T, t, j),
                ),
                Eq(
                    over_inputs(deviation(theta, U, T, t, j) ** 2),
                    over_inputs(response(theta) ** 2)
                    - 2 * drift(theta, T, t, j) * over_inputs(response(theta))
                    + drift(theta, T, t, j) ** 2,
                ),
            ],
            termwise(U, unfold(deviation)),
        ),
        unfold(drift(theta, T, t, j)),
    ],
)

# The signs absorb the inputs of the later round, and the earlier round then sees products of two inputs.
_window = Fn(m, If(m <= t, U(t + 1 - m), 1))
_absorbed = twisted(eps, _window, -1, 1)
_products = twisted(U, Fn(m, 1), tau, t - tau)
_later = sigma(inner(eps, rho, t)) - HALF - eps(j) * drift(rho, T, t, j)
_earlier = deviation(SIGNED, _products, T, tau, j)
_ORDER = [j >= 1, j <= tau, tau < t, t <= T]

absorbing = step(
    "aux-variance-absorb",
    "After that change of signs, the later round no longer depends on the inputs",
    given=[*_ORDER, are_signs(U), are_signs(eps)],
    states=Eq(_pair(_absorbed), _later * _earlier),
    instances=_EXAMPLES,
    by=lambda: [
        have(ForAll(m, [m >= 1, m <= T], Eq(_absorbed(m) ** 2, 1)), at(t + 1 - m)),
        have(
            Eq(logit(times(_absorbed, rho), U, t), inner(eps, rho, t)),
            unfold(logit),
            termwise(k, at(t + 1 - k)),
        ),
        have(
            Eq(logit(times(_absorbed, rho), U, tau), logit(SIGNED, _products, tau)),
            unfold(logit),
            termwise(k),
        ),
        have(
            Eq(deviation(times(_absorbed, rho), U, T, t, j), U(t + 1 - j) * _later),
            use(drift_is_odd, eps=_absorbed, theta=rho),
            unfold(deviation, feature),
        ),
        have(Eq(U(t + 1 - j) ** 2, 1)),
        have(
            Eq(U(t + 1 - j) * deviation(times(_absorbed, rho), U, T, tau, j), _earlier),
            use(drift_is_odd, eps=_absorbed, theta=rho, t=tau),
            use(drift_is_odd, theta=rho, t=tau),
            unfold(deviation, feature),
        ),
    ],
)

ordered_rounds = step(
    "aux-variance-ordered",
    "Averaged over the signs, an earlier round is uncorrelated with a later one",
    given=_ORDER,
    states=Eq(over_signs_of(over_inputs(_pair(eps))), 0),
    instances=_EXAMPLES,
    by=lambda: [
        swap(over_signs_of(over_inputs(_pair(eps)))),
        have(
            Eq(over_inputs(over_signs_of(_pair(eps))), over_inputs(over_signs_of(_later * _earlier))),
            termwise(
                U,
                use(inputs_are_signs),
                have(ForAll(m, [m >= 1, m <= T], Eq(_window(m) ** 2, 1))),
                use(twist, G=Fn(eps, _pair(eps)), eps=_window, n=-1, d=1, k=T),
                have(
                    Eq(over_signs_of(_pair(_absorbed)), over_signs_of(_later * _earlier)),
                    termwise(eps, use(absorbing)),
                ),
            ),
        ),
        swap(over_inputs(over_signs_of(_later * _earlier))),
        have(
            Eq(over_signs_of(over_inputs(_later * _earlier)), 0),
            termwise(
                eps,
                have(Eq(over_inputs(_later * _earlier), _later * over_inputs(_earlier)), termwise(U)),
                use(twist, G=Fn(U, deviation(SIGNED, U, T, tau, j)), eps=Fn(m, 1), n=tau, d=t - tau, k=T),
                use(centred, theta=SIGNED, t=tau),
            ),
        ),
    ],
)

_correlation = over_signs_of(over_inputs(_pair(eps)))


def _either_order(later: Any, earlier: Any) -> list[Any]:
    absent = termwise((eps, U), use(absent_drift, theta=SIGNED, t=earlier), unfold(deviation, feature))
    return [
        when([earlier < later, j <= earlier], use(ordered_rounds, t=later, tau=earlier)),
        when(j > earlier, have(Eq(_correlation, 0), absent)),
    ]


uncorrelated_rounds = step(
    "aux-variance-rounds",
    "The same for any two distinct rounds",
    given=[j >= 1, t <= T, tau <= T, Ne(t, tau)],
    states=Eq(_correlation, 0),
    instances=_EXAMPLES,
    by=lambda: [*_either_order(t, tau), *_either_order(tau, t)],
)


def input_noise(coefficients: Any) -> Any:
    """The mean of the fluctuation given the inputs."""
    return Sum(t, 1, T, deviation(coefficients, U, T, t, j))


_own = over_signs_of(over_inputs(deviation(SIGNED, U, T, t, j) ** 2))
_responses = over_signs_of(over_inputs(Sum(t, 1, T, response(SIGNED) ** 2)))
deviations_add = step(
    "aux-variance-add",
    "The mean square of the summed deviations",
    given=[j >= 1],
    states=over_signs_of(over_inputs(input_noise(SIGNED) ** 2)) <= _responses,
    instances=_EXAMPLES,
    by=lambda: [
        expand(over_signs_of(over_inputs(input_noise(SIGNED) ** 2))),
        swap(over_signs_of(Sum(t, 1, T, over_inputs(response(SIGNED) ** 2)))),
        have(
            Eq(_responses, over_signs_of(Sum(t, 1, T, over_inputs(response(SIGNED) ** 2)))),
            termwise(eps, swap(over_inputs(Sum(t, 1, T, response(SIGNED) ** 2)))),
        ),
        have(
            Sum(t, 1, T, Sum(tau, 1, T, _correlation))
            <= Sum(t, 1, T, over_signs_of(over_inputs(response(SIGNED) ** 2))),
            termwise(
                t,
                have(
                    Eq(Sum(tau, 1, T, _correlation), Sum(tau, t, t, _own)),
                    termwise(
                        tau,
                        when(Ne(t, tau), use(uncorrelated_rounds)),
                        when(Eq(t, tau), have(Eq(_correlation, _own), termwise((eps, U)))),
                    ),
                ),
                have(
                    _own <= over_signs_of(over_inputs(response(SIGNED) ** 2)),
                    termwise(eps, use(centred, theta=SIGNED)),
                ),
            ),
        ),
    ],
)

_logits, _column = Fn(t, logit(theta, U, t)), Fn(t, feature(U, t, j))
_marks = {logits: _logits}
_split = (input_noise(theta) + noise(_column)).xreplace(_marks)
_mark_noise = Sum(t, 1, T, feature(U, t, j) ** 2 * slope(logit(theta, U, t)))


def _over_marks(body: Any) -> Any:
    return Mean(Y, coins(_logits, T), body)


two_noises = step(
    "aux-variance-split",
    "The fluctuation is the noise of the inputs plus that of the marks",
    states=Eq(fluctuation(), _split),
    instances=varied(_EXAMPLES.examples[0] | {"Y": [1, 1, 0]}, {"j": 2}),
    by=lambda: [unfold(statistic, deviation), termwise(k)],
)
given_inputs = step(
    "aux-variance-marks",
    "The mean and the mean square of the fluctuation, given the inputs",
    given=[are_signs(U), j >= 1, T >= 0],
    states=[
        Eq(_over_marks(fluctuation()), input_noise(theta)),
        Eq(
            _over_marks(fluctuation() ** 2),
            input_noise(theta) ** 2 + rounds(T, j) / 4 - Sum(t, 1, T, response(theta) ** 2),
        ),
    ],
    instances=_EXAMPLES,
    by=lambda: [
        have(
            [
                Eq(_over_marks(fluctuation()), _over_marks(_split)),
                Eq(_over_marks(fluctuation() ** 2), _over_marks(_split**2)),
            ],
            termwise(Y, use(two_noises)),
        ),
        use(mark_covariance, logits=_logits, a=input_noise(theta), f=_column, b=1, g=Fn(t, 0)),
        use(
            mark_covariance, logits=_logits, a=input_noise(theta), f=_column, b=input_noise(theta), g=_column
        ),
        have(
            Eq(_mark_noise + Sum(t, 1, T, response(theta) ** 2), Sum(t, 1, T, If(j <= t, 1, 0)) / 4),
            termwise(t, use(feature_square)),
        ),
        use(lag_count),
    ],
)

unbiased = step(
    "aux-variance-unbiased",
    "The fluctuation has mean 0 for all coefficients, as has the noise of the inputs",
    given=[j >= 1, T >= 0],
    states=[Eq(over_source(fluctuation()), 0), Eq(over_inputs(input_noise(theta)), 0)],
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(over_source(fluctuation()), over_inputs(input_noise(theta))),
            termwise(U, use(inputs_are_signs), use(given_inputs)),
        ),
        swap(over_inputs(input_noise(theta))),
        have(Eq(Sum(t, 1, T, over_inputs(deviation(theta, U, T, t, j))), 0), termwise(t, use(centred))),
    ],
)

_mean_square = over_signs_of(over_source(fluctuation(j, SIGNED) ** 2, SIGNED))
variance = step(
    "ext-minimax-variance",
    "With fair signs on the coefficients, S_j has a mean variance of at most n_j/4",
    given=[j >= 1, T >= 0],
    states=_mean_square <= rounds(T, j) / 4,
    instances=Instances(_EXAMPLES.examples[::2]),
    by=lambda: [
        have(
            Eq(
                _mean_square,
                over_signs_of(over_inputs(input_noise(SIGNED) ** 2)) + rounds(T, j) / 4 - _responses,
            ),
            termwise((eps, U), use(inputs_are_signs), use(given_inputs, theta=SIGNED)),
        ),
        use(deviations_add),
    ],
)
