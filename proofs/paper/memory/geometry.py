"""Lemma 3.2: the relative entropy of two sources is a weighted squared distance."""

from lagreg.model.constants import KL_UPPER, kl_lower

from ...vocabulary.notation import *
from ..basics.density import one_mark, source_mean
from ..basics.signs import lag_weights, orthogonality
from .curvature import bregman, coin_bounds
from .evaluators import distance_value, pairwise_value

LONG_SOURCES = st.builds(
    lambda drawn, T: drawn | {"T": T}, sources(rounds=4, lags=4), st.sampled_from([2, 5, 1000, 10**12, 1])
)

sign_size = step(
    "aux-sign-size",
    "No input exceeds 1 in size",
    states=ForAll(U, Support(signs(T), U), Le(Abs(U(j)), 1)),
    instances=SOURCES,
    by=lambda: [unfold(signs)],
)
bounded_logit = step(
    "aux-bounded-logit",
    "Inputs of size at most 1 give a logit of size at most B",
    given=[envelope(r, B), in_box(theta, r), t >= 0, ForAll(i, [i >= 1, i <= t], Le(Abs(U(i)), 1))],
    states=Le(Abs(logit(theta, U, t)), B),
    instances=Instances([example | {"U": [1, -1, 1]} for example in SOURCE_EXAMPLES]),
    by=lambda: [
        unfold(envelope, in_box, logit),
        have(
            [logit(theta, U, t) <= Sum(j, 1, t, r(j)), -Sum(j, 1, t, r(j)) <= logit(theta, U, t)],
            termwise(j, because(Le(Abs(theta(j)), r(j)), Le(Abs(U(t + 1 - j)), 1))),
        ),
    ],
)
logit_bound = step(
    "step-3.2-logit-bound",
    "Every logit of a source in the box is at most B in size",
    given=[envelope(r, B), in_box(theta, r), t >= 0],
    states=ForAll(U, Support(signs(T), U), Le(Abs(logit(theta, U, t)), B)),
    instances=SOURCES,
    by=lambda: [have(bounded_logit.given[-1], use(sign_size, j=i)), use(bounded_logit)],
)


def _log_ratio(mark: Any) -> Any:
    return loss(logit(v, U, t), mark) - loss(logit(theta, U, t), mark)


_divergence = regret(theta, source(v, T))
round_kl = coin_kl(sigma(logit(theta, U, t)), sigma(logit(v, U, t)))


def _chain_rule() -> list[Any]:
    path_ratio = Fn(D, log(source(theta, T)(D) / source(v, T)(D)))
    law = mark_law(theta, U, T)
    total = Mean(Y, law, Sum(t, 1, T, _log_ratio(Y(t))))
    return [
        unfold(kl),
        use(source_mean, f=path_ratio),
        swap(Mean(U, signs(T), Sum(t, 1, T, round_kl))),
        have(
            Eq(
                Mean(U, signs(T), Mean(Y, law, path_ratio(path(U, Y)))),
                Mean(U, signs(T), Sum(t, 1, T, round_kl)),
            ),
            termwise(
                U,
                have(
                    Eq(Mean(Y, law, path_ratio(path(U, Y))), total),
                    unfold(source, inputs, marks, path),
                    termwise(
                        Y,
                        have(
                            Eq(_exponent(theta) - _exponent(v), Sum(t, 1, T, _log_ratio(Y(t)))), termwise(t)
                        ),
                    ),
                ),
                swap(total),
                have(
                    Eq(Sum(t, 1, T, Mean(Y, law, _log_ratio(Y(t)))), Sum(t, 1, T, round_kl)),
                    unfold(mark_law, loss),
                    termwise(
                        t,
                        use(one_mark, v=Fn(t, logit(theta, U, t)), g=Fn(y, _log_ratio(y))),
                        use(bregman, a=logit(theta, U, t), b=logit(v, U, t)),
                    ),
                ),
            ),
        ),
    ]


def _exponent(coefficients: Any) -> Any:
    return Sum(t, 1, T, log(2) - loss(logit(coefficients, U, t), Y(t)))


