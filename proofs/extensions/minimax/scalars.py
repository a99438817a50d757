"""Inequalities between real numbers that the chains of this folder use."""

from sympy import cosh, tanh

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.memory.curvature import bregman, coin_lower, coin_upper

_NUMBERS = varied({"a": 2, "x": "1/2", "y": 1, "z": -3}, {"x": -1, "z": 2})
exp_of_sum = step(
    "aux-minimax-exp-sum",
    "The exponential of a sum",
    states=Eq(exp(x + y), exp(x) * exp(y)),
    instances=_NUMBERS,
)
exp_of_log = step(
    "aux-minimax-exp-log",
    "The exponential undoes the logarithm",
    given=[x > 0, Eq(y, log(x))],
    states=Eq(exp(y), x),
    instances=varied({"x": 3, "y": log(x)}, {"x": "1/7"}),
)
tilted_product = step(
    "aux-minimax-tilt",
    "One factor of an exponential may be replaced by its tangent",
    given=[a > 0, log(a) + x + y + z <= w],
    states=a * exp(x) * exp(y) * (1 + z) <= exp(w),
    instances=varied({"a": 2, "x": -1, "y": "1/2", "z": "1/3", "w": "3/5"}, {"z": -2}, {"a": 1, "w": 0}),
)

_loss_gap = loss(b, y) - loss(a, y)
loss_above = step(
    "aux-minimax-smooth",
    "The log loss lies below its tangent plus an eighth of the squared step",
    states=_loss_gap <= (sigma(a) - y) * (b - a) + (b - a) ** 2 / 8,
    by=lambda: [use(coin_upper), use(bregman), unfold(loss)],
)
loss_below = step(
    "aux-minimax-curved",
    "On [−B, B] it lies above its tangent by κ_B/2 times the squared step",
    given=[Le(Abs(a), B), Le(Abs(b), B)],
    states=(sigma(a) - y) * (b - a) + bounds.ray_curvature(B) * (b - a) ** 2 / 8 <= _loss_gap,
    instances=varied({"a": 1, "b": "1/2", "B": 1, "y": 0}, {"b": -1, "y": 1}),
    by=lambda: [use(coin_lower), use(bregman), unfold(loss)],
)
tangent_gap = define(
    "def-tangent-gap",
    "The gap between ψ and its tangent at a",
    "gap",
    (a, b),
    psi(b) - psi(a) - sigma(a) * (b - a),
)


def _least_rise(low: Any, high: Any) -> Any:
    return (high - low) / 4 - (high**3 - low**3) / 48


_spare_slope = Integral(z, x, y, slope(z) - (1 - z**2 / 4) / 4)
sigma_rise = step(
    "aux-minimax-rise",
    "σ rises at least as fast as its cubic at 0",
    given=[x <= y],
    states=_least_rise(x, y) <= sigma(y) - sigma(x),
    by=lambda: [
        unfold(sigma),
        have(Le(0, _spare_slope), termwise(z, use(slope_parabola))),
        integrate(_spare_slope, z, sigma(z) - _least_rise(0, z)),
    ],
)


def _gap_by_integral(low: Any, high: Any, sign: int) -> Any:
    excess = Integral(z, low, high, sign * (sigma(z) - sigma(a) - _least_rise(a, z)))
    primitive = sign * (psi(z) - z * sigma(a) - (z - a) ** 2 / 8 + (z**4 / 4 - a**3 * z) / 48)
    ends = {"x": a, "y": z} if sign > 0 else {"x": z, "y": a}
    return when(
        low <= high,
        have(Le(0, excess), termwise(z, use(sigma_rise, **ends))),
        integrate(excess, z, primitive),
    )


