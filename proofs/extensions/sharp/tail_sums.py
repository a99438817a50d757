"""Lemma E.1 at its best: c_α and c_s hold and are attained, and C_α and C_s cannot be lowered."""

from .notation import *
from ...library.sums import integrals
from ...paper.rates import tails
from ...paper.rates.tails import BY_LAG, SHORT_WINDOW, WINDOWS, exponential_energy, power_energy, power_order

_RANGES = grid(*WINDOWS.examples, n=(floor(sqrt(T)),))


def one_lag(lag: Any, value: Any) -> Any:
    """The value as a sum over this lag alone, which `termwise` sets against that lag of a longer sum."""
    return Sum(j, lag, lag, value)


_least_exponential = sharp.exponential_energy_lower(alpha) * tails.exponential_order
_three_lags = sum(one_lag(h + i, (4 - i) * T * A**2 * exp(-2 * alpha * (h + i)) / 4) for i in (1, 2, 3))

step(
    "ext-139-lower-sharp",
    "The first three lags beyond the window have at least 3/4, 1/2 and 1/4 of the rounds",
    given=SHORT_WINDOW,
    states=Le(_least_exponential, exponential_energy),
    instances=WINDOWS,
    twins=[Twin("1.01 c_α", states=Le(MORE * _least_exponential, exponential_energy))],
    by=lambda: [have(_three_lags <= exponential_energy, *BY_LAG)],
)
step(
    "ext-139-lower-tight",
    "No larger c_α serves: h = 1 and T = 4 attain it",
    given=[Eq(h, 1), Eq(T, 4)],
    states=Eq(exponential_energy, _least_exponential),
    instances=WINDOWS,
    by=lambda: [have(Eq(_three_lags, exponential_energy), *BY_LAG)],
)

_geometric, _ratio = Sum(j, h + 1, n, exp(-2 * alpha * j)), constants.exponential_energy_upper(alpha)
_closed = _ratio * (exp(-2 * alpha * h) - exp(-2 * alpha * n))
_near_exponential = (T - n) * A**2 * _closed
step(
    "ext-139-upper-tight",
    "No smaller C_α serves: the ratio to it is at least (1 − n/T)(1 − exp(−2α(n − h)))",
    given=[alpha > 0, h <= n],
    states=Le(_near_exponential, exponential_energy),
    instances=_RANGES,
    note="For any h the ratio tends to 1 when n = ⌊√T⌋ and T grows.",
    twins=[Twin("1.01 C_α", states=Le(MORE * _near_exponential, exponential_energy))],
    by=lambda: [
        have(Le((T - n) * A**2 * _geometric, exponential_energy), *BY_LAG),
        have(Eq(_geometric, _closed), telescope(j, -_ratio * exp(-2 * alpha * j))),
    ],
)

_tail = constants.power_tail(s)
_between = (h + 1) ** (1 - 2 * s) - (n + 1) ** (1 - 2 * s)
_BY_INTEGRAL = use(integrals.powers, p=2 * s, m=h + 1, n=n + 1)
step(
    "ext-134-tight",
    "No smaller C_s bounds the series of j^(−2s) beyond h by C_s h^(1−2s)",
    given=[SUMMABLE_SQUARES, h >= 1, h <= n],
    states=Le(_tail * _between, zeta_tail(s, h)),
    instances=_RANGES,
    note="The ratio of the left side to C_s h^(1−2s) tends to 1 when n = h² and h grows.",
    by=lambda: [_BY_INTEGRAL, use(tails.integral_test, m=h)],
)
_near_power = constants.power_energy_upper(s) * (T - n) * A**2 * _between
step(
    "ext-140-upper-tight",
    "No smaller C_s serves: the tail comes as close to the integral from h as one likes",
    given=[SUMMABLE_SQUARES, h >= 1, h <= n, n <= T],
    states=Le(_near_power, power_energy),
    instances=_RANGES,
    note="The ratio of the left side to C_s T A² h^(1−2s) tends to 1 when n = h², T = h³ and h grows.",
    twins=[Twin("1.01 C_s", states=Le(MORE * _near_power, power_energy))],
    by=lambda: [have(Le((T - n) * A**2 * power_sum(h + 1, n), power_energy), *BY_LAG), _BY_INTEGRAL],
)

# For c_s: with T = 4h, lag j counts as its weight (4h + 1 − j)/(4hj) times (j/h)^(1−2s). The second factor
# falls, so it is enough that the weights up to 2h, 3h and 4h each total least at h = 1.


def _harmonic_level(lag: Any) -> Any:
    """log n + 1/(2n) − 1/(24n²): it rises more slowly than the harmonic numbers."""
    return log(lag) + 1 / (2 * lag) - 1 / (24 * lag**2)


