"""Channel capacity beside dit's on the same matrix, and the width and time of a bracket.

Run: python benchmarks/minimax.py (needs the `bench` extra).
"""

import time
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from dit.algorithms.channelcapacity import channel_capacity

import lagreg
from lagreg.model.envelopes import parse_envelope
from lagreg.regret.minimax.capacity import best_prior
from lagreg.regret.minimax.channel import channel

GAP = 1e-3
ENVELOPES = ("exp:A=0.5,alpha=0.5", "poly:A=0.5,s=2", "poly:A=0.2,s=1.2")
# Dense where single lags pass through one bit, which is where the ratio peaks.
EXPONENTS = [*np.arange(0, 4, 1 / 30), *np.arange(4, 8, 1 / 4), 8, 9, 12, 16, 20, 30, 50, 75, 100]
HORIZONS = sorted({round(10**exponent) for exponent in EXPONENTS})


def timed(run: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = run(*arguments)
    return time.process_time() - start, result


def entropies(laws: np.ndarray) -> np.ndarray:
    return -(laws * np.log(laws)).sum(axis=1)


def gap(laws: np.ndarray, weights: np.ndarray) -> float:
    divergences = -entropies(laws) - laws @ np.log(weights @ laws)
    return float(divergences.max() - weights @ divergences)


def ours(laws: np.ndarray) -> np.ndarray:
    return best_prior(laws, entropies(laws), GAP)


def dit_time(laws: np.ndarray) -> float:
    """dit stops on the change in one step, so it is timed at the loosest setting that reaches the gap."""
    for tolerance in np.geomspace(1e-4, 1e-10, 13):
        seconds, (_, weights) = timed(channel_capacity, laws, None, 0.0, tolerance)
        if gap(laws, weights) <= GAP:
            return seconds
    raise RuntimeError("dit did not reach the gap")


def sweep(text: str, ray: bool) -> str:
    """The worst ratio of upper to lower end over HORIZONS, and the longest time."""
    envelope = parse_envelope(text)
    runs = {T: timed(partial(lagreg.minimax, envelope, ray=ray), T) for T in HORIZONS}
    ratios = {T: float(found.regret.upper / found.regret.lower) for T, (_, found) in runs.items()}
    worst, late = max(ratios, key=ratios.__getitem__), max(ratios[T] for T in ratios if T >= 10**6)
    slowest = max(seconds for seconds, _ in runs.values())
    name = f"{text}, {'ray' if ray else 'box'}"
    return f"| {name} | {ratios[worst]:.3f} at T = {worst} | {late:.3f} | {slowest:.2f} |"


def main() -> None:
    print("| Matrix | dit, s | lagreg, s | Ratio | Target |\n|---|---|---|---|---|")
    for lags, T, radius, side in [(1, 20, 1, 41), (1, 200, 1, 81), (2, 6, 2, 11), (3, 5, 2, 5)]:
        grid = np.array(list(product(np.linspace(-radius, radius, side), repeat=lags)))
        laws = np.exp(channel(lags, T).log_law(grid))
        seconds, weights = min((timed(ours, laws) for _ in range(3)), key=lambda run: run[0])
        assert gap(laws, weights) <= GAP
        theirs = dit_time(laws)
        name = f"{lags} lags, T = {T}: {laws.shape[0]} × {laws.shape[1]}"
        print(f"| {name} | {theirs:.3f} | {seconds:.4f} | {theirs / seconds:.0f} | 5 |")
    print("\n| Small case | T | s | Width | Target |\n|---|---|---|---|---|")
    for text, T in [("finite:2", 5000), ("finite:2,2", 8), ("finite:2,2,2", 8)]:
        seconds, found = timed(lagreg.minimax, parse_envelope(text), T)
        print(
            f"| {text} | {T} | {seconds:.2f} | {float(found.regret.upper - found.regret.lower):.6f} | 0.001 |"
        )
    print("\n| Class | Worst ratio (target 2) | From 1e6 (target 1.5, goal 1.25) | Slowest, s (target 2) |")
    print("|---|---|---|---|")
    for text, ray in product(ENVELOPES, (False, True)):
        print(sweep(text, ray), flush=True)


if __name__ == "__main__":
    main()
