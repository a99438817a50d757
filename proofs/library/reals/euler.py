"""Euler's Beta integral with the reflection formula, as the Mellin transform of log(1 + t).

By parts, and by a geometric series on each side of x = c, it is the series of the cosecant.
"""

from functools import partial

from flint import arb

from ..notation import *
from .fejer import by_series, cosecant
from .limits import decay, in_the_limit
from .waves import sin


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
    "An integral over the half line, as the supremum over bounded intervals",
    "mellin",
    (c, p, a),
    Sup(z, z >= 1, mellin_part(c, p, a, 1 / z, z)),
    evaluator=_mellin_value,
    latex=r"\int_0^\infty x^{{{2} - 1}} \log\left(1 + \left({0} / x\right)^{{{1}}}\right) dx",
)
_CONVERGENT, _POINTS = [c > 0, a > 0, a < p], {"c": 2, "b": 1, "z": 3, "N": 1, "y": 4, "s": "1/3"}
_CASES = Instances([_POINTS | {"p": p, "a": a} for p, a in [(4, 1), ("21/10", 2), (40, "1/2")]])


def _level(point: Any) -> Any:
    """The logarithm of (x/c)^p. In this form its powers and its slope are plain to the solver."""
    return p * (log(point) - log(c))


def _edge(point: Any) -> Any:
    return exp(s * _level(point)) * log(1 + exp(-_level(point)))


def _share(sign: int) -> Any:
    return _weight * exp(sign * _level(x)) / (1 + exp(sign * _level(x)))


def _side(sign: int, low: Any, high: Any, far: Any) -> Any:
    rate, primitive = j + sign * s, exp((s + sign * j) * _level(x)) / (s + sign * j)
    falls = use(decay, c=1 - s, y=rate, z=-sign * _level(far))
    return by_series(_weight, sign * _level(x), (low, high), 1 / rate, 2 / (1 - s) ** 2, primitive, falls)


_weight, _SHAPE = p * exp(s * _level(x)) / x, [p > 0, s > 0, b > 0, b <= c, c <= z]
_scaled = Integral(x, b, z, s * p * _edge(x) / x)
_before, _after = Integral(x, b, c, _share(1)), Integral(x, c, z, _share(-1))
_edges = _edge(z) - _edge(b) - exp(s * _level(b)) / s
_slopes, _plain = Integral(x, b, z, s * p * _edge(x) / x - _share(-1)), Integral(x, b, c, _weight)
_by_parts = step(
    "lib-mellin-by-parts",
    "By parts, the logarithm becomes a quotient on each side of c",
    given=_SHAPE,
    states=Eq(N * _scaled, N * (1 / s - _before + _after + _edges)),
    instances=_CASES,
    by=lambda: [
        have(Eq(_scaled, _slopes + _plain - _before + _after), termwise(x)),
        integrate(_slopes, x, _edge(x)),
        integrate(_plain, x, exp(s * _level(x)) / s),
    ],
)
_ends, _high = 2 / (1 - s) + 4 / s**2, N * exp(s * y) * log(1 + exp(-y))
_low = N * exp(-s * x) * (log(1 + exp(x)) + 1 / s)
_small_edges = step(
    "lib-mellin-edges",
    "What the two ends leave is small",
    given=[s > 0, s < 1, N >= 1, x >= N**2, y >= N**2],
    states=Le(Abs(_high - _low), _ends),
    instances=Instances([{"s": "1/3", "N": 1, "x": 2, "y": 3}]),
    by=lambda: [
        have([_high >= 0, _high <= N * exp(s * y) * exp(-y)], have(log(1 + exp(-y)) <= exp(-y))),
        have(N * exp(s * y) * exp(-y) <= 2 / (1 - s), use(decay, c=1 - s, y=1 - s, z=y)),
        have([_low >= 0, _low <= N * exp(-s * x) * 2 * (x + 1 / s)], have(log(1 + exp(x)) <= 2 * x)),
        have(N * exp(-s * x) * 2 * (x + 1 / s) <= 4 / s**2, use(decay, c=s, y=s, z=x)),
    ],
)
_size = 20 * pi / sin(pi * s) + 2 / (1 + s) + 2 / (1 - s) + 12 / (1 - s) ** 2 + _ends
_as_series = step(
    "lib-mellin-series",
    "Over a wide range, the integral is nearly the series of the cosecant",
    given=[*_SHAPE, s < 1, N >= 1, _level(b) <= -(N**2), _level(z) >= N**2],
    states=Le(Abs(N * (_scaled - pi / sin(pi * s))), _size),
    instances=_CASES,
    by=lambda: [
        _side(1, b, c, b),
        _side(-1, c, z, z),
        use(cosecant),
        use(_by_parts),
        use(_small_edges, x=-_level(b), y=_level(z)),
    ],
)


