"""Lemma E.1 at its best: c_α holds and is attained, and C_α and C_s cannot be lowered."""

from .notation import *
from ...library.sums import integrals
from ...paper.rates import tails
from ...paper.rates.tails import BY_LAG, SHORT_WINDOW, WINDOWS, exponential_energy, power_energy

_RANGES = grid(*WINDOWS.examples, n=(floor(sqrt(T)),))


def one_lag(lag: Any, value: Any) -> Any:
    """The value as a sum over this lag alone, which `termwise` sets against that lag of a longer sum."""
    return Sum(j, lag, lag, value)


_least_exponential = constants.sharp_exponential_energy_lower(alpha) * tails.exponential_order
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

_RANGE = [h >= 1, h <= n, n <= T]
_geometric, _ratio = Sum(j, h + 1, n, exp(-2 * alpha * j)), constants.exponential_energy_upper(alpha)
_closed = _ratio * (exp(-2 * alpha * h) - exp(-2 * alpha * n))
_near_exponential = (T - n) * A**2 * _closed
step(
    "ext-139-upper-tight",
    "No smaller C_α serves: the ratio to it is at least (1 − n/T)(1 − exp(−2α(n − h)))",
    given=[alpha > 0, *_RANGE],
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
    given=[SUMMABLE_SQUARES, *_RANGE],
    states=Le(_near_power, power_energy),
    instances=_RANGES,
    note="The ratio of the left side to C_s T A² h^(1−2s) tends to 1 when n = h², T = h³ and h grows.",
    twins=[Twin("1.01 C_s", states=Le(MORE * _near_power, power_energy))],
    by=lambda: [have(Le((T - n) * A**2 * power_sum(h + 1, n), power_energy), *BY_LAG), _BY_INTEGRAL],
)
