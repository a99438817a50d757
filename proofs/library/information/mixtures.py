"""Mixtures of densities, and mutual information."""

from .notation import *
from . import divergence

_mass = Mean(theta, prior, Mean(D, base, family(theta, D)))
is_probability = step(
    "lib-mixture-probability",
    "A mixture of probability densities is one",
    given=[PROBABILITIES, *HAS_MIXTURE],
    states=probability(base, MIXED),
    instances=leanings(),
    by=lambda: [unfold(probability, mixture), dominate(_mass, theta, 1), swap(_mass)],
)
is_density = step(
    "lib-mixture-density",
    "A mixture of positive densities is one",
    given=[DENSITIES, *HAS_MIXTURE],
    states=density(base, MIXED),
    instances=leanings(),
    by=lambda: [unfold(density, probability, mixture), use(is_probability)],
)

information_nonnegative = step(
    "lib-information-nonnegative",
    "Mutual information is not negative",
    given=[PROBABILITIES, *HAS_INFORMATION],
    states=Le(0, information(prior, family, base)),
    instances=leanings(),
    by=lambda: [
        use(is_probability),
        unfold(information),
        termwise(theta, use(divergence.gibbs, P=member(theta), Q=MIXED)),
    ],
)

G = function("G", theta, D)
_gain, _cost = Mean(D, base, family(theta, D) * G(theta, D)), Mean(D, base, MIXED(D) * exp(G(theta, D)))
information_variational = step(
    "lib-information-variational",
    "The variational bound on mutual information, for any test G of the parameter and the data",
    given=[
        PROBABILITIES,
        *without(HAS_INFORMATION, *FOR_FUBINI),
        each([Integrable(*_gain.args), Integrable(*_cost.args)]),
        *(Integrable(theta, prior, mean) for mean in (_gain, _cost)),
    ],
    states=Mean(theta, prior, _gain) <= information(prior, family, base) + Mean(theta, prior, _cost) - 1,
    instances=leanings(G=Fn((theta, D), theta(1) * D(1, 1))),
    by=lambda: [
        unfold(information, probability),
        termwise(theta, use(divergence.variational, P=member(theta), Q=MIXED, g=Fn(D, G(theta, D)))),
    ],
)
