"""The lower half of (58): the first c*M lags are strong, and few. This is (135) to (137)."""

from sympy import Mul, Pow

from .notation import *
from .power_spectrum import lags_positive, power_order, power_scale
from .power_sums import power_block
from .strong import (
    SHARE,
    few_strong_lags,
    fewer_fit,
    fits,
    half_the_rounds,
    strong_constants,
    strong_corollary,
    strong_includes,
    strong_range,
)
from .tails import power_falls

power_signal = named_constant("C", 57, constants.power_signal, B, s)
power_dimension = named_constant("c", 57, constants.power_dimension, B, s)
power_lower = named_constant("c", 58, constants.power_lower, B, s)
block_fraction = define(
    "eq-135",
    "The share of the first M lags that the converse uses",
    "c_star",
    (B, s),
    constants.power_block(B, s),
    latex=r"c^\star_{{{all}}}",
    note="The largest that (135) allows.",
)
power_regime = define(
    "eq-57",
    "M is large, and small against the horizon",
    "power_regime",
    (A, s, T, B),
    [LAGS >= power_signal(B, s), LAGS**2 * log(2 * T) <= power_dimension(B, s) * T],
)

POLYNOMIAL_CLASS = [A > 0, s > 1, envelope(POLYNOMIAL, B), T >= 1]
POWER_REGIME, REGRET = power_regime(A, s, T, B), minimax(POLYNOMIAL, T)
FAR = Instances(
    [
        {"A": size, "s": power, "B": bound, "T": horizon, "j": 1}
        for size, power, bound, horizon in [
            ("1/2", 2, 1, 10**12),
            ("1/2", 2, 1, 6_443_000_000),  # just past the first horizon of (57)
            ("1e-9", 3, "1/1000", 10**36),
            (4, 4, 5, 10**16),
        ]
    ]
)

_star, _level = block_fraction(B, s), strong_level(B)
_root = a ** (-1 / (2 * s))
_root_powers = step(
    "aux-root-powers",
    "Powers of the root a^(−1/2s)",
    given=[a > 1, s > 1],
    states=[
        Lt(0, _root),
        _root <= 1,
        Eq(Pow(_root, -2 * s, evaluate=False), a),
        Eq(Mul(_root, _root, a ** (1 / s), evaluate=False), 1),
    ],
    instances=grid(s=(2, "11/10", 9), a=(5, "1.01", 10**7)),
    by=list,
)
power_constants = step(
    "aux-power-constants",
    "How the constants of (57) and (58) depend on c*",
    given=[s > 1],
    states=[
        Lt(0, _star),
        Eq(_star * power_signal(B, s), 1),
        Le(4, power_signal(B, s)),
        Eq(Pow(4 * _star, -2 * s, evaluate=False), _level),
        Lt(0, power_dimension(B, s)),
        Eq(16 * _star**2 * power_dimension(B, s) * strong_dimension(B), 1),
        Lt(0, power_lower(B, s)),
        Eq(power_lower(B, s), SHARE * _star / 4 * log(1 + _star ** (-2 * s))),
    ],
    instances=FAR,
    by=lambda: [
        have([_level > 1, strong_dimension(B) >= 24], use(strong_constants)),
        *(
            have(Eq(name, value), unfold(name.func.definition, *others), because(s > 1))
            for name, value, *others in [
                (_star, _level ** (-1 / (2 * s)) / 4, strong_level),
                (power_signal(B, s), 1 / _star, block_fraction),
                (
                    power_dimension(B, s),
                    _level ** (1 / s) / strong_dimension(B),
                    strong_level,
                    strong_dimension,
                ),
                (power_lower(B, s), SHARE * _star / 4 * log(1 + _star ** (-2 * s)), block_fraction),
            ]
        ),
        use(_root_powers, a=_level),
    ],
)

