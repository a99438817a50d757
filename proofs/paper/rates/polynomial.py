"""Corollary 4.9: polynomial radii have a regret of order M = (A²T)^(1/2s)."""

from sympy import Pow

from .notation import *
from ..mixture.theorem import minimax_bound
from . import strong
from .power_spectrum import power_order, power_scale, power_spectrum
from .strong import few_strong_lags, fits, strong_constants

signal = named_constant("C", 57, constants.power_signal, B, s)
room = named_constant("c", 57, constants.power_dimension, B, s)
lower = named_constant("c", 58, constants.power_lower, B, s)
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
    {"signal": LAGS >= signal(B, s), "dimension": LAGS**2 * log(2 * T) <= room(B, s) * T},
    inline=True,
)

POLYNOMIAL_CLASS = [A > 0, s > 1, envelope(POLYNOMIAL, B), T >= 1]
REGIME, REGRET = power_regime(A, s, T, B), minimax(POLYNOMIAL, T)
FAR = Instances(
    [
        {"A": "1/2", "s": 2, "B": 1, "T": 10**12, "j": 1},
        {"A": "1/2", "s": 2, "B": 1, "T": 6_443_000_000, "j": 1},  # just past the first horizon of (57)
        {"A": "1e-9", "s": 3, "B": "1/1000", "T": 10**36, "j": 1},
        {"A": 4, "s": 4, "B": 5, "T": 10**16, "j": 1},
    ]
)

_star, _level = block_fraction(B, s), strong_level(B)
_AT_LEVEL = Eq(Pow(4 * _star, -2 * s, evaluate=False), _level)
_ROOM = Eq(16 * _star**2 * room(B, s) * strong_dimension(B), 1)
_least = log(1 + _star ** (-2 * s))
_SIGNAL, _LOWER = Eq(_star * signal(B, s), 1), Eq(lower(B, s), SHARE * _star / 4 * _least)
_SIGNS = [Lt(0, _star), Le(4, signal(B, s)), Lt(0, room(B, s)), Lt(0, lower(B, s))]
_BY_LEVEL = Eq(room(B, s) * strong_dimension(B), _level ** (1 / s))
_constants = step(
    "aux-power-constants",
    "The constants of (57) and (58) are positive, and how they depend on c*",
    given=[s > 1],
    states=[*_SIGNS, _AT_LEVEL, _ROOM, _SIGNAL, _LOWER],
    instances=FAR,
    by=lambda: [
        have([_level > 1, strong_dimension(B) > 0], use(strong_constants)),
        have(Eq(_star, _level ** (-1 / (2 * s)) / 4), unfold(block_fraction, strong_level)),
        have(_BY_LEVEL, unfold(room, strong_level, strong_dimension)),
        have([_SIGNAL, _LOWER], unfold(signal, lower, block_fraction)),
        have([_star > 0, 4 * _star <= 1, _AT_LEVEL, _ROOM]),
    ],
)


def _signs(*more: Any) -> Any:
    """That M and the constants are positive, and these of the relations between them."""
    return have([LAGS > 0, *_SIGNS, *more], use(power_scale), use(_constants))


BLOCK, STRONG = floor(_star * LAGS), strong_lags(POLYNOMIAL, T, _level)
shorthand("J", BLOCK)
_POSITIVE = [A > 0, s > 1, T >= 1]
_ratio = (LAGS / j) ** (2 * s)
block_is_strong = step(
    "eq-136",
    "Every lag up to c*M is strong",
    given=[*_POSITIVE, j >= 1, j <= BLOCK],
    states=[Eq(T * POLYNOMIAL(j) ** 2, _ratio), _star ** (-2 * s) <= _ratio, _level <= _star ** (-2 * s)],
    instances=FAR,
    by=lambda: [
        _signs(_AT_LEVEL),
        have(_level <= _star ** (-2 * s), because(_star > 0, s > 1, _AT_LEVEL)),
        use(power_order, M=LAGS, c=_star, x=j),
        use(power_scale),
    ],
)
_most = 4 * _star * LAGS
strong_powers_few = step(
    "aux-strong-powers-few",
    "At most 4c*M lags are strong",
    given=_POSITIVE,
    states=STRONG <= _most,
    instances=FAR,
    by=lambda: [
        _signs(_AT_LEVEL),
        use(strong.last_lag, r=POLYNOMIAL, a=_level),
        when(STRONG >= 1, use(power_scale, j=STRONG), use(power_order, M=LAGS, c=4 * _star, x=STRONG)),
    ],
)
block_dimension = step(
    "step-E.3-dimension",
    "Under (57) the block is not empty and lies among the strong lags, which meet (48)",
    given=[*_POSITIVE, REGIME],
    states=[Le(1, BLOCK), 2 * BLOCK <= T, BLOCK <= STRONG, few_strong_lags(POLYNOMIAL, T, B)],
    instances=FAR,
    note="(48) concerns J_T(a_B), which is larger than the block.",
    by=lambda: [
        have(BLOCK >= 1, _signs(_SIGNAL), unfold(power_regime)),
        have(fits(_most), have(_ROOM, use(_constants)), unfold(power_regime)),
        have([log(2 * T) > 0, strong_dimension(B) > 0]),
        have(2 * BLOCK <= T, have(BLOCK**2 <= _most**2), use(strong.half_the_rounds, J=BLOCK)),
        use(strong.last_lag, r=POLYNOMIAL, a=_level),
        have(BLOCK <= STRONG, use(block_is_strong, j=BLOCK)),
        use(strong_powers_few),
        unfold(few_strong_lags),
    ],
)

