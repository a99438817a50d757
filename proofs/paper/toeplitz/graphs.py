"""Graphs on the vertices 1..n, whose edge e in 1..m joins E(e, 1) and E(e, 2). Forests and their roots."""

from itertools import combinations

from ...vocabulary.notation import *
from .evaluators import breadth_first, is_forest

e, w = symbols("e w", integer=True)
E, R = function("E", e, i), function("R", i, w)
S = sequence("S")


def within(index: Any, size: Any) -> Any:
    return And(Le(1, index), Le(index, size))


def ends(edge: Any, graph: Any = E) -> tuple[Any, Any]:
    return floor(graph(edge, 1)), floor(graph(edge, 2))


def degree(vertex: Any, count: Any = m, graph: Any = E) -> Any:
    """In the set of the edges at which S is 1."""
    return Sum(e, 1, count, sum(indicator(And(Eq(S(e), 1), Eq(end, vertex))) for end in ends(e, graph)))


# A rooting R is a table of three rows. The first gives each vertex its place in the image of (97): the edge
# to its parent, or for a root a place after the edges. The second row inverts the first.
def place(vertex: Any) -> Any:
    return floor(R(1, vertex))


def occupant(position: Any) -> Any:
    return floor(R(2, position))


def depth(vertex: Any) -> Any:
    return floor(R(3, vertex))


def parent(vertex: Any) -> Any:
    return sum(ends(place(vertex))) - vertex


def graph_instance(size: int, edges: list[Any]) -> dict[str, Any]:
    return {"n": size, "m": len(edges), "E": [list(edge) for edge in edges]}


@st.composite
def _forests(draw: Any) -> dict[str, Any]:
    order = draw(st.permutations(range(1, draw(st.integers(2, 5)) + 1)))
    links = [(order[at], order[draw(st.integers(0, at))]) for at in range(1, len(order))]
    edges = [draw(st.permutations(link)) for link in links if link[0] != link[1]]
    return graph_instance(len(order), draw(st.permutations(edges)))


def forests_with(**values: Any) -> Instances:
    """Small forests, with these values for the other variables."""
    return Instances([graph | values for graph in _FORESTS], _forests().map(lambda graph: graph | values))


_FORESTS = [graph_instance(5, [(2, 3), (1, 3), (5, 4)]), graph_instance(1, []), graph_instance(2, [(2, 1)])]
CYCLES = [
    graph_instance(3, [(1, 2), (2, 3), (3, 1)]),
    graph_instance(2, [(1, 2), (2, 1)]),
    graph_instance(2, [(2, 2)]),
]


_TRIPLES = [graph_instance(4, list(edges)) for edges in combinations(combinations(range(1, 5), 2), 3)]
forest = define(
    "def-forest",
    "The graph has no cycle",
    "forest",
    (n, m, E),
    [
        n >= 0,
        m >= 0,
        ForAll(e, within(e, m), [within(end, n) for end in ends(e)]),
        ForAll(
            S,
            Support(signs(m), S),
            Implies(Exists(e, [within(e, m), Eq(S(e), 1)]), Exists(w, [within(w, n), Eq(degree(w), 1)])),
        ),
    ],
    evaluator=is_forest,
    instances=Instances([*_FORESTS, *CYCLES, *_TRIPLES[:8]]),
    note="Every nonempty set of edges has a vertex of degree 1. A cycle has none, and a longest path in a "
    "set with no cycle ends in one.",
)
IN_TREE = [
    within(place(w), n),
    Eq(occupant(place(w)), w),
    depth(w) >= 0,
    Implies(place(w) > m, Eq(depth(w), 0)),
    Implies(
        place(w) <= m,
        [
            Or(*(Eq(end, w) for end in ends(place(w)))),
            within(parent(w), n),
            Eq(depth(w), depth(parent(w)) + 1),
        ],
    ),
]
OCCUPIED = [within(occupant(k), n), Eq(place(occupant(k)), k)]
rooted = define(
    "def-rooted",
    "R chooses a root in each component, and pairs each other vertex with the edge towards its root",
    "rooted",
    (n, m, E, R),
    [m >= 0, m <= n, ForAll(w, within(w, n), IN_TREE), ForAll(k, within(k, n), OCCUPIED)],
)
rooting = primitive(
    "def-rooting",
    "The rooting that a breadth-first search from the least vertex of each component finds",
    "rooting",
    (n, m, E),
    R,
    evaluator=breadth_first,
)
