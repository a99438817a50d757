"""The capacity of a channel with finitely many inputs, by a primal-dual interior-point method."""

import numpy as np

from lagreg.regret.minimax.channel import Floats

MAX_STEPS = 60
# Added to every probability of the mixture, so that no logarithm meets zero.
FLOOR = 1e-30


def best_prior(laws: Floats, entropies: Floats, gap: float) -> Floats:
    """Weights w that bring H(w·laws) − w·entropies, the mutual information, within `gap` of its maximum.

    At the maximum, each row's divergence from the mixture plus a slack z ≥ 0 is the capacity, and w z = 0.
    Newton's method follows w z = μ down to zero, in about ten steps where Blahut–Arimoto takes thousands.
    """
    count = len(laws)
    weights, slack = np.full(count, 1 / count), np.ones(count)
    for _ in range(MAX_STEPS):
        mixture = weights @ laws + FLOOR
        divergences = -entropies - laws @ np.log(mixture)
        if divergences.max() - weights @ divergences <= gap:
            break
        target = max(0.1 * (weights @ slack), 0.1 * gap) / count
        scaled = laws / np.sqrt(mixture)
        hessian = scaled @ scaled.T + np.diag(slack / weights)
        sides = np.column_stack([divergences + target / weights, np.ones(count)])
        free, shift = np.linalg.solve(hessian, sides).T
        move = free - shift * (free.sum() / shift.sum())
        slack_move = (target - slack * move) / weights - slack
        weights, slack = _advance(weights, move), _advance(slack, slack_move)
    return weights / weights.sum()


def _advance(values: Floats, move: Floats) -> Floats:
    """As much of the move as keeps every value positive."""
    return values + move / max(1.0, float(np.max(-move / values)) / 0.98)
