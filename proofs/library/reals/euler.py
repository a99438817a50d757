"""Euler's Beta integral with the reflection formula, as the Mellin transform of log(1 + t).

A quarter turn in the complex plane doubles p, and for large p the integral is elementary.
"""

from flint import arb

from ..notation import *
from .green import angular, in_quadrant, on_quadrant, potential, radial, theta
from .limits import arbitrarily_small, epsilon, vanishing_power
from .waves import addition, circle, cos, sin, taylor


def _mellin_value(c: Any, p: Any, a: Any) -> Any:
    """With no sine: by parts, and a geometric series on each side of x = c, which digamma sums."""
    if not (c > 0 and 0 < a < p):
        return NotImplemented
    halves = (((1 + t) / 2).digamma() - (t / 2).digamma() for t in (arb(a) / p, 1 - arb(a) / p))
    return arb(c) ** a * sum(halves) / (2 * a)


def _integrand(c: Any, p: Any, a: Any) -> Any:
    return x ** (a - 1) * log(1 + (c / x) ** p)


def mellin_part(c: Any, p: Any, a: Any, low: Any, high: Any) -> Any:
    return Integral(x, low, high, _integrand(c, p, a))


mellin = define(
    "def-mellin",
    "The integral of x^(a−1) log(1 + (c/x)^p) over the half line",
    "mellin",
    (c, p, a),
    Sup(z, z >= 1, mellin_part(c, p, a, 1 / z, z)),
    evaluator=_mellin_value,
    latex=r"\int_0^\infty x^{{{2} - 1}} \log\left(1 + \left({0} / x\right)^{{{1}}}\right) dx",
)
_CONVERGENT, _WINDOW = [c > 0, a > 0, a < p], [b > 0, b <= c, c <= z]
_CASES = Instances(
    [
        {
            "c": 2,
            "p": power,
            "a": order,
            "b": "3/2",
            "z": 3,
            "x": 1,
            "y": -1,
            "n": 3,
            "epsilon": "1/9",
            "theta": 1,
        }
        for power, order in [(4, 1), ("21/10", 2), (40, "1/2")]
    ]
)
_whole, _ratio = mellin(c, p, a), (c / x) ** p


def _part(low: Any, high: Any, power: Any = p) -> Any:
    return mellin_part(c, power, a, low, high)


def _head(end: Any, power: Any = p) -> Any:
    """The integral up to `end` of x^(a−1) (1 + p log(c/x))."""
    return end**a * (1 + power / a + power * log(c / end)) / a


def _tail(start: Any, power: Any = p) -> Any:
    """The integral from `start` on of x^(a−1) (c/x)^p."""
    return start**a * (c / start) ** power / (power - a)


_near, _far, _outside = x ** (a - 1) * (1 + p * log(c / x)), x ** (a - 1) * _ratio, _head(b) + _tail(z)
_logarithm = step(
    "lib-mellin-logarithm",
    "The logarithm in the integrand, on either side of c",
    given=[c > 0, p > 0, x > 0],
    states=[
        Le(0, log(1 + _ratio)),
        p * log(c / x) <= log(1 + _ratio),
        log(1 + _ratio) <= _ratio,
        Implies(x <= c, log(1 + _ratio) <= 1 + p * log(c / x)),
    ],
    instances=_CASES,
    by=list,
)
_low, _high = Min(1 / y, b), Max(y, z)
_wider = step(
    "lib-mellin-wider",
    "Beyond a window about c, the integrand lies below functions with elementary integrals",
    given=[*_CONVERGENT, *_WINDOW, y >= 1],
    states=_part(1 / y, y) <= _part(b, z) + _outside,
    instances=Instances([case | {"y": 4} for case in _CASES.examples]),
    by=lambda: [
        obtain(s, [s > 0, s <= 1 / y, s <= b], at(_low)),
        obtain(epsilon, [epsilon >= y, epsilon >= z], at(_high)),
        have(
            _part(1 / y, y) <= Integral(x, s, b, _near) + _part(b, z) + Integral(x, z, epsilon, _far),
            termwise(x, use(_logarithm)),
        ),
        integrate(Integral(x, s, b, _near), x, _head(x)),
        integrate(Integral(x, z, epsilon, _far), x, -_tail(x)),
        have([_head(s) >= 0, _tail(epsilon) >= 0]),
    ],
)
_reach = Max(1 / b, z, 1)
_enclosed = step(
    "lib-mellin-enclosed",
    "The integral converges, and exceeds its part over a window by at most a head and a tail",
    given=[*_CONVERGENT, *_WINDOW],
    states=[_part(b, z) <= _whole, _whole <= _part(b, z) + _outside],
    instances=_CASES,
    by=lambda: [
        unfold(mellin),
        bounded(_whole, _part(b, z) + _outside, 1, y, use(_wider)),
        obtain(y, [y >= 1, y >= z, 1 / y <= b], at(_reach)),
        have(_part(b, z) <= _part(1 / y, y), termwise(x, use(_logarithm))),
    ],
)
_start, _end = c * epsilon ** (2 / a), c * epsilon ** (1 / (a - p))
_size, _inside = c**a * ((1 + 2 * p / a) / a + 1 / (p - a)), 1 + p / a - 2 * p / a * log(epsilon)
_wide_window = step(
    "lib-mellin-wide-window",
    "A window that leaves as little outside as one likes",
    given=[*_CONVERGENT, epsilon > 0, epsilon <= 1, Eq(b, _start), Eq(z, _end)],
    states=[*_WINDOW, _outside <= _size * epsilon],
    instances=Instances([case | {"b": _start, "z": _end} for case in _CASES.examples]),
    by=lambda: [
        have(_WINDOW),
        have(epsilon * _inside <= 1 + 2 * p / a, because(p / a > 0, epsilon > 0, epsilon <= 1)),
        chain(
            _head(b), ("==", c**a / a * epsilon**2 * _inside), ("<=", c**a / a * epsilon * (1 + 2 * p / a))
        ),
        have(Eq(_tail(z), c**a * epsilon / (p - a))),
    ],
)
_negligible = step(
    "lib-mellin-negligible",
    "The head and the tail vanish as the window grows",
    given=[*_CONVERGENT, ForAll((b, z), _WINDOW, y <= _outside)],
    states=y <= 0,
    instances=_CASES,
    by=lambda: [
        have(
            ForAll(epsilon, [epsilon > 0, epsilon <= 1], y <= _size * epsilon),
            obtain(b, Eq(b, _start), at(_start)),
            obtain(z, Eq(z, _end), at(_end)),
            use(_wide_window),
        ),
        use(arbitrarily_small, x=y, c=_size),
    ],
)


