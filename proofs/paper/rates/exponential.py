"""Corollary 4.8: exponential radii have a regret of order Λ²/α."""

from .notation import *
from ..mixture.theorem import minimax_bound
from .exponential_converse import (
    EXPONENTIAL_CLASS,
    EXPONENTIAL_REGIME,
    FAR,
    LOAD,
    ORDER,
    REGRET,
    block_signal,
    exponential_constants,
    exponential_dimension,
    exponential_lower,
    exponential_regime,
    exponential_signal,
)
from .softplus import DECAYING, GAMMA, exponential_spectrum

_LOWER, _UPPER = constants.EXPONENTIAL_LOWER, constants.EXPONENTIAL_UPPER
spectrum_in_regime = step(
    "aux-exponential-spectrum-in-regime",
    "Under (53), Λ is large enough for the bound on the spectrum",
    given=[*DECAYING, EXPONENTIAL_REGIME],
    states=GAMMA <= constants.EXPONENTIAL_SPECTRUM * ORDER,
    instances=FAR,
    by=lambda: [have(LEVEL >= 1, use(block_signal)), use(exponential_spectrum)],
)
exponential_bounds = step(
    "eq-54",
    "The regret of exponential radii is comparable to Λ²/α",
    given=[*EXPONENTIAL_CLASS, EXPONENTIAL_REGIME],
    states=[_LOWER * ORDER <= REGRET, REGRET <= _UPPER * ORDER],
    instances=FAR,
    note="Neither constant depends on B.",
    by=lambda: [use(exponential_lower), use(minimax_bound, r=EXPONENTIAL), use(spectrum_in_regime)],
)

SETTLED = Le(4 * Abs(log(A)), log(T))
level_against_log = step(
    "aux-level-against-log",
    "Λ is comparable to log T, once that outweighs log A",
    given=[A > 0, T >= 1, SETTLED],
    states=[log(T) / 2 <= LEVEL, LEVEL <= 3 * log(T) / 2],
    instances=FAR,
    by=lambda: [have(Eq(LEVEL, 2 * log(A) + log(T)), unfold(signal_level), because(A > 0, T >= 1))],
)
_cube_overtaken = step(
    "aux-cube-overtaken",
    "The exponential overtakes a cube",
    given=[x >= 0, epsilon > 0, x >= 2 * log(40 / epsilon)],
    states=(3 * x / 2) ** 2 * (x + 1) <= epsilon * exp(x),
    instances=grid(epsilon=(1, 40, "1e-6"), x=(8, "1/2", 36, 100)),
    by=lambda: [
        have((3 * x / 2) ** 2 * (x + 1) <= 40 * exp(x / 2), because(x >= 0)),
        have(40 * exp(x / 2) <= epsilon * exp(x), because(epsilon > 0, x >= 2 * log(40 / epsilon))),
    ],
)
exponential_sublinear_onset = define(
    "def-exponential-sublinear-onset",
    "A value of log T from which (Λ/α)² log 2T is at most εT",
    "exponential_sublinear_onset",
    (A, alpha, epsilon),
    Max(4 * Abs(log(A)), 2 * log(40 / (epsilon * alpha**2))),
)
_cube = (3 * log(T) / 2) ** 2 * (log(T) + 1)
exponential_sublinear = step(
    "aux-exponential-sublinear",
    "(Λ/α)² log 2T is o(T)",
    given=[*DECAYING, epsilon > 0, log(T) >= exponential_sublinear_onset(A, alpha, epsilon)],
    states=LOAD <= epsilon * T,
    instances=Instances([example | {"epsilon": share} for share in ("1/100", 9) for example in FAR.examples]),
    by=lambda: [
        unfold(exponential_sublinear_onset),
        have([Le(0, log(2 * T)), log(2 * T) <= log(T) + 1], because(T >= 1)),
        have(
            LEVEL**2 * log(2 * T) <= _cube,
            use(level_against_log),
            because(*level_against_log.states, Le(0, log(2 * T)), log(2 * T) <= log(T) + 1),
        ),
        use(_cube_overtaken, x=log(T), epsilon=epsilon * alpha**2),
        have(Eq(exp(log(T), evaluate=False), T), because(T >= 1)),
        because(LEVEL**2 * log(2 * T) <= epsilon * alpha**2 * T, alpha > 0),
    ],
)

