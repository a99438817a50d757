"""R_T in small cases, as the capacity of the channel from θ to the data.

A prior's mutual information is a lower end, by (102). The largest divergence from its mixture, over the whole
class, is an upper end: cells cover the class, and `cell_bound` bounds each from its corners.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.regret.minimax.bounds import cell_bound
from lagreg.regret.minimax.capacity import FLOOR, best_prior
from lagreg.regret.minimax.channel import Channel, Floats, channel
from lagreg.regret.minimax.tuning import in_floats

MAX_LOGIT = 10**5
MAX_DIMENSION = 5
# Probabilities computed before the search settles for a wider interval.
MAX_WORK = 8e8
# Keeping track of a corner of a cell costs as much as this many probabilities.
CORNER_WORK = 150
MAX_ROUNDS = 30
_BATCH = 32  # cells that are worth a pass
# Far less than a round adds to R_T, so that the lower end grows with T.
PRIOR_GAP = 1e-9


@dataclass(frozen=True)
class SmallCase:
    """lower ≤ R_T ≤ upper, rounding included, and the prior that gave both: a row of `support` is a θ."""

    lower: float
    upper: float
    support: Floats
    weights: Floats


def small_case(
    radii: Sequence[SupportsFloat], T: int, *, ray: bool = False, width: float = 1e-3
) -> SmallCase:
    """The minimax regret (17) of the box with these radii, or of the ray (29), to the given width.

    The interval always holds R_T. It is wider than asked only if the limit on work comes first.
    """
    r = np.trim_zeros(np.array([float(radius) for radius in radii[:T]]), "b")
    if not len(r):
        return SmallCase(0.0, 0.0, np.zeros((1, 1)), np.ones(1))
    basis = r[None, :] if ray else np.diag(r)[r != 0]
    if not np.abs(r).sum() <= MAX_LOGIT or len(basis) > MAX_DIMENSION:
        raise InputError(
            f"radii {r.tolist()} are not a small case: "
            f"the limits are a sum of {MAX_LOGIT} and {MAX_DIMENSION} free coefficients"
        )
    return _solve(_Family(channel(len(r), T), basis, T), width)


class _Family:
    """The laws of θ = u·basis for u in [−1, 1]^d."""

    def __init__(self, channel: Channel, basis: Floats, T: int) -> None:
        self.channel, self.basis, self.T = channel, basis, T
        self.work = 0
        dimension, lags = basis.shape
        # Flipping every mark negates θ; flipping every other input and mark negates every other lag.
        # Neither changes a divergence from a symmetric mixture, so u_1 and u_2 may be taken nonnegative.
        self.folded = 2 if dimension == lags > 1 else 1
        self.flips = np.array([np.resize(signs, dimension) for signs in product((1, -1), repeat=self.folded)])
        self.corner = np.where(np.arange(dimension) < self.folded, 0.0, -1.0)
        self.slopes = channel.windows @ basis.T

    def laws(self, points: Floats) -> tuple[Floats, Floats]:
        """The law of each point averaged over its flips, and the entropy of its own law."""
        total = np.zeros((len(points), self.channel.statistics.shape[1]))
        for flip in self.flips:
            logs = self.channel.log_law((points * flip) @ self.basis)
            law = np.exp(logs)
            total += law
        self.work += total.size * (len(self.flips) + len(points) // 20)
        return total / len(self.flips), -np.einsum("ij,ij->i", law, logs)

    def divergences(self, points: Floats, log_mixture: Floats) -> Floats:
        size = len(points) * len(log_mixture)
        self.work += size
        values = []
        for batch in np.array_split(points, min(len(points), 1 + size // 60_000)):  # stays in cache
            logs = self.channel.log_law(batch @ self.basis)
            law = np.exp(logs)
            values.append(np.einsum("ij,ij->i", law, logs) - law @ log_mixture)
        return np.concatenate(values)

    def excess(self, low: Floats, high: Floats) -> Floats:
        """Each side's share of ε, where P_θ ≤ exp(ε) × a mixture of the cell's corners for θ in the cell.

        A round adds σ′/8 times the squared change of its logit along each side, with σ′ at its largest.
        """
        sides, slopes, lags = high - low, np.abs(self.slopes), self.basis.shape[1]
        nearest = np.abs((low + high) / 2 @ self.slopes.T) - sides @ slopes.T / 2
        odds = np.exp(-np.maximum(nearest - 1e-9, 0))
        curvatures = odds / (1 + odds) ** 2
        # Round t < lags shows one of the windows 2^(t−1) − 1 to 2^t − 2; the later rounds share the rest.
        starts, rounds = 2 ** np.arange(lags) - 1, np.append(np.ones(lags - 1), self.T - lags + 1)
        if sides.shape[1] == 1:
            total = np.maximum.reduceat(curvatures * slopes.T**2, starts, axis=1) @ rounds[:, None]
        else:  # in a box, the slopes of a round's windows differ only in their signs
            total = np.maximum.reduceat(curvatures, starts, axis=1) * rounds @ slopes[starts] ** 2
        return total * sides**2 / 8

    def rounding(self) -> float:
        """A bound on the error of a computed divergence or information, if exp and log err by under 2^-49.

        A log probability sums terms of total size at most 2T(B + 1), each within 2^-47 of its value, so it is
        within `shift`, as is log q. That moves p log(p/q) by at most p·shift·(2 + |log p| + |log q|).
        """
        terms, outcomes = self.channel.statistics.shape
        shift = 2 * self.T * (np.abs(self.basis).sum() + 1) * (2.0**-47 + terms * 2.0**-52)
        return float((shift + (outcomes + 4096) * 2.0**-52) * 2 * (2 + np.log(outcomes) - np.log(FLOOR)))


def _cell_bounds(corners: Floats, excess: Floats) -> Floats:
    """Rounded up by far more than the error of these few operations."""
    delta = np.expm1(np.clip(excess * (1 + 1e-9), 1e-300, 2))
    return np.where(excess < 1, in_floats(cell_bound)(corners, delta) + 1e-12, np.inf)


def _solve(family: _Family, width: float) -> SmallCase:
    error = family.rounding()
    room = max(width - 2 * error, error)
    points = _first_points(family)
    for rounds_left in reversed(range(MAX_ROUNDS)):
        laws, entropies = family.laws(points)
        weights = best_prior(laws, entropies, PRIOR_GAP)
        log_mixture = np.log(weights @ laws + FLOOR)
        divergences = -entropies - laws @ log_mixture
        information = float(weights @ divergences)
        last = not rounds_left or family.work > MAX_WORK / 2
        largest, violators = _cover(family, log_mixture, information, room, last)
        if not len(violators):
            break
        useful = (weights > 1e-3 / len(points)) | (divergences > information - room)
        points = np.unique(np.vstack([points[useful], violators]), axis=0)
    if not (
        np.abs(points).max() <= 1 and weights.min() >= 0 and abs(weights.sum() - 1) <= len(weights) * 2.0**-52
    ):
        raise ArithmeticError("the prior that was found is not a law on the class")
    support, place = np.unique(
        np.vstack([points * flip + 0.0 for flip in family.flips]), axis=0, return_inverse=True
    )
    masses = np.bincount(place.ravel(), np.tile(weights, len(family.flips))) / len(family.flips)
    return SmallCase(max(information - error, 0.0), largest + error, support @ family.basis, masses)


def _first_points(family: _Family) -> Floats:
    """The corners of cells about one standard error wide, or as near to that as 150 cells come."""
    low, high = family.corner[None, :], np.ones((1, len(family.corner)))
    while True:
        excess = family.excess(low, high)
        wide = excess.max(axis=1) > 1 / 8
        if not wide.any() or len(low) + wide.sum() > 150 / 2 ** (low.shape[1] - 1):
            return np.unique(_corners(low, high).reshape(-1, low.shape[1]), axis=0)
        halves = _bisect(low[wide], high[wide], excess[wide])
        low, high = np.vstack([low[~wide], halves[0]]), np.vstack([high[~wide], halves[1]])


class _Cells(NamedTuple):
    """A row for each cell."""

    low: Floats
    high: Floats
    values: Floats  # the divergences at its corners
    excess: Floats
    bounds: Floats

    def where(self, chosen: NDArray) -> "_Cells":
        return _Cells(*(column[chosen] for column in self))


def _cells(family: _Family, low: Floats, high: Floats, values: Floats) -> _Cells:
    family.work += CORNER_WORK * values.size // 2
    excess = family.excess(low, high)
    bounds = _cell_bounds(values.max(axis=1) + family.rounding(), excess.sum(axis=1))
    return _Cells(low, high, values, excess, bounds)


def _halved(family: _Family, cells: _Cells, divergences: Callable[[Floats], Floats]) -> _Cells:
    """Each half keeps half of the corners, and shares the others with its twin."""
    low, high = _bisect(cells.low, cells.high, cells.excess)
    is_high = _choices(low.shape[1]).T[cells.excess.argmax(axis=1)]
    on_cut = divergences(_corners(cells.low, high[: len(is_high)])[is_high])
    values = np.vstack([cells.values, cells.values])
    values[np.vstack([is_high, ~is_high])] = np.tile(on_cut, 2)
    return _cells(family, low, high, values)


def _cover(
    family: _Family, log_mixture: Floats, information: float, room: float, last: bool
) -> tuple[float, Floats]:
    """A bound on the divergence over the whole class, or else points that the prior should also use."""
    low, high = family.corner[None, :], np.ones((1, len(family.corner)))
    known: dict[bytes, float] = {}
    divergences = partial(_lookup, family, log_mixture, known)
    cells = _cells(family, low, high, divergences(_corners(low, high)[0])[None, :])
    tolerance = min(room / 2, 0.1 / family.T)  # a round adds about 1/2T
    largest, seen, start = 0.0, information, family.work
    cell_work = cells.values.size * (CORNER_WORK + len(log_mixture) / 4)
    while True:
        seen = max(seen, float(cells.values.max()))
        # Refine around a violation until its height is roughly known; one round then repairs all of them.
        violation = seen - information
        last |= family.work - start > MAX_WORK - family.work  # a new cover could not come this far
        open_ = cells.bounds > max(information + room, seen + (room / 2 if last else violation))
        excess, affordable = cells.excess.sum(axis=1), int((MAX_WORK - family.work) / cell_work)
        is_known = np.all(excess[open_] < violation) or family.work - start > MAX_WORK / 16
        if not last and violation > tolerance and is_known:
            return np.inf, _peaks(family, known, information + tolerance / 2)
        if affordable < _BATCH or not open_.any():
            return max(largest, float(cells.bounds.max())), np.empty((0, low.shape[1]))
        largest = max(largest, float(cells.bounds[~open_].max(initial=0)))
        # The worst cells go first, so that no work is lost if it runs out.
        order = np.lexsort((-excess, -cells.bounds))[: open_.sum()]
        count = min(max(len(order) // 3, 8 * _BATCH), affordable)
        halves = _halved(family, cells.where(order[:count]), divergences)
        cells = _Cells(*map(np.concatenate, zip(cells.where(order[count:]), halves, strict=True)))


def _lookup(family: _Family, log_mixture: Floats, known: dict[bytes, float], points: Floats) -> Floats:
    """The divergences at the points, each computed once."""
    keys = points.view(f"V{8 * points.shape[1]}").ravel().tolist()
    new = [key for key in dict.fromkeys(keys) if key not in known]
    if new:
        points = np.frombuffer(b"".join(new)).reshape(len(new), -1)
        known.update(zip(new, family.divergences(points, log_mixture).tolist(), strict=True))
    return np.fromiter(map(known.__getitem__, keys), float, len(keys))


def _peaks(family: _Family, known: dict[bytes, float], level: float) -> Floats:
    """Up to 60 of the highest points above the level, no two of them close."""
    high = sorted((key for key in known if known[key] > level), key=known.__getitem__, reverse=True)
    points = np.frombuffer(b"".join(high)).reshape(len(high), -1)
    peaks: list[Floats] = []
    while len(points) and len(peaks) < 60:
        peaks.append(points[0])
        distance = family.excess(np.minimum(points, points[0]), np.maximum(points, points[0])).sum(axis=1)
        points = points[distance > 0.02]
    return np.array(peaks)


def _choices(dimension: int) -> NDArray[np.bool_]:
    """For each corner, the sides on which it takes the high end."""
    return np.array(list(product((False, True), repeat=dimension)))


def _corners(low: Floats, high: Floats) -> Floats:
    return np.where(_choices(low.shape[1]), high[:, None, :], low[:, None, :])


def _bisect(low: Floats, high: Floats, excess: Floats) -> tuple[Floats, Floats]:
    """Both halves of each cell, cut across the side that adds most to its excess."""
    cut = np.arange(low.shape[1]) == excess.argmax(axis=1)[:, None]
    middle = (low + high) / 2
    return np.vstack([low, np.where(cut, middle, low)]), np.vstack([np.where(cut, middle, high), high])
