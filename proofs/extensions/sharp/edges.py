"""What a term of the spectrum loses because lag j is absent from the first j − 1 rounds."""

from ...vocabulary.notation import *
from ..minimax.scalars import scaled_order

_scale = scale(r, T, j)
_LAGS = Instances(
    [
        {"r": [2, 1, "1/2"], "T": horizon, "j": lag, "p": "1/2", "y": T * r(j) ** 2, "x": log(T * r(j) ** 2)}
        for horizon in (6, 100)
        for lag in (2, 1, 3)
    ]
)
_share_of_scale = step(
    "aux-share-of-scale",
    "Lag j has the share 1 − (j − 1)/T of the information of T rounds",
    given=[T >= 1, Le(p, 1 - (j - 1) / T), Eq(y, T * r(j) ** 2)],
    states=[Le(0, y), Le(0, _scale), Le(p * y, _scale)],
    instances=_LAGS,
    by=lambda: [
        have(Le(p * T, rounds(T, j)), unfold(rounds)),
        use(scaled_order, a=r(j) ** 2, x=p * T, y=rounds(T, j)),
        unfold(scale, rounds),
    ],
)
_concave = step(
    "aux-share-of-logarithm",
    "By concavity, a share of the information keeps at least that share of log(1 + y)",
    given=[y >= 0, p <= 1, x >= 0, p * y <= x],
    states=Le(p * log(1 + y), log(1 + x)),
    instances=Instances([{"y": size, "p": "1/2", "x": y / 2} for size in (3, "1/10", 100)]),
    by=lambda: [when(p >= 0, have(Le(p * log(1 + y), log(1 + p * y)), because(y >= 0, p >= 0, p <= 1)))],
)
lag_share = step(
    "aux-lag-share",
    "Lag j keeps the share 1 − (j − 1)/T of the term that it would have with all T rounds",
    given=[*_share_of_scale.given, p <= 1],
    states=Le(p * log(1 + y), log(1 + _scale)),
    instances=_LAGS,
    by=lambda: [use(_share_of_scale), use(_concave, x=_scale)],
)
_lost = (j - 1) / T
_small_loss = step(
    "aux-small-loss",
    "Losing a share p ≤ 1/2 lowers the logarithm by at most 2p",
    given=[p >= 0, 2 * p <= 1, Le((1 - p) * exp(x), y)],
    states=Le(x - 2 * p, log(1 + y)),
    instances=Instances([{"x": 1, "p": share, "y": 3} for share in (0, "1/4", "1/10")]),
    by=lambda: [
        have(Le(-2 * p, log(1 - p)), because(p >= 0, 2 * p <= 1)),
        have(Eq(log((1 - p) * exp(x)), log(1 - p) + x), because(2 * p <= 1)),
    ],
)
lag_level = step(
    "aux-lag-level",
    "In the first half of the horizon, lag j loses at most 2(j − 1)/T of the logarithm of its information",
    given=[j >= 1, 2 * j <= T, Eq(exp(x), T * r(j) ** 2)],
    states=Le(x - 2 * _lost, log(1 + _scale)),
    instances=_LAGS,
    by=lambda: [use(_share_of_scale, p=1 - _lost, y=exp(x)), use(_small_loss, p=_lost, y=_scale)],
)
