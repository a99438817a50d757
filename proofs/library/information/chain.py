"""The chain rule for independent coordinates. Over a `Product`, `kl` unfolds to the mean on the left."""

from .notation import *

# Coordinate j has the density exp(own(j, ·)) under one law and exp(rival(j, ·)) under the other.
mu, own, rival = law("mu", x), function("own", j, x), function("rival", j, x)


def _terms(exponent: Any, other: Any) -> list[Any]:
    """Those of the mass, and of the relative entropy."""
    return [exp(exponent), relative(exp(exponent), exp(other))]


def _products(x: Any, y: Any, a: Any, b: Any) -> list[Any]:
    return [exp(x) * exp(a), exp(a) * _terms(x, y)[1] + exp(x) * _terms(a, b)[1]]


of_exponents = step(
    "lib-relative-exponents",
    "The terms of two products split into those of their factors",
    given=[Eq(s, x + a), Eq(z, y + b)],
    states=[*map(Eq, _terms(s, z), _products(x, y, a, b))],
    instances=Instances(
        [{"x": size, "y": "1/2", "a": -1, "b": 2, "s": x + a, "z": y + b} for size in (0, 1, 3)]
    ),
)


def _exponents(point: Any, size: Any) -> list[Any]:
    return [Sum(j, 1, size, side(j, point(j))) for side in (own, rival)]


def _last_coordinate() -> list[Any]:
    drawn = Fn(k, If(Eq(k, n), y, v(k)))
    wholes, parts = _exponents(drawn, n), [*_exponents(v, n - 1), own(n, y), rival(n, y)]
    before, after = (
        [Mean(v, Product(j, n - 1, mu), Mean(y, mu, term)) for term in terms]
        for terms in (_terms(*wholes), _products(*parts))
    )
    split = use(of_exponents, **dict(zip("szxyab", wholes + parts, strict=True)))
    pointwise = termwise((v, y), *map(peel, wholes), simplify(*_exponents(drawn, n - 1)), split)
    return [have([*map(Eq, before, after)], pointwise), expand(*after)]


_means = [Mean(v, Product(j, n, mu), term) for term in _terms(*_exponents(v, n))]
_each, _share = (Mean(x, mu, term) for term in _terms(own(j, x), rival(j, x)))
of_independent_draws = step(
    "lib-chain-rule-independent",
    "Densities of independent coordinates multiply to a density, and their relative entropies add",
    given=[FiniteSupport(mu), n >= 0, ForAll(j, [j >= 1, j <= n], Eq(_each, 1))],
    states=[Eq(_means[0], 1), Eq(_means[1], Sum(j, 1, n, _share))],
    instances=Instances(
        [
            {"mu": Bernoulli(Rational(1, 2)), "n": size, "rival": Fn((j, x), x / j)}
            | {"own": Fn((j, x), log(1 + (2 * x - 1) / (j + 1)))}
            for size in (2, 1, 3)
        ]
    ),
    by=lambda: [
        induction(n, 0, *map(peel, [*_means, Sum(j, 1, n, _share)]), when(n >= 1, at(n), *_last_coordinate()))
    ],
)
