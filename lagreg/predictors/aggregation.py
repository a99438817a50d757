"""The log-loss mixture (75) of any predictors: over envelopes (Corollary 5.3) or cutoffs (Remark 5.2)."""

from collections.abc import Iterable
from itertools import product
from math import exp, inf, log, log1p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import listed, real_array
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.envelopes import Envelope, Exponential, Polynomial, check_envelope
from lagreg.model.logistic import Floats
from lagreg.model.spectra import cutoff
from lagreg.predictors.base import Predictor, fresh_predictors, positive_numbers
from lagreg.predictors.newton import LARGEST_FEATURE, OnlineNewton, check_dimension
from lagreg.system.compiler import cached_njit

_FAR_HORIZON, _MOST_DEFAULT_LAGS = 10**9, 512
_PIECE = 2**14


class Aggregate(Predictor):
    """The mixture (75). On every sequence its loss is at most that of member k plus log(1/π_k).

    The prior is uniform unless given. The members start afresh, and those passed in are left alone.
    """

    def __init__(self, predictors: Iterable[Predictor], prior: Any = None) -> None:
        self.members = fresh_predictors(predictors)
        count = len(self.members)
        self.prior = np.full(count, 1 / count) if prior is None else positive_numbers(prior, "prior")
        if len(self.prior) != count or abs(self.prior.sum() - 1) > 1e-6:  # room for a float32's rounding
            raise InputError(f"prior = {prior!r:.60} must be {count} masses that sum to 1")
        self.prior /= self.prior.sum()
        super().__init__(min((member.T for member in self.members if member.T is not None), default=None))

    @property
    def weights(self) -> Floats:
        """The current w_{t,k} of (75)."""
        return np.exp(self._log_weights)

    def _start(self) -> None:
        self.members = [member.fresh() for member in self.members]
        self._log_weights = np.log(self.prior)

    def _forecast(self, u: Any) -> float:
        self._logits = np.array([[member.predict_logit(u)] for member in self.members])
        return _mix(self._log_weights.copy(), self._logits, np.zeros(1, np.int8)).item()

    def _learn(self, y: int) -> None:
        for member in self.members:
            member.update(y)
        _mix(self._log_weights, self._logits, np.array([y], np.int8))

    def _extend(self, inputs: NDArray[Any], marks: NDArray[np.int8]) -> Floats:
        mixed = np.empty(len(marks))
        for part in (slice(start, start + _PIECE) for start in range(0, len(marks), _PIECE)):
            logits = np.array([member.extend_logits(inputs[part], marks[part]) for member in self.members])
            mixed[part] = _mix(self._log_weights, logits, marks[part])
        return mixed

    # Every member accepts an input before any of them takes it.

    def _checked_input(self, u: Any) -> Any:
        for member in self.members:
            member._checked_input(u)
        return u

    def _checked_inputs(self, inputs: ArrayLike) -> NDArray[Any]:
        array = real_array(inputs, "inputs")
        for member in self.members:
            member._checked_inputs(array)
        return array


class Adaptive(Aggregate):
    """Algorithm 1 for each candidate envelope, aggregated (Corollary 5.3)."""

    def __init__(self, envelopes: Iterable[Envelope], T: int, prior: Any = None) -> None:
        super().__init__([OnlineNewton(envelope, T) for envelope in listed(envelopes)], prior)


class HorizonFree(Aggregate):
    """Algorithm 1 at the fixed cutoffs 0, 1, 2, 4, ..., `lags`, aggregated (Remark 5.2). It needs no T.

    By default `lags` is the cutoff (69) at T = 1e9, or 512 if that is less.
    """

    def __init__(self, envelope: Envelope, lags: int | None = None) -> None:
        if lags is None:
            lags = min(cutoff(check_envelope(envelope), _FAR_HORIZON), _MOST_DEFAULT_LAGS)
        lags = check_dimension(parse_integer(lags, "lags", 0))
        self.cutoffs = sorted({0, lags, *(2**k for k in range(lags.bit_length()))})
        super().__init__(OnlineNewton(envelope, lags=h) for h in self.cutoffs)


def envelope_grid(B: float) -> list[Envelope]:
    """Exponential and polynomial envelopes from fast to slow, whose radii sum to just under B (or 1e4)."""
    B = min(B, LARGEST_FEATURE)
    shapes = [*product([Exponential], [2, 1, 0.5, 0.25]), *product([Polynomial], [3, 2])]
    return [family(f"{0.999 * B / float(family(1, decay).B):.4g}", decay) for family, decay in shapes]


def _mix(log_weights: Floats, logits: Floats, marks: NDArray[np.int8]) -> Floats:
    """The mixture's logits, in logarithms throughout. `log_weights` is updated, and stays normalised."""
    mixed = np.empty(len(marks))
    _mix_into(mixed, log_weights, logits, marks, np.empty((2, len(log_weights))), np.empty(2))
    return mixed


@cached_njit(nogil=True, _nrt=False, no_cfunc_wrapper=True)
def _mix_into(
    mixed: Floats, log_weights: Floats, logits: Floats, marks: NDArray[np.int8], joint: Floats, totals: Floats
) -> None:
    """`joint` and `totals` are room for log P(member, mark) and log P(mark). Allocation compiles slowly."""
    count = len(log_weights)
    for t in range(len(marks)):
        for k in range(count):
            z = logits[k, t]
            shared = log_weights[k] - log1p(exp(-abs(z)))
            joint[0, k], joint[1, k] = shared - max(z, 0.0), shared + min(z, 0.0)
        for y in range(2):
            top, total = -inf, 0.0
            for k in range(count):
                top = max(top, joint[y, k])
            for k in range(count):
                if joint[y, k] > top - 50:  # the rest is below rounding
                    total += exp(joint[y, k] - top)
            totals[y] = top + log(total)
        mixed[t] = totals[1] - totals[0]
        for k in range(count):
            log_weights[k] = joint[marks[t], k] - totals[marks[t]]
