"""The joint law of a design's success counts, at one θ or integrated over the prior."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import product
from math import ceil, prod, sqrt

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.model.experiments import Design, Experiment
from lagreg.model.logistic import Floats, kappa, sigmoid

EPSILON = float(np.finfo(np.float64).eps)
MAX_LOGIT = 300
MAX_OUTCOMES = 10**7
MAX_WORK = 3e10  # a rough count of nanoseconds
_PANEL_DEVIATIONS, _PANEL_LOGITS = 4, 3  # the largest half-width of a quadrature panel, in both units
_CHUNK = 4096
_ONE_THREAD = 2**18  # up to so many multiplications, OpenBLAS wakes no other thread

Rule = tuple[Floats, Floats]  # points and their weights


@cache
def gauss_legendre(order: int) -> Rule:
    """Nodes on [-1, 1], with weights that sum to 1."""
    nodes, weights = np.polynomial.legendre.leggauss(order)
    return nodes, weights / 2


def tensor_rule(axes: Sequence[Rule]) -> Rule:
    """The product of one rule for each coordinate, with a point in each row."""
    points = np.stack(np.meshgrid(*(nodes for nodes, _ in axes), indexing="ij", copy=False), axis=-1)
    return points.reshape(-1, len(axes)), reduce(np.multiply.outer, (w for _, w in axes)).ravel()


@dataclass(frozen=True)
class _Binomial:
    """One row's count of successes, kept on the lattice `values`."""

    n: int
    values: range

    @classmethod
    def over(cls, n: int, logits: Floats, spacing: float) -> "_Binomial":
        # A sum of smooth terms over every few counts is a trapezoid rule, whose error is about
        # exp(-17/spacing). That needs the ends 0 and n to be far away.
        variance = n * kappa(logits).min()
        low, high = _likely_counts(n, logits)
        return cls(n, range(low, high + 1, max(1, int(spacing * sqrt(variance))) if variance > 40 else 1))

    def law(self, logits: Floats) -> tuple[slice, Floats, Floats]:
        """The likely part of the lattice, its law for each logit (a column), and those laws' entropies."""
        low, high = _likely_counts(self.n, logits)
        start, step = self.values.start, self.values.step
        part = slice(max(0, (low - start) // step), (high - start) // step + 1)
        kept, centre = self.values[part], logits[len(logits) // 2]
        k = np.arange(kept[0], kept[-1])
        # Ratios of neighbours stay small, where log-factorials would cancel away six digits.
        at_centre = np.append(0, np.cumsum(np.log((self.n - k) / (k + 1)) + centre))[::step]
        logs = np.multiply.outer(step * np.arange(len(kept), dtype=np.float64), logits - centre)
        logs += at_centre[:, None]
        logs -= logs.max(axis=0)
        chances = np.exp(logs)
        total = chances.sum(axis=0)
        chances *= 1 / total
        return part, chances, np.log(total) - np.einsum("kp,kp->p", chances, logs)


def _likely_counts(n: int, logits: Floats) -> tuple[int, int]:
    """By Bernstein's inequality, each side beyond these counts has probability below exp(-40)."""
    if n <= 27:
        return 0, n
    p = sigmoid(logits)
    reach = 9 * np.sqrt(n * p * (1 - p)) + 27
    return max(0, int((n * p - reach).min())), min(n, ceil((n * p + reach).max()))


class Outcomes:
    """The outcomes of one design, with a quadrature rule for the prior that resolves every posterior."""

    def __init__(self, design: Design, radii: Floats, fine: bool, every_count: bool) -> None:
        self.design, reach = design, np.abs(design.rows) @ radii
        self.largest_logit = float((np.abs(design.offsets) + reach).max())
        if self.largest_logit > MAX_LOGIT:
            raise InputError(f"a logit reaches {self.largest_logit:g}; quadrature allows {MAX_LOGIT}")
        spacing = 0 if every_count else 0.6 if fine else 0.7
        self.counts = [
            _Binomial.over(int(n), offset + span * np.array([-1, 0, 1]), spacing)
            for n, offset, span in zip(design.counts, design.offsets, reach, strict=True)
        ]
        self.shape = tuple(len(count.values) for count in self.counts)
        deviations = radii * np.sqrt(design.counts @ design.rows**2) / 2  # as σ' ≤ 1/4
        logits = radii * np.abs(design.rows).max(axis=0)
        self.axes = [_panels(*sizes, fine) for sizes in zip(radii, deviations, logits, strict=True)]

    @property
    def roundoff(self) -> float:
        """A relative error of each probability, whose logarithm sums a logit for each likely count.

        Likely counts thin out exponentially as the logit grows, so large logits add only a few terms.
        """
        wide = sum(min(c.n, 10 * sqrt(c.n)) + 4 for c in self.counts) * (1 + min(self.largest_logit, 2))
        return 4 * EPSILON * (wide + sum(min(c.n, 54) for c in self.counts) * self.largest_logit)

    def work(self) -> float:
        if prod(self.shape) > MAX_OUTCOMES:
            return np.inf
        bands = [min(len(c.values), 16 * sqrt(c.n) / c.values.step + 54) for c in self.counts]
        panels, order = prod(map(len, self.axes)), prod(len(axis[0][0]) for axis in self.axes)
        each_point = 0.1 * prod(bands) + 10 * sum(bands) + 6 * sqrt(prod(bands))
        return panels * (order * each_point + 6e4 * len(bands)) + 20 * prod(self.shape)

    def prior(self) -> Iterator[Rule]:
        """The prior, as pieces of a quadrature rule."""
        for panel in product(*self.axes):
            points, weights = tensor_rule(panel)
            for start in range(0, len(weights), _CHUNK):
                yield points[start : start + _CHUNK], weights[start : start + _CHUNK]

    def integrate(self, pieces: Iterator[Rule]) -> tuple[Floats, float]:
        """Σ weight·P_θ, an array with one axis for each row of the design, and Σ weight·entropy(P_θ)."""
        total, entropy, half = np.zeros(self.shape), 0.0, (len(self.counts) + 1) // 2
        for points, weights in pieces:
            logits = np.ascontiguousarray(self.design.logits(points).T)
            parts, laws, entropies = zip(*map(_Binomial.law, self.counts, logits), strict=True)
            # Counts are independent given θ, so the sum over θ is one product of two half tables.
            left = reduce(_pair_up, laws[:half], weights[None])
            right = reduce(_pair_up, laws[half:]) if laws[half:] else np.ones((1, len(weights)))
            total[parts] += _inner(left, right).reshape([len(law) for law in laws])
            entropy += float(weights @ sum(entropies))
        return total, entropy

    def law_at(self, theta: Floats) -> Floats:
        return self.integrate(iter([(theta[None], np.ones(1))]))[0]


def _inner(left: Floats, right: Floats) -> Floats:
    """left·rightᵀ, in slices if it is small: a thread woken for it would spin for a tenth of a second."""
    width = _ONE_THREAD // (len(left) * len(right))
    if width < 32:
        return left @ right.T
    slices = (slice(start, start + width) for start in range(0, left.shape[1], width))
    return reduce(np.add, (left[:, part] @ right[:, part].T for part in slices))


def _pair_up(first: Floats, second: Floats) -> Floats:
    return (first[:, None] * second).reshape(-1, first.shape[1])


def _panels(radius: float, deviations: float, logits: float, fine: bool) -> list[Rule]:
    """Composite Gauss–Legendre on [-radius, radius], a half-width of so many deviations and logits."""
    count = max(1, ceil(deviations / _PANEL_DEVIATIONS), ceil(logits / _PANEL_LOGITS))
    order = ceil(4 + (3.2 * deviations + 3 * logits) / count) + 2 * fine
    nodes, weights = gauss_legendre(order if radius else 1)
    return [(radius * ((2 * i + 1 + nodes) / count - 1), weights / count) for i in range(count)]


def average(
    experiment: Experiment, measure: Callable[[Outcomes], tuple[float, float]], every_count: bool = False
) -> Enclosure:
    """The mean over the design of a nonnegative `measure`, which gives a value and its rounding error.

    The error adds to that rounding twice the change from a run with coarser rules throughout.
    """
    runs = [
        [(chance, Outcomes(design, experiment.radii, fine, every_count)) for chance, design in designs]
        for fine, designs in ((True, experiment.designs), (False, experiment.rougher or experiment.designs))
    ]
    if sum(outcomes.work() for run in runs for _, outcomes in run) > MAX_WORK:
        rounds = experiment.designs[0][1].counts.sum()
        raise InputError(
            f"{rounds} rounds with radii {experiment.radii.tolist()} are too large for an exact value"
        )
    (value, rounding), (rough, _) = (
        np.sum([np.array([chance, abs(chance)]) * measure(outcomes) for chance, outcomes in run], 0).tolist()
        for run in runs
    )
    error = 2 * abs(value - rough) + rounding + EPSILON * len(runs[0]) * abs(value)
    return Enclosure(max(0.0, value - error), value + error, "numerical")


def point_in_box(theta: Floats, radii: Floats) -> Floats:
    """θ with one entry for each radius, padded with zeros."""
    point = np.append(theta, np.zeros(len(radii)))
    if np.any(point[len(radii) :]) or np.any(np.abs(point[: len(radii)]) > radii):
        raise InputError(f"theta = {theta.tolist()} must lie within the radii {radii.tolist()}")
    return point[: len(radii)]
