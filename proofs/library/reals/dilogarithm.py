"""The dilogarithm at a negative argument, as an integral, and its inversion formula."""

from flint import acb, arb

from ..notation import *
from .green import angular, in_quadrant, on_quadrant, potential, radial, theta
from .limits import arbitrarily_small, epsilon
from .waves import quadrant


def _area(low: Any, high: Any) -> Any:
    return Integral(y, low, high, log(1 + exp(y)))


dilogarithm = F = define(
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
_improper = step(
    "lib-dilogarithm-exists",
    "The integral converges, since log(1 + t) ≤ t",
    given=[a <= b],
    states=[_area(a, b) <= F(b), F(b) <= exp(b)],
    instances=_LIMITS,
    by=lambda: [
        unfold(F),
        bounded(
            F(b),
            exp(b),
            a,
            z,
            have(_area(z, b) <= Integral(y, z, b, exp(y)), termwise(y)),
            integrate(Integral(y, z, b, exp(y))),
        ),
    ],
)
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
        bounded(
            F(a),
            F(b) - _area(a, b),
            a,
            z,
            have(_area(z, a) + _area(a, b) <= _area(z, b), termwise(y)),
            use(_improper, a=z),
        ),
        bounded(
            F(b),
            F(a) + _area(a, b),
            a,
            z,
            have(_area(z, b) <= _area(Min(z, a), a) + _area(a, b), termwise(y)),
            use(_improper, a=Min(z, a), b=a),
        ),
    ],
)


def _across(level: Any, angle: Any) -> Any:
    return (pi / 2 - angle) * angular(exp(level), angle) + potential(exp(level), angle)


def _along(level: Any, angle: Any) -> Any:
    return (angle - pi / 2) * radial(exp(level), angle)


_weights, _edge = Integral(theta, 0, pi / 2, pi / 2 - theta), Integral(theta, 0, pi / 2, -_along(a, theta))
_doubled = Integral(x, a, 0, log(1 + exp(2 * x)))
_rotation = step(
    "lib-dilogarithm-rotation",
    "Green's identity for the potential against π/2 − θ: a quarter turn squares the argument",
    given=[a <= 0],
    states=Eq(_doubled - 2 * _area(a, 0), _edge - _weights),
    instances=Instances([{"a": -1}]),
    by=lambda: [
        *on_quadrant(_across, _along, a, 0),
        chain(
            _doubled - 2 * _area(a, 0),
            (
                "==",
                Integral(x, a, 0, _across(x, pi / 2) - _across(x, 0)),
                termwise(x, have(Eq(potential(exp(x), 0), 2 * log(1 + exp(x))))),
            ),
            ("==", Integral(theta, 0, pi / 2, _along(0, theta) - _along(a, theta))),
            ("==", _edge - _weights, termwise(theta, use(quadrant, x=theta))),
        ),
    ],
)
_excess = Abs(F(0) - pi**2 / 12)
_near_value = step(
    "lib-dilogarithm-near-value",
    "The far edge of the rectangle, and the integrals beyond it, are small",
    given=[a <= 0],
    states=Le(_excess, 6 * exp(a)),
    instances=Instances([{"a": -1}, {"a": -40}]),
    by=lambda: [
        use(_rotation),
        reindex(_area(2 * a, 0), 2, 0),
        *(use(dilogarithm_integral, a=low, b=0) for low in (a, 2 * a)),
        have(exp(2 * a) <= exp(a)),
        have(
            [Le(0, _edge), _edge <= 4 * exp(a) * _weights],
            use(_rotation),
            termwise(theta, use(in_quadrant, y=exp(a)), have(log(1 + exp(a)) <= exp(a))),
        ),
        integrate(_weights),
    ],
)
_reflected = Integral(y, 0, b, log(1 + exp(-y)))
_both_sides = step(
    "lib-dilogarithm-both-sides",
    "The integrand at y exceeds that at −y by y",
    given=[b >= 0],
    states=Eq(F(b) + F(-b), b**2 / 2 + 2 * F(0)),
    instances=Instances([{"b": 2}]),
    by=lambda: [
        use(dilogarithm_integral, a=0),
        use(dilogarithm_integral, a=-b, b=0),
        reindex(_area(-b, 0), -1, 0),
        have(Eq(_area(0, b) - _reflected, Integral(y, 0, b, y)), termwise(y)),
        integrate(Integral(y, 0, b, y)),
    ],
)
dilogarithm_inversion = step(
    "cite-dilogarithm-inversion",
    "The inversion formula of the dilogarithm",
    states=Eq(F(x) + F(-x), x**2 / 2 + pi**2 / 6),
    instances=Instances([{"x": level} for level in (1, "1/8", -30)]),
    by=lambda: [
        have(
            ForAll(epsilon, [epsilon > 0, epsilon <= 1], _excess <= 6 * epsilon),
            use(_near_value, a=log(epsilon)),
        ),
        use(arbitrarily_small, x=_excess, c=6),
        use(_both_sides, b=Abs(x)),
    ],
)
