"""R_T is βΛM/(2(β + 1)) up to O(Λ + M), where Λ = log(A²T) and M = (Λ/2α)^(1/β).

Lag j has the level log(T r_j²) = Λ(1 − (j/M)^β). Its positive part is a ramp, whose area leads. The level
is also at most βΛ log(M/j), so the dimension is that of a polynomial envelope with 2s = βΛ.
"""

from lagreg.regret.minimax import bounds

from ...library.sums.profiles import plateau_sum, ramp, ramp_sum
from ..minimax.consequences import half_spectrum, second_order
from ..sharp.notation import *

stretched_lags = define(
    "def-stretched-lags",
    "The lag at which stretched exponential radii meet the noise",
    "M_str",
    (A, alpha, beta, T),
    rates.stretched_lags(LEVEL, alpha, beta),
    latex=r"M^{{\mathrm{{str}}}}_{{{3}}}",
)
_RADII, _M = stretched(A, alpha, beta), stretched_lags(A, alpha, beta, T)
_GAMMA, _DIMENSION, _R = spectrum(_RADII, T), dimension(_RADII, T), minimax(_RADII, T)
_GIVEN = [A > 0, alpha > 0, beta > 0, T >= 1, beta * LEVEL > 1]
_SHAPES = {"alpha": 1, "beta": "1/2"}, {"alpha": "1/2", "beta": 2}
_EXAMPLES = grid(*_SHAPES, A=("1/2",), T=(10**6, 10**30), j=(3,))

_scale, _level, _ramp = scale(_RADII, T, j), LEVEL * (1 - (j / _M) ** beta), ramp(j / _M, beta)
lag_level = step(
    "aux-stretched-level",
    "The information of a stretched exponential radius, in terms of Λ and M",
    given=[*_GIVEN, j >= 1],
    states=[_M > 0, Eq(T * _RADII(j) ** 2, exp(_level)), Le(0, _scale), _scale <= exp(_level)],
    instances=_EXAMPLES,
    by=lambda: [
        have(LEVEL > 0),
        have([_M > 0, Eq(_M**beta, LEVEL / (2 * alpha))], unfold(stretched_lags)),
        have(Eq((j / _M) ** beta, j**beta / _M**beta)),
        have(Eq(_level, LEVEL - 2 * alpha * j**beta)),
        have(Eq(T * _RADII(j) ** 2, exp(LEVEL - 2 * alpha * j**beta)), unfold(signal_level, stretched)),
        unfold(scale, rounds),
    ],
)
_SETTING = [use(lag_level, j=1), have(LEVEL > 0)]

below_power = step(
    "aux-stretched-power",
    "A stretched exponential lies below the power that touches it",
    given=[x > 0, Lambda > 0],
    states=exp(Lambda * (1 - x**beta)) <= x ** (-beta * Lambda),
    instances=grid(x=(2,), Lambda=(3,), beta=("1/2",)),
    by=lambda: [have(1 - x**beta <= -beta * log(x))],
)
dimension_above = step(
    "ext-stretched-dimension",
    "For stretched exponential radii, d_T ≤ M + M/(βΛ − 1)",
    given=_GIVEN,
    states=_DIMENSION <= rates.stretched_dimension(LEVEL, _M, beta),
    instances=_EXAMPLES,
    by=lambda: [
        *_SETTING,
        use(plateau_sum, p=beta * LEVEL, c=_M, n=T),
        have(
            _DIMENSION <= Sum(j, 1, T, Min(1, (j / _M) ** (-beta * LEVEL))),
            unfold(dimension),
            termwise(j, use(lag_level), use(below_power, x=j / _M, Lambda=LEVEL)),
        ),
    ],
)

lag_above = step(
    "aux-stretched-lag",
    "A lag adds to the spectrum at most the positive part of its level, and what it adds to the dimension",
    given=[x >= 0, x <= exp(y)],
    states=log(1 + x) <= Max(0, y) + Min(1, x),
    instances=grid(x=(2,), y=(1,)),
    by=lambda: [when(x >= 1, have(log(1 + x) <= log(x) + 1), have(log(x) <= y)), have(log(1 + x) <= x)],
)
_ramps, _share = Sum(j, 1, T, _ramp), 1 - _M / T
_lower, _upper = rates.stretched_bounds(LEVEL, _M, beta, T)
_leading = rates.stretched_leading(LEVEL, _M, beta)


def _by_the_ramp() -> list[Any]:
    """A lag up to M is present in a share 1 − M/T of the rounds."""
    above = [use(lag_level), use(lag_above, x=_scale, y=_level), have(Max(0, _level) <= LEVEL * _ramp)]
    strong = [
        have([(j / _M) ** beta <= 1, _level <= log(1 + exp(_level))]),
        use(lag_share, r=_RADII, p=_share, y=exp(_level)),
    ]
    below = [
        use(lag_level),
        when(j <= _M, *strong),
        when(j > _M, have([(j / _M) ** beta >= 1, log(1 + _scale) >= 0])),
    ]
    return [
        *_SETTING,
        use(ramp_sum, p=beta, c=_M, n=T),
        use(dimension_above),
        have(_GAMMA <= LEVEL * _ramps + _DIMENSION, unfold(spectrum, dimension), termwise(j, *above)),
        have(_GAMMA <= _upper),
        when(_M <= T, have(_share * LEVEL * _ramps <= _GAMMA, unfold(spectrum), termwise(j, *below))),
        have(_GAMMA >= 0, unfold(spectrum), termwise(j, use(lag_level))),
    ]


spectrum_bounds = step(
    "ext-stretched-spectrum",
    "For stretched exponential radii, Γ_T = βΛM/(β + 1) + O(Λ + M), with explicit remainders",
    given=_GIVEN,
    states=[_lower <= _GAMMA, _GAMMA <= _upper],
    instances=_EXAMPLES,
    twins=[Twin("the leading term alone, from above", states=_GAMMA <= _leading)],
    by=_by_the_ramp,
)

_least, _most = bounds.stretched_regret(LEVEL, _M, beta, T, B)
stretched_constant = result(
    "ext-stretched-constant",
    "For stretched exponential radii, R_T = βΛM/(2(β + 1)) + O(Λ + M), with explicit remainders",
    given=[envelope(_RADII, B), *_GIVEN],
    states=[_least <= _R, _R <= _most],
    informative=_least > 0,
    instances=grid(
        *_SHAPES, {"alpha": 2, "beta": 1}, A=("1/2",), B=(1, 2), T=(10**100, 10**50, 10**30, 10**20)
    ),
    twins=[
        Twin("no remainder below", states=_leading / 2 <= _R),
        Twin("0.9 of the upper bound", states=_R <= Rational(9, 10) * _most),
    ],
    note="Here Λ = log(A²T) and M = (Λ/2α)^(1/β), so the leading term is β Λ^(1+1/β)/(2(β + 1)(2α)^(1/β)).",
    by=lambda: [
        use(spectrum_bounds),
        use(dimension_above),
        use(second_order, r=_RADII),
        use(half_spectrum, r=_RADII),
        have(bounds.dimension_cost(B) >= 0),
    ],
)
