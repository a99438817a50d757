"""The polynomial spectrum against Euler's integral: its leading constant, which is the best one of (60)."""

from lagreg.model import closed_forms, rates

from ...vocabulary.notation import *
from ...library.reals.euler import euler_integral, mellin, mellin_part
from ...paper.rates.finite import flat_term
from ...paper.rates.notation import LAGS, POLYNOMIAL, M
from ...paper.rates.power_spectrum import HORIZONS, below_series, lags_positive, power_scale
from ...paper.rates.power_sums import power_block, power_series, power_term, series_split
from ...paper.rates.tails import SUMMABLE_SQUARES
from ..minimax.scalars import scaled_order
from .edges import lag_share

SERIES = Instances(
    [
        {"M": lags, "s": power, "n": last, "b": "1/2", "k": 3, "x": 2, "y": 3}
        for lags, power, last in [("15/2", 2, 6), (1, 2, 3), (10**6, 2, 2), ("3/2", "3/5", 2), (2, 9, 1)]
    ]
)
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
    by=list,
)


def _area(low: Any, high: Any, order: int = 1) -> Any:
    return mellin_part(M, 2 * s, order, low, high)


def _cell(low: Any, high: Any, value: Any) -> Any:
    return Integral(x, low, high, value)


def _beside(lag: Any) -> list[Any]:
    """The integrand at x against the term of this lag, on either side of it."""
    return [when(x <= lag, use(term_falls, y=lag)), when(x >= lag, use(term_falls, x=lag, y=x))]


_terms = Sum(j, 1, n, power_term(M, j))
_sum_below_area = step(
    "aux-power-sum-below-area",
    "Each term is at most the integral over the unit interval before it, which is cut off at b",
    given=[*_POSITIVE, b > 0, b <= 1, n >= 1],
    states=Le(_terms, _area(b, n) + b * _first),
    instances=SERIES,
    by=lambda: [
        induction(
            n,
            1,
            peel(_terms),
            when(Eq(n, 1), have(Le(_cell(b, 1, _first), _area(b, n)), termwise(x, *_beside(1)))),
            when(
                n >= 2,
                have(
                    Le(_area(b, n - 1) + _cell(n - 1, n, power_term(M, n)), _area(b, n)),
                    termwise(x, *_beside(n)),
                ),
            ),
        )
    ],
)
_area_below_sum = step(
    "aux-power-area-below-sum",
    "Each term is at least the integral over the unit interval after it",
    given=[*_POSITIVE, n >= 0],
    states=Le(_area(1, n + 1), _terms),
    instances=SERIES,
    by=lambda: [
        induction(
            n,
            0,
            peel(_terms),
            when(
                n >= 1,
                have(
                    Le(_area(1, n + 1), _area(1, n) + _cell(n, n + 1, power_term(M, n))),
                    termwise(x, *_beside(n)),
                ),
            ),
        )
    ],
)
_moments = Sum(j, 1, n, (j - 1) * power_term(M, j))
_moments_below_area = step(
    "aux-power-moments-below-area",
    "The terms, weighted by j − 1, are at most the first moment of the integrand",
    given=[*_POSITIVE, n >= 1],
    states=Le(_moments, _area(1, n, 2)),
    instances=SERIES,
    by=lambda: [
        induction(
            n,
            1,
            peel(_moments),
            when(
                n >= 2,
                have(
                    Le(_area(1, n - 1, 2) + _cell(n - 1, n, (n - 1) * power_term(M, n)), _area(1, n, 2)),
                    termwise(x, use(term_falls, y=n)),
                ),
            ),
        )
    ],
)


def _by_euler(lags: Any, order: int = 1, low: Any = 1, high: Any = 1) -> Any:
    return use(euler_integral, c=lags, p=2 * s, a=order, b=low, z=high)


_gap = _terms - _euler
_cut = _gap / (_gap + _first)
_sum_below_euler = step(
    "aux-power-sum-below-euler",
    "The cut can be as close to 0 as one likes",
    given=[*_CONVERGENT, n >= 0],
    states=Le(_terms, _euler),
    instances=SERIES,
    by=lambda: [
        have(Lt(0, _first)),
        _by_euler(M),
        when(
            _gap > 0,
            have(n >= 1),
            obtain(b, [b > 0, b <= 1, b * _first < _gap], at(_cut)),
            use(_sum_below_area),
            _by_euler(M, low=b, high=n),
        ),
    ],
)
_series_below = step(
    "ext-60-upper-sharp",
    "The series of (60) is at most πM/sin(π/2s), for every M > 0",
    given=_CONVERGENT,
    states=Le(_series, _euler),
    instances=SERIES,
    twins=[Twin("0.99 C_s", states=Le(_series, Rational(99, 100) * _euler))],
    by=lambda: [
        _by_euler(M),
        unfold(power_series),
        bounded(_series, _euler, 0, k, unfold(power_block), use(_sum_below_euler, n=k)),
    ],
)