_harmonic_below = step(
    "aux-harmonic-below",
    "The trapezoid rule for 1/x, with half of its first correction",
    given=[h >= 1, h <= n],
    states=Sum(j, h + 1, n, 1 / j) >= _harmonic_level(n) - _harmonic_level(h),
    by=lambda: [telescope(j, _harmonic_level(j), because(j >= 2))],
)
_BLOCKS = (2, 3, 4)
_weight = (4 * h + 1 - j) / (4 * h * j)
_WEIGHTS = {blocks: Sum(j, h + 1, blocks * h, _weight) for blocks in _BLOCKS}
_LEAST = {blocks: sum(Rational(5 - i, 4 * i) for i in range(2, blocks + 1)) for blocks in _BLOCKS}


def _weights_total(blocks: int) -> Any:
    total, last = _WEIGHTS[blocks], blocks * h
    gain = _harmonic_level(last) - _harmonic_level(h)
    share, constant = 1 + 1 / (4 * h), Rational(blocks - 1, 4)
    single = sum(one_lag(i, Rational(5 - i, 4 * i)) for i in range(2, blocks + 1))
    return have(
        Le(_LEAST[blocks], total),
        when(Eq(h, 1), have(Eq(total, single), termwise(j))),
        when(
            h >= 2,
            have(Eq(total, share * Sum(j, h + 1, last, 1 / j) - constant), termwise(j)),
            have(Le(_LEAST[blocks], share * gain - constant), because(h >= 2)),
            use(_harmonic_below, n=last),
        ),
    )


_lag_energy, _IN_BLOCK = rounds(T, j) * POLYNOMIAL(j) ** 2, [m >= 1, j >= 1, j <= m * h]
_share, _decay = T * (4 * h + 1 - j) / (4 * h), m ** (1 - 2 * s) * h ** (1 - 2 * s) / j
_weighted_lag = step(
    "aux-weighted-lag",
    "A lag up to mh has at least its weight times m^(1−2s)",
    given=[SUMMABLE_SQUARES, *SHORT_WINDOW, *_IN_BLOCK, j <= 4 * h],
    states=Le(power_order * m ** (1 - 2 * s) * _weight, _lag_energy),
    instances=grid(*WINDOWS.examples, j=(2,), m=(2,)),
    by=lambda: [
        have([Le(0, _share), Le(_share, T - j + 1)], because(*SHORT_WINDOW, j >= 1, j <= 4 * h)),
        have([Le(0, _decay), Le(_decay, j ** (-2 * s))], because(SUMMABLE_SQUARES, *_IN_BLOCK, h >= 1)),
        have(Eq(_lag_energy, (T - j + 1) * A**2 * j ** (-2 * s)), unfold(rounds, polynomial)),
        have(_share * _decay <= (T - j + 1) * j ** (-2 * s)),
    ],
)

_least_power = sharp.power_energy_lower(s) * power_order
_DROPS, _AT_LEAST = {2: a - b, 3: b - c, 4: c}, [Le(_LEAST[i], _WEIGHTS[i]) for i in _BLOCKS]


def _level(level: Any, blocks: int) -> list[Any]:
    """Names the level of a block. Each lag up to its end has at least its weight times that."""
    value = power_order * blocks ** (1 - 2 * s)
    covers = ForAll(j, [j >= 1, j <= blocks * h], level * _weight <= _lag_energy)
    return [obtain(level, Eq(level, value), at(value)), have(covers, use(_weighted_lag, m=blocks))]


def _by_parts() -> list[Any]:
    first, second, third = (i ** (1 - 2 * s) for i in _BLOCKS)
    least, weighted = (sum(_DROPS[i] * totals[i] for i in _BLOCKS) for totals in (_LEAST, _WEIGHTS))
    return [
        *map(_weights_total, _BLOCKS),
        *_level(a, 2),
        *_level(b, 3),
        *_level(c, 4),
        have([a >= b, b >= c, c >= 0], have([second <= first, third <= second], because(SUMMABLE_SQUARES))),
        have(weighted <= power_energy, unfold(tail_energy), termwise(j, have(_lag_energy >= 0))),
        have(least <= weighted, because(a >= b, b >= c, c >= 0, *_AT_LEAST)),
        have(Eq(3 * first / 8 + second / 6 + third / 16, sharp.power_energy_lower(s)), because()),
    ]


step(
    "ext-140-lower-sharp",
    "For every s > 1/2 the polynomial tail is least, against its order, at h = 1 and T = 4",
    given=[SUMMABLE_SQUARES, *SHORT_WINDOW],
    states=Le(_least_power, power_energy),
    instances=WINDOWS,
    twins=[Twin("1.01 c_s", states=Le(MORE * _least_power, power_energy))],
    by=_by_parts,
)
_three_powers = sum(one_lag(i, (5 - i) * A**2 * i ** (-2 * s)) for i in _BLOCKS)
step(
    "ext-140-lower-tight",
    "No larger c_s serves: h = 1 and T = 4 attain it",
    given=[Eq(h, 1), Eq(T, 4)],
    states=Eq(power_energy, _least_power),
    instances=WINDOWS,
    by=lambda: [have(Eq(power_energy, _three_powers), *BY_LAG)],
)
