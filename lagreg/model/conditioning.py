"""How often the Toeplitz design is well conditioned: the probabilities in (44) and (100)."""

from fractions import Fraction
from math import comb
from typing import Any

import numpy as np
from flint import arb, fmpz_mat
from numpy.typing import NDArray

from lagreg.arithmetic.enclosure import Enclosure, check_digits
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_integer, parse_number
from lagreg.arithmetic.precision import precision
from lagreg.model.toeplitz import block_shape, packed_grams, word_count

MAX_ENUMERATED = 22
MAX_EXACT_TAIL = 200_000
DEFAULT_PATHS = 20_000
MAX_WORK = 4e10  # in word operations: about ten seconds
LEVEL = 0.99
_BATCH = 2**19  # array entries held at once


def sign_sum_tail(N: int, threshold: Any) -> Fraction:
    """P(|S| > threshold) for a sum S of N fair signs: the left side of (100) at threshold N/(2J)."""
    N, threshold = parse_integer(N, "N"), parse_number(threshold, "the threshold")
    if N > MAX_EXACT_TAIL:
        raise InputError(f"N = {N} is too large for an exact tail; the limit is {MAX_EXACT_TAIL}")
    if threshold < 0:
        return Fraction(1)
    first = min((N + threshold) // 2 + 1, N + 1)  # the fewest plus signs that pass the threshold
    total, ways = 0, comb(N, first)
    for k in range(first, N + 1):
        total, ways = total + ways, ways * (N - k) // (k + 1)
    return Fraction(2 * total, 2**N)


def exact_probability(J: int, T: int) -> Fraction:
    """P(N/2 ⪯ ZᵀZ ⪯ 3N/2), the left side of (44)."""
    J, T = block_shape(J, T)
    N = T - J + 1
    if J == 1:
        return Fraction(1)
    if N < J:  # too few rows for full rank
        return Fraction(0)
    if J == 2:  # the eigenvalues are N ± S for the one sum S of (99)
        return 1 - sign_sum_tail(N, Fraction(N, 2))
    if T > MAX_ENUMERATED:
        raise InputError(f"T = {T} is too large to enumerate for J = {J}; the limit is {MAX_ENUMERATED}")
    # Negating all inputs, or every other one, keeps the eigenvalues, so the last two can stay fixed.
    total, step, hits = 2 ** (T - 2), _BATCH // J**2, 0
    for start in range(0, total, step):
        words = np.zeros((min(step, total - start), word_count(T)), np.uint64)
        words[:, 0] = start + np.arange(len(words))
        hits += int(well_conditioned(packed_grams(words, J, T)).sum())
    return Fraction(hits, total)


def simulated_probability(J: int, T: int, paths: int | str | None = None, seed: int = 0) -> Enclosure:
    """A Clopper–Pearson interval for the left side of (44), from random inputs."""
    from scipy.special import betaincinv

    J, T = block_shape(J, T)
    paths, rng = _affordable_paths(J, T, paths), np.random.default_rng(parse_integer(seed, "seed", 0))
    step, hits = 1 + _BATCH // (J**2 + word_count(T)), 0
    for start in range(0, paths, step):
        words = rng.bit_generator.random_raw((min(step, paths - start), word_count(T)))
        hits += int(well_conditioned(packed_grams(words, J, T)).sum())
    misses, risk = paths - hits, (1 - LEVEL) / 2
    lower = betaincinv(hits, misses + 1, risk) if hits else 0.0
    upper = betaincinv(hits + 1, misses, 1 - risk) if misses else 1.0
    return Enclosure(lower, upper, "statistical", LEVEL)


def conditioning_probability(
    J: int, T: int, paths: int | str | None = None, seed: int = 0, digits: int = 15
) -> Enclosure:
    """The left side of (44): certified where it can be counted, and simulated elsewhere."""
    J, T = block_shape(J, T)
    paths, seed = paths and parse_integer(paths, "paths"), parse_integer(seed, "seed", 0)
    digits = check_digits(digits)
    with precision(4 * digits + 2 * T.bit_length() + 64):
        if J == 2 and T > 1000:
            return Enclosure.of((1 - _two_lag_failure(T - 1, 3 * digits + 20)).min(1))
        if J <= 2 or T <= MAX_ENUMERATED or T - J + 1 < J:
            return Enclosure.of(exact_probability(J, T))
    return simulated_probability(J, T, paths, seed)


def well_conditioned(grams: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For each Gram matrix of a stack, whether N/2 ⪯ ZᵀZ ⪯ 3N/2. Ties are decided in integers."""
    N, J = int(grams[0, 0, 0]), grams.shape[1]
    excess = 2 * (grams - N * np.eye(J, dtype=np.int64))  # the event is ‖excess‖ ≤ N
    margin = 1e-9 * N  # far above the rounding error of a norm near N
    # The largest 1-norm of a row bounds the spectral norm above, and the largest 2-norm below.
    inside = np.abs(excess).sum(axis=2).max(axis=1) <= N
    row_norm = np.linalg.norm(excess, axis=2).max(axis=1)
    (open_cases,) = np.nonzero(~inside & (row_norm <= N + margin))
    norms = np.abs(np.linalg.eigvalsh(excess[open_cases])).max(axis=1)
    inside[open_cases] = norms < N
    close = open_cases[np.abs(norms - N) <= margin]
    if len(close):  # even of no matrices, np.unique is slow by the number of their entries
        distinct, which = np.unique(excess[close], axis=0, return_inverse=True)
        inside[close] = np.array([_norm_at_most(matrix, N) for matrix in distinct], dtype=bool)[which]
    return inside


def _norm_at_most(matrix: NDArray[np.int64], N: int) -> bool:
    """M² - N² has no positive eigenvalue just when its real-rooted polynomial has no negative coefficient."""
    shifted = fmpz_mat(matrix.tolist()) ** 2 - fmpz_mat(np.eye(len(matrix), dtype=int).tolist()) * N**2
    return all(coefficient >= 0 for coefficient in shifted.charpoly().coeffs())


def _two_lag_failure(N: int, terms: int) -> arb:
    """P(|S| > N/2) at any N. Each binomial term is at most a third of the one before."""
    first = 3 * N // 4 + 1
    log_ways = arb(N + 1).lgamma() - arb(first + 1).lgamma() - arb(N - first + 1).lgamma()
    total, term = arb(0), (log_ways - (N - 1) * arb.const_log2()).exp()
    for k in range(first, min(first + terms, N + 1)):
        total, term = total + term, term * (N - k) / (k + 1)
    return total.union(total + term * 3 / 2)


def _affordable_paths(J: int, T: int, paths: int | str | None) -> int:
    most = int(MAX_WORK) // ((J + 16) * word_count(T) + 400 * J**2 + J**3)
    wanted = max(100, min(DEFAULT_PATHS, most // 4)) if paths is None else parse_integer(paths, "paths")
    if T > 10**9 or wanted > most:
        limit = "T must be at most 10^9" if T > 10**9 else f"at most {most} paths fit"
        raise InputError(f"{wanted} paths of J = {J}, T = {T} are too much to simulate: {limit}")
    return wanted
