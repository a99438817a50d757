"""Densities on n-space of mass at most 1. A continuous density on one box is such a subdensity."""

from flint import fmpq

from lagreg.evidence.quadrature import COARSE, average, independent, uniform
from lagreg.evidence.values import at_most, spot_checked

from ..notation import *
from ..matrices.notation import coordinatewise, g, w
from .uniform import interval_reweighting

q, r, h = function("q", v), sequence("r"), function("h", x)


def interval(width: Any) -> Any:
    return Uniform(-width / 2, width / 2)


def box(size: Any, widths: Any) -> Any:
    """The uniform law on the box of these widths about 0."""
    return Product(j, size, interval(widths(j)))


half_box = define(
    "def-half-box-prior",
    "The uniform law on the box of widths r about 0, with every coordinate after the first n at 0",
    "HalfBox",
    (r, n),
    box(n, r),
    latex=r"\operatorname{{Unif}}\left(K_{{{1}}}\right)",
)


def log_volume(size: Any, widths: Any) -> Any:
    return Sum(j, 1, size, log(widths(j)))


def volume(size: Any, widths: Any) -> Any:
    return exp(log_volume(size, widths))


def positive(size: Any, widths: Any) -> Any:
    return coordinatewise(size, widths(j) > 0)


def plus(left: Any, right: Any) -> Any:
    return Fn(i, left(i) + right(i))


def on_box(size: Any, integrand: Any) -> Any:
    return Mean(v, box(size, w), integrand(plus(u, v)))


def _mass(size: Any, integrand: Any) -> Any:
    """The integral over the box of widths w about u."""
    return volume(size, w) * on_box(size, integrand)


def _is_light(size: int, values: Any) -> Assuming:
    cube = independent([uniform(fmpq(-1, 2), fmpq(1, 2), COARSE)] * size)
    signs = (at_most(0, values(point)) for _, point in cube)
    return spot_checked(min([at_most(average(values, cube), 1), *signs]))


_AGREE = coordinatewise(n, Eq(u(j), v(j)))


def _conditions(integrand: Any) -> list[Any]:
    return [
        ForAll(v, [], integrand(v) >= 0),
        ForAll((u, v), _AGREE, Eq(integrand(u), integrand(v))),
        ForAll((u, w), positive(n, w), [Integrable(*on_box(n, integrand).args), _mass(n, integrand) <= 1]),
    ]


subdensity = define(
    "def-subdensity",
    "A nonnegative function of n coordinates whose integral over each box is at most 1",
    "subdensity",
    (n, q),
    _conditions(q),
    evaluator=_is_light,
    latex=r"{1} \text{{ is a subdensity on }} \mathbb{{R}}^{{{0}}}",
    note="An instance is checked on the unit cube.",
)


def is_subdensity(integrand: Any, *proofs: list[Any]) -> Any:
    """By a proof of each condition."""
    shown = (have(condition, *rules) for condition, rules in zip(_conditions(integrand), proofs, strict=True))
    return have(subdensity(n, integrand), *shown, unfold(subdensity))


_VALUES = {"u": ["1/3", "-1/4"], "v": ["1/3", "-1/4"], "w": [1, 2], "r": [4, 3], "g": ["1/2"], "s": "1/2"}
_BELL = Fn(v, exp(-pi * v(1) ** 2) / 2)
BELLS = Instances([{**_VALUES, "n": size, "q": _BELL} for size in (2, 1)])
on_a_box = step(
    "lib-subdensity-on-a-box",
    "A subdensity has mass at most 1 on a box",
    given=[subdensity(n, q), positive(n, w)],
    states=_mass(n, q) <= 1,
    instances=BELLS,
    by=lambda: [unfold(subdensity)],
)
local = step(
    "lib-subdensity-local",
    "A subdensity reads n coordinates",
    given=[subdensity(n, q), _AGREE],
    states=Eq(q(u), q(v)),
    instances=BELLS,
    by=lambda: [unfold(subdensity)],
)
_moved = Fn(v, q(plus(v, g)))
translated = step(
    "lib-subdensity-translated",
    "A translate of a subdensity is one",
    given=[subdensity(n, q)],
    states=subdensity(n, _moved),
    instances=BELLS,
    by=lambda: [
        is_subdensity(
            _moved,
            [unfold(subdensity)],
            [use(local, u=plus(u, g), v=plus(v, g))],
            [use(on_a_box, u=plus(u, g))],
        )
    ],
)


def last_width(widths: Any) -> Any:
    whole, parts = log_volume(n, widths), log_volume(n - 1, widths) + log(widths(n))
    grows = Eq(volume(n, widths), volume(n - 1, widths) * widths(n))
    return have([widths(n) > 0, grows], peel(whole), because(widths(n) > 0, Eq(whole, parts)))


def with_last(vector: Any, last: Any) -> Any:
    return Fn(i, If(Eq(i, n), last, vector(i)))


