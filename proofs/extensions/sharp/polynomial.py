"""The polynomial spectrum against Euler's integral: its leading constant, which is the best one of (60)."""

from .notation import *
from ...library.reals.euler import euler_integral, mellin, mellin_part
from ...library.reals.limits import SMALL, arbitrarily_small
from ...library.sums import integrals
from ...paper.rates.power_spectrum import HORIZONS, below_series, power_scale
from ...paper.rates.power_sums import series_split
from .edges import lag_share

SERIES = grid(M=("15/2", 1, 10**6), s=(2, "3/5", 9), n=(3,), k=(3,), x=(2,), y=(3,))
_POSITIVE, _CONVERGENT = [M > 0, s > 0], [M > 0, SUMMABLE_SQUARES]
_first, _series = power_term(M, 1), power_series(M, s, 0)
_euler = constants.sharp_power_spectrum_upper(s) * M

term_falls = step(
    "aux-power-term-falls",
    "The terms are positive and fall, by no more than the logarithm inside them",
    given=[*_POSITIVE, x > 0, x <= y],
    states=[
        Le(0, power_term(M, y)),
        Le(power_term(M, y), power_term(M, x)),
        Le(power_term(M, x), power_term(M, y) + 2 * s * (log(y) - log(x))),
    ],
    instances=SERIES,
)


def _area(low: Any, high: Any, order: int = 1) -> Any:
    return mellin_part(M, 2 * s, order, low, high)


def _by_euler(lags: Any, order: int = 1, low: Any = 1, high: Any = 1) -> Any:
    return use(euler_integral, c=lags, p=2 * s, a=order, b=low, z=high)


_FALLS = have(ForAll((x, z), [x >= 1, x <= z], power_term(M, z) <= power_term(M, x)), use(term_falls, y=z))
_UP_TO_ONE, _TERM = when(x <= 1, use(term_falls, y=1)), Fn(x, power_term(M, x))
_terms, _rest = (Sum(j, first, n, power_term(M, j)) for first in (1, 2))
_up_to_one = Integral(x, epsilon, 1, _first)
_sum_below_euler = step(
    "aux-power-sum-below-euler",
    "Each term is at most the integral over the unit interval before it, which is cut off at ε",
    given=[*_CONVERGENT, n >= 1],
    states=Le(_terms, _euler),
    instances=SERIES,
    by=lambda: [
        _FALLS,
        use(integrals.integral_test, f=_TERM, m=1),
        have(Eq(_terms, Sum(j, 1, 1, _first) + _rest), termwise(j)),
        have(
            ForAll(epsilon, SMALL, _terms - _euler <= _first * epsilon),
            have(_up_to_one + _area(1, n) <= _area(epsilon, n), termwise(x, _UP_TO_ONE)),
            _by_euler(M, low=epsilon, high=n),
        ),
        _by_euler(M),
        use(arbitrarily_small, x=_terms - _euler, c=_first),
    ],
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
        unfold(power_series),
        bounded(_series, _euler, 0, k, unfold(power_block), when(k >= 1, use(_sum_below_euler, n=k))),
    ],
)

_near_zero, _shortfall = Integral(x, 1 / y, 1, _first - 2 * s * log(x)), _first + 2 * s
_part_below_sum = step(
    "aux-euler-part-below-sum",
    "A finite part of the integral exceeds a sum of terms by no more than its part up to 1",
    given=[*_POSITIVE, y >= 1, k >= y],
    states=Le(_area(1 / y, y), power_block(M, s, 0, k) + _shortfall),
    instances=SERIES,
    by=lambda: [
        have(_area(1 / y, y) <= _near_zero + _area(1, k + 1), termwise(x, use(term_falls, y=x), _UP_TO_ONE)),
        have(_near_zero <= _shortfall, integrate(_near_zero), have([log(1 / y) <= 0, _first >= 0])),
        unfold(power_block),
        _FALLS,
        use(integrals.integral_test, f=_TERM, m=1, n=k + 1),
    ],
)


def _euler_at_most(lags: Any, bound: Any, *rules: Any) -> list[Any]:
    """The integral is at most `bound` and the shortfall, once `rules` put the first k terms below `bound`."""
    by_sum = obtain(k, k >= y, at(ceiling(y))), use(_part_below_sum, M=lags), *rules
    with_shortfall = bound + _shortfall.xreplace({M: lags})
    return [_by_euler(lags), unfold(mellin), bounded(mellin(lags, 2 * s, 1), with_shortfall, 1, y, *by_sum)]


step(
    "ext-60-upper-tight",
    "No smaller C_s serves in (60): the series falls short of πM/sin(π/2s) by only O(log M)",
    given=_CONVERGENT,
    states=Le(_euler - _shortfall, _series),
    instances=SERIES,
    twins=[Twin("1.01 C_s", states=Le(MORE * _euler - _shortfall, _series))],
    by=lambda: _euler_at_most(M, _series, use(series_split, m=1, n=k)),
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

_moments, _moment = Sum(j, 2, n, (j - 1) * power_term(M, j)), closed_forms.power_moment(M, s)
_last_cell = Integral(x, j - 1, j, (j - 1) * power_term(M, j))
_ONE_CELL = have(_area(1, j - 1, 2) + _last_cell <= _area(1, j, 2), termwise(x, use(term_falls, y=j)))
_moments_below = step(
    "aux-power-moments",
    "The terms, weighted by j − 1, sum to at most πM²/(2 sin(π/s))",
    given=[M > 0, s > 1, n >= 1],
    states=Le(_moments, _moment),
    instances=SERIES,
    by=lambda: [
        have(_moments <= _area(1, n, 2), telescope(j, _area(1, j, 2), _ONE_CELL)),
        _by_euler(M, order=2, high=n),
    ],
)
_weighted, _allowance = (term.xreplace({M: LAGS}) for term in (_moments, _moment))
_sums_below_spectrum = step(
    "aux-power-sums-below-spectrum",
    "A finite sum of terms exceeds the spectrum by at most their first moment over T",
    given=[A > 0, s > 1, T >= 1, n >= 1],
    states=Le(power_block(LAGS, s, 0, n), POWER_GAMMA + _allowance / T),
    instances=Instances([example | {"n": 40} for example in HORIZONS.examples]),
    by=lambda: [
        have(
            power_block(LAGS, s, 0, n) - _weighted / T <= POWER_GAMMA,
            unfold(power_block, spectrum),
            termwise(
                j,
                use(power_scale),
                use(flat_term, r=POLYNOMIAL),
                use(lag_share, r=POLYNOMIAL, p=1 - (j - 1) / T, y=(LAGS / j) ** (2 * s)),
                when(j > T, have((1 - (j - 1) / T) * power_term(LAGS, j) <= 0)),
            ),
        ),
        use(_moments_below, M=LAGS),
        _by_euler(LAGS, order=2),
    ],
)
step(
    "ext-polynomial-spectrum-lower",
    "Γ_T ≥ πM/sin(π/2s) − log(1 + M^(2s)) − 2s − πM²/(2T sin(π/s))",
    given=[A > 0, s > 1, T >= 1],
    states=Le(rates.power_lower(LAGS, s, T), POWER_GAMMA),
    instances=HORIZONS,
    twins=[Twin("the leading term alone", states=Le(_leading, POWER_GAMMA))],
    by=lambda: [
        _by_euler(LAGS, order=2),
        *_euler_at_most(LAGS, POWER_GAMMA + _allowance / T, use(_sums_below_spectrum, n=k)),
    ],
)
