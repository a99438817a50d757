"""The bounds for every envelope and horizon: tuned in floats, then evaluated once in ball arithmetic.

A bound whose hypotheses fail at the tuned values gives way to 0 or to infinity.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from flint import arb, ctx

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import certify
from lagreg.model.envelopes import Envelope
from lagreg.model.spectra import cutoff, energy_ball
from lagreg.regret.minimax import bounds, hypotheses
from lagreg.regret.minimax.channel import Floats
from lagreg.regret.minimax.evaluation import above, below, evaluate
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
ZERO, INFINITY = arb(0), arb("inf")


class Box(NamedTuple):
    """The horizon, and the lags that it reaches."""

    T: int
    groups: list[Group]


class Ray(NamedTuple):
    """The horizon, I_T, a bound on the variance of Σ z_t², and Σ f_j² and Σ f_j for some radii f ≥ r."""

    T: int
    information: arb
    variance: arb
    q: arb
    b: arb


def measure_box(envelope: Envelope, T: int) -> Box:
    """At the current precision, as all that follows."""
    # Each active lag loses about Σ r_j²/4 to the curvature, so that sum must be accurate too.
    largest = envelope.square(envelope.extremes(1, T)[1]).upper().sqrt()
    stake = cutoff(envelope, T) / (1 + largest * ball(envelope.total))
    return Box(
        T, group_lags(envelope, T, lambda j, square: ((T - j + 1) * square / 4).log1p() + stake * square)
    )


def measure_ray(envelope: Envelope, T: int) -> Ray:
    groups = group_lags(envelope, T, lambda j, square: square.sqrt())
    q, b = (_total(groups, [group.most**power for group in groups]) for power in (2, 1))
    # The closed forms of I_T cancel, so it may need more than the current precision.
    information = certify(lambda: energy_ball(envelope, T, 0), ctx.prec // 4).ball()
    return Ray(T, information, above(evaluate(bounds.ray_variance, T, q, b)), q, b)


def box_upper(box: Box) -> arb:
    """ext-minimax-upper. A group has the largest scale, and the fewest rounds, of any of its lags."""
    T, groups = box
    if not groups:
        return ZERO
    squares = _total(groups, [group.most**2 for group in groups])
    scales = [group.most**2 * (T - group.first + 1) for group in groups]
    q, radii = above(squares), [above(scale.sqrt() / 2) for scale in scales]
    rounds = [arb(T - group.last + 1) for group in groups]
    curvature = evaluate(bounds.mean_curvature, q)
    cost, h, shapes = _mixture([group.count for group in groups], radii, rounds, curvature, arb(T))
    holds = evaluate(hypotheses.box_mixture, squares, q, h) and all(
        evaluate(hypotheses.lag_mixture, scale, x, *shape)
        for scale, x, shape in zip(scales, radii, shapes, strict=True)
    )
    return cost if holds else INFINITY


def ray_upper(ray: Ray) -> arb:
    """ext-ray-upper."""
    _, information, variance, q, b = ray
    if b == 0:
        return ZERO
    curvature = evaluate(bounds.lattice_curvature, q, b)
    cost, h, (shape,) = _mixture([1], [information.sqrt() / 2], [information], curvature, variance)
    holds = evaluate(hypotheses.ray_spread, *ray) and evaluate(hypotheses.ray_mixture, q, b, h, *shape)
    return cost if holds else INFINITY


def _mixture(
    counts: list[int], radii: list[arb], rounds: list[arb], curvature: arb, variance: arb
) -> tuple[arb, arb, list[tuple[arb, float]]]:
    """Σ mixture_cost + coupling over groups with these x and n, then its h, and each group's c and ω."""
    x, weights, curvature = _floats(radii), np.array(counts, dtype=float), below(curvature).max(0)
    scales = _floats([count * variance.sqrt() / n for count, n in zip(counts, rounds, strict=True)])

    def estimate(h: float) -> float:
        omega, _, costs = mixture_shape(x, h)
        steps = scales @ in_floats(bounds.score_step)(1, omega, h)
        return float(weights @ costs + in_floats(bounds.coupling)(min(steps, 1e150), 1))

    # A shorter score step gains less, and couples less.
    share = min((1, 0.8, 0.5, 0), key=lambda share: estimate(share * float(curvature)))
    h = (curvature * share).lower()
    omegas, tails, _ = mixture_shape(x, float(h))
    total, steps, shapes = ZERO, ZERO, []
    for count, radius, n, omega, tail in zip(counts, radii, rounds, omegas, tails, strict=True):
        flat = ((radius - tail) / omega).mid().max(0) if omega else ZERO
        shapes.append((flat, omega))
        total += count * evaluate(bounds.mixture_cost, radius, flat, omega, h)
        if omega:
            steps += count * evaluate(bounds.score_step, n, omega, h)
    return total + evaluate(bounds.coupling, steps, variance), h, shapes


