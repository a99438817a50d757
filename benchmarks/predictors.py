"""Algorithm 1 against NumPy with DAQP and river, in batch and streaming; experiments; `kalman`'s regret.

Times are CPU times on one thread, except in the ratio of two threads to one, which needs two idle cores.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import product
from math import exp

import daqp
import numpy as np
from river import linear_model, optim
from scipy.linalg.blas import dsymv, dsyr
from scipy.special import entr, ndtr

import lagreg
from lagreg.model.logistic import kappa
from lagreg.model.source import draw_path, kept_coefficients
from lagreg.regret.simulated import Trial
from lagreg.regret.study import MOST_LAGS
from lagreg.regret.workers import local_workers

POWER = lagreg.Polynomial("0.5", 2)
THETAS = {"interior": 0.5, "corner": 1.0}  # as multiples of the radii
TARGETS = {7: 60, 8: 60, 9: 60, 32: 25, 35: 25, 128: 4, 131: 4, 512: 2, 517: 2}
# None of these envelopes, and none of these seeds, played a part in choosing the constants of `kalman`.
HELD_OUT = [
    lagreg.Exponential("0.8", "0.9"),
    lagreg.Polynomial("0.7", "2.5"),
    lagreg.Finite(["0.9", "0.6", "0.1"]),
]
HELD_OUT_SEEDS = range(3000, 3012)


def seconds(*jobs: Callable[[], object], clock: Callable[[], float] = time.process_time) -> np.ndarray:
    """The best of three times of each job. They take turns, so that a busy moment falls on all alike."""
    times = np.empty((3, len(jobs)))
    for lap, index in np.ndindex(times.shape):
        start = clock()
        jobs[index]()
        times[lap, index] = clock() - start
    return times.min(axis=0)


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def windows(inputs: np.ndarray, h: int) -> np.ndarray:
    padded = np.concatenate([inputs[::-1], np.zeros(h - 1)])
    return np.lib.stride_tricks.sliding_window_view(padded, h)[::-1]


def numpy_ons(radii: np.ndarray, beta: float, inputs: np.ndarray, marks: np.ndarray) -> list[float]:
    inverse, u, forecasts = np.eye(len(radii), order="F"), np.zeros(len(radii)), []
    for window, y in zip(windows(inputs, len(radii)), marks.tolist(), strict=True):
        x = radii * window
        forecasts.append(1 / (1 + exp(-u.dot(x))))
        error, direction = forecasts[-1] - y, dsymv(1.0, inverse, x)
        damping = 1 / (1 + beta * error * error * x.dot(direction))
        dsyr(-beta * error * error * damping, direction, a=inverse, overwrite_a=True)
        u -= error * damping * direction
        if np.abs(u).max() > 1:
            u = daqp_projection(u, inverse)
    return forecasts


def daqp_projection(v: np.ndarray, upper_triangle: np.ndarray) -> np.ndarray:
    """The dual QP on the violated coordinates, repeated if its answer violates others."""
    u, chosen, signs, rows = v, [], [], []
    while len(violated := np.flatnonzero(np.abs(u) > 1 + 1e-10)):
        for j in violated:
            chosen.append(j)
            signs.append(np.sign(u[j]))
            rows.append(signs[-1] * np.concatenate([upper_triangle[:j, j], upper_triangle[j, j:]]))
        directions, m = np.array(rows), len(chosen)
        problem = np.ascontiguousarray(directions[:, chosen] * signs), 1 - v[chosen] * signs, np.empty((0, m))
        u = v - daqp.solve(*problem, np.full(m, 1e30), np.zeros(m), primal_tol=1e-12)[0] @ directions
    return u.clip(-1, 1)


def river_newton(radii: np.ndarray, inputs: np.ndarray, marks: np.ndarray) -> None:
    model = linear_model.LogisticRegression(optim.Newton(), intercept_lr=0)
    for window, y in zip(windows(inputs, len(radii)), marks.tolist(), strict=True):
        x = dict(enumerate((radii * window).tolist()))
        model.predict_proba_one(x)
        model.learn_one(x, y)


def stream(predictor: lagreg.Predictor, inputs: np.ndarray, marks: np.ndarray) -> None:
    predictor = predictor.fresh()
    for u, y in zip(inputs.tolist(), marks.tolist(), strict=True):
        predictor.predict(u)
        predictor.update(y)


def algorithm_1(h: int, theta: str) -> None:
    """All but river, which is far slower, play the same rounds: the projection fires most in early ones."""
    predictor, radii = lagreg.OnlineNewton(POWER, lags=h), POWER.radii(h)
    n, few = min(40_000, 3 * 10**6 // h), 20 + 2000 // h
    path = lagreg.simulate(POWER, n, THETAS[theta] * POWER.radii(1024))
    baseline = partial(numpy_ons, radii, float(kappa(float(POWER.B))))
    start = [column[:2000] for column in path]
    assert np.abs(predictor.run(*start) - baseline(*start)).max() < 1e-9
    square = np.ones((640, 640))
    ours, numpy, streamed, river, flop = seconds(
        partial(predictor.run, *path),
        partial(baseline, *path),
        partial(stream, predictor, *path),
        partial(river_newton, radii, *(column[:few] for column in path)),
        partial(np.matmul, square, square),
    ) / [n, n, n, few, 2 * len(square) ** 3]
    batch = f"{numpy / ours:.1f}", f"≥ {TARGETS[h]}", f"{river / ours:.0f}"
    limit = f"{3 * h * h * flop / ours:.0%}", "≥ 60%" if h >= 128 else ""
    row(h, theta, f"{1e9 * ours:.0f}", *batch, *limit, f"{numpy / streamed:.1f}", "≥ 2")


def experiment(envelope: lagreg.Envelope, T: int = 10**6, paths: int = 4) -> None:
    theta, _ = kept_coefficients(envelope, "corner", T, 0, MOST_LAGS)
    predictor = lagreg.OnlineNewton(envelope, T)
    play = partial(lagreg.simulated_regret, [predictor], theta, T, paths, 0)

    def draw() -> None:
        for path in range(paths):
            deque(draw_path(theta, T, 0, path), maxlen=0)

    with local_workers(1) as one, local_workers(2) as two:
        drawing, whole = seconds(draw, partial(play, one))
        serial, parallel = seconds(partial(play, one), partial(play, two), clock=time.perf_counter)
    row(envelope, predictor.dimension, f"{drawing / whole:.0%}", "< 50%", f"{serial / parallel:.2f}", "≥ 1.7")


def kalman(envelope: lagreg.Envelope, theta: str, T: int = 10**6) -> None:
    """The mean over one path from each seed. A random θ is drawn anew for each."""
    predictors, regrets = [lagreg.OnlineNewton(envelope, T), lagreg.Kalman(envelope, T)], []
    for seed in HELD_OUT_SEEDS:
        coefficients, _ = kept_coefficients(envelope, theta, T, seed, MOST_LAGS)
        regrets.append(Trial(predictors, coefficients, T, seed).sample(range(1)).regrets[0])
    ons, ours = np.mean(regrets, axis=0)
    floor = f"{bayes_regret(envelope, T) / ons:.2f}" if theta == "random" else ""
    row(envelope, theta, f"{ons:.1f}", f"{ours:.1f}", f"{ours / ons:.2f}", "≤ 0.5", floor)


def bayes_regret(envelope: lagreg.Envelope, T: int) -> float:
    """About the least mean regret of any predictor on a uniform θ: the information I(θ; data).

    Each lag counts as a Gaussian channel with the mean Fisher information of a typical θ.
    """
    radii, total = envelope.radii(1000), 0.0
    curvature = kappa(np.random.default_rng(0).normal(0, np.sqrt(radii @ radii / 3), 10**4)).mean()
    for reach in radii[radii > 1e-7] * np.sqrt(T * curvature):
        z, step = np.linspace(-reach - 10, reach + 10, 10**4, retstep=True)
        density = (ndtr(z + reach) - ndtr(z - reach)) / (2 * reach)
        total += entr(density).sum() * step - np.log(2 * np.pi * np.e) / 2
    return total


if __name__ == "__main__":
    batch = "× NumPy", "target", "× river", "share of limit", "target"
    heading("h", "θ", "ns a round", *batch, "streaming × NumPy", "target")
    for h, theta in product(TARGETS, THETAS):
        algorithm_1(h, theta)
    heading("experiment at T = 1e6", "h", "share spent simulating", "target", "2 threads × 1", "target")
    for envelope in (lagreg.Exponential("0.5", "0.5"), POWER):
        experiment(envelope)
    heading("regret at T = 1e6", "θ", "ons", "kalman", "ratio", "target", "least possible, about")
    for envelope, theta in product(HELD_OUT, ("corner", "random")):
        kalman(envelope, theta)
