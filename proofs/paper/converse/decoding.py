"""A decoder that uses the wrong family gains no more than the information. It gives data processing."""

from ...vocabulary.notation import *
from ...library.information.mixtures import is_density as mixture_is_density

assumed = function("assumed", theta, D)
_mixed, _normaliser = mixture(prior, family)(D), Mean(v, prior, assumed(v, D))
_ratio = assumed(theta, D) / _normaliser
_gain = Mean(theta, prior, Mean(D, base, family(theta, D) * log(_ratio)))
_mass, _reweighted = (Mean(theta, prior, Mean(D, base, term)) for term in (family(theta, D), _mixed * _ratio))

mismatched_decoding = step(
    "aux-mismatched-decoding",
    "The mean log ratio of any positive family to its mixture is at most the information",
    given=[
        DENSITIES,
        ForAll(theta, Support(prior, theta), ForAll(D, Support(base, D), Lt(0, assumed(theta, D)))),
        *INFORMATIVE,
        has_mixture(assumed),
        Integrable(*_gain.args),
    ],
    states=_gain <= information(prior, family, base),
    instances=two_points(assumed=Fn((theta, D), source(Fn(j, s * theta(j)), T)(D))),
    by=lambda: [
        use(mixture_is_density),
        unfold(information, kl, density),
        have(ForAll(D, Support(base, D), Lt(0, _normaliser)), termwise(v)),
        have(Eq(_mass, 1), termwise(theta)),
        swap(_reweighted),
        have(
            Eq(Mean(D, base, Mean(theta, prior, _mixed * _ratio)), Mean(D, base, _mixed)),
            termwise(D, expand(Mean(theta, prior, _mixed * _ratio))),
        ),
        have(
            _gain <= information(prior, family, base) - _mass + _reweighted,
            termwise((theta, D), have(family(theta, D) > 0), simplify()),
        ),
    ],
)
