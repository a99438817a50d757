"""The spectrum of exponential radii is at most a multiple of Λ²/α: (126) and (127)."""

from .notation import *
from .evaluators import softplus_integral_value, softplus_series_value, softplus_sum_value
from .finite import flat_term


def _softplus(drop: Any) -> Any:
    return log(1 + exp(Lambda - drop))


def _sum_to(last: Any) -> Any:
    return Sum(j, 1, last, _softplus(2 * alpha * j))


def _integral_to(end: Any) -> Any:
    return Integral(x, 0, end, _softplus(2 * alpha * x))


def _area_to(end: Any) -> Any:
    return Integral(y, 0, end, _softplus(y))


_SERIES, _INTEGRAL, _AREA = (
    Sup(n, n >= 0, _sum_to(n)),
    Sup(z, z >= 0, _integral_to(z)),
    Sup(z, z >= 0, _area_to(z)),
)
_PARTS = Instances(
    [
        {"Lambda": level, "alpha": rate, "z": end, "n": end}
        for level, rate, end in [(3, "1/2", 4), (0, 2, 1), (-2, "1/10", 3), (5, "1/2", 12)]
    ]
)
softplus_sum = define(
    "def-softplus-sum",
    "The sum of log(1 + exp(Λ − 2αj)) over the first n lags",
    "softplus_sum",
    (Lambda, alpha, n),
    _sum_to(n),
    evaluator=softplus_sum_value,
    instances=_PARTS,
    latex=r"\sum_{{1 \le j \le {2}}} \log\left(1 + e^{{{0} - 2 {1} j}}\right)",
)
softplus_series = define(
    "def-softplus-series",
    "The series of log(1 + exp(Λ − 2αj)) over all lags",
    "softplus_series",
    (Lambda, alpha),
    _SERIES,
    evaluator=softplus_series_value,
    latex=r"\sum_{{j \ge 1}} \log\left(1 + e^{{{0} - 2 {1} j}}\right)",
)
softplus_integral = define(
    "def-softplus-integral",
    "The integral of log(1 + exp(Λ − 2αx)) over the half line",
    "softplus_integral",
    (Lambda, alpha),
    _INTEGRAL,
    evaluator=softplus_integral_value,
    latex=r"\int_0^\infty \log\left(1 + e^{{{0} - 2 {1} x}}\right) dx",
)
softplus_area = define(
    "def-softplus-area",
    "The integral of log(1 + exp(Λ − y)) over the half line",
    "softplus_area",
    (Lambda,),
    _AREA,
    evaluator=softplus_integral_value,
    latex=r"\int_0^\infty \log\left(1 + e^{{{0} - y}}\right) dy",
)
_series, _integral, _area = (
    softplus_series(Lambda, alpha),
    softplus_integral(Lambda, alpha),
    softplus_area(Lambda),
)

softplus_bounds = step(
    "step-E.2-softplus",
    "log(1 + exp(x)) is at most x + log 2 from 0 on, and at most exp(x) everywhere",
    states=[Implies(x >= 0, log(1 + exp(x)) <= x + log(2)), Le(log(1 + exp(x)), exp(x))],
    instances=grid(x=(2, 0, "1/100", 40, -1, -40)),
    by=list,
)

_decay = Integral(y, 0, z, exp(Lambda - y))
_area_converges = step(
    "aux-softplus-area-converges",
    "The integral converges, so each finite part is below it",
    given=[z >= 0],
    states=_area_to(z) <= _area,
    instances=_PARTS,
    by=lambda: [
        unfold(softplus_area),
        bounded(
            _AREA,
            exp(Lambda),
            z,
            c,
            have(_area_to(c) <= _decay.subs(z, c), termwise(y, use(softplus_bounds, x=Lambda - y))),
            integrate(_decay.subs(z, c), y, -exp(Lambda - y)),
        ),
    ],
)
_rescaled = step(
    "aux-softplus-rescaled",
    "The change of variable y = 2αx, on a finite interval",
    given=[alpha > 0, z >= 0],
    states=Eq(2 * alpha * _integral_to(z), _area_to(2 * alpha * z)),
    instances=_PARTS,
    by=lambda: [reindex(_area_to(2 * alpha * z), 2 * alpha, 0)],
)
_integral_as_area = step(
    "aux-softplus-integral-as-area",
    "The change of variable y = 2αx, on the half line",
    given=[alpha > 0, z >= 0],
    states=[_integral_to(z) <= _integral, Eq(_integral, _area / (2 * alpha))],
    instances=_PARTS,
    by=lambda: [
        unfold(softplus_integral),
        bounded(
            _INTEGRAL, _area / (2 * alpha), z, c, use(_rescaled, z=c), use(_area_converges, z=2 * alpha * c)
        ),
        unfold(softplus_area),
        bounded(_AREA, 2 * alpha * _INTEGRAL, 0, c, use(_rescaled, z=c / (2 * alpha)), at(c / (2 * alpha))),
    ],
)
_sum_below_integral = step(
    "aux-softplus-sum-below-integral",
    "The terms fall, so each is at most the integral over the unit interval before it",
    given=[alpha > 0, n >= 0],
    states=_sum_to(n) <= _integral_to(n),
    instances=_PARTS,
    by=lambda: [
        induction(
            n,
            0,
            peel(_sum_to(n)),
            when(
                n >= 1,
                have(
                    _integral_to(n - 1) + Integral(x, n - 1, n, _softplus(2 * alpha * n)) <= _integral_to(n),
                    termwise(x),
                ),
            ),
        )
    ],
)
_series_below_integral = step(
    "aux-softplus-series-below-integral",
    "The series converges, below the integral",
    given=[alpha > 0, n >= 0],
    states=[softplus_sum(Lambda, alpha, n) <= _series, _series <= _integral],
    instances=_PARTS,
    by=lambda: [
        unfold(softplus_sum, softplus_series),
        bounded(_SERIES, _integral, n, k, use(_sum_below_integral, n=k), use(_integral_as_area, z=k)),
    ],
)

