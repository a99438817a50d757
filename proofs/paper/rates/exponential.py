"""Corollary 4.8: exponential radii have a regret of order Λ²/α."""

from .notation import *
from ...library.sums import identities
from ..converse.lag_hypotheses import enough_rounds
from ..mixture.theorem import minimax_bound
from .softplus import exponential_scale, spectrum_bound
from .strong import fits, half_the_rounds, halved_block, halved_scales

signal = named_constant("C", 53, constants.exponential_signal, B)
room = named_constant("c", 53, constants.exponential_dimension, B)
LOAD = (LEVEL / alpha) ** 2 * log(2 * T)
exponential_regime = define(
    "eq-53",
    "Λ is large, and Λ/α small against the horizon",
    "exponential_regime",
    (A, alpha, T, B),
    {"signal": LEVEL >= signal(B) * (1 + alpha), "dimension": LOAD <= room(B) * T},
    inline=True,
)
block_length = define(
    "eq-128",
    "The length of the block that the converse uses",
    "J_block",
    (A, alpha, T),
    floor(constants.EXPONENTIAL_BLOCK * LEVEL / alpha),
    latex="J",
    inline=True,
)

EXPONENTIAL_CLASS = [*DECAYING, envelope(EXPONENTIAL, B)]
REGIME, REGRET = exponential_regime(A, alpha, T, B), minimax(EXPONENTIAL, T)
BLOCK, ORDER = block_length(A, alpha, T), LEVEL**2 / alpha
shorthand("J", BLOCK)
_LOWER, _UPPER = constants.EXPONENTIAL_LOWER, constants.EXPONENTIAL_UPPER
FAR = Instances(
    [
        {"A": "1/2", "alpha": "1/2", "B": 1, "T": 10**30},
        {"A": "1/2", "alpha": "1/2", "B": 1, "T": 204 * 10**12},  # just past the first horizon of (53)
        {"A": "1e-6", "alpha": "1/10", "B": "1/1000", "T": 10**50},
        {"A": 50, "alpha": 2, "B": 8, "T": 10**90},
    ]
)

_costs = 4 * (lag_cost(B) + log(2) + 1)
block_signal = step(
    "step-E.2-signal",
    "Under (53) the block is not empty, and Λ outweighs the cost of a lag",
    given=[alpha > 0, REGIME, A > 0, T >= 1],
    states=[Le(1, BLOCK), _costs <= LEVEL, Le(8, LEVEL)],
    instances=FAR,
    note="The cost is the constant of (46), not that of (53).",
    by=lambda: [
        unfold(exponential_regime),
        have([signal(B) >= 8, signal(B) >= _costs], unfold(signal, lag_cost)),
        unfold(block_length),
    ],
)
block_dimension = step(
    "step-E.2-dimension",
    "Under (53) the block is at most half the horizon, and meets (45)",
    given=[alpha > 0, T >= 1, REGIME, A > 0],
    states=[fits(BLOCK), 2 * BLOCK <= T, enough_rounds(BLOCK, T - BLOCK + 1, B)],
    instances=FAR,
    note="The first relation is the condition of (48) for the block, from which the other two follow.",
    by=lambda: [
        have([BLOCK >= 1, BLOCK <= LEVEL / alpha / 8], use(block_signal), unfold(block_length)),
        have(fits(BLOCK), unfold(exponential_regime, room, strong_dimension)),
        use(half_the_rounds, J=BLOCK),
    ],
)

_terms = Sum(j, 1, BLOCK, LEVEL - log(2) - 2 * alpha * j)
_closed = BLOCK * (LEVEL - log(2)) / 2 - alpha * BLOCK * (BLOCK + 1) / 2 - lag_cost(B) * BLOCK
_summed = constants.positive_part(_terms / 2 - lag_cost(B) * BLOCK)
block_regret = step(
    "eq-129",
    "(46) for exponential radii, in closed form",
    given=[*EXPONENTIAL_CLASS, REGIME],
    states=[REGRET >= _summed, Eq(_summed, constants.positive_part(_closed))],
    instances=FAR,
    by=lambda: [
        have([BLOCK >= 1, fits(BLOCK)], use(block_signal), use(block_dimension)),
        have(EXPONENTIAL(BLOCK) > 0, unfold(exponential)),
        have(Eq(halved_scales(EXPONENTIAL, BLOCK), _terms), termwise(j, use(exponential_scale))),
        use(halved_block, r=EXPONENTIAL, J=BLOCK),
        use(identities.arithmetic, m=1, n=BLOCK, a=LEVEL - log(2), b=-2 * alpha),
    ],
)
ROUNDED = [8 * alpha * BLOCK <= LEVEL, LEVEL <= 16 * alpha * BLOCK]
absorbed = step(
    "step-E.2-absorb",
    "The first term of the bracket in (129) outweighs the others",
    given=[alpha > 0, REGIME, A > 0, T >= 1],
    states=[BLOCK * LEVEL / 8 <= _closed, _LOWER * ORDER <= BLOCK * LEVEL / 8],
    instances=FAR,
    by=lambda: [use(block_signal), have(ROUNDED, unfold(block_length))],
)
lower_bound = step(
    "eq-130",
    "The regret of exponential radii is at least a multiple of Λ²/α",
    given=[*EXPONENTIAL_CLASS, REGIME],
    states=REGRET >= _LOWER * ORDER,
    instances=FAR,
    by=lambda: [use(block_regret), use(absorbed)],
)

bounds = step(
    "eq-54",
    "The regret of exponential radii is comparable to Λ²/α",
    given=[*EXPONENTIAL_CLASS, REGIME],
    states=[_LOWER * ORDER <= REGRET, REGRET <= _UPPER * ORDER],
    instances=FAR,
    note="Neither constant depends on B.",
    by=lambda: [use(lower_bound), use(minimax_bound, r=EXPONENTIAL), use(block_signal), use(spectrum_bound)],
)

