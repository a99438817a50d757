"""A run of consecutive lags in floats: near lags one by one, and far lags through their power sums."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, log2

import numpy as np
from flint import arb
from numpy.polynomial import chebyshev

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.model.envelopes import Smooth
from lagreg.model.logistic import Floats

POWERS = np.arange(1, 17)
FAR_RADIUS = 0.03  # below it, 16 terms of the series of log cos(ωθ) serve for every frequency that counts
MAX_NEAR = 2**17
# Midpoint Euler–Maclaurin: the order of each derivative, and its factor.
_CORRECTIONS = ((1, -1 / 24), (3, 7 / 5760), (5, -31 / 967680))


@dataclass(frozen=True)
class Run:
    """The coefficients `near` enter one a round. Then `rounds[i]` rounds see further lags too, whose
    sums of θ², θ⁴, ... are `powers[i]`. The last row of `powers` is for all the far lags."""

    near: Floats
    rounds: Floats = field(default_factory=lambda: np.zeros(1))
    powers: Floats = field(default_factory=lambda: np.zeros((1, len(POWERS))))

    @classmethod
    def listed(cls, coefficients: Floats, rounds: int) -> "Run":
        """These coefficients, followed by zeros, over so many rounds."""
        return cls(coefficients, np.array([float(max(0, rounds - len(coefficients)))]))

    @property
    def reach(self) -> float:
        """A size that Σ θ_j U_j passes with probability below exp(-44), by Hoeffding's inequality."""
        near = min(np.abs(self.near).sum(), 9.5 * np.linalg.norm(self.near))
        return float(near + 9.5 * np.sqrt(self.powers[-1, 0]))


def envelope_run(envelope: Smooth, after: int, count: int, scale: arb, order: int) -> Run:
    """The radii of the `count` lags past lag `after`, divided by `scale`, with `order` nodes an octave."""
    if count <= 0:
        return Run(np.zeros(0))
    with precision(after.bit_length() + 512):
        curve, first = envelope.curve(), arb(after + 1)
        level = curve(first, first.log())
        largest = float((level / 2).exp() / scale)

        def radii(offsets: Floats) -> Floats:
            lags = [arb(float(offset)) + after for offset in offsets]
            return largest * np.exp([float(curve(lag, lag.log()) - level) / 2 for lag in lags])

        near = 128
        while count > near and near <= MAX_NEAR and radii(np.array([near]))[0] > FAR_RADIUS:
            near *= 2
        if min(near, count) > MAX_NEAR:
            raise InputError(f"{envelope} has over {MAX_NEAR} radii above {FAR_RADIUS}, which is the limit")
        if count <= 2 * near:
            return Run(radii(np.arange(1.0, count + 1)))
        edges = np.rint(np.geomspace(near, float(count), ceil(log2(count / near)) + 1))
        nodes = chebyshev.chebpts1(order)
        far = [radii((low + high + 1 + (high - low) * nodes) / 2) for low, high in pairwise(edges)]
        return Run(radii(np.arange(1.0, near + 1)), *_running_powers(far, np.diff(edges), nodes))


def _running_powers(blocks: list[Floats], lengths: Floats, nodes: Floats) -> tuple[Floats, Floats]:
    """A rule for sums over the far rounds, and the power sums of the far lags at each of its nodes.

    Each block's summands are interpolated at Chebyshev nodes, and the polynomial is summed in closed form.
    """
    basis = np.linalg.inv(chebyshev.chebvander(nodes, len(nodes) - 1))
    terms = [(-1, chebyshev.chebint(basis))]
    terms += [(k, np.pad(c * chebyshev.chebder(basis, k), ((0, k + 1), (0, 0)))) for k, c in _CORRECTIONS]
    total, rounds, powers = np.zeros(len(POWERS)), [], []
    for radii, n in zip(blocks, lengths, strict=True):
        primitive = sum((2 / n) ** k * term for k, term in terms)
        ends = chebyshev.chebvander(np.append(nodes + 1 / n, [1, -1]), len(nodes)) @ primitive
        partial_sums = ends[:-1] - ends[-1]  # up to each node, and then over the whole block
        running = total + partial_sums @ radii[:, None] ** (2 * POWERS)
        total = running[-1]
        rounds.append(partial_sums[-1])
        powers.append(running[:-1])
    table = np.vstack(powers)
    # Once the sum of squares has converged, all later rounds are alike.
    _, kept, group = np.unique(table[:, 0], return_index=True, return_inverse=True)
    return np.append(np.bincount(group, np.concatenate(rounds)), 0), np.vstack([table[kept], total])
