"""The bounds for every envelope and horizon: tuned in floats, then evaluated once in ball arithmetic."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import sympy as sp
from flint import arb, ctx

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import certify
from lagreg.model.envelopes import Envelope
from lagreg.model.spectra import cutoff, energy_ball
from lagreg.regret.minimax import bounds
from lagreg.regret.minimax.channel import Floats
from lagreg.regret.minimax.groups import Group, group_lags
from lagreg.regret.minimax.tuning import (
    Priors,
    best_amplitude,
    best_blend,
    best_priors,
    in_floats,
    mixture_shape,
)

# Beyond this amplitude a lag's curvature, in the lower bound, is gone.
MAX_AMPLITUDE = 2.0


def box_bounds(envelope: Envelope, T: int) -> tuple[arb, arb]:
    """A lower and an upper bound on R_T, at the current precision."""
    # Each active lag loses about Σ r_j²/4 to the curvature, so that sum must be accurate too.
    stake = cutoff(envelope, T) / (1 + envelope.square(1).upper().sqrt() * ball(envelope.total))
    groups = group_lags(envelope, T, lambda j, square: ((T - j + 1) * square / 4).log1p() + stake * square)
    return (_box_lower(groups, T), _box_upper(groups, T)) if groups else (arb(0), arb(0))


class Ray(NamedTuple):
    """I_T, a bound on the variance of Σ z_t², and bounds on Σ r_j² and Σ r_j."""

    information: arb
    variance: arb
    q: arb
    b: arb


def measure_ray(envelope: Envelope, T: int) -> Ray:
    groups = group_lags(envelope, T, lambda j, square: square.sqrt())
    q, b = (_total(groups, [group.most**power for group in groups]) for power in (2, 1))
    # The closed forms of I_T cancel, so it may need more than the current precision.
    information = certify(lambda: energy_ball(envelope, T, 0), ctx.prec // 4).ball()
    return Ray(information, evaluate(bounds.ray_variance, T, q, b).upper(), q, b)


def ray_bounds(ray: Ray) -> tuple[arb, arb]:
    """A lower and an upper bound for the class (29)."""
    information, variance, q, b = ray
    if b == 0:
        return arb(0), arb(0)
    h = evaluate(bounds.lattice_curvature, q, b).lower().max(0)
    upper = _mixture([1], [information.sqrt() / 2], [information], h, variance)
    return _ray_lower(ray), upper


def three_point_bound(ray: Ray) -> arb:
    """A lower bound for the ray from the amplitudes −a, 0 and a."""
    information, variance, _, b = ray
    if not (1 < information < 10**100 and variance < information**2):  # it cannot beat a lattice
        return arb(0)
    a, p = np.meshgrid(_largest_gain(b) * np.geomspace(1, 1e-2, 100), np.linspace(0, 1 / 3, 21))
    h = np.maximum(in_floats(bounds.pair_curvature)(a * float(b)), 0)
    best = in_floats(bounds.mean_affinity)(a, p, float(information), float(variance), h).argmin()
    h = evaluate(bounds.pair_curvature, b * a.flat[best])
    chosen = (a.flat[best], p.flat[best], information, variance, h)
    return (
        evaluate(bounds.cutoff_rate, *chosen)
        if h > 0 and evaluate(bounds.mean_affinity, *chosen) > 0
        else arb(0)
    )


def _box_upper(groups: list[Group], T: int) -> arb:
    h = evaluate(bounds.mean_curvature, _total(groups, [group.most**2 for group in groups]))
    radii = [group.most * arb(T - group.first + 1).sqrt() / 2 for group in groups]
    rounds = [arb(T - group.last + 1) for group in groups]
    return _mixture([group.count for group in groups], radii, rounds, h, arb(T))


def _mixture(counts: list[int], radii: list[arb], rounds: list[arb], curvature: arb, variance: arb) -> arb:
    """Σ mixture_cost + coupling, over groups with these largest radii x and these fewest rounds."""
    x, weights = _floats(radii), np.array(counts, dtype=float)
    scales = _floats([count * variance.sqrt() / n for count, n in zip(counts, rounds, strict=True)])

    def estimate(h: float) -> float:
        omega, _, costs = mixture_shape(x, h)
        steps = scales @ in_floats(bounds.score_step)(1, omega, h)
        return float(weights @ costs + in_floats(bounds.coupling)(min(steps, 1e150), 1))

    # A shorter score step gains less, and couples less.
    share = min((1, 0.8, 0.5, 0), key=lambda share: estimate(share * float(curvature)))
    h = curvature * share
    omegas, tails, _ = mixture_shape(x, float(h))
    total = steps = arb(0)
    for count, radius, n, omega, tail in zip(counts, radii, rounds, omegas, tails, strict=True):
        flat = ((radius - tail) / omega).mid().max(0) if omega else arb(0)
        total += count * evaluate(bounds.mixture_cost, radius, flat, omega, h)
        if omega:
            steps += count * evaluate(bounds.score_step, n, omega, h)
    return total + evaluate(bounds.coupling, steps, variance)


def _box_lower(groups: list[Group], T: int) -> arb:
    counts = np.array([group.count for group in groups], dtype=float)
    radii = _floats([group.least for group in groups])
    halves = [arb(T - group.last + 1).sqrt() / 2 for group in groups]
    scales = _floats(halves)

    def plan(cap: float, t: float) -> tuple[Priors, float]:
        amplitudes = np.minimum(radii, cap)
        q, b, x = min(counts @ amplitudes**2, 4), min(counts @ amplitudes, 4), amplitudes * scales
        blend = best_blend(counts, x, q, b)
        h, sign_h = (
            in_floats(bounds.blended_curvature)(q, b, blend),
            in_floats(bounds.sign_curvature)(q, amplitudes),
        )
        bias = in_floats(bounds.blend_bias)(q, blend, h)
        return best_priors(sign_h * x * (q < 4), h * x * (q < 4), t, q, bias), blend

    largest = np.clip(radii[0] * 1.001, 1e-140, MAX_AMPLITUDE)
    cap, t = best_amplitude(lambda cap, t: counts @ plan(cap, t)[0].worths, largest)
    priors, blend = plan(cap, t)
    amplitudes = [group.least.min(cap) for group in groups]
    q = _total(groups, [a * a for a in amplitudes])
    h = evaluate(bounds.blended_curvature, q, _total(groups, amplitudes), blend)
    if not (h > 0 and q <= 4):  # no curvature may be negative
        return arb(0)
    bias = evaluate(bounds.blend_bias, q, blend, h)

    def worth(a: arb, half: arb, points: float, tilt: float) -> arb:
        y = (h if points > 2 else evaluate(bounds.sign_curvature, q, a)) * a * half
        if tilt and y > 0:
            return evaluate(bounds.chernoff_information, y, y * tilt, q)
        return _information(y, int(points), t) - (evaluate(bounds.bias_cost, y, bias, t) if points > 2 else 0)

    return _total(groups, list(map(worth, amplitudes, halves, priors.points, priors.tilts)))


def _ray_lower(ray: Ray) -> arb:
    information, variance, _, b = ray

    @cache
    def signals(a: float) -> list[arb]:
        """On two points, and on a lattice."""
        curvatures = (evaluate(h, b * a) for h in (bounds.pair_curvature, bounds.ray_curvature))
        return [
            evaluate(bounds.ray_signal, a, information, variance, h) if h > 0 else arb(0) for h in curvatures
        ]

    def plan(a: float, t: float) -> Priors:
        return best_priors(_floats(signals(a)[:1]), _floats(signals(a)[1:]), t)

    a, t = best_amplitude(lambda a, t: plan(a, t).worths[0], _largest_gain(b))
    points = int(plan(a, t).points[0])
    return _information(signals(a)[points > 2], points, t)


def _largest_gain(b: arb) -> float:
    """An amplitude of the ray, so at most 1, beyond which its logits are too large to be of use."""
    return min(float((4 / b).mid()), 1.0)


def _information(y: arb, points: int, t: float) -> arb:
    """A lag that has no signal may be fixed at 0, where it is worth nothing."""
    if not y > 0:
        return arb(0)
    return (
        evaluate(bounds.sign_information, y)
        if points == 2
        else evaluate(bounds.lattice_information, y, points, t)
    )


def _total(groups: list[Group], terms: list[arb]) -> arb:
    return sum((group.count * term for group, term in zip(groups, terms, strict=True)), arb(0))


def _floats(values: list[arb]) -> Floats:
    return np.minimum([float(value.mid()) for value in values], 1e152)


@cache
def _symbolic(formula: Callable[..., sp.Expr]) -> tuple[tuple[sp.Symbol, ...], sp.Expr]:
    arguments = sp.symbols(f"x:{formula.__code__.co_argcount}")
    return arguments, formula(*arguments)


def evaluate(formula: Callable[..., sp.Expr], *values: arb | float) -> arb:
    """One of the `bounds` in ball arithmetic."""
    arguments, expression = _symbolic(formula)
    return ball(expression, dict(zip(arguments, map(arb, values), strict=True)))
