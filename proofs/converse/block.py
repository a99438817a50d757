"""Theorem 4.5."""

from sympy import log

from lagreg.language import Instances, Sum, Twin, define, result, step
from lagreg.model import constants

from ..vocabulary.envelopes import envelope
from ..vocabulary.regret import minimax
from ..vocabulary.symbols import B, J, N, T, j, r

enough_rounds = define(
    "eq-45", "The dimension condition", "enough_rounds", (J, N, B), N >= constants.block_rounds(J, N, B)
)
ROUNDS = T - J + 1
ADMISSIBLE = [envelope(r, B), J >= 1, 2 * J <= T, r(J) > 0, enough_rounds(J, ROUNDS, B)]
_bound = constants.block_bound(Sum(j, 1, J, log(ROUNDS * r(j) ** 2)), J, B)
BLOCKS = Instances([{"r": [1], "B": 1, "J": 1, "T": 2000 + 100 * n} for n in range(24)])

block_bound = step(
    "eq-46", "A leading block of lags bounds the regret below", given=ADMISSIBLE,
    states=minimax(r, T) >= _bound, instances=BLOCKS,
)
block_theorem = result(
    "thm-4.5", "Spectrum lower bound for the lagged source", given=ADMISSIBLE,
    states=minimax(r, T) >= _bound, instances=BLOCKS, uses=[block_bound],
    twins=[Twin("no cost for a lag", states=minimax(r, T) >= Sum(j, 1, J, log(ROUNDS * r(j) ** 2)) / 2)],
)
