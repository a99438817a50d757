"""Taylor's formula, and the quadratic bounds that a second derivative gives.

A function variable cannot be called smooth, so `above_tangent` takes each derivative through its integral.
The rules `formula`, `above` and `below` take any smooth expression, and a and b in either order.
"""

from collections.abc import Callable

from ..notation import *

f, g, h = (function(name, x) for name in "fgh")
_share, _end = symbols("share end", real=True)
_UNIT = [s >= 0, s <= 1]


def _are_derivatives(f: Any, g: Any, h: Any) -> Any:
    exist = [Integrable(_share, Uniform(0, _end), slope(_share)) for slope in (g, h)]
    increases = [
        Eq(one(_end) - one(0), Integral(_share, 0, _end, slope(_share))) for one, slope in ((f, g), (g, h))
    ]
    return ForAll(_end, [_end >= 0, _end <= 1], [*exist, *increases])


above_tangent = step(
    "lib-above-tangent",
    "A second derivative of at least c keeps a function c/2 above its tangent",
    given=[_are_derivatives(f, g, h), ForAll(s, _UNIT, h(s) >= c)],
    states=f(1) - f(0) - g(0) >= c / 2,
    instances=Instances(
        [{"f": Fn(x, x**3 + x**2), "g": Fn(x, 3 * x**2 + 2 * x), "h": Fn(x, 6 * x + 2), "c": 2}]
    ),
    by=lambda: [
        at(1),
        integrate(Integral(s, 0, 1, g(0) + c * s)),
        have(
            Integral(s, 0, 1, g(s)) >= Integral(s, 0, 1, g(0) + c * s),
            termwise(s, have(Integral(x, 0, s, h(x)) >= c * s, termwise(x))),
        ),
    ],
)
confined = step(
    "lib-strongly-convex-confined",
    "A step x that does not raise a c-strongly convex function of slope z is at most 2|z|/c",
    given=[c > 0, Le(z * x + c / 2 * x**2, 0)],
    states=[Le(Abs(x), 2 * Abs(z) / c), x**2 <= 4 * z**2 / c**2],
    instances=Instances([{"c": 2, "z": 1, "x": "-1/2"}]),
)

# A function and its first two derivatives, each as a map from terms to terms.
Derivatives = tuple[Callable[[Any], Any], Callable[[Any], Any], Callable[[Any], Any]]


def between(a: Any, b: Any, share: Any = s) -> Any:
    return a + share * (b - a)


def gap(derivatives: Derivatives, a: Any, b: Any) -> Any:
    """How far the function lies, at b, above its tangent at a."""
    function, slope, _ = derivatives
    return function(b) - function(a) - slope(a) * (b - a)


def _on_segment(derivatives: Derivatives, a: Any, b: Any, sign: int = 1) -> list[Any]:
    point = between(a, b, _share)
    return [Fn(_share, sign * (b - a) ** order * each(point)) for order, each in enumerate(derivatives)]


def formula(derivatives: Derivatives, a: Any, b: Any) -> Any:
    """The rule that the gap is (b − a)² ∫ (1 − s) f″(between(a, b)) ds, by parts."""
    f, g, h = _on_segment(derivatives, a, b)
    scaled = Integral(s, 0, 1, (1 - s) * h(s))
    remainder = (b - a) ** 2 * Integral(s, 0, 1, (1 - s) * derivatives[2](between(a, b)))
    return chain(
        gap(derivatives, a, b),
        ("==", scaled, integrate(scaled, _share, (1 - _share) * g(_share) + f(_share))),
        ("==", remainder, termwise(_share)),
    )


def _bound(sign: int, derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    f, g, h = _on_segment(derivatives, a, b, sign)
    excess, pairs = sign * (derivatives[2](between(a, b)) - level), [(f, g), (g, h)]
    return have(
        Le(sign * level * (b - a) ** 2 / 2, sign * gap(derivatives, a, b)),
        have(ForAll(s, _UNIT, Le(0, (b - a) ** 2 * excess)), have(Le(0, excess), *rules)),
        have(
            _are_derivatives(f, g, h),
            *(
                integrate(Integral(_share, 0, _end, slope(_share)), _share, one(_share))
                for one, slope in pairs
            ),
        ),
        use(above_tangent, f=f, g=g, h=h, c=sign * level * (b - a) ** 2),
    )


def above(derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    """The rule that the gap is at least level·(b − a)²/2, once `rules` show f″(between(a, b)) ≥ level."""
    return _bound(1, derivatives, a, b, level, *rules)


def below(derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    """The reverse of `above`."""
    return _bound(-1, derivatives, a, b, level, *rules)
