"""Independent uniform signs: their second moments, and the bijections of their cube."""

from .notation import *

W = sequence("W")
SIGN = Bind(x, FAIR, Point(2 * x - 1))
shorthand(r"\operatorname{Unif}\{\pm 1\}", SIGN)
signs = define(
    "def-signs",
    "The law of n independent uniform signs",
    "Signs",
    (n,),
    Product(i, n, SIGN),
    latex=r"\operatorname{{Unif}}\left\{{\pm 1\right\}}^{{{0}}}",
)


def over_signs(body: Any, point: Any = U, size: Any = n) -> Any:
    return Mean(point, signs(size), body)


def is_sign(value: Any) -> Any:
    return Or(Eq(value, 1), Eq(value, -1))


_pair = over_signs(U(i) * U(k))
uncorrelated = step(
    "lib-signs-uncorrelated",
    "Distinct signs are uncorrelated, and each has square 1",
    given=[within(i, n)],
    states=Eq(_pair, indicator(Eq(i, k))),
    instances=Instances([{"n": 3, "i": 2, "k": 2}, {"n": 3, "i": 1, "k": 3}]),
    by=lambda: [
        unfold(signs),
        when(Eq(i, k), have(Eq(_pair, 1), termwise(U))),
        when(Ne(i, k), redraw(_pair, i)),
    ],
)
_with_one = Sum(k, 1, m, u(k) * over_signs(U(j) * U(k)))
covariance = step(
    "lib-signs-covariance",
    "The covariance of two signed sums is the inner product of their weights",
    given=[m <= n],
    states=Eq(over_signs(Sum(j, 1, m, u(j) * U(j)) * Sum(j, 1, m, v(j) * U(j))), Sum(j, 1, m, u(j) * v(j))),
    instances=Instances([{"n": 3, "m": count, "u": [1, -2, 3], "v": ["1/2", 1, 2]} for count in (2, 3)]),
    by=lambda: [
        expand(),
        termwise(j, have(Eq(_with_one, Sum(k, j, j, u(j))), termwise(k, use(uncorrelated, i=j)))),
    ],
)

in_cube = define(
    "def-cube",
    "The first n coordinates are signs, and the others 0",
    "in_cube",
    (n, U),
    ForAll(i, [], [Implies(within(i, n), is_sign(U(i))), Implies(Not(within(i, n)), Eq(U(i), 0))]),
    latex=r"{1} \in \left\{{\pm 1\right\}}^{{{0}}}",
)


def _agree(one: Any, another: Any, size: Any = n) -> Any:
    return ForAll(i, within(i, size), Eq(one(i), another(i)))


def _mass(size: Any) -> Any:
    return over_signs(indicator(_agree(U, v, size)), U, size)


_last_drawn = over_signs(sum(indicator(_agree(updated(U, n, sign), v)) for sign in (1, -1)) / 2, U, n - 1)
point_mass = step(
    "lib-signs-point-mass",
    "All patterns of n signs are equally likely",
    given=[n >= 0, ForAll(i, within(i, n), is_sign(v(i)))],
    states=Eq(_mass(n), 2**-n),
    instances=Instances([{"n": size, "v": [1, -1, -1]} for size in (3, 1)]),
    by=lambda: [
        unfold(signs),
        have(Eq(2**-n, 2 ** (1 - n) / 2), because()),
        induction(
            n,
            0,
            when(n >= 1, peel(_mass(n)), have(Eq(_last_drawn, _mass(n - 1) / 2), termwise(U, at(n)))),
            when(n < 1, have(point_mass.states, termwise(U))),
        ),
    ],
)


def undoes(size: Any, forth: Any, back: Any) -> Any:
    """`forth` maps the cube into itself, and `back` brings each point back."""
    return ForAll(U, Support(signs(size), U), And(in_cube(size, forth(U)), _agree(back(forth(U)), U, size)))


def _mapping(name: str, latex: str) -> Any:
    mapping = letter(function(name, U, i), latex)
    return lambda point: Fn(i, mapping(point, i))


_forth, _back = _mapping("forth", r"\Phi"), _mapping("back", r"\Psi")


def _counted_twice() -> list[Any]:
    """The pairs of a point U and its image W, first by U and then by W."""
    pair, hits = indicator(_agree(W, _forth(U))) * F(W), _agree(U, _back(W))
    by_point = over_signs(over_signs(pair, W))
    is_image = when(_agree(W, _forth(U)), extensional(W, _forth(U), k))
    for_point = Eq(over_signs(pair, W), F(_forth(U)) * over_signs(indicator(_agree(W, _forth(U))), W))
    for_image = Eq(over_signs(pair), F(W) * over_signs(indicator(hits)))
    return [
        unfold(in_cube, signs),
        swap(by_point),
        have(
            Eq(by_point, 2**-n * over_signs(F(_forth(U)))),
            termwise(U, use(point_mass, v=_forth(U)), have(for_point, termwise(W, is_image))),
        ),
        have(
            Eq(over_signs(over_signs(pair), W), 2**-n * over_signs(F(W), W)),
            termwise(
                W,
                use(point_mass, v=_back(W)),
                have(for_image, termwise(U, is_image, when(hits, extensional(U, _back(W), k)))),
            ),
        ),
    ]


# A rotation of the coordinates that negates the one which wraps around, and its inverse.
_TWIST = {
    "forth": Fn((U, i), If(within(i, n), If(Eq(i, 1), -U(n), U(i - 1)), 0)),
    "back": Fn((U, i), If(within(i, n), If(Eq(i, n), -U(1), U(i + 1)), 0)),
    "F": Fn(U, 1 / (1 + (1 + U(1) + U(2) / 2 + U(3) / 4) ** 2)),
}
bijection_keeps_uniform = step(
    "cite-uniform-bijection",
    "A bijection of the cube of signs keeps its uniform law",
    given=[n >= 0, undoes(n, _forth, _back), undoes(n, _back, _forth)],
    states=Eq(over_signs(F(_forth(U))), over_signs(F(U))),
    instances=Instances([_TWIST | {"n": size} for size in (3, 2, 1)]),
    by=_counted_twice,
)
