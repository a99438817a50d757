"""Algorithm 1 against NumPy with DAQP and against river; streaming; experiments; `kalman` against Algorithm 1."""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import time
from collections.abc import Callable
from functools import partial
from math import exp

import daqp
import numpy as np
from river import linear_model, optim
from scipy.linalg.blas import dsymv, dsyr

import lagreg
from lagreg.model.logistic import kappa
from lagreg.model.source import draw_path, kept_coefficients
from lagreg.regret.workers import local_workers

POWER = lagreg.Polynomial("0.5", 2)
TARGETS = {7: 60, 8: 60, 11: 60, 32: 25, 35: 25, 128: 4, 131: 4, 512: 2, 517: 2}
# None of these envelopes, and not this seed, played a part in choosing the constants of `kalman`.
HELD_OUT = [
    lagreg.Exponential("0.8", "0.9"),
    lagreg.Polynomial("0.7", "2.5"),
    lagreg.Finite(["0.9", "0.6", "0.1"]),
]
HELD_OUT_SEED = 2718


def seconds(*jobs: Callable[[], object], repeats: int = 3) -> np.ndarray:
    """The best time of each job. They take turns, so that a busy moment does not fall on one alone."""
    times = np.empty((repeats, len(jobs)))
    for lap, index in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[index]()
        times[lap, index] = time.perf_counter() - start
    return times.min(axis=0)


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


def algorithm_1() -> None:
    print(
        "| h | θ | ns a round | × NumPy | target | × river | share of limit | target | streaming × NumPy | target |"
    )
    print("|---" * 10 + "|")
    square = np.ones((640, 640))
    for name, scale in [("interior", 0.5), ("corner", 1.0)]:
        path = lagreg.simulate(POWER, 300_000, scale * POWER.radii(1024))
        for h, target in TARGETS.items():
            predictor, radii, beta = (
                lagreg.OnlineNewton(POWER, lags=h),
                POWER.radii(h),
                float(kappa(float(POWER.B))),
            )
            counts = [
                min(300_000, 10**9 // (h + 40) ** 2),
                *[min(4000, 2 * 10**8 // h**2)] * 2,
                20 + 2000 // h,
            ]
            long, short, _, shortest = ([column[:n] for column in path] for n in counts)
            assert np.abs(predictor.run(*short) - numpy_ons(radii, beta, *short)).max() < 1e-9
            ours, numpy, streamed, river, flop = seconds(
                partial(predictor.run, *long),
                partial(numpy_ons, radii, beta, *short),
                partial(stream, predictor, *short),
                partial(river_newton, radii, *shortest),
                partial(np.matmul, square, square),
            ) / [*counts, 2 * len(square) ** 3]
            print(
                f"| {h} | {name} | {1e9 * ours:.0f} | {numpy / ours:.1f} | ≥ {target} | {river / ours:.0f} "
                f"| {3 * h * h * flop / ours:.0%} | {'≥ 60%' if h >= 128 else ''} | {numpy / streamed:.1f} | ≥ 2 |"
            )


def experiments() -> None:
    print(
        "\n| experiment at T = 1e6 | h | drawing the path, share of the time | target | 2 threads × 1 | target |"
    )
    print("|---" * 6 + "|")
    T = 10**6
    for envelope in (lagreg.Exponential("0.5", "0.5"), POWER):
        theta, predictor = (
            kept_coefficients(envelope, "corner", T, 0, 2**18)[0],
            lagreg.OnlineNewton(envelope, T),
        )
        with local_workers(1) as one, local_workers(2) as two:
            experiment = partial(lagreg.simulated_regret, [predictor], theta, T, 4, 0)
            drawing, serial, parallel = seconds(
                lambda theta=theta: [
                    len(piece) for path in range(4) for piece in draw_path(theta, T, 0, path)
                ],
                partial(experiment, one),
                partial(experiment, two),
            )
        shares = f"{drawing / serial:.0%} | < 50% | {serial / parallel:.2f} | ≥ 1.7"
        print(f"| {envelope} | {predictor.dimension} | {shares} |")


def kalman() -> None:
    print("\n| envelope at T = 1e6 | θ | ons | kalman | ratio | target |\n" + "|---" * 6 + "|")
    for envelope in HELD_OUT:
        for theta in ("corner", "random"):
            study = lagreg.Study(envelope, [10**6], ["ons", "kalman"], theta, paths=6, seed=HELD_OUT_SEED)
            ons, ours = (float(result.regret) for result in study.results())
            print(f"| {envelope} | {theta} | {ons:.1f} | {ours:.1f} | {ours / ons:.2f} | ≤ 0.5 |")


if __name__ == "__main__":
    algorithm_1()
    experiments()
    kalman()
