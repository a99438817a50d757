"""Densities on n-space of mass at most 1, and two ways to make them: from a box, and a normal coordinate."""

from flint import fmpq

from lagreg.evidence.quadrature import COARSE, average, independent, uniform
from lagreg.evidence.values import at_most, spot_checked

from ..notation import *
from ..matrices.notation import coordinatewise, g, w
from ..reals.gaussian import gaussian_integral
from .uniform import interval_reweighting

q, r, h = function("q", v), sequence("r"), function("h", x)


def box(size: Any, widths: Any) -> Any:
    """The uniform law on the box of these widths about 0."""
    return Product(j, size, Uniform(-widths(j) / 2, widths(j) / 2))


half_box = define(
    "def-half-box-prior",
    "The uniform law on the box of widths r about 0, with every coordinate after the first n at 0",
    "HalfBox",
    (r, n),
    box(n, r),
)


def log_volume(size: Any, widths: Any) -> Any:
    return Sum(j, 1, size, log(widths(j)))


def _volume(size: Any, widths: Any) -> Any:
    return exp(log_volume(size, widths))


def positive(size: Any, widths: Any) -> Any:
    return coordinatewise(size, widths(j) > 0)


def plus(left: Any, right: Any) -> Any:
    return Fn(i, left(i) + right(i))


def _on_box(size: Any, integrand: Any, centre: Any = u) -> Any:
    return Mean(v, box(size, w), integrand(plus(centre, v)))


def _mass(size: Any, integrand: Any, centre: Any = u) -> Any:
    """The integral over the box of widths w about the centre."""
    return exp(log_volume(size, w)) * _on_box(size, integrand, centre)


def _is_light(size: int, values: Any) -> Assuming:
    cube = independent([uniform(fmpq(-1, 2), fmpq(1, 2), COARSE)] * size)
    signs = (at_most(0, values(point)) for _, point in cube)
    return spot_checked(min([at_most(average(values, cube), 1), *signs]))


_AGREE = coordinatewise(n, Eq(u(j), v(j)))


def _conditions(integrand: Any) -> list[Any]:
    return [
        ForAll(v, [], integrand(v) >= 0),
        ForAll((u, v), _AGREE, Eq(integrand(u), integrand(v))),
        ForAll((u, w), positive(n, w), [Integrable(*_on_box(n, integrand).args), _mass(n, integrand) <= 1]),
    ]


subdensity = define(
    "def-subdensity",
    "A nonnegative function of n coordinates whose integral over each box is at most 1",
    "subdensity",
    (n, q),
    _conditions(q),
    evaluator=_is_light,
    note="An instance is checked on the unit cube.",
)


def _is_subdensity(integrand: Any, *proofs: list[Any]) -> Any:
    """By a proof of each condition."""
    shown = (have(condition, *rules) for condition, rules in zip(_conditions(integrand), proofs, strict=True))
    return have(subdensity(n, integrand), *shown, unfold(subdensity))


