"""The variance, and the bounds of Markov, Chebyshev and Chernoff, for laws on numbers and on sequences."""

from .notation import *


class Moments(NamedTuple):
    same: Claim
    variance: Claim
    markov: Claim
    chebyshev: Claim
    chernoff: Claim


def _moments(name: str, point: Any, value: Any, other: Any, example: dict[str, Any]) -> Moments:
    over = law("mu", point)
    instances = Instances([example | {"c": level, "s": "1/2", "a": 1} for level in ("3/2", 1)])

    def mean(body: Any) -> Any:
        return Mean(point, over, body)

    def bound(id: str, title: str, given: list[Any], exist: list[Any], states: Any, *rules: Any) -> Claim:
        given = [*given, *(Integrable(point, over, body) for body in (value, *exist))]
        return step(
            f"lib-{id}-{name}", title, given=given, states=states, instances=instances, by=lambda: [*rules]
        )

    gap, reaches = value - mean(value), mean(indicator(c <= value))

    def exists(centre: Any) -> Any:
        return dominate(mean((value - centre) ** 2), point, 2 * value**2 + 2 * centre**2)

    return Moments(
        bound(
            "same-mean",
            "A function that agrees with an integrable one on the support has its mean",
            [ForAll(point, Support(over, point), Eq(other, value))],
            [],
            Eq(mean(other), mean(value)),
            dominate(mean(other), point, value),
            termwise(point),
        ),
        bound(
            "variance",
            "The variance is the mean square less the squared mean, and no centre gives less",
            [],
            [value**2],
            [
                Eq(mean(gap**2), mean(value**2) - mean(value) ** 2),
                Eq(mean((value - a) ** 2), mean(gap**2) + (mean(value) - a) ** 2),
            ],
            exists(mean(value)),
            exists(a),
            expand(),
        ),
        bound(
            "markov",
            "Markov's inequality",
            [c > 0, ForAll(point, Support(over, point), value >= 0)],
            [],
            reaches <= mean(value) / c,
            termwise(point),
        ),
        bound(
            "chebyshev",
            "Chebyshev's inequality",
            [c > 0],
            [value**2],
            mean(indicator(Le(c, Abs(gap)))) <= mean(gap**2) / c**2,
            exists(mean(value)),
            termwise(point),
        ),
        bound(
            "chernoff",
            "Chernoff's bound",
            [s >= 0],
            [exp(s * value)],
            reaches <= exp(-s * c) * mean(exp(s * value)),
            termwise(point),
        ),
    )


_SUM = Fn(U, U(1) + 2 * U(2))
numbers = _moments("numbers", x, f(x), g(x), {"mu": FAIR, "f": Fn(x, 3 * x), "g": Fn(x, 3 * x**2)})
sequences = _moments("sequences", U, F(U), G(U), {"mu": Product(j, 2, FAIR), "F": _SUM, "G": _SUM})
