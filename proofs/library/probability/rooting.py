"""A forest can be rooted: take its leaves off one by one, and hang them back on.

A rooting R is a table of three rows. The first gives each vertex a place: the number of the edge to its
parent, or for a root a place after the edges. The second row inverts the first, and the third holds depths.
"""

from functools import partial

from .notation import *
from .graphs import EDGE_SETS, FORESTS, LEAF, PRUNED, STEM, E, S, e, ends, forest, hangs, members, pruning, w
from .signs import in_cube

R, P = function("R", i, w), function("P", i, w)


def place(vertex: Any, table: Any = R) -> Any:
    return floor(table(1, vertex))


def occupant(position: Any, table: Any = R) -> Any:
    return floor(table(2, position))


def depth(vertex: Any, table: Any = R) -> Any:
    return floor(table(3, vertex))


def parent(vertex: Any, table: Any = R) -> Any:
    return sum(ends(place(vertex, table))) - vertex


def _levels(table: Any) -> list[Any]:
    """w is a root, or lies one level below the other end of its edge."""
    edge, level, above = place(w, table), depth(w, table), parent(w, table)
    below = [Or(*(Eq(end, w) for end in ends(edge))), within(above, n), Eq(level, depth(above, table) + 1)]
    return [level >= 0, Implies(edge > m, Eq(level, 0)), Implies(edge <= m, below)]


def _placed(table: Any) -> list[Any]:
    return [within(place(w, table), n), Eq(occupant(place(w, table), table), w)]


def _occupied(position: Any, table: Any = R) -> list[Any]:
    return [within(occupant(position, table), n), Eq(place(occupant(position, table), table), position)]


def _table(places: Any, occupants: Any, depths: Any) -> Any:
    return Fn((i, w), If(Eq(i, 1), places, If(Eq(i, 2), occupants, depths)))


def _is(entry: Any, table: Any) -> Any:
    """One step of a recursion, for all entries at once."""
    return extensional(Fn((i, w), entry), table, (i, w), unfold(entry))


_IN_TREE = [*_placed(R), *_levels(R)]
rooted = define(
    "def-rooted",
    "R chooses a root in each component, and pairs each other vertex with the edge towards its root",
    "rooted",
    (n, m, E, R),
    [m >= 0, m <= n, ForAll(w, within(w, n), _IN_TREE), ForAll(k, within(k, n), _occupied(k))],
)
_paired = Implies(place(w) <= m, [place(w) >= 1, Eq(S(place(w)), 1), Eq(occupant(place(w)), w)])
_hung = define(
    "def-hung",
    "The same for the edges in S, at vertex w and at edge w, but that roots may share a place",
    "hung",
    (n, m, E, S, R, w),
    [Implies(within(w, n), [_paired, *_levels(R)]), Implies([within(w, m), Eq(S(w), 1)], _occupied(w))],
)


def _attached(table: Any, vertex: Any = LEAF, edge: Any = STEM) -> Any:
    return _table(
        If(Eq(w, vertex), edge, place(w, table)),
        If(Eq(w, edge), vertex, occupant(w, table)),
        If(Eq(w, vertex), depth(sum(ends(edge)) - vertex, table) + 1, depth(w, table)),
    )


_BARE = _table(m + 1, 0, 0)
_grown = define(
    "def-grown",
    "Entry (i, w) of the table for a set S of k edges",
    "grown",
    (k, n, m, E, S, i, w),
    lambda grown: If(k <= 0, _BARE(i, w), _attached(Fn((i, w), grown(k - 1, n, m, E, PRUNED, i, w)))(i, w)),
)
_entry, _SMALLER = _grown(k, n, m, E, S, i, w), Fn((i, w), _grown(k - 1, n, m, E, PRUNED, i, w))
_other_end, _without = sum(ends(k)) - t, partial(_hung, n, m, E, updated(S, k, -1), R)
_attaching = step(
    "lib-leaf-attached",
    "A leaf may be hung below the other end of its edge",
    given=[*hangs(t, k), within(_other_end, n), ForAll(j, [], _without(j))],
    states=_hung(n, m, E, S, _attached(R, t, k), w),
    instances=Instances([EDGE_SETS.examples[1] | {"t": 2, "R": _BARE, "w": vertex} for vertex in (1, 2)]),
    by=lambda: [
        have(depth(_other_end) >= 0, unfold(_without(_other_end))),
        have(
            Implies([within(w, m), Eq(S(w), 1), Ne(w, k)], Ne(occupant(w), t)),
            have(_occupied(w), unfold(_without(w))),
            have(Or(*(Eq(end, occupant(w)) for end in ends(w))), unfold(_without(occupant(w)))),
        ),
        unfold(_without(w), _attaching.states),
    ],
)
_growing = step(
    "lib-forest-grown",
    "So every set of edges of a forest can be hung from roots",
    given=[forest(n, m, E), k >= 0, in_cube(m, S), Eq(members(S), k)],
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
                use(pruning),
                have([within(end, n) for end in ends(STEM)], unfold(forest)),
                have(ForAll(t, [], _hung(n, m, E, PRUNED, _SMALLER, t)), at(PRUNED)),
                use(_attaching, t=LEAF, k=STEM, R=_SMALLER, w=j),
            ),
            generalising=[S, j],
        ),
    ],
)

