"""A better constant for Theorem 5.1."""

from lagreg.model.constants import KL_UPPER, improved_newton_spectrum, newton_oracle

from ...vocabulary.notation import *
from ...paper.memory.losses import tail_energy
from ...paper.memory.theorem import bias_bounds
from ...paper.newton.algorithm import algorithm, diagonal_bound, lemma_on_lags
from ...paper.newton.cutoff import CUTOFF, cutoff_bound, cutoff_splits, head, head_in_spectrum, tail_bound
from ...paper.newton.spectrum_bound import (
    GAMMA,
    IN_BOX,
    WINDOWS,
    decomposition,
    lag_regret,
    newton_regret,
    on_every_path,
)

_apart = h / 2 + newton_oracle(B) * head(h)
start_apart = step(
    "ext-newton-fixed-lags",
    "The distance from the start costs h/2, with no factor C_B",
    given=[*IN_BOX, h >= 0, T >= 1],
    states=lag_regret <= _apart + KL_UPPER * tail_energy(theta, T, h),
    instances=WINDOWS,
    by=lambda: [
        on_every_path(
            _apart,
            use(lemma_on_lags),
            use(diagonal_bound),
            because(lemma_on_lags.states, diagonal_bound.states),
        ),
        use(decomposition),
        use(bias_bounds),
    ],
)
_at_cutoff = newton_regret <= CUTOFF / 2 + newton_oracle(B) * head(CUTOFF) + KL_UPPER * tail_energy(
    theta, T, CUTOFF
)
improved_constant = step(
    "ext-newton-constant",
    "The constant of (73) can be 1 + cosh B + 1/(2 log 2)",
    given=[*IN_BOX, T >= 1],
    states=newton_regret <= improved_newton_spectrum(B) * GAMMA,
    instances=WINDOWS,
    by=lambda: [
        use(cutoff_splits),
        have(_at_cutoff, use(start_apart, h=CUTOFF), unfold(algorithm)),
        use(head_in_spectrum, h=CUTOFF),
        use(cutoff_bound),
        use(tail_bound),
        because(_at_cutoff, head(CUTOFF) <= GAMMA, cutoff_bound.states[1], tail_bound.states[0]),
    ],
)
