"""How often the 99% interval of a simulated regret misses, and how wide it is. It takes about 20 minutes.

No truth comes from the sampler under test. It is a sum over histories where one is possible, and otherwise
the mean of 20000 plain paths, whose error is small beside an interval from 8 or 32.
"""

from itertools import combinations, product

import numpy as np
from scipy.special import expit

import lagreg
from lagreg.model.logistic import bernoulli_kl
from lagreg.regret.guarantees import PREDICTORS, Setting
from lagreg.regret.mixture import mixture_regret
from lagreg.regret.workers import local_workers

ENVELOPES = [
    *(f"finite:{radii}" for radii in ["0.1", "0.5", "2", "5", "8", "12", "20"]),
    *(f"finite:{radii}" for radii in ["1,0.5", "8,4", "20,10", "20,4,4,4,4,4,4"]),
    "poly:A=0.5,s=2",
    "exp:A=20,alpha=0.5",
]
HORIZONS, PATHS, SEEDS = (6, 100, 1000), (32, 8), range(100)
PLAIN_PATHS = 20_000


def loss(predictor: lagreg.Predictor, inputs: np.ndarray, marks: np.ndarray, logits: np.ndarray) -> float:
    return bernoulli_kl(logits, predictor.fresh().extend_logits(inputs, marks)).sum()


def few_surprises(predictor: lagreg.Predictor, radius: float, T: int, most: int) -> float:
    """The sum over the histories of one lag with at most so many unlikely marks. Signs do not matter."""
    total = 0.0
    for count in range(most + 1):
        for rounds in combinations(range(T), count):
            marks = ~np.isin(np.arange(T), rounds)
            chance = expit(-radius) ** count * expit(radius) ** (T - count)
            total += chance * loss(predictor, np.ones(T), marks, np.full(T, radius))
    return total


def plain_mean(predictor: lagreg.Predictor, theta: np.ndarray, T: int) -> float:
    random, total = np.random.default_rng(2024), 0.0
    for _ in range(PLAIN_PATHS):
        inputs = random.choice([-1.0, 1.0], T)
        logits = np.convolve(inputs, theta)[:T]
        total += loss(predictor, inputs, random.random(T) < expit(logits), logits)
    return total / PLAIN_PATHS


def truth(name: str, predictor: lagreg.Predictor, theta: np.ndarray, T: int) -> float:
    if name == "mixture":
        return float(mixture_regret(theta, theta, T))
    if T <= 8:
        return float(lagreg.exact_regret(predictor, theta, T))
    surprises = T * expit(-theta[0])
    if len(theta) == 1 and name != "adaptive" and surprises < (0.05 if T <= 100 else 1e-4):
        return few_surprises(predictor, theta[0], T, 2 if T <= 100 else 1)
    return plain_mean(predictor, theta, T)


def measure(text: str, T: int) -> dict[int, np.ndarray]:
    """For each number of paths: whether it missed and its relative width, by seed and predictor."""
    envelope = lagreg.parse_envelope(text)
    theta = envelope.radii(min(T, envelope.lags or T))
    # The slow predictors play the shorter horizons.
    names = ["ons", "kalman", "filter"] + ["adaptive", "anytime"] * (T <= 100)
    names += ["mixture"] * (T <= {1: 100, 2: 6}.get(len(theta), 0))
    setting = Setting(envelope, T, theta, lagreg.Enclosure.of(0))
    predictors = [PREDICTORS[name](setting).predictor for name in names]
    truths = [truth(name, predictor, theta, T) for name, predictor in zip(names, predictors, strict=True)]

    def scores(paths: int, seed: int) -> list[tuple[bool, float]]:
        intervals = lagreg.simulated_regret(predictors, theta, T, paths, seed, workers)
        return [
            (not found.lower <= value <= found.upper, float(found.upper - found.lower) / value)
            for found, value in zip(intervals, truths, strict=True)
        ]

    with local_workers(1) as workers:
        return {paths: np.array([scores(paths, seed) for seed in SEEDS]) for paths in PATHS}


if __name__ == "__main__":
    print("| envelope | T | paths | misses, by predictor | median width of ons, over its regret |")
    print("|---|---|---|---|---|")
    misses: dict[int, list[float]] = {paths: [] for paths in PATHS}
    for text, T in product(ENVELOPES, HORIZONS):
        for paths, found in measure(text, T).items():
            counts = found[:, :, 0].sum(axis=0).astype(int).tolist()
            misses[paths] += counts
            print(f"| {text} | {T} | {paths} | {counts} | {np.median(found[:, 0, 1]):.2g} |", flush=True)
    for paths, counts in misses.items():
        print(
            f"\n{paths} paths: {sum(counts)} of {len(counts) * len(SEEDS)} intervals miss (target 1%), "
            f"and at most {max(counts)} of {len(SEEDS)} in one of the {len(counts)} cases"
        )
