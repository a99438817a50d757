"""The one compiled loop behind every Newton-type predictor, in batch and in streaming.

It keeps H⁻¹ and never H. By Sherman–Morrison a round subtracts s sᵀ from H⁻¹. The vectors s of a block of
rounds are kept pending and subtracted together, and H⁻¹ x is formed for a whole block at once, so nearly
all the arithmetic is two matrix products. Blocks start at fixed rounds, whatever the sizes of the calls.
"""

from hashlib import sha256
from math import exp, sqrt
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lagreg.model.logistic import Floats
from lagreg.predictors.compiled.projection import (
    BALL,
    BOX,
    inlined,
    project_on_ball,
    project_on_polytope,
    remove_pending,
)
from lagreg.predictors.compiled.vectors import (
    PADDING,
    add_multiple,
    add_product,
    dot,
    keep_small,
    multiply,
    set_product,
    subtract_product,
)
from lagreg.system.compiler import cached_njit

GIVEN, LAGS, FILTERS = range(3)  # where the features come from
NEWTON, KALMAN, KALMAN_CORNERS = range(3)  # how to learn and to forecast

# Entries of `header`. NEW counts the features that are unknown when a block starts. The last three change:
# the place in the block, whether a forecast awaits its mark, and where the latest input is stored.
DIMENSION, WIDTH, BLOCK, NEW, FEATURES, RULE, SHAPE, BETA, SLOT, OPEN, CURSOR = range(11)
# Rows of `state`. MEMORY takes two. A block of features, a block of pending vectors and H⁻¹ follow them.
WEIGHTS, SCALES, GAINS, DECAYS, SCRATCH, MEMORY = range(6)
VECTOR_ROWS = 7


