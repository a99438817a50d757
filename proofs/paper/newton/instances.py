"""Small runs of online Newton. Starts lie on or near the faces of the cube, so that the projection acts."""

from fractions import Fraction

from .notation import *


def run_instance(features: list[Any], marks: list[int], start: list[Any], rival: list[Any]) -> dict[str, Any]:
    """A run in the cube with the least B, and matrices and vectors of its dimension."""
    rows = [[Fraction(entry) for entry in line] for line in features]
    bound = max(sum(map(abs, line)) for line in rows) or 1
    run = {"K": cube(d), "d": len(start), "B": bound, "u_1": start, "X": rows, "Y": marks, "T": len(rows)}
    vectors = {"u": rival, "v": start, "w": rows[-1], "g": rows[0], "feature": rows[0], "y": marks[0]}
    matrices = {"H": design(c, T, X), "M": design(c, T - 1, X), "c": Fraction(1, 2)}
    return {**run, **vectors, **matrices, "t": len(rows), "i": 1, "k": len(start)}


@st.composite
def _runs(draw: Any) -> dict[str, Any]:
    size, horizon = draw(st.sampled_from([(2, 3), (2, 2), (3, 3), (1, 2), (2, 4), (1, 1)]))
    reach = draw(st.sampled_from([1, 2, Fraction(1, 4), 4]))
    random = draw(st.randoms(use_true_random=True))

    def vector(limit: Any) -> list[Any]:
        return [limit * Fraction(max(-8, min(8, random.randint(-11, 11))), 8) for _ in range(size)]

    features = [vector(reach) for _ in range(horizon)]
    return run_instance(features, [random.randint(0, 1) for _ in features], vector(1), vector(1))


_THREE_ROWS = [[2, 1, -1], [1, -2, 1], [1, 1, 2]]
RUNS = Instances(
    [
        run_instance([[1, "1/2"], ["1/2", -1], [1, 1]], [1, 0, 1], [1, "-1/2"], ["1/4", 1]),
        run_instance(_THREE_ROWS, [1, 1, 0], [1, 0, "-7/8"], ["1/2", -1, "1/4"]),
        run_instance([["1/2"]], [1], [0], [1]),
        run_instance([["1e-3", "2e-3"], ["1e-3", "-1e-3"]], [1, 0], [0, 0], [1, 1]),
        run_instance([[10, 10], [10, -5]], [0, 1], ["1/2", "1/4"], [-1, -1]),
    ],
    _runs(),
)

# The ball of the 1-norm allows a smaller B than the cube. The projection meets an edge and a vertex.
IN_DIAMOND = {"K": diamond(d), "B": 1}
DIAMOND_RUNS = [
    run_instance([[1, "1/2"], ["1/2", -1], [1, 1]], [1, 0, 1], ["1/2", "1/2"], [0, 1]) | IN_DIAMOND,
    run_instance(_THREE_ROWS, [1, 1, 0], [1, 0, 0], ["1/2", 0, "-1/2"]) | IN_DIAMOND | {"B": 2},
]
