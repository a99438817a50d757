"""Theorem 5.5: online Newton on a bank of filters."""

from fractions import Fraction
from typing import Any

from hypothesis import strategies as st
from sympy import log, symbols

from lagreg.language import (
    Abs,
    And,
    Bind,
    Eq,
    Fn,
    ForAll,
    Implies,
    Instances,
    Le,
    Mean,
    Point,
    Sum,
    Support,
    Twin,
    because,
    define,
    expand,
    extensional,
    function,
    have,
    obtain,
    redraw,
    result,
    step,
    swap,
    termwise,
    unfold,
    use,
    when,
)
from lagreg.model.constants import KL_UPPER, filter_log_determinant_bound, newton_oracle

from ..basics.signs import lag_weights
from ..memory.geometry import logit_bound, logit_gap
from ..vocabulary.envelopes import rounds
from ..vocabulary.logistic import sigma
from ..vocabulary.matrices import dot, u
from ..vocabulary.regret import density, regret
from ..vocabulary.source import fair_paths, inputs, logit, mark_law, marks, path, signs
from ..vocabulary.symbols import B, D, T, U, Y, i, j, k, m, t, theta
from .algebra import cube, log_det
from .algorithm import prefix_run
from .forecasts import (
    TRUE_LOGIT,
    drawn_marks,
    excess,
    expected,
    half_cancels,
    heard,
    played,
    played_density,
    prefix,
)
from .notation import K, are_marks, d, each, row, squared_norm, u1
from .potential import half_distance
from .predictable import (
    PAIRS,
    SOURCE_LOGITS,
    calibrated,
    predictable,
    predictable_theorem,
    source_law,
    surely_bounded,
    test_function,
    tests_vanish,
)
from .recursion import FEASIBLE, bounded_logits, iterate
from .spectrum_bound import IN_BOX
from .trace import short_rows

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
_STATES, _FITTED = states(kernels, U), combined(d, kernels, u)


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
    ],
    st.builds(
        _bank_instance, PAIRS, st.lists(PAIRS, min_size=2, max_size=2), PAIRS, PAIRS, st.sampled_from([2, 1])
    ),
)

_readout = dot(d, row(_STATES, t), u)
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
_by_rounds, _misfit = Sum(t, 1, T, Sum(j, 1, t, _gap)), Sum(j, 1, T, rounds(T, j) * _gap)
readout_energy = step(
    "step-5.2-filter-energy",
    "The squared errors of a readout sum to the weighted squared distance of its kernel from θ",
    given=[T >= 0],
    states=[Eq(Sum(t, 1, T, _round_error), _by_rounds), Eq(_by_rounds, _misfit)],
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
_BANK_BOUNDED = ForAll(U, Support(signs(T), U), bounded_logits(K, d, B, _STATES, T))
_ON_SOURCE = {"base": _LAW, "phi": _SEEN, "eta": SOURCE_LOGITS}


def _marks_centred() -> list[Any]:
    """Given the inputs, features and logit are fixed, and the mark is its own coin."""
    weighed = test_function(row(_STATES, t), TRUE_LOGIT) * (Y(t) - sigma(TRUE_LOGIT))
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
    given=[*IN_BOX, _BANK_BOUNDED],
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

bank_logit = define(
    "def-filter-newton",
    "The logit of online Newton on the filter states",
    "FilterONS",
    (K, d, B, u1, kernels, U, Y, t),
    dot(d, row(_STATES, t), iterate(t, K, d, B, u1, _STATES, Y)),
)
_logit = bank_logit(K, d, B, u1, kernels, U, Y, t)
_RULE = Fn((U, Y, t), _logit)
bank_causal = step(
    "aux-filter-newton-causal",
    "Online Newton on the filters uses nothing but the past",
    given=[t >= 1],
    states=Eq(heard(_RULE, t), _logit),
    instances=BANKS,
    by=lambda: [
        unfold(bank_logit, prefix),
        have(
            each(m, t, ForAll(k, True, Eq(states(kernels, prefix(U, t))(m, k), _STATES(m, k)))),
            unfold(states),
            termwise(j),
        ),
        prefix_run(lambda signed: states(kernels, signed)),
    ],
)

_GIVEN = [*IN_BOX, *FEASIBLE, _BANK_BOUNDED, Eq(K(u), 1), T >= 1]
_regret = regret(theta, played(_RULE, T))
_learning = newton_oracle(B) * Mean(U, signs(T), log_det(d, _STATES))
_oracle = _regret <= _learning + half_distance + KL_UPPER * _misfit
_NOTE = (
    "The paper's K, 𝒜 and a are d, K and u here. The bound is stated for each u in K, as for their infimum."
)
bank_oracle = step(
    "eq-79",
    "The regret of the readout is at most the expected log determinant, plus the distance and misfit of any u",
    given=_GIVEN,
    states=_oracle,
    instances=BANKS,
    note=_NOTE,
    by=lambda: [
        use(half_cancels, F=_RULE),
        have(
            Eq(expected(excess(heard(_RULE, t), TRUE_LOGIT)), expected(excess(_logit, TRUE_LOGIT))),
            termwise((U, Y, t), use(bank_causal)),
        ),
        use(bank_predictable),
        use(predictable_theorem, **_ON_SOURCE),
        use(readout_energy),
        unfold(source_law, inputs, marks, path, bank_logit),
    ],
)

_SHORT_STATES = ForAll(U, Support(signs(T), U), each(m, T, squared_norm(d, row(_STATES, m)) <= norm_bound**2))
_volume = _learning <= filter_log_determinant_bound(d, T, norm_bound, B)
_by_norm = d * log(1 + T * norm_bound**2 / d)
bank_volume = step(
    "eq-80",
    "With states of norm at most G_z, the log determinant term is at most C_B d log(1 + T G_z²/d)",
    given=[d >= 1, T >= 0, _SHORT_STATES],
    states=_volume,
    instances=BANKS,
    by=lambda: [
        have(
            Mean(U, signs(T), log_det(d, _STATES)) <= _by_norm,
            termwise(U, use(short_rows, X=_STATES, b=norm_bound**2)),
        ),
        because(Mean(U, signs(T), log_det(d, _STATES)) <= _by_norm),
    ],
)

filter_theorem = result(
    "thm-5.5",
    "Low-rank filter approximation",
    given=_GIVEN,
    states=[density(fair_paths(T), played(_RULE, T)), _oracle, Implies(And(d >= 1, _SHORT_STATES), _volume)],
    instances=BANKS,
    note=_NOTE,
    twins=[
        Twin("no misfit", states=_regret <= _learning + half_distance),
        Twin(
            "half of G_z² in (80)",
            states=_learning <= newton_oracle(B) * d * log(1 + T * norm_bound**2 / (2 * d)),
            given=bank_volume.given,
        ),
    ],
    by=lambda: [
        use(played_density, F=_RULE),
        use(bank_oracle),
        when(And(d >= 1, _SHORT_STATES), use(bank_volume)),
    ],
)