def allocate(d: int, features: int) -> tuple[Floats, Floats, Floats]:
    """The header, the state with H = I, and the projection's workspace, for d features."""
    width = max(1, -(-d // PADDING)) * PADDING
    block = 8 if width <= 96 else 16 if width <= 320 else 32
    header = np.zeros(CURSOR + 1)
    new = block if features == LAGS and width > 64 else d
    header[[DIMENSION, WIDTH, BLOCK, NEW, FEATURES]] = d, width, block, new, features
    # An odd number of cache lines to a row spreads a column over the whole cache.
    state = _aligned_zeros(VECTOR_ROWS + 2 * block + width, width | PADDING)
    np.fill_diagonal(state[-width:], 1.0)
    return header, state, _aligned_zeros(4, max(d, 2) + 1, width + PADDING)


def _aligned_zeros(*shape: int) -> Floats:
    size = int(np.prod(shape))
    buffer = np.zeros(size + PADDING)
    start = -buffer.ctypes.data % 64 // 8
    return buffer[start : start + size].reshape(shape)


@inlined
def _form_features(header: Floats, state: Floats, inputs: Floats, t: int, x: Floats) -> None:
    """x_t of (70), z_t of (81), or row t of the given features."""
    keep_small()
    d, gains, memory = int(header[DIMENSION]), state[GAINS], state[MEMORY]
    if header[FEATURES] == LAGS:
        # Each input is stored in both rows, so a window may run on from the first into the second.
        cursor = int(header[CURSOR]) - 1 if header[CURSOR] > 0 else len(memory) - 1
        header[CURSOR] = cursor
        state[MEMORY, cursor] = state[MEMORY + 1, cursor] = inputs[t]
        multiply(x, gains, memory[cursor:])
    elif header[FEATURES] == FILTERS:
        for j in range(d):
            memory[j] = state[DECAYS, j] * memory[j] + inputs[t]
        multiply(x, gains, memory)
    else:
        for j in range(d):
            x[j] = inputs[t * d + j]


@inlined
def _kalman_logit(header: Floats, state: Floats, inverse: Floats, x: Floats) -> float:
    """The forecast from the mean clipped to the box, or from mean/variance, half the log odds of its sign."""
    keep_small()
    estimate, corners = state[SCRATCH, : len(x)], header[RULE] == KALMAN_CORNERS
    for j in range(len(x)):
        mean, variance = state[WEIGHTS, j], inverse[j, j] if corners else 1.0
        estimate[j] = mean / max(variance, abs(mean) * state[SCALES, j])
    return dot(estimate, x)


@inlined
def _is_outside(shape: int, u: Floats, scales: Floats) -> bool:
    if shape == BALL:
        return dot(u, u) * scales[0] * scales[0] > 1
    if shape == BOX:
        count = 0
        for j in range(len(u)):
            count += abs(u[j]) * scales[j] > 1
        return count > 0
    total = 0.0
    for j in range(len(u)):
        total += abs(u[j]) * scales[j]
    return total > 1


@inlined
def _learn(header: Floats, u: Floats, s: Floats, x: Floats, logit: float, mark: int) -> None:
    """The step before the projection. It turns H⁻¹ x into the pending vector s."""
    keep_small()
    # The gradient is sign · error · x, and H gains curvature · x xᵀ.
    sign = 1.0 - 2.0 * mark
    error = 1 / (1 + exp(-sign * logit))
    curvature = error * (header[BETA] * error if header[RULE] == NEWTON else 1 - error)
    damping = 1 / (1 + curvature * dot(x, s))
    add_multiple(u, -sign * error * damping, s)
    multiply(s, sqrt(curvature * damping), s)


@inlined
def _next_block(header: Floats, state: Floats, features: Floats, pending: Floats, inverse: Floats) -> None:
    """Update H⁻¹, and start the next block's products with the old lags, which are known already."""
    keep_small()
    d, width, block, new = int(header[DIMENSION]), len(inverse), len(pending), int(header[NEW])
    subtract_product(inverse[:, :width], pending.T, pending)
    if new < d:
        for k in range(block):
            first = (int(header[CURSOR]) + new - k - 1) % state.shape[1]
            multiply(features[k, new:width], state[GAINS, new:], state[MEMORY, first:])
    set_product(pending[:, :width], features[:, new:d], inverse[new:])


def _compile(sources: str) -> Any:
    """Numba's cache watches this file and the values of this closure, so `sources` stands for the others."""

    @cached_njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)
    def advance(
        header: Floats, state: Floats, work: Floats, inputs: Floats, marks: NDArray[np.int8], logits: Floats
    ) -> float:
        """Take inputs and marks in turn, write each round's logit, and give the last.

        A call may end with a forecast that has no mark yet. The next one then begins with that mark.
        """
        _ = sources
        keep_small()
        d, width, block = int(header[DIMENSION]), int(header[WIDTH]), int(header[BLOCK])
        shape, slot, new = int(header[SHAPE]), int(header[SLOT]), int(header[NEW])
        u, scales, kalman = state[WEIGHTS, :width], state[SCALES], header[RULE] != NEWTON
        features, pending = state[VECTOR_ROWS:], state[VECTOR_ROWS + block : VECTOR_ROWS + 2 * block]
        inverse = state[VECTOR_ROWS + 2 * block :]
        formed = resumed = int(header[OPEN])
        total = resumed + (len(inputs) // d if header[FEATURES] == GIVEN else len(inputs))
        for t in range(total):
            if t == formed:
                count = min(block - slot, total - t)
                for k in range(count):
                    _form_features(header, state, inputs, t + k - resumed, features[slot + k, :width])
                rows = count - count % PADDING
                add_product(pending[slot : slot + rows, :width], features[slot:, :new], inverse)
                for k in range(slot + rows, slot + count):
                    add_product(pending[k, :width], features[k, :new], inverse)
                formed += count
            x = features[slot, :width]
            logit = dot(u, x)
            logits[t] = _kalman_logit(header, state, inverse, x) if kalman else logit
            if t < len(marks):
                s = pending[slot, :width]
                remove_pending(s, x, pending, slot, state[SCRATCH])
                _learn(header, u, s, x, logit, marks[t])
                slot += 1
                if not kalman and _is_outside(shape, u, scales):
                    metric = inverse[:d], pending[:slot], work
                    if not (
                        project_on_ball(u, 1 / scales[0], *metric)
                        if shape == BALL
                        else project_on_polytope(shape, u, scales, *metric)
                    ):
                        raise FloatingPointError("the projection failed: H is too ill-conditioned for floats")
                if slot == block:
                    _next_block(header, state, features, pending, inverse)
                    slot = 0
        header[SLOT], header[OPEN] = slot, total - len(marks)
        return logits[total - 1]

    return advance


advance = _compile(
    sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).hexdigest()
)
