"""The polynomial spectrum against Euler's integral: its leading constant, which is the best one of (60)."""

from .notation import *
from ...library.reals.euler import euler_integral, mellin, mellin_part
from ...library.reals.limits import SMALL, arbitrarily_small
from ...library.sums import integrals
from ...paper.rates.power_spectrum import HORIZONS, below_series, power_scale, series_split

SERIES = grid(M=("15/2", 1, 10**6), s=(2, "3/5", 9))
_CONVERGENT = [M > 0, SUMMABLE_SQUARES]
_first, _series = power_term(M, 1), power_series(M, s, 0)
_euler = sharp.power_spectrum_upper(s) * M

term_falls = step(
    "aux-power-term-falls",
    "The terms are positive and fall, by no more than the logarithm inside them",
    given=[M > 0, s > 0, x > 0, x <= y],
    states=[
        Le(0, power_term(M, y)),
        Le(power_term(M, y), power_term(M, x)),
        Le(power_term(M, x), power_term(M, y) + 2 * s * (log(y) - log(x))),
    ],
    instances=grid(M=(2,), s=(2,), x=(2,), y=(3,)),
)


def _area(low: Any, high: Any, order: int = 1) -> Any:
    return mellin_part(M, 2 * s, order, low, high)


def _by_euler(lags: Any, order: int = 1, low: Any = 1, high: Any = 1) -> Any:
    return use(euler_integral, c=lags, p=2 * s, a=order, b=low, z=high)


def _moment(order: int) -> Any:
    return Sum(j, 1, k, (j - 1) ** (order - 1) * power_term(M, j))


def _below_euler(order: int) -> Any:
    """Each term of the moment is at most the integral over the unit interval before it, moved on by ε."""
    total, whole, start = _moment(order), mellin(M, 2 * s, order), j - 1 + epsilon
    cell = Integral(x, start, j, total.args[-1])
    falls = termwise(x, when(x <= j, use(term_falls, y=j)), use(term_falls, y=x))
    by_cells = have(_area(epsilon, start, order) + cell <= _area(epsilon, j + epsilon, order), falls)
    nearly = telescope(j, _area(epsilon, j + epsilon, order), by_cells)
    return have(
        total <= whole,
        have(
            ForAll(epsilon, SMALL, total - whole <= total * epsilon),
            have((1 - epsilon) * total <= _area(epsilon, k + epsilon, order), nearly),
            _by_euler(M, order, epsilon, k + epsilon),
        ),
        use(arbitrarily_small, x=total - whole, c=total),
    )


_series_below = step(
    "ext-60-upper-sharp",
    "The series of (60) is at most πM/sin(π/2s), for every M > 0",
    given=_CONVERGENT,
    states=Le(_series, _euler),
    instances=SERIES,
    twins=[Twin("0.99 C_s", states=Le(_series, LESS * _euler))],
    by=lambda: [
        _by_euler(M),
        unfold(power_series, power_block),
        bounded(_series, _euler, 0, k, _below_euler(1)),
    ],
)

_near_zero, _shortfall = Integral(x, 1 / y, 1, _first - 2 * s * log(x)), _first + 2 * s
_BY_TERMS = [
    obtain(k, k >= y, at(ceiling(y))),
    have(
        _area(1 / y, y) <= _near_zero + _area(1, k + 1),
        termwise(x, use(term_falls, y=x), when(x <= 1, use(term_falls, y=1))),
    ),
    have(_near_zero <= _shortfall, integrate(_near_zero), have([log(1 / y) <= 0, _first >= 0])),
    have(ForAll((x, z), [x >= 1, x <= z], power_term(M, z) <= power_term(M, x)), use(term_falls, y=z)),
    use(integrals.integral_test, f=Fn(x, power_term(M, x)), m=1, n=k + 1),
    have(_moment(1) <= _series, use(series_split, m=1, n=k), unfold(power_block)),
]
_series_above = step(
    "ext-60-upper-tight",
    "No smaller C_s serves in (60): the series falls short of πM/sin(π/2s) by only O(log M)",
    given=_CONVERGENT,
    states=Le(_euler - _shortfall, _series),
    instances=SERIES,
    twins=[Twin("1.01 C_s", states=Le(MORE * _euler - _shortfall, _series))],
    by=lambda: [
        _by_euler(M),
        unfold(mellin),
        bounded(mellin(M, 2 * s, 1), _series + _shortfall, 1, y, *_BY_TERMS),
    ],
)

_leading = closed_forms.power_integral(LAGS, s)
step(
    "ext-polynomial-spectrum-upper",
    "Γ_T ≤ πM/sin(π/2s), at every horizon",
    given=[A > 0, SUMMABLE_SQUARES, T >= 1],
    states=Le(POWER_GAMMA, _leading),
    instances=HORIZONS,
    twins=[Twin("0.99 of it", states=Le(POWER_GAMMA, LESS * _leading))],
    by=lambda: [use(below_series), use(_series_below, M=LAGS), _by_euler(LAGS)],
)

_with_moment = POWER_GAMMA + closed_forms.power_moment(LAGS, s) / T
_BY_SHARES = [
    have(Eq(T * POLYNOMIAL(j) ** 2, (M / j) ** (2 * s)), use(power_scale)),
    use(lag_share, r=POLYNOMIAL, p=1 - (j - 1) / T, y=(M / j) ** (2 * s)),
    when(j > T, have((1 - (j - 1) / T) * power_term(M, j) <= 0)),
]
_BY_MOMENT = have(_moment(1) - _moment(2) / T <= POWER_GAMMA, unfold(spectrum), termwise(j, *_BY_SHARES))
step(
    "ext-polynomial-spectrum-lower",
    "Γ_T ≥ πM/sin(π/2s) − log(1 + M^(2s)) − 2s − πM²/(2T sin(π/s))",
    given=[A > 0, s > 1, T >= 1],
    states=Le(rates.power_lower(LAGS, s, T), POWER_GAMMA),
    instances=HORIZONS,
    twins=[Twin("the leading term alone", states=Le(_leading, POWER_GAMMA))],
    by=lambda: [
        obtain(M, [M > 0, Eq(M, LAGS)], use(power_scale), at(LAGS)),
        _by_euler(M, order=2),
        use(_series_above),
        unfold(power_series, power_block),
        bounded(_series, _with_moment, 0, k, _BY_MOMENT, _below_euler(2)),
    ],
)
