"""Jensen's inequality, for a function f that lies above a line of slope s at the average."""

from ..notation import *

mu, w = law("mu", x), sequence("w")
f, g = function("f", x), function("g", x)
_SQUARE = {"f": Fn(x, x**2), "s": 2 * c}


def _above_line(point: Any) -> Any:
    return f(point) >= f(c) + s * (point - c)


of_two = step(
    "lib-convex-from-tangents",
    "A function that lies above a tangent between two points lies below their chord there",
    given=[p >= 0, p <= 1, Eq(c, (1 - p) * a + p * b), _above_line(a), _above_line(b)],
    states=f(c) <= (1 - p) * f(a) + p * f(b),
    instances=Instances([_SQUARE | {"a": 0, "b": 3, "p": "1/3", "c": 1}]),
)
of_sums = step(
    "lib-jensen-sums",
    "Jensen's inequality for a sum with weights w, where c is the weighted average",
    given=[
        ForAll(i, [i >= m, i <= n], [w(i) >= 0, _above_line(u(i))]),
        Eq(Sum(i, m, n, w(i) * u(i)), c * Sum(i, m, n, w(i))),
    ],
    states=f(c) * Sum(i, m, n, w(i)) <= Sum(i, m, n, w(i) * f(u(i))),
    instances=Instances([_SQUARE | {"m": 1, "n": 2, "w": [2, 1], "u": [0, 3], "c": 1}]),
)
of_means = step(
    "lib-jensen-means",
    "Jensen's inequality for a mean c",
    given=[
        Integrable(x, mu, g(x)),
        Integrable(x, mu, f(g(x))),
        Eq(c, Mean(x, mu, g(x))),
        ForAll(x, Support(mu, x), _above_line(g(x))),
    ],
    states=f(c) <= Mean(x, mu, f(g(x))),
    instances=Instances([_SQUARE | {"mu": Bernoulli(Rational(1, 3)), "g": Fn(x, 3 * x), "c": 1}]),
    by=lambda: [have(f(c) + s * (Mean(x, mu, g(x)) - c) <= Mean(x, mu, f(g(x))), termwise(x))],
)
