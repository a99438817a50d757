"""Euler's Beta integral with the reflection formula, as the Mellin transform of log(1 + t).

A quarter turn in the complex plane doubles p, and for large p the integral is elementary.
"""

from flint import arb

from ..notation import *
from .green import angular, in_quadrant, on_quadrant, potential, radial, theta
from .limits import SMALL, arbitrarily_small, epsilon, vanishing_power
from .waves import addition, circle, cos, sin, taylor


def _mellin_value(c: Any, p: Any, a: Any) -> Any:
    """With no sine: by parts, and a geometric series on each side of x = c, which digamma sums."""
    if not (c > 0 and 0 < a < p):
        return NotImplemented
    halves = (((1 + t) / 2).digamma() - (t / 2).digamma() for t in (arb(a) / p, 1 - arb(a) / p))
    return arb(c) ** a * sum(halves) / (2 * a)


def mellin_part(c: Any, p: Any, a: Any, low: Any, high: Any) -> Any:
    return Integral(x, low, high, x ** (a - 1) * log(1 + (c / x) ** p))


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
_POINTS = {"c": 2, "b": "3/2", "z": 3, "x": 1, "y": -1, "n": 3, "theta": 1}
_CASES = Instances([_POINTS | {"p": p, "a": a} for p, a in [(4, 1), ("21/10", 2), (40, "1/2")]])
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
)
_low, _high = symbols("low high", real=True)
_before, _after = Integral(x, _low, b, _near), Integral(x, z, _high, _far)
_enclosed = step(
    "lib-mellin-enclosed",
    "The integral converges, and exceeds its part over a window about c by at most a head and a tail",
    given=[*_CONVERGENT, *_WINDOW],
    states=[_part(b, z) <= _whole, _whole <= _part(b, z) + _outside],
    instances=_CASES,
    by=lambda: [
        unfold(mellin),
        bounded(
            _whole,
            _part(b, z) + _outside,
            1,
            y,
            obtain(_low, [_low > 0, _low <= 1 / y, _low <= b], at(Min(1 / y, b))),
            obtain(_high, [_high >= y, _high >= z], at(Max(y, z))),
            have(_part(1 / y, y) <= _before + _part(b, z) + _after, termwise(x, use(_logarithm))),
            integrate(_before, x, _head(x)),
            integrate(_after, x, -_tail(x)),
            have([_head(_low) >= 0, _tail(_high) >= 0]),
        ),
        obtain(y, [y >= 1, y >= z, 1 / y <= b], at(Max(1 / b, z, 1))),
        have(_part(b, z) <= _part(1 / y, y), termwise(x, use(_logarithm))),
    ],
)
_start, _end = c * epsilon ** (2 / a), c * epsilon ** (1 / (a - p))
_size, _inside = c**a * ((1 + 2 * p / a) / a + 1 / (p - a)), 1 + p / a - 2 * p / a * log(epsilon)
_negligible = step(
    "lib-mellin-negligible",
    "The head and the tail vanish as the window grows",
    given=[*_CONVERGENT, ForAll((b, z), _WINDOW, y <= _outside)],
    states=y <= 0,
    instances=_CASES,
    by=lambda: [
        have(
            ForAll(epsilon, SMALL, y <= _size * epsilon),
            obtain(b, Eq(b, _start), at(_start)),
            obtain(z, Eq(z, _end), at(_end)),
            have(_WINDOW, because(*_CONVERGENT, *SMALL, Eq(b, _start), Eq(z, _end))),
            have(Eq(_tail(z), c**a * epsilon / (p - a)), because(*_CONVERGENT, *SMALL, Eq(z, _end))),
            have(epsilon * _inside <= 1 + 2 * p / a, because(p / a > 0, *SMALL)),
            have(Eq(_head(b), c**a / a * epsilon**2 * _inside), because(*_CONVERGENT, *SMALL, Eq(b, _start))),
            have(c**a / a * epsilon**2 * _inside <= c**a / a * epsilon * (1 + 2 * p / a)),
        ),
        use(arbitrarily_small, x=y, c=_size),
    ],
)


def _radius(point: Any) -> Any:
    """(c/x)^p. In this form its powers and its slope are plain to the solver."""
    return exp(p * (log(c) - log(point)))


