"""The lag matrix (43), the entries of its Gram matrix, and the event of (44)."""

from ...vocabulary.notation import *
from ...library.probability.notation import within
from .evaluators import conditioning_value

ROWS = T - J + 1
BLOCK = [J >= 1, J <= T]
OFF_DIAGONAL = [within(j, J), within(k, J), Ne(j, k)]


def blocks(*shapes: tuple[int, int], **values: Any) -> Instances:
    """An instance for each pair (J, T)."""
    return Instances([{"J": lags, "T": horizon, **values} for lags, horizon in shapes])


def autocorrelation(start: Any, count: Any, lag: Any) -> Any:
    return Sum(i, start, start + count - 1, U(i) * U(i + lag))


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
    evaluator=conditioning_value,
    instances=blocks((2, 5), (1, 2), (3, 6), (2, 3)),
    inline=True,
)

diagonal = step(
    "eq-98",
    "Each diagonal entry of the Gram matrix is N",
    given=[j >= 1, j <= J, J <= T],
    states=ForAll(U, Support(signs(T), U), Eq(GRAM(j, j), ROWS)),
    instances=blocks((2, 4), (1, 1), (3, 3), (3, 5), j=J),
    by=lambda: [unfold(gram, lag_matrix, signs), termwise(t)],
)

START, GAP = J + 1 - Max(j, k), Abs(j - k)
off_diagonal = step(
    "eq-99",
    "An entry is a sum of N products of inputs at a fixed distance",
    states=Eq(GRAM(j, k), autocorrelation(START, ROWS, GAP)),
    instances=blocks((3, 7), (4, 8), (2, 5), j=J, k=1, U=[1, 1, -1, 1, 1, 1, -1, -1]),
    by=lambda: [
        unfold(gram, lag_matrix),
        reindex(autocorrelation(START, ROWS, GAP), 1, START - 1),
        have(Eq(GRAM(j, k), Sum(t, 1, ROWS, U(START - 1 + t) * U(START - 1 + t + GAP))), termwise(t)),
    ],
    note="The first index is a = J + 1 − max(j, k).",
)
