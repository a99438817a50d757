"""The best lower constant of (60): the ratio of the series to M ≥ 1 is least at M = 1.

The series over M is a Riemann sum of a convex, falling function with step 1/M, so it grows with M.
"""

import sympy

from ...vocabulary.notation import *
from ...paper.rates.notation import M, epsilon
from ...paper.rates.power_sums import power_block, power_series, power_term, series_split, term_below_power
from ...paper.rates.tails import SUMMABLE_SQUARES
from ...vocabulary.rate_values import power_series_value
from ..minimax.scalars import scaled_order

_SERIES = Instances(
    [
        {"M": lags, "s": power, "n": last, "k": 2, "x": "3/2", "y": last, "epsilon": "1/10"}
        for lags, power, last in [("15/2", 2, 60), (1, 2, 3), ("101/100", 2, 2), ("3/2", "3/5", 2), (2, 9, 4)]
    ]
)
_GIVEN = [M >= 1, SUMMABLE_SQUARES]


def _as_supremum(term: Any, limits: Any) -> Any:
    lag, first, _ = limits
    return Sup(n, n >= 0, Sum(j, first, n, term.xreplace({lag: j})))


least_ratio = define(
    "def-least-ratio",
    "The series of log(1 + j^(−2s))",
    "c_60",
    (s,),
    constants.sharp_power_spectrum_lower(s).replace(sympy.Sum, _as_supremum),
    evaluator=lambda s: power_series_value(1, s, 0),
    latex=r"\sum_{{j \ge 1}} \log\left(1 + j^{{-2 {0}}}\right)",
)
_least, _at_one = least_ratio(s), power_series(1, s, 0)


def _rate(lags: Any, lag: Any) -> Any:
    """M times the derivative of a term in M."""
    return 2 * s * (lags / lag) ** (2 * s) / (1 + (lags / lag) ** (2 * s))


_tangent = step(
    "aux-softplus-tangent",
    "log(1 + c exp(−z)) is convex in z",
    given=[c > 0, z >= 0],
    states=Le(log(1 + c) - log(1 + c * exp(-z)), z * c / (1 + c)),
    instances=Instances([{"c": 2, "z": drop} for drop in (1, "1/100", 30)]),
    by=list,
)
_drop, _inside = 2 * s * (log(y + 1) - log(y)), (x / y) ** (2 * s)
_convex = step(
    "aux-power-term-convex",
    "A term falls to the next by no more than its slope",
    given=[s > 0, x > 0, y > 0],
    states=Le(y * (power_term(x, y) - power_term(x, y + 1)), _rate(x, y)),
    instances=_SERIES,
    by=lambda: [
        have([Le(0, _drop), Le(y * _drop, 2 * s), _inside > 0], because(s > 0, x > 0, y > 0)),
        have(Eq(power_term(x, y + 1), log(1 + _inside * exp(-_drop))), because(s > 0, x > 0, y > 0)),
        use(_tangent, c=_inside, z=_drop),
        use(scaled_order, a=y, x=power_term(x, y) - power_term(x, y + 1), y=_drop * _inside / (1 + _inside)),
        use(scaled_order, a=_inside / (1 + _inside), x=y * _drop, y=2 * s),
    ],
)


def _edge(last: Any) -> Any:
    return Integral(x, 1, M, last * power_term(x, last + 1) / x**2)


_growth = Integral(x, 1, M, (_rate(x, n) - power_term(x, n)) / x**2)
_one_term = step(
    "aux-ratio-one-term",
    "What the ratio of one term to M loses is made up by the next",
    given=[*_GIVEN, n >= 1],
    states=Le(_edge(n - 1) - _edge(n), power_term(M, n) / M - power_term(1, n)),
    instances=_SERIES,
    by=lambda: [
        have(
            Le(_edge(n - 1) - _edge(n), _growth),
            termwise(
                x,
                use(_convex, y=n),
                use(scaled_order, a=1 / x**2, x=n * (power_term(x, n) - power_term(x, n + 1)), y=_rate(x, n)),
            ),
        ),
        integrate(_growth, x, power_term(x, n) / x),
    ],
)
_gain = Sum(j, 1, n, power_term(M, j) / M - power_term(1, j))
_telescoped = step(
    "aux-ratio-telescoped",
    "So the first n terms lose only what the next would make up",
    given=[*_GIVEN, n >= 0],
    states=Le(-_edge(n), _gain),
    instances=_SERIES,
    by=lambda: [
        induction(
            n,
            0,
            peel(_gain),
            when(Eq(n, 0), have(Le(0, _edge(n)), termwise(x))),
            when(n >= 1, use(_one_term)),
        )
    ],
)

