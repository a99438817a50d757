"""What a term of the spectrum loses because lag j is absent from the first j − 1 rounds."""

from .notation import *

_full, _term = T * r(j) ** 2, log(1 + scale(r, T, j))
_LAGS = grid(r=([2, 1, "1/2"],), T=(6, 100), j=(2, 1), p=("1/2",), y=(_full,), x=(log(_full),))
lag_share = step(
    "aux-lag-share",
    "By concavity, lag j keeps the share 1 − (j − 1)/T of the term that it would have with all T rounds",
    given=[T >= 1, Le(p, 1 - (j - 1) / T), Eq(y, _full), p <= 1],
    states=Le(p * log(1 + y), _term),
    instances=_LAGS,
    by=lambda: [
        have([Le(0, y), Le(0, scale(r, T, j)), Le(p * y, scale(r, T, j))], unfold(scale, rounds)),
        when(p >= 0, have(Le(p * log(1 + y), log(1 + p * y)), because(y >= 0, p >= 0, p <= 1))),
    ],
)
_lost = (j - 1) / T
lag_level = step(
    "aux-lag-level",
    "In the first half of the horizon, lag j loses at most 2(j − 1)/T of the logarithm of its information",
    given=[j >= 1, 2 * j <= T, Eq(exp(x), _full)],
    states=Le(x - 2 * _lost, _term),
    instances=_LAGS,
    by=lambda: [
        obtain(p, [p >= 0, 2 * p <= 1, Eq(p, _lost)], at(_lost)),
        have(Eq(scale(r, T, j), (1 - p) * exp(x)), unfold(scale, rounds)),
        have(
            x - 2 * p <= log(1 + (1 - p) * exp(x)),
            have(-2 * p <= log(1 - p)),
            have(x + log(1 - p) <= log(1 + (1 - p) * exp(x))),
        ),
    ],
)
