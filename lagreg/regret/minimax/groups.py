"""Runs of lags that are nearly alike, so that a sum over 1e100 lags has a thousand terms."""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from flint import arb

from lagreg.model.envelopes import Envelope

MAX_GROUPS = 1200
RELATIVE_GAP = 1e-3


@dataclass(frozen=True)
class Group:
    """The lags first..last. Their radii lie from `least` to `most`, which are exact numbers."""

    first: int
    last: int
    least: arb
    most: arb

    @property
    def count(self) -> int:
        return self.last - self.first + 1


def group_lags(envelope: Envelope, T: int, weight: Callable[[int, arb], arb]) -> list[Group]:
    """The lags up to T with nonzero radii, in runs over which weight(j, r_j²) varies little.

    Any grouping gives valid bounds. This one keeps splitting the run that leaves Σ weight least certain.
    """

    square, extremes = cache(envelope.square), cache(envelope.extremes)

    @cache
    def height(j: int, like: int) -> arb:
        return weight(j, square(like).upper()).mid()

    def low(first: int, last: int) -> arb:
        return height(last, extremes(first, last)[0])

    def entry(first: int, last: int) -> tuple[arb, int, int]:
        high = height(first, extremes(first, last)[1])
        return ((last - first + 1) * (low(first, last) - high)).mid(), first, last

    def group(first: int, last: int) -> Group:
        least, most = map(square, extremes(first, last))
        return Group(first, last, _root(least.lower()).lower(), _root(most.upper()).upper())

    end = T if envelope.lags is None else min(T, envelope.lags)
    runs = [entry(1, end)] if end else []
    known = end * low(1, end) if end else arb(0)
    while runs and len(runs) < MAX_GROUPS and -runs[0][0] * len(runs) > RELATIVE_GAP * known:
        _, first, last = heapq.heappop(runs)
        middle = math.isqrt(first * last)
        for a, b in (first, middle), (middle + 1, last):
            known += (b - a + 1) * (low(a, b) - low(first, last))
            heapq.heappush(runs, entry(a, b))
    groups = (group(first, last) for first, last in sorted(run[1:] for run in runs))
    return [each for each in groups if not each.most.is_zero()]


def _root(square: arb) -> arb:
    return square.sqrt() if square > 0 else arb(0)
