"""An approximation of the Bayes mixture by extended Kalman filters. It has no regret guarantee."""

from lagreg.model.envelopes import Envelope
from lagreg.predictors.aggregation import Aggregate
from lagreg.predictors.compiled import rounds
from lagreg.predictors.constraints import Box
from lagreg.predictors.newton import Newton, lag_gains

_SPREAD = 0.8  # the prior deviation of θ_j / r_j: between a uniform θ (0.58) and a corner (1)
_CORNER_PRIOR = 0.2


class KalmanFilter(Newton):
    """A Gaussian posterior for θ_j / r_j on the lags of (69), updated at its mean and never projected.

    It forecasts from that mean clipped to the box or, with `corners`, as if each θ_j were ±r_j.
    """

    _features = rounds.LAGS

    def __init__(self, envelope: Envelope, T: int | None, lags: int | None, corners: bool) -> None:
        self._rule, deviation = (rounds.KALMAN_CORNERS, 1.0) if corners else (rounds.KALMAN, _SPREAD)
        self.gains = gains = deviation * lag_gains(envelope, T, lags)
        super().__init__(len(gains), envelope.float_B, Box(1 / deviation), None, T)


class Kalman(Aggregate):
    """Approximate Bayes for a θ that is spread over the box or sits on a corner. No bound is proved for it.

    `lags` fixes the number of lags, and then T may be left out.
    """

    def __init__(self, envelope: Envelope, T: int | None = None, *, lags: int | None = None) -> None:
        filters = [KalmanFilter(envelope, T, lags, corners) for corners in (False, True)]
        super().__init__(filters, [1 - _CORNER_PRIOR, _CORNER_PRIOR])