BLOCK, STRONG_POWERS = floor(_star * LAGS), strong_lags(POLYNOMIAL, T, _level)
_POSITIVE = [A > 0, s > 1, T >= 1]
_ratio = (LAGS / j) ** (2 * s)
block_is_strong = step(
    "eq-136",
    "Every lag up to c*M is strong",
    given=[*_POSITIVE, j >= 1, j <= BLOCK],
    states=[Eq(T * POLYNOMIAL(j) ** 2, _ratio), _star ** (-2 * s) <= _ratio, _level <= _star ** (-2 * s)],
    instances=FAR,
    by=lambda: [
        have(LAGS > 0, use(lags_positive)),
        have([_star > 0, power_constants.states[3]], use(power_constants)),
        have(_level <= _star ** (-2 * s), use(power_falls, x=_star, y=4 * _star)),
        have(_star ** (-2 * s) <= _ratio, use(power_order, M=LAGS, c=_star, x=j)),
        use(power_scale),
    ],
)
strong_powers_few = step(
    "aux-strong-powers-few",
    "At most 4c*M lags are strong",
    given=_POSITIVE,
    states=STRONG_POWERS <= 4 * _star * LAGS,
    instances=FAR,
    by=lambda: [
        have(LAGS > 0, use(lags_positive)),
        have([_star > 0, power_constants.states[3]], use(power_constants)),
        use(strong_range, r=POLYNOMIAL, a=_level),
        when(
            STRONG_POWERS >= 1,
            use(power_scale, j=STRONG_POWERS),
            use(power_order, M=LAGS, c=4 * _star, x=STRONG_POWERS),
        ),
    ],
)
_fits_below = step(
    "aux-power-block-fits",
    "Under (57) any number of lags up to 4c*M meets the dimension condition",
    given=[s > 1, T >= 1, POWER_REGIME, x >= 0, x <= 4 * _star * LAGS],
    states=fits(x),
    instances=Instances([example | {"x": 4} for example in FAR.examples]),
    by=lambda: [
        unfold(power_regime),
        have(strong_dimension(B) >= 24, use(strong_constants)),
        have(power_constants.states[5], use(power_constants)),
        use(fewer_fit, y=4 * _star * LAGS),
    ],
)
block_dimension = step(
    "step-E.3-dimension",
    "Under (57) the block is not empty and lies among the strong lags, which meet (48)",
    given=[*_POSITIVE, POWER_REGIME],
    states=[Le(1, BLOCK), 2 * BLOCK <= T, BLOCK <= STRONG_POWERS, few_strong_lags(POLYNOMIAL, T, B)],
    instances=FAR,
    note="(48) concerns J_T(a_B), which is larger than the block.",
    by=lambda: [
        have(
            [1 <= _star * LAGS], unfold(power_regime), have(power_constants.states[:2], use(power_constants))
        ),
        have(BLOCK >= 1),
        have(2 * BLOCK <= T, use(_fits_below, x=BLOCK), use(half_the_rounds, J=BLOCK)),
        have(
            BLOCK <= STRONG_POWERS,
            use(block_is_strong, j=BLOCK),
            use(strong_includes, r=POLYNOMIAL, a=_level, j=BLOCK),
        ),
        use(strong_powers_few),
        use(_fits_below, x=STRONG_POWERS),
        unfold(few_strong_lags),
    ],
)

BLOCK_SPECTRUM, _strong_spectrum = power_block(LAGS, s, 0, BLOCK), flat_spectrum(POLYNOMIAL, T, STRONG_POWERS)
block_among_strong = step(
    "aux-power-block-among-strong",
    "The block holds no more of the spectrum than the strong lags do",
    given=[*_POSITIVE, POWER_REGIME],
    states=BLOCK_SPECTRUM <= _strong_spectrum,
    instances=FAR,
    by=lambda: [
        have(BLOCK <= STRONG_POWERS, use(block_dimension)),
        unfold(power_block, flat_spectrum),
        termwise(j, use(power_scale)),
    ],
)
block_regret = step(
    "eq-137",
    "The regret is at least a fixed share of the spectrum of the block",
    given=[*POLYNOMIAL_CLASS, POWER_REGIME],
    states=REGRET >= SHARE * BLOCK_SPECTRUM,
    instances=FAR,
    by=lambda: [use(block_dimension), use(strong_corollary, r=POLYNOMIAL), use(block_among_strong)],
)

_least, _middle = log(1 + _star ** (-2 * s)), ceiling(BLOCK / 2)
_upper_half = Sum(j, _middle, BLOCK, _least)
subblock = step(
    "step-E.3-subblock",
    "The later half of the block has at least c*M/4 lags, each with a term bounded below",
    given=[*_POSITIVE, POWER_REGIME],
    states=[
        _star * LAGS / 4 <= BLOCK - _middle + 1,
        (BLOCK - _middle + 1) * _least <= BLOCK_SPECTRUM,
        power_lower(B, s) * LAGS <= SHARE * BLOCK_SPECTRUM,
    ],
    instances=FAR,
    by=lambda: [
        have(BLOCK >= 1, use(block_dimension)),
        have([_middle >= 1, _star * LAGS / 4 <= BLOCK - _middle + 1]),
        have(LAGS > 0, use(lags_positive)),
        have(
            (BLOCK - _middle + 1) * _least <= BLOCK_SPECTRUM,
            have(
                _upper_half <= BLOCK_SPECTRUM,
                unfold(power_block),
                termwise(j, use(block_is_strong)),
            ),
        ),
        have(power_constants.states[7], use(power_constants)),
        because(*subblock.states[:2], power_constants.states[7], _least >= 0),
    ],
)