def box_lower(box: Box) -> arb:
    """ext-minimax-lower. A group has the least radius, and the fewest rounds, of any of its lags."""
    T, groups = box
    if not groups:
        return ZERO
    deviations = [arb(T - group.last + 1).sqrt() / 2 for group in groups]
    cap, t, priors, blend = _tune_box(groups, _floats(deviations))
    amplitudes = [group.least.min(cap).lower() for group in groups]
    squares, total = _total(groups, [a * a for a in amplitudes]), _total(groups, amplitudes)
    q, b = above(squares), above(total)
    if not evaluate(hypotheses.box_prior, squares, total, q, b, blend, t):
        return ZERO
    h = evaluate(bounds.blended_curvature, q, b, blend)
    bias = evaluate(bounds.blend_bias, q, blend, h)

    def worth(group: Group, a: arb, deviation: arb, points: float, share: float) -> arb:
        """A lag that fails its hypotheses is fixed at 0, where it meets them and is worth nothing."""
        curvature = h if points > 2 else evaluate(bounds.sign_curvature, q, a)
        y = below(curvature * a * deviation)
        tilt = (y * share).mid()
        if not (
            evaluate(hypotheses.lag_prior, group.least, a, points, y, tilt)
            and evaluate(hypotheses.lag_signal, y, a, deviation, curvature)
        ):
            return ZERO
        if tilt > 0:
            return evaluate(bounds.chernoff_information, y, tilt, q)
        return _information(y, points, t) - (evaluate(bounds.bias_cost, y, bias, t) if points > 2 else 0)

    return _total(groups, list(map(worth, groups, amplitudes, deviations, priors.points // 1, priors.tilts)))


def _tune_box(groups: list[Group], deviations: Floats) -> tuple[float, float, Priors, float]:
    """The cap on the amplitudes, the temperature, each group's prior, and the blend."""
    counts = np.array([group.count for group in groups], dtype=float)
    radii = _floats([group.least for group in groups])

    def plan(cap: float, t: float) -> tuple[Priors, float]:
        amplitudes = np.minimum(radii, cap)
        q, b, x = min(counts @ amplitudes**2, 4), min(counts @ amplitudes, 4), amplitudes * deviations
        blend = best_blend(counts, x, q, b)
        h, sign_h = (
            in_floats(bounds.blended_curvature)(q, b, blend),
            in_floats(bounds.sign_curvature)(q, amplitudes),
        )
        bias = in_floats(bounds.blend_bias)(q, blend, h)
        return best_priors(sign_h * x * (q < 4), h * x * (q < 4), t, q, bias), blend

    largest = np.clip(radii.max() * 1.001, 1e-140, MAX_AMPLITUDE)
    cap, t = best_amplitude(lambda cap, t: counts @ plan(cap, t)[0].worths, largest)
    return cap, t, *plan(cap, t)


def ray_lower(ray: Ray) -> arb:
    """ext-ray-lower."""
    _, information, variance, _, b = ray
    if not evaluate(hypotheses.ray_spread, *ray):
        return ZERO

    def curvatures(a: float) -> list[arb]:
        """On two points, and on a lattice."""
        return [evaluate(h, b * a) for h in (bounds.pair_curvature, bounds.ray_curvature)]

    @cache
    def signals(a: float) -> list[arb]:
        return [
            evaluate(bounds.ray_signal, a, information, variance, h) if h > 0 else ZERO for h in curvatures(a)
        ]

    def plan(a: float, t: float) -> Priors:
        return best_priors(_floats(signals(a)[:1]), _floats(signals(a)[1:]), t)

    a, t = best_amplitude(lambda a, t: plan(a, t).worths[0], _largest_gain(b))
    points = int(plan(a, t).points[0])
    holds = evaluate(hypotheses.ray_prior, a, points, t, variance, curvatures(a)[points > 2])
    return _information(signals(a)[points > 2], points, t) if holds else ZERO


def three_point_lower(ray: Ray) -> arb:
    """ext-ray-three-points, from the amplitudes −a, 0 and a."""
    _, information, variance, _, b = ray
    if not (1 < information < 10**100 and variance < information**2):  # it cannot beat a lattice
        return ZERO
    gains, chances = np.meshgrid(_largest_gain(b) * np.geomspace(1, 1e-2, 100), np.linspace(0, 1 / 3, 21))
    h = np.maximum(in_floats(bounds.pair_curvature)(gains * float(b)), 0)
    best = in_floats(bounds.mean_affinity)(gains, chances, float(information), float(variance), h).argmin()
    chosen = (a := gains.flat[best], chances.flat[best], information, variance)
    holds = evaluate(hypotheses.ray_spread, *ray) and evaluate(hypotheses.three_points, *chosen, b)
    return evaluate(bounds.cutoff_rate, *chosen, evaluate(bounds.pair_curvature, b * a)) if holds else ZERO


def _largest_gain(b: arb) -> float:
    """An amplitude of the ray, so at most 1, beyond which its logits are too large to be of use."""
    return min(float((4 / b).mid()), 1.0)


def _information(y: arb, points: float, t: float) -> arb:
    if points == 2:
        return evaluate(bounds.sign_information, y)
    return evaluate(bounds.lattice_information, y, points, t)


def _total(groups: list[Group], terms: list[arb]) -> arb:
    return sum((group.count * term for group, term in zip(groups, terms, strict=True)), ZERO)


def _floats(values: list[arb]) -> Floats:
    return np.minimum([float(value.mid()) for value in values], 1e152)
