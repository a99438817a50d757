"""The Gram matrix of the lag matrix (43), from inputs packed 64 to a word."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import ArrayLike, NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import real_array
from lagreg.arithmetic.parser import parse_integer
from lagreg.system.compiler import cached_njit

MAX_LAGS = 8192


def gram_matrix(inputs: ArrayLike, J: int) -> NDArray[np.int64]:
    """ZᵀZ for Z[t, j] = U_{J+t-j} of (43), with T = len(inputs) and N = T - J + 1 rows. Exact."""
    positive = _positive(inputs)
    J, T = block_shape(J, len(positive))
    packed = np.zeros(8 * word_count(T), np.uint8)
    packed[: (T + 7) // 8] = np.packbits(positive, bitorder="little")
    return packed_grams(packed.view("<u8")[None], J, T)[0]


def block_shape(J: Any, T: Any) -> tuple[int, int]:
    """J and T as whole numbers with 1 ≤ J ≤ T."""
    J, T = parse_integer(J, "J"), parse_integer(T, "T")
    if J > T:
        raise InputError(f"J = {J} must be at most T = {T}")
    if J > MAX_LAGS:
        raise InputError(f"J = {J} must be at most {MAX_LAGS}")
    return J, T


def word_count(T: int) -> int:
    """Words in a packed sequence: room for T bits, and a spare one for shifted reads."""
    return T // 64 + 2


def packed_grams(words: NDArray[np.uint64], J: int, T: int) -> NDArray[np.int64]:
    """The Gram matrix of each row of `words`, whose bit t, counted from the lowest, gives U_{t+1}."""
    grams = np.empty((len(words), J, J), np.int64)
    _fill(grams, words, T - J + 1)
    return grams


def _positive(inputs: ArrayLike) -> NDArray[np.bool_]:
    rule = "inputs must be a flat sequence of +1 and -1"
    signs = real_array(inputs, "inputs")
    if signs.ndim != 1 or signs.dtype.kind not in "iuf":
        raise InputError(f"{rule}, not {signs.dtype} of shape {signs.shape}")
    positive = signs == 1
    if np.count_nonzero(positive) + np.count_nonzero(signs == -1) < len(signs):
        raise InputError(f"{rule}, but it holds {signs[np.abs(signs) != 1][0]}")
    return positive


@intrinsic
def _popcount(_context: Any, _word: Any) -> Any:
    return types.int64(types.uint64), lambda _context, builder, _signature, words: builder.ctpop(words[0])


@cached_njit()
def _fill(grams: NDArray[np.int64], words: NDArray[np.uint64], N: int) -> None:
    J, one = grams.shape[1], np.uint64(1)
    whole, last_bits = N // 64, (one << np.uint64(N % 64)) - one
    for path in range(len(words)):
        bits = words[path]
        for d in range(J):
            # The sum (99) of U_s U_{s+d} over the first N times is N less twice the disagreements.
            later, down, up = bits[d // 64 :], np.uint64(d % 64), np.uint64(63 - d % 64)
            differ = 0
            for i in range(whole):
                differ += _popcount(bits[i] ^ (later[i] >> down | later[i + 1] << up << one))
            rest = bits[whole] ^ (later[whole] >> down | later[whole + 1] << up << one)
            differ += _popcount(rest & last_bits)
            # Each step up the diagonal gains one product and loses one.
            for s in range(J - d):
                j = J - 1 - s
                grams[path, j, j - d] = grams[path, j - d, j] = N - 2 * differ
                differ += _differ(bits, s + N, s + N + d) - _differ(bits, s, s + d)


@cached_njit()
def _differ(bits: NDArray[np.uint64], s: int, t: int) -> int:
    pair = (bits[s >> 6] >> np.uint64(s & 63)) ^ (bits[t >> 6] >> np.uint64(t & 63))
    return int(np.int64(pair) & 1)
