"""Lemma C.1: the products along the edges of a forest are independent signs, by the bijection (97)."""

from ...vocabulary.notation import *
from ...library.probability.products import first, marginal
from ...library.probability.signs import SIGN, bijection_keeps_uniform, in_cube, is_sign, undoes
from . import evaluators
from .cited import forest_has_roots
from .cube import WEIGHTS, W, f
from .graphs import (
    CYCLES,
    IN_TREE,
    OCCUPIED,
    E,
    R,
    depth,
    e,
    ends,
    forest,
    forests_with,
    occupant,
    parent,
    place,
    rooted,
    rooting,
    w,
    within,
)

_POINT = Fn(i, If(within(i, n), If(Eq(i, 2), -1, 1), 0))
_ROOTED = forests_with(R=rooting(n, m, E), U=_POINT, W=_POINT, h=1, w=2, k=1)
ROOTED = rooted(n, m, E, R)

products = define(
    "eq-96",
    "The product of the signs at the two ends of each edge",
    "W",
    (m, E, U),
    Fn(e, If(within(e, m), U(ends(e)[0]) * U(ends(e)[1]), 0)),
    evaluator=evaluators.products,
    instances=_ROOTED,
)
encoded = define(
    "def-forest-code",
    "The edge products, followed by the signs of the roots",
    "encode",
    (n, m, E, R, U),
    Fn(k, If(within(k, n), If(k <= m, products(m, E, U)(k), U(occupant(k))), 0)),
    evaluator=evaluators.code,
    instances=_ROOTED,
)
along_path = define(
    "def-path-product",
    "The product of a code along the h edges from w to its root, and the sign of that root",
    "along",
    (h, w, E, R, W),
    lambda along: W(place(w)) * If(h <= 0, 1, along(h - 1, parent(w), E, R, W)),
)
decoded = define(
    "def-forest-decode",
    "The vertex signs that a code gives",
    "decode",
    (n, E, R, W),
    Fn(w, If(within(w, n), along_path(depth(w), w, E, R, W), 0)),
    evaluator=evaluators.vertex_signs,
    instances=_ROOTED,
)


def _encode(point: Any) -> Any:
    return encoded(n, m, E, R, point)


def _decode(code: Any) -> Any:
    return decoded(n, E, R, code)


in_tree = step(
    "aux-rooted-vertex",
    "A vertex is a root, or lies one level below its parent",
    given=[ROOTED, within(w, n)],
    states=IN_TREE,
    instances=_ROOTED,
    by=lambda: [unfold(rooted), at(w)],
)


def _level_by_level(claim: Any, code: Any, *rules: Any) -> list[Any]:
    """Induction on the depth h, for a claim about the path product of `code` at each vertex w."""
    here = [use(in_tree), unfold(along_path(h, w, E, R, code)), at(parent(w), place(w)), *rules]
    return [induction(h, 0, have(claim, *here))]


_AT_DEPTH = [within(w, n), Eq(depth(w), h)]
_IS_SIGN = ForAll(w, _AT_DEPTH, is_sign(along_path(h, w, E, R, U)))
path_is_sign = step(
    "aux-path-product-sign",
    "A product of signs along a path is a sign",
    given=[ROOTED, in_cube(n, U), h >= 0],
    states=[_IS_SIGN],
    instances=_ROOTED,
    by=lambda: _level_by_level(_IS_SIGN, U, unfold(in_cube)),
)
_RECOVERS = ForAll(w, _AT_DEPTH, Eq(along_path(h, w, E, R, _encode(U)), U(w)))
path_recovers = step(
    "aux-path-product-recovers",
    "The edge products on the path from a root telescope to the sign of the vertex",
    given=[ROOTED, in_cube(n, U), h >= 0],
    states=[_RECOVERS],
    instances=_ROOTED,
    by=lambda: _level_by_level(
        _RECOVERS,
        _encode(U),
        have(
            Eq(_encode(U)(place(w)), If(place(w) <= m, U(w) * U(parent(w)), U(w))),
            unfold(encoded, products),
        ),
        when(place(w) <= m, use(in_tree, w=parent(w)), have(is_sign(U(parent(w))), unfold(in_cube))),
    ),
)

