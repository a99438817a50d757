"""The dilogarithm at a negative argument, as an integral, and its inversion formula."""

from flint import acb, arb

from ..notation import *
from .fejer import alternating, by_fourier, by_series, cell, wave
from .limits import decay, in_the_limit
from .waves import sin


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
    latex=r"\operatorname{{L}}_2\left({0}\right)",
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
        unfold(F),
        bounded(F(a), F(b) - _area(a, b), a, z, _split(z), use(_improper, a=z)),
        bounded(F(b), F(a) + _area(a, b), a, z, _split(Min(z, a)), use(_improper, a=Min(z, a), b=a), _wider),
    ],
)

_turn, _squares, _far = 2 * pi * j, alternating(1 / j**2), -(N**2)
_primitive = (x**2 / _turn - 2 / _turn**3) * sin(_turn * x) + 2 * x * wave(j) / _turn**2
_moment, _excess = Integral(x, _far, 0, -x * exp(x) / (1 + exp(x))), Abs(F(0) - pi**2 / 12)
_by_parts = Integral(x, _far, 0, log(1 + exp(x)) + x * exp(x) / (1 + exp(x)))
_OF_SQUARE, _of_power = by_fourier(x**2, 0, 1, 2 / _turn**2, _primitive), (1 - j * x) * exp(j * x) / j**2
_near_value = step(
    "lib-dilogarithm-near-value",
    "By parts, F(0) is the alternating series of 1/j², which the cosine series of x² sums",
    given=[N >= 1],
    states=N * _excess <= 20,
    instances=Instances([{"N": 2}]),
    by=lambda: [
        have(Le(Abs(N * pi**2 / 12 + _squares), 10), _OF_SQUARE, integrate(cell(x**2))),
        by_series(-x, x, (_far, 0), 1 / j**2, 2, _of_power, use(decay, c=1, y=j, z=N**2)),
        have(
            Le(Abs(N * (F(0) - _moment)), 2),
            integrate(_by_parts, x, x * log(1 + exp(x))),
            expand(_by_parts),
            use(dilogarithm_integral, a=_far, b=0),
            have([0 <= log(1 + exp(_far)), log(1 + exp(_far)) <= exp(_far)]),
            use(decay, c=1, y=1, z=N**2),
        ),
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
        in_the_limit(_excess, 20, use(_near_value)),
        use(dilogarithm_integral, a=0, b=_size),
        use(dilogarithm_integral, a=-_size, b=0),
        reindex(_area(-_size, 0), -1, 0),
        chain(_difference, ("==", Integral(y, 0, _size, y), termwise(y)), ("==", x**2 / 2)),
    ],
)
