"""The lag matrix (43), the entries of its Gram matrix, and the event of (44)."""

from fractions import Fraction
from functools import cache
from typing import Any

from hypothesis import strategies as st

from lagreg.language import (
    And,
    Eq,
    Fn,
    Instances,
    Mean,
    Sum,
    Support,
    ForAll,
    define,
    have,
    indicator,
    step,
    termwise,
    unfold,
)
from lagreg.model.conditioning import conditioning_probability

from ..vocabulary.matrices import gram, loewner, scalar_matrix
from ..vocabulary.source import signs
from ..vocabulary.symbols import J, T, U, j, t

ROWS = T - J + 1
BLOCK = [J >= 1, J <= T]

lag_matrix = define("eq-43", "The lag matrix", "Z", (U, J), Fn((t, j), U(J + t - j)), latex=r"Z^{{({1})}}")
GRAM = gram(ROWS, lag_matrix(U, J))
DOMINATES = loewner(J, scalar_matrix(ROWS / 2), GRAM)
CONDITIONED = And(DOMINATES, loewner(J, GRAM, scalar_matrix(3 * ROWS / 2)))

conditioning = define(
    "def-conditioning",
    "The probability that the Gram matrix lies between N/2 and 3N/2 times the identity",
    "conditioning",
    (J, T),
    Mean(U, signs(T), indicator(CONDITIONED)),
    evaluator=lambda J, T: conditioning_probability(J, T, 2000),
    instances=Instances([{"J": lags, "T": size} for lags, size in [(2, 5), (3, 7), (2, 6), (1, 2), (3, 6)]]),
)

diagonal = step(
    "eq-98",
    "Each diagonal entry of the Gram matrix is N",
    given=[j >= 1, j <= J, J <= T],
    states=ForAll(U, Support(signs(T), U), Eq(GRAM(j, j), ROWS)),
    instances=Instances([{"J": 2, "T": 4, "j": 1}, {"J": 3, "T": 3, "j": 3}]),
    by=lambda: [unfold(gram, lag_matrix, signs), have(Eq(GRAM(j, j), Sum(t, 1, ROWS, 1)), termwise(t))],
)
