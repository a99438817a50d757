"""Lemma B.1: a mixture is as good as any reweighting of its prior, up to the cost of reweighting.

The law ρ is given by its density f with respect to the prior, so a mean over ρ is one of f times the body.
"""

from ...vocabulary.notation import *
from ...library.information import divergence
from ...library.information.densities import HAS_MIXTURE, MIXED, PROBABILITIES, each, has_kl, relative

f = function("f", theta)


def _charged(body: Any) -> Any:
    """What is averaged over the prior for a mean over ρ. The body need only be defined where f > 0."""
    return f(theta) * If(f(theta) > 0, body, 0)


_q, _m = family(theta, D), MIXED(D)
_ratio, _cost = _charged(log(P(D) / _q)), _charged(log(f(theta)))
_divergence = _charged(kl(base, P, member(theta)))
_approximation, _localisation = Mean(theta, prior, _divergence), Mean(theta, prior, _cost)
_kept, _log_odds = (
    Mean(theta, prior, _charged(_q / (P(D) * f(theta)))),
    Mean(theta, prior, _ratio) + _localisation,
)
_weighted_odds = If(P(D) > 0, P(D) * _log_odds, 0)
_REWEIGHTED = [
    probability(base, P),
    PROBABILITIES,
    *HAS_MIXTURE,
    each([f(theta) >= 0, Implies(f(theta) > 0, has_kl(P, member(theta)))]),
    *(Integrable(theta, prior, body) for body in (f(theta), _cost)),
    Eq(Mean(theta, prior, f(theta)), 1),
    ForAll(D, P(D) > 0, Integrable(theta, prior, _ratio)),
]
_AT_A_POINT = [*_REWEIGHTED, P(D) > 0]
# ρ moves the mass of the second point from p to s.
_INSTANCES = two_points(
    {"s": 1, "y": 2},
    {"s": "1/3"},
    {"s": 0, "a": "1e-9", "b": "-1e-9", "y": "1e-8"},
    {"s": 1, "a": -40, "b": 40, "y": 40},  # the data identify the point, and the bound is nearly attained
    {"family": TILTED, "P": tilted(y), "a": -1, "b": 1, "y": 1, "s": 1},  # disjoint laws: it is attained
    {**CONTINUUM, "P": tilted(y), "y": "1/4"},
    f=Fn(v, If(Eq(v(1), a), (1 - s) / (1 - p), s / p)),
    D=Fn((i, j), 1),
)
_NOTE = (
    "The base law is any law. ρ is given by its density f with respect to the prior, which may vanish. If "
    "the right side of (88) is finite, the means in the hypotheses exist, after a change on a null set."
)

_odds = P(D) * f(theta) / _q
odds_tangent = step(
    "aux-odds-tangent",
    "The inverse of the odds x·y lies above its tangent in their logarithm",
    given=[x > 0, y > 0],
    states=exp(-z) * (1 + z - log(x) - log(y)) <= 1 / (x * y),
)


def _geometric_mean() -> Any:
    """Under ρ, the geometric mean of the likelihood ratio is at most its mean."""
    tangent = exp(-z) * ((1 + z) * Mean(theta, prior, f(theta)) - _log_odds)
    return have(
        exp(-_log_odds) <= _kept,
        unfold(probability, dominated),
        dominate(_kept, theta, _q / P(D)),
        have(
            ForAll(z, [], tangent <= _kept),
            termwise(theta, when(f(theta) > 0, use(odds_tangent, x=P(D) / _q, y=f(theta)))),
        ),
        at(_log_odds),
    )


