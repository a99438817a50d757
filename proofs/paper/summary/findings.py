"""Evidence for the findings on the summaries: idle lags, and a weak signal."""

from ..memory.losses import tail_energy
from ..mixture.theorem import minimax_bound
from ..rates.exponential import EXPONENTIAL_CLASS, REGRET
from ..rates.notation import *
from ..rates.strong import listed
from ..rates.tails import exponential_tail_upper
from ..rates.truncation import cut_spectrum

fewer_lags = step(
    "aux-fewer-lags",
    "Only the radii that are positive cost anything",
    given=[envelope(r, B), T >= 1, m >= 0, ForAll(j, j > m, Eq(r(j), 0))],
    states=minimax(r, T) <= UPPER * m * log(1 + T * B**2),
    instances=Instances([listed(["1/2"], 1000) | {"m": 1}, listed([1, "1/2"], 2) | {"m": 2}]),
    by=lambda: [
        have(Eq(tail_energy(r, T, m), 0), unfold(tail_energy)),
        have(spectrum(r, T) <= m * log(1 + T * B**2), use(cut_spectrum, h=m)),
        use(minimax_bound),
    ],
)
_IDLE_LAG = Instances([{"r": ["1/2"], "B": 1, "k": 2, "T": horizon} for horizon in ("1e100", 1000)])
never_strong = step(
    "aux-50-no-horizon",
    "If the last radius is 0, the second condition of (50) fails at every horizon",
    given=[Eq(r(k), 0)],
    states=Lt(0, strong_level(B) - T * r(k) ** 2),
    instances=_IDLE_LAG,
)

_energy = constants.exponential_energy_upper(alpha) * T * A**2
weak_signal = step(
    "aux-weak-signal",
    "At any horizon, the regret of exponential radii falls to 0 with their amplitude",
    given=EXPONENTIAL_CLASS,
    states=REGRET <= UPPER * _energy,
    instances=grid(A=("1e-6", "1/2"), alpha=("1/2",), B=(1,), T=(10**12, 2)),
    by=lambda: [
        use(cut_spectrum, r=EXPONENTIAL, h=0),
        use(exponential_tail_upper, h=0),
        use(minimax_bound, r=EXPONENTIAL),
    ],
)
