"""The cutoff (69), and how the two sides of it compare with the spectrum."""

from lagreg.model import spectra
from lagreg.model.constants import STRONG_LAG_FACTOR, WEAK_LAG_FACTOR

from .notation import *
from ...vocabulary.evaluators import on_envelope
from ..memory.losses import tail_energy
from ..mixture.dimension import SPECTRA, lag_comparison

scales_fall = step(
    "step-5.1-monotone",
    "The information scale does not increase with the lag",
    given=[envelope(r, B), j >= 1, j <= k],
    states=scale(r, T, k) <= scale(r, T, j),
    instances=with_values(SPECTRA, j=1, k=2),
    by=lambda: [have([r(k) >= 0, r(k) <= r(j)], unfold(envelope)), unfold(scale, rounds)],
)

# Each further round makes four times as many paths, so most means over paths stop at two rounds.
SHORT_EXAMPLES = [
    corner_instance(["1", "1/2"], T=2, h=1),
    corner_instance(["2", "1"], T=2, h=2, theta=["-3/2", "1"]),
    corner_instance(["1"], T=1, h=1),
    *SOURCE_EXAMPLES[1:],
]
ACTIVE_EXAMPLES = [
    corner_instance(["1", "3/4", "1/4"], T=3, h=2),
    corner_instance(["2", "2", "1"], T=3, h=3, theta=["-2", "3/2", "1"]),
    *SHORT_EXAMPLES,
]
_FADING = {"r": exponential(A, alpha), "theta": r, "A": "1/2", "alpha": "1/2", "B": 1, "T": 100}
_ENVELOPES = Instances([_FADING, *ACTIVE_EXAMPLES], SOURCES.strategy)

cutoff = define(
    "eq-69",
    "The last lag whose scale is at least 1, or 0",
    "h",
    (r, T),
    Largest(j, T, scale(r, T, j) >= 1),
    evaluator=on_envelope(spectra.cutoff),
    instances=_ENVELOPES,
    latex=r"h_{{{1}}}\left({0}\right)",
)
CUTOFF, GAMMA = cutoff(r, T), spectrum(r, T)


def head(size: Any) -> Any:
    """The share of the spectrum that the first lags have."""
    return Sum(j, 1, size, log(1 + scale(r, T, j)))


_SPLIT = up_to(n, T, [Implies(n <= CUTOFF, scale(r, T, n) >= 1), Implies(n > CUTOFF, scale(r, T, n) < 1)])
cutoff_splits = step(
    "aux-cutoff-splits",
    "The lags up to the cutoff have scale at least 1, and part of the spectrum; later ones have less",
    given=[envelope(r, B), T >= 0],
    states=[CUTOFF >= 0, CUTOFF <= T, _SPLIT, head(CUTOFF) <= GAMMA],
    instances=_ENVELOPES,
    by=lambda: [
        unfold(cutoff),
        largest(CUTOFF),
        have(_SPLIT, when(n <= CUTOFF, use(scales_fall, j=n, k=CUTOFF))),
        have(head(CUTOFF) <= GAMMA, unfold(spectrum)),
    ],
)
cutoff_bound: Any = step(
    "step-5.1-h-bound",
    "The cutoff is at most the spectrum over log 2",
    given=[envelope(r, B), T >= 0],
    states=[CUTOFF <= STRONG_LAG_FACTOR * head(CUTOFF), CUTOFF <= STRONG_LAG_FACTOR * GAMMA],
    instances=_ENVELOPES,
    by=lambda: [use(cutoff_splits), have(cutoff_bound.states[0])],
)
_tail = tail_energy(theta, T, CUTOFF)
tail_bound = step(
    "step-5.1-tail",
    "The energy beyond the cutoff is at most twice the spectrum there",
    given=[envelope(r, B), in_box(theta, r), T >= 0],
    states=[_tail <= WEAK_LAG_FACTOR * (GAMMA - head(CUTOFF)), _tail <= WEAK_LAG_FACTOR * GAMMA],
    instances=_ENVELOPES,
    by=lambda: [
        use(cutoff_splits),
        unfold(tail_energy, spectrum),
        termwise(
            j,
            have(rounds(T, j) * theta(j) ** 2 <= scale(r, T, j), unfold(scale, in_box)),
            use(lag_comparison, s=scale(r, T, j)),
        ),
    ],
)