def _excess(integral: Any) -> Any:
    return a * integral / c**a - pi / _sine


_part = partial(mellin_part, c, p, a)
_sine, _whole, _reach = sin(pi * a / p), mellin(c, p, a), (c + 1 / c) * exp(N**2 / p)
_value, _error = pi * c**a / (a * _sine), _size.xreplace({s: a / p})
_WINDOW = {s: a / p, b: 1 / y, z: y}
_wide, _rise = _scaled.xreplace(_WINDOW), exp(a * (log(x) - log(c)))
_SAME = have([Eq((c / x) ** p, exp(-_level(x))), Eq(x ** (a - 1), c**a * _rise / x)], because(c > 0, x > 0))
_nearly = step(
    "lib-mellin-nearly",
    "The same in the terms of the definition",
    given=[*_CONVERGENT, N >= 1, y >= _reach, y >= 1],
    states=Le(Abs(N * _excess(_part(1 / y, y))), _error),
    instances=_CASES,
    by=lambda: [
        have(Eq(N * a * _part(1 / y, y) / c**a, N * _wide), termwise(x, _SAME)),
        have([y >= c * exp(N**2 / p), y >= exp(N**2 / p) / c, exp(N**2 / p) >= 1]),
        have([log(y) - log(c) >= N**2 / p, -log(1 / y) + log(c) >= N**2 / p]),
        use(_as_series, s=a / p, b=1 / y, z=y),
        because(Eq(N * a * _part(1 / y, y) / c**a, N * _wide), _as_series.states.xreplace(_WINDOW)),
    ],
)
_FAR = obtain(y, [y >= _reach, y >= 1, y >= z, 1 / y <= b], at(Max(_reach, 1, z, 1 / b)))
_WIDER = have(_part(b, z) <= _part(1 / y, y), termwise(x))
_GROWS = _FAR, have(N * _excess(_part(b, z)) <= N * _excess(_part(1 / y, y)), _WIDER), use(_nearly)
_below = step(
    "lib-mellin-below",
    "Each part of the integral is at most Euler's value",
    given=[*_CONVERGENT, b > 0, b <= z],
    states=[Lt(0, _sine), _part(b, z) <= _value],
    instances=_CASES,
    by=lambda: [trigonometry(pi * a / p), in_the_limit(_excess(_part(b, z)), _error, *_GROWS)],
)
_WHOLE = have(N * _excess(_part(1 / y, y)) <= N * _excess(_whole), have(_part(1 / y, y) <= _whole))
_EXISTS = SupExists(*mellin.equation.args[1].args)
euler_integral = step(
    "cite-euler-integral",
    "Euler's Beta integral with the reflection formula, as the Mellin transform of log(1 + t)",
    given=_below.given,
    states=[_EXISTS, Le(_part(b, z), _whole), Lt(0, _sine), Eq(_whole, _value)],
    instances=_CASES,
    note="The variable of the transform is t, the power p of c/x.",
    by=lambda: [
        unfold(mellin),
        bounded(_whole, _value, 1, y, use(_below, b=1 / y, z=y)),
        use(_below),
        in_the_limit(-_excess(_whole), _error, _FAR, use(_nearly), _WHOLE),
    ],
)