_is_front = Implies(w <= k, Eq(occupant(w, P), occupant(w)))
_ordered = define(
    "def-ordered",
    "At w, P is an order of the vertices that starts with the first k occupants of R, and has its depths",
    "ordered",
    (k, n, R, P, w),
    [k <= n, Implies(within(w, n), [*_placed(P), *_occupied(w, P), _is_front, Eq(depth(w, P), depth(w))])],
)


def _advanced(table: Any) -> Any:
    """The lower end of edge k moves up to place k, and those that it passes move back by one."""
    old, own = place(occupant(k), table), place(w, table)
    return _table(
        If(Eq(own, old), k, If([k <= own, own < old], own + 1, own)),
        If(Eq(w, k), occupant(k), If([k < w, w <= old], occupant(w - 1, table), occupant(w, table))),
        depth(w),
    )


_UNMOVED = _table(w, w, depth(w))
_queue = define(
    "def-queue",
    "Entry (i, w) of the table in which the lower ends of the first k edges have their places",
    "queue",
    (k, R, i, w),
    lambda queue: If(k <= 0, _UNMOVED(i, w), _advanced(Fn((i, w), queue(k - 1, R, i, w)))(i, w)),
)
_QUEUE, _EARLIER = (Fn((i, w), _queue(count, R, i, w)) for count in (k, k - 1))
_DISTINCT = ForAll(e, within(e, m), _occupied(e))
_FRONT = {"n": 3, "m": 2, "k": 1, "R": [[2, 3, 1], [3, 1], [1, 0, 1]], "P": _UNMOVED}
_QUEUES = Instances([_FRONT | {"w": vertex, "j": vertex} for vertex in (1, 2, 3)])
_old, _before = place(occupant(k), P), partial(_ordered, k - 1, n, R, P)
_advancing = step(
    "lib-queue-advanced",
    "One more of several distinct vertices may be moved to the front",
    given=[within(k, m), _DISTINCT, ForAll(j, [], _before(j))],
    states=_ordered(k, n, R, _advanced(P), w),
    instances=_QUEUES,
    by=lambda: [
        have(_occupied(k)),
        have([within(_old, n), Eq(occupant(_old, P), occupant(k))], unfold(_before(occupant(k)))),
        have(k <= _old, unfold(_before(_old))),
        unfold(_before(w), _before(w - 1), _advancing.states),
    ],
)
_queueing = step(
    "lib-queue",
    "Distinct vertices are the start of an order of all vertices",
    given=[n >= 0, k >= 0, k <= m, _DISTINCT],
    states=_ordered(k, n, R, _QUEUE, j),
    instances=_QUEUES,
    by=lambda: [
        induction(
            k,
            0,
            when(k >= 1, use(_advancing, P=_EARLIER, w=j), _is(_queue(k, R, i, w), _advanced(_EARLIER))),
            when(
                k < 1,
                have(_ordered(k, n, R, _UNMOVED, j), unfold(_ordered)),
                _is(_queue(k, R, i, w), _UNMOVED),
            ),
            generalising=[j],
        )
    ],
)

_ALL = Fn(e, indicator(within(e, m)))
_TREES = Fn((i, w), _grown(m, n, m, E, _ALL, i, w))
_ORDER = Fn((i, w), _queue(m, _TREES, i, w))
rooting = define(
    "def-rooting",
    "The rooting that comes of taking off the last leaf again and again",
    "rooting",
    (n, m, E),
    _ORDER,
    note="The roots are the least vertices of the components, and take their places in order.",
)
_whole, _after = partial(_hung, n, m, E, _ALL, R), partial(_ordered, m, n, R, P)
_same_edge = Eq(place(w), place(w, P))
_joining = step(
    "lib-rooted-in-order",
    "Trees whose vertices are put in the order of their edges are a rooting",
    given=[m >= 0, ForAll(j, [], [_whole(j), _after(j)])],
    states=rooted(n, m, E, P),
    instances=Instances([each | {"R": _TREES, "P": _ORDER} for each in EDGE_SETS.examples[1:]]),
    by=lambda: [
        have(m <= n, unfold(_after(0))),
        have(
            ForAll(w, within(w, n), [*_placed(P), *_levels(P)]),
            have([*_placed(P), Eq(depth(w, P), depth(w))], unfold(_after(w))),
            have([_paired.xreplace({S: _ALL}), *_levels(R)], unfold(_whole(w))),
            have(Implies(place(w) <= m, _same_edge), unfold(_after(place(w)))),
            have(Implies(place(w, P) <= m, _same_edge), unfold(_after(place(w, P)), _whole(place(w, P)))),
            unfold(_after(parent(w))),
        ),
        have(ForAll(k, within(k, n), _occupied(k, P)), unfold(_after(k))),
        unfold(rooted),
    ],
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
        have(ForAll(j, [], _hung(n, m, E, _ALL, _TREES, j)), use(_growing, k=m, S=_ALL)),
        have(ForAll(j, within(j, m), _occupied(j, _TREES)), unfold(_hung(n, m, E, _ALL, _TREES, j))),
        have(ForAll(j, [], _ordered(m, n, _TREES, _ORDER, j)), use(_queueing, k=m, R=_TREES)),
        use(_joining, R=_TREES, P=_ORDER),
        unfold(rooting),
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