def _left(angle: Any) -> Any:
    return a / p * (pi / 2 - angle)


def _across(point: Any, angle: Any) -> Any:
    radius = (c / point) ** p
    return point ** (a - 1) * (
        p * sin(_left(angle)) * angular(radius, angle) + a * cos(_left(angle)) * potential(radius, angle)
    )


def _along(point: Any, angle: Any) -> Any:
    radius = (c / point) ** p
    return point**a * sin(_left(angle)) * (radial(radius, angle) + a / p * potential(radius, angle))


_turn = 2 * cos(_left(0))
_edges = Integral(theta, 0, pi / 2, _along(z, theta) - _along(b, theta))
_rotation = step(
    "lib-mellin-rotation",
    "Green's identity for the potential against x^a sin((π/2 − θ) a/p)",
    given=[*_CONVERGENT, *_WINDOW],
    states=Eq(a * _part(b, z, 2 * p) - a * _turn * _part(b, z), _edges),
    instances=_CASES,
    by=lambda: [
        *on_quadrant(_across, _along, b, z),
        have(
            Eq(
                a * _part(b, z, 2 * p) - a * _turn * _part(b, z),
                Integral(x, b, z, _across(x, pi / 2) - _across(x, 0)),
            ),
            termwise(
                x,
                have(Eq(potential(_ratio, 0), 2 * log(1 + _ratio))),
                have(Eq(potential(_ratio, pi / 2), log(1 + (c / x) ** (2 * p)))),
            ),
        ),
    ],
)
_height = x**a * log(1 + _ratio)
_small_edge = step(
    "lib-mellin-edge",
    "An edge of the rectangle is of the order of the head or the tail beyond it",
    given=[*_CONVERGENT, x > 0, theta >= 0, theta <= pi / 2],
    states=[
        Le(Abs(_along(x, theta)), 6 * p * _tail(x)),
        Implies(x <= c, Le(Abs(_along(x, theta)), 6 * p * _head(x))),
    ],
    instances=_CASES,
    by=lambda: [
        have(
            Le(Abs(_along(x, theta)), 6 * _height),
            use(in_quadrant, y=_ratio),
            use(circle, x=_left(theta)),
            use(
                _product,
                y=radial(_ratio, theta),
                z=potential(_ratio, theta),
                b=log(1 + _ratio),
                s=sin(_left(theta)),
                c=x**a,
            ),
        ),
        use(_logarithm),
        have(_height <= (p - a) * _tail(x)),
        when(x <= c, have(_height <= a * _head(x))),
    ],
)
_product = step(
    "lib-mellin-product",
    "Sizes",
    given=[c > 0, a > 0, a < p, Le(Abs(s), 1), y >= 0, y <= 4 * b, z >= 0, z <= 2 * b],
    states=Le(Abs(c * s * (y + a / p * z)), 6 * c * b),
    by=lambda: [have([y + a / p * z >= 0, y + a / p * z <= 6 * b])],
)
_gap = Abs(mellin(c, 2 * p, a) - _turn * _whole)
_doubling = step(
    "lib-mellin-doubling",
    "Doubling p multiplies the integral by 2 cos(πa/2p)",
    given=_CONVERGENT,
    states=Eq(mellin(c, 2 * p, a), _turn * _whole),
    instances=_CASES,
    by=lambda: [
        use(_enclosed, b=c, z=c),
        use(_enclosed, b=c, z=c, p=2 * p),
        have(ForAll((b, z), _WINDOW, _gap / (4 + 10 * p / a) <= _outside), use(_nearly_doubling)),
        use(_negligible, y=_gap / (4 + 10 * p / a)),
    ],
)
_nearly_doubling = step(
    "lib-mellin-nearly-doubling",
    "The same, up to the head and the tail",
    given=[*_CONVERGENT, *_WINDOW],
    states=Le(_gap, (4 + 10 * p / a) * _outside),
    instances=_CASES,
    by=lambda: [
        have(
            Le(Abs(_part(b, z, 2 * p) - _turn * _part(b, z)), 10 * p / a * _outside),
            use(_rotation),
            have(
                [_edges <= 3 * pi * p * _outside, -3 * pi * p * _outside <= _edges],
                termwise(theta, use(_small_edge, x=b), use(_small_edge, x=z)),
            ),
            have(_outside >= 0),
        ),
        have(_head(b, 2 * p) <= 2 * _head(b)),
        have(_tail(z, 2 * p) <= 2 * _tail(z), have((c / z) ** (2 * p) <= (c / z) ** p)),
        use(_enclosed),
        use(_enclosed, p=2 * p),
        use(circle, x=_left(0)),
    ],
)
_scaled, _exact = a * _whole / c**a, Integral(x, b, c, x ** (a - 1) * p * log(c / x))
_elementary = step(
    "lib-mellin-elementary",
    "For large p the integral is nearly that of p x^(a−1) log(c/x) up to c",
    given=_CONVERGENT,
    states=[p / a <= _scaled, _scaled <= p / a + p / (p - a)],
    instances=_CASES,
    by=lambda: [
        use(_enclosed, b=c, z=c),
        have(
            ForAll((b, z), _WINDOW, p * c**a / a**2 - _whole <= _outside),
            have(_exact <= _part(b, z), termwise(x, use(_logarithm))),
            integrate(_exact, x, _head(x) - x**a / a),
            use(_enclosed),
        ),
        use(_negligible, y=p * c**a / a**2 - _whole),
    ],
)


