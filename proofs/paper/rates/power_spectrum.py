"""The polynomial spectrum has the order of M, by a series in a head and a tail: (60), and (131) to (134)."""

from .notation import *
from .tails import integral_test

_top = ceiling(M)
shorthand("m", _top)
head_term = step(
    "eq-132",
    "A term up to m = ⌈M⌉ is at most log 2 + 2s log(m/j)",
    given=[s > 0, j >= 1, j <= _top],
    states=power_term(M, j) <= log(2) + 2 * s * log(_top / j),
    instances=POWER_SUMS,
)
_LOG_STEP = (m - 1) * (log(m) - log(m - 1)) <= 1
factorial_bound = step(
    "step-E.3-factorial",
    "log m! is at least m log m − m",
    given=[m >= 1],
    states=m * log(m) - m <= Sum(j, 1, m, log(j)),
    by=lambda: [induction(m, 1, peel(Sum(j, 1, m, log(j))), when(m >= 2, have(_LOG_STEP, because(m >= 2))))],
)
ceiling_bound = step(
    "step-E.3-ceiling",
    "Rounding up adds at most a half to a number that is at least 2",
    given=[M >= 2],
    states=_top <= 3 * M / 2,
)

_head, _top_factorial = power_block(M, s, 0, _top), Sum(j, 1, _top, log(j))
_by_factorial = _top * log(2) + 2 * s * (_top * log(_top) - _top_factorial)
head_sum = step(
    "eq-133",
    "The terms up to ⌈M⌉ sum to at most a multiple of M",
    given=[M > 0, s > 0],
    states=[
        _head <= _by_factorial,
        _by_factorial <= constants.power_head(s) * _top,
        Implies(M >= 2, constants.power_head(s) * _top <= constants.power_head_scaled(s) * M),
    ],
    instances=POWER_SUMS,
    note="log m! is the sum of log j. The paper has one symbol for the two constants.",
    by=lambda: [
        have(_head <= _by_factorial, unfold(power_block), termwise(j, use(head_term))),
        use(factorial_bound, m=_top),
        when(M >= 2, use(ceiling_bound)),
    ],
)
_two_terms = Sum(j, 1, 1, 2 * s * M) + Sum(j, 2, _top, log(2))
# The last bound of (133) holds for every M, and not only from 2 on.
_EVERY_HEAD = [
    use(head_sum),
    when(M <= 1, have(M ** (2 * s) <= M)),
    when(M > 1, have(power_term(M, 1) <= log(2) + 2 * s * log(M))),
    unfold(power_block),
    when(M < 2, have(_head <= _two_terms, termwise(j, when(j >= 2, use(head_term))))),
]

_whole, _rest, _by_zeta = power_series(M, s, 0), power_series(M, s, m), M ** (2 * s) * zeta_tail(s, m)
_first, _later = power_block(M, s, 0, m), power_block(M, s, m, k)
_AS_POWER = have(Eq((M / j) ** (2 * s), M ** (2 * s) * j ** (-2 * s)))
_BY_POWERS = have(_later <= M ** (2 * s) * power_sum(m + 1, k), termwise(j, _AS_POWER))
series_split = step(
    "aux-series-split",
    "The series converges, below its first m terms and the rest, and the rest is below a series of powers",
    given=[M > 0, SUMMABLE_SQUARES, m >= 1, n >= 0],
    states=[power_block(M, s, 0, n) <= _whole, _whole <= _first + _rest, _rest <= _by_zeta],
    instances=POWER_SUMS,
    by=lambda: [
        unfold(power_series, power_block),
        bounded(_rest, _by_zeta, 0, k, use(integral_test, n=k), _BY_POWERS),
        bounded(_whole, _first + _rest, n, k, have(power_block(M, s, 0, k) <= _first + _later, termwise(j))),
    ],
)
_tail, _zeta = constants.power_tail(s), M ** (2 * s) * zeta_tail(s, _top)
_integral = _tail * M ** (2 * s) * _top ** (1 - 2 * s)
tail_sum = step(
    "eq-134",
    "The terms beyond ⌈M⌉ sum to at most a multiple of M",
    given=[M > 0, SUMMABLE_SQUARES],
    states=[power_series(M, s, _top) <= _zeta, _zeta <= _integral, _integral <= _tail * M],
    instances=POWER_SUMS,
    by=lambda: [use(series_split, m=_top, n=0), have(_zeta <= _integral, use(integral_test, m=_top, n=0))],
)

_CASES = [("1/2", 2, 10**6), (1, 2, 1), (2, "3/2", 10**12), (3, "11/10", 50), ("1/100", 2, 1)]
HORIZONS = Instances([{"A": size, "s": power, "T": horizon} for size, power, horizon in _CASES])
power_scale = step(
    "aux-signal-lags",
    "M is positive, grows as a power of T, and gives the information of each radius",
    given=[A > 0, s > 0, T >= 1],
    states=[
        Lt(0, LAGS),
        Eq(LAGS, A ** (1 / s) * T ** (1 / (2 * s))),
        Eq(2 * s * log(LAGS), 2 * log(A) + log(T)),
        Implies(j >= 1, Eq(T * POLYNOMIAL(j) ** 2, (LAGS / j) ** (2 * s))),
    ],
    by=lambda: [unfold(signal_lags, polynomial)],
)
_INFORMED = c ** (-2 * s) <= (M / x) ** (2 * s)
power_order = step(
    "aux-power-order",
    "A lag is at most cM exactly when its information is at least c^(−2s)",
    given=[M > 0, s > 0, c > 0, x > 0],
    states=[Implies(x <= c * M, _INFORMED), Implies(_INFORMED, x <= c * M)],
    instances=grid(M=(3,), s=(2,), c=(1,), x=(2, 3)),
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
    instances=POWER_SUMS,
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
    note="A²T j^(−2s) is written (M/j)^(2s). The lower half is false for small M.",
    by=lambda: [
        have(ForAll(M, M > 0, _head <= constants.power_head_scaled(s) * M), *_EVERY_HEAD),
        have(LAGS > 0, use(power_scale)),
        have(series_order.states[0], have(floor(LAGS) >= 1), use(series_lower, M=LAGS)),
        use(series_split, M=LAGS, m=ceiling(LAGS), n=0),
        use(tail_sum, M=LAGS),
    ],
)
power_spectrum = step(
    "step-E.3-gamma-upper",
    "The polynomial spectrum is at most a multiple of M",
    given=_GIVEN,
    states=POWER_GAMMA <= constants.power_spectrum_upper(s) * LAGS,
    instances=HORIZONS,
    by=lambda: [use(below_series), use(series_order)],
)
