"""Green's theorem on a rectangle, and the harmonic function log |1 + y exp(iθ)|² that it is used on."""

from collections.abc import Callable

from ..notation import *
from .waves import circle, cos, quadrant, sin

theta = symbols("theta", real=True)
Field = Callable[[Any, Any], Any]


def green(P: Field, Q: Field, low: Any, high: Any, end: Any, *rules: Any) -> Any:
    """The rule that turns the integral of P(x, end) − P(x, 0) into that of Q(high, θ) − Q(low, θ).

    `rules` show that the slope of P in θ is that of Q in x, for x from `low` to `high` and θ from 0 to `end`.
    """
    slope = P(x, theta).diff(theta)
    up, along = Integral(theta, 0, end, slope), Integral(x, low, high, slope)
    flat, upright = (
        Integral(x, low, high, P(x, end) - P(x, 0)),
        Integral(theta, 0, end, Q(high, theta) - Q(low, theta)),
    )
    return have(
        Eq(flat, upright),
        have(Eq(flat, Integral(x, low, high, up)), termwise(x, integrate(up, theta, P(x, theta), *rules))),
        swap(Integral(x, low, high, up)),
        have(
            Eq(Integral(theta, 0, end, along), upright),
            termwise(theta, integrate(along, x, Q(x, theta), *rules)),
        ),
    )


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


def on_quadrant(P: Field, Q: Field, low: Any, high: Any) -> list[Any]:
    """Green's theorem up to the angle π/2, for fields that are made of the potential and its slopes."""
    return [
        trigonometry(),
        use(quadrant, x=pi / 2),
        have(ForAll(theta, [theta >= 0, theta <= pi / 2], cos(theta) >= 0), use(quadrant, x=theta)),
        green(P, Q, low, high, pi / 2, use(quadrant, x=theta), use(circle, x=theta)),
    ]


in_quadrant = step(
    "lib-potential-bounds",
    "In the first quadrant the potential and its radial slope are of the order of log(1 + y)",
    given=[y > 0, theta >= 0, theta <= pi / 2],
    states=[
        Le(0, potential(y, theta)),
        potential(y, theta) <= 2 * log(1 + y),
        Le(0, radial(y, theta)),
        radial(y, theta) <= 4 * log(1 + y),
    ],
    instances=Instances([{"y": radius, "theta": 1} for radius in (2, "1/9")]),
    by=lambda: [
        use(quadrant, x=theta),
        use(circle, x=theta),
        chain(radial(y, theta), ("<=", 4 * y / (1 + y)), ("<=", 4 * log(1 + y))),
        chain(potential(y, theta), ("<=", log((1 + y) ** 2)), ("==", 2 * log(1 + y))),
    ],
)
