"""Lemma D.1: no predictor does better on a whole family than the information that a prior holds."""

from ...vocabulary.notation import *
from ..basics.gibbs import (
    DENSITIES,
    INFORMATIVE,
    MIXABLE,
    TWO_POINTS,
    gibbs,
    log_of_ratio,
    member,
    mixture_is_density,
    two_points,
)
from ..basics.vanishing import PROBABILITIES, TILTED, dominated, probability, tilted

_mixed, _information = mixture(prior, family), information(prior, family, base)
_average = Mean(theta, prior, kl(base, member(theta), Q))
_log_ratio = log(_mixed(D) / Q(D))
_remainder = Mean(v, prior, Mean(D, base, family(v, D) * _log_ratio))


def _each(statement: Any) -> Any:
    return ForAll(theta, Support(prior, theta), statement)


_BELOW_Q = [PROBABILITIES, probability(base, Q), _each(dominated(base, member(theta), Q))]
_FINITE = [*_BELOW_Q, _each(dominated(base, member(theta), _mixed)), *INFORMATIVE]
_POSITIVE = [DENSITIES, density(base, Q), *INFORMATIVE]
_SCOPE = (
    "Densities may vanish. Q dominates the members, or else their divergence is infinite; the mixture does "
    "so after a change on a null set. The data take finitely many values."
)
_VANISHING = [
    {"family": TILTED, "Q": tilted(z), "a": -1, "b": 1, "z": 0, "p": "1/2"},  # disjoint laws
    {"family": TILTED, "Q": tilted(z), "a": 0, "b": 1},
    {"family": TILTED, "Q": tilted(z), "a": 1, "b": 1, "z": 1},
]


def _logs_of_ratios() -> Any:
    pairs = [(family(theta, D), Q(D)), (family(theta, D), _mixed(D)), (_mixed(D), Q(D))]
    return when(family(theta, D) > 0, *(use(log_of_ratio, x=top, y=bottom) for top, bottom in pairs))


_divergence = kl(base, member(theta), Q)
_parts = kl(base, member(theta), _mixed) + Mean(D, base, family(theta, D) * _log_ratio)
_split = Eq(_average, _information + kl(base, _mixed, Q))
decomposition = step(
    "step-D.1-compensation",
    "The average divergence from Q is the information plus the divergence of the mixture from Q",
    given=_FINITE,
    states=_split,
    instances=two_points(*_VANISHING),
    note=_SCOPE,
    by=lambda: [
        use(mixture_gap),
        unfold(information, kl, probability, dominated),
        have(ForAll(theta, Support(prior, theta), Eq(_divergence, _parts)), termwise(D, _logs_of_ratios())),
        dominate(_average, theta, _parts),
        have(Eq(_average, _information + _remainder), termwise(theta)),
        swap(_remainder),
        have(
            Eq(Mean(D, base, Mean(v, prior, family(v, D) * _log_ratio)), kl(base, _mixed, Q)),
            termwise(
                D,
                unfold(mixture),
                have(Le(0, _mixed(D)), termwise(v)),
                have(Eq(Mean(v, prior, family(v, D) * _log_ratio), _mixed(D) * _log_ratio), termwise(v)),
            ),
        ),
    ],
)

_mass = Mean(D, base, Mean(v, prior, family(v, D)))
mixture_gap = step(
    "aux-mixture-gibbs",
    "The divergence of the mixture from Q is not negative",
    given=[*_BELOW_Q, *MIXABLE],
    states=Le(0, kl(base, _mixed, Q)),
    instances=Instances(two_points(*_VANISHING).examples),
    by=lambda: [
        unfold(kl, probability, dominated, mixture),
        swap(_mass),
        have(Eq(Mean(v, prior, Mean(D, base, family(v, D))), 1), termwise(v)),
        have(
            _mass - Mean(D, base, Q(D)) <= kl(base, _mixed, Q),
            termwise(
                D,
                have(Le(0, _mixed(D)), termwise(v)),
                have(Implies(Q(D) <= 0, _mixed(D) <= 0), termwise(v)),
                when(_mixed(D) > 0, use(log_of_ratio, x=_mixed(D), y=Q(D))),
            ),
        ),
    ],
)

_WITHIN = _each(kl(base, member(theta), Q) <= c)
_WORST = two_points(
    {"p": "1/2", "a": -1, "b": 1, "z": 0},  # Q is the mixture, and the bound is attained
    {"p": "1/2", "a": "-1e-9", "b": "1e-9", "z": 0},
    {"p": "1/2", "a": -40, "b": 40, "z": 0},
    {"p": 0},
    *_VANISHING,
    c=Max(kl(base, member(Fn(j, a)), Q), kl(base, member(Fn(j, b)), Q)),
)
_READING = (
    "The infimum over Q of a supremum, which may be infinite, is at least I exactly when every bound c on "
    f"the divergences from any Q is at least I. The bound is asked for only where the prior lives. {_SCOPE}"
)

capacity_bound = step(
    "eq-102",
    "A bound on the divergences of a family from one Q is at least the information",
    given=[*_FINITE, _WITHIN],
    states=Le(_information, c),
    instances=_WORST,
    note=_READING,
    by=lambda: [use(decomposition), have(Le(_average, c), termwise(theta)), use(mixture_gap)],
)

lemma_d1 = result(
    "lem-D.1",
    "Redundancy is at least mutual information",
    given=[*_FINITE, _WITHIN],
    states=Le(_information, c),
    instances=_WORST,
    note=_READING,
    twins=[Twin("1.001 times the information", states=Le(Rational(1001, 1000) * _information, c))],
    by=lambda: [use(capacity_bound)],
)


def _as_a_special_case(claim: Any) -> list[Any]:
    return [use(mixture_is_density), unfold(density, probability, dominated), use(claim)]


compensation = step(
    "aux-compensation-positive",
    "The average divergence from Q splits in the same way for positive densities",
    given=_POSITIVE,
    states=_split,
    instances=Instances(TWO_POINTS.examples),
    by=lambda: _as_a_special_case(decomposition),
)
information_bound = step(
    "aux-redundancy-positive",
    "Lemma D.1 for positive densities",
    given=[*_POSITIVE, _WITHIN],
    states=Le(_information, c),
    instances=Instances(_WORST.examples[:3]),
    by=lambda: _as_a_special_case(lemma_d1),
)

information_nonnegative = step(
    "aux-information-nonnegative",
    "Mutual information is not negative",
    given=[DENSITIES, *INFORMATIVE],
    states=Le(0, _information),
    instances=TWO_POINTS,
    by=lambda: [
        use(mixture_is_density),
        unfold(information),
        termwise(theta, use(gibbs, P=member(theta), Q=_mixed)),
    ],
)
