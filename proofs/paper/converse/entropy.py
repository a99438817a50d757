"""Lemma D.2: an accurate estimator forces the data to hold much information."""

from lagreg.model.constants import entropy_cost

from .notation import *
from ...library.information import entropy, expectations, statistics
from ...library.matrices.determinants import semidefinite_by_trace
from ...library.matrices.elimination import det

_LAW, _OF_LAW = (PRIOR, family, base), {"prior": PRIOR, "n": J}
INFORMATION, LOG_VOLUME = information(*_LAW), Sum(j, 1, J, log(r(j)))
_ERROR, _ESTIMATE = Fn((theta, D, j), theta(j) - estimator(D, j)), Fn((D, i, j), estimator(D, j))
_squares = family(theta, D) * Sum(j, 1, J, _ERROR(theta, D, j) ** 2)
MSE = Mean(theta, PRIOR, Mean(D, base, _squares))
shorthand(r"\mathbb{E}\left\|\Theta - \widehat{\Theta}\right\|_2^2", MSE)
shorthand(r"\Theta - \widehat{\Theta}", _ERROR)
shorthand("S", _ESTIMATE)
_EXPERIMENT = [each.subs(prior, PRIOR) for each in statistics.FINITE_INFORMATION]
_ESTIMATOR = [
    ForAll(j, [j >= 1, j <= J], Measurable(D, base, estimator(D, j))),
    *(each.subs(prior, PRIOR) for each in expectations.converges(_squares)),
]
_HYPOTHESES = [J >= 1, POSITIVE_RADII, *_EXPERIMENT, *_ESTIMATOR]

_USUAL = entropy.NOISY_SIGNS | {"J": n, "estimator": entropy.shift, "r": [1], "a": "9/10", "b": "9/50"}
_unit = entropy.UNIT.subs(j, 1)


def _one_sign(lean: Any, strength: str) -> dict[str, Any]:
    return {"family": Fn((theta, D), 1 + D(1, 1) * lean), "a": strength}


# Densities that vanish: the sign is certain once Θ is far enough from 0, or −1 needs Θ < 0, or never occurs.
_ZEROS = [
    _one_sign(Max(-1, Min(1, a * (3 * _unit - _unit**3) / 2)), "5/4"),
    *(_one_sign(1 - a * Min(_unit, 0) ** 6, strength) for strength in ("1/20", "0")),
]
_PLANE = {"n": 2, "r": [2, "1/2"], "p": "1/50"}
_SIGNS = Instances([_USUAL, _USUAL | _ZEROS[0]])

_IN_ESTIMATE = statistics.information_in(*_LAW, _ESTIMATE)
data_processing = step(
    "step-D.1-data-processing",
    "The estimate holds no more information than the data",
    given=[POSITIVE_RADII, *_EXPERIMENT],
    states=INFORMATION >= _IN_ESTIMATE,
    instances=Instances([_USUAL | _PLANE | {"b": 0}, _USUAL]),
    by=lambda: [use(statistics.data_processing, prior=PRIOR, S=_ESTIMATE)],
)

_of_error = entropy.spread(*_LAW, J, _ERROR)
entropy_chain = step(
    "step-D.1-entropy-chain",
    "The information in the estimate is at least the entropy of the prior minus that of the error",
    given=_HYPOTHESES,
    states=[Lt(0, _of_error), _IN_ESTIMATE >= LOG_VOLUME - log(_of_error)],
    instances=_SIGNS,
    note="Of the equality in the first line, the half that the chain needs is proved.",
    by=lambda: [
        chain(
            exp(LOG_VOLUME - _IN_ESTIMATE),
            (
                "<=",
                entropy.spread_given(*_LAW, J, entropy.PARAMETER, _ESTIMATE),
                use(statistics.entropy_left, n=J, S=_ESTIMATE),
            ),
            (
                "==",
                entropy.spread_given(*_LAW, J, _ERROR, _ESTIMATE),
                use(entropy.translation, **_OF_LAW, X=_ERROR, S=_ESTIMATE, shift=Fn((D, j), -D(1, j))),
            ),
            ("<=", _of_error, use(entropy.conditioning_reduces, **_OF_LAW, X=_ERROR, S=_ESTIMATE)),
        ),
    ],
)

