"""The series of log(1 + (M/j)^(2s)), in a head and a tail: (132) to (134)."""

from .notation import *
from .evaluators import power_block_value, power_series_value
from .tails import SUMMABLE_SQUARES, integral_test, power_sum, zeta_tail


def power_term(lags: Any, lag: Any) -> Any:
    return log(1 + (lags / lag) ** (2 * s))


_SUMS = Instances(
    [
        {"M": lags, "s": power, "m": first, "n": last, "j": lag}
        for lags, power, first, last, lag in [
            ("15/2", 2, 3, 60, 2),
            (2, "11/10", 0, 1, 2),
            ("201/100", 9, 2, 5, 3),
            ("401/2", "3/5", 5, 300, 1),
            (1, 2, 0, 9, 1),
            ("1/10", 2, 1, 4, 1),
        ]
    ]
)
power_block = define(
    "def-power-block",
    "The sum of log(1 + (M/j)^(2s)) over the lags m + 1 to n",
    "power_block",
    (M, s, m, n),
    Sum(j, m + 1, n, power_term(M, j)),
    evaluator=power_block_value,
    instances=_SUMS,
    latex=r"\sum_{{{2} < j \le {3}}} \log\left(1 + \left({0} / j\right)^{{2 {1}}}\right)",
)
power_series = define(
    "def-power-series",
    "The series of log(1 + (M/j)^(2s)) over the lags beyond m",
    "power_series",
    (M, s, m),
    Sup(n, n >= 0, power_block(M, s, m, n)),
    evaluator=power_series_value,
    latex=r"\sum_{{j > {2}}} \log\left(1 + \left({0} / j\right)^{{2 {1}}}\right)",
)


def series_at_most(first: Any, bound: Any, *rules: Any) -> list[Any]:
    """Bounds the series beyond `first`, once `rules` bound its sum up to k. Its sum up to n is below it."""
    series = Sup(k, k >= 0, power_block(M, s, first, k))
    return [unfold(power_series(M, s, first)), bounded(series, bound, n, k, *rules)]


_below_top = step(
    "aux-term-below-top",
    "A term is at most log 2 + 2s log(x/y), once x is past both M and its lag y",
    given=[M > 0, s > 0, y > 0, y <= x, M <= x],
    states=power_term(M, y) <= log(2) + 2 * s * log(x / y),
    instances=grid(s=(2, "1/10"), M=(3, "1/2"), x=(4, M), y=("1/4", x)),
    by=list,
)
_top = ceiling(M)
head_term = step(
    "eq-132",
    "A term up to m = ⌈M⌉ is at most log 2 + 2s log(m/j)",
    given=[M > 0, s > 0, j >= 1, j <= _top],
    states=power_term(M, j) <= log(2) + 2 * s * log(_top / j),
    instances=_SUMS,
    by=lambda: [use(_below_top, x=_top, y=j)],
)
_factorial = Sum(j, 1, m, log(j))
_factorial_step = step(
    "aux-factorial-step",
    "x log x − x rises by at most log x from x − 1",
    given=[x > 1],
    states=x * log(x) - 1 <= (x - 1) * log(x - 1) + log(x),
    by=list,
)
factorial_bound = step(
    "step-E.3-factorial",
    "log m! is at least m log m − m",
    given=[m >= 1],
    states=m * log(m) - m <= _factorial,
    instances=Instances([{"m": size} for size in (10, 1, 2, 3, 50, 500)]),
    by=lambda: [induction(m, 1, peel(_factorial), when(m > 1, use(_factorial_step, x=m)))],
)
ceiling_bound = step(
    "step-E.3-ceiling",
    "Rounding up adds at most a half to a number that is at least 2",
    given=[M >= 2],
    states=_top <= 3 * M / 2,
    instances=_SUMS,
    by=list,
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
    instances=_SUMS,
    note="log m! is the sum of log j. The paper has one symbol for the two constants.",
    by=lambda: [
        have(_top >= 1),
        have(
            _head <= Sum(j, 1, _top, log(2) + 2 * s * log(_top)) - 2 * s * _top_factorial,
            unfold(power_block),
            termwise(
                j, use(head_term), have(Eq(log(_top / j), log(_top) - log(j)), because(_top >= 1, j >= 1))
            ),
        ),
        use(factorial_bound, m=_top),
        when(M >= 2, use(ceiling_bound)),
    ],
)
_first_term = step(
    "aux-first-term",
    "The first term is at most 2sM",
    given=[M > 0, SUMMABLE_SQUARES],
    states=power_term(M, 1) <= 2 * s * M,
    instances=_SUMS,
    by=lambda: [
        when(M <= 1, have(M ** (2 * s) <= M, because(M > 0, M <= 1, SUMMABLE_SQUARES))),
        when(M > 1, use(_below_top, x=M, y=1), have(log(M) <= M - 1, because(M > 1))),
    ],
)
every_head = step(
    "aux-head-for-every-M",
    "The last bound of (133) holds for every M, and not only from 2 on",
    given=[M > 0, SUMMABLE_SQUARES],
    states=_head <= constants.power_head_scaled(s) * M,
    instances=grid(M=("3/2", 1, "1/10", "5/2"), s=(2, "3/5")),
    by=lambda: [
        use(head_sum),
        when(
            M < 2,
            have(
                _head <= Sum(j, 1, 1, 2 * s * M) + Sum(j, 2, _top, log(2)),
                unfold(power_block),
                termwise(j, use(_first_term), when(j >= 2, use(head_term))),
            ),
        ),
    ],
)

