"""The lexicographically first minimiser, and Weierstrass's theorem that it is one."""

from itertools import permutations

import numpy as np
from flint import fmpq

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.values import Table, Truth, at_most, indices, spot_checked

from ..matrices.notation import *
from ..reals.limits import arbitrarily_small
from .regions import Cube, is_region

K, f, G = letter(function("K", v), is_set=True), function("f", v), function("G", v, j)
r, rival, e = sequence("r"), letter(sequence("rival"), r"\tilde{v}"), symbols("e", real=True)


def _probes(size: int) -> list[Table]:
    return [
        Table(tuple(fmpq((3 * n * j) % 7 - 3, n) for j in indices(max(size, 0) + 1))) for n in range(1, 5)
    ]


def _is_lipschitz(function: Any, rates: Any, size: int) -> Assuming:
    def holds(one: Table, other: Table) -> Truth:
        allowed = sum(rates(one, j) * abs(one(j) - other(j)) for j in range(1, size + 1))
        return at_most(function(one) - function(other), allowed)

    return spot_checked(min(holds(*pair) for pair in permutations(_probes(size), 2)))


def _is_coercive(function: Any, region: Any, size: int, floor: Any, slack: Any) -> Any:
    def holds(point: Table) -> Truth:
        sides = [floor, *(abs(point(j)) - slack(j) for j in indices(size))]
        return min(at_most(side, function(point)) for side in sides)

    return spot_checked(min(map(holds, _probes(size)))) if is_region(region, size) else NotImplemented


def _descent(function: Any, sides: Any, size: int) -> list[Enclosure]:
    """For a strictly convex function. The error is the gap between descents from opposite corners."""
    from scipy.optimize import minimize

    def value(point: Any) -> float:
        return float(function(Table(tuple(fmpq(*x.as_integer_ratio()) for x in point))))

    box = np.array([float(side) / 2 for side in entries(sides, size)])
    if size < 1 or min(box) < 0:
        raise Unresolved("a box needs at least one side, and none that is negative")
    settings: dict[str, Any] = {"bounds": np.c_[-box, box], "options": {"ftol": 0, "gtol": 1e-9}}
    one, other = (minimize(value, start, jac="3-point", **settings).x for start in (box, -box))
    return [Enclosure.around(x, abs(x - y) + 1e-7 * half) for x, y, half in zip(one, other, box, strict=True)]


_LEAST, _HAS_LEAST = Inf(u, Eq(K(u), 1), f(u)), SupExists(u, Eq(K(u), 1), -f(u))


def _strays(index: Any, first: Any = None, point: Any = v) -> Any:
    return Sum(i, 1, index - 1, Abs((first or _first)(i, f, K) - point(i)))


def _near(index: Any, gap: Any, first: Any = None) -> Any:
    """v is within `gap` of being least, and of the limits of the coordinates before `index`."""
    return And(Eq(K(v), 1), f(v) - _LEAST + _strays(index, first) <= gap)


def _above(index: Any, level: Any, gap: Any, first: Any = None) -> Any:
    return ForAll(v, _near(index, gap, first), level <= v(index))


def _lower_limit(first: Any) -> Any:
    limit = Sup(a, Exists(e, [e > 0, _above(j, a, e, first)]), a)
    return If(_HAS_LEAST, If(SupExists(*limit.args), limit, 0), 0)


_first: Any = define(
    "def-first-coordinate",
    "The lower limit of v_j, as f(v) tends to its infimum on K and the earlier coordinates to their limits",
    "first",
    (j, f, K),
    _lower_limit,
    latex=r"v^\star_{{{0}}}\left({1}, {2}\right)",
    note="It is 0 where there is none, as for a coordinate on which neither f nor K depends.",
)
argmin = define(
    "def-first-minimiser",
    "The lexicographically first point of K at which f is least, if f is coercive on K and Lipschitz",
    "first_minimiser",
    (f, K),
    Fn(m, _first(m, f, K)),
    evaluator=lambda f, K: _descent(f, lambda _: 2, K.size) if isinstance(K, Cube) else NotImplemented,
    latex=r"\arg\min_{{{1}}} {0}",
    note="Elsewhere, as on an empty K or where f has no minimum, it is some vector.",
)
_approached = define(
    "def-approached",
    "Points of K come as near as one likes to being least, and to the limits before coordinate j",
    "approached",
    (f, K, j),
    ForAll(s, s > 0, Exists(v, _near(j, s))),
    latex=r"{0} \text{{ can be approached on }} {1} \text{{ before coordinate }} {2}",
)


def within(size: Any, point: Any, gap: Any) -> Any:
    """Each coordinate of v is within `gap` of that of the point."""
    return coordinatewise(size, Le(Abs(point(j) - v(j)), gap))


