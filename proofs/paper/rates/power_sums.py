"""The series of log(1 + (M/j)^(2s)), in a head and a tail: (132) to (134)."""

from .notation import *
from ...library.sums import integrals, series
from .tails import integral_test

_top = ceiling(M)
head_term = step(
    "eq-132",
    "A term up to m = ⌈M⌉ is at most log 2 + 2s log(m/j)",
    given=[M > 0, s > 0, j >= 1, j <= _top],
    states=power_term(M, j) <= log(2) + 2 * s * log(_top / j),
    instances=POWER_SUMS,
)
factorial_bound = step(
    "step-E.3-factorial",
    "log m! is at least m log m − m",
    given=[m >= 1],
    states=m * log(m) - m <= Sum(j, 1, m, log(j)),
    by=lambda: [use(integrals.log_factorial, n=m)],
)
ceiling_bound = step(
    "step-E.3-ceiling",
    "Rounding up adds at most a half to a number that is at least 2",
    given=[M >= 2],
    states=_top <= 3 * M / 2,
)

_head, _top_factorial = power_block(M, s, 0, _top), Sum(j, 1, _top, log(j))
_by_factorial = _top * log(2) + 2 * s * (_top * log(_top) - _top_factorial)
head_sum = step(
    "eq-133",
    "The terms up to ⌈M⌉ sum to at most a multiple of M",
    given=[M > 0, s > 0],
    states=[
        _head <= _by_factorial,
        _by_factorial <= constants.power_head(s) * _top,
        Implies(M >= 2, constants.power_head(s) * _top <= constants.power_head_scaled(s) * M),
    ],
    instances=POWER_SUMS,
    note="log m! is the sum of log j. The paper has one symbol for the two constants.",
    by=lambda: [
        have(_head <= _by_factorial, unfold(power_block), termwise(j, use(head_term))),
        use(factorial_bound, m=_top),
        when(M >= 2, use(ceiling_bound)),
    ],
)
_two_terms = Sum(j, 1, 1, 2 * s * M) + Sum(j, 2, _top, log(2))
every_head = step(
    "aux-head-for-every-M",
    "The last bound of (133) holds for every M, and not only from 2 on",
    given=[M > 0, SUMMABLE_SQUARES],
    states=_head <= constants.power_head_scaled(s) * M,
    instances=grid(M=("3/2", 1, "1/10", "5/2"), s=(2, "3/5")),
    by=lambda: [
        use(head_sum),
        when(M <= 1, have(M ** (2 * s) <= M)),
        when(M > 1, have(power_term(M, 1) <= log(2) + 2 * s * log(M))),
        unfold(power_block),
        when(M < 2, have(_head <= _two_terms, termwise(j, when(j >= 2, use(head_term))))),
    ],
)

term_below_power = step(
    "aux-term-below-power",
    "A term is not negative, and at most the power inside it",
    given=[M > 0, x > 0],
    states=[Le(0, power_term(M, x)), power_term(M, x) <= M ** (2 * s) * x ** (-2 * s)],
    by=lambda: [have(Eq((M / x) ** (2 * s), M ** (2 * s) * x ** (-2 * s)))],
)
_TERMS, _by_zeta = Fn(j, power_term(M, j)), M ** (2 * s) * zeta_tail(s, m)
series_tail = step(
    "aux-series-tail",
    "The series beyond m converges, below M^(2s) times that of the powers",
    given=[M > 0, SUMMABLE_SQUARES, m >= 1, n >= 0],
    states=[power_block(M, s, m, n) <= power_series(M, s, m), power_series(M, s, m) <= _by_zeta],
    instances=POWER_SUMS,
    by=lambda: [
        have(ForAll(k, k >= 0, power_sum(m + 1, k) <= zeta_tail(s, m)), use(integral_test, n=k)),
        have(ForAll(j, j > m, power_term(M, j) <= M ** (2 * s) * j ** (-2 * s)), use(term_below_power, x=j)),
        unfold(power_series, power_block, series.series),
        use(series.comparison, u=_TERMS, v=Fn(j, j ** (-2 * s)), c=M ** (2 * s), b=zeta_tail(s, m), N=n),
    ],
)
_tail, _zeta = constants.power_tail(s), M ** (2 * s) * zeta_tail(s, _top)
_integral = _tail * M ** (2 * s) * _top ** (1 - 2 * s)
tail_sum = step(
    "eq-134",
    "The terms beyond ⌈M⌉ sum to at most a multiple of M",
    given=[M > 0, SUMMABLE_SQUARES],
    states=[power_series(M, s, _top) <= _zeta, _zeta <= _integral, _integral <= _tail * M],
    instances=POWER_SUMS,
    by=lambda: [use(series_tail, m=_top, n=0), have(_zeta <= _integral, use(integral_test, m=_top, n=0))],
)

_whole, _split = power_series(M, s, 0), power_block(M, s, 0, m) + power_series(M, s, m)
series_split = step(
    "aux-series-split",
    "The whole series converges, below its first m terms and the rest",
    given=[M > 0, SUMMABLE_SQUARES, m >= 1, n >= 0],
    states=[power_block(M, s, 0, n) <= _whole, _whole <= _split],
    instances=POWER_SUMS,
    by=lambda: [
        have(ForAll(k, k >= 0, power_block(M, s, m, k) <= power_series(M, s, m)), use(series_tail, n=k)),
        unfold(power_series, power_block, series.series),
        use(series.split, u=_TERMS, m=0, k=m, b=power_series(M, s, m), N=n),
    ],
)