_rest = M ** (2 * s) * n ** (1 - 2 * s)
_next_term = step(
    "aux-ratio-next-term",
    "n times the next term is small",
    given=[*_GIVEN, x >= 1, x <= M, n >= 1],
    states=Le(n * power_term(x, n + 1) / x**2, _rest),
    instances=_SERIES,
    by=lambda: [
        have(Le(n * (x / (n + 1)) ** (2 * s), _rest), because(*_next_term.given)),
        have([Le(0, power_term(x, n + 1)), Le(power_term(x, n + 1), (x / (n + 1)) ** (2 * s))]),
        have(Le(n * power_term(x, n + 1), _rest)),
        because(Le(n * power_term(x, n + 1), _rest), Le(0, power_term(x, n + 1)), x >= 1, n >= 1),
    ],
)
_finite = step(
    "aux-ratio-finite",
    "The first k terms at M = 1, against the whole series at M",
    given=[*_GIVEN, n >= 1, k <= n],
    states=Le(power_block(1, s, 0, k), power_series(M, s, 0) / M + (M - 1) * _rest),
    instances=_SERIES,
    by=lambda: [
        have(
            Le(power_block(1, s, 0, k) + _gain, power_block(M, s, 0, n) / M),
            unfold(power_block),
            termwise(j, use(term_below_power, M=1, x=j)),
        ),
        have(Le(_edge(n), Integral(x, 1, M, _rest)), termwise(x, use(_next_term))),
        use(_telescoped),
        use(series_split, m=1),
        use(scaled_order, a=1 / M, x=power_block(M, s, 0, n), y=power_series(M, s, 0)),
    ],
)
_far = exp(-log(epsilon) / (2 * s - 1))
_vanishes = step(
    "aux-power-vanishes",
    "A negative power falls below any ε",
    given=[SUMMABLE_SQUARES, epsilon > 0, Le(_far, y)],
    states=Le(y ** (1 - 2 * s), epsilon),
    instances=_SERIES,
    by=list,
)
_excess = power_block(1, s, 0, k) - power_series(M, s, 0) / M
_factor = (M - 1) * M ** (2 * s)
_limit = step(
    "aux-ratio-limit",
    "The remainder vanishes as n grows",
    given=_GIVEN,
    states=Le(_excess, 0),
    instances=_SERIES,
    by=lambda: [
        use(series_split, m=1, n=0),
        when(
            _excess > 0,
            obtain(c, [c >= 0, Eq(c, _factor)], at(_factor)),
            obtain(epsilon, [epsilon > 0, c * epsilon < _excess], at(_excess / (c + 1))),
            obtain(n, [n >= 1, n >= k, n >= _far], at(Max(k, ceiling(_far)))),
            use(_vanishes, y=n),
            use(scaled_order, a=c, x=n ** (1 - 2 * s), y=epsilon),
            use(_finite),
        ),
    ],
)

_own_terms = Sum(j, 1, k, log(1 + j ** (-2 * s)))
_same_terms = step(
    "aux-terms-at-one",
    "The terms at M = 1",
    states=Eq(_own_terms, power_block(1, s, 0, k)),
    instances=_SERIES,
    by=lambda: [
        unfold(power_block),
        termwise(j, have(Eq(log(1 + j ** (-2 * s)), power_term(1, j)), because(j >= 1))),
    ],
)
step(
    "ext-60-lower-sharp",
    "For M ≥ 1, the series of (60) is at least M times its value at M = 1",
    given=_GIVEN,
    states=Le(_least * M, power_series(M, s, 0)),
    instances=_SERIES,
    twins=[Twin("1.01 c_s", states=Le(Rational(101, 100) * _least * M, power_series(M, s, 0)))],
    by=lambda: [
        use(series_split, m=1, n=0),
        have(
            Le(_least, power_series(M, s, 0) / M),
            unfold(least_ratio),
            bounded(_least, power_series(M, s, 0) / M, 0, k, use(_same_terms), use(_limit)),
        ),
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
        bounded(_least, _at_one, 0, k, use(_same_terms), use(series_split, M=1, m=1, n=k)),
        unfold(power_series),
        bounded(_at_one, _least, 0, k, use(_same_terms), at(k)),
    ],
)
