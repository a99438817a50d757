"""The best lower constant of (60): the ratio of the series to M ≥ 1 is least at M = 1.

The series over M is a Riemann sum of a convex, falling function with step 1/M, so it grows with M.
"""

import sympy

from .notation import *
from ...library.reals.limits import vanishing_power
from ...paper.rates.power_spectrum import series_split
from ...vocabulary.rate_values import power_series_value

_SERIES = grid(M=("15/2", 1, "101/100"), s=(2, "3/5"))
_GIVEN = [M >= 1, SUMMABLE_SQUARES]


def _as_supremum(term: Any, limits: Any) -> Any:
    lag, first, _ = limits
    return Sup(n, n >= 0, Sum(j, first, n, term.xreplace({lag: j})))


least_ratio = define(
    "def-least-ratio",
    "The series of log(1 + j^(−2s))",
    "c_60",
    (s,),
    sharp.power_spectrum_lower(s).replace(sympy.Sum, _as_supremum),
    evaluator=lambda s: power_series_value(1, s, 0),
    latex=r"\sum_{{j \ge 1}} \log\left(1 + j^{{-2 {0}}}\right)",
)
_least, _at_one, _head = least_ratio(s), power_series(1, s, 0), power_block(1, s, 0, k)


def _edge(last: Any) -> Any:
    return Integral(x, 1, M, last * power_term(x, last + 1) / x**2)


# A term falls to the next by no more than its slope.
_drop, _inside = 2 * s * (log(j + 1) - log(j)), (x / j) ** (2 * s)
_slope, _POSITIVE = 2 * s * _inside / (1 + _inside), [s > 0, x > 0, j > 0]
_CONVEX = have(
    j * (power_term(x, j) - power_term(x, j + 1)) <= _slope,
    obtain(c, [c > 0, Eq(c, _inside)], at(_inside)),
    obtain(z, [z >= 0, j * z <= 2 * s, Eq(z, _drop)], have([_drop >= 0, j * _drop <= 2 * s]), at(_drop)),
    have(Eq((x / (j + 1)) ** (2 * s), c * exp(-z)), because(*_POSITIVE, Eq(c, _inside), Eq(z, _drop))),
    have(log(1 + c) - log(1 + c * exp(-z)) <= z * c / (1 + c), because(c > 0, z >= 0)),
    have(j * (log(1 + c) - log(1 + c * exp(-z))) <= 2 * s * c / (1 + c)),
)
# So what the ratio of one term to M loses is made up by the next.
_growth = Integral(x, 1, M, (_slope - power_term(x, j)) / x**2)
_MADE_UP = have(_edge(j - 1) - _edge(j) <= _growth, termwise(x, _CONVEX))
_gain = Sum(j, 1, n, power_term(M, j) / M - power_term(1, j))
_next, _rest = power_term(x, n + 1), M ** (2 * s) * n ** (1 - 2 * s)
_SMALL_EDGE = [
    have(n * (x / (n + 1)) ** (2 * s) <= _rest, because(*_GIVEN, x >= 1, x <= M, n >= 1)),
    chain(n * _next / x**2, ("<=", n * _next), ("<=", n * (x / (n + 1)) ** (2 * s))),
]
_FIRST_TERMS = [
    have(_gain >= -_edge(n), telescope(j, -_edge(j), _MADE_UP, integrate(_growth, x, power_term(x, j) / x))),
    have(_edge(n) <= Integral(x, 1, M, _rest), termwise(x, *_SMALL_EDGE)),
    have(_head + _gain <= power_block(M, s, 0, n) / M, unfold(power_block), termwise(j)),
    use(series_split, m=1),
]
_excess = _head - power_series(M, s, 0) / M
_own_terms = Sum(j, 1, k, log(1 + j ** (-2 * s)))
_SAME_TERMS = have(Eq(_own_terms, _head), unfold(power_block), termwise(j))
_IN_THE_LIMIT = [
    have(ForAll(n, n >= Max(k, 1), _excess <= (M - 1) * _rest), *_FIRST_TERMS),
    use(vanishing_power, x=_excess, c=(M - 1) * M ** (2 * s), p=2 * s - 1, m=Max(k, 1)),
]
step(
    "ext-60-lower-sharp",
    "For M ≥ 1, the series of (60) is at least M times its value at M = 1",
    given=_GIVEN,
    states=Le(_least * M, power_series(M, s, 0)),
    instances=_SERIES,
    twins=[Twin("1.01 c_s", states=Le(MORE * _least * M, power_series(M, s, 0)))],
    by=lambda: [
        use(series_split, m=1, n=0),
        unfold(least_ratio),
        bounded(_least, power_series(M, s, 0) / M, 0, k, _SAME_TERMS, *_IN_THE_LIMIT),
    ],
)
step(
    "ext-60-lower-tight",
    "No larger c_s serves: M = 1 attains it",
    given=[SUMMABLE_SQUARES],
    states=Le(_at_one, _least),
    instances=_SERIES,
    by=lambda: [
        unfold(least_ratio),
        bounded(_least, _at_one, 0, k, _SAME_TERMS, use(series_split, M=1, m=1, n=k)),
        unfold(power_series),
        bounded(_at_one, _least, 0, k, _SAME_TERMS, at(k)),
    ],
)
