"""Makes a lower bound on R_T nondecreasing in T, from a few of its values."""

from collections.abc import Callable, Iterator
from typing import Any

DIGITS = 3  # of a horizon that count: the rest would cost four more values each, for under 0.005 nats a lag
MAX_EXPONENT = 300


def nondecreasing(bound: Callable[[int], Any], T: int) -> tuple[Any, int]:
    """A value that never falls as T grows, and a horizon up to T at which `bound` is at least that value.

    A fixed bisection leads to T, and the bound at each horizon on the way is clamped between the values at
    the two ends of its range. So the ways to two horizons part at one whose value lies between theirs.
    """
    way = list(_way_to(T))
    while way and way[-1] > T:
        way.pop()
    floor, ceiling, source = bound(1), None, 1
    for horizon in way:
        value = bound(horizon) if ceiling is None else min(bound(horizon), ceiling)
        if horizon > T:
            ceiling = max(value, floor)
        elif value >= floor:
            floor, source = value, horizon
    return floor, source


def _way_to(T: int) -> Iterator[int]:
    """The horizons that are tried to find the exponent of T, and then each of its leading digits."""
    exponent = len(str(T)) - 1
    yield from (10**tried for tried in _tried(0, MAX_EXPONENT + 1, exponent))
    for place in range(min(DIGITS, exponent + 1)):
        unit = 10 ** (exponent - place)
        known, digit = divmod(T // unit, 10)
        yield from ((10 * known + tried) * unit for tried in _tried(int(place == 0), 10, digit))


def _tried(low: int, high: int, target: int) -> Iterator[int]:
    """Bisection for low ≤ target < high. It starts near `low`, so that short horizons stay cheap."""
    while high - low > 1:
        yield (middle := min((low + high) // 2, 4 * low + 4))
        low, high = (middle, high) if middle <= target else (low, middle)
