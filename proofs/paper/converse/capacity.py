"""Lemma D.1: no predictor does better on a whole family than the information that a prior holds."""

from ...vocabulary.notation import *
from ...library.information import densities, divergence, mixtures
from ...library.information.densities import MIXED, PROBABILITIES, each, has_kl, leanings, relative
from ...vocabulary.likelihood import source_density
from ...vocabulary.minimax_bounds import BOX_CLASS, ONE_ROUND, PATHS, RAY_CLASS

_own, _information = member(theta), information(prior, family, base)
_average = Mean(theta, prior, kl(base, _own, Q))
_SETTING = [PROBABILITIES, probability(base, Q), *densities.HAS_INFORMATION, each(has_kl(_own, Q))]
_SCOPE = (
    "ν is any law, and densities may vanish. Q dominates the members, or else their divergence is "
    "infinite. What is asked of the mixture at every point holds after a change on a null set."
)

_p, _m = _own(D), MIXED(D)
_log_ratio = If(_m > 0, log(_m / Q(D)), 0)
_cross, _to_q, _to_mixture = _p * _log_ratio, relative(_p, Q(D)), relative(_p, _m)
_pooled = Mean(theta, prior, _cross)
_TERMS = [Eq(_cross, _to_q - _to_mixture), _to_q >= -Q(D), _to_mixture >= -_m]
_RATIOS = [use(divergence.log_of_ratio, x=x, y=y) for x, y in ((_p, Q(D)), (_p, _m), (_m, Q(D)))]


def _fubini() -> list[Any]:
    """The cross term converges absolutely in both orders."""
    by_data, by_parameter = Mean(D, base, Abs(_cross)), Mean(theta, prior, Abs(_cross))
    bound = kl(base, _own, Q) + kl(base, _own, MIXED) + 2 * Mean(D, base, Q(D)) + 2 * Mean(D, base, _m)
    factored = have(Eq(by_parameter, Abs(_log_ratio) * _m), termwise(theta))
    return [
        dominate(Mean(theta, prior, by_data), theta, bound, have(by_data <= bound, termwise(D))),
        dominate(Mean(D, base, by_parameter), D, relative(_m, Q(D)), factored),
        swap(Mean(theta, prior, Mean(D, base, _cross))),
    ]


decomposition = step(
    "step-D.1-compensation",
    "The average divergence from Q is the information plus the divergence of the mixture from Q",
    given=[*_SETTING, Integrable(*_average.args), *has_kl(MIXED, Q)],
    states=Eq(_average, _information + kl(base, MIXED, Q)),
    instances=two_points(*leanings().examples),
    note=_SCOPE,
    by=lambda: [
        use(mixtures.is_probability),
        unfold(information, kl, probability, dominated, mixture),
        have(each(ForAll(D, [], _TERMS)), when(_p > 0, *_RATIOS)),
        have(
            each(Eq(kl(base, _own, Q), kl(base, _own, MIXED) + Mean(D, base, _cross))),
            dominate(Mean(D, base, _cross), D, _to_q - _to_mixture),
            termwise(D),
        ),
        *_fubini(),
        have(Eq(_average, _information + Mean(theta, prior, Mean(D, base, _cross))), termwise(theta)),
        have(Eq(Mean(D, base, _pooled), kl(base, MIXED, Q)), termwise(D, expand(_pooled))),
    ],
)

_WITHIN = each(kl(base, _own, Q) <= c)
_WORST = two_points(
    {"p": "1/2", "a": -1, "b": 1, "z": 0},  # Q is the mixture, and the bound is attained
    {"p": "1/2", "a": -40, "b": 40, "z": 0},
    *leanings().examples,
    c=Max(kl(base, member(Fn(j, a)), Q), kl(base, member(Fn(j, b)), Q)),
)
_READING = (
    "The infimum over Q of a supremum, which may be infinite, is at least I exactly when every bound c on "
    f"the divergences from any Q is at least I. The bound is asked for only where the prior lives. {_SCOPE}"
)


