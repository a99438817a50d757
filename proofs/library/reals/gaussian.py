"""The Gaussian integral, from its square: an integral over two triangles, each swept by rays from 0."""

from ..notation import *

K, W, mu = symbols("K W mu", real=True)
_WIDTHS = Instances([{"W": rate, "x": "1/2"} for rate in (1, "1/100", 9)])


def _unit(variable: Any, body: Any) -> Any:
    return Integral(variable, 0, 1, body)


def _bell(point: Any) -> Any:
    return exp(-W * point**2)


_side, _plane, _on_ray = _unit(y, _bell(y)), exp(-W * x**2 - W * y**2), x * exp(-W * x**2 * (1 + y**2))
_up_to, _short_of = _unit(y, If(y <= x, _plane, 0)), _unit(y, If(y < x, _plane, 0))
_section = step(
    "lib-gaussian-section",
    "A section of a triangle, with or without its end, by the slopes of the rays that meet it",
    given=[x > 0, x <= 1],
    states=[Eq(_up_to, _unit(y, _on_ray)), Eq(_short_of, _unit(y, _on_ray))],
    instances=_WIDTHS,
    by=lambda: [
        have(Eq(_up_to, Integral(y, 0, x, _plane)), termwise(y)),
        reindex(_short_of, -1, 0),
        have(Eq(Integral(y, -1, 0, If(-y < x, _plane, 0)), Integral(y, -x, 0, _plane)), termwise(y)),
        reindex(Integral(y, 0, x, _plane), -1, 0),
        reindex(Integral(y, 0, x, _plane), x, 0),
        have(Eq(x * _unit(y, _plane.subs(y, x * y)), _unit(y, _on_ray)), termwise(y)),
    ],
)
_arc, _beyond = 1 / (1 + y**2), _unit(x, _unit(y, If(x < y, _plane, 0)))
_triangle, _rest = _unit(x, _unit(y, _on_ray)), _unit(y, exp(-W * (1 + y**2)) * _arc)
_square = step(
    "lib-gaussian-square",
    "The square of a Gaussian integral falls short of π/4 only by what lies outside the unit square",
    given=[W > 0],
    states=[W * _side**2 <= pi / 4, pi / 4 * (1 - exp(-W)) <= W * _side**2, _side >= 0],
    instances=_WIDTHS,
    by=lambda: [
        swap(_beyond),
        chain(_side**2, ("==", _unit(x, _bell(x) * _side)), ("==", _unit(x, _up_to) + _beyond)),
        have(Eq(_unit(x, _up_to) + _unit(x, _short_of), 2 * _triangle), termwise(x, use(_section))),
        swap(_triangle),
        have(
            Eq(2 * W * _unit(y, _unit(x, _on_ray)) + _rest, _unit(y, _arc)),
            termwise(y, integrate(_unit(x, _on_ray), x, -exp(-W * x**2 * (1 + y**2)) * _arc / (2 * W))),
        ),
        have([Le(0, _side), Le(0, _rest), _rest <= exp(-W) * _unit(y, _arc)], termwise(y)),
        trigonometry(),
    ],
)

_gaussian, _rate = Integral(x, mu - K, mu + K, exp(-W * (x - mu) ** 2 / 2)), W * K**2 / 2
_left, _right, _both = (Integral(y, *ends, exp(-_rate * y**2)) for ends in ((-1, 0), (0, 1), (-1, 1)))
gaussian_integral = step(
    "cite-gaussian-integral",
    "The Gaussian integral, and the Chernoff bound on its two tails",
    given=[W > 0, K >= 0],
    states=[_gaussian <= sqrt(2 * pi / W), sqrt(2 * pi / W) * (1 - exp(-_rate)) <= _gaussian],
    instances=Instances([{"W": rate, "K": reach, "mu": 1} for rate in (1, "1/4") for reach in (2, "1/3", 5)]),
    by=lambda: [
        when(
            K > 0,
            reindex(_gaussian, K, mu),
            reindex(_right, -1, 0),
            have(Eq(_both, _left + _right), termwise(y)),
            use(_square, W=_rate),
            have(Eq(_gaussian, 2 * K * _right)),
        )
    ],
)
