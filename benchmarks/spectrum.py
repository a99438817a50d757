"""Fifty certified digits of Γ_T, d_T, I_T and V_T, beside the fastest correct mpmath recipe.

The recipe adds terms directly while that is cheaper, and otherwise adds 199 at each end and gives
the rest to `sumem`, with the integral by piecewise quadrature. Its answers are checked here too.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from mpmath import mp, mpf

import lagreg

DIGITS = 50
ENDS = 199
DIRECT = 10_000  # up to here, adding directly is quicker than sumem
CASES = [
    ("exp", "0.5", (3, 12, 100)),
    ("exp", "0.000001", (3, 12, 100)),
    ("poly", "2", (3, 4, 12, 30, 100)),
    ("poly", "1.01", (3, 12, 100)),
]


def seconds(job: Callable[[], object], repeats: int) -> tuple[float, object]:
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        result = job()
        best = min(best, time.process_time() - start)
    return best, result


class Recipe:
    """The sums for r_j = exp(−rate·j)/2 or j^(−rate)/2, in mpmath alone."""

    def __init__(self, family: str, rate: str, T: int) -> None:
        self.exponential, self.rate, self.T = family == "exp", 2 * mpf(rate), T

    def signal(self, x: mpf) -> mpf:
        return (self.T + 1 - x) / 4 * (mp.exp(-self.rate * x) if self.exponential else x**-self.rate)

    def cutoff(self) -> int:
        low, high = 0, 1
        while high <= self.T and self.signal(mpf(high)) >= 1:
            low, high = high, 2 * high
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (
                (middle, high) if middle <= self.T and self.signal(mpf(middle)) >= 1 else (low, middle)
            )
        return low

    def total(self, outer: Callable[[mpf], mpf], first: int) -> mpf:
        # Sums are scaled to about 1, because mpmath's tolerances are absolute.
        knee = max(self.cutoff(), first) if outer == mp.log1p else first
        scale = outer(self.signal(mpf(knee))) * knee

        def term(x: mpf) -> mpf:
            return outer(self.signal(mpf(x))) / scale

        negligible = knee + 125 / self.rate if self.exponential else knee * mpf(10) ** (54 / (self.rate - 1))
        last = int(min(negligible, self.T))
        if last - first < DIRECT:
            return scale * mp.fsum(map(term, range(first, last + 1)))
        a, b = first + ENDS, last - (ENDS if last == self.T else 0)
        ends = mp.fsum(map(term, [*range(first, a), *range(b + 1, last + 1)]))
        return scale * (
            ends
            + mp.sumem(term, [a, b], tol=mpf(10) ** -(DIGITS + 1), integral=self.integral(term, a, b, knee))
        )

    def integral(self, term: Callable[[mpf], mpf], a: int, b: int, knee: int) -> mpf:
        offsets = [sign * 4**k / self.rate for sign in (-1, 1) for k in range(5)]
        if self.exponential:
            inner = sorted(knee + offset for offset in offsets if a < knee + offset < b)
            return mp.quad(term, [a, *inner, b], method="gauss-legendre")
        low, high, middle = mp.log(a), mp.log(b), mp.log(knee)
        inner = sorted(middle + offset for offset in offsets if low < middle + offset < high)
        return mp.quad(lambda u: term(mp.exp(u)) * mp.exp(u), [low, *inner, high], method="gauss-legendre")

    def value(self, quantity: str) -> mpf:
        if quantity == "gamma":
            return self.total(mp.log1p, 1)
        h = self.cutoff() if quantity == "dimension" else 10 if quantity == "tail" else 0
        return (h if quantity == "dimension" else 0) + (self.total(mpf, h + 1) if h < self.T else 0)


def ours(envelope: lagreg.Envelope, T: int, quantity: str) -> lagreg.Enclosure:
    if quantity == "tail":
        return lagreg.tail_energy(envelope, T, 10, DIGITS)
    return getattr(lagreg.spectrum(envelope, T, DIGITS), quantity)


def compare(family: str, rate: str, power: int, quantity: str) -> str:
    envelope = (lagreg.Exponential if family == "exp" else lagreg.Polynomial)("0.5", rate)
    mine, enclosure = seconds(lambda: ours(envelope, 10**power, quantity), 5)
    with mp.workdps(DIGITS + 5):
        theirs, value = seconds(lambda: Recipe(family, rate, 10**power).value(quantity), 2)
        agreement = min(-mp.log10(abs(value / enclosure.middle - 1) + mpf(10) ** -60), DIGITS)
    cells = f"{1e3 * mine:.2f} | {1e3 * theirs:.1f} | {int(agreement)} | {theirs / mine:.0f}"
    return f"| {envelope} | 1e{power} | {quantity} | {cells} | ≥ 10, under 250 ms |"


def main() -> None:
    print("| Envelope | T | Quantity | lagreg, ms | mpmath, ms | Digits agreeing | Ratio | Target |")
    print("|---|---|---|---:|---:|---:|---:|---|")
    for family, rate, powers in CASES:
        for power in powers:
            for quantity in ("gamma", "dimension", "information", "tail"):
                print(compare(family, rate, power, quantity), flush=True)
    radii = [1 / j**2 for j in range(1, 10**6 + 1)]
    million, _ = seconds(lambda: lagreg.spectrum(lagreg.Finite(radii), 10**12, DIGITS).gamma, 1)
    start = time.perf_counter()
    command = [
        Path(sys.executable).with_name("lagreg"),
        "constants",
        "--B",
        "1",
        "--alpha",
        "0.5",
        "--s",
        "2",
    ]
    subprocess.run(command, check=True, capture_output=True)
    print("\n| Job | Seconds | Target |\n|---|---:|---|")
    print(f"| Reading a million radii, and their spectrum | {million:.1f} | seconds |")
    print(f"| `lagreg constants`, from start to exit | {time.perf_counter() - start:.1f} | 2 |")


if __name__ == "__main__":
    main()
