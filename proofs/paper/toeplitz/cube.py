"""Points of the cube of signs, and the uniform law on it."""

from ...vocabulary.notation import *
from .graphs import within

W = sequence("W")
f = function("f", U)

# With weights of distinct sizes it tells all points of the cube apart.
PROBE = Fn(U, 1 / (1 + (1 + Sum(i, 1, 6, v(i) * U(i))) ** 2))
WEIGHTS = {"f": PROBE, "v": [1, "1/2", "1/4", "1/8", "1/16", "1/32"]}


def is_sign(value: Any) -> Any:
    return Or(Eq(value, 1), Eq(value, -1))


def first(count: Any, point: Any) -> Any:
    """The first coordinates of a point, and zeros after them."""
    return Fn(i, If(within(i, count), point(i), 0))


in_cube = define(
    "def-cube",
    "The first n coordinates are signs, and the others 0",
    "in_cube",
    (n, U),
    ForAll(i, [], [Implies(within(i, n), is_sign(U(i))), Implies(Not(within(i, n)), Eq(U(i), 0))]),
)


def undoes(size: Any, forth: Any, back: Any) -> Any:
    """`forth` maps the cube into itself, and `back` brings each point back."""
    returns = ForAll(i, within(i, size), Eq(back(forth(U))(i), U(i)))
    return ForAll(U, Support(signs(size), U), And(in_cube(size, forth(U)), returns))


def _of_first(size: Any) -> Any:
    return Mean(U, signs(size), f(first(m, U)))


def _last_is_idle() -> list[Any]:
    redrawn = [first(m, Fn(i, If(Eq(i, n), sign, U(i)))) for sign in (1, -1)]
    split = Mean(U, signs(n - 1), sum(f(point) / 2 for point in redrawn))
    same = [extensional(point, first(m, U), i) for point in redrawn]
    return [peel(_of_first(n)), have(Eq(split, _of_first(n - 1)), termwise(U, *same))]


marginal = step(
    "aux-signs-marginal",
    "The first m of n independent signs are m independent signs",
    given=[m >= 0, m <= n],
    states=Eq(_of_first(n), Mean(U, signs(m), f(U))),
    instances=Instances(
        [{"n": 4, "m": 2, **WEIGHTS}, {"n": 2, "m": 2, **WEIGHTS}, {"n": 1, "m": 0, **WEIGHTS}]
    ),
    by=lambda: [
        unfold(signs),
        have(Eq(_of_first(m), Mean(U, signs(m), f(U))), termwise(U, extensional(first(m, U), U, i))),
        induction(n, m, when(n > m, *_last_is_idle())),
    ],
)
