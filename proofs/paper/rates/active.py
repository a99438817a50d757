"""What the text around the corollaries says of the active lags, and the headline lower bound (5)."""

from .notation import *
from ..mixture.theorem import headline, minimax_bound
from . import exponential as exponential_rate
from . import exponential_converse, power_converse
from . import polynomial as polynomial_rate
from .exponential import (
    EXPONENTIAL_LATE,
    SETTLED,
    exponential_eventually,
    exponential_share,
    exponential_sublinear,
    exponential_sublinear_onset,
    level_against_log,
)
from .exponential_converse import EXPONENTIAL_REGIME, LOAD, ORDER, block_rounding, block_signal
from .finite import IN_REGIME, LATE, finite_eventually
from .polynomial import POWER_LATE, power_eventually, power_share, power_sublinear, power_sublinear_onset
from .power_converse import POWER_REGIME, STRONG_POWERS, block_among_strong, power_lower, subblock
from .power_spectrum import lags_positive, power_order, power_scale
from .softplus import DECAYING, GAMMA, exponential_scale
from .strong import SHARE, strong_constants, strong_includes

_BOTH = [*DECAYING, s > 1]
_FAR = Instances(
    [
        example | {"s": power, "r": ["1/2000", "1/4000"], "k": 2, "epsilon": "1/100"}
        for power in (2, 5)
        for example in exponential_converse.FAR.examples
    ]
)

automatic = step(
    "step-4.3-automatic",
    "For fixed parameters, the conditions of each corollary hold from an explicit horizon on",
    given=[*_BOTH, k >= 1],
    states=[
        Implies(And(*LATE), And(*IN_REGIME)),
        Implies(EXPONENTIAL_LATE, EXPONENTIAL_REGIME),
        Implies(POWER_LATE, POWER_REGIME),
    ],
    instances=_FAR,
    note="For (50), k is the length of the memory, so that r_k > 0.",
    by=lambda: [
        have(automatic.states[0], use(finite_eventually)),
        have(automatic.states[1], use(exponential_eventually)),
        have(automatic.states[2], use(power_eventually)),
    ],
)

_last_active = step(
    "aux-last-active-exponential",
    "An exponential radius is above the noise only up to the lag Λ/(2α)",
    given=[A > 0, T >= 1, T * EXPONENTIAL(j) ** 2 >= 1],
    states=2 * alpha * j <= LEVEL,
    instances=_FAR,
    by=lambda: [use(exponential_scale)],
)
_few = j**2 * log(2 * T) <= epsilon * T
active_count = step(
    "step-4.2-active-count",
    "For both envelopes, the lags above the noise number o(√(T/log T))",
    given=[*_BOTH, j >= 1, epsilon > 0],
    states=[
        Implies(And(T * radii(j) ** 2 >= 1, log(T) >= onset), _few)
        for radii, onset in [
            (EXPONENTIAL, exponential_sublinear_onset(A, alpha, epsilon)),
            (POLYNOMIAL, power_sublinear_onset(A, s, epsilon)),
        ]
    ],
    instances=_FAR,
    note="For every ε > 0, each lag j with T r_j² ≥ 1 has j² log 2T ≤ εT from an explicit horizon on. "
    "Any other level than 1 is this one with A rescaled.",
    by=lambda: [
        have(Le(0, log(2 * T))),
        have(
            active_count.states[0],
            have(j <= LEVEL / alpha, use(_last_active)),
            use(exponential_sublinear),
            because(j >= 1, j <= LEVEL / alpha, LOAD <= epsilon * T, Le(0, log(2 * T))),
        ),
        have(
            active_count.states[1],
            have(j <= LAGS, use(lags_positive), use(power_scale), use(power_order, M=LAGS, c=1, x=j)),
            use(power_sublinear),
            because(j >= 1, j <= LAGS, LAGS**2 * log(2 * T) <= epsilon * T, Le(0, log(2 * T))),
        ),
    ],
)