_VALUES = {"u": ["1/3", "-1/4"], "v": ["1/3", "-1/4"], "w": [1, 2], "r": [4, 3], "g": ["1/2"], "s": "1/2"}
_BELL = Fn(v, exp(-pi * Sum(j, 1, n, v(j) ** 2) / 4) / 2**n)
_BELLS = Instances([{**_VALUES, "n": size, "q": _BELL} for size in (1, 2)])
on_a_box = step(
    "lib-subdensity-on-a-box",
    "A subdensity is not negative, and has mass at most 1 on a box",
    given=[subdensity(n, q), positive(n, w)],
    states=[q(v) >= 0, _mass(n, q) <= 1],
    instances=_BELLS,
    by=lambda: [unfold(subdensity)],
)
local = step(
    "lib-subdensity-local",
    "A subdensity reads n coordinates",
    given=[subdensity(n, q), _AGREE],
    states=[Eq(q(u), q(v)), q(v) >= 0],
    instances=_BELLS,
    by=lambda: [unfold(subdensity)],
)
on_a_point = step(
    "lib-subdensity-on-a-point",
    "With no coordinates, 1 is a subdensity",
    given=[Eq(n, 0)],
    states=[subdensity(n, Fn(v, 1)), Continuous(Fn(v, 1))],
    instances=Instances([{"n": 0}]),
    by=lambda: [_is_subdensity(Fn(v, 1), [], [], [peel(log_volume(n, w))])],
)
_moved = Fn(v, q(plus(v, g)))
translated = step(
    "lib-subdensity-translated",
    "A translate of a subdensity is one",
    given=[subdensity(n, q)],
    states=subdensity(n, _moved),
    instances=_BELLS,
    by=lambda: [
        _is_subdensity(
            _moved,
            [use(local, u=plus(v, g), v=plus(v, g))],
            [use(local, u=plus(u, g), v=plus(v, g))],
            [use(on_a_box, u=plus(u, g)), have(Integrable(*_on_box(n, _moved).args))],
        )
    ],
)


surprise = define(
    "def-normal-surprise-line",
    "Minus the logarithm of the density at x of the centred normal law with variance exp(s)",
    "line_surprise",
    (x, s),
    (exp(-s) * x**2 + log(2 * pi) + s) / 2,
)


def _interval(width: Any) -> Any:
    return Uniform(-width / 2, width / 2)


_normal, _bell, _reach = (
    Mean(x, _interval(b), exp(-surprise(c + x, s))),
    exp(-exp(-s) * (x + c) ** 2 / 2),
    Abs(c) + b,
)
_height, _part = exp(-(log(2 * pi) + s) / 2), Integral(x, -b / 2, b / 2, _bell)
normal_mass = step(
    "lib-normal-mass",
    "A normal density has mass at most 1 on an interval",
    given=[b > 0],
    states=b * _normal <= 1,
    instances=Instances([{"b": 4, "c": "1/3", "s": "1/2"}]),
    by=lambda: [
        unfold(surprise),
        peel(_normal),
        use(gaussian_integral, W=exp(-s), mu=-c, K=_reach),
        have(Eq(Integral(x, -b / 2, b / 2, exp(-surprise(c + x, s))), _height * _part), termwise(x)),
        have(_part <= Integral(x, -c - _reach, -c + _reach, _bell), termwise(x)),
        have(_height * _part <= 1, because(_part <= sqrt(2 * pi / exp(-s)))),
    ],
)


def residual(vector: Any, slopes: Any) -> Any:
    """What is left of the vector once these multiples of coordinate n are taken off."""
    return Fn(i, vector(i) - slopes(i) * vector(n))


def _grows(widths: Any) -> Any:
    return Eq(_volume(n, widths), _volume(n - 1, widths) * widths(n))


def _volumes(widths: Any) -> Any:
    whole, reason = log_volume(n, widths), log_volume(n - 1, widths) + log(widths(n))
    return have([widths(n) > 0, _grows(widths)], peel(whole), because(widths(n) > 0, Eq(whole, reason)))


def _drawn(vector: Any, last: Any) -> Any:
    return Fn(i, If(Eq(i, n), last, vector(i)))


