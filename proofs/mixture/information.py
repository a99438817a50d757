"""Lemma D.1: no predictor does better on a whole family than the information that a prior holds."""

from sympy import Rational, log

from lagreg.language import (
    Eq,
    Fn,
    ForAll,
    Le,
    Max,
    Mean,
    Support,
    Twin,
    have,
    result,
    step,
    swap,
    termwise,
    unfold,
    use,
)

from ..basics.gibbs import DENSITIES, TWO_POINTS, gibbs, member, mixture_is_density, two_points
from ..vocabulary.information import family, information, mixture, prior
from ..vocabulary.regret import density, kl, regret
from ..vocabulary.symbols import D, Q, a, b, base, c, j, theta, v

_mixed, _information = mixture(prior, family), information(prior, family, base)
_average = Mean(theta, prior, kl(base, member(theta), Q))
_log_ratio = log(_mixed(D) / Q(D))
_remainder = Mean(v, prior, Mean(D, base, family(v, D) * _log_ratio))

compensation = step(
    "step-D.1-compensation",
    "The average divergence from Q is the information plus the divergence of the mixture from Q",
    given=[DENSITIES, density(base, Q)],
    states=Eq(_average, _information + kl(base, _mixed, Q)),
    instances=TWO_POINTS,
    note="Densities are positive, and the expectations are taken to exist.",
    by=lambda: [
        use(mixture_is_density),
        unfold(information, kl, density),
        have(
            Eq(_average, _information + _remainder),
            termwise(
                (theta, D),
            ),
        ),
        swap(_remainder),
        have(
            Eq(Mean(D, base, Mean(v, prior, family(v, D) * _log_ratio)), kl(base, _mixed, Q)),
            termwise(
                D,
                unfold(mixture),
                have(Eq(Mean(v, prior, family(v, D) * _log_ratio), _mixed(D) * _log_ratio), termwise(v)),
            ),
        ),
    ],
)

_BOUNDED = [
    DENSITIES,
    density(base, Q),
    ForAll(theta, Support(prior, theta), kl(base, member(theta), Q) <= c),
]
_WORST = two_points(
    {"p": "1/2", "a": -1, "b": 1, "z": 0},  # Q is the mixture, and the bound is attained
    {"p": "1/2", "a": "-1e-9", "b": "1e-9", "z": 0},
    {"p": "1/2", "a": -40, "b": 40, "z": 0},
    {"p": 0},
    c=Max(regret(Fn(j, a), Q), regret(Fn(j, b), Q)),
)
_READING = (
    "The infimum over Q of a supremum, which may be infinite, is at least I exactly when every bound c on "
    "the divergences from any Q is at least I. The bound is asked for only where the prior lives. Densities "
    "are positive, and the expectations are taken to exist."
)

information_bound = step(
    "eq-102",
    "A bound on the divergences of a family from one Q is at least the information",
    given=_BOUNDED,
    states=Le(_information, c),
    instances=_WORST,
    note=_READING,
    by=lambda: [
        have(Le(_average, c), termwise(theta)),
        use(compensation),
        use(mixture_is_density),
        use(gibbs, P=_mixed),
    ],
)

lemma_d1 = result(
    "lem-D.1",
    "Redundancy is at least mutual information",
    given=_BOUNDED,
    states=Le(_information, c),
    instances=_WORST,
    note=_READING,
    twins=[Twin("1.001 times the information", states=Le(Rational(1001, 1000) * _information, c))],
    by=lambda: [use(information_bound)],
)

information_nonnegative = step(
    "aux-information-nonnegative",
    "Mutual information is not negative",
    given=[DENSITIES],
    states=Le(0, _information),
    instances=TWO_POINTS,
    by=lambda: [
        use(mixture_is_density),
        unfold(information),
        termwise(theta, use(gibbs, P=member(theta), Q=_mixed)),
    ],
)
