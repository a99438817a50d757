"""Edge products on a forest: the map (97) behind Lemma C.1. Vertices are 0, ..., size - 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.model.law import sign_patterns

Edges = Sequence[tuple[int, int]]
Signs = NDArray[np.int64]


def roots(size: int, edges: Edges) -> list[int]:
    """The least vertex of each connected component."""
    label = list(range(size))
    for edge in edges:
        if not all(0 <= vertex < size for vertex in edge):
            raise InputError(f"the edge {edge} must join vertices from 0 to {size - 1}")
        kept, merged = sorted(label[vertex] for vertex in edge)
        label = [kept if old == merged else old for old in label]
    return sorted(set(label))


def is_forest(size: int, edges: Edges) -> bool:
    """Whether the graph has no cycle, that is, whether every edge joins two components."""
    return len(edges) + len(roots(size, edges)) == size


def edge_products(signs: Signs, edges: Edges) -> Signs:
    """W_vw = U_v U_w of (96), along the last axis of `signs`."""
    ends = np.array(edges, dtype=np.int64).reshape(-1, 2)
    return signs[..., ends[:, 0]] * signs[..., ends[:, 1]]


def encode(signs: Signs, edges: Edges) -> Signs:
    """The map (97): the signs of the roots, then the edge products."""
    return np.concatenate([signs[..., roots(signs.shape[-1], edges)], edge_products(signs, edges)], axis=-1)


def decode(code: Signs, size: int, edges: Edges) -> Signs:
    """The vertex signs, recovered by multiplying edge products outward from each root."""
    starts = roots(size, edges)
    known = {root: code[..., place] for place, root in enumerate(starts)}
    while len(known) < size:
        for place, (v, w) in enumerate(edges, len(starts)):
            if (v in known) != (w in known):
                old, new = (v, w) if v in known else (w, v)
                known[new] = known[old] * code[..., place]
    return np.stack([known[vertex] for vertex in range(size)], axis=-1)


def is_bijection(size: int, edges: Edges) -> bool:
    """Whether (97) reaches every pattern of root signs and edge products exactly once."""
    return bool(np.all(_tally(encode(sign_patterns(size), edges)) == 1))


def products_are_independent(size: int, edges: Edges) -> bool:
    """Whether every pattern of the edge products (96) is equally likely under fair vertex signs."""
    counts = _tally(edge_products(sign_patterns(size), edges))
    return bool(np.all(counts == counts[0]))


def lag_graph(N: int, d: int) -> tuple[int, Edges]:
    """The size and the edges {s, s + d} of the graph behind the Gram entry (99)."""
    return N + d, [(s, s + d) for s in range(N)]


def _tally(patterns: Signs) -> NDArray[np.int64]:
    """How often each pattern of signs occurs. A last 0 stands for them all if some must be missing."""
    rows, width = patterns.shape
    if 2**width > rows:
        return np.array([1, 0])
    return np.bincount((patterns > 0) @ (1 << np.arange(width)), minlength=2**width)