def _left(angle: Any) -> Any:
    return a / p * (pi / 2 - angle)


def _across(point: Any, angle: Any) -> Any:
    radius, left = _radius(point), _left(angle)
    field = p * sin(left) * angular(radius, angle) + a * cos(left) * potential(radius, angle)
    return exp(a * log(point)) * field / point


def _along(point: Any, angle: Any) -> Any:
    radius = _radius(point)
    field = radial(radius, angle) + a / p * potential(radius, angle)
    return exp(a * log(point)) * sin(_left(angle)) * field


_turn = 2 * cos(_left(0))
_turned = _part(b, z, 2 * p) - _turn * _part(b, z)
_edges = Integral(theta, 0, pi / 2, _along(z, theta) - _along(b, theta))
_flat = Integral(x, b, z, _across(x, pi / 2) - _across(x, 0))
_AXES = (0, 2 * _radius(x)), (pi / 2, 0)
_ON_AXES = [
    have(Eq(log(1 + _radius(x) ** 2), log(1 + _ratio**2)), because(c > 0, x > 0)),
    have(Eq(log(1 + 2 * _radius(x) + _radius(x) ** 2), 2 * log(1 + _ratio)), because(c > 0, x > 0)),
    have([Eq(potential(_radius(x), end), log(1 + middle + _radius(x) ** 2)) for end, middle in _AXES]),
    have(Eq(exp(a * log(x)) / x, x ** (a - 1)), because(x > 0)),
]
_rotation = step(
    "lib-mellin-rotation",
    "Green's identity for the potential against x^a sin((π/2 − θ) a/p)",
    given=[*_CONVERGENT, *_WINDOW],
    states=Eq(a * _turned, _edges),
    instances=_CASES,
    by=lambda: [
        *on_quadrant(_across, _along, b, z, _radius(x), p * exp(a * log(x)) * sin(_left(theta)) / x),
        have(Eq(a * _turned, _flat), termwise(x, *_ON_AXES)),
    ],
)
_edge = Abs(_along(x, theta))
_small_edge = step(
    "lib-mellin-edge",
    "An edge of the rectangle is of the order of the head or the tail beyond it",
    given=[*_CONVERGENT, x > 0, theta >= 0, theta <= pi / 2],
    states=[_edge <= 6 * p * _tail(x), Implies(x <= c, _edge <= 6 * p * _head(x))],
    instances=_CASES,
    by=lambda: [
        have(
            _edge <= 6 * exp(a * log(x)) * log(1 + _radius(x)),
            use(circle, x=_left(theta)),
            use(in_quadrant, y=_radius(x), s=a / p, b=sin(_left(theta)), c=exp(a * log(x))),
        ),
        have(Eq(exp(a * log(x)), x**a)),
        have(Eq(_radius(x), _ratio), because(c > 0, x > 0)),
        use(_logarithm),
    ],
)
_gap, _rest, _both = Abs(mellin(c, 2 * p, a) - _turn * _whole), _whole - _part(b, z), 3 * pi * p * _outside
_nearly_doubling = step(
    "lib-mellin-doubling",
    "Doubling p multiplies the integral by 2 cos(πa/2p), up to the head and the tail",
    given=[*_CONVERGENT, *_WINDOW],
    states=_gap / (4 + 10 * p / a) <= _outside,
    instances=_CASES,
    by=lambda: [
        use(_enclosed),
        use(_enclosed, p=2 * p),
        use(circle, x=_left(0)),
        use(_rotation),
        have(
            [_edges <= _both, -_both <= _edges], termwise(theta, use(_small_edge, x=b), use(_small_edge, x=z))
        ),
        have(Le(Abs(_turned), 10 * p / a * _outside), because(*_CONVERGENT, Le(Abs(a * _turned), _both))),
        have(_head(b, 2 * p) <= 2 * _head(b)),
        have((c / z) ** (2 * p) <= (c / z) ** p, because(c > 0, c <= z, p > 0)),
        have(_tail(z, 2 * p) <= 2 * _tail(z)),
        have(Le(Abs(_turn * _rest), 2 * _outside), because(Le(Abs(_turn), 2), *_enclosed.states)),
        have(_gap <= (4 + 10 * p / a) * _outside),
    ],
)


