"""The exact law of the source (13), by enumeration.

Y_1 and U_{T+1} are fair, and independent of all else under every θ. They cancel from every
divergence, so an outcome here is the inputs U_1..U_T with the marks Y_2..Y_{T+1}.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import floats
from lagreg.arithmetic.parser import parse_integer

MAX_SIGNS = 20
MAX_HORIZON = 11


def sign_patterns(n: int) -> NDArray[np.int64]:
    """All 2^n rows of n signs, in lexicographic order from (-1, ..., -1)."""
    if n > MAX_SIGNS:
        raise InputError(f"{n} signs are too many to enumerate; the limit is {MAX_SIGNS}")
    return 2 * (np.arange(2**n)[:, None] >> np.arange(n - 1, -1, -1) & 1) - 1


def windows(inputs: NDArray[Any], lags: int) -> NDArray[Any]:
    """Entry [..., t - 1, j - 1] is U_{t+1-j}, or 0 where j > t: the inputs that round t multiplies by θ."""
    padded = np.concatenate([np.zeros((*inputs.shape[:-1], lags), inputs.dtype), inputs], axis=-1)
    return padded[..., lags + np.arange(inputs.shape[-1])[:, None] - np.arange(lags)]


def source_law(theta: Iterable[Any], T: int) -> NDArray[np.float64]:
    """P_{θ,T} as a matrix of probabilities.

    Entry [i, m] is for the inputs `sign_patterns(T)[i]` and the marks `sign_patterns(T)[m] > 0`.
    """
    T = parse_integer(T, "T")
    if T > MAX_HORIZON:
        raise InputError(f"T = {T} is too large to enumerate the law; the limit is {MAX_HORIZON}")
    coefficients, signs = floats(theta, "theta")[:T], sign_patterns(T)
    logits = windows(signs, len(coefficients)) @ coefficients
    surprise = np.logaddexp(0, -logits) @ (signs > 0).T + np.logaddexp(0, logits) @ (signs < 0).T
    return np.exp(-surprise) / 2**T