chain_rule = step(
    "eq-86",
    "The relative entropy of two sources is the sum of those of their rounds",
    given=[T >= 0],
    states=Eq(_divergence, Sum(t, 1, T, Mean(U, signs(T), round_kl))),
    instances=SOURCES,
    note="Proved from the density of the source, which does not need (11).",
    by=_chain_rule,
)

_gap = Fn(j, theta(j) - v(j))
_squared_gap = Mean(U, signs(T), (logit(theta, U, t) - logit(v, U, t)) ** 2)
_present = Sum(j, 1, t, (theta(j) - v(j)) ** 2)
logit_gap = step(
    "eq-87",
    "The mean squared gap of two logits is the squared distance over the lags present",
    given=[t >= 0, t <= T],
    states=Eq(_squared_gap, _present),
    instances=SOURCES,
    by=lambda: [
        use(orthogonality, theta=_gap),
        have(
            Eq(_squared_gap, Mean(U, signs(T), logit(_gap, U, t) ** 2)),
            termwise(
                U,
                have(Eq(logit(theta, U, t) - logit(v, U, t), logit(_gap, U, t)), unfold(logit), termwise(j)),
            ),
        ),
    ],
)

_distance = Sum(j, 1, T, rounds(T, j) * (theta(j) - v(j)) ** 2)


def _round_by_round(bound: Any, *rules: Any) -> list[Any]:
    """Proves bound(relative entropy, squared distance) from (85) in each round, where `rules` prepare it."""
    mean_kl = Mean(U, signs(T), round_kl)
    coins = use(coin_bounds, a=logit(theta, U, t), b=logit(v, U, t))
    return [
        use(chain_rule),
        use(lag_weights, theta=Fn(j, (theta(j) - v(j)) ** 2)),
        have(
            bound(Sum(t, 1, T, mean_kl), Sum(t, 1, T, _present)),
            termwise(t, use(logit_gap), have(bound(mean_kl, _squared_gap), termwise(U, *rules, coins))),
        ),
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
    latex=r"\operatorname{{KL}}\left(P_{{{0}, {2}}} \,\middle\|\, P_{{{1}, {2}}}\right)",
)
distance = define(
    "def-lag-distance",
    "The squared distance of two coefficient sequences, each lag weighed by its rounds",
    "distance",
    (theta, v, T),
    _distance,
    evaluator=distance_value,
    instances=SOURCES,
)

_IN_BOX = [envelope(r, B), in_box(theta, r), in_box(v, r)]
_PAIRS = Instances(
    [
        corner_instance(["1/2", "1/4", "1/8"], T=1000, h=0, v=["-1/4", "1/8"]),
        corner_instance(["2", "1/100"], T=1, h=0, B="201/100", v=["199/100"]),
        corner_instance(["1/10"], T=3, h=0, theta=["5", "-2"], v=["-1", "3"]),  # outside the box
        *SOURCE_EXAMPLES,
    ],
    LONG_SOURCES,
)
_lower = kl_lower(B) * distance(theta, v, T) <= pairwise(theta, v, T)
_upper = pairwise(theta, v, T) <= KL_UPPER * distance(theta, v, T)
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
            lambda divergence, distance: kl_lower(B) * distance <= divergence,
            use(logit_bound),
            use(logit_bound, theta=v),
        ),
    ],
)
pairwise_geometry = result(
    "lem-3.2",
    "Two sources differ, in relative entropy, by a weighted squared distance of their coefficients",
    given=[T >= 1],
    states=[Implies(And(*_IN_BOX), _lower), _upper],
    instances=_PAIRS,
    note="v is the paper's θ'. The upper half is stated for all coefficients, in a box or not.",
    twins=[
        Twin(
            "B a quarter of the sum of the radii",
            given=[*_IN_BOX, T >= 1],
            states=kl_lower(B / 4) * distance(theta, v, T) <= pairwise(theta, v, T),
        ),
        Twin(
            "an upper constant of 0.124",
            states=pairwise(theta, v, T) <= Rational(124, 1000) * distance(theta, v, T),
        ),
    ],
    by=lambda: [when(And(*_IN_BOX), use(pairwise_bounds)), unfold(pairwise, distance), use(global_upper)],
)
