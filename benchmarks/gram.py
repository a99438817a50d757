"""`gram_matrix` against the dense product Z.T @ Z, which is handed Z ready-made in float64."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from lagreg import gram_matrix

CASES = [(10**3, 8, None), (10**6, 8, None), (10**6, 64, 100), (10**5, 512, None)]


def best_time(job: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    print("| N | J | gram_matrix (ms) | Z.T @ Z (ms) | ratio | target |\n|---|---|---|---|---|---|")
    for N, J, target in CASES:
        inputs = np.random.default_rng(0).choice(np.array([-1, 1], np.int8), N + J - 1)
        Z = np.lib.stride_tricks.sliding_window_view(inputs, J)[:, ::-1].astype(np.float64, order="C")
        assert np.array_equal(gram_matrix(inputs, J), Z.T @ Z)
        packed = best_time(partial(gram_matrix, inputs, J), 50)
        dense = best_time(partial(np.matmul, Z.T, Z), 5)
        goal = f"≥ {target}" if target else ""
        print(f"| {N} | {J} | {1e3 * packed:.3f} | {1e3 * dense:.3f} | {dense / packed:.1f} | {goal} |")


if __name__ == "__main__":
    main()
