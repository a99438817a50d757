"""Online Newton Step (145): Algorithm 1 on the lags, and Theorem 5.4 on any features."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sympy import Expr

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import real_array
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.logistic import Floats, kappa
from lagreg.model.spectra import cutoff
from lagreg.predictors.base import Predictor, numbers, positive_numbers
from lagreg.predictors.compiled import rounds
from lagreg.predictors.constraints import Box, Constraint

MOST_FEATURES = 4096
LARGEST_FEATURE = 1e4  # an update of H⁻¹ loses about 2 log10 ‖x‖ digits

_NO_INPUTS, _NO_MARKS = np.empty(0), np.empty(0, np.int8)
_ONE_MARK = np.zeros(1, np.int8), np.ones(1, np.int8)
_WORK_PER_CALL = 2**28  # multiplications: compiled code does not hear Ctrl-C until it returns


class Trace(NamedTuple):
    """A run of n rounds laid open: the logits (n), the features (n × d) and the iterates u_1..u_{n+1}."""

    logits: Floats
    features: Floats
    iterates: Floats


class Newton(Predictor):
    """What the Newton-type predictors share. They differ in their features, gains · (lags or filters)."""

    _features = rounds.GIVEN
    _rule = rounds.NEWTON
    gains: Floats | float = 1.0
    decays: Floats | float = 0.0

    def __init__(self, d: int, B: float, constraint: Constraint, start: Any, T: int | None) -> None:
        self.dimension, self.B, self.constraint = check_dimension(d), B, constraint
        self._scales = 1 / constraint.radii(d)
        self.start = np.zeros(d) if start is None else numbers(start, "start")
        if len(self.start) != d or constraint.norm(self.start) > 1 + 1e-12:
            raise InputError(f"start = {start!r:.60} must be a point of the constraint, with {d} coordinates")
        super().__init__(T)

    @property
    def weights(self) -> Floats:
        """The current iterate u_t."""
        self._catch_up()
        return self._state[rounds.WEIGHTS, : self.dimension].copy()

    @property
    def inverse_hessian(self) -> Floats:
        """H⁻¹ after the rounds so far."""
        self._catch_up()
        d, (block, slot) = self.dimension, self._header[[rounds.BLOCK, rounds.SLOT]].astype(int)
        rows = self._state[rounds.VECTOR_ROWS + block :, :d]
        return rows[block : block + d] - rows[:slot].T @ rows[:slot]

    def trace(self, inputs: ArrayLike, marks: ArrayLike) -> Trace:
        """`run`, with the features and the iterates as well. It goes round by round, so it is slow."""
        inputs, marks = self.fresh()._checked_inputs(inputs), real_array(marks, "marks")
        logits, twin = self.fresh().extend_logits(inputs, marks), self.fresh()
        features, iterates = np.empty((len(logits), self.dimension)), [twin.weights]
        for t, (u, y) in enumerate(zip(inputs, marks, strict=True)):
            twin.predict_logit(u)
            features[t] = twin._state[rounds.VECTOR_ROWS + int(twin._header[rounds.SLOT]), : self.dimension]
            twin.update(y)
            iterates.append(twin.weights)
        return Trace(logits, features, np.array(iterates))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_work"}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        # The kernel wants arrays that are its own, writable and aligned; a pickle promises none of that.
        vars(self).update(saved)
        self._start()
        self._header[:], self._state[:] = saved["_header"], saved["_state"]
        self._unlearnt = saved["_unlearnt"].copy()

    def _start(self) -> None:
        self._header, self._state, self._work = rounds.allocate(self.dimension, self._features)
        entries = [rounds.RULE, rounds.SHAPE, rounds.BETA]
        self._header[entries] = self._rule, self.constraint.shape, kappa(self.B)
        vectors = self._state[:, : self.dimension]
        vectors[rounds.WEIGHTS], vectors[rounds.SCALES] = self.start, self._scales
        vectors[rounds.GAINS], vectors[rounds.DECAYS] = self.gains, self.decays
        self._input = np.zeros(self.dimension if self._features == rounds.GIVEN else 1)
        self._logits, self._unlearnt = np.zeros(2), _NO_MARKS

    def _forecast(self, u: Any) -> float:
        self._input[...] = u
        marks, self._unlearnt = self._unlearnt, _NO_MARKS
        return rounds.advance(self._header, self._state, self._work, self._input, marks, self._logits)

    def _learn(self, y: int) -> None:
        # The mark travels with the next input: a call into compiled code costs more than a small round.
        self._unlearnt = _ONE_MARK[y]

    def _catch_up(self) -> None:
        if len(self._unlearnt):
            marks, self._unlearnt = self._unlearnt, _NO_MARKS
            rounds.advance(self._header, self._state, self._work, _NO_INPUTS, marks, self._logits)

    def _extend(self, inputs: NDArray[Any], marks: NDArray[np.int8]) -> Floats:
        self._catch_up()
        logits = np.empty(len(marks))
        size = _WORK_PER_CALL // max(64, self.dimension) ** 2 // 64 * 64 + 64
        for part in (slice(start, start + size) for start in range(0, len(marks), size)):
            values = inputs[part].astype(float, order="C").ravel()
            rounds.advance(self._header, self._state, self._work, values, marks[part], logits[part])
        return logits


class OnlineNewton(Newton):
    """Algorithm 1: ONS on the features (70) in the box [-1, 1]^h, with h = h_T(r) of (69).

    `lags` fixes h instead, and then T may be left out.
    """

    _features = rounds.LAGS

    def __init__(self, envelope: Envelope, T: int | None = None, *, lags: int | None = None) -> None:
        self.gains = gains = lag_gains(envelope, T, lags)
        super().__init__(len(gains), envelope.float_B, Box(1), None, T)


class FeatureNewton(Newton):
    """ONS on the caller's features φ_t (Theorem 5.4). An input is a vector of d features.

    The theorem needs |u · φ_t| <= B on the whole constraint, so features that break this are refused.
    """

    def __init__(
        self, d: int, B: Any, constraint: Constraint, start: Any = None, T: int | None = None
    ) -> None:
        super().__init__(parse_integer(d, "d"), logit_bound(B), check_constraint(constraint), start, T)

    def _checked_input(self, u: Any) -> Floats:
        return self._checked_inputs([u])[0]

    def _checked_inputs(self, inputs: ArrayLike) -> NDArray[Any]:
        features, d = real_array(inputs, "features"), self.dimension
        if features.ndim == 1 and (d == 1 or features.size == 0):
            features = features.reshape(-1, d)
        if features.ndim != 2 or features.shape[1] != d:
            raise InputError(f"features have the shape {features.shape}: each round needs d = {d} numbers")
        for start in range(0, len(features), 4096):
            part = check_size(features[start : start + 4096].astype(float, copy=False), "a feature")
            reach = self.constraint.largest_logit(part)
            if reach.max() > self.B * (1 + 1e-12):
                raise InputError(
                    f"the features of round {self.rounds + start + reach.argmax() + 1} allow a logit of "
                    f"{reach.max():.15g} on the constraint: (144) needs at most B = {self.B:.15g}"
                )
        return features


def lag_gains(envelope: Envelope, T: int | None, lags: int | None) -> Floats:
    """The radii r_1..r_h that scale the features (70)."""
    check_envelope(envelope)
    if lags is None and T is None:
        raise InputError("the cutoff (69) needs the horizon: give T, or a number of lags")
    h = cutoff(envelope, T) if lags is None else parse_integer(lags, "lags", 0)
    return check_size(envelope.radii(check_dimension(h)), "a radius")


def logit_bound(B: Any) -> float:
    """An envelope's B may be irrational, such as π²/12."""
    is_constant = isinstance(B, Expr) and B.is_number and B.is_real
    return float(positive_numbers([float(Enclosure.of(B)) if is_constant else B], "B")[0])


def check_constraint(constraint: Any) -> Constraint:
    if not isinstance(constraint, Constraint):
        raise InputError(f"the constraint {constraint!r:.60} must be a Box, a Ball or an L1Ball")
    return constraint


def check_dimension(d: int) -> int:
    if d > MOST_FEATURES:
        raise InputError(f"the predictor would need {d} lags or features: the limit is {MOST_FEATURES}")
    return d


def check_size(values: Floats, name: str) -> Floats:
    largest = np.abs(values).max(initial=0)
    if not largest <= LARGEST_FEATURE:
        raise InputError(f"{name} is {largest}: it must be finite and at most {LARGEST_FEATURE:g} in size")
    return values
