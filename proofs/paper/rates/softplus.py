"""The spectrum of exponential radii is at most a multiple of Λ²/α: (126) and (127)."""

from .notation import *
from ...library.sums import integrals
from ...vocabulary.rate_values import softplus_integral_value, softplus_series_value


def _softplus(drop: Any) -> Any:
    return log(1 + exp(Lambda - drop))


def _sum_to(last: Any) -> Any:
    return Sum(j, 1, last, _softplus(2 * alpha * j))


def _area_to(end: Any, rate: Any = 1, variable: Any = y) -> Any:
    return Integral(variable, 0, end, _softplus(rate * variable))


softplus_series = define(
    "def-softplus-series",
    "The series of log(1 + exp(Λ − 2αj)) over all lags",
    "softplus_series",
    (Lambda, alpha),
    Sup(n, n >= 0, _sum_to(n)),
    evaluator=softplus_series_value,
    latex=r"\sum_{{j \ge 1}} \log\left(1 + e^{{{0} - 2 {1} j}}\right)",
)
softplus_integral = define(
    "def-softplus-integral",
    "The integral of log(1 + exp(Λ − 2αx)) over the half line",
    "softplus_integral",
    (Lambda, alpha),
    Sup(z, z >= 0, _area_to(z, 2 * alpha, x)),
    evaluator=softplus_integral_value,
    latex=r"\int_0^\infty \log\left(1 + e^{{{0} - 2 {1} x}}\right) dx",
)
softplus_area = define(
    "def-softplus-area",
    "The integral of log(1 + exp(Λ − y)) over the half line",
    "softplus_area",
    (Lambda,),
    Sup(z, z >= 0, _area_to(z)),
    evaluator=softplus_integral_value,
    latex=r"\int_0^\infty \log\left(1 + e^{{{0} - y}}\right) dy",
)
_series, _integral = softplus_series(Lambda, alpha), softplus_integral(Lambda, alpha)
_area, _PARTS = softplus_area(Lambda), grid(Lambda=(3, -2), alpha=("1/2",), z=(4,), n=(4,), c=(3,))

softplus_bounds = step(
    "step-E.2-softplus",
    "log(1 + exp(x)) is at most x + log 2 from 0 on, and at most exp(x) everywhere",
    states=[Implies(x >= 0, log(1 + exp(x)) <= x + log(2)), Le(log(1 + exp(x)), exp(x))],
)
_quadratic = c**2 / 2 + c * log(2) + 1
_ramp, _rest = Integral(y, 0, c, c - y + log(2)), Integral(y, c, Max(b, c), exp(c - y))
_AT_POINT = have(_softplus(y) <= log(1 + exp(c - y))), use(softplus_bounds, x=c - y)
_BY_PIECES = have(_area_to(b) <= _ramp + _rest, termwise(y, *_AT_POINT)), integrate(_ramp), integrate(_rest)
area_bound = step(
    "aux-softplus-area-bound",
    "The integral converges, below that of a line up to c ≥ Λ, and of an exponential beyond it",
    given=[c >= 0, c >= Lambda, z >= 0],
    states=[_area_to(z) <= _area, _area <= _quadratic],
    instances=_PARTS,
    by=lambda: [unfold(softplus_area), bounded(_area, _quadratic, z, b, *_BY_PIECES)],
)
_BY_TEST = have(_sum_to(k) <= _area_to(k, 2 * alpha), apply(integrals.integral_test))
_below_integral = step(
    "aux-softplus-series-below-integral",
    "The terms fall, so the series converges below the integral, in which y = 2αx",
    given=[alpha > 0, n >= 0],
    states=[_sum_to(n) <= _series, _series <= _integral, Eq(_integral, _area / (2 * alpha))],
    instances=_PARTS,
    by=lambda: [
        have(ForAll(b, b >= 0, _area_to(b) <= _area), use(area_bound, z=b, c=Abs(Lambda))),
        unfold(softplus_series, softplus_integral, softplus_area),
        bounded(_integral, _area / (2 * alpha), 0, b, reindex(_area_to(2 * alpha * b), 2 * alpha, 0)),
        bounded(_area, 2 * alpha * _integral, 0, b, at(b / (2 * alpha)), reindex(_area_to(b), 2 * alpha, 0)),
        bounded(_series, _integral, n, k, _BY_TEST, at(k)),
    ],
)

HORIZONS = Instances(
    [
        {"A": "1/2", "alpha": "1/2", "T": 10**4},
        {"A": "1/606", "alpha": "1/1000", "T": 10**6},  # Λ is just above 1, where (127) is closest
        {"A": "1/2", "alpha": "1/2", "T": 10**30},
        {"A": 100, "alpha": 50, "T": 1},
        {"A": "1e-6", "alpha": "1/2", "T": 10},
    ]
)
exponential_scale = step(
    "aux-exponential-scale",
    "The information of an exponential radius, in terms of Λ",
    given=[A > 0, T >= 1],
    states=Eq(T * EXPONENTIAL(j) ** 2, exp(LEVEL - 2 * alpha * j)),
    by=lambda: [unfold(signal_level, exponential)],
)
_terms = Sum(j, 1, T, log(1 + exp(LEVEL - 2 * alpha * j)))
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
        unfold(spectrum),
        have(GAMMA <= _terms, termwise(j, use(flat_term, r=EXPONENTIAL), use(exponential_scale))),
        use(_below_integral, Lambda=LEVEL, n=T),
    ],
)
_middle = _quadratic.xreplace({c: LEVEL}) / (2 * alpha)
spectrum_bound = step(
    "eq-127",
    "The exponential spectrum is at most a multiple of Λ²/α",
    given=[*DECAYING, LEVEL >= 1],
    states=[GAMMA <= _middle, _middle <= constants.EXPONENTIAL_SPECTRUM * LEVEL**2 / alpha],
    instances=HORIZONS,
    by=lambda: [use(below_integral), use(area_bound, Lambda=LEVEL, c=LEVEL, z=0)],
)
