"""Closed convex sets, and the projection on one in the norm of a positive definite matrix."""

from ..matrices import forms
from ..matrices.elimination import solved
from ..matrices.inverses import inverse_theorem
from ..matrices.notation import *
from ..reals.limits import arbitrarily_small
from .minima import K, argmin, box_is_closed, coercive, fall, is_limit, lipschitz, weierstrass
from .regions import Cube, Diamond, is_region


def between(left: Any, right: Any) -> Any:
    return Fn(i, (1 - s) * left(i) + s * right(i))


def is_convex(region: Any) -> Any:
    return ForAll(
        (v, w, s), [Eq(region(v), 1), Eq(region(w), 1), s >= 0, s <= 1], Eq(region(between(v, w)), 1)
    )


def _distance(one: Any, other: Any) -> Any:
    return quadratic(n, H, minus(one, other))


def _projection(region: Any, size: int, matrix: Any, target: Any) -> Any:
    return region.projection(matrix, target) if is_region(region, size) else NotImplemented


closed_convex = define(
    "def-closed-convex",
    "A set of vectors of dimension n that holds its segments and its limit points",
    "closed_convex",
    (n, K),
    {"convex": is_convex(K), "closed": ForAll(w, is_limit(n, K, w), Eq(K(w), 1))},
    evaluator=lambda size, region: is_region(region, size) or NotImplemented,
    latex=r"{1} \text{{ is closed and convex in }} \mathbb{{R}}^{{{0}}}",
    note="Limits are taken in the first n coordinates, so membership depends on no others.",
)


def in_cube(size: Any, vector: Any) -> Any:
    return coordinatewise(size, Le(Abs(vector(j)), 1))


cube = define(
    "def-unit-cube",
    "The cube of side 2 about 0, in dimension n",
    "cube",
    (n,),
    Fn(v, indicator(in_cube(n, v))),
    evaluator=Cube,
    latex=r"[-1, 1]^{{{0}}}",
)
diamond = define(
    "def-unit-diamond",
    "The unit ball of the 1-norm in dimension n",
    "diamond",
    (n,),
    Fn(v, indicator(Le(Sum(j, 1, n, Abs(v(j))), 1))),
    evaluator=Diamond,
    latex=r"B_1^{{{0}}}",
)
cube_member = step(
    "lib-cube-member",
    "A vector is in the cube exactly when no coordinate exceeds 1 in size",
    states=[Implies(Eq(cube(n)(v), 1), in_cube(n, v)), Implies(in_cube(n, v), Eq(cube(n)(v), 1))],
    instances=Instances([{"n": 2, "v": [1, "-1/2"]}]),
    by=lambda: [unfold(cube)],
)
cube_closed_convex = step(
    "lib-cube-closed-convex",
    "The cube is closed and convex",
    states=closed_convex(n, cube(n)),
    instances=Instances([{"n": size} for size in (2, 0, 1)]),
    by=lambda: [
        unfold(closed_convex),
        have(is_convex(cube(n)), *(use(cube_member, v=each) for each in (v, w, between(v, w)))),
        box_is_closed(cube(n), Fn(j, 1), cube, use(cube_member)),
    ],
)

_TO_W = Fn(v, _distance(v, w))
projection = define(
    "def-projection",
    "The point nearest to w of a nonempty closed convex set K, in the metric of a positive definite H",
    "project",
    (K, n, H, w),
    argmin(_TO_W, K),
    evaluator=_projection,
    latex=r"\Pi_{{{0}}}^{{{2}}}\left({3}\right)",
    called="the metric in dimension",
    note="For another K or H, as on the empty set, it is some vector.",
)
_SETS = Instances(
    [
        example | {"K": region(n), "u": ["1/2", "-1/4"]}
        for example in MATRICES.examples[:3]
        for region in (cube, diamond)
    ]
)


def _tangent(point: Any, image: Any) -> list[Any]:
    return [
        use(forms.shifted_form, a=1, M=H, v=minus(v, w), u=point, g=image),
        use(forms.definite_form, M=H, v=minus(minus(v, w), point)),
    ]


