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
decay = step(
    "lib-exponential-decay",
    "exp(−yz), even times 1 + yz, is of the order of 1/N² once z ≥ N²",
    given=[c > 0, c <= y, N >= 1, N**2 <= z],
    states=[N**2 * (1 + y * z) * exp(-y * z) <= 2 / c, N**2 * exp(-y * z) / y <= 2 / c**2],
    instances=Instances([{"c": 1, "y": 2, "N": 2, "z": 5}]),
    by=lambda: [
        obtain(x, [x > 0, c * N**2 <= x, Eq(x, y * z)], at(y * z)),
        have(x * (1 + x) * exp(-x) <= 2, because(x > 0)),
        have(N**2 * (1 + x) * exp(-x) <= 2 / c),
        have(N**2 * exp(-x) <= 2 / c),
    ],
)


def in_the_limit(excess: Any, size: Any, *rules: Any) -> Any:
    """The rule that the excess is at most 0, since by `rules` it is at most size/N for each N ≥ 1."""
    each = have(ForAll(N, N >= 1, excess <= size / N), *rules, because(N >= 1, N * excess <= size))
    return have(excess <= 0, each, use(vanishing_power, x=excess, c=size, p=1, m=1))