def is_limit(size: Any, region: Any, point: Any) -> Any:
    return ForAll(s, s > 0, Exists(v, [Eq(region(v), 1), within(size, point, s)]))


def fall(rates: Any, point: Any) -> Any:
    return Sum(j, 1, n, rates(point, j) * Abs(point(j) - v(j)))


lipschitz = define(
    "def-lipschitz",
    "f depends on n coordinates, and falls from w by at most G_j(w) for a unit of coordinate j",
    "lipschitz",
    (f, G, n),
    ForAll((w, v), [], f(w) - f(v) <= fall(G, w)),
    evaluator=_is_lipschitz,
    latex=r"{0} \text{{ is Lipschitz in }} {2} \text{{ coordinates, with rates }} {1}",
)
coercive = define(
    "def-coercive",
    "K is closed in dimension n, and on it f is at least c and at least each |v_j| − g_j",
    "coercive",
    (f, K, n, c, g),
    [
        ForAll(w, is_limit(n, K, w), Eq(K(w), 1)),
        ForAll(v, Eq(K(v), 1), [f(v) >= c, coordinatewise(n, Le(Abs(v(j)), g(j) + f(v)))]),
    ],
    evaluator=_is_coercive,
    latex=r"{0} \text{{ is coercive on }} {1} \text{{ in dimension }} {2} \text{{, with floor }} {3} "
    r"\text{{ and slack }} {4}",
)
_limit, _reach = Sup(a, Exists(e, [e > 0, _above(k, a, e)]), a), g(k) + f(u) + 1


def _some_point(index: Any, gap: Any) -> Any:
    known = _approached(f, K, index)
    return obtain(v, _near(index, gap), have(known), unfold(known), at(gap))


def _at_most(bound: Any, *rules: Any) -> Any:
    return bounded(_limit, bound, -_reach, a, obtain(e, [e > 0, _above(k, a, e)]), *rules)


def _has_limit() -> list[Any]:
    """Coordinate k has a lower limit, since points that are nearly least are bounded."""
    confined = ForAll(v, _near(k, 1), [-_reach <= v(k), v(k) <= _reach])
    return [
        have(
            confined, have(_strays(k) >= 0, termwise(i)), have(Le(Abs(v(k)), g(k) + f(v)), unfold(coercive))
        ),
        have(Exists(e, [e > 0, _above(k, -_reach, e)]), have(_above(k, -_reach, 1)), at(1)),
        _at_most(_reach, _some_point(k, Min(e, 1))),
        have(
            Eq(_first(k, f, K), _limit), have([_HAS_LEAST, SupExists(*_limit.args)]), unfold(_first(k, f, K))
        ),
    ]


def _next_coordinate() -> list[Any]:
    """Points that are near enough are hardly below the lower limit, and some are hardly above it."""
    low, high, gap = _limit - s / 2, _limit + s / 2, Min(s / 2, z)
    from_below = Exists(z, [z > 0, _above(k, low, z)])
    too_high = have(Not(_above(k, low, e)), because(Not(from_below), e > 0))
    return [
        *_has_limit(),
        have(Not(Exists(e, [e > 0, _above(k, high, e)])), at(high)),
        have(from_below, when(Not(from_below), _at_most(low, too_high))),
        obtain(z, from_below.args[1]),
        obtain(v, [_near(k, gap), v(k) < high], have(Not(_above(k, high, gap)), at(gap))),
        have(_near(k + 1, s), peel(_strays(k + 1))),
    ]


def _approach(index: Any, *rules: Any) -> list[Any]:
    return [have(ForAll(s, s > 0, Exists(v, _near(index, s))), *rules), unfold(_approached(f, K, index))]


def _attained() -> list[Any]:
    point, strays = argmin(f, K), _strays(n + 1)
    rate, step = Sum(j, 1, n, Abs(G(point, j))), _approach(k + 1, *_next_coordinate())
    start = when(Not(Exists(v, _near(1, s))), bounded(_LEAST, _LEAST + s, u, v))
    close = [
        _some_point(n + 1, s),
        have([strays >= 0, strays <= s], have(strays >= 0, termwise(i))),
        have(within(n, point, s), have(Le(Abs(point(j) - v(j)), strays), termwise(i))),
    ]
    falls = ("<=", fall(G, point), unfold(lipschitz), at(point)), ("<=", rate * s, termwise(j))
    return [
        unfold(argmin),
        bounded(_LEAST, c, u, v, unfold(coercive)),
        have(_approached(f, K, 1), *_approach(1, start)),
        have(ForAll(k, [k >= 1, k <= n, _approached(f, K, k)], _approached(f, K, k + 1)), *step),
        have(ForAll(t, [t >= 1, t <= n + 1], _approached(f, K, t)), induction(t, 1, at(t - 1))),
        have(Eq(K(point), 1), have(is_limit(n, K, point), *close), unfold(coercive), at(point)),
        have(ForAll(s, s > 0, f(point) - _LEAST <= (1 + rate) * s), *close, chain(f(point) - f(v), *falls)),
        use(arbitrarily_small, x=f(point) - _LEAST, c=1 + rate),
    ]


