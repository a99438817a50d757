"""The spectrum of exponential radii is at most a multiple of Λ²/α: (126) and (127)."""

from .notation import *
from ...library.sums import integrals
from ...vocabulary.rate_values import softplus_integral_value, softplus_series_value


def _softplus(drop: Any) -> Any:
    return log(1 + exp(Lambda - drop))


def _sum_to(last: Any) -> Any:
    return Sum(j, 1, last, _softplus(2 * alpha * j))


def _integral_to(end: Any) -> Any:
    return Integral(x, 0, end, _softplus(2 * alpha * x))


def _area_to(end: Any) -> Any:
    return Integral(y, 0, end, _softplus(y))


_SERIES = Sup(n, n >= 0, _sum_to(n))
_INTEGRAL, _AREA = Sup(z, z >= 0, _integral_to(z)), Sup(z, z >= 0, _area_to(z))
_PARTS = grid(Lambda=(3, -2), alpha=("1/2",), z=(4,), n=(4,), c=(3,))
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
_series, _integral = softplus_series(Lambda, alpha), softplus_integral(Lambda, alpha)
_area = softplus_area(Lambda)

softplus_bounds = step(
    "step-E.2-softplus",
    "log(1 + exp(x)) is at most x + log 2 from 0 on, and at most exp(x) everywhere",
    states=[Implies(x >= 0, log(1 + exp(x)) <= x + log(2)), Le(log(1 + exp(x)), exp(x))],
)


def _quadratic(level: Any) -> Any:
    return level**2 / 2 + level * log(2) + 1


_ramp, _rest = Integral(y, 0, c, c - y + log(2)), Integral(y, c, Max(b, c), exp(c - y))


def _below_pieces() -> list[Any]:
    at_point = [have(_softplus(y) <= log(1 + exp(c - y))), use(softplus_bounds, x=c - y)]
    return [have(_area_to(b) <= _ramp + _rest, termwise(y, *at_point)), integrate(_ramp), integrate(_rest)]


area_bound = step(
    "aux-softplus-area-bound",
    "The integral converges, below that of a line up to c ≥ Λ, and of an exponential beyond it",
    given=[c >= 0, c >= Lambda, z >= 0],
    states=[_area_to(z) <= _area, _area <= _quadratic(c)],
    instances=_PARTS,
    by=lambda: [unfold(softplus_area), bounded(_AREA, _quadratic(c), z, b, *_below_pieces())],
)


def _rescaled(end: Any) -> list[Any]:
    return [at(end, end / (2 * alpha)), reindex(_area_to(end), 2 * alpha, 0)]


_as_area = step(
    "aux-softplus-integral-as-area",
    "The change of variable y = 2αx, on the half line",
    given=[alpha > 0, z >= 0],
    states=[_integral_to(z) <= _integral, Eq(_integral, _area / (2 * alpha))],
    instances=_PARTS,
    by=lambda: [
        have(ForAll(b, b >= 0, _area_to(b) <= _area), use(area_bound, z=b, c=Abs(Lambda))),
        unfold(softplus_integral, softplus_area),
        bounded(_INTEGRAL, _area / (2 * alpha), z, b, *_rescaled(2 * alpha * b)),
        bounded(_AREA, 2 * alpha * _INTEGRAL, 0, b, *_rescaled(b)),
    ],
)
_below_integral = step(
    "aux-softplus-series-below-integral",
    "The terms fall, so the series converges, below the integral",
    given=[alpha > 0, n >= 0],
    states=[_sum_to(n) <= _series, _series <= _integral],
    instances=_PARTS,
    by=lambda: [
        have(ForAll(k, k >= 0, _sum_to(k) <= _integral_to(k)), apply(integrals.integral_test)),
        unfold(softplus_series),
        bounded(_SERIES, _integral, n, k, use(_as_area, z=k)),
    ],
)

HORIZONS = Instances(
    [
        {"A": "1/2", "alpha": "1/2", "T": 10**4},
        {"A": 1, "alpha": "1/1000", "T": 3},
        {"A": "1/500", "alpha": "1/1000", "T": 10**6},  # near the best constant of (127)
        {"A": "1/2", "alpha": "1/2", "T": 10**100},
        {"A": 100, "alpha": 50, "T": 1},
        {"A": 3, "alpha": 5, "T": 10**12},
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
        use(_as_area, Lambda=LEVEL, z=0),
    ],
)
_middle = _quadratic(LEVEL) / (2 * alpha)
spectrum_bound = step(
    "eq-127",
    "The exponential spectrum is at most a multiple of Λ²/α",
    given=[*DECAYING, LEVEL >= 1],
    states=[GAMMA <= _middle, _middle <= constants.EXPONENTIAL_SPECTRUM * LEVEL**2 / alpha],
    instances=HORIZONS,
    by=lambda: [use(below_integral), use(area_bound, Lambda=LEVEL, c=LEVEL, z=0)],
)