SETTLED = Le(4 * Abs(log(A)), log(T))
COMPARABLE = [log(T) / 2 <= LEVEL, LEVEL <= 3 * log(T) / 2]
BY_SETTLING = have(COMPARABLE, unfold(signal_level), because(A > 0, T >= 1, SETTLED))
sublinear_onset = define(
    "def-exponential-sublinear-onset",
    "A value of log T from which (Λ/α)² log 2T is at most εT",
    "exponential_sublinear_onset",
    (A, alpha, epsilon),
    Max(4 * Abs(log(A)), 2 * log(40 / (epsilon * alpha**2))),
    latex=r"L^{{\mathrm{{exp}}}}_{{0}}\left({all}\right)",
)
_cube, _root = (3 * log(T) / 2) ** 2 * (log(T) + 1), exp(log(T) / 2, evaluate=False)
_share = epsilon * alpha**2
sublinear = step(
    "aux-exponential-sublinear",
    "(Λ/α)² log 2T is o(T)",
    given=[*DECAYING, epsilon > 0, log(T) >= sublinear_onset(A, alpha, epsilon)],
    states=LOAD <= epsilon * T,
    instances=grid(*FAR.examples, epsilon=("1/100", 9)),
    by=lambda: [
        unfold(sublinear_onset),
        BY_SETTLING,
        chain(
            LEVEL**2 * log(2 * T),
            ("<=", _cube, because(*COMPARABLE, Le(0, log(2 * T)), log(2 * T) <= log(T) + 1)),
            ("<=", 40 * _root, because(T >= 1)),
            ("<=", _share * T, because(T >= 1, _share > 0, log(T) >= 2 * log(40 / _share))),
        ),
        because(LEVEL**2 * log(2 * T) <= _share * T, alpha > 0),
    ],
)

exponential_onset = define(
    "def-exponential-onset",
    "A value of log T from which (53) holds",
    "exponential_onset",
    (A, alpha, B),
    Max(2 * signal(B) * (1 + alpha), sublinear_onset(A, alpha, room(B))),
    latex=r"L^{{\mathrm{{exp}}}}\left({all}\right)",
)
LATE = Le(exponential_onset(A, alpha, B), log(T))
eventually = step(
    "step-E.2-eventually",
    "From an explicit horizon on, (53) holds and Λ is comparable to log T",
    given=[*DECAYING, LATE],
    states=[REGIME, *COMPARABLE],
    instances=FAR,
    by=lambda: [
        unfold(exponential_onset, exponential_regime),
        have([SETTLED, room(B) > 0], unfold(sublinear_onset, room)),
        BY_SETTLING,
        use(sublinear, epsilon=room(B)),
    ],
)
_growth = log(T) ** 2 / alpha
exponential_rate = step(
    "eq-55",
    "For fixed parameters, the regret of exponential radii has the order log² T",
    given=[*EXPONENTIAL_CLASS, LATE],
    states=[_LOWER * _growth / 4 <= REGRET, REGRET <= 9 * _UPPER * _growth / 4],
    instances=FAR,
    note="The order holds from an explicit horizon on.",
    by=lambda: [use(eventually), use(bounds)],
)

_FAR_DRAWS = st.builds(
    lambda size, rate, digits: {"A": f"{size}/20", "alpha": f"{rate}/4", "B": 1, "T": 10**digits},
    st.integers(1, 5),
    st.integers(3, 6),
    st.integers(46, 60),
)
exponential_corollary = result(
    "cor-4.8",
    "The regret of exponential radii",
    given=EXPONENTIAL_CLASS,
    states=[Implies(REGIME, And(*bounds.states)), Implies(LATE, And(*exponential_rate.states))],
    instances=Instances(FAR.examples, _FAR_DRAWS),
    note="(53) and (54) each have their own constants. An added step derives the printed form.",
    twins=[
        Twin("a lower constant of 1/7, past the sharp 1/8", states=Implies(REGIME, ORDER / 7 <= REGRET)),
        Twin("an upper constant of 1/9, below the sharp 1/8", states=Implies(REGIME, REGRET <= ORDER / 9)),
        Twin("(53) is dropped", states=bounds.states[0], instances=grid(FAR.examples[0], A=("1e-18",))),
    ],
    by=lambda: [when(REGIME, use(bounds)), when(LATE, use(exponential_rate))],
)
restate(
    "step-1.2-rate-exp",
    "The rate log²(T)/α, as the introduction gives it",
    exponential_corollary,
    note="The horizon from which it holds depends on A, α and B.",
)

_small, _large = Min(room(B), _LOWER), Max(signal(B), _UPPER)
step(
    "aux-4.8-one-constant",
    "Corollary 4.8 as printed, with one c and one C in both (53) and (54)",
    given=[*EXPONENTIAL_CLASS, LEVEL >= _large * (1 + alpha), LOAD <= _small * T],
    states=[Lt(0, _small), _small * ORDER <= REGRET, REGRET <= _large * ORDER],
    instances=FAR,
    by=lambda: [
        have(Lt(0, _small), unfold(room)),
        have(REGIME, unfold(exponential_regime)),
        use(bounds),
        because(*bounds.states, ORDER >= 0, Lt(0, _small)),
    ],
)
share = step(
    "aux-exponential-share",
    "Under (53) the regret of exponential radii is at least a fixed share of the spectrum",
    given=[*EXPONENTIAL_CLASS, REGIME],
    states=_LOWER / constants.EXPONENTIAL_SPECTRUM * GAMMA <= REGRET,
    instances=FAR,
    by=lambda: [use(bounds), use(block_signal), use(spectrum_bound)],
)
