"""Lemma C.1: the products along the edges of a forest are independent signs, by the bijection (97)."""

from functools import partial

from ...vocabulary.notation import *
from ...library.probability import rooting as trees
from ...library.probability.graphs import FORESTS, E, e, ends, forest, graph, w
from ...library.probability.notation import F, within
from ...library.probability.products import first, marginal
from ...library.probability.rooting import R, depth, in_tree, occupant, parent, place, rooted, rooting
from ...library.probability.signs import SIGN, W, bijection_keeps_uniform, in_cube, is_sign, undoes
from . import evaluators

_POINT = first(n, Fn(i, If(Eq(i, 2), -1, 1)))
_ROOTED = Instances([each | {"R": rooting(n, m, E), "U": _POINT, "h": 1, "w": 2} for each in FORESTS[:2]])
ROOTED = rooted(n, m, E, R)

products = define(
    "eq-96",
    "The product of the signs at the two ends of each edge",
    "W",
    (m, E, U),
    Fn(e, If(within(e, m), U(ends(e)[0]) * U(ends(e)[1]), 0)),
    evaluator=evaluators.products,
    instances=_ROOTED,
    latex=r"W^{{{1}}}\left({2}\right)",
)
encoded = define(
    "def-forest-code",
    "The edge products, followed by the signs of the roots",
    "encode",
    (n, m, E, R, U),
    Fn(k, If(within(k, n), If(k <= m, products(m, E, U)(k), U(occupant(k))), 0)),
    evaluator=evaluators.code,
    instances=_ROOTED,
    latex=r"\Phi_{{{3}}}\left({4}\right)",
)
along_path = define(
    "def-path-product",
    "The product of a code along the h edges from w to its root, and the sign of that root",
    "along",
    (h, w, E, R, W),
    lambda along: W(place(w)) * If(h <= 0, 1, along(h - 1, parent(w), E, R, W)),
    latex=r"\pi_{{{0}}}\left({1}; {4}\right)",
)
decoded = define(
    "def-forest-decode",
    "The vertex signs that a code gives",
    "decode",
    (n, E, R, W),
    Fn(w, If(within(w, n), along_path(depth(w), w, E, R, W), 0)),
    latex=r"\Psi_{{{2}}}\left({3}\right)",
)
_encode, _decode = partial(encoded, n, m, E, R), partial(decoded, n, E, R)


def _above(point: Any) -> Any:
    return If(place(w) <= m, point(parent(w)), 1)


one_edge = step(
    "aux-code-by-edge",
    "Encoding and decoding each multiply by the sign at the parent, if there is one",
    given=[ROOTED, within(w, n)],
    states=[Eq(_encode(U)(place(w)), U(w) * _above(U)), Eq(_decode(U)(w), U(place(w)) * _above(_decode(U)))],
    instances=_ROOTED,
    by=lambda: [
        use(in_tree),
        when(place(w) <= m, use(in_tree, w=parent(w))),
        unfold(encoded, products, decoded, along_path(depth(w), w, E, R, U)),
    ],
)
from_the_root = step(
    "aux-path-product",
    "A product of signs along a path is a sign, and edge products telescope to the sign of the vertex",
    given=[ROOTED, in_cube(n, U), within(w, n), h >= 0, Eq(depth(w), h)],
    states=[is_sign(_decode(U)(w)), Eq(_decode(_encode(U))(w), U(w))],
    instances=_ROOTED,
    by=lambda: [
        induction(
            h,
            0,
            *(use(in_tree), when(place(w) <= m, use(in_tree, w=parent(w)))),
            *(use(one_edge), use(one_edge, U=_encode(U))),
            have([is_sign(U(place(w))), is_sign(_above(U))], unfold(in_cube)),
            generalising=[w],
        )
    ],
)


def _at_each_place(statement: Any, point: Any) -> Any:
    """A statement about place i of the code of `point`, from the vertex in that place."""
    own, above = occupant(i), parent(occupant(i))
    return have(
        ForAll(i, within(i, n), statement),
        have([within(own, n), Eq(place(own), i)], unfold(rooted)),
        *(use(in_tree, w=own), use(one_edge, w=own), use(one_edge, w=own, U=point)),
        have([is_sign(point(own)), Implies(i <= m, is_sign(point(above)))], unfold(in_cube)),
    )


_BOTH_WAYS = [
    have(in_cube(n, U), unfold(in_cube, signs)),
    have(ForAll(w, within(w, n), from_the_root.states), use(in_tree), use(from_the_root, h=depth(w))),
    have(in_cube(n, _decode(U)), unfold(in_cube, decoded)),
    _at_each_place(is_sign(_encode(U)(i)), U),
    have(in_cube(n, _encode(U)), unfold(in_cube, encoded)),
    _at_each_place(Eq(_encode(_decode(U))(i), U(i)), _decode(U)),
]
_UNDONE = [undoes(n, _encode, _decode), undoes(n, _decode, _encode)]
bijection = step(
    "eq-97",
    "Vertex signs correspond one to one to edge products and root signs",
    given=[ROOTED],
    states=_UNDONE,
    instances=_ROOTED,
    by=lambda: [have(ForAll(U, Support(signs(n), U), [way.args[2] for way in _UNDONE]), *_BOTH_WAYS)],
    note="The two maps send the cube of n signs into itself, and each undoes the other.",
)

_OF_PRODUCTS, _roots = Mean(U, signs(n), F(products(m, E, U))), rooting(n, m, E)
_code = encoded(n, m, E, _roots, U)
_MAPS = {"forth": Fn((U, i), _code(i)), "back": Fn((U, i), decoded(n, E, _roots, U)(i))}
# With weights of distinct sizes it tells all points of the cube apart.
_PROBE = {"F": Fn(U, 1 / (1 + (x + Sum(i, 1, 5, U(i) / 2**i)) ** 2)), "x": 1}
_GRAPHS = [each | _PROBE for each in FORESTS]
_DRAWS = st.builds(lambda each, shift: each | {"x": shift}, st.sampled_from(_GRAPHS), rationals(-2, 2, 40))
_TRIANGLE = Instances([graph(3, (1, 2), (2, 3), (3, 1)) | _PROBE])
independent_products = result(
    "lem-C.1",
    "On a forest, the edge products of independent signs are independent signs",
    given=[forest(n, m, E)],
    states=Eq(_OF_PRODUCTS, Mean(W, signs(m), F(W))),
    instances=Instances(_GRAPHS, _DRAWS),
    twins=[Twin("the graph may have a cycle", given=[], instances=_TRIANGLE)],
    by=lambda: [
        use(trees.forest_has_roots),
        have([m >= 0, m <= n], unfold(rooted)),
        have(
            Eq(_OF_PRODUCTS, Mean(U, signs(n), F(first(m, _code)))),
            termwise(U, extensional(products(m, E, U), first(m, _code), i, unfold(encoded, products))),
        ),
        use(bijection, R=_roots),
        use(bijection_keeps_uniform, F=Fn(U, F(first(m, U))), **_MAPS),
        use(marginal, laws=Fn(j, SIGN)),
        unfold(signs),
    ],
    note="Two laws are equal when every function F has the same mean under both.",
)
