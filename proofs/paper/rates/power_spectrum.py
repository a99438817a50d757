"""The spectrum of polynomial radii has the order of M: (60) and (131)."""

from .notation import *
from .power_sums import every_head, series_split, tail_sum

HORIZONS = Instances(
    [
        {"A": "1/2", "s": 2, "T": 10**6, "j": 3},
        {"A": 1, "s": 2, "T": 16, "j": 3},
        {"A": 2, "s": "3/2", "T": 10**12, "j": 3},
        {"A": 1, "s": 2, "T": 1, "j": 3},
        {"A": "1/1000", "s": 5, "T": 10**20, "j": 3},
        {"A": 3, "s": "11/10", "T": 50, "j": 3},
        {"A": "1/100", "s": 2, "T": 1, "j": 3},
    ]
)
_POSITIVE = [A > 0, s > 0, T >= 1]
lags_positive = step(
    "aux-signal-lags",
    "M is positive, and grows as a power of T",
    given=_POSITIVE,
    states=[
        Lt(0, LAGS),
        Eq(LAGS, A ** (1 / s) * T ** (1 / (2 * s))),
        Eq(2 * s * log(LAGS), 2 * log(A) + log(T)),
    ],
    by=lambda: [unfold(signal_lags)],
)
power_scale = step(
    "aux-power-scale",
    "The information of a polynomial radius, in terms of M",
    given=[*_POSITIVE, j >= 1],
    states=Eq(T * POLYNOMIAL(j) ** 2, (LAGS / j) ** (2 * s)),
    by=lambda: [unfold(signal_lags, polynomial)],
)

_INFORMED = c ** (-2 * s) <= (M / x) ** (2 * s)
power_order = step(
    "aux-power-order",
    "A lag is at most cM exactly when its information is at least c^(−2s)",
    given=[M > 0, s > 0, c > 0, x > 0],
    states=[Implies(x <= c * M, _INFORMED), Implies(_INFORMED, x <= c * M)],
)

_GIVEN = [A > 0, SUMMABLE_SQUARES, T >= 1]
SERIES = power_series(LAGS, s, 0)
_terms = power_block(LAGS, s, 0, T)
below_series = step(
    "eq-131",
    "The polynomial spectrum is at most a series in M",
    given=_GIVEN,
    states=POWER_GAMMA <= SERIES,
    instances=HORIZONS,
    by=lambda: [
        use(series_split, M=LAGS, m=1, n=T),
        unfold(spectrum, power_block),
        have(POWER_GAMMA <= _terms, termwise(j, use(flat_term, r=POLYNOMIAL), use(power_scale))),
    ],
)
_strong_terms = power_block(M, s, 0, floor(M))
series_lower = step(
    "step-E.3-sum-lower",
    "Each of the first ⌊M⌋ terms of the series is at least log 2",
    given=[M > 0, SUMMABLE_SQUARES],
    states=floor(M) * log(2) <= power_series(M, s, 0),
    instances=Instances([{"M": lags, "s": power} for lags in ("15/2", 1, 40) for power in (2, 20)]),
    by=lambda: [
        use(series_split, m=1, n=floor(M)),
        unfold(power_block),
        have(floor(M) * log(2) <= _strong_terms, termwise(j, use(power_order, c=1, x=j))),
    ],
)
series_order = step(
    "eq-60",
    "The series has the order of M, from below once M is not small",
    given=_GIVEN,
    states=[
        Implies(LAGS >= 1, constants.POWER_SPECTRUM_LOWER * LAGS <= SERIES),
        SERIES <= constants.power_spectrum_upper(s) * LAGS,
    ],
    instances=HORIZONS,
    note="A²T j^(−2s) is written (M/j)^(2s). The lower half is false for small M: see eq-60-as-written.",
    by=lambda: [
        have(LAGS > 0, use(lags_positive)),
        have(series_order.states[0], have(floor(LAGS) >= 1), use(series_lower, M=LAGS)),
        use(series_split, M=LAGS, m=ceiling(LAGS), n=0),
        use(every_head, M=LAGS),
        use(tail_sum, M=LAGS),
    ],
)
power_spectrum = step(
    "step-E.3-gamma-upper",
    "The polynomial spectrum is at most a multiple of M",
    given=[*_GIVEN, LAGS >= 2],
    states=POWER_GAMMA <= constants.power_spectrum_upper(s) * LAGS,
    instances=HORIZONS,
    by=lambda: [use(below_series), use(series_order)],
)