_VECTOR = [J >= 1, *(each.subs(n, J) for each in expectations.SECOND_MOMENT)]
_COVARIANCE, _SPREAD, _MOMENT = (
    each.subs(n, J)
    for each in (expectations.COVARIANCE, entropy.SPREAD, expectations.expected(expectations.SQUARED_NORM))
)
covariance_determinant = step(
    "step-D.1-amgm",
    "The determinant of a covariance is bounded by the second moment",
    given=_VECTOR,
    states=[Le(0, _MOMENT), det(J, _COVARIANCE) <= (_MOMENT / J) ** J],
    instances=Instances([_USUAL | _PLANE, _USUAL]),
    by=lambda: [
        use(expectations.centred_moments, n=J),
        use(expectations.semidefinite, n=J, X=expectations.CENTRED.subs(n, J), M=_COVARIANCE),
        use(expectations.covariance_trace, n=J),
        use(semidefinite_by_trace, n=J, M=_COVARIANCE),
    ],
)
entropy_ceiling = step(
    "eq-104",
    "The differential entropy of a vector is bounded by its second moment",
    given=[*_VECTOR, Lt(0, _SPREAD)],
    states=[Lt(0, _MOMENT), log(_SPREAD) <= J * entropy_cost(_MOMENT / J)],
    instances=_SIGNS,
    note="The vector is any function of a parameter and of data. A singular one has entropy −∞.",
    by=lambda: [use(entropy.gaussian_maximum, n=J), use(covariance_determinant)],
)

_BOUND = [Lt(0, MSE), INFORMATION >= LOG_VOLUME - J * entropy_cost(MSE / J)]
_SCOPE = "Any data. The paper also allows an infinite information or error, where (103) holds trivially."
information_by_error = step(
    "eq-103",
    "The information is at least the prior's entropy minus that of a Gaussian with the estimator's error",
    given=_HYPOTHESES,
    states=_BOUND,
    instances=_SIGNS,
    note=_SCOPE,
    by=lambda: [
        use(data_processing),
        use(entropy_chain),
        use(entropy_ceiling, prior=PRIOR, X=_ERROR),
        unfold(expectations.expectation),
    ],
)
_CHANGES: list[Any] = [
    {},
    _PLANE,
    {"r": [1, 1], "n": 2},
    {"r": ["1e-9"]},
    {"r": ["1e9"]},
    {"a": 0, "b": 0},
    *_ZEROS,
]
_DRAWN = {"r": st.lists(rationals("1/10", 5), min_size=1, max_size=1), "b": rationals("4/25", "1/5")}
entropy_lemma = result(
    "lem-D.2",
    "Small estimation error forces large mutual information",
    given=_HYPOTHESES,
    states=_BOUND,
    informative=LOG_VOLUME > J * entropy_cost(MSE / J),
    instances=Instances(
        [_USUAL | change for change in _CHANGES], st.fixed_dictionaries(_DRAWN).map(_USUAL.__or__)
    ),
    note=_SCOPE,
    twins=[Twin("2π for 2πe", states=INFORMATION >= LOG_VOLUME - J * log(2 * pi * MSE / J) / 2)],
    by=lambda: [use(information_by_error)],
)

entropy_bound_positive = step(
    "aux-information-by-error-positive",
    "Lemma D.2 for finitely many outcomes, whose densities are positive and continuous in the parameter",
    given=[
        J >= 1,
        POSITIVE_RADII,
        DENSITIES.subs(prior, PRIOR),
        FINITE_DATA,
        ForAll(D, [], Continuous(Fn(theta, family(theta, D)))),
    ],
    states=_BOUND,
    instances=Instances([_USUAL]),
    by=lambda: [
        unfold(density, probability, dominated, mixture),
        have(ForAll(D, [], mixture(PRIOR, family)(D) > 0), termwise(theta)),
        use(entropy_lemma),
    ],
)
