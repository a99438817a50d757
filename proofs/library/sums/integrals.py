"""Sums against integrals."""

from ..notation import *

f = function("f", x)
_area = Integral(x, m, n, f(x))
_right, _left = Sum(j, m + 1, n, f(j)), Sum(j, m, n - 1, f(j))
_low, _high = (Integral(x, m, n - 1, f(x)) + Integral(x, n - 1, n, f(end)) for end in (n, n - 1))
_LAST_PIECE = [_low <= _area, _area <= _high]
integral_test = step(
    "lib-integral-test",
    "The integral of a falling function lies between its sums at the right and at the left ends",
    given=[
        m <= n,
        ForAll((x, y), [m <= x, x <= y, y <= n], f(y) <= f(x)),
        ForAll(k, [m <= k, k <= n], Integrable(x, Uniform(m, k), f(x))),
    ],
    states=[_right <= _area, _area <= _left],
    instances=Instances([{"f": Fn(x, 1 / x), "m": 1, "n": 3}]),
    by=lambda: [
        induction(n, m, at(n - 1), peel(_right), peel(_left), when(m < n, have(_LAST_PIECE, termwise(x))))
    ],
)
_of_powers = (m ** (1 - p) - n ** (1 - p)) / (p - 1)
powers = step(
    "lib-power-sum",
    "The integral test for a falling power",
    given=[p > 1, m >= 1, m <= n],
    states=[Sum(j, m + 1, n, j**-p) <= _of_powers, _of_powers <= Sum(j, m, n - 1, j**-p)],
    by=lambda: [use(integral_test, f=Fn(x, x**-p)), integrate(Integral(x, m, n, x**-p))],
)
