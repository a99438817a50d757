"""A decoder's mean log odds for the truth are at most the mutual information."""

from .notation import *
from ...library.information import mixtures
from ...library.information.densities import MIXED
from ...library.probability.signs import SIGN
from ...paper.converse.capacity import ray_minimax_above_information
from ...vocabulary.likelihood import source_density, source_mean
from .variance import over_source

score = letter(function("score", theta, D), r"\Lambda")
odds = letter(function("odds", theta, U, Y), r"\Lambda")
coefficient = letter(function("coefficient", theta, j), r"\vartheta")
level = letter(function("level", D), r"\Psi")

_total, _test = Mean(v, prior, exp(score(v, D))), score(theta, D) - level(D)
_decoded = Mean(theta, prior, Mean(D, base, family(theta, D) * _test))
_mass = Mean(theta, prior, Mean(D, base, MIXED(D) * exp(_test)))
_guesses, _LEVEL = Mean(theta, prior, MIXED(D) * exp(_test)), Fn(D, log(_total))
_any_decoder = step(
    "aux-information-decoder",
    "Any guess at the posterior bounds the information from below",
    given=[
        DENSITIES,
        FINITE_DATA,
        FiniteSupport(prior),
        ForAll(D, Support(base, D), Eq(exp(level(D)), _total)),
    ],
    states=_decoded <= information(prior, family, base),
    instances=Instances(
        two_points(score=Fn((theta, D), theta(1) * D(0, 1) * D(1, 1) / 2), level=_LEVEL).examples
    ),
    by=lambda: [
        use(mixtures.is_density),
        unfold(density, probability, dominated),
        use(mixtures.information_variational, G=Fn((theta, D), _test)),
        swap(_mass),
        have(
            Eq(Mean(D, base, _guesses), Mean(D, base, MIXED(D))),
            termwise(D, have(Eq(_guesses * exp(level(D)), MIXED(D) * _total), termwise(theta))),
        ),
    ],
)

_coefficients = Fn(j, coefficient(theta, j))
_SOURCES = {family: Fn((theta, D), source(_coefficients, T)(D)), base: fair_paths(T)}
_SCORE = {score: Fn((theta, D), odds(theta, inputs(D), marks(D)))}
_ON_PATHS = _SOURCES | _SCORE | {level: _LEVEL.xreplace(_SCORE)}
_gain = Mean(
    theta, prior, over_source(odds(theta, U, Y) - log(Mean(v, prior, exp(odds(v, U, Y)))), _coefficients)
)
_GUESS = {"odds": Fn((theta, U, Y), theta(1) * U(1) * Y(1) / 2), "coefficient": Fn((theta, j), theta(j))}
decoded_source = step(
    "aux-information-source",
    "The same for sources whose coefficients are a function of the parameter",
    given=[T >= 0, FiniteSupport(prior)],
    states=_gain <= information(prior, *_SOURCES.values()),
    instances=Instances(two_points(**_GUESS).examples),
    by=lambda: [
        have(DENSITIES.xreplace(_SOURCES), use(source_density, theta=_coefficients)),
        use(_any_decoder, **{variable.name: value for variable, value in _ON_PATHS.items()}),
        have(
            Eq(_decoded.xreplace(_ON_PATHS), _gain),
            termwise(
                theta,
                use(source_mean, theta=_coefficients, f=Fn(D, _test.xreplace(_ON_PATHS))),
                unfold(inputs, marks, path, mark_law, coins),
            ),
        ),
    ],
)


def at_truth(body: Any) -> Any:
    """The mean under the source on the ray whose amplitude is a·u."""
    return over_source(body, on_ray(a * u, r))


shares = letter(law("shares", x), r"\rho")
ray_odds = letter(function("ray_odds", x, U, Y), r"\Lambda")
_own, _all = ray_odds(u, U, Y), Mean(x, shares, exp(ray_odds(x, U, Y)))
_rivals = Mean(x, shares, exp(ray_odds(x, U, Y) - _own))
_on_ray = Bind(u, shares, Point(Fn(j, If(Eq(j, 1), a, 1) * u)))
decoded_ray = step(
    "aux-information-ray",
    "So the log odds of the rivals x against the true point u bound the minimax regret of the ray",
    given=[T >= 0, FiniteSupport(shares), ForAll(u, Support(shares, u), Le(Abs(a * u), 1))],
    states=-Mean(u, shares, at_truth(log(_rivals))) <= ray_minimax(r, T),
    instances=varied(
        {"T": 1, "r": [1], "a": 1, "shares": SIGN, "ray_odds": Fn((x, U, Y), x * U(1) * Y(1) / 2)}
    ),
    by=lambda: [
        have(
            Eq(decoded_ray.states.lhs, Mean(u, shares, at_truth(_own - log(_all)))),
            termwise((u, U, Y), have(Eq(_all, exp(_own) * _rivals), termwise(x)), have(_rivals > 0)),
        ),
        use(
            decoded_source,
            prior=_on_ray,
            coefficient=Fn((theta, j), on_ray(theta(1), r)(j)),
            odds=Fn((theta, U, Y), ray_odds(theta(2), U, Y)),
        ),
        use(ray_minimax_above_information, prior=_on_ray),
        unfold(along_ray),
    ],
)