BLOCK_SPECTRUM, _strong_spectrum = power_block(LAGS, s, 0, BLOCK), flat_spectrum(POLYNOMIAL, T, STRONG)
block_among_strong = step(
    "aux-power-block-among-strong",
    "The block holds no more of the spectrum than the strong lags do",
    given=[*_POSITIVE, REGIME],
    states=BLOCK_SPECTRUM <= _strong_spectrum,
    instances=FAR,
    by=lambda: [use(block_dimension), unfold(power_block, flat_spectrum), termwise(j, use(power_scale))],
)
block_regret = step(
    "eq-137",
    "The regret is at least a fixed share of the spectrum of the block",
    given=[*POLYNOMIAL_CLASS, REGIME],
    states=REGRET >= SHARE * BLOCK_SPECTRUM,
    instances=FAR,
    by=lambda: [use(block_dimension), use(strong.strong_corollary, r=POLYNOMIAL), use(block_among_strong)],
)

_middle = ceiling(BLOCK / 2)
_upper_half = Sum(j, _middle, BLOCK, _least)
subblock = step(
    "step-E.3-subblock",
    "The later half of the block has at least c*M/4 lags, each with a term bounded below",
    given=[*_POSITIVE, REGIME],
    states=[
        _star * LAGS / 4 <= BLOCK - _middle + 1,
        (BLOCK - _middle + 1) * _least <= BLOCK_SPECTRUM,
        lower(B, s) * LAGS <= SHARE * BLOCK_SPECTRUM,
    ],
    instances=FAR,
    by=lambda: [
        have(BLOCK >= 1, use(block_dimension)),
        have(_upper_half <= BLOCK_SPECTRUM, unfold(power_block), termwise(j, use(block_is_strong))),
        because(*subblock.states[:2], _LOWER, _least >= 0),
    ],
)

_UPPER = constants.power_upper(s)
power_bounds = step(
    "eq-58",
    "The regret of polynomial radii is comparable to M",
    given=[*POLYNOMIAL_CLASS, REGIME],
    states=[lower(B, s) * LAGS <= REGRET, REGRET <= _UPPER * LAGS],
    instances=FAR,
    by=lambda: [use(block_regret), use(subblock), use(minimax_bound, r=POLYNOMIAL), use(power_spectrum)],
)

_gap = 1 - 1 / s
sublinear_onset = define(
    "def-power-sublinear-onset",
    "A value of log T from which M² log 2T is at most εT",
    "power_sublinear_onset",
    (A, s, epsilon),
    2 * (2 * log(A) / s + log(2 / _gap) - log(epsilon)) / _gap,
    latex=r"L^{{\mathrm{{poly}}}}_{{0}}\left({all}\right)",
)
_load, _LATE = LAGS**2 * log(2 * T), log(T) >= sublinear_onset(A, s, epsilon)
_IN_LOGS = 2 * log(LAGS) + log(2 / c) - log(epsilon) <= (1 - c / 2) * log(T)
_OVERTAKEN = LAGS**2 * 2 * T ** (c / 2) / c <= epsilon * T
sublinear = step(
    "eq-138",
    "M² log 2T is o(T)",
    given=[*_POSITIVE, epsilon > 0],
    states=[Eq(_load, A ** (2 / s) * T ** (1 / s) * log(2 * T)), Implies(_LATE, _load <= epsilon * T)],
    instances=grid(*FAR.examples, epsilon=("1/10", 50)),
    note="For every ε > 0 it is at most εT from an explicit horizon on.",
    by=lambda: [
        have(Eq(LAGS**2, A ** (2 / s) * T ** (1 / s)), unfold(signal_lags)),
        use(power_scale),
        unfold(sublinear_onset),
        obtain(c, [c > 0, c <= 1, Eq(c, _gap)], at(_gap)),
        have(log(2 * T) <= 2 * T ** (c / 2) / c, because(c > 0, c <= 1, T >= 1)),
        when(_LATE, have(_OVERTAKEN, because(c > 0, c <= 1, T >= 1, LAGS > 0, epsilon > 0, _IN_LOGS))),
    ],
)

