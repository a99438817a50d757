"""Designs for Theorem 4.3: short ones that can be enumerated, and long ones where (42) is positive."""

from dataclasses import dataclass
from fractions import Fraction

from lagreg.evidence.values import Structured, exact

from .notation import *


@dataclass(frozen=True, repr=False)
class Repeating(Structured):
    """A design that goes through its rows again and again. Each row starts with its offset."""

    rows: tuple[tuple[Any, ...], ...]

    def __call__(self, i: int, j: int) -> Any:
        row = self.rows[(i - 1) % len(self.rows)]
        return row[j] if 0 <= j < len(row) else 0

    def __repr__(self) -> str:
        rows = ", ".join(f"({', '.join(map(str, row or [0]))})" for _, *row in self.rows)
        offsets = ", ".join(str(row[0]) for row in self.rows)
        return f"the design that repeats the rows [{rows}] and the offsets [{offsets}]".replace("-", "−")


def repeating(*rows: Any) -> Repeating:
    return Repeating(tuple(tuple(exact(Fraction(entry)) for entry in row) for row in rows))


def experiment(rows: Any, r: list[Any], N: int, **changes: Any) -> dict[str, Any]:
    """The design W, which gives way with probability delta to a design H of zeros. B0 is least."""
    table = [list(map(Fraction, row)) for row in rows]
    reach = max(
        abs(b) + sum(abs(z) * Fraction(width) / 2 for z, width in zip(row, r, strict=True))
        for b, *row in table
    )
    return {
        "design": Bind(x, Bernoulli(delta), If(Eq(x, 1), Point(H), Point(W))),
        "W": repeating(*rows),
        "H": repeating([0]),
        "r": r,
        "J": len(r),
        "N": N,
        "B0": reach,
        "mu": 1,
        "tau": 1,
        "delta": 0,
        "theta": [Fraction(width) / 5 for width in r],
        "v": [-Fraction(width) / 2 for width in r],
        "w": [1, -2],
        "Y": [1, 1, 0, 0, 1],
        "i": 1,
        "j": 1,
        **changes,
    }


SQUARE = [[0, 1, 1], [0, 1, -1]]
_ONE_COLUMN = experiment([["1/4", 1], ["-1/2", -1]], [1], 2, delta="1/4")
_TWO_COLUMNS = experiment([["1/4", 1, "1/2"], [0, "-1/2", 1]], [1, "1/2"], 2, mu="1/2", delta="1/4")

# For claims about one design, and for those that average over the prior, where two columns are slow.
FIXED = Instances(
    [
        _ONE_COLUMN,
        _TWO_COLUMNS,
        experiment([[0, 1]], [3], 3),
        experiment([[0, 1]], ["1e-3"], 1, Y=[0]),
        experiment(SQUARE, [4, 2], 4, j=2, i=3),
        experiment([[2, 1], [-1, 1]], [20], 5),
    ]
)
SHORT = Instances(
    [
        _ONE_COLUMN,
        experiment([[0, 1]], ["1/2"], 1, delta=1),
        experiment([["1/3", 2]], [1], 1, tau=4, delta="1/2"),
    ]
)

LONG = Instances(
    [
        experiment([[0, 1]], [3], 200, delta="1/1800"),
        experiment(SQUARE, [2, 2], 500),
        experiment([["1/4", 1], ["-1/4", -1], [0, 1]], [3], 240),
        experiment([[0, 1], [0, 0]], [3], 400, mu="1/2"),
        experiment([[0, 2]], [2], 1600, tau=4),
        experiment([[0, 1]], ["1/2"], 1000),  # small logits, where (42) is tightest
        experiment([[0, 1]], ["1e-3"], 1, delta="1/2"),
        experiment([[0, 1]], [40], 3),
    ],
    st.builds(
        lambda offset, width, N: experiment([[offset, 1]], [width], N),
        rationals(0, "1/10", 10),
        rationals("5/2", "7/2", 20),
        st.integers(110, 150),
    ),
)
# One offset for all rows, which is uniform on an interval.
CONTINUOUS = experiment([["1/10", 1]], [3], 120) | {
    "design": Bind(x, Uniform(0, Rational(1, 10)), Point(Fn((i, j), If(Eq(j, 0), x, W(i, j)))))
}
