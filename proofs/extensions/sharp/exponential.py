"""The exponential spectrum against the dilogarithm: its leading constant, and the best constant of (127)."""

from sympy import polylog

from .notation import *
from ...library.reals.dilogarithm import F, dilogarithm_integral, dilogarithm_inversion
from ...paper.rates.softplus import HORIZONS, exponential_scale


def _softplus(level: Any) -> Any:
    return log(1 + exp(level))


_gain = F(b) - F(a)
_rise = step(
    "aux-dilogarithm-rise",
    "F is positive, below exp, and rises at a rate between the values of log(1 + exp(y)) at the two ends",
    given=[a <= b],
    states=[(b - a) * _softplus(a) <= _gain, _gain <= (b - a) * _softplus(b), Le(0, F(a)), F(a) <= exp(a)],
    instances=Instances([{"a": low, "b": 2} for low in (1, -3, 0)]),
    by=lambda: [use(dilogarithm_integral)],
)


def _level(lag: Any) -> Any:
    return LEVEL - 2 * alpha * lag


def _by_lag(first: Any, last: Any) -> Any:
    return use(_rise, a=_level(last), b=_level(first))


_ONE_LAG = use(flat_term, r=EXPONENTIAL), use(exponential_scale), _by_lag(j - 1, j)
_terms, _later = Sum(j, 1, n, _softplus(_level(j))), F(_level(1)) - F(_level(n + 1))
_below_dilogarithm = step(
    "aux-spectrum-below-dilogarithm",
    "The exponential spectrum is at most the integral of (126), in closed form",
    given=DECAYING,
    states=Le(2 * alpha * GAMMA, F(LEVEL)),
    instances=HORIZONS,
    by=lambda: [
        _by_lag(0, T),
        unfold(spectrum),
        have(2 * alpha * GAMMA <= F(LEVEL) - F(_level(T)), telescope(j, -F(_level(j)), *_ONE_LAG)),
    ],
)
step(
    "ext-exponential-spectrum-upper",
    "Γ_T ≤ Λ²/(4α) + π²/(12α), at every horizon",
    given=DECAYING,
    states=Le(GAMMA, rates.exponential_upper(LEVEL, alpha)),
    instances=HORIZONS,
    twins=[Twin("the leading term alone", states=Le(GAMMA, rates.exponential_leading(LEVEL, alpha)))],
    by=lambda: [use(dilogarithm_inversion, x=LEVEL), use(_rise, a=-LEVEL, b=-LEVEL), use(_below_dilogarithm)],
)

_levels = Sum(j, 1, n, _level(j) - 2 * (j - 1) / T)
_EARLY_LAG = [
    obtain(p, [p >= 0, 2 * p <= 1, Eq(p, (j - 1) / T)], at((j - 1) / T)),
    have(Eq(scale(EXPONENTIAL, T, j), (1 - p) * exp(_level(j))), unfold(scale, rounds)),
    have(-2 * p <= log(1 - p), because(p >= 0, 2 * p <= 1)),
    have(_level(j) + log(1 - p) <= log(1 + (1 - p) * exp(_level(j))), because(p < 1)),
]
_kept, _CUT = n * LEVEL - alpha * n * (n + 1), [2 * alpha * n <= LEVEL, LEVEL < 2 * alpha * (n + 1)]
step(
    "ext-exponential-spectrum-lower",
    "Γ_T ≥ Λ²/(4α) − Λ/2 − Λ²/(4α²T)",
    given=[*DECAYING, Le(0, LEVEL), Le(LEVEL, alpha * T)],
    states=Le(rates.exponential_lower(LEVEL, alpha, T), GAMMA),
    instances=HORIZONS,
    twins=[Twin("the leading term alone", states=Le(rates.exponential_leading(LEVEL, alpha), GAMMA))],
    by=lambda: [
        obtain(n, _CUT, at(floor(LEVEL / (2 * alpha)))),
        have([n >= 0, 2 * n <= T]),
        have(
            _levels <= GAMMA, unfold(spectrum), termwise(j, use(exponential_scale), when(j <= n, *_EARLY_LAG))
        ),
        have(Eq(_levels, _kept - n * (n - 1) / T), telescope(j, j * (LEVEL - alpha * (j + 1) - (j - 1) / T))),
        have(n * (n - 1) / T <= LEVEL**2 / (4 * alpha**2 * T), because(alpha > 0, T >= 1, n >= 0, *_CUT)),
    ],
)

_BEST = sharp.EXPONENTIAL_SPECTRUM.xreplace({polylog(2, -exp(1), evaluate=False): -F(1)})
_ratio_falls = step(
    "aux-dilogarithm-ratio",
    "From 1 on, F lies between F(1) and F(1) x²",
    given=[x >= 1],
    states=[Le(2 * _BEST, F(x)), Le(F(x), 2 * _BEST * x**2)],
    instances=Instances([{"x": level} for level in (2, "101/100", 50)]),
    by=lambda: [
        have(Le(1, F(1)), use(dilogarithm_inversion, x=1), use(_rise, a=-1, b=-1)),
        have(_softplus(x) <= x + 1),
        use(_rise, a=1, b=x),
    ],
)
_FROM_ONE = [*DECAYING, Le(1, LEVEL)]
step(
    "ext-127-sharp",
    "(127) holds with the constant −Li₂(−e)/2",
    given=_FROM_ONE,
    states=Le(GAMMA, _BEST * LEVEL**2 / alpha),
    instances=HORIZONS,
    twins=[Twin("0.99 C", states=Le(GAMMA, LESS * _BEST * LEVEL**2 / alpha))],
    by=lambda: [use(_below_dilogarithm), use(_ratio_falls, x=LEVEL)],
)


def _nearly(best: Any) -> Any:
    return (best - exp(_level(n + 1)) / 2) / alpha - _softplus(LEVEL)


_SHARE = use(exponential_scale), when(j <= n, use(lag_share, r=EXPONENTIAL, p=1 - n / T, y=exp(_level(j))))
step(
    "ext-127-tight",
    "No smaller constant serves in (127): at Λ = 1, αΓ_T comes as close to it as one likes",
    given=[*_FROM_ONE, n >= 0, n <= T],
    states=Le((1 - n / T) * _nearly(_BEST), GAMMA),
    instances=grid(*HORIZONS.examples, n=(20, 4000)),
    note="Take A² = e/T, T = n² and α = 1/√n. As n grows, α times the left side tends to the constant.",
    twins=[Twin("1.02 C", states=Le((1 - n / T) * _nearly(Rational(102, 100) * _BEST), GAMMA))],
    by=lambda: [
        use(_ratio_falls, x=LEVEL),
        _by_lag(0, 1),
        _by_lag(1, n + 1),
        have(2 * alpha * _terms >= _later, telescope(j, -F(_level(j + 1)), _by_lag(j, j + 1))),
        have(_nearly(_BEST) <= _terms),
        have((1 - n / T) * _terms <= GAMMA, unfold(spectrum), termwise(j, *_SHARE)),
    ],
)
