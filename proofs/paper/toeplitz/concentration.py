"""Lemma 4.4: small entries off the diagonal confine the spectrum of the Gram matrix."""

from lagreg.model.constants import gram_bound, gram_failure

from ...vocabulary.notation import *
from ...library.matrices.discs import discs, gershgorin, off_entry
from .design import BLOCK, CONDITIONED, DOMINATES, GRAM, ROWS, blocks, conditioning, diagonal, lag_matrix
from .entries import LEVEL, SMALL, all_small, union_bound

row_mass = step(
    "eq-101",
    "The J − 1 entries off the diagonal of a row add up to less than N/2",
    given=[J >= 1, N >= 1],
    states=(J - 1) * N / (2 * J) < N / 2,
)

_SYMMETRIC, _CENTRED, _NARROW = discs(J, GRAM, ROWS, ROWS / 2)
_others = Sum(k, 1, J, LEVEL) - Sum(k, i, i, LEVEL)
confined = step(
    "step-C.2-gershgorin",
    "If no entry off the diagonal exceeds N/(2J), the spectrum lies in [N/2, 3N/2]",
    given=[J <= T],
    states=ForAll(U, Support(signs(T), U), Implies(SMALL, CONDITIONED)),
    instances=blocks((2, 5), (2, 6), (1, 2), (2, 3), (3, 6)),
    by=lambda: [
        have(_SYMMETRIC, unfold(gram)),
        have(_CENTRED, use(diagonal, j=i)),
        have(_NARROW, have(Sum(k, 1, J, off_entry(GRAM)) <= _others, termwise(k)), use(row_mass, N=ROWS)),
        use(gershgorin, n=J, M=GRAM, c=ROWS, x=ROWS / 2),
    ],
)

_ONE_LAG = ForAll(U, Support(signs(T), U), Eq(gram(T, lag_matrix(U, 1))(1, 1), T))
_SURE = Eq(conditioning(1, T), 1)
single_lag = step(
    "step-C.2-J1",
    "With one lag the Gram matrix is the number T, and the event of (44) is sure",
    given=[T >= 1],
    states=[_ONE_LAG, _SURE],
    instances=Instances([{"T": horizon} for horizon in (3, 1, 2, 4, 5)]),
    note="Lemma 4.4 does not rest on this: its general argument covers J = 1.",
    by=lambda: [
        have(_ONE_LAG, use(diagonal, J=1, j=1)),
        have(_SURE, unfold(conditioning), termwise(U, use(confined, J=1))),
    ],
)

# The bound is positive from N = 67 for two lags, and from N = 209 for three.
_SHAPES = [(2, 100), (2, 68), (2, 3000), (3, 211), (3, 600), (4, 700), (10, 6000), (1, 1), (1, 6), (3, 3)]
_TWO_LAGS = st.fixed_dictionaries({"J": st.just(2), "T": st.integers(68, 1000)})
_POSITIVE = Instances(blocks(*_SHAPES).examples, _TWO_LAGS)
_INFORMATIVE = [J >= 2, gram_bound(J, ROWS) > 0]
_LIKELIER, _FAILURE = all_small(J, T) <= conditioning(J, T), 1 - conditioning(J, T)

gram_concentration = step(
    "eq-44",
    "The Gram matrix is within N/2 of N times the identity, with high probability",
    given=BLOCK,
    states=conditioning(J, T) >= gram_bound(J, ROWS),
    instances=_POSITIVE,
    informative=_INFORMATIVE,
    by=lambda: [
        use(union_bound),
        have(_LIKELIER, unfold(all_small, conditioning), termwise(U, use(confined))),
    ],
)
lemma = result(
    "lem-4.4",
    "The Gram matrix of the lags is well conditioned, except with an exponentially small probability",
    given=BLOCK,
    states=_FAILURE <= gram_failure(J, ROWS),
    instances=_POSITIVE,
    informative=_INFORMATIVE,
    twins=[Twin("N/(8J²) in the exponent becomes N/J²", states=_FAILURE <= 2 * J**2 * exp(-ROWS / J**2))],
    by=lambda: [use(gram_concentration)],
    note="This is (44) for the complementary event, where the slack shows. N = T − J + 1.",
)

_dominates = Mean(U, signs(T), indicator(DOMINATES))
gram_domination = step(
    "aux-gram-dominates",
    "The Gram matrix is at least N/2 times the identity, with high probability",
    given=BLOCK,
    states=_dominates >= gram_bound(J, ROWS),
    instances=blocks((1, 6), (1, 7), (2, 4), (1, 1)),
    by=lambda: [use(lemma), have(conditioning(J, T) <= _dominates, unfold(conditioning), termwise(U))],
)
