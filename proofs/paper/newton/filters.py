"""Filter states (78): the error of a readout, that they are predictable features, and the recurrence (81)."""

from fractions import Fraction

from .notation import *
from ..memory.geometry import lag_weights, logit_bound, logit_gap
from . import predictable as general
from .evaluators import geometric_state
from .forecasts import drawn_marks
from .instances import IN_DIAMOND
from .predictable import PAIRS, SOURCE_LOGITS, calibrated, predictable, surely_bounded
from .spectrum_bound import IN_BOX

STATES, _FITTED = states(kernels, U), combined(d, kernels, u)


def _bank_instance(theta: Any, kernels: Any, start: Any, rival: Any, T: int) -> dict[str, Any]:
    sizes = [abs(Fraction(entry)) for entry in theta]
    reach = sum(abs(Fraction(entry)) for kernel in kernels for entry in kernel)
    source = {"theta": theta, "r": [max(sizes)] * len(sizes), "B": max(reach, len(sizes) * max(sizes))}
    bank = {"G": kernels, "K": cube(d), "d": len(kernels), "u_1": start, "u": rival, "G_z": reach}
    return source | bank | {"T": T, "t": T, "U": [1, 1, -1], "Y": [1, 0, 1]}


BANKS = Instances(
    [
        _bank_instance(["1/2", "1/4"], [[1, "1/2", "1/4"], ["1/2", "-1/4"]], [1, "-1/2"], ["1/2", "1/4"], 3),
        _bank_instance(["1/100"], [["1/100"]], [-1], [1], 1),
        _bank_instance([0], [["1/10"]], [1], [1], 1),
        _bank_instance([2], [["1/10"]], [0], [0], 1),
        _bank_instance([10, 10], [[10], [0, 10]], [0, 0], [1, 1], 2),
        _bank_instance(["1/2", "1/4"], [[1], ["1/2", "1/2"]], ["1/2", "1/2"], [0, "1/2"], 2) | IN_DIAMOND,
    ],
    st.builds(_bank_instance, PAIRS, st.tuples(PAIRS, PAIRS).map(list), PAIRS, PAIRS, st.integers(1, 2)),
)

_readout = dot(d, row(STATES, t), u)
_round_error = Mean(U, signs(T), (TRUE_LOGIT - _readout) ** 2)
_gap = (theta(j) - _FITTED(j)) ** 2
_by_rounds, MISFIT = Sum(t, 1, T, Sum(j, 1, t, _gap)), Sum(j, 1, T, rounds(T, j) * _gap)
_as_logit = Eq(_readout, logit(_FITTED, U, t))
_SAME_ERROR = have(
    Eq(_round_error, Mean(U, signs(T), (TRUE_LOGIT - logit(_FITTED, U, t)) ** 2)),
    termwise(U, have(_as_logit, unfold(dot, states, logit, combined), swap(_readout))),
)
readout_energy = step(
    "step-5.2-filter-energy",
    "The squared errors of a readout sum to the weighted squared distance of its kernel from θ",
    states=[Eq(Sum(t, 1, T, _round_error), _by_rounds), Eq(_by_rounds, MISFIT)],
    instances=BANKS,
    by=lambda: [
        have(Eq(Sum(t, 1, T, _round_error), _by_rounds), termwise(t, use(logit_gap, v=_FITTED), _SAME_ERROR)),
        use(lag_weights, theta=Fn(j, _gap)),
    ],
)

_SEEN = Fn((D, t, i), states(kernels, inputs(D))(t, i))
_LAW = source_law(theta, T)
BANK_BOUNDED = ForAll(U, Support(signs(T), U), bounded_logits(K, d, B, STATES, T))
ON_SOURCE = {"base": _LAW, "phi": _SEEN, "eta": SOURCE_LOGITS}


_weighed = general.test_function(row(STATES, t), TRUE_LOGIT) * (Y(t) - sigma(TRUE_LOGIT))
bank_predictable = step(
    "aux-filters-predictable",
    "Filter states of the lagged source meet the hypotheses of Theorem 5.4",
    given=[*IN_BOX, BANK_BOUNDED],
    states=predictable(_LAW, _SEEN, SOURCE_LOGITS, K, d, B, T),
    instances=BANKS,
    by=lambda: [
        have(
            surely_bounded(_LAW, _SEEN, SOURCE_LOGITS),
            unfold(source_law),
            obtain(U, [Support(signs(T), U), Support(Bind(Y, mark_law(theta, U, T), Point(path(U, Y))), D)]),
            obtain(Y, [Support(mark_law(theta, U, T), Y), Support(Point(path(U, Y)), D)]),
            extensional(inputs(D), U, j, unfold(inputs, path)),
            drawn_marks(),
            have(are_marks(marks(D)), unfold(marks, path)),
            have(up_to(m, T, Le(Abs(SOURCE_LOGITS(D, m)), B)), use(logit_bound, t=m)),
        ),
        have(  # given the inputs, features and logit are fixed, and the mark is its own coin
            general.tests_vanish(_LAW, _SEEN, SOURCE_LOGITS),
            unfold(source_law, inputs, marks, path, mark_law),
            termwise(U, redraw(Mean(Y, mark_law(theta, U, T), _weighed), t)),
        ),
        unfold(predictable, calibrated),
    ],
)

decay = symbols("lambda_k", real=True)
_TIMES = [("1/2", 3), ("9/10", 5), (0, 2), ("1/10", 4), ("1/3", 1), ("99/100", 2), ("1/2", 0)]
_DECAYS = Instances([{"lambda_k": value, "t": time, "U": [1, 1, -1, 1, -1, -1]} for value, time in _TIMES])
geometric = define(
    "def-geometric-state",
    "The state of the filter whose kernel falls by the factor λ at each lag",
    "geometric",
    (decay, U, t),
    states(Fn((k, j), decay ** (j - 1)), U)(t, 1),
    evaluator=geometric_state,
    instances=_DECAYS,
    latex=r"z_{{{2}}}\left({0}\right)",
)
_older = Sum(j, 2, t + 1, decay ** (j - 1) * U(t + 2 - j))
recurrence = step(
    "eq-81",
    "A geometric filter decays, and adds the new input",
    given=[t >= 0],
    states=[
        Eq(geometric(decay, U, t + 1), decay * geometric(decay, U, t) + U(t + 1)),
        Eq(geometric(decay, U, 0), 0),
    ],
    instances=_DECAYS,
    note="The paper's 0 ≤ λ < 1 is not needed, and 0⁰ is 1.",
    by=lambda: [
        unfold(geometric, states),
        have(Eq(geometric(decay, U, t + 1), Sum(j, 1, 1, U(t + 1)) + _older), termwise(j)),
        reindex(_older, 1, 1),
        have(Eq(Sum(j, 1, t, decay**j * U(t + 1 - j)), decay * geometric(decay, U, t)), termwise(j)),
    ],
)
