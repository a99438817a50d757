"""Lemma B.1: a mixture is as good as any reweighting of its prior, up to the cost of reweighting.

The law ρ is given by its density f with respect to the prior, so a mean over ρ is one of f times the body.
"""

from ...vocabulary.notation import *
from ..basics.gibbs import DENSITIES, MIXABLE, member, two_points
from ..basics.vanishing import PROBABILITIES, TILTED, dominated, probability, tilted

f = function("f", theta)


def over_rho(body: Any) -> Any:
    """The mean over ρ of a term in v, which need only be defined where f > 0."""
    return Mean(v, prior, f(v) * If(f(v) > 0, body, 0))


_RHO = [ForAll(theta, Support(prior, theta), f(theta) >= 0), Eq(Mean(v, prior, f(v)), 1)]
_FINITE = ForAll(theta, Support(prior, theta), Implies(f(theta) > 0, dominated(base, P, member(theta))))
_log_ratio = log(P(D) / family(v, D))
_EXIST = [
    *MIXABLE,
    Integrable(v, prior, f(v)),
    Integrable(*over_rho(log(f(v))).args),
    ForAll(D, P(D) > 0, Integrable(*over_rho(_log_ratio).args)),
]
REWEIGHTED = [probability(base, P), PROBABILITIES, *_RHO, _FINITE, *_EXIST]
_AT_A_POINT = [*REWEIGHTED, P(D) > 0]
_MEANINGS = unfold(probability, dominated)
# ρ moves the mass of the second point from p to s.
_INSTANCES = two_points(
    {"s": 1, "y": 2},
    {"s": "1/3"},
    {"s": 0, "a": "1e-9", "b": "-1e-9", "y": "1e-8"},
    {"s": 1, "a": -40, "b": 40, "y": 40},  # the data identify the point, and the bound is nearly attained
    {"family": TILTED, "P": tilted(y), "a": -1, "b": 1, "y": 1, "s": 1},  # disjoint laws: it is attained
    {"family": TILTED, "P": tilted(y), "a": 0, "b": 1, "y": 1},
    f=Fn(v, If(Eq(v(1), a), (1 - s) / (1 - p), s / p)),
    D=Fn((i, j), 1),
)
_NOTE = (
    "ρ is given by its density f with respect to the prior, which may vanish. The members that ρ charges "
    "dominate P, or else the right side of (88) is infinite. The data take finitely many values."
)

_mixed = mixture(prior, family)
_odds = P(D) * f(v) / family(v, D)
# The logarithm of the odds is split, so that each part is seen to be bounded if f is a step function.
_logarithm = _log_ratio + log(f(v))
_kept, _log_odds = over_rho(1 / _odds), over_rho(_logarithm)

tangent = step(
    "aux-exp-tangent",
    "The exponential lies above its tangent at −z",
    given=[x > 0],
    states=exp(-z) * (1 + z - log(x)) <= 1 / x,
)

log_of_odds = step(
    "aux-log-of-odds",
    "A factor comes out of the logarithm of a ratio",
    given=[x > 0, y > 0, z > 0],
    states=Eq(log(x * z / y), log(x / y) + log(z)),
)

geometric_mean = step(
    "aux-geometric-mean",
    "Under ρ, the geometric mean of the likelihood ratio is at most its mean",
    given=_AT_A_POINT,
    states=exp(-_log_odds) <= _kept,
    instances=_INSTANCES,
    by=lambda: [
        _MEANINGS,
        dominate(_kept, v, family(v, D) / P(D)),
        dominate(_log_odds, v, over_rho(_log_ratio).args[2] + over_rho(log(f(v))).args[2]),
        have(
            ForAll(z, [], exp(-z) * ((1 + z) * Mean(v, prior, f(v)) - _log_odds) <= _kept),
            termwise(
                theta,
                when(
                    f(theta) > 0,
                    use(tangent, x=_odds.xreplace({v: theta})),
                    use(log_of_odds, x=P(D), y=family(theta, D), z=f(theta)),
                ),
            ),
        ),
        at(_log_odds),
    ],
)

