"""Regret by Monte Carlo: the sum of KL(p_t ‖ q_t) along simulated paths, which estimates (11)."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import floats
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.logistic import Floats, bernoulli_kl, sigmoid
from lagreg.model.source import Piece, Symbols
from lagreg.predictors.base import Predictor, fresh_predictors
from lagreg.regret.exact import cheap_sum
from lagreg.regret.surprises import split_path, unseen_cost
from lagreg.regret.workers import Report, Workers, local_workers

LEVEL = 0.99
DEFAULT_PATHS = 32
LONGEST, MOST_PATHS = 10**12, 10**8
_SLICE = 2**14  # rounds summed at a time
_QUICK = 0.03  # seconds
_ENOUGH = 32  # paths, to show the upper tail
_ROUNDS_PER_JOB = 2**17


class Sample(NamedTuple):
    regrets: Floats  # a row for each path and a column for each predictor
    reach: Floats  # the largest modulus of each predictor's logits


@dataclass(frozen=True)
class Trial:
    """Predictors that meet the same paths. A path depends on its number and the seed, not on who runs it."""

    predictors: Sequence[Predictor]
    theta: Floats
    T: int
    seed: int

    def sample(self, paths: range, report: Report = lambda rounds: None) -> Sample:
        """`report` hears of the rounds played."""
        totals = np.zeros((len(paths), len(self.predictors)))
        paces = [_Pace(report) for _ in self.predictors]
        for row, path in zip(totals, paths, strict=True):
            versions = split_path(self.theta, self.T, self.seed, path)
            for weight, pieces in versions:
                row += weight * self._play(pieces, paces, 1 / len(versions) / len(paces))
        return Sample(totals, np.array([pace.reach for pace in paces]))

    def _play(self, pieces: Iterator[Piece], paces: list["_Pace"], share: float) -> Floats:
        players, totals = [predictor.fresh() for predictor in self.predictors], np.zeros(len(paces))
        for piece in pieces:
            for start in range(0, len(piece.marks), _SLICE):
                part = slice(start, start + _SLICE)
                inputs, marks, truth = piece.inputs[part], piece.marks[part], piece.logits[part]
                for k, (pace, player) in enumerate(zip(paces, players, strict=True)):
                    totals[k] += total_kl(truth, pace.logits(player, inputs, marks, share))
        return totals


@dataclass
class _Pace:
    """Plays in strides that grow while they are quick, so that a slow predictor still reports and stops.

    The clock decides nothing else: forecasts do not depend on how a stream is cut.
    """

    report: Report
    stride: int = 16
    reach: float = 0.0

    def logits(self, player: Predictor, inputs: Symbols, marks: Symbols, share: float) -> Floats:
        logits, done = np.empty(len(marks)), 0
        while done < len(marks):
            part, began = slice(done, done + self.stride), monotonic()
            logits[part] = played = player.extend_logits(inputs[part], marks[part])
            if len(played) == self.stride and monotonic() - began < _QUICK:
                self.stride *= 8
            done += len(played)
            self.report(share * len(played))
        self.reach = max(self.reach, np.abs(logits).max())
        return logits


def simulated_regret(
    predictors: Sequence[Predictor],
    theta: Any,
    T: int,
    paths: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
) -> list[Enclosure]:
    """A 99% interval for the regret of each predictor against the list θ, continued with zeros.

    Unless `paths` is given, a predictor whose histories are few gets the sum over all of them instead.
    """
    if workers is None:
        with local_workers() as workers:
            return simulated_regret(predictors, theta, T, paths, seed, workers)
    T, count = check_size(T, paths)
    theta = floats(theta, "theta")
    if not len(theta) or not np.abs(theta).max() <= 1e100:
        raise InputError(f"theta = {theta!s:.60} must be a list of one number or more, none above 1e100")
    players, seed = fresh_predictors(predictors), parse_integer(seed, "seed", 0)
    if short := [p.T for p in players if p.T is not None and p.T < T]:
        raise InputError(f"T = {T} is past the horizon of a predictor, which has T = {short[0]}")
    sums = [cheap_sum(player, theta, T) if paths is None else None for player in players]
    rest = [player for player, summed in zip(players, sums, strict=True) if not summed]
    intervals = iter(_intervals(Trial(rest, theta, T, seed), count, workers) if rest else [])
    return [summed() if summed else next(intervals) for summed in sums]


def _intervals(trial: Trial, paths: int, workers: Workers) -> list[Enclosure]:
    T = trial.T
    size = max(1, min(_ROUNDS_PER_JOB // T, paths // 16, 256))
    moments, running, reach = Moments(), deque[Future[Sample]](), np.zeros(len(trial.predictors))

    def read_oldest() -> None:
        sample = running.popleft().result()
        moments.add(sample.regrets)
        np.maximum(reach, sample.reach, out=reach)

    # Few jobs are out at once, and they are read in order: memory is flat, and sums round the same way.
    for first in range(0, paths, size):
        batch = range(first, min(first + size, paths))
        running.append(workers.submit(trial.sample, batch, rounds=len(batch) * T))
        if len(running) > 4 * workers.threads:
            read_oldest()
    while running:
        read_oldest()
    return moments.intervals(lambda regret: unseen_cost(trial.theta, T, paths, regret, reach))


def check_size(T: Any, paths: Any) -> tuple[int, int]:
    T, paths = parse_integer(T, "T"), parse_integer(DEFAULT_PATHS if paths is None else paths, "paths", 2)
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
    """The extremes and three moments of each column, summed about the first row so that none cancels."""

    def __init__(self) -> None:
        self.count, self.sums = 0, np.zeros((3, 1))

    def add(self, rows: Floats) -> None:
        if not self.count:
            self.origin = self.least = self.most = rows[0]
        self.count += len(rows)
        self.sums = self.sums + [((rows - self.origin) ** power).sum(axis=0) for power in (1, 2, 3)]
        self.least, self.most = np.minimum(self.least, rows.min(0)), np.maximum(self.most, rows.max(0))

    def intervals(self, unseen_cost: Callable[[Floats], Floats] = np.zeros_like) -> list[Enclosure]:
        """Student's intervals, widened on the side of the skew by its Cornish–Fisher term.

        A share of all paths may be unlike any that was drawn. Each end allows for that share, at half the
        distance to the sample's extreme and the `unseen_cost` at its mean.
        """
        from scipy.special import stdtrit

        n, risk = self.count, (1 - LEVEL) / 2
        first, second, third = self.sums / n
        variance = np.maximum(second - first**2, 0) * n / (n - 1)
        skew = (third - 3 * first * second + 2 * first**3) / np.maximum(variance, 1e-300)
        t, mean, unseen = stdtrit(n - 1, 1 - risk), self.origin + first, 1 - risk ** (1 / n)
        margin, allowance = t * np.sqrt(variance / n), unseen * unseen_cost(mean) + 1e-10 * mean
        shift = skew * (2 * t * t + 1) / (6 * n)
        below = margin - np.minimum(shift, 0) + unseen * (mean - self.least) / 2
        above = margin + np.maximum(shift, 0) + unseen * (self.most - mean) / 2
        # A few paths that are all low hide a long upper tail, which a wide sample gives reason to fear.
        above *= 1 + np.minimum(1, above / np.maximum(mean, 1e-300)) * np.clip((_ENOUGH / n - 1) / 2, 0, 3)
        lower, upper = np.maximum(mean - below - allowance, 0), mean + above + allowance
        return [Enclosure(*ends, "statistical", LEVEL) for ends in zip(lower, upper, strict=True)]
