"""Taylor's formula, and the quadratic bounds that a second derivative gives.

A function variable cannot be called smooth, so `formula`, `above` and `below` are rules.
They take any smooth expression, and a and b in either order.
"""

from collections.abc import Callable

from ..notation import *

_share = letter(symbols("share", real=True), r"\lambda")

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


def formula(derivatives: Derivatives, a: Any, b: Any) -> Any:
    """The rule that the gap is (b − a)² ∫ (1 − s) f″(between(a, b)) ds, by parts."""
    point = between(a, b, _share)
    f, g, h = ((b - a) ** order * each(point) for order, each in enumerate(derivatives))
    scaled = Integral(_share, 0, 1, (1 - _share) * h)
    return chain(
        gap(derivatives, a, b),
        ("==", scaled, integrate(scaled, _share, (1 - _share) * g + f)),
        ("==", (b - a) ** 2 * _weighted(derivatives[2](between(a, b)))),
    )


def _weighted(curvature: Any) -> Any:
    return Integral(s, 0, 1, (1 - s) * curvature)


def _bound(sign: int, derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    curvature = derivatives[2](between(a, b))
    compared = Le(sign * level * _weighted(1), sign * _weighted(curvature))
    return have(
        Le(sign * level * (b - a) ** 2 / 2, sign * gap(derivatives, a, b)),
        have(compared, termwise(s, have(Le(sign * level, sign * curvature), *rules))),
        integrate(_weighted(1)),
        formula(derivatives, a, b),
    )


def above(derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    """The rule that the gap is at least level·(b − a)²/2, once `rules` show f″(between(a, b)) ≥ level."""
    return _bound(1, derivatives, a, b, level, *rules)


def below(derivatives: Derivatives, a: Any, b: Any, level: Any, *rules: Any) -> Any:
    """The reverse of `above`."""
    return _bound(-1, derivatives, a, b, level, *rules)
