"""A forest can be rooted: take its leaves off one by one, and hang them back on.

A rooting R is a table of three rows. The first gives each vertex a place: the number of the edge to its
parent, or for a root a place after the edges. The second row inverts the first, and the third holds depths.
"""

from functools import partial

from .notation import *
from . import graphs
from .graphs import EDGE_SETS, FORESTS, LEAF, PRUNED, STEM, E, S, e, ends, forest, hangs, members, w
from .signs import in_cube

R = function("R", i, w)


def place(vertex: Any, table: Any = R) -> Any:
    return floor(table(1, vertex))


def occupant(position: Any, table: Any = R) -> Any:
    return floor(table(2, position))


def depth(vertex: Any, table: Any = R) -> Any:
    return floor(table(3, vertex))


def parent(vertex: Any, table: Any = R) -> Any:
    return sum(ends(place(vertex, table))) - vertex


def _in_tree(has_parent: Any, is_root: Any) -> list[Any]:
    """w occupies its place, and is a root or lies one level below the other end of its edge."""
    is_end = Or(*(Eq(end, w) for end in ends(place(w))))
    below = [is_end, within(parent(w), n), Eq(depth(w), depth(parent(w)) + 1)]
    placed = [within(place(w), n), Eq(occupant(place(w)), w), depth(w) >= 0]
    return [*placed, Implies(is_root, Eq(depth(w), 0)), Implies(has_parent, below)]


def _occupied(position: Any) -> list[Any]:
    return [within(occupant(position), n), Eq(place(occupant(position)), position)]


def _table(places: Any, occupants: Any, depths: Any) -> Any:
    return Fn((i, w), If(Eq(i, 1), places, If(Eq(i, 2), occupants, depths)))


def _is(entry: Any, table: Any) -> Any:
    """One step of a recursion, for all entries at once."""
    return extensional(Fn((i, w), entry), table, (i, w), unfold(entry))


_IN_TREE = _in_tree(place(w) <= m, place(w) > m)
rooted = define(
    "def-rooted",
    "R chooses a root in each component, and pairs each other vertex with the edge towards its root",
    "rooted",
    (n, m, E, R),
    [m >= 0, m <= n, ForAll(w, within(w, n), _IN_TREE), ForAll(k, within(k, n), _occupied(k))],
    latex=r"{3} \text{{ roots the graph }} {2} \text{{ with }} {0} \text{{ vertices and }} {1} \text{{ "
    r"edges}}",
)
_on_edge = And(place(w) <= m, Eq(S(place(w)), 1))
_hung = define(
    "def-hung",
    "The same for the edges in S, at vertex w and at place w; the other places are those of roots",
    "hung",
    (n, m, E, S, R, w),
    Implies(within(w, n), [*_in_tree(_on_edge, Not(_on_edge)), *_occupied(w)]),
    latex=r"{4} \text{{ roots the edges }} {3} \text{{ at }} {5}",
    called="the rooting",
)


def _attached(table: Any, vertex: Any = LEAF, edge: Any = STEM) -> Any:
    """The vertex changes places with the root that is in the place of its edge."""
    old, root = place(vertex, table), occupant(edge, table)
    return _table(
        If(Eq(w, vertex), edge, If(Eq(w, root), old, place(w, table))),
        If(Eq(w, edge), vertex, If(Eq(w, old), root, occupant(w, table))),
        If(Eq(w, vertex), depth(sum(ends(edge)) - vertex, table) + 1, depth(w, table)),
    )


