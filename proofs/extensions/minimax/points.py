"""The prior of one lag in the lower bound: M equally spaced points from −1 to 1."""

from .notation import *


def _last_winner(tosses: Any = f, size: Any = M - 1) -> Any:
    return Largest(i, size, Eq(tosses(i), 1))


def _over_tosses(body: Any, size: Any = M - 1) -> Any:
    return Mean(f, Product(i, size, Bernoulli(1 / (i + 1))), body)


_kept, _before = _last_winner(), _last_winner(f, M - 2)
_mean, _point = _over_tosses(g(_kept + 1)), 2 * _kept / (M - 1) - 1
points = define(
    "def-points",
    "The uniform law on M equally spaced points from −1 to 1",
    "Points",
    (M,),
    Bind(f, _mean.args[1], Point(_point)),
    latex=r"\mathcal{{U}}_{{{0}}}",
    note="Point i replaces the choice so far with probability 1/(i + 1), which leaves all equally likely.",
)
_EXAMPLES = varied({"M": 3, "g": [1, 5, "1/2"]}, {"M": 2})


def _last_toss() -> Any:
    won, lost = (_last_winner(updated(f, M - 1, coin)) for coin in (1, 0))
    chance = Min(1, Max(0, 1 / M))
    drawn = _over_tosses(chance * g(won + 1) + (1 - chance) * g(lost + 1), M - 2)
    winners = have([Eq(won, M - 1), Eq(lost, _before)], at(M - 1, won, lost, _before))
    return have(
        Eq(drawn, g(M) / M + (1 - 1 / M) * _over_tosses(g(_before + 1), M - 2)),
        termwise(f, *map(largest, [won, lost, _before]), winners),
    )


reservoir = step(
    "aux-points-uniform",
    "The last winning coin is uniform",
    given=[M >= 1],
    states=Eq(M * _mean, Sum(k, 1, M, g(k))),
    instances=_EXAMPLES,
    by=lambda: [
        induction(
            M,
            1,
            peel(Sum(k, 1, M, g(k))),
            when(M >= 2, peel(_mean), _last_toss()),
            when(M <= 1, have(Eq(_mean, g(1)), termwise(f, largest(_kept)))),
        )
    ],
)


def is_point(value: Any, size: Any = M) -> list[Any]:
    return [Le(Abs(value), 1), Implies(Eq(size, 2), Eq(value**2, 1))]


points_range = step(
    "aux-points-range",
    "The points lie in [−1, 1], and two points are ±1",
    given=[M >= 2],
    states=ForAll(x, Support(points(M), x), is_point(x)),
    instances=_EXAMPLES,
    by=lambda: [unfold(points), obtain(f, Eq(x, _point)), largest(_kept)],
)