jensen = step(
    "step-B.1-jensen",
    "Jensen's inequality moves −log inside the mean over ρ",
    given=_AT_A_POINT,
    states=-log(_kept) <= _log_odds,
    instances=_INSTANCES,
    note=f"{_NOTE} The logarithm of the product is written as a sum of two logarithms.",
    by=lambda: [use(geometric_mean)],
)

discard = step(
    "step-B.1-discard",
    "Leaving out the parameters that ρ does not charge lowers the mixture",
    given=_AT_A_POINT,
    states=log(P(D) / _mixed(D)) <= -log(_kept),
    instances=_INSTANCES,
    note=_NOTE,
    by=lambda: [
        use(geometric_mean),
        _MEANINGS,
        have(P(D) * _kept <= _mixed(D), unfold(mixture), termwise(v, over=[_kept, _mixed(D)])),
    ],
)

_divergence = kl(base, P, member(v))
approximation = over_rho(_divergence)
localisation = over_rho(log(f(v)))
_weighted = P(D) * f(v) * If(f(v) > 0, _logarithm, 0)
_is_weighable = Integrable(v, prior, _weighted)
_by_data, _member, _cost = Mean(D, base, _weighted), approximation.args[2], localisation.args[2]
_bound = Le(kl(base, P, _mixed), approximation + localisation)

variational_bound = step(
    "eq-88",
    "The divergence from a mixture is at most that from its members, averaged over ρ, plus KL(ρ‖π)",
    given=REWEIGHTED,
    states=_bound,
    instances=_INSTANCES,
    note=_NOTE,
    by=lambda: [
        have(
            kl(base, P, _mixed) <= Mean(D, base, P(D) * _log_odds),
            unfold(kl),
            termwise(D, when(P(D) > 0, use(discard), use(jensen)), _MEANINGS),
        ),
        have(
            ForAll(D, [], _is_weighable),
            when(P(D) > 0, use(jensen), have(_is_weighable)),
            when(P(D) <= 0, dominate(Mean(v, prior, _weighted), v, 0, _MEANINGS), have(_is_weighable)),
        ),
        swap(Mean(D, base, P(D) * _log_odds)),
        unfold(kl, probability, dominated),
        have(ForAll(v, Support(prior, v), Eq(_by_data, _member + _cost * Mean(D, base, P(D)))), termwise(D)),
        dominate(approximation, v, _by_data - _cost),
        have(Eq(Mean(v, prior, _by_data), approximation + localisation), termwise(v)),
    ],
)

variational_lemma = result(
    "lem-B.1",
    "The variational bound for a mixture",
    given=REWEIGHTED,
    states=_bound,
    instances=_INSTANCES,
    note=_NOTE,
    twins=[
        Twin(
            "0.999 times KL(ρ‖π)",
            states=Le(kl(base, P, _mixed), approximation + Rational(999, 1000) * localisation),
        )
    ],
    by=lambda: [use(variational_bound)],
)

_plain = Mean(v, prior, f(v) * _divergence)
variational_bound_positive = step(
    "aux-variational-positive",
    "Lemma B.1 for positive densities",
    given=[density(base, P), DENSITIES, *_RHO, *_EXIST],
    states=Le(kl(base, P, _mixed), _plain + localisation),
    instances=Instances(_INSTANCES.examples[:3]),
    by=lambda: [
        unfold(density, probability, dominated),
        use(variational_lemma),
        dominate(_plain, v, _member),
        have(Eq(approximation, _plain), termwise(v)),
    ],
)

infimum_form = restate(
    "eq-34",
    "The variational bound at the best ρ",
    variational_bound,
    note="A bound by an infimum over ρ is a bound at every ρ.",
)
