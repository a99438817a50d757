"""The chain rule of relative entropy. Over a `Bind` or a `Product`, `kl` unfolds to the means on the left."""

from .notation import *

of_masses = step(
    "lib-relative-product",
    "The term of two products splits into those of their factors",
    given=[x >= 0, Implies(x > 0, y > 0), a >= 0, Implies(a > 0, b > 0)],
    states=Eq(relative(x * a, y * b), a * relative(x, y) + x * relative(a, b)),
    by=lambda: [when([x > 0, a > 0], have(Eq(log(x * a / (y * b)), log(x / y) + log(a / b))))],
)

first, second = letter(law("first", u), r"\mu_{1}"), letter(law("second", v), r"\mu_{2}")
f, g, F, G = function("f", u), function("g", u), function("F", u, v), function("G", u, v)
_mass, _later = Mean(v, second, F(u, v)), Mean(v, second, relative(F(u, v), G(u, v)))
_earlier, _whole = relative(f(u), g(u)), Mean(v, second, relative(f(u) * F(u, v), g(u) * G(u, v)))
_CONDITIONALS = [
    ForAll(v, Support(second, v), [F(u, v) >= 0, Implies(F(u, v) > 0, G(u, v) > 0)]),
    *(Integrable(*mean.args) for mean in (_mass, _later)),
    Eq(_mass, 1),
]
_SIGN = Product(j, 1, Bind(x, Bernoulli(Rational(1, 2)), Point(2 * x - 1)))
_DRAWS = {"first": _SIGN, "f": Fn(u, 1 + s * u(1)), "g": Fn(u, 1 - u(1) / 3)}
_DRAWS |= {"second": _SIGN, "F": Fn((u, v), 1 + s * u(1) * v(1)), "G": Fn((u, v), 1 + v(1) / 4)}
_splits = use(of_masses, x=f(u), y=g(u), a=F(u, v), b=G(u, v))
of_two_draws = step(
    "lib-chain-rule",
    "The chain rule: f and g are densities of a first draw, and F and G those of a second given the first",
    given=[
        ForAll(u, Support(first, u), [f(u) >= 0, Implies(f(u) > 0, g(u) > 0), *_CONDITIONALS]),
        *(Integrable(u, first, term) for term in (_earlier, f(u) * _later)),
    ],
    states=Eq(Mean(u, first, _whole), Mean(u, first, _earlier) + Mean(u, first, f(u) * _later)),
    instances=Instances([_DRAWS | {"s": slope} for slope in ("1/2", 1)]),
    by=lambda: [
        have(
            ForAll(u, Support(first, u), Eq(_whole, _earlier * _mass + f(u) * _later)),
            dominate(_whole, v, F(u, v) * _earlier + f(u) * _later.args[2], _splits),
            termwise(v, _splits),
        ),
        dominate(Mean(u, first, _whole), u, _earlier + f(u) * _later),
    ],
)

# Coordinate j has the density exp(own(j, ·)) under one law and exp(rival(j, ·)) under the other.
mu, own, rival = law("mu", x), letter(function("own", j, x), "p"), letter(function("rival", j, x), "q")


def _terms(exponent: Any, other: Any) -> list[Any]:
    """Those of the mass, and of the relative entropy."""
    return [exp(exponent), relative(exp(exponent), exp(other))]


def _products(x: Any, y: Any, a: Any, b: Any) -> list[Any]:
    return [exp(x) * exp(a), exp(a) * _terms(x, y)[1] + exp(x) * _terms(a, b)[1]]


of_exponents = step(
    "lib-relative-exponents",
    "The same split, for exponents that are sums",
    given=[Eq(s, x + a), Eq(z, y + b)],
    states=[*map(Eq, _terms(s, z), _products(x, y, a, b))],
    instances=Instances([{"x": 1, "y": "1/2", "a": -1, "b": 2, "s": x + a, "z": y + b}]),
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
        induction(n, 0, *map(peel, [*_means, Sum(j, 1, n, _share)]), when(n >= 1, *_last_coordinate()))
    ],
)
