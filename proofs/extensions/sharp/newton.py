"""A better constant for Theorem 5.1."""

from ...vocabulary.notation import *
from ...paper.memory.losses import tail_energy
from ...paper.memory.theorem import bias_bounds
from ...paper.newton.algorithm import algorithm, diagonal_bound, lemma_on_lags
from ...paper.newton.cutoff import CUTOFF, GAMMA, cutoff_bound, cutoff_splits, head, tail_bound
from ...paper.newton.spectrum_bound import IN_BOX, WINDOWS, decomposition, newton_regret, on_every_path

_apart = h / 2 + constants.newton_oracle(B) * head(h)
_APART = newton_regret <= _apart + constants.KL_UPPER * tail_energy(theta, T, h)
_ON_A_PATH = use(lemma_on_lags), use(diagonal_bound), because(lemma_on_lags.states, diagonal_bound.states)
step(
    "ext-newton-constant",
    "The constant of (73) can be 1 + cosh B + 1/(2 log 2)",
    given=[*IN_BOX, T >= 1],
    states=newton_regret <= sharp.improved_newton_spectrum(B) * GAMMA,
    instances=Instances(WINDOWS.examples[:2]),
    note="The distance from the start costs h/2, with no factor C_B.",
    by=lambda: [
        obtain(h, [h >= 0, Eq(h, CUTOFF)], use(cutoff_splits), at(CUTOFF)),
        have(
            _APART,
            on_every_path(_apart, *_ON_A_PATH),
            use(decomposition),
            use(bias_bounds),
            unfold(algorithm),
        ),
        *map(use, (cutoff_splits, cutoff_bound, tail_bound)),
        because(_APART, Eq(h, CUTOFF), head(h) <= GAMMA, cutoff_bound.states[1], tail_bound.states[0]),
    ],
)
