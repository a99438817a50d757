"""The bounds for every envelope and horizon: tuned in floats, then evaluated once in ball arithmetic."""

from collections.abc import Callable
from functools import cache

import numpy as np
import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.model.envelopes import Envelope
from lagreg.model.spectra import cutoff, energy_ball
from lagreg.regret.minimax import bounds
from lagreg.regret.minimax.channel import Floats
from lagreg.regret.minimax.groups import Group, group_lags
from lagreg.regret.minimax.tuning import best_amplitude, in_floats, mixture_shape, prior_points

# Beyond this amplitude a lag's curvature, in the lower bound, is gone.
MAX_AMPLITUDE = 2.0


def box_bounds(envelope: Envelope, T: int) -> tuple[arb, arb]:
    """A lower and an upper bound on R_T, at the current precision."""
    # Each active lag loses about Σ r_j²/4 to the curvature, so that sum must be accurate too.
    stake = cutoff(envelope, T) / (1 + envelope.square(1).upper().sqrt() * ball(envelope.total))
    groups = group_lags(envelope, T, lambda j, square: ((T - j + 1) * square / 4).log1p() + stake * square)
    return (_box_lower(groups, T), _box_upper(groups, T)) if groups else (arb(0), arb(0))


def ray_bounds(envelope: Envelope, T: int) -> tuple[arb, arb]:
    """The same for the ray (29)."""
    groups = group_lags(envelope, T, lambda j, square: square.sqrt())
    if not groups:
        return arb(0), arb(0)
    b = _total(groups, [group.most for group in groups])
    q = _total(groups, [group.most**2 for group in groups])
    variance = evaluate(bounds.ray_variance, T, q, b).upper()
    information = energy_ball(envelope, T, 0)
    h = evaluate(bounds.lattice_curvature, q, b).lower().max(0)
    upper = _mixture([1], [information.sqrt() / 2], [information], h, variance)
    return _ray_lower(information, variance, b), upper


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

    def plan(cap: float, t: float) -> tuple[Floats, Floats]:
        amplitudes = np.minimum(radii, cap)
        q, b = counts @ amplitudes**2, counts @ amplitudes
        curvatures = (
            in_floats(bounds.sign_curvature)(q, amplitudes),
            in_floats(bounds.lattice_curvature)(q, b),
        )
        sign_y, lattice_y = (np.maximum(h, 0) * amplitudes * scales for h in curvatures)
        points, worths = prior_points(sign_y, lattice_y, t)
        return points, worths * (curvatures[1] > 0)

    largest = np.clip(radii[0] * 1.001, 1e-140, MAX_AMPLITUDE)
    cap, t = best_amplitude(lambda cap, t: counts @ plan(cap, t)[1], largest)
    amplitudes = [group.least.min(cap) for group in groups]
    q = _total(groups, [a * a for a in amplitudes])
    h = evaluate(bounds.lattice_curvature, q, _total(groups, amplitudes))
    terms = [
        _information((evaluate(bounds.sign_curvature, q, a) if points == 2 else h) * a * half, int(points), t)
        for a, half, points in zip(amplitudes, halves, plan(cap, t)[0], strict=True)
    ]
    return _total(groups, terms) if h >= 0 else arb(0)


def _ray_lower(information: arb, variance: arb, b: arb) -> arb:
    def signal(a: float) -> arb:
        return evaluate(bounds.ray_signal, a, information, variance, evaluate(bounds.ray_curvature, a * b))

    signals = cache(lambda a: _floats([signal(a)]))
    largest = float((4 / b).min(1).mid())
    a, t = best_amplitude(lambda a, t: prior_points(signals(a), signals(a), t)[1][0], largest)
    return _information(signal(a), int(prior_points(signals(a), signals(a), t)[0][0]), t)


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