def _against_a_blend() -> list[Any]:
    """With a share 1 − s of the mixture in Q, the divergence of the mixture exists. That costs log(1/s)."""
    blend = Fn(D, s * Q(D) + (1 - s) * _m)
    average = Mean(theta, prior, kl(base, _own, blend))
    return [
        have(probability(base, blend), unfold(probability), expand()),
        have(ForAll(D, [], [blend(D) >= s * Q(D), blend(D) >= (1 - s) * _m]), unfold(probability)),
        unfold(dominated),
        have(dominated(base, MIXED, MIXED), unfold(kl), dominate(kl(base, MIXED, MIXED), D, 0)),
        use(divergence.larger_reference, P=MIXED, Q=MIXED, larger=blend, s=1 - s),
        use(divergence.gibbs, P=MIXED, Q=blend),
        have(
            each([*has_kl(_own, blend), Le(0, kl(base, _own, blend)), kl(base, _own, blend) <= c - log(s)]),
            use(divergence.larger_reference, P=_own, larger=blend),
            use(divergence.gibbs, P=_own, Q=blend),
        ),
        dominate(average, theta, c - log(s)),
        use(decomposition, Q=blend),
        have(average <= c - log(s), termwise(theta)),
    ]


capacity_bound = step(
    "eq-102",
    "A bound on the divergences of a family from one Q is at least the information",
    given=[*_SETTING, _WITHIN],
    states=Le(_information, c),
    instances=_WORST,
    note=_READING,
    by=lambda: [
        use(mixtures.is_probability),
        have(ForAll(s, [s > 0, s < 1], _information <= c - log(s)), *_against_a_blend()),
        at(exp((c - _information) / 2)),
    ],
)
lemma_d1 = result(
    "lem-D.1",
    "Redundancy is at least mutual information",
    given=capacity_bound.given,
    states=capacity_bound.states,
    instances=_WORST,
    note=_READING,
    twins=[Twin("1.001 times the information", states=Le(Rational(1001, 1000) * _information, c))],
    by=lambda: [use(capacity_bound)],
)

ARE_LAWS = use(mixtures.is_density), unfold(density, probability, dominated)
information_bound = step(
    "aux-redundancy-positive",
    "Lemma D.1 for positive densities on finitely many outcomes",
    given=[DENSITIES, *INFORMATIVE, density(base, Q), _WITHIN],
    states=lemma_d1.states,
    instances=Instances(_WORST.examples[:3]),
    by=lambda: [*ARE_LAWS, use(lemma_d1)],
)


def by_lemma_d1(over: Any, family: Any, parameter: Any) -> list[Any]:
    """`parameter` is the place in the class of the source that `family` gives at theta."""
    named, own = unfold(family.func.definition), Fn(D, family(theta, D))
    is_density = use(source_density, theta=over.point.xreplace({over.parameter: parameter}))
    return over.at_least(
        information(prior, family, PATHS),
        have(each(density(PATHS, own)), named, is_density),
        have(each(kl(PATHS, own, P) <= over.worst(P)), named, at(parameter)),
        use(information_bound, family=family, base=PATHS, Q=P, c=over.worst(P)),
    )


def _above_information(over: Any, family: Any, parameter: Any, entry: Any) -> Claim:
    """Its instances have two points: the one whose first two entries are `entry`, and a times it."""
    law = Bind(x, Bernoulli(Rational(1, 3)), Product(j, 2, Point((x + (1 - x) * a) * entry)))
    return step(
        f"aux-{over.prefix}minimax-above-information",
        f"The minimax regret of the {over.name} is at least the information of any prior on it",
        given=[
            *over.given,
            T >= 0,
            each(over.condition.xreplace({a: parameter})),
            *has_information(family, PATHS),
        ],
        states=information(prior, family, PATHS) <= over.value(r, T),
        instances=Instances([example | {"prior": law, "a": "-1/2"} for example in ONE_ROUND]),
        by=lambda: by_lemma_d1(over, family, parameter),
    )


minimax_above_information = _above_information(BOX_CLASS, lagged(T), theta, r(j))
ray_minimax_above_information = _above_information(RAY_CLASS, along_ray(r, T), theta(1), 1)
