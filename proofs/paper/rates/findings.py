"""Evidence for the finding on (60): its lower half needs a condition on M."""

from .notation import *
from .power_spectrum import SERIES, series_split
from .tails import integral_test

small_signal = mistake(
    "eq-60-as-written",
    "The lower half of (60) holds with no condition on the signal",
    given=[A > 0, s > 1, T >= 1],
    states=constants.POWER_SPECTRUM_LOWER * LAGS <= SERIES,
    instances=Instances([{"A": "1/1000", "s": 2, "T": 100}]),
    note="The paper names no constant; this one is that of the repair. Any other fails too.",
)
_series, _first, _power = power_series(M, s, 0), power_block(M, s, 0, 1), M ** (2 * s)
small_series = step(
    "aux-60-no-constant",
    "For a weak enough signal, the lower half of (60) fails with any positive constant",
    given=[s > 1, M > 0, M <= 1, 2 * M < c],
    states=_series < c * M,
    instances=grid(s=(2, "11/10"), M=("1/10", 1), c=("1/4", 3)),
    by=lambda: [
        have(zeta_tail(s, 1) <= 1, use(integral_test, m=1, n=0)),
        have(_power * zeta_tail(s, 1) <= _power),
        have(_series <= 2 * _power, use(series_split, m=1, n=0), have(_first <= _power, unfold(power_block))),
        have(_power <= M**2),
    ],
)
