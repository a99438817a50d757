"""Small alphabets, sources and predictors, on which Proposition 3.1 is evaluated."""

import math
from dataclasses import dataclass

from flint import fmpq

from lagreg.evidence.values import Structured

from .notation import *

_THIRDS = Bind(x, Bernoulli(Rational(2, 3)), If(Eq(x, 0), Point(0), Bind(y, FAIR, Point(1 + y))))


@dataclass(frozen=True)
class Kernel(Structured):
    """The round and the whole past pick a row of weights for the letters 0, 1, ...; others get 0."""

    rows: tuple[tuple[int, ...], ...]

    def __call__(self, t: int, past: Any, letter: Any) -> Any:
        turn = t + sum(i * fraction(entry) for i, entry in enumerate(entries(past, t), 1))
        row = self.rows[math.floor(turn) % len(self.rows)]
        return fmpq(len(row) * sum(weight for at, weight in enumerate(row) if at == letter), sum(row))

    def __str__(self) -> str:
        odds = " or ".join(":".join(map(str, row)) for row in self.rows)
        return f"letters at odds {odds}" + ", by the round and the past" * (len(self.rows) > 1)


@dataclass(frozen=True)
class Family(Structured):
    """A finite set of conditionals, as the function that is 1 on it."""

    members: tuple[Kernel, ...]

    def __call__(self, kernel: Any) -> int:
        if kernel not in self.members:
            raise Unresolved("functions cannot be compared")
        return 1

    def __str__(self) -> str:
        return f"the set {{{'; '.join(map(str, self.members))}}}"


def members(*families: Any) -> list[Kernel]:
    if not all(isinstance(family, Family) for family in families):
        raise Unresolved("a set of conditionals is searched only if its members are listed")
    return [kernel for family in families for kernel in family.members]


def _game(sources: list[Any], predictors: list[Any], horizon: int = 1, level: Any = 5) -> dict[str, Any]:
    truths, guesses = (tuple(Kernel(tuple(rows)) for rows in side) for side in (sources, predictors))
    size = len(sources[0][0])
    laws = {"letters": FAIR if size == 2 else _THIRDS, "nu": Fn(x, (1 + 2 * Abs(x)) / size)}
    laws |= {"p": truths[0], "q": guesses[0], "sources": Family(truths), "predictors": Family(guesses)}
    return laws | {"X": [1, 0, 1, 1], "T": horizon, "n": horizon, "t": 1, "c": level}


def _kernels(least: int) -> Any:
    row = st.tuples(st.integers(least, 9), st.integers(1, 9))
    return st.lists(st.tuples(row, row), min_size=1, max_size=2)


_EXAMPLES = [
    _game([[(1, 3), (2, 1), (1, 1)], [(5, 1)]], [[(1, 1), (1, 2)], [(2, 1)]], 2, "1/2"),
    _game([[(0, 1, 2), (3, 0, 1)]], [[(1, 1, 1), (4, 1, 1)]]),
    _game([[(0, 1)]], [[(0, 1)], [(1, 1)]]),
    _game([[(1, 1), (0, 1)]], [[(0, 1)]], 2),  # infinite regret
]
GAMES = Instances(_EXAMPLES, st.builds(_game, _kernels(0), _kernels(1)))
_LEANING = {"p": Fn((t, X, x), 1 + Max(-1, Min(1, x * X(1) / 4))), "q": Fn((t, X, x), 1)}
CONTINUOUS = _LEANING | {"letters": Uniform(-1, 1), "nu": Fn(x, 1), "T": 1}