def _is_first(point: Any, allowed: Any) -> list[Any]:
    tie = [k >= 1, k <= n, allowed, f(rival) <= f(point), coordinatewise(k - 1, Eq(rival(j), point(j)))]
    return [Implies(allowed, f(point) <= f(rival)), ForAll(k, tie, point(k) <= rival(k))]


_FIRST = _is_first(argmin(f, K), Eq(K(rival), 1))
_VALLEY = {"f": Fn(v, (v(1) - 3) ** 2), "G": Fn((v, j), 2 * Abs(v(1) - 3)), "n": 1, "rival": [1], "r": [2]}
weierstrass = step(
    "lib-weierstrass",
    "A coercive Lipschitz function has a lexicographically first minimiser on a closed set with a member u",
    given=[n >= 0, Eq(K(u), 1), coercive(f, K, n, c, g), lipschitz(f, G, n)],
    states=[Eq(K(argmin(f, K)), 1), *_FIRST],
    instances=Instances([_VALLEY | {"K": Cube(1), "u": [0], "c": 0, "g": [4]}]),
    by=lambda: [
        *_attained(),
        have(
            _FIRST[1],
            have(Eq(_strays(k, point=rival), 0), termwise(i)),
            *_has_limit(),
            _at_most(rival(k), at(rival)),
        ),
    ],
)


def _in_box(point: Any) -> Any:
    return coordinatewise(n, Le(Abs(point(j)), r(j) / 2))


in_centred_box = define(
    "def-centred-box",
    "The box about 0 with sides r",
    "box",
    (r, n, w),
    _in_box(w),
    latex=r"{2} \in K_{{{1}}}",
)
_BOX, _origin = Fn(w, indicator(in_centred_box(r, n, w))), Fn(j, 0)
minimiser = define(
    "def-minimiser",
    "The lexicographically first minimiser of a Lipschitz f on the box about 0 with positive sides r",
    "argmin",
    (f, r, n),
    argmin(f, _BOX),
    evaluator=_descent,
    latex=r"\arg\min_{{K_{{{2}}}}} {0}",
    called="the minimiser",
    note="For another f or r, as where f has no minimum, it is some vector.",
)
_point = minimiser(f, r, n)
_depth = Sum(j, 1, n, Abs(G(_origin, j)) * r(j))
_floor = f(_origin) - _depth
_slack = Fn(j, r(j) / 2 - _floor)


def box_is_closed(region: Any, half: Any, name: Any, *member: Any) -> Any:
    """The rule that a region is closed. With `name` written out, or by `member` for v, it is a box."""
    excess = (Abs(w(t)) - half(t)) / 2
    near = obtain(v, [Eq(region(v), 1), within(n, w, excess)], at(excess))
    inside = have(ForAll(t, [t >= 1, t <= n], Le(Abs(w(t)), half(t))), when(excess > 0, near, *member))
    return have(ForAll(w, is_limit(n, region, w), Eq(region(w), 1)), inside, unfold(name))


def _box_is_coercive() -> list[Any]:
    falls = ("<=", fall(G, _origin), unfold(lipschitz), at(_origin)), ("<=", _depth, termwise(j))
    member = have(in_centred_box(r, n, v)), unfold(in_centred_box)
    above = [f(v) >= _floor, coordinatewise(n, Le(Abs(v(j)), _slack(j) + f(v)))]
    return [
        box_is_closed(_BOX, Fn(j, r(j) / 2), in_centred_box, *member),
        have(ForAll(v, Eq(_BOX(v), 1), above), *member, chain(f(_origin) - f(v), *falls)),
        unfold(coercive),
    ]


minimum_exists = step(
    "cite-measurable-minimiser",
    "A Lipschitz function has a lexicographically first minimiser on a box",
    given=[n >= 1, coordinatewise(n, r(j) > 0), lipschitz(f, G, n)],
    states=[in_centred_box(r, n, _point), *_is_first(_point, in_centred_box(r, n, rival))],
    instances=Instances([_VALLEY]),
    by=lambda: [
        unfold(minimiser),
        have(in_centred_box(r, n, _origin), unfold(in_centred_box)),
        have(coercive(f, _BOX, n, _floor, _slack), *_box_is_coercive()),
        use(weierstrass, K=_BOX, u=_origin, c=_floor, g=_slack),
    ],
)
