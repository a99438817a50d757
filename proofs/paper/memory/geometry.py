"""Lemma 3.2: the relative entropy of two sources is a weighted squared distance."""

from .notation import *
from ...library.information import chain as chains
from ...library.information.densities import relative
from ...library.probability.signs import uncorrelated
from ...vocabulary.likelihood import coin_density
from .curvature import bregman, coin_bounds
from .evaluators import distance_value, pairwise_value

LONG_SOURCES = at_horizons(sources(rounds=4, lags=4), 2, 5, 1000, 10**12, 1)


def cross_terms_vanish(first: Any, size: Any) -> list[Any]:
    """For the mean square of the lags `first` to t of a logit, under `size` inputs."""
    with_input = Sum(k, first, t, theta(k) * Mean(U, signs(size), U(t + 1 - j) * U(t + 1 - k)))
    lag_by_lag = termwise(k, use(uncorrelated, n=size, i=t + 1 - j, k=t + 1 - k))
    return [expand(), termwise(j, have(Eq(with_input, Sum(k, j, j, theta(j))), lag_by_lag))]


orthogonality = step(
    "step-3.2-orthogonality",
    "The second moment of a signed sum is the sum of its squared weights",
    given=[t <= T],
    states=Eq(over_inputs(logit(theta, U, t) ** 2), Sum(j, 1, t, theta(j) ** 2)),
    instances=SOURCES,
    by=lambda: [unfold(logit), *cross_terms_vanish(1, T)],
)

lag_count = step(
    "step-3.2-lag-count",
    "Lag j enters the logits of rounds j to T",
    given=[j >= 1],
    states=Eq(Sum(t, 1, T, indicator(j <= t)), rounds(T, j)),
    instances=SOURCES,
    by=lambda: [unfold(rounds), have(Eq(Sum(t, 1, T, indicator(j <= t)), Sum(t, j, T, 1)), termwise(t))],
)

_by_round = Sum(t, 1, T, Sum(j, 1, T, indicator(j <= t) * theta(j)))
_of_lag = Sum(t, 1, T, indicator(j <= t) * theta(j))
lag_weights: Any = step(
    "step-A.3-swap",
    "Summing over rounds, and then over the lags present, weighs each lag by its rounds",
    states=Eq(Sum(t, 1, T, Sum(j, 1, t, theta(j))), Sum(j, 1, T, rounds(T, j) * theta(j))),
    instances=SOURCES,
    by=lambda: [
        have(Eq(lag_weights.states.lhs, _by_round), termwise((t, j))),
        swap(_by_round),
        have(Eq(Sum(j, 1, T, _of_lag), lag_weights.states.rhs), termwise(j, use(lag_count), expand(_of_lag))),
    ],
)

_eta, _other, _radii = logit(theta, U, t), logit(v, U, t), Sum(j, 1, t, r(j))
logit_bound = step(
    "step-3.2-logit-bound",
    "Every logit of a source in the box is at most B in size",
    given=[envelope(r, B), in_box(theta, r), t >= 0],
    states=on_inputs(Le(Abs(_eta), B)),
    instances=SOURCES,
    by=lambda: [unfold(signs, envelope, in_box, logit), have([_eta <= _radii, -_radii <= _eta])],
)


def _given_the_inputs() -> list[Any]:
    own, rival = (Fn((t, y), log(2) - loss(logit, y)) for logit in (_eta, _other))
    shares = Sum(t, 1, T, Mean(y, FAIR, relative(exp(own(t, y)), exp(rival(t, y)))))
    each_round = termwise(t, use(coin_density, x=0, z=_eta), use(bregman, a=_eta, b=_other), unfold(loss))
    return [
        use(chains.of_independent_draws, mu=FAIR, n=T, own=own, rival=rival),
        have(Eq(shares, Sum(t, 1, T, round_kl)), each_round),
    ]


_divergence, round_kl = regret(theta, source(v, T)), coin_kl(sigma(_eta), sigma(_other))
_by_inputs = over_inputs(Sum(t, 1, T, round_kl))
chain_rule = step(
    "eq-86",
    "The relative entropy of two sources is the sum of those of their rounds",
    given=[T >= 0],
    states=Eq(_divergence, Sum(t, 1, T, over_inputs(round_kl))),
    instances=SOURCES,
    note="The inputs have the base law under both sources, so they add nothing.",
    by=lambda: [
        unfold(kl, fair_paths, source, inputs, marks, path),
        have(Eq(_divergence, _by_inputs), termwise(U, *_given_the_inputs())),
        swap(_by_inputs),
    ],
)

