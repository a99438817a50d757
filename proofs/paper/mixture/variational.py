"""Lemma B.1: a mixture is as good as any reweighting of its prior, up to the cost of reweighting.

The law ρ is given by its density f with respect to the prior, so a mean over ρ is one of f times the body.
"""

from .notation import *

f = function("f", theta)
_f = f(theta)


def charged(body: Any, weight: Any = _f) -> Any:
    """What is averaged over the prior for a mean over ρ. The body need only be defined where f > 0."""
    return weight * If(weight > 0, body, 0)


_q, _m = family(theta, D), MIXED(D)
_ratio, _cost = charged(log(P(D) / _q)), charged(log(_f))
_own = kl(base, P, member(theta))
_divergence = charged(_own)
_approximation, _localisation = Mean(theta, prior, _divergence), Mean(theta, prior, _cost)
shorthand(r"\operatorname{KL}(\rho \,\|\, \Pi)", _localisation)
shorthand(r"\mathbb{E}_{\theta \sim \rho}[\operatorname{KL}(P \,\|\, P_{\theta})]", _approximation)
_kept = Mean(theta, prior, charged(_q / (P(D) * _f)))
_log_odds = Mean(theta, prior, _ratio) + _localisation
_weighted_odds = If(P(D) > 0, P(D) * _log_odds, 0)
_REWEIGHTED = [
    probability(base, P),
    PROBABILITIES,
    *HAS_MIXTURE,
    each([_f >= 0, Implies(_f > 0, has_kl(P, member(theta)))]),
    *(Integrable(theta, prior, body) for body in (_f, _cost)),
    Eq(Mean(theta, prior, _f), 1),
    ForAll(D, P(D) > 0, Integrable(theta, prior, _ratio)),
]
_AT_A_POINT = [*without(_REWEIGHTED, *FOR_FUBINI), P(D) > 0]
# ρ moves the mass of the second point from p to s.
_INSTANCES = two_points(
    {"s": "1/3"},
    {"s": 1, "a": -40, "b": 40, "y": 40},  # the data identify the point, and the bound is nearly attained
    *leanings(s=1).examples,
    f=Fn(v, If(Eq(v(1), a), (1 - s) / (1 - p), s / p)),
    D=Fn((i, j), 1),
)
_NOTE = (
    "ν is any law. ρ is given by its density f with respect to the prior, which may vanish. If "
    "the right side of (88) is finite, the means in the hypotheses exist, after a change on a null set."
)

odds_tangent = step(
    "aux-odds-tangent",
    "The inverse of the odds x·y lies above its tangent in their logarithm",
    given=[x > 0, y > 0],
    states=exp(-z) * (1 + z - log(x) - log(y)) <= 1 / (x * y),
)


def _at_the_odds(level: Any) -> Any:
    return use(odds_tangent, x=P(D) / _q, y=_f, z=level)


_tangent = exp(-z) * ((1 + z) * Mean(theta, prior, _f) - _log_odds)
jensen = step(
    "step-B.1-jensen",
    "Jensen's inequality moves −log inside the mean over ρ",
    given=_AT_A_POINT,
    states=[Lt(0, _kept), -log(_kept) <= _log_odds],
    instances=_INSTANCES,
    note=f"{_NOTE} The mean of the logarithm of the product is written as a sum of two means.",
    by=lambda: [
        unfold(probability, dominated),
        dominate(_kept, theta, _q / P(D)),
        have(ForAll(z, [], _tangent <= _kept), termwise(theta, when(_f > 0, _at_the_odds(z)))),
        have(exp(-_log_odds) <= _kept, at(_log_odds)),
    ],
)
discard = step(
    "step-B.1-discard",
    "Leaving out the parameters that ρ does not charge lowers the mixture",
    given=_AT_A_POINT,
    states=[Lt(0, _m), log(P(D) / _m) <= -log(_kept)],
    instances=_INSTANCES,
    note=_NOTE,
    by=lambda: [
        have(Lt(0, _kept), use(jensen)),
        unfold(probability, dominated, mixture),
        have(P(D) * _kept <= _m, termwise(theta, over=[_kept, _m])),
    ],
)

_joint = charged(relative(P(D), _q)) + P(D) * _cost + _q
_by_data, _by_parameter, _mass = Mean(D, base, _joint), Mean(theta, prior, _joint), Mean(D, base, P(D))


def _tonelli() -> list[Any]:
    """With q added the integrand is not negative, so the two means may be exchanged."""
    own_mass, sections = Mean(D, base, _q), If(P(D) > 0, P(D) * (_ratio + _cost), 0) + _q
    return [
        have(each(ForAll(D, [], _joint >= 0)), when([P(D) > 0, _f > 0], _at_the_odds(0))),
        have(
            each(Eq(_by_data, _divergence + _cost + 1)),
            when(_f > 0, have(Eq(_by_data, _f * _own + _cost * _mass + own_mass), termwise(D))),
            when(_f <= 0, have(Eq(_by_data, own_mass), termwise(D))),
        ),
        have(
            ForAll(D, [], Eq(_by_parameter, _weighted_odds + _m)),
            dominate(_by_parameter, theta, sections),
            when(P(D) > 0, have(Eq(_by_parameter, P(D) * _log_odds + _m), termwise(theta))),
            when(P(D) <= 0, have(Eq(_by_parameter, _m), termwise(theta))),
        ),
        dominate(Mean(theta, prior, _by_data), theta, _divergence + _cost + 1),
        dominate(Mean(D, base, _by_parameter), D, _weighted_odds + _m),
        swap(Mean(D, base, _by_parameter)),
    ]


_left = kl(base, P, MIXED)
variational_bound = step(
    "eq-88",
    "The divergence from a mixture is at most that from its members, averaged over ρ, plus KL(ρ‖Π)",
    given=[*_REWEIGHTED, Integrable(*_approximation.args), Integrable(D, base, _weighted_odds)],
    states=Le(_left, _approximation + _localisation),
    instances=_INSTANCES,
    note=_NOTE,
    by=lambda: [
        have(
            ForAll(D, P(D) > 0, [relative(P(D), _m) <= _weighted_odds, relative(P(D), _m) >= -_m]),
            use(discard),
            use(jensen),
            use(divergence.log_of_ratio, x=P(D), y=_m),
        ),
        use(mixtures.is_probability),
        unfold(kl, probability, dominated, mixture),
        dominate(_left, D, Abs(_weighted_odds) + Abs(_m)),
        *_tonelli(),
        have(_left + Mean(D, base, _m) <= Mean(D, base, _by_parameter), termwise(D)),
        have(Eq(Mean(theta, prior, _by_data), _approximation + _localisation + 1), termwise(theta)),
    ],
)
variational_lemma = result(
    "lem-B.1",
    "The variational bound for a mixture",
    given=variational_bound.given,
    states=variational_bound.states,
    instances=_INSTANCES,
    note=_NOTE,
    twins=[Twin("0.999 times KL(ρ‖Π)", states=_left <= _approximation + Rational(999, 1000) * _localisation)],
    by=lambda: [use(variational_bound)],
)
infimum_form = restate(
    "eq-34",
    "The variational bound at the best ρ",
    variational_bound,
    note="A bound by an infimum over ρ is a bound at every ρ.",
)
