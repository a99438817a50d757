"""Certified signs, and searches over the whole numbers."""

from collections.abc import Callable

from flint import arb, fmpq

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision

MAX_BITS = 1 << 16
MAX_LOG = 3 * 10**30


def is_nonnegative(
    gap: Callable[[], arb], what: str, exact: Callable[[], fmpq | None] | None = None, bits: int = 64
) -> bool:
    """Whether gap() ≥ 0, at rising precision. No ball settles a tie, so `exact` may give the true gap."""
    while bits <= MAX_BITS:
        with precision(bits):
            value = gap()
        if value >= 0 or value < 0:
            return bool(value >= 0)
        if exact is not None and (rational := exact()) is not None:
            return bool(rational >= 0)
        exact, bits = None, 4 * bits
    raise InputError(f"cannot decide {what}: the two sides are undefined, or agree to thousands of digits")


def last_true(holds: Callable[[int], bool], limit: int) -> int:
    """The last j in 1..limit where `holds`, or 0. Once false it must stay false."""
    good, bad = 0, 1
    while good < limit and holds(bad):
        good, bad = bad, min(max(4 * bad, bad * bad), limit)
    while bad - good > 1:
        # Halve the number of digits first, then the distance.
        far = good > 0 and bad > 4 * good
        middle = good << (bad.bit_length() - good.bit_length()) // 2 if far else (good + bad) // 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def first_true(holds: Callable[[arb], bool], start: arb, digits: int) -> tuple[arb, arb]:
    """Whole numbers low < high around the first n > start where `holds`; once true it must stay true.

    They are adjacent, or agree to `digits` digits and two more. They are exact balls rather than
    Python integers, so the answer may have more digits than memory could hold.
    """
    low, high = start, (2 * start + 2).mid().floor()
    while not holds(high):
        if high.log() > MAX_LOG:
            raise InputError("a threshold has more than 1e30 digits, which is the limit")
        low, high = high, (high * high).mid()
    while high - low > 1 and not (high - low) * 10 ** (digits + 2) < high:
        middle = ((low * high).sqrt() if 0 < 4 * low < high else (low + high) / 2).mid().floor()
        low, high = (low, middle) if holds(middle) else (middle, high)
    return low, high
