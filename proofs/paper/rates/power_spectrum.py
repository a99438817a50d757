"""The spectrum of polynomial radii has the order of M: (60) and (131)."""

from .notation import *
from .finite import flat_term
from .power_sums import every_head, power_block, power_series, series_split, tail_sum
from .tails import SUMMABLE_SQUARES

HORIZONS = Instances(
    [
        {"A": size, "s": power, "T": horizon, "j": 3}
        for size, power, horizon in [
            ("1/2", 2, 10**6),
            (1, 2, 16),
            (2, "3/2", 10**12),
            (1, 2, 1),
            ("1/1000", 5, 10**20),
            (3, "11/10", 50),
            ("1/100", 2, 1),
        ]
    ]
)
_POSITIVE = [A > 0, s > 0, T >= 1]
lags_positive = step(
    "aux-signal-lags",
    "M is positive, and grows as a power of T",
    given=_POSITIVE,
    states=[Lt(0, LAGS), Eq(LAGS, A ** (1 / s) * T ** (1 / (2 * s))), Eq(2 * s * log(LAGS), log(A**2 * T))],
    instances=HORIZONS,
    by=lambda: [unfold(signal_lags)],
)
power_scale = step(
    "aux-power-scale",
    "The information of a polynomial radius, in terms of M",
    given=[*_POSITIVE, j >= 1],
    states=Eq(T * POLYNOMIAL(j) ** 2, (LAGS / j) ** (2 * s)),
    instances=HORIZONS,
    by=lambda: [unfold(signal_lags, polynomial)],
)

power_order = step(
    "aux-power-order",
    "A lag is at most cM exactly when its information is at least c^(−2s)",
    given=[M > 0, s > 0, c > 0, x > 0],
    states=[
        Implies(x <= c * M, c ** (-2 * s) <= (M / x) ** (2 * s)),
        Implies(c ** (-2 * s) <= (M / x) ** (2 * s), x <= c * M),
    ],
    instances=grid(s=(2, "1/10"), M=(10,), c=("1/2", 3), x=(1, "4.99", "5.01", 40)),
    by=list,
)

_GIVEN = [A > 0, SUMMABLE_SQUARES, T >= 1]
SERIES, _gamma = power_series(LAGS, s, 0), spectrum(POLYNOMIAL, T)
below_series = step(
    "eq-131",
    "The polynomial spectrum is at most a series in M",
    given=_GIVEN,
    states=_gamma <= SERIES,
    instances=HORIZONS,
    by=lambda: [
        have(
            _gamma <= power_block(LAGS, s, 0, T),
            unfold(spectrum, power_block),
            termwise(j, use(flat_term, r=POLYNOMIAL), use(power_scale)),
        ),
        use(lags_positive),
        use(series_split, M=LAGS, m=1, n=T),
    ],
)
series_lower = step(
    "step-E.3-sum-lower",
    "Each of the first ⌊M⌋ terms of the series is at least log 2",
    given=[M > 0, SUMMABLE_SQUARES],
    states=floor(M) * log(2) <= power_series(M, s, 0),
    instances=Instances([{"M": lags, "s": power} for lags in ("15/2", 1, 40) for power in (2, 20)]),
    by=lambda: [
        have(
            Sum(j, 1, floor(M), log(2)) <= power_block(M, s, 0, floor(M)),
            unfold(power_block),
            termwise(j, use(power_order, c=1, x=j)),
        ),
        use(series_split, m=1, n=floor(M)),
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
        have(
            Implies(LAGS >= 1, constants.POWER_SPECTRUM_LOWER * LAGS <= SERIES),
            have(floor(LAGS) >= 1),
            use(series_lower, M=LAGS),
        ),
        have(
            SERIES <= constants.power_spectrum_upper(s) * LAGS,
            use(series_split, M=LAGS, m=ceiling(LAGS), n=0),
            use(every_head, M=LAGS),
            use(tail_sum, M=LAGS),
        ),
    ],
)
power_spectrum = step(
    "step-E.3-gamma-upper",
    "The polynomial spectrum is at most a multiple of M",
    given=[*_GIVEN, LAGS >= 2],
    states=_gamma <= constants.power_spectrum_upper(s) * LAGS,
    instances=HORIZONS,
    by=lambda: [use(below_series), use(series_order)],
)
