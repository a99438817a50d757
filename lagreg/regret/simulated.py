"""Regret by Monte Carlo: the sum of KL(p_t ‖ q_t) along simulated paths, which estimates (11)."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from time import monotonic
from typing import Any

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.law import floats
from lagreg.model.logistic import Floats, bernoulli_kl, sigmoid
from lagreg.model.source import Symbols, draw_path
from lagreg.predictors.base import Predictor, fresh_predictors
from lagreg.regret.workers import Report, Workers, local_workers

LEVEL = 0.99
DEFAULT_PATHS = 32
LONGEST, MOST_PATHS = 10**12, 10**8
_SLICE = 2**14  # rounds summed at a time
_QUICK = 0.03  # seconds
_ROUNDS_PER_JOB = 2**17


@dataclass(frozen=True)
class Trial:
    """Predictors that meet the same paths. A path depends on its number and the seed, not on who runs it."""

    predictors: Sequence[Predictor]
    theta: Floats
    T: int
    seed: int

    def regrets(self, paths: range, report: Report = lambda rounds: None) -> Floats:
        """A row for each path and a column for each predictor. `report` hears of the rounds played."""
        totals = np.zeros((len(paths), len(self.predictors)))
        paces = [_Pace(report, 1 / len(self.predictors)) for _ in self.predictors]
        for row, path in zip(totals, paths, strict=True):
            players = [predictor.fresh() for predictor in self.predictors]
            for piece in draw_path(self.theta, self.T, self.seed, path):
                for start in range(0, len(piece.marks), _SLICE):
                    part = slice(start, start + _SLICE)
                    inputs, marks, truth = piece.inputs[part], piece.marks[part], piece.logits[part]
                    for k, (pace, player) in enumerate(zip(paces, players, strict=True)):
                        row[k] += total_kl(truth, pace.logits(player, inputs, marks))
        return totals


@dataclass
class _Pace:
    """Plays in strides that grow while they are quick, so that a slow predictor still reports and stops.

    The clock decides nothing else: forecasts do not depend on how a stream is cut.
    """

    report: Report
    share: float
    stride: int = 16

    def logits(self, player: Predictor, inputs: Symbols, marks: Symbols) -> Floats:
        logits, done = np.empty(len(marks)), 0
        while done < len(marks):
            part, began = slice(done, done + self.stride), monotonic()
            logits[part] = played = player.extend_logits(inputs[part], marks[part])
            if len(played) == self.stride and monotonic() - began < _QUICK:
                self.stride *= 8
            done += len(played)
            self.report(self.share * len(played))
        return logits


def simulated_regret(
    predictors: Sequence[Predictor],
    theta: Any,
    T: int,
    paths: int = DEFAULT_PATHS,
    seed: int = 0,
    workers: Workers | None = None,
) -> list[Enclosure]:
    """A 99% interval for the regret of each predictor against the list θ, continued with zeros."""
    if workers is None:
        with local_workers() as workers:
            return simulated_regret(predictors, theta, T, paths, seed, workers)
    T, paths = check_size(T, paths)
    theta = theta.astype(float) if isinstance(theta, np.ndarray) else floats(theta, "theta")
    if theta.ndim != 1 or not len(theta) or not np.abs(theta).max() <= 1e100:
        raise InputError(f"theta = {theta!s:.60} must be a list of one number or more, none above 1e100")
    trial = Trial(fresh_predictors(predictors), theta, T, parse_integer(seed, "seed", 0))
    if short := [p.T for p in trial.predictors if p.T is not None and p.T < T]:
        raise InputError(f"T = {T} is past the horizon of a predictor, which has T = {short[0]}")
    size = max(1, min(_ROUNDS_PER_JOB // T, paths // 16, 256))
    moments, running = Moments(), deque[Future[Floats]]()
    # Few jobs are out at once, and they are read in order: memory is flat, and sums round the same way.
    for first in range(0, paths, size):
        batch = range(first, min(first + size, paths))
        running.append(workers.submit(trial.regrets, batch, rounds=len(batch) * T))
        if len(running) > 4 * workers.threads:
            moments.add(running.popleft().result())
    while running:
        moments.add(running.popleft().result())
    return moments.intervals()


def check_size(T: Any, paths: Any) -> tuple[int, int]:
    T, paths = parse_integer(T, "T"), parse_integer(paths, "paths", 2)
    if T > LONGEST or paths > MOST_PATHS:
        raise InputError(f"T = {T} with {paths} paths is too much to simulate: the limits are 1e12 and 1e8")
    return T, paths


def total_kl(truth: Floats, forecasts: Floats) -> float:
    """Σ KL(Ber σ(truth) ‖ Ber σ(forecast)), several times faster than `bernoulli_kl` and good to 1e-10.

    A term log1p(p expm1(d)) - p d loses a factor 1/|d| to cancellation, so tiny gaps d take the slow way.
    """
    gaps = (forecasts - truth) * np.copysign(1.0, -truth)  # mirrored so that p <= 1/2
    if not 1e-4 < np.abs(gaps).max() < 500:
        return float(bernoulli_kl(truth, forecasts).sum())
    p = sigmoid(-np.abs(truth))
    return float((np.log1p(p * np.expm1(gaps)) - p * gaps).sum())


class Moments:
    """The first three moments of each column, summed about the first row so that they do not cancel."""

    def __init__(self) -> None:
        self.count, self.origin, self.sums = 0, np.empty(0), np.zeros((3, 1))

    def add(self, rows: Floats) -> None:
        if not self.count:
            self.origin = rows[0]
        self.count += len(rows)
        self.sums = self.sums + [((rows - self.origin) ** power).sum(axis=0) for power in (1, 2, 3)]

    def intervals(self) -> list[Enclosure]:
        """Student's intervals, widened on the side of the skew by its Cornish–Fisher term."""
        from scipy.special import stdtrit

        n = self.count
        first, second, third = self.sums / n
        variance = np.maximum(second - first**2, 0) * n / (n - 1)
        skew = (third - 3 * first * second + 2 * first**3) / np.maximum(variance, 1e-300)
        t, mean = stdtrit(n - 1, (1 + LEVEL) / 2), self.origin + first
        margin, shift = t * np.sqrt(variance / n) + 1e-10 * mean, skew * (2 * t * t + 1) / (6 * n)
        lower = np.maximum(mean - margin + np.minimum(shift, 0), 0)
        upper = mean + margin + np.maximum(shift, 0)
        return [Enclosure(*ends, "statistical", LEVEL) for ends in zip(lower, upper, strict=True)]