_child = occupant(k)
place_of_child = step(
    "aux-rooted-place",
    "Each place of the code belongs to a root, or to the edge from a vertex to its parent",
    given=[ROOTED, within(k, n)],
    states=[*OCCUPIED, Eq(_encode(U)(k), If(k <= m, U(_child) * U(parent(_child)), U(_child)))],
    instances=_ROOTED,
    by=lambda: [have(OCCUPIED, unfold(rooted)), use(in_tree, w=_child), unfold(encoded, products)],
)


def _code_is_signs() -> list[Any]:
    return [
        use(place_of_child, k=j),
        have(is_sign(U(occupant(j))), unfold(in_cube)),
        use(in_tree, w=occupant(j)),
        have(Implies(j <= m, is_sign(U(parent(occupant(j))))), unfold(in_cube)),
    ]


def _encoding_is_undone() -> list[Any]:
    recovered = [use(in_tree, w=i), use(path_recovers, h=depth(i)), unfold(decoded)]
    return [
        have(in_cube(n, U), unfold(in_cube, signs)),
        have(
            in_cube(n, _encode(U)),
            have(ForAll(j, within(j, n), is_sign(_encode(U)(j))), *_code_is_signs()),
            unfold(in_cube, encoded),
        ),
        have(ForAll(i, within(i, n), Eq(_decode(_encode(U))(i), U(i))), *recovered),
    ]


def _decoding_is_undone() -> list[Any]:
    child, above = occupant(i), parent(occupant(i))
    signed = [use(in_tree, w=j), use(path_is_sign, h=depth(j)), unfold(decoded)]
    return [
        have(in_cube(n, U), unfold(in_cube, signs)),
        have(ForAll(j, within(j, n), is_sign(_decode(U)(j))), *signed),
        have(in_cube(n, _decode(U)), unfold(in_cube, decoded)),
        have(
            ForAll(i, within(i, n), Eq(_encode(_decode(U))(i), U(i))),
            use(place_of_child, k=i, U=_decode(U)),
            use(in_tree, w=child),
            when(i <= m, use(in_tree, w=above), have(is_sign(_decode(U)(above)))),
            have(
                Eq(_decode(U)(child), U(i) * If(i <= m, _decode(U)(above), 1)),
                unfold(decoded, along_path(depth(child), child, E, R, U)),
            ),
        ),
    ]


_FORTH, _BACK = undoes(n, _encode, _decode), undoes(n, _decode, _encode)
bijection = step(
    "eq-97",
    "Vertex signs correspond one to one to edge products and root signs",
    given=[ROOTED],
    states=[_FORTH, _BACK],
    instances=_ROOTED,
    by=lambda: [have(_FORTH, *_encoding_is_undone()), have(_BACK, *_decoding_is_undone())],
    note="The two maps send the cube of n signs into itself, and each undoes the other.",
)

_OF_PRODUCTS = Mean(U, signs(n), f(products(m, E, U)))


def _through_the_code() -> list[Any]:
    roots = rooting(n, m, E)
    code = encoded(n, m, E, roots, U)
    maps = {"forth": Fn((U, i), code(i)), "back": Fn((U, i), decoded(n, E, roots, U)(i))}
    return [
        use(forest_has_roots),
        have([m >= 0, m <= n], unfold(rooted)),
        have(
            Eq(_OF_PRODUCTS, Mean(U, signs(n), f(first(m, code)))),
            termwise(U, extensional(products(m, E, U), first(m, code), i, unfold(encoded, products))),
        ),
        use(marginal, laws=Fn(j, SIGN), F=f),
        use(bijection, R=roots),
        use(bijection_keeps_uniform, F=Fn(U, f(first(m, U))), **maps),
        unfold(signs),
    ]


independent_products = result(
    "lem-C.1",
    "On a forest, the edge products of independent signs are independent signs",
    given=[forest(n, m, E)],
    states=Eq(_OF_PRODUCTS, Mean(W, signs(m), f(W))),
    instances=forests_with(**WEIGHTS),
    twins=[Twin("the graph may have a cycle", given=[], instances=Instances([CYCLES[0] | WEIGHTS]))],
    by=_through_the_code,
    note="Two laws are equal when every function f has the same mean under both.",
)
