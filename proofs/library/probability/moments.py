"""The variance and Chebyshev's inequality, for laws on numbers and on sequences.

The bounds of Markov and Chernoff need no lemma: they follow term by term.
"""

from functools import partial

from .notation import *


class Moments(NamedTuple):
    same: Claim
    variance: Claim
    chebyshev: Claim


def _moments(name: str, point: Any, value: Any, other: Any, example: dict[str, Any]) -> Moments:
    over = law("mu", point)
    instances = Instances([example | {"c": level} for level in ("3/2", 1)])
    mean, exists = partial(Mean, point, over), partial(Integrable, point, over)
    drawn = partial(ForAll, point, Support(over, point))

    def claim(id: str, title: str, given: list[Any], states: Any, *rules: Any) -> Claim:
        id, given = f"lib-{id}-{name}", [exists(value), *given]
        return step(id, title, given=given, states=states, instances=instances, by=lambda: [*rules])

    gap = value - mean(value)
    agree, variance = drawn(Eq(other, value)), mean(gap**2)
    same, formula = Eq(mean(other), mean(value)), Eq(variance, mean(value**2) - mean(value) ** 2)
    chebyshev = mean(indicator(Le(c, Abs(gap)))) <= variance / c**2
    spread = dominate(variance, point, 2 * value**2 + 2 * mean(value) ** 2)
    return Moments(
        claim("same-mean", "A mean sees only the support", [agree], same, dominate(same.lhs, point, value)),
        claim(
            "variance", "The formula for the variance", [exists(value**2)], formula, spread, expand(variance)
        ),
        claim("chebyshev", "Chebyshev's inequality", [c > 0, exists(value**2)], chebyshev, spread),
    )


_SUM = Fn(U, U(1) + 2 * U(2))
numbers = _moments("numbers", x, f(x), g(x), {"mu": FAIR, "f": Fn(x, 3 * x), "g": Fn(x, 3 * x**2)})
sequences = _moments("sequences", U, F(U), G(U), {"mu": Product(j, 2, FAIR), "F": _SUM, "G": _SUM})
