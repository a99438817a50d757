"""The Bayes mixture (31) as a predictor: the posterior mean of σ(η), by quadrature."""

from typing import Any

import numpy as np

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.experiments import MAX_DIMENSION
from lagreg.model.outcomes import MAX_LOGIT
from lagreg.predictors.base import Predictor
from lagreg.predictors.posterior import Posterior

MAX_RAY_LAGS = 10**6


class Mixture(Predictor):
    """The mixture under a uniform prior on the box (16), or with `ray` on the amplitude of the ray (29).

    The box may have up to 4 nonzero radii among its first T. A finite envelope needs no horizon.
    """

    def __init__(self, envelope: Envelope, T: int | None = None, ray: bool = False) -> None:
        check_envelope(envelope)
        limits = [n for n in (envelope.lags, None if T is None else parse_integer(T, "T")) if n is not None]
        most = MAX_RAY_LAGS if ray else MAX_DIMENSION
        if min(limits, default=most + 1) > most:
            raise InputError(
                f"the mixture takes at most {most} lags, but {envelope!s:.60} has more by T = {T}"
            )
        self.radii, self.ray = envelope.radii(max(1, min(limits))), ray
        if self.radii.sum() > MAX_LOGIT:
            raise InputError(f"the radii sum to {self.radii.sum():g}; the mixture allows {MAX_LOGIT}")
        super().__init__(T)

    def _start(self) -> None:
        self._window = np.zeros(len(self.radii))  # U_t, U_{t-1}, ...
        self._posterior = Posterior(np.array([self.radii.sum()]) if self.ray else self.radii)

    def _forecast(self, u: Any) -> float:
        seen = min(self.rounds + 1, len(self.radii))
        self._window[1:seen] = self._window[: seen - 1]
        self._window[0] = u
        features = [self.radii[:seen] @ self._window[:seen]] if self.ray else self.radii * self._window
        return self._posterior.forecast(tuple(features))

    def _learn(self, y: int) -> None:
        self._posterior.learn(y)
