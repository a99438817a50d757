"""Lemma 4.4."""

from lagreg.language import Instances, Mean, have, indicator, step, termwise, unfold, use
from lagreg.model.constants import gram_bound

from ..vocabulary.source import signs
from ..vocabulary.symbols import J, T, U
from .design import BLOCK, DOMINATES, ROWS, conditioning

gram_concentration = step(
    "eq-44",
    "The Gram matrix is within N/2 of N times the identity, with high probability",
    given=BLOCK,
    states=conditioning(J, T) >= gram_bound(J, ROWS),
    instances=Instances([{"J": 2, "T": size} for size in range(100, 130)]),
)
_dominates = Mean(U, signs(T), indicator(DOMINATES))
gram_domination = step(
    "aux-gram-dominates",
    "The Gram matrix is at least N/2 times the identity, with high probability",
    given=BLOCK,
    states=_dominates >= gram_bound(J, ROWS),
    instances=Instances([{"J": 1, "T": 6}, {"J": 2, "T": 4}]),
    by=lambda: [
        use(gram_concentration),
        have(conditioning(J, T) <= _dominates, unfold(conditioning), termwise(U)),
    ],
)
