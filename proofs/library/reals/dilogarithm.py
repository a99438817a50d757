"""The dilogarithm at a negative argument, as an integral, and its inversion formula."""

from flint import acb, arb

from ..notation import *
from .green import angular, in_quadrant, on_quadrant, potential, radial, theta
from .limits import SMALL, arbitrarily_small, epsilon


def _area(low: Any, high: Any) -> Any:
    return Integral(y, low, high, log(1 + exp(y)))


F = define(
    "def-dilogarithm",
    "The dilogarithm at a negative argument, −Li₂(−exp(x))",
    "F",
    (x,),
    Sup(z, z <= x, _area(z, x)),
    evaluator=certified(lambda x: -acb(-arb(x).exp()).polylog(2).real),
    exists_by=lambda: _improper,
    note="−Li₂(−w) is the integral of log(1 + t)/t from 0 to w. It is written with t = exp(y).",
)
_LIMITS = Instances([{"a": low, "b": low + 2} for low in (1, -1, -6)])
_above = Integral(y, z, b, exp(y))
_improper = step(
    "lib-dilogarithm-exists",
    "The integral converges, since log(1 + t) ≤ t",
    given=[a <= b],
    states=[_area(a, b) <= F(b), F(b) <= exp(b)],
    instances=_LIMITS,
    by=lambda: [
        unfold(F),
        bounded(F(b), exp(b), a, z, have(_area(z, b) <= _above, termwise(y)), integrate(_above)),
    ],
)


def _split(low: Any) -> Any:
    return have(Eq(_area(low, b), _area(low, a) + _area(a, b)), termwise(y))


_wider = have(_area(z, b) <= _area(Min(z, a), b), termwise(y))
dilogarithm_integral = step(
    "cite-dilogarithm-integral",
    "−Li₂(−w) is the integral of log(1 + t)/t from 0 to w, and so lies between 0 and w",
    given=[a <= b],
    states=[Eq(_area(a, b), F(b) - F(a)), Le(0, F(a)), Le(F(a), exp(a))],
    instances=_LIMITS,
    note="It is written with t = exp(y).",
    by=lambda: [
        use(_improper, b=a),
        use(_improper),
        unfold(F),
        bounded(F(a), F(b) - _area(a, b), a, z, _split(z), use(_improper, a=z)),
        bounded(F(b), F(a) + _area(a, b), a, z, _split(Min(z, a)), use(_improper, a=Min(z, a), b=a), _wider),
    ],
)


def _across(level: Any, angle: Any) -> Any:
    return (pi / 2 - angle) * angular(exp(level), angle) + potential(exp(level), angle)


def _along(level: Any, angle: Any) -> Any:
    return (angle - pi / 2) * radial(exp(level), angle)


_weights = Integral(theta, 0, pi / 2, pi / 2 - theta)
_turned = Integral(x, a, 0, log(1 + exp(2 * x))) - 2 * _area(a, 0)
_flat = Integral(x, a, 0, _across(x, pi / 2) - _across(x, 0))
_upright = Integral(theta, 0, pi / 2, _along(0, theta) - _along(a, theta))
_excess, _far = Abs(F(0) - pi**2 / 12), 6 * exp(a) * _weights
_near_value = step(
    "lib-dilogarithm-near-value",
    "Green's identity for the potential against π/2 − θ, on a rectangle whose far edge is small",
    given=[a <= 0],
    states=Le(_excess, 7 * exp(a)),
    instances=Instances([{"a": -1}, {"a": -40}]),
    by=lambda: [
        *on_quadrant(_across, _along, a, 0, exp(x), pi / 2 - theta),
        have(Eq(_turned, _flat)),
        have(
            [_upright + _weights <= _far, -_far <= _upright + _weights],
            termwise(theta, use(in_quadrant, y=exp(a), s=0, b=1, c=pi / 2 - theta)),
        ),
        reindex(_area(2 * a, 0), 2, 0),
        *(use(dilogarithm_integral, a=low, b=0) for low in (a, 2 * a)),
        integrate(_weights),
    ],
)
_size = Abs(x)
_difference = _area(0, _size) - Integral(y, 0, _size, log(1 + exp(-y)))
dilogarithm_inversion = step(
    "cite-dilogarithm-inversion",
    "The inversion formula of the dilogarithm",
    states=Eq(F(x) + F(-x), x**2 / 2 + pi**2 / 6),
    instances=Instances([{"x": level} for level in (1, "1/8", -30)]),
    by=lambda: [
        have(ForAll(epsilon, SMALL, _excess <= 7 * epsilon), use(_near_value, a=log(epsilon))),
        use(arbitrarily_small, x=_excess, c=7),
        use(dilogarithm_integral, a=0, b=_size),
        use(dilogarithm_integral, a=-_size, b=0),
        reindex(_area(-_size, 0), -1, 0),
        chain(_difference, ("==", Integral(y, 0, _size, y), termwise(y)), ("==", x**2 / 2)),
    ],
)
