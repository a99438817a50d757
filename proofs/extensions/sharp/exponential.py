"""The exponential spectrum against the dilogarithm: its leading constant, and the best constant of (127)."""

from sympy import polylog

from lagreg.model import rates

from ...vocabulary.notation import *
from ...library.reals.dilogarithm import dilogarithm as F
from ...library.reals.dilogarithm import dilogarithm_integral, dilogarithm_inversion
from ...paper.rates.finite import flat_term
from ...paper.rates.notation import EXPONENTIAL, LEVEL, Lambda
from ...paper.rates.softplus import DECAYING, GAMMA, exponential_scale
from ..minimax.scalars import scaled_order
from .edges import lag_level, lag_share

_HORIZONS = Instances(
    [
        {"A": size, "alpha": rate, "T": horizon, "n": last}
        for size, rate, horizon, last in [
            ("1/2", "1/2", 10**4, 20),
            ("1/606", "1/1000", 10**6, 4000),  # Λ is just above 1, where (127) is closest
            ("1/2", "1/2", 10**30, 100),
            (3, 5, 10**12, 5),
            (2, "1/10", 60, 20),
            (100, 50, 1, 0),
        ]
    ]
)


def _softplus(level: Any) -> Any:
    return log(1 + exp(level))


_area = Integral(y, a, b, _softplus(y))
_rise = step(
    "aux-dilogarithm-rise",
    "F is positive, below exp, and rises at a rate between the values of log(1 + exp(y)) at the two ends",
    given=[a <= b],
    states=[
        Le((b - a) * _softplus(a), F(b) - F(a)),
        Le(F(b) - F(a), (b - a) * _softplus(b)),
        Le(0, F(a)),
        Le(F(a), exp(a)),
    ],
    instances=Instances([{"a": low, "b": 2} for low in (1, -3, 0)]),
    by=lambda: [
        have(
            [Le(Integral(y, a, b, _softplus(a)), _area), Le(_area, Integral(y, a, b, _softplus(b)))],
            termwise(y),
        ),
        use(dilogarithm_integral),
    ],
)


def _level(lag: Any) -> Any:
    return Lambda - 2 * alpha * lag


def _terms(level: Any, last: Any) -> Any:
    return Sum(j, 1, last, _softplus(level - 2 * alpha * j))


_SUMS = Instances([{"Lambda": level, "alpha": "1/2", "n": last} for level in (3, -1) for last in (4, 1, 9)])
_scaled = 2 * alpha * _terms(Lambda, n)
_telescoped = step(
    "aux-dilogarithm-sum",
    "The terms fall, so their sum lies between two integrals",
    given=[alpha > 0, n >= 0],
    states=[Le(_scaled, F(Lambda) - F(_level(n))), Le(F(_level(1)) - F(_level(n + 1)), _scaled)],
    instances=_SUMS,
    by=lambda: [
        use(_rise, a=_level(n), b=Lambda),
        use(_rise, a=_level(n + 1), b=_level(1)),
        induction(
            n,
            0,
            peel(_terms(Lambda, n)),
            use(_rise, a=_level(n), b=_level(n - 1)),
            use(_rise, a=_level(n + 1), b=_level(n)),
        )
    ],
)
_below_dilogarithm = step(
    "aux-spectrum-below-dilogarithm",
    "The exponential spectrum is at most the integral of (126), in closed form",
    given=DECAYING,
    states=Le(2 * alpha * GAMMA, F(LEVEL)),
    instances=_HORIZONS,
    by=lambda: [
        have(
            Le(GAMMA, _terms(LEVEL, T)),
            unfold(spectrum),
            termwise(j, use(flat_term, r=EXPONENTIAL), use(exponential_scale)),
        ),
        use(scaled_order, a=2 * alpha, x=GAMMA, y=_terms(LEVEL, T)),
        have(
            Le(2 * alpha * _terms(LEVEL, T), F(LEVEL)),
            use(_telescoped, Lambda=LEVEL, n=T),
            use(_rise, a=LEVEL - 2 * alpha * T, b=LEVEL),
        ),
    ],
)
step(
    "ext-exponential-spectrum-upper",
    "Γ_T ≤ Λ²/(4α) + π²/(12α), at every horizon",
    given=DECAYING,
    states=Le(GAMMA, rates.exponential_upper(LEVEL, alpha)),
    instances=_HORIZONS,
    twins=[Twin("the leading term alone", states=Le(GAMMA, rates.exponential_leading(LEVEL, alpha)))],
    by=lambda: [
        have(
            Le(F(LEVEL), LEVEL**2 / 2 + pi**2 / 6),
            use(dilogarithm_inversion, x=LEVEL),
            use(_rise, a=-LEVEL, b=-LEVEL),
        ),
        use(_below_dilogarithm),
        because(Le(2 * alpha * GAMMA, LEVEL**2 / 2 + pi**2 / 6), alpha > 0),
    ],
)

