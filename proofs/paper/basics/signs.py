"""Orthogonality of the inputs, and the count of rounds that it leaves each lag."""

from ...vocabulary.notation import *
from ...library.probability.signs import uncorrelated

_with_input = Sum(k, 1, t, theta(k) * Mean(U, signs(T), U(t + 1 - j) * U(t + 1 - k)))
_lag_by_lag = termwise(k, use(uncorrelated, n=T, i=t + 1 - j, k=t + 1 - k))
_only_its_own = have(Eq(_with_input, Sum(k, j, j, theta(j))), _lag_by_lag)
orthogonality = step(
    "step-3.2-orthogonality",
    "The second moment of a signed sum is the sum of its squared weights",
    given=[t >= 0, t <= T],
    states=Eq(Mean(U, signs(T), logit(theta, U, t) ** 2), Sum(j, 1, t, theta(j) ** 2)),
    instances=SOURCES,
    by=lambda: [unfold(logit), expand(), termwise(j, _only_its_own)],
)

_appearances = Sum(t, 1, T, indicator(j <= t))
lag_count = step(
    "step-3.2-lag-count",
    "Lag j enters the logits of rounds j to T",
    given=[j >= 1],
    states=Eq(_appearances, rounds(T, j)),
    instances=SOURCES,
    by=lambda: [unfold(rounds), have(Eq(_appearances, Sum(t, j, T, 1)), termwise(t))],
)

_by_round = Sum(t, 1, T, Sum(j, 1, T, indicator(j <= t) * theta(j)))
_of_lag = Sum(t, 1, T, indicator(j <= t) * theta(j))
lag_weights: Any = step(
    "step-A.3-swap",
    "Summing over rounds, and then over the lags present, weighs each lag by its rounds",
    given=[T >= 0],
    states=Eq(Sum(t, 1, T, Sum(j, 1, t, theta(j))), Sum(j, 1, T, rounds(T, j) * theta(j))),
    instances=SOURCES,
    by=lambda: [
        have(Eq(lag_weights.states.lhs, _by_round), termwise((t, j))),
        swap(_by_round),
        have(Eq(Sum(j, 1, T, _of_lag), lag_weights.states.rhs), termwise(j, use(lag_count), expand(_of_lag))),
    ],
)