term_below_power = step(
    "aux-term-below-power",
    "A term is not negative, and at most the power inside it",
    given=[M > 0, x > 0],
    states=[Le(0, power_term(M, x)), power_term(M, x) <= M ** (2 * s) * x ** (-2 * s)],
    instances=grid(s=(2, "1/10"), M=(3, "1/2"), x=(1, 100)),
    by=lambda: [have(Eq((M / x) ** (2 * s), M ** (2 * s) * x ** (-2 * s)))],
)
_by_zeta = M ** (2 * s) * zeta_tail(s, m)
series_tail = step(
    "aux-series-tail",
    "The series beyond m converges, below M^(2s) times that of the powers",
    given=[M > 0, SUMMABLE_SQUARES, m >= 1, n >= 0],
    states=[power_block(M, s, m, n) <= power_series(M, s, m), power_series(M, s, m) <= _by_zeta],
    instances=_SUMS,
    by=lambda: series_at_most(
        m,
        _by_zeta,
        have(
            power_block(M, s, m, k) <= M ** (2 * s) * power_sum(m + 1, k),
            unfold(power_block),
            termwise(j, use(term_below_power, x=j)),
        ),
        use(integral_test, n=k),
    ),
)
_tail, _zeta = constants.power_tail(s), M ** (2 * s) * zeta_tail(s, _top)
_integral = _tail * M ** (2 * s) * _top ** (1 - 2 * s)
_rounded_power = step(
    "aux-rounded-power",
    "Beyond M, the integral of the powers is at most M",
    given=[M > 0, SUMMABLE_SQUARES, x >= M],
    states=M ** (2 * s) * x ** (1 - 2 * s) <= M,
    instances=grid(s=(2, "3/5"), M=(3, "1/2"), x=(4, M)),
    by=list,
)
tail_sum = step(
    "eq-134",
    "The terms beyond ⌈M⌉ sum to at most a multiple of M",
    given=[M > 0, SUMMABLE_SQUARES],
    states=[power_series(M, s, _top) <= _zeta, _zeta <= _integral, _integral <= _tail * M],
    instances=_SUMS,
    by=lambda: [
        have(_top >= 1),
        have(power_series(M, s, _top) <= _zeta, use(series_tail, m=_top, n=0)),
        have(_zeta <= _integral, use(integral_test, m=_top, n=0)),
        have(_integral <= _tail * M, use(_rounded_power, x=_top)),
    ],
)

_whole, _split = power_series(M, s, 0), power_block(M, s, 0, m) + power_series(M, s, m)
series_split = step(
    "aux-series-split",
    "The whole series converges, below its first m terms and the rest",
    given=[M > 0, SUMMABLE_SQUARES, m >= 1, n >= 0],
    states=[power_block(M, s, 0, n) <= _whole, _whole <= _split],
    instances=_SUMS,
    by=lambda: series_at_most(
        0,
        _split,
        have(
            power_block(M, s, 0, k) <= power_block(M, s, 0, m) + power_block(M, s, m, k),
            unfold(power_block),
            termwise(j, use(term_below_power, x=j)),
        ),
        use(series_tail, n=k),
    ),
)
