"""Averaged over the signs of the coefficients, the variance of S_j is at most n_j/4.

For fixed coefficients this is false: the rounds overlap, and are uncorrelated only on average.
"""

from .notation import *
from ...paper.memory.geometry import lag_count
from .moments import feature_square, inputs_are_signs, mark_covariance
from .statistic import EXAMPLE, SMALL, drift, drift_as_rise, drift_is_odd, response
from .symmetry import twist, twisted

_LONGER = varied(EXAMPLE | {"T": 3, "t": 3, "tau": 2, "U": [1, -1, -1], "eps": [-1, 1, -1]}, {"tau": 1})
SIGNED = times(eps, rho)
COLUMN = Fn(t, feature(U, t, j))


def true_logits(coefficients: Any = theta) -> Any:
    return Fn(t, logit(coefficients, U, t))


def over_marks(body: Any, coefficients: Any = theta) -> Any:
    return Mean(Y, coins(true_logits(coefficients), T), body)


def over_source(body: Any, coefficients: Any = theta) -> Any:
    return over_inputs(over_marks(body, coefficients))


def over_signs(body: Any) -> Any:
    return over_inputs(body, eps)


def over_both(body: Any) -> Any:
    return over_signs(over_inputs(body))


deviation = define(
    "def-deviation",
    "One round's term of S_j, averaged over its mark, less its mean",
    "deviation",
    (theta, U, T, t, j),
    response(theta) - drift(theta, T, t, j),
    latex=r"\widetilde{{S}}_{{{3}, {4}}}\left({0}, {1}\right)",
)


def input_noise(coefficients: Any = theta) -> Any:
    return Sum(t, 1, T, deviation(coefficients, U, T, t, j))


def fluctuation(coefficients: Any = theta) -> Any:
    """S_j less its mean: the noise of the inputs, and that of the marks."""
    return input_noise(coefficients) + noise(COLUMN).xreplace({logits: true_logits(coefficients)})


_deviation, _drift = deviation(theta, U, T, t, j), drift(theta, T, t, j)
_term, _square = over_inputs(response(theta)), over_inputs(response(theta) ** 2)
_centred = step(
    "aux-variance-centred",
    "A deviation has mean 0, and no larger a square than the term itself",
    states=[Eq(over_inputs(_deviation), 0), over_inputs(_deviation**2) <= _square],
    instances=SMALL,
    by=lambda: [
        have(
            [
                Eq(over_inputs(_deviation), _term - _drift),
                Eq(over_inputs(_deviation**2), _square - 2 * _drift * _term + _drift**2),
            ],
            termwise(U, unfold(deviation)),
        ),
        unfold(_drift),
    ],
)


def _pair(signs_: Any = eps) -> Any:
    return deviation(times(signs_, rho), U, T, t, j) * deviation(times(signs_, rho), U, T, tau, j)


# The signs absorb the inputs of the later round, and the earlier round then sees products of two inputs.
_window = Fn(m, If(m <= t, U(t + 1 - m), 1))
_absorbed, _products = twisted(eps, _window, -1, 1), twisted(U, Fn(m, 1), tau, t - tau)
_taken = times(_absorbed, rho)
_later = sigma(inner(eps, rho, t)) - HALF - eps(j) * drift(rho, T, t, j)
_earlier = deviation(SIGNED, _products, T, tau, j)
# After that change of signs, the later round no longer depends on the inputs.
_absorbing = have(
    Eq(_pair(_absorbed), _later * _earlier),
    have(ForAll(m, [m >= 1, m <= T], Eq(_absorbed(m) ** 2, 1)), at(t + 1 - m)),
    have(Eq(logit(_taken, U, t), inner(eps, rho, t)), unfold(logit), termwise(k, at(t + 1 - k))),
    have(Eq(logit(_taken, U, tau), logit(SIGNED, _products, tau)), unfold(logit), termwise(k)),
    *(use(drift_is_odd, eps=e, theta=rho, t=n) for e, n in [(_absorbed, t), (_absorbed, tau), (eps, tau)]),
    have(Eq(deviation(_taken, U, T, t, j), U(t + 1 - j) * _later), unfold(deviation, feature)),
    have(Eq(U(t + 1 - j) * deviation(_taken, U, T, tau, j), _earlier), unfold(deviation, feature)),
)

