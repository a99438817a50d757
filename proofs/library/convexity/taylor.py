"""Taylor's formula, and the quadratic bounds that a second derivative gives.

A function variable cannot be called smooth, so `formula`, `above` and `below` are rules.
They take any smooth expression, and a and b in either order.
"""

from collections.abc import Callable

from ..notation import *

_share, _end = symbols("share end", real=True)
_UNIT = [s >= 0, s <= 1]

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
    excess, least = sign * (derivatives[2](between(a, b)) - level), sign * level * (b - a) ** 2
    rise, line = (Integral(_end, 0, 1, slope) for slope in (g(_end), g(0) + least * _end))
    bend = Integral(_share, 0, _end, h(_share))
    return have(
        Le(least / 2, sign * gap(derivatives, a, b)),
        have(ForAll(s, _UNIT, Le(0, (b - a) ** 2 * excess)), have(Le(0, excess), *rules)),
        integrate(rise, _end, f(_end)),
        integrate(line),
        have(
            Le(line, rise),
            termwise(
                _end, integrate(bend, _share, g(_share)), have(Le(least * _end, bend), termwise(_share))
            ),
        ),
    )


def above(derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    """The rule that the gap is at least level·(b − a)²/2, once `rules` show f″(between(a, b)) ≥ level."""
    return _bound(1, derivatives, a, b, level, *rules)


def below(derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    """The reverse of `above`."""
    return _bound(-1, derivatives, a, b, level, *rules)