quartic_gap = step(
    "aux-minimax-quartic",
    "The gap is an eighth of the squared step, less a quartic term",
    states=(b - a) ** 2 * (Rational(1, 8) - (2 * a**2 + b**2) / 96) <= tangent_gap(a, b),
    by=lambda: [
        have(
            (b - a) ** 2 * (Rational(1, 8) - (3 * a**2 + 2 * a * b + b**2) / 192) <= tangent_gap(a, b),
            unfold(tangent_gap, psi, sigma),
            _gap_by_integral(a, b, 1),
            _gap_by_integral(b, a, -1),
        ),
    ],
)
slope_range = step(
    "aux-minimax-slope",
    "σ′ and the square of σ − ½ add to a quarter, and σ′ is positive",
    states=[Eq(slope(z) + (sigma(z) - HALF) ** 2, Rational(1, 4)), slope(z) > 0],
    by=lambda: [unfold(sigma)],
)
slope_tangent = step(
    "aux-minimax-slope-tangent",
    "4σ′(z) lies above exp(−z²/4), and so above each tangent of that in z²",
    states=bounds.mean_curvature(q) * (1 + (q - z**2) / 4) <= 4 * slope(z),
    by=lambda: [
        have(
            exp(-(z**2) / 4) <= 4 * slope(z),
            have(
                log(1 + exp(-z)) <= z**2 / 8 - z / 2 + log(2),
                use(loss_above, a=0, b=-z, y=0),
                unfold(loss, psi, sigma),
            ),
            have(Eq(log(4 * slope(z)), 2 * log(2) - z - 2 * log(1 + exp(-z))), unfold(sigma)),
            use(slope_range),
            use(exp_of_log, x=4 * slope(z), y=log(4 * slope(z))),
        ),
        have(bounds.mean_curvature(q) * (1 + (q - z**2) / 4) <= exp(-(z**2) / 4)),
    ],
)
slope_parabola = step(
    "aux-minimax-slope-parabola",
    "4σ′(z) is at least 1 − z²/4",
    states=1 - z**2 / 4 <= 4 * slope(z),
    by=lambda: [use(slope_tangent, q=0)],
)
mean_slope = step(
    "aux-minimax-mean-slope",
    "The mean of σ′ over [w − a, w + a]",
    states=a**2 * (1 - w**2 / 4 - a**2 / 12) / 2 <= a * (sigma(w + a) - sigma(w - a)),
    by=lambda: [
        when(a >= 0, use(sigma_rise, x=w - a, y=w + a)),
        when(a <= 0, use(sigma_rise, x=w + a, y=w - a)),
    ],
)
sigma_step = step(
    "aux-minimax-step",
    "σ rises with a slope from 0 to a quarter",
    states=Le(Abs(sigma(w + a) - sigma(w - a)), Abs(a) / 2),
    by=lambda: [
        use(loss_above, a=w - a, b=w + a, y=0),
        use(loss_above, a=w + a, b=w - a, y=0),
        have(
            [Implies(a >= 0, sigma(w - a) <= sigma(w + a)), Implies(a <= 0, sigma(w + a) <= sigma(w - a))],
            unfold(sigma),
        ),
    ],
)
tanh_chords = step(
    "aux-minimax-tanh-chords",
    "The chords of tanh from 0 grow flatter",
    given=[x >= 0, x <= y],
    states=x * tanh(y) <= y * tanh(x),
    instances=varied({"x": 1, "y": 2}, {"x": "1/9"}),
)


def _cosh_by_integral(low: Any, high: Any, sign: int) -> Any:
    excess = Integral(x, low, high, sign * (x * tanh(a) - a * tanh(x)))
    ends = {"x": a, "y": x} if sign > 0 else {"x": x, "y": a}
    return when(
        low <= high,
        have(Le(0, excess), termwise(x, use(tanh_chords, **ends))),
        integrate(excess, x, sign * (x**2 * tanh(a) / 2 - a * log(cosh(x)))),
    )


cosh_right = step(
    "aux-minimax-cosh-right",
    "The integral of that",
    given=[a >= 0, z >= 0],
    states=a * (log(cosh(z)) - log(cosh(a))) <= tanh(a) * (z**2 - a**2) / 2,
    instances=varied({"a": 1, "z": 2}, {"z": "1/9"}),
    by=lambda: [_cosh_by_integral(a, z, 1), _cosh_by_integral(z, a, -1)],
)
cosh_tangent = step(
    "aux-minimax-cosh-tangent",
    "log cosh is concave in the square of its argument",
    given=[a > 0],
    states=log(cosh(z)) <= log(cosh(a)) + tanh(a) / (2 * a) * (z**2 - a**2),
    instances=_NUMBERS,
    by=lambda: [when(z >= 0, use(cosh_right)), when(z <= 0, use(cosh_right, z=-z))],
)
log_of_bound = step(
    "aux-minimax-log-bound",
    "Taking logarithms keeps an order",
    given=[exp(y) <= x],
    states=y <= log(x),
    instances=varied({"x": 3, "y": 1}, {"y": -2}),
)
scaled_order = step(
    "aux-minimax-scale",
    "A nonnegative factor keeps an order",
    given=[a >= 0, x <= y],
    states=a * x <= a * y,
    instances=_NUMBERS,
)
two_marks = step(
    "aux-minimax-two-marks",
    "The two marks have probabilities that add to 1",
    states=Eq(Mean(y, FAIR, exp(log(2) - loss(z, y), evaluate=False)), 1),
    by=lambda: [unfold(loss, psi)],
)
shrunk = step(
    "aux-minimax-shrunk",
    "A share of an amplitude is within it",
    given=[a >= 0, Le(Abs(x), 1)],
    states=Le(Abs(a * x), a),
    instances=_NUMBERS,
)
log_of_product = step(
    "aux-minimax-log-product",
    "The logarithm of a product of two bounds",
    given=[a > 0, a <= exp(x) * b, b <= exp(y)],
    states=log(a) <= x + y,
    instances=varied({"a": 2, "b": 1, "x": 1, "y": "1/2"}, {"a": "1/2"}),
)