def _error(power: Any) -> Any:
    return Abs(a * mellin(c, power, a) / c**a * sin(pi * a / power) - pi)


_nearly_pi = step(
    "lib-mellin-nearly-pi",
    "For small s, sin(πs)/s is nearly π",
    given=[a > 0, a < p, p / a <= y, y <= p / a + p / (p - a)],
    states=Le(Abs(y * sin(pi * a / p) - pi), 6 * a / (p - a)),
    instances=Instances([{"a": 1, "p": 4, "y": 5}]),
    by=lambda: [
        use(taylor, z=pi * a / p),
        trigonometry(pi * a / p),
        have(sin(pi * a / p) > 0),
        chain(
            y * sin(pi * a / p), ("<=", (p / a + p / (p - a)) * (pi * a / p)), ("<=", pi + 6 * a / (p - a))
        ),
        chain(
            y * sin(pi * a / p),
            (">=", p / a * sin(pi * a / p)),
            (">=", pi - pi**3 / 6 * (a / p) ** 2),
            (">=", pi - 6 * (a / p)),
            (">=", pi - 6 * a / (p - a)),
        ),
    ],
)
_halving = step(
    "lib-mellin-halving",
    "Doubling p keeps the error in Euler's formula, and halves its bound",
    given=[*_CONVERGENT, n >= 1],
    states=Le(_error(p), 6 * a / (p - a) / n),
    instances=_CASES,
    by=lambda: [
        induction(
            n,
            1,
            when(Eq(n, 1), use(_elementary), use(_nearly_pi, y=_scaled)),
            when(
                n >= 2,
                have(Eq(_error(p), _error(2 * p)), use(_doubling), use(addition, x=_left(0), y=_left(0))),
                chain(
                    _error(2 * p),
                    ("<=", 6 * a / (2 * p - a) / (n - 1), at(2 * p, n - 1)),
                    ("<=", 6 * a / (p - a) / n, because(a > 0, a < p, n >= 2)),
                ),
            ),
            generalising=[p],
        )
    ],
)
euler_integral = step(
    "cite-euler-integral",
    "Euler's Beta integral with the reflection formula, as the Mellin transform of log(1 + t)",
    given=[*_CONVERGENT, b > 0, b <= z],
    states=[
        SupExists(*mellin.equation.args[1].args),
        Le(_part(b, z), _whole),
        Lt(0, sin(pi * a / p)),
        Eq(_whole, pi * c**a / (a * sin(pi * a / p))),
    ],
    instances=_CASES,
    note="The variable of the transform is t = (c/x)^p.",
    by=lambda: [
        use(_enclosed, b=Min(b, c), z=Max(z, c)),
        have(_part(b, z) <= _part(Min(b, c), Max(z, c)), termwise(x, use(_logarithm))),
        have(Lt(0, sin(pi * a / p)), trigonometry(pi * a / p)),
        have(ForAll(n, n >= 1, _error(p) <= 6 * a / (p - a) / n), use(_halving)),
        use(vanishing_power, x=_error(p), c=6 * a / (p - a), p=1, m=1),
    ],
)
