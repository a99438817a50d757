"""The lower half of (54), from a block of Λ/(8α) lags: (128) to (130)."""

from .notation import *
from ..converse.lag_hypotheses import enough_rounds
from .softplus import DECAYING, exponential_scale
from .strong import fewer_fit, fits, half_the_rounds, halved_block

exponential_signal = named_constant("C", 53, constants.exponential_signal, B)
exponential_dimension = named_constant("c", 53, constants.exponential_dimension, B)
LOAD = (LEVEL / alpha) ** 2 * log(2 * T)
SIGNAL, DIMENSION = LEVEL >= exponential_signal(B) * (1 + alpha), LOAD <= exponential_dimension(B) * T
exponential_regime = define(
    "eq-53",
    "Λ is large, and Λ/α small against the horizon",
    "exponential_regime",
    (A, alpha, T, B),
    [SIGNAL, DIMENSION],
)
block_length = define(
    "eq-128",
    "The length of the block that the converse uses",
    "J_block",
    (A, alpha, T),
    floor(constants.EXPONENTIAL_BLOCK * LEVEL / alpha),
    latex="J",
)

EXPONENTIAL_CLASS = [*DECAYING, envelope(EXPONENTIAL, B)]
EXPONENTIAL_REGIME, REGRET = exponential_regime(A, alpha, T, B), minimax(EXPONENTIAL, T)
BLOCK, ORDER = block_length(A, alpha, T), LEVEL**2 / alpha
FAR = Instances(
    [
        {"A": size, "alpha": rate, "B": bound, "T": horizon, "j": 2}
        for size, rate, bound, horizon in [
            ("1/2", "1/2", 1, 10**30),
            ("1/2", "1/2", 1, 204 * 10**12),  # just past the first horizon of (53)
            ("1e-6", "1/10", "1/1000", 10**50),
            (50, 2, 8, 10**90),
        ]
    ]
)

_costs = 4 * (lag_cost(B) + log(2) + 1)
exponential_constants = step(
    "aux-exponential-constants",
    "How the constants of (53) depend on those of (46) and (48)",
    states=[
        Le(8, exponential_signal(B)),
        _costs <= exponential_signal(B),
        Lt(0, exponential_dimension(B)),
        Eq(exponential_dimension(B) * strong_dimension(B), 64),
    ],
    instances=FAR,
    by=lambda: [
        have(exponential_constants.states[:2], unfold(exponential_signal, lag_cost)),
        have(exponential_constants.states[2:], unfold(exponential_dimension, strong_dimension)),
    ],
)
block_signal = step(
    "step-E.2-signal",
    "Under (53) the block is not empty, and Λ outweighs the cost of a lag",
    given=[alpha > 0, EXPONENTIAL_REGIME, A > 0, T >= 1],
    states=[Le(1, BLOCK), _costs <= LEVEL, Le(8, LEVEL)],
    instances=FAR,
    note="The cost is the constant of (46), not that of (53).",
    by=lambda: [
        have(SIGNAL, unfold(exponential_regime)),
        use(exponential_constants),
        have(1 <= LEVEL / (8 * alpha), because(SIGNAL, alpha > 0, exponential_signal(B) >= 8)),
        unfold(block_length),
    ],
)
block_rounding = step(
    "aux-block-rounding",
    "The block length is within one of Λ/(8α)",
    given=[alpha > 0, A > 0, T >= 1],
    states=[8 * alpha * BLOCK <= LEVEL, LEVEL <= 8 * alpha * (BLOCK + 1)],
    instances=FAR,
    by=lambda: [unfold(block_length)],
)
block_dimension = step(
    "step-E.2-dimension",
    "Under (53) the block is at most half the horizon, and meets (45)",
    given=[alpha > 0, T >= 1, EXPONENTIAL_REGIME, A > 0],
    states=[fits(BLOCK), 2 * BLOCK <= T, enough_rounds(BLOCK, T - BLOCK + 1, B)],
    instances=FAR,
    note="The first relation is the condition of (48) for the block, from which the other two follow.",
    by=lambda: [
        have(BLOCK >= 1, use(block_signal)),
        have(
            fits(LEVEL / (8 * alpha)),
            unfold(exponential_regime),
            use(exponential_constants),
            because(DIMENSION, *exponential_constants.states[2:]),
        ),
        have(BLOCK <= LEVEL / (8 * alpha), use(block_rounding)),
        use(fewer_fit, x=BLOCK, y=LEVEL / (8 * alpha)),
        use(half_the_rounds, J=BLOCK),
    ],
)

_line = Sum(j, 1, J, x - 2 * alpha * j)
_arithmetic_sum = step(
    "aux-arithmetic-sum",
    "The sum of an arithmetic progression",
    given=[J >= 0],
    states=Eq(_line, J * x - alpha * J * (J + 1)),
    by=lambda: [induction(J, 0, peel(_line))],
)


def _bracket(lags: Any, level: Any, cost: Any) -> Any:
    return lags * (level - log(2)) / 2 - alpha * lags * (lags + 1) / 2 - cost * lags


_terms, _closed = Sum(j, 1, BLOCK, LEVEL - log(2) - 2 * alpha * j), _bracket(BLOCK, LEVEL, lag_cost(B))
_summed = constants.positive_part(_terms / 2 - lag_cost(B) * BLOCK)
block_regret = step(
    "eq-129",
    "(46) for exponential radii, in closed form",
    given=[*EXPONENTIAL_CLASS, EXPONENTIAL_REGIME],
    states=[REGRET >= _summed, Eq(_summed, constants.positive_part(_closed))],
    instances=FAR,
    by=lambda: [
        have(BLOCK >= 1, use(block_signal)),
        have(
            REGRET >= _summed,
            have(fits(BLOCK), use(block_dimension)),
            have(EXPONENTIAL(BLOCK) > 0, unfold(exponential)),
            use(halved_block, r=EXPONENTIAL, J=BLOCK),
            have(
                Eq(Sum(j, 1, BLOCK, log(T * EXPONENTIAL(j) ** 2 / 2)), _terms),
                termwise(j, use(exponential_scale), because(exponential_scale.states)),
            ),
        ),
        use(_arithmetic_sum, J=BLOCK, x=LEVEL - log(2)),
    ],
)
absorbed = step(
    "step-E.2-absorb",
    "The first term of the bracket in (129) outweighs the others",
    given=[alpha > 0, EXPONENTIAL_REGIME, A > 0, T >= 1],
    states=[BLOCK * LEVEL / 8 <= _closed, constants.EXPONENTIAL_LOWER * ORDER <= BLOCK * LEVEL / 8],
    instances=FAR,
    by=lambda: [
        use(block_signal),
        use(block_rounding),
        have([alpha * (BLOCK + 1) <= LEVEL / 4, LEVEL <= 16 * alpha * BLOCK]),
        because(
            alpha * (BLOCK + 1) <= LEVEL / 4, LEVEL <= 16 * alpha * BLOCK, alpha > 0, *block_signal.states
        ),
    ],
)
exponential_lower = step(
    "eq-130",
    "The regret of exponential radii is at least a multiple of Λ²/α",
    given=[*EXPONENTIAL_CLASS, EXPONENTIAL_REGIME],
    states=REGRET >= constants.EXPONENTIAL_LOWER * ORDER,
    instances=FAR,
    by=lambda: [use(block_regret), use(absorbed)],
)
