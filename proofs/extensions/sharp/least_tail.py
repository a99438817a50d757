"""The best c_s of Lemma E.1, for every s > 1/2.

With T = 4h, lag j counts as its weight (4h + 1 − j)/(4hj) times (j/h)^(1−2s). The second factor falls, so
it is enough that the weights up to 2h, 3h and 4h each total least at h = 1.
"""

from ...paper.memory.losses import tail_energy
from ...paper.rates.notation import *
from ...paper.rates.tails import SHORT_WINDOW, power_energy, power_order
from .tail_sums import NUDGE, SHORTEST, WINDOWS, one_lag


def _harmonic(last: Any) -> Any:
    return Sum(j, h + 1, last, 1 / j)


def _harmonic_level(lag: Any) -> Any:
    """log n + 1/(2n) − 1/(24n²): it rises more slowly than the harmonic numbers."""
    return log(lag) + 1 / (2 * lag) - 1 / (24 * lag**2)


_harmonic_below = step(
    "aux-harmonic-below",
    "The trapezoid rule for 1/x, with half of its first correction",
    given=[h >= 1, h <= n],
    states=_harmonic(n) >= _harmonic_level(n) - _harmonic_level(h),
    instances=grid(h=(1, 3), n=(4, 30)),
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
            have(Eq(total, share * _harmonic(last) - constant), termwise(j)),
            have(Le(_LEAST[blocks], share * gain - constant), because(h >= 2)),
            use(_harmonic_below, n=last),
        ),
    )


_weights_least = step(
    "aux-block-weights",
    "The weights up to 2h, 3h and 4h each total least at h = 1",
    given=[h >= 1],
    states=[Le(_LEAST[blocks], _WEIGHTS[blocks]) for blocks in _BLOCKS],
    instances=Instances([{"h": window} for window in (2, 1, 3, 4, 10, 40)]),
    by=lambda: [*map(_weights_total, _BLOCKS)],
)


def _lag_energy(radii: Any) -> Any:
    return rounds(T, j) * radii(j) ** 2


def _covers(radii: Any, blocks: Any, level: Any) -> Any:
    return ForAll(j, [j >= 1, j <= blocks * h], Le(level * _weight, _lag_energy(radii)))


def _least_total(*levels: Any) -> Any:
    return sum(Rational(5 - i, 4 * i) * level for i, level in zip(_BLOCKS, levels, strict=True))


_DROPS = dict(zip(_BLOCKS, (a - b, b - c, c), strict=True))
_by_parts = step(
    "aux-summation-by-parts",
    "If the lags up to 2h, 3h and 4h have their weights times falling levels, then h = 1 is the worst case",
    given=[*SHORT_WINDOW, a >= b, b >= c, c >= 0, *map(_covers, [r] * 3, _BLOCKS, (a, b, c))],
    states=Le(_least_total(a, b, c), tail_energy(r, T, h)),
    instances=Instances(
        [{"r": [1] * 8, "T": 8, "h": window, "a": 1, "b": 1, "c": "1/2"} for window in (1, 2)]
    ),
    by=lambda: [
        use(_weights_least),
        *(have(_DROPS[i] * _LEAST[i] <= _DROPS[i] * _WEIGHTS[i]) for i in _BLOCKS),
        have(
            sum(_DROPS[i] * _WEIGHTS[i] for i in _BLOCKS) <= tail_energy(r, T, h),
            unfold(tail_energy),
            termwise(j, have(Le(0, _lag_energy(r)), unfold(rounds))),
        ),
    ],
)
_share, _decay = T * (4 * h + 1 - j) / (4 * h), m ** (1 - 2 * s) * h ** (1 - 2 * s) / j
_weighted_lag = step(
    "aux-weighted-lag",
    "A lag up to mh has at least its weight times m^(1−2s)",
    given=[SUMMABLE_SQUARES, *SHORT_WINDOW, m >= 1, j >= 1, j <= m * h, j <= 4 * h],
    states=Le(power_order * m ** (1 - 2 * s) * _weight, _lag_energy(POLYNOMIAL)),
    instances=WINDOWS,
    by=lambda: [
        have([Le(0, _share), Le(_share, T - j + 1)], because(*SHORT_WINDOW, j >= 1, j <= 4 * h)),
        have(
            [Le(0, _decay), Le(_decay, j ** (-2 * s))],
            because(SUMMABLE_SQUARES, m >= 1, h >= 1, j >= 1, j <= m * h),
        ),
        have(Eq(_lag_energy(POLYNOMIAL), (T - j + 1) * A**2 * j ** (-2 * s)), unfold(rounds, polynomial)),
        have(_share * _decay <= (T - j + 1) * j ** (-2 * s)),
    ],
)

_least_power = constants.sharp_power_energy_lower(s) * power_order


def _by_three_blocks() -> list[Any]:
    first, second, third = decays = [i ** (1 - 2 * s) for i in _BLOCKS]
    levels = [power_order * decay for decay in decays]
    return [
        have(Eq(_least_total(*decays), constants.sharp_power_energy_lower(s)), because()),
        have([Le(second, first), Le(third, second)], because(SUMMABLE_SQUARES)),
        have(Le(0, power_order)),
        *(have(_covers(POLYNOMIAL, i, levels[i - 2]), use(_weighted_lag, m=i)) for i in _BLOCKS),
        use(_by_parts, r=POLYNOMIAL, **dict(zip("abc", levels, strict=True))),
    ]


step(
    "ext-140-lower-sharp",
    "For every s > 1/2 the polynomial tail is least, against its order, at h = 1 and T = 4",
    given=[SUMMABLE_SQUARES, *SHORT_WINDOW],
    states=Le(_least_power, power_energy),
    instances=WINDOWS,
    twins=[Twin("1.01 c_s", states=Le(NUDGE * _least_power, power_energy))],
    by=_by_three_blocks,
)
step(
    "ext-140-lower-tight",
    "No larger c_s serves: h = 1 and T = 4 attain it",
    given=[Eq(h, 1), Eq(T, 4)],
    states=Eq(power_energy, _least_power),
    instances=SHORTEST,
    by=lambda: [
        have(
            Eq(power_energy, sum(one_lag(i, (5 - i) * A**2 * i ** (-2 * s)) for i in _BLOCKS)),
            unfold(tail_energy, rounds, polynomial),
            termwise(j),
        ),
        have(Eq(h ** (1 - 2 * s), 1), because(Eq(h, 1))),
    ],
)
