"""The channel from the coefficients to the data, reduced to sufficient statistics.

With W = 2Y − 1 and z_t the window of inputs in round t, the marks have log likelihood
S·θ/2 − Σ_t log 2cosh(z_t·θ/2), where S = Σ_t W_{t+1} z_t. So an outcome is S together with the number of
rounds that show each window up to its sign.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product

import numpy as np
from numpy.typing import NDArray

from lagreg.arithmetic.errors import InputError

Floats = NDArray[np.float64]

MAX_LAGS = 8
MAX_OUTCOMES = 40_000
# Smaller probabilities are raised to exp(-200): subnormal numbers are slow.
LEAST_LOG = -200.0


@dataclass(frozen=True)
class Channel:
    """Outcome x has log probability statistics[:, x] · (θ/2, −log 2cosh(windows·θ/2), 1)."""

    windows: Floats
    statistics: Floats

    def log_law(self, theta: Floats) -> Floats:
        """The log probability of each outcome, a row for each row of theta."""
        half = theta @ self.windows.T / 2
        parameters = np.hstack([theta / 2, -np.logaddexp(half, -half), np.ones((len(theta), 1))])
        logs = parameters @ self.statistics
        return np.maximum(logs, LEAST_LOG, out=logs)


@lru_cache(maxsize=32)
def channel(lags: int, T: int) -> Channel:
    """The channel of `lags` ≤ T coefficients over T rounds."""
    if lags > MAX_LAGS or T >= MAX_OUTCOMES:
        raise _too_large(lags, T)
    windows = [
        (1, *signs) + (0,) * (lags - 1 - older)
        for older in range(lags)
        for signs in product((1, -1), repeat=older)
    ]
    tallies, log_shares = _binomial(T) if lags == 1 else _enumerate(windows, T)
    return Channel(np.array(windows, dtype=float), np.vstack([tallies.T, log_shares]))


def _binomial(T: int) -> tuple[NDArray, Floats]:
    ways = accumulate(range(T), lambda count, i: count * (T - i) // (i + 1), initial=1)
    tallies = np.column_stack([np.arange(-T, T + 1, 2), np.full(T + 1, T)])
    return tallies, np.array([math.log(count) for count in ways])


def _enumerate(windows: list[tuple[int, ...]], T: int) -> tuple[NDArray, Floats]:
    """Each tally, and the log of its number of mark sequences, averaged over the inputs."""
    lags = len(windows[0])
    # Keyed by the inputs that the next window will keep.
    states = {(0,) * (lags - 1): (np.zeros((1, lags + len(windows)), dtype=np.int8), np.ones(1))}
    for _ in range(T):
        moves: dict[tuple[int, ...], list[tuple[NDArray, Floats]]] = {}
        for (kept, (tallies, shares)), u, mark in product(states.items(), (1, -1), (1, -1)):
            window = (u, *kept)
            step = np.zeros(tallies.shape[1], dtype=np.int8)
            step[:lags] = [mark * z for z in window]
            step[lags + windows.index(tuple(u * z for z in window))] = 1
            moves.setdefault(window[:-1], []).append((tallies + step, shares / 2))
        states = {kept: _merge(parts) for kept, parts in moves.items()}
        # This also stops long before a tally could overflow its byte.
        if sum(len(shares) for _, shares in states.values()) > 4 * MAX_OUTCOMES:
            raise _too_large(lags, T)
    tallies, shares = _merge(list(states.values()))
    if len(shares) > MAX_OUTCOMES:
        raise _too_large(lags, T)
    return tallies, np.log(shares)


def _merge(parts: list[tuple[NDArray, Floats]]) -> tuple[NDArray, Floats]:
    tallies, shares = (np.concatenate(column) for column in zip(*parts, strict=True))
    rows = tallies.view(f"V{tallies.shape[1]}").ravel()
    _, first, group = np.unique(rows, return_index=True, return_inverse=True)
    return tallies[first], np.bincount(group, shares).astype(float)


def _too_large(lags: int, T: int) -> InputError:
    return InputError(
        f"{lags} lags at T = {T} are not a small case: "
        f"the limits are {MAX_LAGS} lags and {MAX_OUTCOMES} distinct outcomes"
    )
