"""A decoder's mean log odds for the truth are at most the mutual information."""

from .notation import *
from ...library.information.divergence import log_of_ratio
from ...library.information.mixtures import is_density as mixture_is_density
from ...paper.basics.density import source_density, source_mean
from .variance import over_source

score, odds = function("score", theta, D), function("odds", theta, U, Y)
coefficient = function("coefficient", theta, j)

log_odds_bound = step(
    "aux-information-tangent",
    "The tangent bound on one term of the information",
    given=[x > 0, y > 0, z > 0],
    states=x * (w - log(z)) + x - y * exp(w) / z <= x * log(x / y),
    instances=varied({"x": 1, "y": 2, "z": 3, "w": "1/2"}, {"w": -1}, {"x": 5}),
    by=lambda: [
        use(log_of_ratio, x=x, y=y * exp(w) / z),
        have(Eq(log(x / (y * exp(w) / z)), log(x / y) - w + log(z)), because(x > 0, y > 0, z > 0)),
    ],
)

_total = Mean(v, prior, exp(score(v, D)))
_decoded = Mean(theta, prior, Mean(D, base, family(theta, D) * (score(theta, D) - log(_total))))
_mixed = mixture(prior, family)
_posterior = _mixed(D) * exp(score(theta, D)) / _total
_mass = Mean(theta, prior, Mean(D, base, _posterior))
decoded = step(
    "aux-information-decoder",
    "Any guess at the posterior bounds the information from below",
    given=[DENSITIES, FINITE_DATA, FiniteSupport(prior)],
    states=_decoded <= information(prior, family, base),
    instances=Instances(two_points(score=Fn((theta, D), theta(1) * D(0, 1) * D(1, 1) / 2)).examples),
    by=lambda: [
        use(mixture_is_density),
        unfold(information, kl, density),
        have(
            _decoded + Mean(theta, prior, Mean(D, base, family(theta, D))) - _mass
            <= information(prior, family, base),
            termwise(
                (theta, D), use(log_odds_bound, x=family(theta, D), y=_mixed(D), z=_total, w=score(theta, D))
            ),
        ),
        have(Eq(Mean(theta, prior, Mean(D, base, family(theta, D))), 1), termwise(theta)),
        swap(_mass),
        have(
            Eq(Mean(D, base, Mean(theta, prior, _posterior)), Mean(D, base, _mixed(D))),
            termwise(D, expand(Mean(theta, prior, _posterior))),
        ),
    ],
)

_coefficients = Fn(j, coefficient(theta, j))
_family = Fn((theta, D), source(_coefficients, T)(D))
_on_paths = Fn((theta, D), odds(theta, inputs(D), marks(D)))
_gain = odds(theta, U, Y) - log(Mean(v, prior, exp(odds(v, U, Y))))
_by_paths = _decoded.xreplace({score: _on_paths, family: _family, base: fair_paths(T)})
decoded_source = step(
    "aux-information-source",
    "The same for sources whose coefficients are a function of the parameter",
    given=[T >= 0, FiniteSupport(prior)],
    states=Mean(theta, prior, over_source(_gain, _coefficients))
    <= information(prior, _family, fair_paths(T)),
    instances=Instances(
        two_points(
            odds=Fn((theta, U, Y), theta(1) * U(1) * Y(1) / 2), coefficient=Fn((theta, j), theta(j))
        ).examples
    ),
    by=lambda: [
        have(
            DENSITIES.xreplace({family: _family, base: fair_paths(T)}),
            use(source_density, theta=_coefficients),
        ),
        use(decoded, score=_on_paths, family=_family, base=fair_paths(T)),
        have(
            Eq(_by_paths, Mean(theta, prior, over_source(_gain, _coefficients))),
            termwise(
                theta,
                use(
                    source_mean,
                    theta=_coefficients,
                    f=Fn(D, (score(theta, D) - log(_total)).xreplace({score: _on_paths})),
                ),
                unfold(inputs, marks, path, mark_law, coins),
            ),
        ),
    ],
)