EXTENDED = Fn(v, exp(-surprise(v(n), s)) * q(residual(v, g)))
_last, _centre = exp(-surprise(u(n) + x, s)), Fn(i, u(i) - g(i) * (u(n) + x))
_side, _earlier = _interval(w(n)), box(n - 1, w)
_sheared = Mean(v, _earlier, Mean(x, _side, _last * q(plus(_centre, v))))
normal_coordinate = step(
    "lib-subdensity-normal-coordinate",
    "A normal last coordinate, and a subdensity of what is left of the others, make a subdensity",
    given=[n >= 1, Continuous(q), subdensity(n - 1, q)],
    states=[subdensity(n, EXTENDED), Continuous(EXTENDED)],
    instances=Instances([{**_VALUES, "n": 2, "q": _BELL.subs(n, 1)}]),
    by=lambda: [
        have(Continuous(EXTENDED)),
        _is_subdensity(
            EXTENDED,
            [use(local, n=n - 1, u=residual(v, g), v=residual(v, g))],
            [have(Eq(u(n), v(n))), use(local, n=n - 1, u=residual(u, g), v=residual(v, g))],
            [
                have(Integrable(*_on_box(n, EXTENDED).args)),
                _volumes(w),
                peel(_on_box(n, EXTENDED)),
                have(
                    Eq(Mean(v, _earlier, Mean(x, _side, EXTENDED(plus(u, _drawn(v, x))))), _sheared),
                    termwise(
                        (v, x), use(local, n=n - 1, u=residual(plus(u, _drawn(v, x)), g), v=plus(_centre, v))
                    ),
                ),
                swap(_sheared),
                have(
                    exp(log_volume(n - 1, w)) * Mean(x, _side, Mean(v, _earlier, _last * q(plus(_centre, v))))
                    <= Mean(x, _side, _last),
                    termwise(
                        x,
                        use(on_a_box, n=n - 1, u=_centre),
                        expand(Mean(v, _earlier, _last * q(plus(_centre, v)))),
                    ),
                ),
                use(normal_mass, b=w(n), c=u(n)),
            ],
        ),
    ],
)


def _cut_off(point: Any, width: Any, value: Any) -> Any:
    return If(And(-width / 2 <= point, point <= width / 2), value, 0)


_far, _size = Abs(c) + a + b, Abs(h(x))
_seen, _whole = Mean(x, _interval(b), _cut_off(c + x, a, Abs(h(c + x)))), Mean(x, _interval(a), _size)
_weighted = If(And(-a / 2 <= x, x <= a / 2), If(-a / 2 < a / 2, 2 * _far / a, 1), 0) * _size
interval_mass = step(
    "lib-interval-mass",
    "No interval holds more of a function that is cut off than the one where it is kept",
    given=[a > 0, b > 0, Continuous(h)],
    states=b * _seen <= a * _whole,
    instances=Instances([{"a": 4, "b": 1, "c": 1, "h": Fn(x, 1 + x**2)}]),
    by=lambda: [
        peel(_seen),
        reindex(part := Integral(x, c - b / 2, c + b / 2, _cut_off(x, a, _size)), 1, c),
        use(interval_reweighting, radius=_far, low=-a / 2, high=a / 2, g=Fn(x, _size)),
        peel(Mean(x, Uniform(-_far, _far), _weighted)),
        have(2 * _far / a * part <= Integral(x, -_far, _far, _weighted), termwise(x)),
    ],
)


def _outside(size: Any, point: Any) -> Any:
    return Sum(j, 1, size, 1 - _cut_off(point(j), r(j), 1))


def _kept(size: Any, point: Any) -> Any:
    return Fn(i, If([i >= 1, i <= size], point(i), 0))


def _confined(size: Any, integrand: Any) -> Any:
    return Fn(v, If(_outside(size, v) <= 0, Abs(integrand(_kept(size, v))), 0))