def _reach(sign: int, index: Any) -> Any:
    return sign * w(index) + sign * solved(n, H, unit(index, sign))(index) / 2


def _one_side(sign: int) -> Any:
    image = unit(t, sign)
    return have(
        sign * v(t) <= _reach(sign, t) + _TO_W(v) / 2,
        use(inverse_theorem, g=image),
        *_tangent(solved(n, H, image), image),
        *(use(forms.unit_reading, a=sign, v=each) for each in (minus(v, w), solved(n, H, image))),
    )


_SLACK = Fn(j, Max(_reach(1, j), _reach(-1, j)))
_RATES, _slope = Fn((u, j), 2 * Abs(times(n, H, minus(u, w))(j))), times(n, H, minus(g, w))


def _lipschitz() -> list[Any]:
    """The squared distance falls no faster than its gradient says."""
    change = 2 * dot(n, _slope, minus(g, w)) - 2 * dot(n, _slope, minus(v, w))
    falls = have(
        ForAll((g, v), [], _TO_W(g) - _TO_W(v) <= fall(_RATES, g)),
        *_tangent(minus(g, w), _slope),
        use(forms.form_as_dot, M=H, v=minus(g, w), g=_slope),
        have(change <= fall(_RATES, g), unfold(dot), termwise(j)),
    )
    return [falls, unfold(lipschitz)]


def _coercive() -> list[Any]:
    confined = ForAll(t, [t >= 1, t <= n], Le(Abs(v(t)), _SLACK(t) + _TO_W(v)))
    return [
        have(ForAll(v, [], _TO_W(v) >= 0), use(forms.definite_form, M=H, v=minus(v, w))),
        have(ForAll(v, [], confined), _one_side(1), _one_side(-1)),
        unfold(coercive, closed_convex),
    ]


_nearest, _GIVEN = projection(K, n, H, w), [n >= 0, positive_definite(n, H), closed_convex(n, K), Eq(K(u), 1)]
is_nearest = step(
    "lib-projection-nearest",
    "The projection lies in the set, and no point of the set is nearer",
    given=_GIVEN,
    states=[Eq(K(_nearest), 1), _distance(_nearest, w) <= _distance(u, w)],
    instances=_SETS,
    by=lambda: [
        use(forms.definite_form, M=H, v=u),
        have(lipschitz(_TO_W, _RATES, n), *_lipschitz()),
        have(coercive(_TO_W, K, n, 0, _SLACK), *_coercive()),
        use(weierstrass, f=_TO_W, G=_RATES, c=0, g=_SLACK, rival=u),
        unfold(projection),
    ],
)

_moved, _gain, _apart = between(_nearest, u), _distance(w, u) - _distance(_nearest, w), _distance(_nearest, u)
_on_segment = Eq(_distance(_moved, w) - _distance(_nearest, w), s * (_gain - (1 - s) * _apart))
projection_theorem = step(
    "cite-projection",
    "The projection on a closed convex set lies in it, and moves no farther from any of its points",
    given=_GIVEN,
    states=[Eq(K(_nearest), 1), _apart <= _distance(w, u)],
    instances=_SETS,
    by=lambda: [
        use(is_nearest),
        have(_apart >= 0, use(forms.definite_form, M=H, v=minus(_nearest, u))),
        have(
            ForAll(s, s > 0, _apart - _gain <= _apart * s),
            when(
                s <= 1,
                have(Eq(K(_moved), 1), unfold(closed_convex), at(_nearest, u, s)),
                use(is_nearest, u=_moved),
                have(_on_segment, unfold(quadratic), termwise((i, k))),
            ),
            have(Eq(_distance(w, u), _distance(u, w)), unfold(quadratic), termwise((i, k))),
        ),
        use(arbitrarily_small, x=_apart - _gain, c=_apart),
        use(forms.definite_form, M=H, v=minus(_nearest, w)),
    ],
)
