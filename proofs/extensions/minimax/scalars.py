"""The logistic curve near 0, where it is nearly linear, and a tangent bound on log cosh."""

from sympy import cosh, tanh

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.convexity import taylor

slope_tangent = step(
    "aux-minimax-slope-tangent",
    "4σ′(z) lies above exp(−z²/4), and so above each tangent of that in z², such as 1 − z²/4",
    states=[bounds.mean_curvature(q) * (1 + (q - z**2) / 4) <= 4 * slope(z), 1 - z**2 / 4 <= 4 * slope(z)],
    by=lambda: [
        have(exp(-(z**2) / 4) <= 4 * slope(z), unfold(sigma)),
        have(bounds.mean_curvature(q) * (1 + (q - z**2) / 4) <= exp(-(z**2) / 4)),
    ],
)

tangent_gap = define(
    "def-tangent-gap",
    "The gap between ψ and its tangent at a",
    "gap",
    (a, b),
    psi(b) - psi(a) - sigma(a) * (b - a),
    latex=r"D_{{\psi}}\left({1}, {0}\right)",
)
_BEYOND_QUARTIC = (
    lambda z: psi(z) - z**2 / 8 + z**4 / 192,
    lambda z: sigma(z) - z / 4 + z**3 / 48,
    lambda z: slope(z) - Rational(1, 4) + z**2 / 16,
)
_exact = (b - a) ** 2 * (Rational(1, 8) - (3 * a**2 + 2 * a * b + b**2) / 192) <= tangent_gap(a, b)
quartic_gap = step(
    "aux-minimax-quartic",
    "The gap is an eighth of the squared step, less a quartic term",
    states=[(b - a) ** 2 * (Rational(1, 8) - (2 * a**2 + b**2) / 96) <= tangent_gap(a, b), _exact],
    by=lambda: [
        have(_exact, taylor.above(_BEYOND_QUARTIC, a, b, 0, use(slope_tangent, z=taylor.between(a, b))))
    ],
)
mean_slope = step(
    "aux-minimax-mean-slope",
    "The mean of σ′ over [w − a, w + a]",
    states=a**2 * (1 - w**2 / 4 - a**2 / 12) / 2 <= a * (sigma(w + a) - sigma(w - a)),
    by=lambda: [*(use(quartic_gap, a=w - end, b=w + end) for end in (a, -a)), unfold(tangent_gap)],
)

tanh_chords = step(
    "aux-minimax-tanh-chords",
    "The chords of tanh from 0 grow flatter",
    given=[x >= 0, x <= y],
    states=x * tanh(y) <= y * tanh(x),
)


def _by_integral(low: Any, high: Any, sign: int) -> Any:
    excess = Integral(x, low, high, sign * (x * tanh(a) - a * tanh(x)))
    ends = {"x": a, "y": x} if sign > 0 else {"x": x, "y": a}
    return when(
        low <= high,
        have(Le(0, excess), termwise(x, use(tanh_chords, **ends))),
        integrate(excess, x, sign * (x**2 * tanh(a) / 2 - a * log(cosh(x)))),
    )


cosh_tangent = step(
    "aux-minimax-cosh-tangent",
    "log cosh is concave in the square of its argument",
    given=[a > 0],
    states=log(cosh(z)) <= log(cosh(a)) + tanh(a) / (2 * a) * (z**2 - a**2),
    by=lambda: [_by_integral(a, Abs(z), 1), _by_integral(Abs(z), a, -1), have(Eq(cosh(Abs(z)), cosh(z)))],
)