point, earlier = plus(u, _drawn(v, x)), plus(u, v)
section, inside = Fn(x, q(_drawn(_kept(n - 1, earlier), x))), _outside(n - 1, earlier) <= 0
averaged = Fn(v, Mean(x, _interval(r(n)), Abs(q(_drawn(v, x)))))
inner, cut = Mean(x, _side, _confined(n, q)(point)), _cut_off(u(n) + x, r(n), Abs(section(u(n) + x)))
_last_side = step(
    "lib-box-mass-last-side",
    "Along the last coordinate, a function that is cut off holds no more than its mean where it is kept",
    given=[n >= 1, r(n) > 0, w(n) > 0, Continuous(q)],
    states=w(n) * inner <= r(n) * _confined(n - 1, averaged)(earlier),
    instances=_BELLS,
    by=lambda: [
        have(
            ForAll(x, [], Eq(_confined(n, q)(point), If(inside, cut, 0))),
            peel(_outside(n, point)),
            have(
                [Eq(_outside(n - 1, point), _outside(n - 1, earlier)), _outside(n - 1, earlier) >= 0],
                termwise(j),
            ),
            extensional(_kept(n, point), _drawn(_kept(n - 1, earlier), u(n) + x), i),
        ),
        when(Not(inside), have(Eq(inner, 0), termwise(x))),
        when(
            inside,
            have(Eq(inner, Mean(x, _side, cut)), termwise(x)),
            use(interval_mass, a=r(n), b=w(n), c=u(n), h=section),
        ),
    ],
)


def _one_more() -> list[Any]:
    return [
        have([Continuous(averaged), positive(n - 1, r), positive(n - 1, w)]),
        have(
            by_induction := _mass(n - 1, _confined(n - 1, averaged)) <= _volume(n - 1, r) * _total,
            at(averaged),
            peel(_total),
        ),
        *map(_volumes, (w, r)),
        have(
            by_last := w(n) * _on_box(n, _confined(n, q))
            <= r(n) * _on_box(n - 1, _confined(n - 1, averaged)),
            peel(_on_box(n, _confined(n, q))),
            have(
                w(n) * Mean(v, _earlier, inner) <= r(n) * _on_box(n - 1, _confined(n - 1, averaged)),
                termwise(v, use(_last_side)),
            ),
        ),
        because(by_induction, by_last, r(n) > 0, *(_grows(each) for each in (w, r))),
    ]


_total = Mean(v, box(n, r), Abs(q(v)))
box_mass = step(
    "lib-box-mass",
    "No box holds more of a function that is cut off than the one where it is kept",
    given=[n >= 0, positive(n, r), positive(n, w), Continuous(q)],
    states=_mass(n, _confined(n, q)) <= exp(log_volume(n, r)) * _total,
    instances=_BELLS,
    by=lambda: [
        induction(
            n,
            0,
            when(
                n < 1,
                *map(peel, (_on_box(n, _confined(n, q)), _total)),
                *(peel(log_volume(n, each)) for each in (r, w)),
                extensional(_kept(n, u), Fn(i, 0), i),
            ),
            when(n >= 1, *_one_more()),
            generalising=[q],
        )
    ],
)
CONFINED = Fn(v, _confined(n, q)(v) / _volume(n, r))
from_a_box: Any = step(
    "lib-subdensity-from-a-box",
    "A continuous density with respect to the uniform law on a box gives a subdensity",
    given=[n >= 0, positive(n, r), Continuous(q), _total <= 1],
    states=[
        subdensity(n, CONFINED),
        ForAll(v, Support(half_box(r, n), v), Eq(CONFINED(v), exp(-log_volume(n, r)) * Abs(q(v)))),
    ],
    instances=Instances([{**_VALUES, "n": 1, "q": Fn(v, 1 / (2 + v(1) ** 2 / 9))}]),
    by=lambda: [
        _is_subdensity(
            CONFINED,
            [],
            [have(Eq(_outside(n, u), _outside(n, v)), termwise(j)), extensional(_kept(n, u), _kept(n, v), i)],
            [
                have(Integrable(*_on_box(n, CONFINED).args)),
                use(box_mass),
                expand(_on_box(n, CONFINED)),
                have(
                    _mass(n, CONFINED) <= 1,
                    because(
                        box_mass.states,
                        _total <= 1,
                        Eq(_on_box(n, CONFINED) * _volume(n, r), _on_box(n, _confined(n, q))),
                    ),
                ),
            ],
        ),
        have(
            from_a_box.states[1],
            unfold(half_box),
            have(Eq(_outside(n, v), 0), termwise(j)),
            extensional(_kept(n, v), v, i),
        ),
    ],
)
