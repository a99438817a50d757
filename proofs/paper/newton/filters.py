"""Filter states (78): the error of a readout, and that they are predictable features."""

from fractions import Fraction

from .notation import *
from ..basics.signs import lag_weights
from ..memory.geometry import logit_bound, logit_gap
from .algebra import cube
from .forecasts import TRUE_LOGIT, drawn_marks
from .instances import IN_DIAMOND
from .predictable import (
    PAIRS,
    SOURCE_LOGITS,
    calibrated,
    predictable,
    source_law,
    surely_bounded,
    test_function,
    tests_vanish,
)
from .recursion import bounded_logits
from .spectrum_bound import IN_BOX

# G(k, j) is the coefficient of lag j in filter k. There are d filters, and the weights u range over K.
kernels = function("G", k, j)
norm_bound = symbols("G_z", real=True)

states = define(
    "eq-78",
    "Row t holds each kernel convolved with the inputs",
    "z",
    (kernels, U),
    Fn((t, k), Sum(j, 1, t, kernels(k, j) * U(t + 1 - j))),
    latex=r"z\left[{0}, {1}\right]",
)
combined = define(
    "def-combined-kernel",
    "The coefficients that weights on the filters stand for",
    "combined",
    (d, kernels, u),
    Fn(j, Sum(k, 1, d, u(k) * kernels(k, j))),
    latex=r"\left({1}\,{2}\right)",
)
STATES, _FITTED = states(kernels, U), combined(d, kernels, u)


def _bank_instance(theta: Any, kernels: Any, start: Any, rival: Any, T: int) -> dict[str, Any]:
    sizes = [abs(Fraction(entry)) for entry in theta]
    reach = sum(abs(Fraction(entry)) for kernel in kernels for entry in kernel)
    source = {
        "theta": theta,
        "r": sorted(sizes, reverse=True)[:1] * len(sizes),
        "T": T,
        "t": T,
        "U": [1, 1, -1],
        "Y": [1, 0, 1],
    }
    bank = {"G": kernels, "K": cube(d), "d": len(kernels), "u_1": start, "u": rival, "G_z": reach}
    return source | bank | {"B": max(reach, len(sizes) * max(sizes))}


BANKS = Instances(
    [
        _bank_instance(["1/2", "1/4"], [[1, "1/2", "1/4"], ["1/2", "-1/4"]], [1, "-1/2"], ["1/2", "1/4"], 3),
        _bank_instance(["1/100"], [["1/100"]], [-1], [1], 1),
        _bank_instance([0], [["1/10"]], [1], [1], 1),
        _bank_instance([2], [["1/10"]], [0], [0], 1),
        _bank_instance([10, 10], [[10], [0, 10]], [0, 0], [1, 1], 2),
        _bank_instance(["1/2", "1/4"], [[1], ["1/2", "1/2"]], ["1/2", "1/2"], [0, "1/2"], 2)
        | IN_DIAMOND
        | {"B": 1},
    ],
    st.builds(
        _bank_instance, PAIRS, st.lists(PAIRS, min_size=2, max_size=2), PAIRS, PAIRS, st.sampled_from([2, 1])
    ),
)

_readout = dot(d, row(STATES, t), u)
readout_logit = step(
    "aux-readout-logit",
    "A readout of the filters is the logit of the combined kernel",
    states=Eq(_readout, logit(_FITTED, U, t)),
    instances=BANKS,
    by=lambda: [
        unfold(dot, states, logit, combined),
        swap(_readout),
        have(
            Eq(Sum(j, 1, t, Sum(k, 1, d, u(k) * kernels(k, j) * U(t + 1 - j))), logit(_FITTED, U, t)),
            expand(),
        ),
    ],
)

_round_error = Mean(U, signs(T), (TRUE_LOGIT - _readout) ** 2)
_gap = (theta(j) - _FITTED(j)) ** 2
_by_rounds, MISFIT = Sum(t, 1, T, Sum(j, 1, t, _gap)), Sum(j, 1, T, rounds(T, j) * _gap)
readout_energy: Any = step(
    "step-5.2-filter-energy",
    "The squared errors of a readout sum to the weighted squared distance of its kernel from θ",
    given=[T >= 0],
    states=[Eq(Sum(t, 1, T, _round_error), _by_rounds), Eq(_by_rounds, MISFIT)],
    instances=BANKS,
    by=lambda: [
        have(
            readout_energy.states[0],
            termwise(
                t,
                use(logit_gap, v=_FITTED),
                have(
                    Eq(_round_error, Mean(U, signs(T), (TRUE_LOGIT - logit(_FITTED, U, t)) ** 2)),
                    termwise(U, use(readout_logit)),
                ),
            ),
        ),
        use(lag_weights, theta=Fn(j, _gap)),
    ],
)

_SEEN = Fn((D, t, i), states(kernels, inputs(D))(t, i))
_LAW = source_law(theta, T)
BANK_BOUNDED = ForAll(U, Support(signs(T), U), bounded_logits(K, d, B, STATES, T))
ON_SOURCE = {"base": _LAW, "phi": _SEEN, "eta": SOURCE_LOGITS}


def _marks_centred() -> list[Any]:
    """Given the inputs, features and logit are fixed, and the mark is its own coin."""
    weighed = test_function(row(STATES, t), TRUE_LOGIT) * (Y(t) - sigma(TRUE_LOGIT))
    return [
        unfold(source_law, inputs, marks, path, mark_law),
        termwise(U, redraw(Mean(Y, mark_law(theta, U, T), weighed), t)),
    ]


def _paths_bounded() -> list[Any]:
    drawn = Support(mark_law(theta, U, T), Y), Support(Point(path(U, Y)), D)
    return [
        unfold(source_law),
        obtain(U, [Support(signs(T), U), Support(Bind(Y, mark_law(theta, U, T), Point(path(U, Y))), D)]),
        obtain(Y, list(drawn)),
        extensional(inputs(D), U, j, unfold(inputs, path)),
        drawn_marks(),
        have(are_marks(marks(D)), unfold(marks, path)),
        have(each(m, T, Le(Abs(SOURCE_LOGITS(D, m)), B)), use(logit_bound, t=m)),
    ]


bank_predictable = step(
    "aux-filters-predictable",
    "Filter states of the lagged source meet the hypotheses of Theorem 5.4",
    given=[*IN_BOX, BANK_BOUNDED],
    states=predictable(_LAW, _SEEN, SOURCE_LOGITS, K, d, B, T),
    instances=BANKS,
    by=lambda: [
        unfold(predictable),
        have(
            calibrated(_LAW, _SEEN, SOURCE_LOGITS, T),
            unfold(calibrated),
            have(tests_vanish(_LAW, _SEEN, SOURCE_LOGITS), *_marks_centred()),
        ),
        have(surely_bounded(_LAW, _SEEN, SOURCE_LOGITS), *_paths_bounded()),
    ],
)
