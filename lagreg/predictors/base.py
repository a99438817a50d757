"""The interface of every predictor: `run` on a whole sequence, or `predict` and `update` round by round."""

from abc import ABC, abstractmethod
from math import exp
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import floats, listed, real_array
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.logistic import Floats, sigmoid


class Predictor(ABC):
    """A causal forecaster of the marks, for at most T rounds (None: for any number).

    A subclass sets its parameters, calls `super().__init__(T)`, and supplies `_start`, `_forecast` and
    `_learn`; `_extend` is its chance to do many rounds faster. It works in logits, which stay accurate
    where a probability rounds to 1, and it sees only input that has been checked.
    """

    rounds: int  # how many marks it has learnt
    _awaits_mark: bool

    def __init__(self, T: int | None = None) -> None:
        self.T = None if T is None else parse_integer(T, "T")
        self._restart()

    @abstractmethod
    def _start(self) -> None:
        """Bind new objects that hold the state before round 1. Copies may share the old ones."""

    @abstractmethod
    def _forecast(self, u: Any) -> float:
        """Take the input of round `self.rounds + 1`, and give the logit of its mark."""

    @abstractmethod
    def _learn(self, y: int) -> None:
        """Take the mark of round `self.rounds + 1`."""

    def _extend(self, inputs: NDArray[Any], marks: NDArray[np.int8]) -> Floats:
        """The logits of the next rounds, at least one. The caller sets `rounds` afterwards."""
        logits = np.empty(len(marks))
        for t, (u, y) in enumerate(zip(inputs.tolist(), marks.tolist(), strict=True)):
            logits[t] = self._forecast(u)
            self._learn(y)
            self.rounds += 1
        return logits

    def run(self, inputs: ArrayLike, marks: ArrayLike) -> Floats:
        """Entry i is P(marks[i] = 1) from inputs[: i + 1] and marks[:i].

        It starts from round 1, and leaves this predictor as it was.
        """
        return sigmoid(self.fresh().extend_logits(inputs, marks))

    def extend(self, inputs: ArrayLike, marks: ArrayLike) -> Floats:
        """Continue the stream by many rounds: `predict` and `update` on each pair, at the speed of `run`."""
        return sigmoid(self.extend_logits(inputs, marks))

    def extend_logits(self, inputs: ArrayLike, marks: ArrayLike) -> Floats:
        """`extend`, with the forecasts as logits."""
        inputs, marks = self._checked_inputs(inputs), _symbols(marks, "marks", 0, 1)
        if len(inputs) != len(marks):
            raise InputError(f"{len(inputs)} inputs and {len(marks)} marks: each input needs one mark")
        end = self.rounds + len(marks)
        self._require_turn(end)
        logits = self._extend(inputs, marks) if len(marks) else np.empty(0)
        self.rounds = end
        return logits

    def predict(self, u: Any) -> float:
        """The probability that the mark after the input u is 1."""
        logit = self.predict_logit(u)
        return 1 / (1 + exp(-logit)) if logit > -700 else exp(logit)

    def predict_logit(self, u: Any) -> float:
        """`predict`, with the forecast as a logit."""
        if self._awaits_mark or self.rounds == self.T:
            self._require_turn(self.rounds + 1)
        logit = self._forecast(self._checked_input(u))
        self._awaits_mark = True
        return logit

    def update(self, y: Any) -> None:
        """Learn the mark, 0 or 1, that the last `predict` was about."""
        if not self._awaits_mark:
            raise InputError("update(y) needs a forecast to update: call predict(u) first")
        try:
            mark = _MARKS[y]
        except (KeyError, TypeError):
            raise InputError(f"the mark {y!r:.40} must be 0 or 1") from None
        self._learn(mark)
        self._awaits_mark = False
        self.rounds += 1

    def fresh(self) -> Self:
        """A predictor with the same parameters that has seen nothing."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._restart()
        return twin

    def _restart(self) -> None:
        self.rounds = 0
        self._awaits_mark = False
        self._start()

    def _require_turn(self, last_round: int) -> None:
        if self._awaits_mark:
            raise InputError("the last forecast still needs its mark: call update(y) first")
        if self.T is not None and last_round > self.T:
            raise InputError(f"round {last_round} is past the horizon: this predictor has T = {self.T}")

    def _checked_input(self, u: Any) -> Any:
        try:
            return _SIGNS[u]
        except (KeyError, TypeError):
            raise InputError(f"the input {u!r:.40} must be -1 or 1") from None

    def _checked_inputs(self, inputs: ArrayLike) -> NDArray[Any]:
        return _symbols(inputs, "inputs", -1, 1)


# A look-up checks a number of any type, and gives it as an int, in one step.
_SIGNS = {-1: -1, 1: 1}
_MARKS = {0: 0, 1: 1}


def fresh_predictors(predictors: Any) -> list[Predictor]:
    """A fresh copy of each of one predictor or more."""
    items = listed(predictors)
    if not items or not all(isinstance(item, Predictor) for item in items):
        raise InputError(f"predictors = {items!r:.60} must be one predictor or more, such as OnlineNewton")
    return [predictor.fresh() for predictor in items]


def numbers(values: Any, name: str) -> Floats:
    """A parameter that is one number or a list of them, each read exactly, as floats."""
    array = floats(values, name)
    if not len(array) or np.abs(array).max() > 1e100:
        raise InputError(f"{name} = {values!r:.60} must hold at least one number, and none above 1e100")
    return array


def positive_numbers(values: Any, name: str) -> Floats:
    array = numbers(values, name)
    if array.min() < 1e-100:
        raise InputError(f"{name} = {array.min()} must be positive (at least 1e-100)")
    return array


def _symbols(values: ArrayLike, name: str, low: int, high: int) -> NDArray[np.int8]:
    array = real_array(values, name)
    if array.ndim != 1:
        raise InputError(f"{name} must be one sequence, not an array of shape {array.shape}")
    wrong = (array != low) & (array != high)
    if wrong.any():
        i = wrong.argmax()
        raise InputError(f"{name}[{i}] = {array[i]} must be {low} or {high}")
    return array.astype(np.int8, order="C")
