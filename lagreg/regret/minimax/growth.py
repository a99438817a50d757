"""What the bracket says as T grows: where box and ray part, and the constant of the polynomial rate."""

import numpy as np

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.precision import precision
from lagreg.arithmetic.search import last_true
from lagreg.model.envelopes import Envelope, Polynomial
from lagreg.regret.minimax import bounds
from lagreg.regret.minimax.bracket import SMALL_HORIZONS, minimax
from lagreg.regret.minimax.evaluation import evaluate
from lagreg.regret.minimax.tuning import LARGEST, TEMPERATURES, best_priors, mixture_shape

MAX_SEPARATION = 10**30


def box_and_ray(envelope: Envelope, T: int) -> tuple[Enclosure, Enclosure]:
    """Both intervals. Small cases are not solved, since their narrow intervals part only to meet again."""
    width = None if T <= SMALL_HORIZONS[2] else "0.001"
    return minimax(envelope, T, width=width).regret, minimax(envelope, T, ray=True, width=width).regret


def separation(envelope: Envelope) -> int | None:
    """The horizon at which the ray's interval lies below the box's, as it does not one round earlier.

    It is found by bisection. None if they have not parted by 1e30.
    """

    def overlap(T: int) -> bool:
        box, ray = box_and_ray(envelope, T)
        return bool(ray.upper >= box.lower)

    return None if overlap(MAX_SEPARATION) else last_true(overlap, MAX_SEPARATION) + 1


def polynomial_constant(envelope: Polynomial) -> Enclosure:
    """An interval that holds every limit point of R_T/M_T, where M_T = (A²T)^(1/2s).

    Lag uM has radius x = u^(−s)/2, so both bounds tend to integrals over u. Their terms are monotone in u,
    and the sums below take the safe end of each step.
    """
    s = float(envelope.s)
    with precision(64):
        h = float(evaluate(bounds.mean_curvature, ball(envelope.A) ** 2 * ball(2 * envelope.s).zeta()))
    x = np.geomspace(LARGEST, 1e-3, 8000)
    u = (2 * x) ** (-1 / s)
    costs = mixture_shape(x, h)[2]
    # A cap on the amplitudes that falls slowly costs nothing in the limit, and restores the full curvature.
    lower = max(_integral(u, best_priors(x, x, t, q=0).worths, slice(1, None), s) for t in TEMPERATURES)
    return Enclosure(lower * (1 - 1e-5), _integral(u, costs, slice(-1), s) * (1 + 1e-5), "numerical")


def _integral(u: np.ndarray, terms: np.ndarray, ends: slice, s: float) -> float:
    """Before u[0] a term grows like −s log u, and after u[−1] it falls like u^(−2s)."""
    return float(u[0] * (terms[0] + s) + np.diff(u) @ terms[ends] + u[-1] * terms[-1] / (2 * s - 1))