_correlation = over_both(_pair())
_ordered_rounds = step(
    "aux-variance-ordered",
    "Averaged over the signs, an earlier round is uncorrelated with a later one",
    given=[j >= 1, tau < t, t <= T],
    states=Eq(_correlation, 0),
    instances=_LONGER,
    by=lambda: [when(j > tau, have(Eq(_correlation, 0), _absent)), when(j <= tau, _by_twisting())],
)
_absent = termwise((eps, U), use(drift_as_rise, theta=SIGNED, t=tau), unfold(deviation, feature))


def _by_twisting() -> Any:
    absorb = [
        use(inputs_are_signs),
        use(twist, G=Fn(eps, _pair()), eps=_window, n=-1, d=1, k=T),
        have(Eq(over_signs(_pair(_absorbed)), over_signs(_later * _earlier)), termwise(eps, _absorbing)),
    ]
    untwist = [
        expand(over_inputs(_later * _earlier)),
        use(twist, G=Fn(U, deviation(SIGNED, U, T, tau, j)), eps=Fn(m, 1), n=tau, d=t - tau, k=T),
        use(_centred, theta=SIGNED, t=tau),
    ]
    return chain(
        _correlation,
        ("==", over_inputs(over_signs(_pair())), swap(_correlation)),
        ("==", over_inputs(over_signs(_later * _earlier)), termwise(U, *absorb)),
        ("==", over_both(_later * _earlier), swap(over_both(_later * _earlier))),
        ("==", 0, termwise(eps, *untwist)),
    )


_own, _response = over_both(deviation(SIGNED, U, T, t, j) ** 2), over_both(response(SIGNED) ** 2)
_only_its_own = termwise(
    tau,
    when(tau < t, use(_ordered_rounds)),
    when(t < tau, use(_ordered_rounds, t=tau, tau=t)),
    when(Eq(t, tau), have(Eq(_correlation, _own), termwise((eps, U)))),
)
INPUT_VARIANCE = over_both(input_noise(SIGNED) ** 2)
deviations_add = step(
    "aux-variance-add",
    "The variances of the rounds add up",
    given=[j >= 1],
    states=INPUT_VARIANCE <= Sum(t, 1, T, _response),
    instances=SMALL,
    by=lambda: [
        expand(INPUT_VARIANCE),
        have(
            Sum(t, 1, T, Sum(tau, 1, T, _correlation)) <= Sum(t, 1, T, _response),
            termwise(
                t,
                have(Eq(Sum(tau, 1, T, _correlation), Sum(tau, t, t, _own)), _only_its_own),
                have(_own <= _response, termwise(eps, use(_centred, theta=SIGNED))),
            ),
        ),
    ],
)

_marks = {"logits": true_logits(), "a": input_noise(), "f": COLUMN}
unbiased = step(
    "aux-variance-unbiased",
    "The fluctuation has mean 0 for all coefficients, as has the noise of the inputs",
    given=[T >= 0],
    states=[Eq(over_source(fluctuation()), 0), Eq(over_inputs(input_noise()), 0)],
    instances=SMALL,
    by=lambda: [
        have(
            Eq(over_source(fluctuation()), over_inputs(input_noise())),
            termwise(U, use(mark_covariance, b=1, g=Fn(t, 0), **_marks)),
        ),
        swap(over_inputs(input_noise())),
        have(Eq(Sum(t, 1, T, over_inputs(_deviation)), 0), termwise(t, use(_centred))),
    ],
)

_input, _squares = input_noise(SIGNED), Sum(t, 1, T, response(SIGNED) ** 2)
_slopes = Sum(t, 1, T, COLUMN(t) ** 2 * slope(logit(SIGNED, U, t)))
_present = Sum(t, 1, T, indicator(j <= t))
_variance = over_signs(over_source(fluctuation(SIGNED) ** 2, SIGNED))
variance = step(
    "ext-minimax-variance",
    "With fair signs on the coefficients, S_j has a mean variance of at most n_j/4",
    given=[j >= 1, T >= 0],
    states=_variance <= rounds(T, j) / 4,
    instances=SMALL,
    by=lambda: [
        have(
            Eq(_variance, INPUT_VARIANCE + _present / 4 - over_both(_squares)),
            termwise(
                (eps, U),
                use(inputs_are_signs),
                use(mark_covariance, logits=true_logits(SIGNED), a=_input, f=COLUMN, b=_input, g=COLUMN),
                have(Eq(_slopes + _squares, _present / 4), termwise(t, use(feature_square))),
            ),
        ),
        have(Eq(over_both(_squares), Sum(t, 1, T, _response)), expand()),
        use(lag_count),
        use(deviations_add),
    ],
)