def _cut_off(point: Any, width: Any, value: Any) -> Any:
    return If(And(-width / 2 <= point, point <= width / 2), value, 0)


_far, _size = Abs(c) + a + b, Abs(h(x))
_seen, _whole = Mean(x, interval(b), _cut_off(c + x, a, Abs(h(c + x)))), Mean(x, interval(a), _size)
_weighted = _cut_off(x, a, If(-a / 2 < a / 2, 2 * _far / a, 1)) * _size
_interval_mass = step(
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
        have(2 * _far / a * part <= Integral(x, -_far, _far, _weighted)),
    ],
)


def _outside(size: Any, point: Any) -> Any:
    return Sum(j, 1, size, 1 - _cut_off(point(j), r(j), 1))


def _kept(size: Any, point: Any) -> Any:
    return Fn(i, If([i >= 1, i <= size], point(i), 0))


def _confined(size: Any, integrand: Any) -> Any:
    """The modulus on the box of widths r, and 0 outside it."""
    return Fn(v, If(_outside(size, v) <= 0, Abs(integrand(_kept(size, v))), 0))


_point, _earlier, _here = plus(u, with_last(v, x)), plus(u, v), _confined(n, q)
_section, _before = Fn(x, q(with_last(_kept(n - 1, _earlier), x))), _outside(n - 1, _earlier)
_averaged = Fn(v, Mean(x, interval(r(n)), Abs(q(with_last(v, x)))))
_along, _cut = Mean(x, interval(w(n)), _here(_point)), _cut_off(u(n) + x, r(n), Abs(_section(u(n) + x)))
_fewer = _confined(n - 1, _averaged)
_last_side = step(
    "lib-box-mass-last-side",
    "Along the last coordinate, a function that is cut off holds no more than its mean where it is kept",
    given=[n >= 1, r(n) > 0, w(n) > 0, Continuous(q)],
    states=w(n) * _along <= r(n) * _fewer(_earlier),
    instances=BELLS,
    by=lambda: [
        have(
            ForAll(x, [], Eq(_here(_point), If(_before <= 0, _cut, 0))),
            peel(_outside(n, _point)),
            have([Eq(_outside(n - 1, _point), _before), _before >= 0]),
            extensional(_kept(n, _point), with_last(_kept(n - 1, _earlier), u(n) + x), i),
        ),
        when(_before > 0, have(Eq(_along, 0))),
        when(_before <= 0, have(Eq(_along, Mean(x, interval(w(n)), _cut)))),
        use(_interval_mass, a=r(n), b=w(n), c=u(n), h=_section),
    ],
)
_total = Mean(v, box(n, r), Abs(q(v)))
_by_last = w(n) * Mean(v, box(n - 1, w), _along) <= r(n) * on_box(n - 1, _fewer)
_box_mass = step(
    "lib-box-mass",
    "No box holds more of a function that is cut off than the one where it is kept",
    given=[n >= 0, positive(n, r), positive(n, w), Continuous(q)],
    states=_mass(n, _here) <= volume(n, r) * _total,
    instances=BELLS,
    by=lambda: [
        induction(
            n,
            0,
            *map(peel, (on_box(n, _here), _total)),
            when(
                n < 1, *(peel(log_volume(n, each)) for each in (r, w)), extensional(_kept(n, u), Fn(i, 0), i)
            ),
            when(
                n >= 1,
                have([Continuous(_averaged), positive(n - 1, r), positive(n - 1, w)]),
                *map(last_width, (w, r)),
                have(_by_last, termwise(v, use(_last_side))),
            ),
            generalising=[q],
        )
    ],
)
CONFINED = Fn(v, _here(v) / volume(n, r))
_ON_ITS_BOX = ForAll(v, Support(half_box(r, n), v), Eq(CONFINED(v), Abs(q(v)) / volume(n, r)))
from_a_box = step(
    "lib-subdensity-from-a-box",
    "A continuous density with respect to the uniform law on a box gives a subdensity",
    given=[n >= 0, positive(n, r), Continuous(q), _total <= 1],
    states=[subdensity(n, CONFINED), _ON_ITS_BOX],
    instances=Instances([{**_VALUES, "n": 1, "q": Fn(v, 1 / (2 + v(1) ** 2 / 9))}]),
    by=lambda: [
        is_subdensity(
            CONFINED,
            [],
            [have(Eq(_outside(n, u), _outside(n, v)), termwise(j)), extensional(_kept(n, u), _kept(n, v), i)],
            [
                use(_box_mass),
                have(scaled := Eq(on_box(n, CONFINED), on_box(n, _here) / volume(n, r)), expand()),
                have(_mass(n, CONFINED) <= 1, because(_box_mass.states, _total <= 1, scaled)),
            ],
        ),
        have(_ON_ITS_BOX, unfold(half_box), extensional(_kept(n, v), v, i)),
    ],
)