exponential_onset = define(
    "def-exponential-onset",
    "A value of log T from which (53) holds",
    "exponential_onset",
    (A, alpha, B),
    Max(
        2 * exponential_signal(B) * (1 + alpha),
        exponential_sublinear_onset(A, alpha, exponential_dimension(B)),
    ),
)
EXPONENTIAL_LATE = Le(exponential_onset(A, alpha, B), log(T))
exponential_eventually = step(
    "step-E.2-eventually",
    "From an explicit horizon on, (53) holds and Λ is comparable to log T",
    given=[*DECAYING, EXPONENTIAL_LATE],
    states=[EXPONENTIAL_REGIME, *level_against_log.states],
    instances=FAR,
    by=lambda: [
        unfold(exponential_onset),
        have(SETTLED, unfold(exponential_sublinear_onset)),
        use(level_against_log),
        have(exponential_dimension(B) > 0, use(exponential_constants)),
        use(exponential_sublinear, epsilon=exponential_dimension(B)),
        unfold(exponential_regime),
    ],
)
_growth = log(T) ** 2 / alpha
exponential_rate = step(
    "eq-55",
    "For fixed parameters, the regret of exponential radii has the order log² T",
    given=[*EXPONENTIAL_CLASS, EXPONENTIAL_LATE],
    states=[_LOWER * _growth / 4 <= REGRET, REGRET <= 9 * _UPPER * _growth / 4],
    instances=FAR,
    note="The order holds from an explicit horizon on.",
    by=lambda: [
        use(exponential_eventually),
        have([_growth / 4 <= ORDER, ORDER <= 9 * _growth / 4], because(*level_against_log.states, alpha > 0)),
        use(exponential_bounds),
        because(*exponential_bounds.states, _growth / 4 <= ORDER, ORDER <= 9 * _growth / 4),
    ],
)

_FAR_DRAWS = st.builds(
    lambda size, rate, digits: {"A": f"{size}/20", "alpha": f"{rate}/4", "B": 1, "T": 10**digits},
    st.integers(1, 5),
    st.integers(1, 6),
    st.integers(46, 90),
)
exponential_corollary = result(
    "cor-4.8",
    "The regret of exponential radii",
    given=EXPONENTIAL_CLASS,
    states=[
        Implies(EXPONENTIAL_REGIME, And(*exponential_bounds.states)),
        Implies(EXPONENTIAL_LATE, And(*exponential_rate.states)),
    ],
    instances=Instances(FAR.examples, _FAR_DRAWS),
    note="(53) and (54) each have their own constants. The printed form follows: see aux-4.8-one-constant.",
    twins=[
        Twin(
            "a lower constant of 1/7, past the sharp 1/8",
            states=Implies(EXPONENTIAL_REGIME, ORDER / 7 <= REGRET),
        ),
        Twin(
            "an upper constant of 1/9, below the sharp 1/8",
            states=Implies(EXPONENTIAL_REGIME, REGRET <= ORDER / 9),
        ),
        Twin(
            "(53) is dropped",
            states=exponential_bounds.states[0],
            instances=Instances([{"A": "1e-9", "alpha": "1/2", "B": 1, "T": 10**6}]),
        ),
    ],
    by=lambda: [
        when(EXPONENTIAL_REGIME, use(exponential_bounds)),
        when(EXPONENTIAL_LATE, use(exponential_rate)),
    ],
)
exponential_headline = restate(
    "step-1.2-rate-exp",
    "The rate log²(T)/α, as the introduction gives it",
    exponential_corollary,
    note="The horizon from which it holds depends on A, α and B.",
)

_small, _large = Min(exponential_dimension(B), _LOWER), Max(exponential_signal(B), _UPPER)
step(
    "aux-4.8-one-constant",
    "Corollary 4.8 as printed, with one c and one C in both (53) and (54)",
    given=[*EXPONENTIAL_CLASS, LEVEL >= _large * (1 + alpha), LOAD <= _small * T],
    states=[Lt(0, _small), _small * ORDER <= REGRET, REGRET <= _large * ORDER],
    instances=FAR,
    by=lambda: [
        have(Lt(0, _small), use(exponential_constants)),
        have(EXPONENTIAL_REGIME, unfold(exponential_regime)),
        use(exponential_bounds),
        because(*exponential_bounds.states, ORDER >= 0, Lt(0, _small)),
    ],
)
exponential_share = step(
    "aux-exponential-share",
    "Under (53) the regret of exponential radii is at least a fixed share of the spectrum",
    given=[*EXPONENTIAL_CLASS, EXPONENTIAL_REGIME],
    states=_LOWER / constants.EXPONENTIAL_SPECTRUM * GAMMA <= REGRET,
    instances=FAR,
    by=lambda: [use(exponential_bounds), use(spectrum_in_regime)],
)
