"""The posterior of a logistic model under a uniform prior on [-1, 1]^d, on a grid that follows it."""

from collections import Counter
from math import log, prod

import numpy as np

from lagreg.arithmetic.errors import InputError
from lagreg.model.logistic import Floats, kappa, sigmoid, softplus
from lagreg.model.outcomes import gauss_legendre, tensor_rule

MAX_NODES = 2**22
# The grid covers marginal densities down to exp(-_DEPTH) of their peak when it is laid. It is laid
# again once an open edge rises to exp(-_ALARM), or the data have grown by the factor _GROWTH.
_DEPTH, _ALARM, _GROWTH = 30, 22, 1.25
_PANEL_ORDER = 96
_CACHED_VALUES = 2**24

Features = tuple[float, ...]


class Posterior:
    """Learns from marks with logit features·u, where |features[j]| ≤ sizes[j]."""

    def __init__(self, sizes: Floats) -> None:
        self._sizes, self._rounds = sizes, 0
        self._seen: Counter[Features] = Counter()  # features, signed so that the mark was 1
        self._box = np.tile([-1.0, 1.0], (len(sizes), 1))
        self._curvature = np.zeros(len(sizes))
        self._lay_grid()

    def forecast(self, features: Features) -> float:
        """The logit of the posterior mean of σ(features·u)."""
        self._choices = tuple(-x for x in features), features
        self._likelihoods = [self._likelihood(signed) for signed in self._choices]
        # A long product in BLAS would start threads, and round differently for each number of them.
        self._chances = [float(np.einsum("i,i", self._weights, each)) for each in self._likelihoods]
        return log(self._chances[1] / self._chances[0])

    def learn(self, y: int) -> None:
        """Take the mark of the last forecast."""
        self._seen[self._choices[y]] += 1
        self._rounds += 1
        self._weights *= self._likelihoods[y]
        self._weights *= 1 / self._chances[y]
        grid = self._weights.reshape(self._shape)
        if self._rounds >= self._expiry or any(grid[face].sum() > alarm for face, alarm in self._open_faces):
            self._lay_grid()

    def _likelihood(self, signed: Features) -> Floats:
        if signed not in self._cache:
            if len(self._cache) > min(64, _CACHED_VALUES // len(self._points)):
                self._cache.clear()
            self._cache[signed] = sigmoid(self._points @ signed)
        return self._cache[signed]

    def _lay_grid(self) -> None:
        """Move the box and refine the grid until both fit the posterior that they show."""
        rows = np.array(list(self._seen)).reshape(-1, len(self._sizes))
        counts = np.array(list(self._seen.values()), dtype=float)
        self._expiry = int(_GROWTH * self._rounds) + 8
        while True:
            orders = self._orders()
            axes = [_composite_rule(ends, order) for ends, order in zip(self._box, orders, strict=True)]
            self._shape = [len(nodes) for nodes, _ in axes]
            self._points, prior = tensor_rule(axes)
            log_density, curvature = _fit(self._points, rows, counts)
            self._weights = prior * np.exp(log_density)
            self._weights /= self._weights.sum()
            self._curvature = curvature[log_density > -_DEPTH / 2].max(axis=0)
            densities = [self._marginal(j) / weights for j, (_, weights) in enumerate(axes)]
            box = np.array([*map(_support, self._box, (nodes for nodes, _ in axes), densities)])
            covered = np.all(box[:, 0] >= self._box[:, 0]) and np.all(box[:, 1] <= self._box[:, 1])
            snug = np.all(np.diff(box) > 0.7 * np.diff(self._box))
            if covered and snug and np.all(self._orders() <= 1.1 * orders):
                break
            # A margin keeps the next grid's outermost nodes clear of the support.
            self._box = (box + np.diff(box) * [-0.02, 0.02]).clip(-1, 1)
        self._cache: dict[Features, Floats] = {}
        self._open_faces = [
            ((slice(None),) * j + (end,), np.exp(-_ALARM) * densities[j].max() * weights[end])
            for j, (_, weights) in enumerate(axes)
            for end in (0, -1)
            if abs(self._box[j, end]) < 1
        ]

    def _orders(self) -> Floats:
        """Nodes for each axis: enough for the posterior until the grid expires, and for the poles of σ."""
        half_widths = np.diff(self._box).ravel() / 2
        deviations = half_widths * np.sqrt(_GROWTH * self._curvature + 2 * self._sizes**2)
        # A posterior that presses on a face falls exponentially from it, with no curvature to show for
        # it. On a bell curve of half-width H deviations, n nodes err by about exp(-2n²/H²).
        least = np.maximum(np.where(half_widths < 1, 20, 0), 3.2 * deviations)
        orders = np.ceil(np.maximum(least, 7 + 2.6 * deviations + 3 * half_widths * self._sizes))
        if prod(orders) > MAX_NODES:
            raise InputError(
                f"after {self._rounds} rounds the posterior needs {prod(orders):.3g} quadrature nodes, past "
                f"the limit of {MAX_NODES}: the radii are too large, or the inputs too repetitive"
            )
        return orders

    def _marginal(self, j: int) -> Floats:
        others = tuple(axis for axis in range(len(self._shape)) if axis != j)
        return self._weights.reshape(self._shape).sum(axis=others)


def _composite_rule(ends: Floats, order: float) -> tuple[Floats, Floats]:
    panels = -(-int(order) // _PANEL_ORDER)
    nodes, weights = gauss_legendre(-(-int(order) // panels))
    shares = (np.arange(panels)[:, None] + (1 + nodes) / 2) / panels
    return ends[0] + (ends[1] - ends[0]) * shares.ravel(), np.tile(weights, panels)


def _fit(points: Floats, rows: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """At each point, the log likelihood less its largest value, and its curvature along each axis."""
    loss, curvature = np.empty(len(points)), np.empty(points.shape)
    step = 1 + 2**15 // max(1, len(rows))
    for start in range(0, len(points), step):
        part = slice(start, start + step)
        logits = points[part] @ rows.T
        loss[part], curvature[part] = softplus(-logits) @ counts, kappa(logits) @ (counts[:, None] * rows**2)
    return loss.min() - loss, curvature


def _support(ends: Floats, nodes: Floats, density: Floats) -> Floats:
    """Where a log-concave density is not negligible. If that reaches an end, the interval grows there."""
    first, last = np.flatnonzero(density > np.exp(-_DEPTH) * density.max())[[0, -1]]
    growth = (ends[1] - ends[0]) / 8
    padded = np.concatenate([[ends[0] - growth], nodes, [ends[1] + growth]])
    return padded[[first, last + 2]].clip(-1, 1)