_levels = Sum(j, 1, n, _level(j) - 2 * (j - 1) / T)
_levels_total = n * Lambda - alpha * n * (n + 1) - n * (n - 1) / T
_kept_levels = step(
    "aux-kept-levels",
    "The levels of the lags up to n = ⌊Λ/(2α)⌋, less their loss of rounds",
    given=[alpha > 0, T >= 1, n >= 0, 2 * alpha * n <= Lambda, Lambda <= 2 * alpha * (n + 1)],
    states=Le(rates.exponential_lower(Lambda, alpha, T), _levels),
    instances=Instances([{"Lambda": level, "alpha": "1/2", "n": 3, "T": 20} for level in (3, "7/2", 4)]),
    by=lambda: [
        have(Eq(_levels, _levels_total), use(_level_sum)),
        have(Le(n * (n - 1), Lambda**2 / (4 * alpha**2)), because(*_kept_levels.given[:4])),
        use(scaled_order, a=1 / T, x=n * (n - 1), y=Lambda**2 / (4 * alpha**2)),
        have(
            Le(Lambda**2 / (4 * alpha) - Lambda / 2, n * Lambda - alpha * n * (n + 1)),
            because(alpha > 0, *_kept_levels.given[3:]),
        ),
    ],
)
_level_sum = step(
    "aux-level-sum",
    "An arithmetic series",
    given=[T >= 1, n >= 0],
    states=Eq(_levels, _levels_total),
    instances=_kept_levels.instances,
    by=lambda: [induction(n, 0, peel(_levels))],
)
_kept = floor(LEVEL / (2 * alpha))
step(
    "ext-exponential-spectrum-lower",
    "Γ_T ≥ Λ²/(4α) − Λ/2 − Λ²/(4α²T)",
    given=[*DECAYING, Le(0, LEVEL), Le(LEVEL, alpha * T)],
    states=Le(rates.exponential_lower(LEVEL, alpha, T), GAMMA),
    instances=_HORIZONS,
    twins=[Twin("the leading term alone", states=Le(rates.exponential_leading(LEVEL, alpha), GAMMA))],
    by=lambda: [
        obtain(n, [2 * alpha * n <= LEVEL, LEVEL < 2 * alpha * (n + 1)], at(_kept)),
        have([n >= 0, 2 * n <= T]),
        have(
            Le(_levels.xreplace({Lambda: LEVEL}), GAMMA),
            unfold(spectrum),
            termwise(
                j,
                use(flat_term, r=EXPONENTIAL),
                when(j <= n, use(exponential_scale), use(lag_level, r=EXPONENTIAL, x=LEVEL - 2 * alpha * j)),
            ),
        ),
        use(_kept_levels, Lambda=LEVEL),
    ],
)

_BEST = constants.SHARP_EXPONENTIAL_SPECTRUM.replace(polylog, lambda _, point: -F(log(-point)))
_ratio_falls = step(
    "aux-dilogarithm-ratio",
    "From 1 on, F lies between F(1) and F(1) x²",
    given=[x >= 1],
    states=[Le(2 * _BEST, F(x)), Le(F(x), 2 * _BEST * x**2)],
    instances=Instances([{"x": level} for level in (2, "101/100", 50)]),
    by=lambda: [
        have(Le(1, F(1)), use(dilogarithm_inversion, x=1), use(_rise, a=-1, b=-1)),
        have(Le(_softplus(x), x + 1), because(x >= 1)),
        use(scaled_order, a=x - 1, x=_softplus(x), y=x + 1),
        use(_rise, a=1, b=x),
    ],
)
_FROM_ONE = [*DECAYING, Le(1, LEVEL)]
step(
    "ext-127-sharp",
    "(127) holds with the constant −Li₂(−e)/2",
    given=_FROM_ONE,
    states=Le(GAMMA, _BEST * LEVEL**2 / alpha),
    instances=_HORIZONS,
    twins=[Twin("0.99 C", states=Le(GAMMA, Rational(99, 100) * _BEST * LEVEL**2 / alpha))],
    by=lambda: [
        use(_below_dilogarithm),
        use(_ratio_falls, x=LEVEL),
        because(Le(2 * alpha * GAMMA, 2 * _BEST * LEVEL**2), alpha > 0),
    ],
)


def _nearly(level: Any, best: Any = _BEST) -> Any:
    return (best - exp(level - 2 * alpha * (n + 1)) / 2) / alpha - _softplus(level)


_terms_below = step(
    "aux-dilogarithm-sum-below",
    "The first n terms from below",
    given=[alpha > 0, n >= 0, Lambda >= 1],
    states=Le(_nearly(Lambda), _terms(Lambda, n)),
    instances=Instances([{"Lambda": 1, "alpha": "1/20", "n": last} for last in (50, 20, 90)]),
    by=lambda: [
        use(_telescoped),
        use(_rise, a=_level(1), b=Lambda),
        use(_rise, a=_level(n + 1), b=_level(n + 1)),
        use(_ratio_falls, x=Lambda),
        because(Le(2 * _BEST - exp(_level(n + 1)) - 2 * alpha * _softplus(Lambda), _scaled), alpha > 0),
    ],
)
step(
    "ext-127-tight",
    "No smaller constant serves in (127): at Λ = 1, αΓ_T comes as close to it as one likes",
    given=[*_FROM_ONE, n >= 0, n <= T],
    states=Le((1 - n / T) * _nearly(LEVEL), GAMMA),
    instances=_HORIZONS,
    note="Take A² = e/T, T = n² and α = 1/√n. As n grows, α times the left side tends to the constant.",
    twins=[Twin("1.02 C", states=Le((1 - n / T) * _nearly(LEVEL, Rational(102, 100) * _BEST), GAMMA))],
    by=lambda: [
        have(
            Le((1 - n / T) * _terms(LEVEL, n), GAMMA),
            unfold(spectrum),
            termwise(
                j,
                use(exponential_scale),
                use(flat_term, r=EXPONENTIAL),
                when(j <= n, use(lag_share, r=EXPONENTIAL, p=1 - n / T, y=exp(LEVEL - 2 * alpha * j))),
            ),
        ),
        use(_terms_below, Lambda=LEVEL),
        use(scaled_order, a=1 - n / T, x=_nearly(LEVEL), y=_terms(LEVEL, n)),
    ],
)