def _in_the_limit(excess: Any, *rules: Any) -> list[Any]:
    """The excess is at most 0, since by `rules` it is at most the head and the tail of any window."""
    return [have(ForAll((b, z), _WINDOW, excess <= _outside), *rules), use(_negligible, y=excess)]


_scaled, _exact = a * _whole / c**a, Integral(x, b, c, x ** (a - 1) * p * log(c / x))
_elementary = step(
    "lib-mellin-elementary",
    "For large p the integral is nearly that of p x^(a−1) log(c/x) up to c",
    given=_CONVERGENT,
    states=[p / a <= _scaled, _scaled <= p / a + p / (p - a)],
    instances=_CASES,
    by=lambda: [
        use(_enclosed, b=c, z=c),
        *_in_the_limit(
            p * c**a / a**2 - _whole,
            have(_exact <= _part(b, z), termwise(x, use(_logarithm))),
            integrate(_exact, x, _head(x) - x**a / a),
            use(_enclosed),
        ),
    ],
)
_sine, _share = sin(pi * a / p), a / (p - a)
_nearly_pi = step(
    "lib-mellin-nearly-pi",
    "For small s, sin(πs)/s is nearly π",
    given=[a > 0, a < p, p / a <= y, y <= p / a + p / (p - a)],
    states=Le(Abs(y * _sine - pi), 6 * _share),
    instances=Instances([{"a": 1, "p": 4, "y": 5}]),
    by=lambda: [
        use(taylor, z=pi * a / p),
        have(_sine > 0, trigonometry(pi * a / p)),
        chain(y * _sine, ("<=", (p / a + p / (p - a)) * (pi * a / p)), ("<=", pi + 6 * _share)),
        chain(y * _sine, (">=", p / a * _sine), (">=", pi - pi**3 / 6 * (a / p) ** 2)),
        chain(pi**3 / 6 * (a / p) ** 2, ("<=", 6 * a / p), ("<=", 6 * _share)),
    ],
)
_error, _doubled = (Abs(a * mellin(c, power, a) / c**a * sin(pi * a / power) - pi) for power in (p, 2 * p))
_same_error = step(
    "lib-mellin-same-error",
    "Doubling p keeps the error in Euler's formula",
    given=_CONVERGENT,
    states=Eq(_error, _doubled),
    instances=_CASES,
    by=lambda: [
        use(_enclosed, b=c, z=c),
        use(_enclosed, b=c, z=c, p=2 * p),
        *_in_the_limit(_gap / (4 + 10 * p / a), use(_nearly_doubling)),
        use(addition, x=_left(0), y=_left(0)),
        because(Eq(mellin(c, 2 * p, a), _turn * _whole), Eq(_sine, _turn * sin(_left(0)))),
    ],
)
_halved = 6 * a / (2 * p - a) / (n - 1)
_halving = step(
    "lib-mellin-halving",
    "Doubling p halves the bound on the error",
    given=[*_CONVERGENT, n >= 1],
    states=Le(_error, 6 * _share / n),
    instances=_CASES,
    by=lambda: [
        induction(
            n,
            1,
            when(Eq(n, 1), use(_elementary), use(_nearly_pi, y=_scaled)),
            when(n >= 2, use(_same_error), have(_halved <= 6 * _share / n, because(a > 0, a < p, n >= 2))),
            at(2 * p, n - 1),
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
        Lt(0, _sine),
        Eq(_whole, pi * c**a / (a * _sine)),
    ],
    instances=_CASES,
    note="The variable of the transform is t = (c/x)^p.",
    by=lambda: [
        use(_enclosed, b=Min(b, c), z=Max(z, c)),
        have(_part(b, z) <= _part(Min(b, c), Max(z, c)), termwise(x, use(_logarithm))),
        have(Lt(0, _sine), trigonometry(pi * a / p)),
        have(ForAll(n, n >= 1, _error <= 6 * _share / n), use(_halving)),
        use(vanishing_power, x=_error, c=6 * _share, p=1, m=1),
    ],
)
