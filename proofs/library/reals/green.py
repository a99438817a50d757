"""Green's theorem on a rectangle, and the harmonic function log |1 + y exp(iθ)|² that it is used on."""

from collections.abc import Callable
from functools import partial

from ..notation import *
from .waves import circle, cos, quadrant, sin

theta = symbols("theta", real=True)
Field = Callable[[Any, Any], Any]


def green(P: Field, Q: Field, low: Any, high: Any, end: Any, *rules: Any) -> Any:
    """The rule that turns the integral of P(x, end) − P(x, 0) into that of Q(high, θ) − Q(low, θ).

    `rules` show that the slope of P in θ is that of Q in x, for x from `low` to `high` and θ from 0 to `end`.
    """
    across, up = partial(Integral, x, low, high), partial(Integral, theta, 0, end)
    slope = P(x, theta).diff(theta)
    flat, upright = across(P(x, end) - P(x, 0)), up(Q(high, theta) - Q(low, theta))
    by_columns = termwise(x, integrate(up(slope), theta, P(x, theta), *rules))
    by_rows = termwise(theta, integrate(across(slope), x, Q(x, theta), *rules))
    columns, rows = across(up(slope)), up(across(slope))
    return chain(flat, ("==", columns, by_columns), ("==", rows, swap(columns)), ("==", upright, by_rows))


def _modulus(radius: Any, angle: Any) -> Any:
    return 1 + 2 * radius * cos(angle) + radius**2


def potential(radius: Any, angle: Any) -> Any:
    return log(_modulus(radius, angle))


def radial(radius: Any, angle: Any) -> Any:
    """The slope of the potential in the logarithm of the radius."""
    return 2 * radius * (cos(angle) + radius) / _modulus(radius, angle)


def angular(radius: Any, angle: Any) -> Any:
    """The slope of the potential in the angle."""
    return -2 * radius * sin(angle) / _modulus(radius, angle)


_size, _squares = _modulus(y, theta), sin(theta) ** 2 + (cos(theta) + y) ** 2
_harmonic = step(
    "lib-potential-harmonic",
    "The two second derivatives of the potential cancel, whatever their weight",
    given=[y > 0, theta >= 0, theta <= pi / 2],
    states=[_size > 0, Eq(c * _squares / _size**2, c / _size)],
    instances=Instances([{"y": 2, "theta": 1, "c": 3}]),
    by=lambda: [use(quadrant, x=theta), use(circle, x=theta), have(Eq(_squares / _size**2, 1 / _size))],
)


def on_quadrant(P: Field, Q: Field, low: Any, high: Any, radius: Any, weight: Any) -> list[Any]:
    """Green's theorem up to the angle π/2, for fields that are made of the potential and its slopes."""
    return [
        trigonometry(),
        use(quadrant, x=pi / 2),
        have(ForAll(theta, [theta >= 0, theta <= pi / 2], cos(theta) >= 0), use(quadrant, x=theta)),
        green(P, Q, low, high, pi / 2, use(_harmonic, y=radius, c=weight * radius**2)),
    ]


_radial, _potential = radial(y, theta), potential(y, theta)
in_quadrant = step(
    "lib-potential-bound",
    "In the first quadrant the potential and its radial slope are of the order of log(1 + y)",
    given=[y > 0, theta >= 0, theta <= pi / 2, s >= 0, s <= 1, Le(Abs(b), 1), c >= 0],
    states=Le(Abs(c * b * (_radial + s * _potential)), 6 * c * log(1 + y)),
    instances=Instances([{"y": radius, "theta": 1, "s": "1/2", "b": -1, "c": 2} for radius in (2, "1/9")]),
    by=lambda: [
        use(quadrant, x=theta),
        use(circle, x=theta),
        chain(0, ("<=", _radial), ("<=", 4 * y / (1 + y)), ("<=", 4 * log(1 + y))),
        chain(0, ("<=", s * _potential), ("<=", _potential), ("<=", 2 * log(1 + y))),
    ],
)
