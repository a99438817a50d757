"""The lexicographically first minimiser, and Weierstrass's theorem that it is one."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np
from flint import fmpq

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.values import Table, Truth, at_most, indices, spot_checked

from ..matrices.notation import *
from ..reals.limits import arbitrarily_small

K, f, r = function("K", v), function("f", v), sequence("r")
e = symbols("e", real=True)


def _least(f: Any, K: Any) -> Any:
    return Inf(u, Eq(K(u), 1), f(u))


def _strays(f: Any, K: Any, first: Any, index: Any) -> Any:
    return Sum(i, 1, index - 1, Abs(first(i, f, K) - v(i)))


def _near(f: Any, K: Any, first: Any, index: Any, gap: Any) -> Any:
    """v is within `gap` of being least, and of the coordinates of `first` before `index`."""
    return And(Eq(K(v), 1), f(v) - _least(f, K) + _strays(f, K, first, index) <= gap)


def _lower_limit(f: Any, K: Any, first: Any, index: Any) -> Any:
    return Sup(a, Exists(e, [e > 0, ForAll(v, _near(f, K, first, index, e), a <= v(index))]), a)


def _where_it_exists(limit: Any) -> Any:
    return If(SupExists(u, Eq(K(u), 1), -f(u)), If(SupExists(*limit.args), limit, 0), 0)


_first = define(
    "def-first-coordinate",
    "The lower limit of v(j), as f(v) tends to its infimum on K and the earlier coordinates to their limits",
    "first",
    (j, f, K),
    lambda first: _where_it_exists(_lower_limit(f, K, first, j)),
)


_approached = define(
    "def-approached",
    "Points of K come as near as one likes to being least, and to the limits before coordinate j",
    "approached",
    (f, K, j),
    ForAll(s, s > 0, Exists(v, _near(f, K, _first, j, s))),
)


def argmin(f: Any, K: Any) -> Any:
    """A coordinate on which neither f nor K depends has no lower limit, and so is 0."""
    return Fn(m, _first(m, f, K))


def within(size: Any, point: Any, gap: Any) -> Any:
    """Each coordinate of v is within `gap` of that of the point."""
    return coordinatewise(size, Le(Abs(point(j) - v(j)), gap))


def is_limit(size: Any, region: Any, point: Any) -> Any:
    return ForAll(s, s > 0, Exists(v, [Eq(region(v), 1), within(size, point, s)]))


@dataclass(frozen=True)
class Problem:
    """To minimise f over K in dimension n. Its methods are proofs, which quantify over too much for a claim.

    Where f(v) exceeds its value at the `member` by at most 1, `confines` shows that low ≤ v(k) ≤ high.
    """

    f: Any
    K: Any
    member: Any
    low: Any
    high: Any
    confines: Any

    def _near(self, index: Any, gap: Any) -> Any:
        return _near(self.f, self.K, _first, index, gap)

    def _approached(self, index: Any) -> Any:
        return _approached(self.f, self.K, index)

    def _some_point(self, index: Any, gap: Any) -> Any:
        return obtain(
            v, self._near(index, gap), have(self._approached(index)), unfold(self._approached(index)), at(gap)
        )

    def _stay_above(self, level: Any, gap: Any) -> Any:
        return ForAll(v, self._near(k, gap), level <= v(k))

    def _at_most(self, bound: Any, *rules: Any) -> Any:
        limit = _lower_limit(self.f, self.K, _first, k)
        return bounded(limit, bound, self.low, a, obtain(e, [e > 0, self._stay_above(a, e)]), *rules)

    def _exists(self) -> list[Any]:
        """Coordinate k has a lower limit, since points that are nearly least are bounded."""
        limit = _lower_limit(self.f, self.K, _first, k)
        confined = ForAll(v, self._near(k, 1), [self.low <= v(k), v(k) <= self.high])
        return [
            have(confined, have(_strays(self.f, self.K, _first, k) >= 0, termwise(i)), self.confines),
            have(
                Exists(e, [e > 0, self._stay_above(self.low, e)]), have(self._stay_above(self.low, 1)), at(1)
            ),
            self._at_most(self.high, self._some_point(k, Min(e, 1))),
            have([SupExists(u, Eq(self.K(u), 1), -self.f(u)), SupExists(*limit.args)]),
            unfold(_first(k, self.f, self.K)),
        ]

    def _next_coordinate(self) -> list[Any]:
        """Points that are near enough are hardly below the lower limit, and some are hardly above it."""
        own, gap = _first(k, self.f, self.K), Min(s / 2, z)
        low, high = own - s / 2, own + s / 2
        from_below = Exists(z, [z > 0, self._stay_above(low, z)])
        return [
            *self._exists(),
            have(from_below, when(Not(from_below), self._at_most(low, have(Not(self._stay_above(low, e)))))),
            obtain(z, from_below.args[1]),
            have(
                Not(self._stay_above(high, gap)),
                have(Not(Exists(e, [e > 0, self._stay_above(high, e)])), at(high)),
                at(gap),
            ),
            obtain(v, [self._near(k, gap), v(k) < high]),
            have(self._near(k + 1, s), peel(_strays(self.f, self.K, _first, k + 1))),
        ]

    def _approach(self, index: Any, *rules: Any) -> list[Any]:
        return [
            have(ForAll(s, s > 0, Exists(v, self._near(index, s))), *rules),
            unfold(self._approached(index)),
        ]

    def attained(self, floor: Any, weights: Any, falls: Any) -> list[Any]:
        """That `argmin` is a limit point of K, where f is at most its infimum, if f ≥ `floor` on K.

        `falls` shows that f falls from there to v by at most weights(j) for each unit of coordinate j.
        """
        f, K = self.f, self.K
        point, least, strays = argmin(f, K), _least(f, K), _strays(f, K, _first, n + 1)
        fall = Sum(j, 1, n, weights(j) * Abs(point(j) - v(j)))
        rate, start = Sum(j, 1, n, Abs(weights(j))), Exists(v, self._near(1, s))
        some_point = [
            self._some_point(n + 1, s),
            have([strays >= 0, strays <= s], have(strays >= 0, termwise(i))),
            have(within(n, point, s), have(Le(Abs(point(j) - v(j)), strays), termwise(i))),
        ]
        return [
            bounded(least, floor, self.member, v),
            have(
                self._approached(1),
                *self._approach(1, when(Not(start), bounded(least, least + s, self.member, v))),
            ),
            have(
                ForAll(k, [k >= 1, k <= n, self._approached(k)], self._approached(k + 1)),
                *self._approach(k + 1, *self._next_coordinate()),
            ),
            have(ForAll(t, [t >= 1, t <= n + 1], self._approached(t)), induction(t, 1, at(t - 1))),
            have(is_limit(n, K, point), *some_point),
            have(
                ForAll(s, s > 0, f(point) - least <= (1 + rate) * s),
                *some_point,
                chain(f(point) - f(v), ("<=", fall, falls), ("<=", rate * s, termwise(j))),
            ),
            use(arbitrarily_small, x=f(point) - least, c=1 + rate),
        ]

    def comes_first(self, rival: Any) -> list[Any]:
        """After `attained`: coordinate k is at most that of a minimiser with the same earlier ones."""
        strays = Sum(i, 1, k - 1, Abs(_first(i, self.f, self.K) - rival(i)))
        return [
            have(Eq(strays, 0), termwise(i)),
            *self._exists(),
            self._at_most(rival(k), at(rival)),
        ]


def _is_lipschitz(function: Any, rates: Any, size: int) -> Assuming:
    """Checked only between a few points."""
    points = [
        Table(tuple(fmpq((3 * n * j) % 7 - 3, n) for j in indices(max(size, 0) + 1))) for n in range(1, 5)
    ]

    def holds(one: Table, other: Table) -> Truth:
        allowed = sum(rates(j) * abs(one(j) - other(j)) for j in range(1, size + 1))
        return at_most(function(one) - function(other), allowed)

    return spot_checked(min(holds(*pair) for pair in permutations(points, 2)))


def _local_minimiser(function: Any, sides: Any, size: int) -> list[Enclosure]:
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


def _in_box(point: Any) -> Any:
    return coordinatewise(n, Le(Abs(point(j)), r(j) / 2))


_box = define("def-centred-box", "The box about 0 with sides r", "box", (r, n, w), _in_box(w))
_BOX = Fn(w, indicator(_box(r, n, w)))
lipschitz = define(
    "def-lipschitz",
    "f depends on n coordinates, and moves by at most g(j) for a unit of coordinate j",
    "lipschitz",
    (f, g, n),
    ForAll((v, w), [], f(v) - f(w) <= Sum(j, 1, n, g(j) * Abs(v(j) - w(j)))),
    evaluator=_is_lipschitz,
)
minimiser = define(
    "def-minimiser",
    "The lexicographically first point at which f is least, in the box about 0 with sides r",
    "argmin",
    (f, r, n),
    argmin(f, _BOX),
    evaluator=_local_minimiser,
    latex=r"\arg\min_{{K_{{{2}}}\left({1}\right)}} {0}",
)
_point, _origin, _rival = minimiser(f, r, n), Fn(j, 0), sequence("rival")
_reach = Sum(j, 1, n, Abs(g(j)) * r(j))
_tie = And(_in_box(_rival), f(_rival) <= f(_point), coordinatewise(k - 1, Eq(_rival(j), _point(j))))
_FIRST = ForAll(k, [k >= 1, k <= n], Implies(_tie, _point(k) <= _rival(k)))
_excess = (Abs(_point(t)) - r(t) / 2) / 2
_ON_BOX = Problem(
    f, _BOX, _origin, -r(k) / 2, r(k) / 2, have(Le(Abs(v(k)), r(k) / 2), have(_box(r, n, v)), unfold(_box))
)


def _fall(point: Any) -> Any:
    return Sum(j, 1, n, g(j) * Abs(point(j) - v(j)))


def _falls(point: Any) -> Any:
    return have(f(point) - f(v) <= _fall(point), unfold(lipschitz), at(point))


_VALLEY = {"f": Fn(v, Sum(j, 1, n, (v(j) + v(1) / 2 - c) ** 2 / 10)), "g": [9, 9], "r": [2, 1]}
minimum_exists = step(
    "cite-measurable-minimiser",
    "A Lipschitz function has a lexicographically first minimiser on a box",
    given=[n >= 1, coordinatewise(n, r(j) > 0), lipschitz(f, g, n)],
    states=[
        _in_box(_point),
        Implies(_in_box(_rival), f(_point) <= f(_rival)),
        _FIRST,
    ],
    instances=Instances([_VALLEY | {"n": size, "c": "1/2", "rival": ["1/2"]} for size in (1, 2)]),
    by=lambda: [
        unfold(minimiser),
        have(_box(r, n, _origin), unfold(_box)),
        have(
            ForAll(v, _box(r, n, v), f(_origin) - _reach <= f(v)),
            unfold(_box),
            chain(f(_origin) - f(v), ("<=", _fall(_origin), _falls(_origin)), ("<=", _reach, termwise(j))),
        ),
        *_ON_BOX.attained(f(_origin) - _reach, g, _falls(_point)),
        have(Implies(_in_box(_rival), _box(r, n, _rival)), unfold(_box)),
        have(
            ForAll(t, [t >= 1, t <= n], Le(Abs(_point(t)), r(t) / 2)),
            when(
                _excess > 0,
                obtain(v, [Eq(_BOX(v), 1), within(n, _point, _excess)], at(_excess)),
                have(_box(r, n, v)),
                unfold(_box),
            ),
        ),
        have(_FIRST, *_ON_BOX.comes_first(_rival)),
    ],
)
