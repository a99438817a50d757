"""Passing to the limit in an inequality whose error is explicit."""

from ..notation import *

epsilon = symbols("epsilon", real=True)
SMALL = [epsilon > 0, epsilon <= 1]

arbitrarily_small = step(
    "lib-arbitrarily-small",
    "What lies below cε for every small ε is at most 0",
    given=[ForAll(epsilon, SMALL, x <= c * epsilon)],
    states=x <= 0,
    instances=Instances([{"x": -1, "c": 2}]),
    by=lambda: [at(1, x / (2 * c))],
)
_far = exp(log(c / x) / p)
vanishing_power = step(
    "lib-vanishing-power",
    "What lies below a negative power of every large n is at most 0",
    given=[p > 0, m >= 1, ForAll(n, n >= m, x <= c * n**-p)],
    states=x <= 0,
    instances=Instances([{"x": -1, "c": 2, "p": "1/2", "m": 3}]),
    by=lambda: [
        when([x > 0, c > 0], obtain(k, [k >= m, k > _far], at(Max(m, floor(_far) + 1))), have(c * k**-p < x))
    ],
)