_BARE = _table(w, w, 0)
_grown = define(
    "def-grown",
    "Entry (i, w) of the table for a set S of k edges",
    "grown",
    (k, n, m, E, S, i, w),
    lambda grown: If(k <= 0, _BARE(i, w), _attached(Fn((i, w), grown(k - 1, n, m, E, PRUNED, i, w)))(i, w)),
    latex=r"R^{{({0})}}_{{{5},{6}}}\left({4}\right)",
)
_entry, _SMALLER = _grown(k, n, m, E, S, i, w), Fn((i, w), _grown(k - 1, n, m, E, PRUNED, i, w))
_other_end, _without = sum(ends(k)) - t, partial(_hung, n, m, E, updated(S, k, -1), R)
_attaching = step(
    "lib-leaf-attached",
    "A leaf may be hung below the other end of its edge",
    given=[m <= n, *hangs(t, k), within(_other_end, n), ForAll(j, [], _without(j))],
    states=_hung(n, m, E, S, _attached(R, t, k), w),
    instances=Instances([EDGE_SETS.examples[1] | {"t": 2, "R": _BARE, "w": vertex} for vertex in (1, 2)]),
    by=lambda: [
        have(_occupied(k), unfold(_without(k))),
        have([within(place(t), n), Eq(occupant(place(t)), t)], unfold(_without(t))),
        have(Or(place(t) > m, Ne(S(place(t)), 1), Eq(place(t), k)), unfold(_without(t))),
        have(depth(_other_end) >= 0, unfold(_without(_other_end))),
        unfold(_without(w), _attaching.states),
    ],
)
_growing = step(
    "lib-forest-grown",
    "So every set of edges of a forest can be hung from roots",
    given=[forest(n, m, E), m <= n, in_cube(m, S), Eq(members(S), k)],
    states=_hung(n, m, E, S, Fn((i, w), _entry), j),
    instances=Instances([each | {"j": 1} for each in EDGE_SETS.examples]),
    by=lambda: [
        have(Implies([within(j, m), Eq(S(j), 1)], Sum(e, j, j, 1) <= members(S)), termwise(e)),
        induction(
            k,
            0,
            when(k < 1, have(_hung(n, m, E, S, _BARE, j), unfold(_hung)), _is(_entry, _BARE)),
            when(
                k >= 1,
                _is(_entry, _attached(_SMALLER)),
                use(graphs.pruning),
                have([within(end, n) for end in ends(STEM)], unfold(forest)),
                have(ForAll(t, [], _hung(n, m, E, PRUNED, _SMALLER, t)), at(PRUNED)),
                use(_attaching, t=LEAF, k=STEM, R=_SMALLER, w=j),
            ),
            generalising=[S, j],
        ),
    ],
)

_ALL = Fn(e, indicator(within(e, m)))
_TREES = Fn((i, w), _grown(m, n, m, E, _ALL, i, w))
rooting = define(
    "def-rooting",
    "The rooting that comes of taking off the last leaf again and again",
    "rooting",
    (n, m, E),
    _TREES,
    latex=r"R^\star\left({2}\right)",
    note="The roots are the least vertices of the components.",
)
forest_has_roots = step(
    "cite-forest-rooting",
    "Each tree of a finite forest can be rooted",
    given=[forest(n, m, E)],
    states=rooted(n, m, E, rooting(n, m, E)),
    instances=EDGE_SETS,
    by=lambda: [
        have([n >= 0, m >= 0], unfold(forest)),
        have(in_cube(m, _ALL), unfold(in_cube)),
        have(Eq(members(_ALL), m), termwise(e)),
        have(m <= n, use(graphs.few_edges, k=m, S=_ALL), have(graphs.covered(_ALL) <= n, termwise(j))),
        have(
            ForAll(w, within(w, n), [*_IN_TREE, *_occupied(w)]).xreplace({R: _TREES}),
            use(_growing, k=m, S=_ALL, j=w),
            unfold(_hung),
        ),
        unfold(rooting, rooted),
    ],
)
in_tree = step(
    "lib-rooted-vertex",
    "A vertex is a root, or lies one level below its parent",
    given=[rooted(n, m, E, R), within(w, n)],
    states=_IN_TREE,
    instances=Instances([FORESTS[0] | {"R": rooting(n, m, E), "w": vertex} for vertex in (1, 2)]),
    by=lambda: [unfold(rooted), at(w)],
)
