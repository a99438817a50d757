"""Channel capacity beside dit's on the same matrix, and the time of a bracket.

Run: python benchmarks/minimax.py (needs the `bench` extra).
"""

import time
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from dit.algorithms.channelcapacity import channel_capacity

import lagreg
from lagreg.model.envelopes import parse_envelope
from lagreg.regret.minimax.capacity import best_prior
from lagreg.regret.minimax.channel import channel

GAP = 1e-3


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
    print("\n| Envelope | T | s | Upper − lower | Upper / lower | Target |\n|---|---|---|---|---|---|")
    cases = [("finite:2", "5000", "width 0.001"), ("finite:2,2,2", "8", "width 0.001")]
    for text in ("exp:A=0.5,alpha=0.5", "poly:A=0.5,s=2", "poly:A=0.2,s=1.2"):
        cases += [(text, T, "2 s, ratio 2") for T in ("1e2", "1e3", "1e4")]
        cases += [(text, T, "2 s, ratio 1.5 (goal 1.25)") for T in ("1e6", "1e9", "1e100")]
    for text, T, target in cases:
        seconds, found = timed(lagreg.minimax, parse_envelope(text), T)
        low, high = float(found.regret.lower), float(found.regret.upper)
        print(f"| {text} | {T} | {seconds:.2f} | {high - low:.4g} | {high / low:.3f} | {target} |")


if __name__ == "__main__":
    main()