_information, _flat = scale(EXPONENTIAL, T, j), T * EXPONENTIAL(j) ** 2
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
        use(level_against_log),
        have(
            active_exponential.states[0],
            have([2 * j <= T, 8 * alpha * j <= log(T)]),
            have(4 * log(2) <= log(T), because(T >= 16)),
            have(exp(LEVEL - 2 * alpha * j) >= 2, because(LEVEL - 2 * alpha * j >= log(2))),
            use(exponential_scale),
            unfold(scale, rounds),
            because(_flat >= 2, 2 * j <= T, j >= 1),
        ),
        have(
            active_exponential.states[1],
            have(_flat >= 1, unfold(scale, rounds), because(_information >= 1, j >= 1, T >= 1)),
            use(_last_active),
        ),
    ],
)

_block, _strong = exponential_converse.BLOCK, strong_lags(EXPONENTIAL, T, strong_level(B))
_CLEAR = LEVEL >= 4 * log(strong_level(B)) / 3
_strong_exponential = step(
    "aux-strong-exponential-spectrum",
    "The block (128) is strong once Λ is large, and each of its lags holds 3Λ/4",
    given=[*DECAYING, EXPONENTIAL_REGIME, _CLEAR],
    states=3 * ORDER / 64 <= flat_spectrum(EXPONENTIAL, T, _strong),
    instances=_FAR,
    by=lambda: [
        have([_block >= 1, LEVEL >= 8], use(block_signal)),
        use(block_rounding),
        have(
            _block <= _strong,
            have(2 * _block <= T, use(exponential_converse.block_dimension)),
            have(strong_level(B) > 1, use(strong_constants)),
            have(
                strong_level(B) <= exp(LEVEL - 2 * alpha * _block),
                because(strong_level(B) > 1, log(strong_level(B)) <= LEVEL - 2 * alpha * _block),
            ),
            use(exponential_scale, j=_block),
            use(strong_includes, r=EXPONENTIAL, a=strong_level(B), j=_block),
        ),
        have(
            Sum(j, 1, _block, 3 * LEVEL / 4) <= flat_spectrum(EXPONENTIAL, T, _strong),
            unfold(flat_spectrum),
            termwise(
                j,
                use(exponential_scale),
                have(LEVEL - 2 * alpha * j <= log(1 + _flat), because(exponential_scale.states)),
            ),
        ),
        have(LEVEL <= 16 * alpha * _block),
        because(
            3 * _block * LEVEL / 4 <= flat_spectrum(EXPONENTIAL, T, _strong),
            LEVEL <= 16 * alpha * _block,
            LEVEL >= 8,
            alpha > 0,
        ),
    ],
)
_strong_powers = flat_spectrum(POLYNOMIAL, T, STRONG_POWERS)
constant_fraction = step(
    "step-4.2-constant-fraction",
    "For both envelopes, the strong lags hold a fixed share of the spectrum",
    given=_BOTH,
    states=[
        Implies(
            And(EXPONENTIAL_REGIME, _CLEAR),
            3 * GAMMA / (64 * constants.EXPONENTIAL_SPECTRUM) <= flat_spectrum(EXPONENTIAL, T, _strong),
        ),
        Implies(
            POWER_REGIME,
            power_lower(B, s) / (SHARE * constants.power_spectrum_upper(s)) * spectrum(POLYNOMIAL, T)
            <= _strong_powers,
        ),
    ],
    instances=Instances([_FAR.examples[index] for index in (0, 4, 7)]),
    note="The strong lags are counted as in (49). Each condition holds for all large T.",
    by=lambda: [
        have(constant_fraction.states[0], use(_strong_exponential), use(exponential_rate.spectrum_in_regime)),
        have(
            constant_fraction.states[1],
            have(power_lower(B, s) * LAGS <= SHARE * _strong_powers, use(subblock), use(block_among_strong)),
            have(power_lower(B, s) > 0, use(power_converse.power_constants)),
            use(polynomial_rate.spectrum_in_regime),
            because(
                power_lower(B, s) * LAGS <= SHARE * _strong_powers,
                polynomial_rate.spectrum_in_regime.states,
                power_lower(B, s) > 0,
                s > 1,
            ),
        ),
    ],
)

lower_headline = restate(
    "eq-5",
    "The matching lower bound, as the introduction gives it",
    exponential_share,
    power_share,
    note="Under both conditions of (53), or both of (57), as the paper proves it.",
)
sandwich = restate(
    "step-4-sandwich", "For both envelopes the regret is comparable to the spectrum", headline, lower_headline
)
restate("eq-9", "The spectrum takes the place of d log T", spectrum, minimax_bound, lower_headline)
