"""What a sample of paths may miss: surprises, which are marks against the sign of the true logit.

With large logits a sample meets no surprise, though each may cost as much as all the other rounds. Given
the inputs, the chance of one is known. So both cases are played, and weighted by their chances.
"""

from collections.abc import Iterator
from functools import partial
from math import exp, expm1, inf, log1p

import numpy as np

from lagreg.model.logistic import Floats, bernoulli_kl, sigmoid, softplus
from lagreg.model.source import SURPRISES, Piece, draw_path, random_stream

_COMMON = 8  # with this hazard, all but exp(-8) of the paths have a surprise
_MEETINGS = 32  # rounds of the sample with a pattern of inputs, for it to count as met
_FEW = 8  # fewer paths often agree by chance, and then hide a spread of several surprises


def split_path(theta: Floats, T: int, seed: int, path: int) -> list[tuple[float, Iterator[Piece]]]:
    """Versions of the path of `draw_path`, with weights that keep every expectation as it is."""
    draw = partial(draw_path, theta, T, seed, path)
    hazard = _hazard(draw()) if T * softplus(-np.abs(theta).sum()) < _COMMON else inf
    if hazard >= _COMMON:
        return [(1.0, draw())]
    chance = -expm1(-hazard)
    level = -log1p(-chance * random_stream(seed, SURPRISES, path).random())
    cases = [(exp(-hazard), inf), (chance, level)]
    return [(weight, _first_surprise_at(level, draw())) for weight, level in cases if weight]


def unseen_cost(theta: Floats, T: int, paths: int, regret: Floats, reach: Floats) -> Floats:
    """How far a kind of path that the sample missed may stray: up to one sure forecast of the wrong mark.

    It is a scale, not a bound. Such a path needs one more surprise, a window of inputs that is too long to
    have been met, or inputs in an unusual order, which matters as far as more than one lag does.
    A predictor's logits may `reach` far beyond those of the source.
    """
    sizes = np.sort(np.abs(theta[:T]))[::-1]
    total, others = sizes.sum(), sizes[1:].sum()
    wrong = bernoulli_kl(total, -np.maximum(total, reach))
    surprise = min(1.0, T * float(sigmoid(-max(0.0, sizes[0] - others))))
    met = max(1, (paths * T // _MEETINGS).bit_length() - 1)
    cost = np.minimum(wrong, wrong * surprise + 2 * sizes[met:].sum() + regret * others / (total or 1))
    return cost * max(1, _FEW / paths) ** 2


def _hazard(pieces: Iterator[Piece]) -> float:
    """-log P(no surprise | inputs), as far as it matters."""
    total = 0.0
    for piece in pieces:
        if (total := total + softplus(-np.abs(piece.logits)).sum()) >= _COMMON:
            break
    return total


def _first_surprise_at(level: float, pieces: Iterator[Piece]) -> Iterator[Piece]:
    """The path with its first surprise where the hazard passes `level`. Later marks stay as drawn."""
    for inputs, marks, logits in pieces:
        if level >= 0:
            hazards = softplus(-np.abs(logits)).cumsum()
            first, level = np.searchsorted(hazards, level, "right"), level - hazards[-1]
            marks[:first] = logits[:first] > 0
            marks[first : first + 1] = logits[first : first + 1] <= 0
        yield Piece(inputs, marks, logits)