_gap = Fn(j, theta(j) - v(j))
_squared_gap = over_inputs((_eta - _other) ** 2)
_linear, _present = logit(_gap, U, t), Sum(j, 1, t, (theta(j) - v(j)) ** 2)
logit_gap = step(
    "eq-87",
    "The mean squared gap of two logits is the squared distance over the lags present",
    given=[t <= T],
    states=Eq(_squared_gap, _present),
    instances=SOURCES,
    by=lambda: [use(orthogonality, theta=_gap), have(Eq(_squared_gap, over_inputs(_linear**2)))],
)

_distance = Sum(j, 1, T, rounds(T, j) * (theta(j) - v(j)) ** 2)


def _round_by_round(bound: Any, *rules: Any) -> list[Any]:
    """Proves bound(relative entropy, squared distance) from (85) in each round, where `rules` prepare it."""
    mean_kl = over_inputs(round_kl)
    in_round = have(bound(mean_kl, _squared_gap), termwise(U, *rules, use(coin_bounds, a=_eta, b=_other)))
    return [
        use(chain_rule),
        use(lag_weights, theta=Fn(j, (theta(j) - v(j)) ** 2)),
        have(bound(Sum(t, 1, T, mean_kl), Sum(t, 1, T, _present)), termwise(t, use(logit_gap), in_round)),
    ]


global_upper = step(
    "step-3.2-global-upper",
    "The upper half of (22) holds for all coefficients",
    given=[T >= 0],
    states=_divergence <= KL_UPPER * _distance,
    instances=SOURCES,
    by=lambda: _round_by_round(lambda divergence, distance: divergence <= KL_UPPER * distance),
)

pairwise = define(
    "def-pairwise-kl",
    "The relative entropy of two sources",
    "KL_sources",
    (theta, v, T),
    _divergence,
    evaluator=pairwise_value,
    instances=SOURCES,
    inline=True,
)
distance = define(
    "def-lag-distance",
    "The squared distance of two coefficient sequences, each lag weighed by its rounds",
    "distance",
    (theta, v, T),
    _distance,
    evaluator=distance_value,
    instances=SOURCES,
    inline=True,
)

_IN_BOX = [envelope(r, B), in_box(theta, r), in_box(v, r)]
_FAR_AND_NEAR = [
    corner_instance(["1/2", "1/4", "1/8"], T=1000, h=0, v=["-1/4", "1/8"]),
    corner_instance(["2", "1/100"], T=1, h=0, B="201/100", v=["199/100"]),
    corner_instance(["1/10"], T=3, h=0, theta=["5", "-2"], v=["-1", "3"]),  # outside the box
]
_PAIRS = Instances([*_FAR_AND_NEAR, *SOURCE_EXAMPLES], LONG_SOURCES)
_apart, _entropy = distance(theta, v, T), pairwise(theta, v, T)
_lower, _upper = kl_lower(B) * _apart <= _entropy, _entropy <= KL_UPPER * _apart
pairwise_bounds = step(
    "eq-22",
    "In the box, the relative entropy is comparable to the weighted squared distance",
    given=[*_IN_BOX, T >= 0],
    states=[_lower, _upper],
    instances=_PAIRS,
    by=lambda: [
        unfold(pairwise, distance),
        use(global_upper),
        *_round_by_round(
            lambda kl, gap: kl_lower(B) * gap <= kl, *(use(logit_bound, theta=x) for x in (theta, v))
        ),
    ],
)
pairwise_geometry = result(
    "lem-3.2",
    "Two sources differ, in relative entropy, by a weighted squared distance of their coefficients",
    given=[T >= 1],
    states=[Implies(And(*_IN_BOX), _lower), _upper],
    instances=_PAIRS,
    note="v is the paper's θ′. The upper half is stated for all coefficients, in a box or not.",
    twins=[
        Twin("B a quarter of the sum", given=[*_IN_BOX, T >= 1], states=kl_lower(B / 4) * _apart <= _entropy),
        Twin("an upper constant of 0.124", states=_entropy <= Rational(124, 1000) * _apart),
    ],
    by=lambda: [when(And(*_IN_BOX), use(pairwise_bounds)), unfold(pairwise, distance), use(global_upper)],
)