jensen = step(
    "step-B.1-jensen",
    "Jensen's inequality moves −log inside the mean over ρ",
    given=_AT_A_POINT,
    states=[Lt(0, _kept), -log(_kept) <= _log_odds],
    instances=_INSTANCES,
    note=f"{_NOTE} The mean of the logarithm of the product is written as a sum of two means.",
    by=lambda: [_geometric_mean()],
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

_joint = _charged(relative(P(D), _q)) + P(D) * _cost
_by_data, _by_parameter, _mass = Mean(D, base, _joint), Mean(theta, prior, _joint), Mean(D, base, P(D))


def _converges(x: Any, outer: Any, y: Any, inner: Any, bound: Any) -> Any:
    size = Mean(y, inner, Abs(_joint))
    smaller = have(size <= Mean(y, inner, _joint) + 2 * Mean(y, inner, _q), termwise(y))
    return dominate(Mean(x, outer, size), x, bound, smaller)


def _fubini() -> list[Any]:
    """The integrand is at least −q, so both iterated means converge absolutely."""
    return [
        have(
            each(ForAll(D, [], _joint >= -_q)),
            when([P(D) > 0, f(theta) > 0], use(odds_tangent, x=P(D) / _q, y=f(theta), z=0)),
        ),
        have(
            each(Eq(_by_data, _divergence + _cost)),
            when(
                f(theta) > 0,
                have(Eq(_by_data, f(theta) * kl(base, P, member(theta)) + _cost * _mass), termwise(D)),
            ),
            when(f(theta) <= 0, have(Eq(_by_data, 0), termwise(D))),
        ),
        have(
            ForAll(D, [], Eq(_by_parameter, _weighted_odds)),
            dominate(_by_parameter, theta, If(P(D) > 0, P(D) * (_ratio + _cost), 0)),
            when(P(D) > 0, have(Eq(_by_parameter, P(D) * _log_odds), termwise(theta))),
            when(P(D) <= 0, have(Eq(_by_parameter, 0), termwise(theta))),
        ),
        _converges(theta, prior, D, base, _divergence + _cost + 2),
        _converges(D, base, theta, prior, _weighted_odds + 2 * _m),
        swap(Mean(D, base, _by_parameter)),
    ]


variational_bound = step(
    "eq-88",
    "The divergence from a mixture is at most that from its members, averaged over ρ, plus KL(ρ‖π)",
    given=[*_REWEIGHTED, Integrable(*_approximation.args), Integrable(D, base, _weighted_odds)],
    states=Le(kl(base, P, MIXED), _approximation + _localisation),
    instances=_INSTANCES,
    note=_NOTE,
    by=lambda: [
        have(
            ForAll(
                D, [], [relative(P(D), _m) <= _weighted_odds, Implies(P(D) > 0, relative(P(D), _m) >= -_m)]
            ),
            when(P(D) > 0, use(discard), use(jensen), use(divergence.log_of_ratio, x=P(D), y=_m)),
        ),
        unfold(kl, probability, dominated, mixture),
        dominate(kl(base, P, MIXED), D, Abs(_weighted_odds) + Abs(_m)),
        *_fubini(),
        have(kl(base, P, MIXED) <= Mean(D, base, _by_parameter), termwise(D)),
        have(Eq(Mean(theta, prior, _by_data), _approximation + _localisation), termwise(theta)),
    ],
)
variational_lemma = result(
    "lem-B.1",
    "The variational bound for a mixture",
    given=variational_bound.given,
    states=variational_bound.states,
    instances=_INSTANCES,
    note=_NOTE,
    twins=[
        Twin(
            "0.999 times KL(ρ‖π)",
            states=Le(kl(base, P, MIXED), _approximation + Rational(999, 1000) * _localisation),
        )
    ],
    by=lambda: [use(variational_bound)],
)

_plain = Mean(theta, prior, f(theta) * kl(base, P, member(theta)))
variational_bound_positive = step(
    "aux-variational-positive",
    "Lemma B.1 for positive densities on finitely many outcomes",
    given=[
        FiniteSupport(base),
        density(base, P),
        each([density(base, member(theta)), f(theta) >= 0]),
        HAS_MIXTURE[1],
        *_REWEIGHTED[-4:],
        Integrable(*_plain.args),
    ],
    states=Le(kl(base, P, MIXED), _plain + _localisation),
    instances=Instances(_INSTANCES.examples[:3]),
    by=lambda: [
        unfold(density, probability, dominated),
        dominate(_approximation, theta, _plain.args[2]),
        use(variational_lemma),
        have(Eq(_approximation, _plain), termwise(theta)),
    ],
)

infimum_form = restate(
    "eq-34",
    "The variational bound at the best ρ",
    variational_bound,
    note="A bound by an infimum over ρ is a bound at every ρ.",
)
