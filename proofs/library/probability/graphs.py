"""Graphs on the vertices 1..n, whose edge e in 1..m joins E(e, 1) and E(e, 2). Forests, and their leaves."""

from .notation import *
from .signs import in_cube, signs

e, w = symbols("e w", integer=True)
E, S = function("E", e, i), sequence("S")  # a set of edges is a sequence S of signs, 1 on its members


def ends(edge: Any, graph: Any = E) -> tuple[Any, Any]:
    return floor(graph(edge, 1)), floor(graph(edge, 2))


def _touches(edge: Any, vertex: Any, graph: Any = E) -> Any:
    return sum(indicator(And(Eq(S(edge), 1), Eq(end, vertex))) for end in ends(edge, graph))


def degree(vertex: Any, count: Any = m, graph: Any = E) -> Any:
    return Sum(e, 1, count, _touches(e, vertex, graph))


def has_edge(count: Any = m) -> Any:
    return Exists(e, [within(e, count), Eq(S(e), 1)])


def has_leaf(size: Any = n, count: Any = m, graph: Any = E) -> Any:
    return Exists(w, [within(w, size), Eq(degree(w, count, graph), 1)])


def members(edges: Any) -> Any:
    return Sum(e, 1, m, indicator(Eq(edges(e), 1)))


def graph(size: int, *edges: tuple[int, int]) -> dict[str, Any]:
    return {"n": size, "m": len(edges), "E": [list(edge) for edge in edges]}


FORESTS = [graph(5, (2, 3), (1, 3), (5, 4)), graph(2, (2, 1)), graph(4, (1, 2), (3, 1), (1, 4)), graph(1)]
forest = define(
    "def-forest",
    "The graph has no cycle",
    "forest",
    (n, m, E),
    {
        "vertices": n >= 0,
        "edges": m >= 0,
        "ends": ForAll(e, within(e, m), [within(end, n) for end in ends(e)]),
        "acyclic": ForAll(S, Support(signs(m), S), Implies(has_edge(), has_leaf())),
    },
    latex=r"{2} \text{{ is a forest with }} {0} \text{{ vertices and }} {1} \text{{ edges}}",
    note="Every nonempty set of edges has a vertex of degree 1. A cycle has none, and a longest path in a "
    "set with no cycle ends in one.",
)
leaf = define(
    "def-leaf",
    "The last vertex of degree 1",
    "leaf",
    (n, m, E, S),
    Largest(w, n, Eq(degree(w), 1)),
    latex=r"w^\star\left({3}\right)",
)
stem = define(
    "def-stem",
    "The last edge at a vertex",
    "stem",
    (w, m, E, S),
    Largest(e, m, _touches(e, w) > 0),
    latex=r"e^\star\left({0}, {3}\right)",
)


def hangs(vertex: Any, edge: Any) -> list[Any]:
    """The edge is the only one of S at the vertex, and is no loop."""
    others = ForAll(j, [within(j, m), Eq(S(j), 1), Ne(j, edge)], [Ne(end, vertex) for end in ends(j)])
    is_end = Or(*(Eq(end, vertex) for end in ends(edge)))
    return [within(vertex, n), within(edge, m), Eq(S(edge), 1), is_end, Ne(*ends(edge)), others]


EDGE_SETS = Instances([each | {"S": [1] * each["m"], "w": 2, "k": each["m"]} for each in FORESTS])
_stem = stem(w, m, E, S)


def _at_edge(edge: Any) -> Any:
    return Sum(e, edge, edge, _touches(edge, w))


_one_edge = step(
    "lib-degree-one",
    "A vertex of degree 1 has one edge",
    given=[within(w, n), Eq(degree(w), 1)],
    states=hangs(w, _stem),
    instances=EDGE_SETS,
    by=lambda: [
        have(
            [within(_stem, m), _touches(_stem, w) > 0],
            unfold(stem),
            largest(_stem),
            when(_stem < 1, have(degree(w) <= 0, termwise(e))),
        ),
        have(_at_edge(_stem) <= degree(w), termwise(e)),
        have(hangs(w, _stem)[-1], have(_at_edge(j) + _at_edge(_stem) <= degree(w), termwise(e))),
    ],
)

LEAF = leaf(n, m, E, S)
STEM = stem(LEAF, m, E, S)
PRUNED = updated(S, STEM, -1)
shorthand("S^{-}", PRUNED)
pruning = step(
    "lib-forest-leaf",
    "A nonempty set of edges of a forest has a leaf, without which one edge fewer remains",
    given=[forest(n, m, E), in_cube(m, S), members(S) >= 1],
    states=[*hangs(LEAF, STEM), Eq(degree(LEAF), 1), in_cube(m, PRUNED), Eq(members(PRUNED), members(S) - 1)],
    instances=EDGE_SETS,
    by=lambda: [
        have(has_edge(), when(Not(has_edge()), have(members(S) <= 0, termwise(e)))),
        have(has_leaf(), have(Support(signs(m), S), unfold(signs, in_cube)), unfold(forest), at(S)),
        have([within(LEAF, n), Eq(degree(LEAF), 1)], unfold(leaf), largest(LEAF)),
        use(_one_edge, w=LEAF),
        have(in_cube(m, PRUNED), unfold(in_cube)),
        have(Eq(members(PRUNED) + Sum(e, STEM, STEM, 1), members(S)), termwise(e)),
    ],
)


def covered(edges: Any) -> Any:
    return Sum(w, 1, n, indicator(degree(w).xreplace({S: edges}) > 0))


def _one_edge_more() -> list[Any]:
    left, lost = degree(j).xreplace({S: PRUNED}), Sum(e, STEM, STEM, _touches(e, j))
    by_vertex = termwise(j, have(Eq(left + lost, degree(j)), termwise(e)), peel(lost))
    return [use(pruning), at(PRUNED), have(covered(PRUNED) + Sum(w, LEAF, LEAF, 1) <= covered(S), by_vertex)]


few_edges = step(
    "lib-forest-edges",
    "A set of k edges of a forest touches at least k vertices",
    given=[forest(n, m, E), in_cube(m, S), Eq(members(S), k)],
    states=k <= covered(S),
    instances=EDGE_SETS,
    by=lambda: [induction(k, 0, when(k >= 1, *_one_edge_more()), generalising=[S])],
)
