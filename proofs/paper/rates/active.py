"""What the text around the corollaries says of the active lags, and the headline lower bound (5)."""

from .notation import *
from ..mixture.theorem import headline, minimax_bound
from . import exponential as geometric
from . import finite
from . import polynomial as power
from .exponential import BLOCK, ORDER, ROUNDED, SETTLED, block_dimension, block_signal
from .power_spectrum import power_order, power_scale, power_spectrum
from .softplus import exponential_scale, spectrum_bound
from .strong import last_lag

_BOTH = [*DECAYING, s > 1]
_OTHERS = {"j": 2, "r": ["1/2000", "1/4000"], "k": 2, "epsilon": "1/100"}
_FAR = grid(*(example | _OTHERS for example in geometric.FAR.examples), s=(2, 5))

_ONSETS = finite.finite_eventually, geometric.eventually, power.eventually
automatic: Claim = step(
    "step-4.3-automatic",
    "For fixed parameters, the conditions of each corollary hold from an explicit horizon on",
    given=[*_BOTH, k >= 1],
    states=[
        Implies(And(*finite.LATE), And(*finite.IN_REGIME)),
        Implies(geometric.LATE, geometric.REGIME),
        Implies(power.POWER_LATE, power.REGIME),
    ],
    instances=_FAR,
    note="For (50), k is the length of the memory, so that r_k > 0.",
    by=lambda: [have(part, use(claim)) for part, claim in zip(automatic.states, _ONSETS, strict=True)],
)

_flat, _few = T * EXPONENTIAL(j) ** 2, j**2 * log(2 * T) <= epsilon * T
active_count = step(
    "step-4.2-active-count",
    "For both envelopes, the lags above the noise number o(√(T/log T))",
    given=[*_BOTH, j >= 1, epsilon > 0],
    states=[
        Implies(And(_flat >= 1, log(T) >= geometric.sublinear_onset(A, alpha, epsilon)), _few),
        Implies(And(T * POLYNOMIAL(j) ** 2 >= 1, log(T) >= power.sublinear_onset(A, s, epsilon)), _few),
    ],
    instances=_FAR,
    note="For every ε > 0, each lag j with T r_j² ≥ 1 has j² log 2T ≤ εT from an explicit horizon on. "
    "Any other level than 1 is this one with A rescaled.",
    by=lambda: [
        have(Le(0, log(2 * T))),
        use(exponential_scale),
        use(power_scale),
        use(power_order, M=LAGS, c=1, x=j),
        when(_flat >= 1, have(2 * alpha * j <= LEVEL)),
        have(active_count.states[0], use(geometric.sublinear)),
        have(active_count.states[1], use(power.sublinear)),
    ],
)

_information = scale(EXPONENTIAL, T, j)
active_exponential = step(
    "step-4.3-active-exp",
    "The active lags of exponential radii number between log(T)/(8α) and 3 log(T)/(4α)",
    given=[*DECAYING, j >= 1, SETTLED, T >= 16, 4 * alpha * T >= log(T)],
    states=[
        Implies(j <= log(T) / (8 * alpha), Le(1, _information)),
        Implies(_information >= 1, j <= 3 * log(T) / (4 * alpha)),
    ],
    instances=_FAR,
    note="Lag j is active if n_j r_j² ≥ 1. The last three hypotheses hold for all large T.",
    by=lambda: [
        geometric.BY_SETTLING,
        use(exponential_scale),
        unfold(scale, rounds),
        when(j <= log(T) / (8 * alpha), have(_flat >= 2)),
    ],
)

_level, _last = strong_level(B), LEVEL - 2 * alpha * BLOCK
_strong = strong_lags(EXPONENTIAL, T, _level)
_strong_spectrum = flat_spectrum(EXPONENTIAL, T, _strong)
_CLEAR = LEVEL >= 4 * log(strong_level(B)) / 3
# The block (128) is strong once Λ is large, and each of its lags holds 3Λ/4.
_EACH_HOLDS = [
    have([BLOCK >= 1, LEVEL >= 8, 2 * BLOCK <= T], use(block_signal), use(block_dimension)),
    have(ROUNDED, unfold(geometric.block_length)),
    have(_level <= exp(_last)),
    have(BLOCK <= _strong, use(exponential_scale, j=BLOCK), use(last_lag, r=EXPONENTIAL, a=_level)),
    have(ForAll(j, [], LEVEL - 2 * alpha * j <= log(1 + _flat)), use(exponential_scale)),
    have(Sum(j, 1, BLOCK, 3 * LEVEL / 4) <= _strong_spectrum, unfold(flat_spectrum)),
]
_BY_BLOCK = have(3 * ORDER / 64 <= _strong_spectrum, *_EACH_HOLDS)
_strong_powers, _lower = flat_spectrum(POLYNOMIAL, T, power.STRONG), power.lower(B, s)
_exponential_share = 3 * GAMMA / (64 * constants.EXPONENTIAL_SPECTRUM)
_share = _lower / (SHARE * constants.power_spectrum_upper(s))
constant_fraction = step(
    "step-4.2-constant-fraction",
    "For both envelopes, the strong lags hold a fixed share of the spectrum",
    given=_BOTH,
    states=[
        Implies(And(geometric.REGIME, _CLEAR), _exponential_share <= _strong_spectrum),
        Implies(power.REGIME, _share * POWER_GAMMA <= _strong_powers),
    ],
    instances=Instances([_FAR.examples[index] for index in (0, 4, 7)]),
    note="The strong lags are counted as in (49). Each condition holds for all large T.",
    by=lambda: [
        have(constant_fraction.states[0], _BY_BLOCK, use(block_signal), use(spectrum_bound)),
        when(power.REGIME, use(power.subblock), use(power.block_among_strong), use(power_spectrum)),
    ],
)

lower_headline = restate(
    "eq-5",
    "The matching lower bound, as the introduction gives it",
    geometric.share,
    power.share,
    note="Under both conditions of (53), or both of (57), as the paper proves it.",
)
restate(
    "step-4-sandwich", "For both envelopes the regret is comparable to the spectrum", headline, lower_headline
)
restate("eq-9", "The spectrum takes the place of d log T", spectrum, minimax_bound, lower_headline)
