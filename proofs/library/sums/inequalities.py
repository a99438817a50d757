"""The classical inequalities for finite sums, in their usual forms."""

from ..notation import *
from ..convexity import totals


def _total(term: Any) -> Any:
    return Sum(i, m, n, term)


def _length(term: Any) -> Any:
    return sqrt(_total(term**2))


cauchy_schwarz = step(
    "lib-cauchy-schwarz",
    "The Cauchy–Schwarz inequality for two sequences",
    states=[
        _total(u(i) * v(i)) ** 2 <= _total(u(i) ** 2) * _total(v(i) ** 2),
        Le(Abs(_total(u(i) * v(i))), _length(u(i)) * _length(v(i))),
    ],
    by=lambda: [apply(totals.cauchy_schwarz.sums)],
)
_mean, _mean_log = Sum(i, 1, n, u(i)) / n, Sum(i, 1, n, log(u(i))) / n
am_gm = step(
    "lib-am-gm",
    "The geometric mean of positive numbers is at most their arithmetic mean",
    given=[n >= 1, ForAll(i, [i >= 1, i <= n], u(i) > 0)],
    states=[Lt(0, _mean), _mean_log <= log(_mean), exp(_mean_log) <= _mean],
    by=lambda: [have(_mean > 0), use(totals.log_sum.sums, m=1, u=Fn(i, 1), v=u, w=Fn(i, log(u(i))))],
)