power_onset = define(
    "def-power-onset",
    "A value of log T from which (57) holds",
    "power_onset",
    (A, s, B),
    Max(2 * s * log(signal(B, s)) - 2 * log(A), sublinear_onset(A, s, room(B, s))),
    latex=r"L^{{\mathrm{{poly}}}}\left({all}\right)",
)
POWER_LATE = Le(power_onset(A, s, B), log(T))
eventually = step(
    "aux-power-eventually",
    "(57) holds from an explicit horizon on",
    given=[*_POSITIVE, POWER_LATE],
    states=REGIME,
    instances=FAR,
    by=lambda: [
        unfold(power_onset, power_regime),
        _signs(),
        have(_load <= room(B, s) * T, use(sublinear, epsilon=room(B, s))),
        use(power_scale),
    ],
)
_growth = A ** (1 / s) * T ** (1 / (2 * s))
power_rate = step(
    "eq-59",
    "For fixed parameters, the regret of polynomial radii has the order T^(1/2s)",
    given=[*POLYNOMIAL_CLASS, POWER_LATE],
    states=[lower(B, s) * _growth <= REGRET, REGRET <= _UPPER * _growth],
    instances=FAR,
    note="The order holds from an explicit horizon on.",
    by=lambda: [use(eventually), use(power_bounds), have(Eq(LAGS, _growth), use(power_scale))],
)

# At most some hundreds of lags are active, so that R_T is quick to bracket.
_FAR_DRAWS = st.builds(
    lambda size, power, digits: {"A": f"{size}/10", "s": power, "B": 1, "T": 10 ** (digits + 2 * power)},
    st.integers(1, 6),
    st.integers(5, 8),
    st.integers(8, 10),
)
power_corollary = result(
    "cor-4.9",
    "The regret of polynomial radii",
    given=POLYNOMIAL_CLASS,
    states=[Implies(REGIME, And(*power_bounds.states)), Implies(POWER_LATE, And(REGIME, *power_rate.states))],
    instances=Instances(FAR.examples, _FAR_DRAWS),
    note="(57) and (58) each have their own constants. An added step derives the printed form.",
    twins=[
        Twin("a lower constant of 4", states=Implies(REGIME, 4 * LAGS <= REGRET)),
        Twin("an upper constant of 1/4", states=Implies(REGIME, REGRET <= LAGS / 4)),
        Twin("(57) is dropped", states=power_bounds.states[0], instances=grid(FAR.examples[0], A=("1e-9",))),
    ],
    by=lambda: [when(REGIME, use(power_bounds)), when(POWER_LATE, use(eventually), use(power_rate))],
)
restate("step-1.2-rate-poly", "The rate T^(1/2s), as the introduction gives it", power_rate)

_small, _large = Min(room(B, s), lower(B, s)), Max(signal(B, s), _UPPER)
step(
    "aux-4.9-one-constant",
    "Corollary 4.9 as printed, with one c and one C in both (57) and (58)",
    given=[*POLYNOMIAL_CLASS, LAGS >= _large, _load <= _small * T],
    states=[Lt(0, _small), _small * LAGS <= REGRET, REGRET <= _large * LAGS],
    instances=Instances(FAR.examples[:1]),
    by=lambda: [_signs(), have(REGIME, unfold(power_regime)), use(power_bounds)],
)
share = step(
    "aux-power-share",
    "Under (57) the regret of polynomial radii is at least a fixed share of the spectrum",
    given=[*POLYNOMIAL_CLASS, REGIME],
    states=lower(B, s) / constants.power_spectrum_upper(s) * POWER_GAMMA <= REGRET,
    instances=FAR,
    by=lambda: [use(power_bounds), use(power_spectrum)],
)