HORIZONS = Instances(
    [
        {"A": size, "alpha": rate, "T": horizon, "j": 3}
        for size, rate, horizon in [
            ("1/2", "1/2", 10**4),
            (1, "1/1000", 3),
            ("1/500", "1/1000", 10**6),  # near the best constant of (127)
            ("1/2", "1/2", 10**100),
            (100, 50, 1),
            (3, 5, 10**12),
            ("1e-6", "1/2", 10),
        ]
    ]
)
exponential_scale = step(
    "aux-exponential-scale",
    "The information of an exponential radius, in terms of Λ",
    given=[A > 0, T >= 1],
    states=Eq(T * EXPONENTIAL(j) ** 2, exp(LEVEL - 2 * alpha * j)),
    instances=HORIZONS,
    by=lambda: [unfold(signal_level, exponential)],
)
DECAYING, GAMMA = [A > 0, alpha > 0, T >= 1], spectrum(EXPONENTIAL, T)
below_integral = step(
    "eq-126",
    "The exponential spectrum is at most a series, and that at most an integral",
    given=DECAYING,
    states=[
        GAMMA <= softplus_series(LEVEL, alpha),
        softplus_series(LEVEL, alpha) <= softplus_integral(LEVEL, alpha),
        Eq(softplus_integral(LEVEL, alpha), softplus_area(LEVEL) / (2 * alpha)),
    ],
    instances=HORIZONS,
    note="A²T is written exp(Λ).",
    by=lambda: [
        have(
            GAMMA <= softplus_sum(LEVEL, alpha, T),
            unfold(spectrum, softplus_sum),
            termwise(j, use(flat_term, r=EXPONENTIAL), use(exponential_scale)),
        ),
        use(_series_below_integral, Lambda=LEVEL, n=T),
        use(_integral_as_area, Lambda=LEVEL, z=0),
    ],
)


def _quadratic(level: Any) -> Any:
    return level**2 / 2 + level * log(2) + 1


_ramp, _rest = (
    Integral(y, 0, Lambda, Lambda - y + log(2)),
    Integral(y, Lambda, Max(c, Lambda), exp(Lambda - y)),
)
_area_bound = step(
    "aux-softplus-area-bound",
    "The integral is at most that of a line up to Λ, and of an exponential beyond it",
    given=[Lambda >= 0],
    states=_area <= _quadratic(Lambda),
    instances=_PARTS,
    by=lambda: [
        unfold(softplus_area),
        bounded(
            _AREA,
            _quadratic(Lambda),
            0,
            c,
            have(_area_to(c) <= _ramp + _rest, termwise(y, use(softplus_bounds, x=Lambda - y))),
            integrate(_ramp, y, (Lambda + log(2)) * y - y**2 / 2),
            integrate(_rest, y, -exp(Lambda - y)),
        ),
    ],
)
_middle = _quadratic(LEVEL) / (2 * alpha)
exponential_spectrum = step(
    "eq-127",
    "The exponential spectrum is at most a multiple of Λ²/α",
    given=[*DECAYING, LEVEL >= 1],
    states=[GAMMA <= _middle, _middle <= constants.EXPONENTIAL_SPECTRUM * LEVEL**2 / alpha],
    instances=HORIZONS,
    by=lambda: [use(below_integral), use(_area_bound, Lambda=LEVEL)],
)
