"""The prior of one lag in the lower bound: M equally spaced points from −1 to 1."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.reals.lattice import gaussian_lattice

_kept = Largest(i, M - 1, Eq(f(i), 1))
_COINS = Product(i, M - 1, Bernoulli(1 / (i + 1)))
points = define(
    "def-points",
    "The uniform law on M equally spaced points from −1 to 1",
    "Points",
    (M,),
    Bind(f, _COINS, Point(2 * _kept / (M - 1) - 1)),
    note="Point i replaces the choice so far with probability 1/(i + 1), which leaves all equally likely.",
)

_EXAMPLES = varied(
    {"M": 3, "g": [1, 5, "1/2"], "y": 3, "heat": "4/5", "w": "1/2", "c": 0, "z": 3, "a": 1},
    {"M": 2, "y": 1},
    {"M": 5, "y": 4, "c": 2},
)


def _pick(coins_: Any, size: Any) -> Any:
    return Largest(i, size, Eq(coins_(i), 1))


def _one_more() -> list[Any]:
    fewer = _COINS.xreplace({M: M - 1})
    won, lost = (_pick(updated(f, M - 1, coin), M - 1) for coin in (1, 0))
    chance = Min(1, Max(0, 1 / M))
    return [
        have(
            Eq(
                Mean(f, fewer, chance * g(won + 1) + (1 - chance) * g(lost + 1)),
                g(M) / M + (1 - 1 / M) * Mean(f, fewer, g(_pick(f, M - 2) + 1)),
            ),
            termwise(
                f,
                *map(largest, [won, lost, _pick(f, M - 2)]),
                at(M - 1, won, lost, _pick(f, M - 2)),
                have(Eq(won, M - 1)),
                have(Eq(lost, _pick(f, M - 2))),
            ),
        ),
        peel(Sum(k, 1, M, g(k))),
    ]


reservoir = step(
    "aux-points-uniform",
    "The last winning coin is uniform",
    given=[M >= 1],
    states=Eq(M * Mean(f, _COINS, g(_kept + 1)), Sum(k, 1, M, g(k))),
    instances=_EXAMPLES,
    by=lambda: [
        induction(
            M,
            1,
            when(M >= 2, peel(Mean(f, _COINS, g(_kept + 1))), *_one_more()),
            when(
                M <= 1,
                have(Eq(Mean(f, _COINS, g(_kept + 1)), g(1)), termwise(f, largest(_kept))),
                peel(Sum(k, 1, M, g(k))),
            ),
        )
    ],
)

points_range = step(
    "aux-points-range",
    "The points lie in [−1, 1], and two points are ±1",
    given=[M >= 2],
    states=ForAll(x, Support(points(M), x), [Le(Abs(x), 1), Implies(Eq(M, 2), Eq(x**2, 1))]),
    instances=_EXAMPLES,
    by=lambda: [
        unfold(points),
        obtain(f, Eq(x, 2 * _kept / (M - 1) - 1)),
        largest(_kept),
        have(Or(_kept <= 0, _kept >= 1)),
    ],
)


def lattice_exponent(step_: Any, noise_: Any = w) -> Any:
    return heat * (noise_ * step_ - step_**2 / 2)


complete_square = step(
    "aux-points-square",
    "Completing the square at a lattice point",
    given=[Eq(x - w, a * (k - z))],
    states=Eq(exp(lattice_exponent(x)), exp(heat * w**2 / 2) * exp(-heat * a**2 * (z - k) ** 2 / 2)),
    instances=varied({"x": 2, "w": 1, "a": "1/2", "k": 3, "z": 1, "heat": 1}, {"heat": "1/3"}),
    by=lambda: [
        have(Eq((x - w) ** 2, a**2 * (z - k) ** 2)),
        have(Eq(lattice_exponent(x), heat * w**2 / 2 - heat * a**2 * (z - k) ** 2 / 2)),
    ],
)

_step = y * (2 * (k - 1) / (M - 1) - 1) - c
_bells = Sum(k, 1, M, exp(-heat * a**2 * (z - k) ** 2 / 2))
_rivals = Mean(x, points(M), exp(lattice_exponent(y * x - c)))
lattice_sum = step(
    "aux-points-lattice",
    "Whatever the noise w and the true point c, a lattice of spacing a holds few rivals",
    given=[M >= 2, a > 0, heat > 0, Eq(a * (M - 1), 2 * y), Eq(a * (z - 1), y + c + w)],
    states=M * _rivals <= exp(heat * w**2 / 2) * bounds.theta_bound(heat * a**2),
    instances=varied(
        _EXAMPLES.examples[0] | {"a": 2 * y / (M - 1), "z": 1 + (y + c + w) / a},
        {"M": 2, "y": 1},
        {"M": 5, "c": 2},
    ),
    by=lambda: [
        have(
            Eq(M * _rivals, Sum(k, 1, M, exp(lattice_exponent(_step)))),
            use(reservoir, g=Fn(k, exp(lattice_exponent(_step)))),
            unfold(points),
        ),
        have(
            Eq(Sum(k, 1, M, exp(lattice_exponent(_step))), exp(heat * w**2 / 2) * _bells),
            termwise(k, have(Eq(2 * y / (M - 1), a)), use(complete_square, x=_step)),
        ),
        use(gaussian_lattice, W=heat * a**2, m=1, n=M),
    ],
)