_near_zero = _cell(b, 1, _first - 2 * s * log(x))
_area_near_zero = step(
    "aux-power-area-near-zero",
    "The integral up to 1 exceeds the first term by at most 2s",
    given=[*_POSITIVE, b > 0, b <= 1],
    states=Le(_area(b, 1), _first + 2 * s),
    instances=SERIES,
    by=lambda: [
        have(Le(_area(b, 1), _near_zero), termwise(x, use(term_falls, y=1))),
        integrate(_near_zero, x, x * (_first + 2 * s) - 2 * s * x * log(x)),
        have([Le(log(b), 0), Le(0, _first)]),
    ],
)
_shortfall = _first + 2 * s
_part_below_sum = step(
    "aux-euler-part-below-sum",
    "A finite part of the integral exceeds a sum of terms by no more than its part up to 1",
    given=[*_POSITIVE, y >= 1, k >= y],
    states=Le(_area(1 / y, y), power_block(M, s, 0, k) + _shortfall),
    instances=SERIES,
    by=lambda: [
        have(Le(_area(1 / y, y), _area(1 / y, 1) + _area(1, k + 1)), termwise(x, use(term_falls, y=x))),
        use(_area_near_zero, b=1 / y),
        unfold(power_block),
        use(_area_below_sum, n=k),
    ],
)


def _euler_at_most(lags: Any, bound: Any, *rules: Any) -> list[Any]:
    """The integral is at most `bound` and the shortfall, once `rules` put the first k terms below `bound`."""
    return [
        _by_euler(lags),
        unfold(mellin),
        bounded(
            mellin(lags, 2 * s, 1),
            bound + _shortfall.xreplace({M: lags}),
            1,
            y,
            obtain(k, k >= y, at(ceiling(y))),
            use(_part_below_sum, M=lags),
            *rules,
        ),
    ]


step(
    "ext-60-upper-tight",
    "No smaller C_s serves in (60): the series falls short of πM/sin(π/2s) by only O(log M)",
    given=_CONVERGENT,
    states=Le(_euler - _shortfall, _series),
    instances=SERIES,
    twins=[Twin("1.01 C_s", states=Le(Rational(101, 100) * _euler - _shortfall, _series))],
    by=lambda: _euler_at_most(M, _series, use(series_split, m=1, n=k)),
)

_gamma, _leading = spectrum(POLYNOMIAL, T), closed_forms.power_integral(LAGS, s)
step(
    "ext-polynomial-spectrum-upper",
    "Γ_T ≤ πM/sin(π/2s), at every horizon",
    given=[A > 0, SUMMABLE_SQUARES, T >= 1],
    states=Le(_gamma, _leading),
    instances=HORIZONS,
    twins=[Twin("0.99 of it", states=Le(_gamma, Rational(99, 100) * _leading))],
    by=lambda: [
        use(below_series),
        have(LAGS > 0, use(lags_positive)),
        use(_series_below, M=LAGS),
        _by_euler(LAGS),
    ],
)

_moment = closed_forms.power_moment(M, s)
_moments_below = step(
    "aux-power-moments",
    "The terms, weighted by j − 1, sum to at most πM²/(2 sin(π/s))",
    given=[M > 0, s > 1, n >= 1],
    states=Le(_moments, _moment),
    instances=SERIES,
    by=lambda: [use(_moments_below_area), _by_euler(M, order=2, high=n)],
)
_weighted, _allowance = (term.xreplace({M: LAGS}) for term in (_moments, _moment))
_sums_below_spectrum = step(
    "aux-power-sums-below-spectrum",
    "A finite sum of terms exceeds the spectrum by at most their first moment over T",
    given=[A > 0, s > 1, T >= 1, n >= 1],
    states=Le(power_block(LAGS, s, 0, n), _gamma + _allowance / T),
    instances=Instances([example | {"n": 40} for example in HORIZONS.examples]),
    by=lambda: [
        have(LAGS > 0, use(lags_positive)),
        have(
            Le(power_block(LAGS, s, 0, n) - _weighted / T, _gamma),
            unfold(power_block, spectrum),
            termwise(
                j,
                use(power_scale),
                use(flat_term, r=POLYNOMIAL),
                use(lag_share, r=POLYNOMIAL, p=1 - (j - 1) / T, y=(LAGS / j) ** (2 * s)),
                when(
                    j > T,
                    have(Le((1 - (j - 1) / T) * power_term(LAGS, j), 0), use(term_falls, M=LAGS, x=j, y=j)),
                ),
            ),
        ),
        use(_moments_below, M=LAGS),
        _by_euler(LAGS, order=2),
        use(scaled_order, a=1 / T, x=_weighted, y=_allowance),
    ],
)
step(
    "ext-polynomial-spectrum-lower",
    "Γ_T ≥ πM/sin(π/2s) − log(1 + M^(2s)) − 2s − πM²/(2T sin(π/s))",
    given=[A > 0, s > 1, T >= 1],
    states=Le(rates.power_lower(LAGS, s, T), _gamma),
    instances=HORIZONS,
    twins=[Twin("the leading term alone", states=Le(_leading, _gamma))],
    by=lambda: [
        have(LAGS > 0, use(lags_positive)),
        _by_euler(LAGS, order=2),
        *_euler_at_most(LAGS, _gamma + _allowance / T, use(_sums_below_spectrum, n=k)),
    ],
)
