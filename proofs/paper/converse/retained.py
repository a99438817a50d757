"""The last N rounds of the lagged source are a logistic experiment: (116) to (118), and (124)."""

from .notation import *
from ...library.information import expectations, statistics
from ...library.information.densities import dominated, probability
from ...vocabulary.likelihood import coins, source_density, source_mean, updated
from ..toeplitz.design import BLOCK, ROWS, lag_matrix
from . import experiment
from .capacity import minimax_above_information
from .evaluators import full_information_value, retained_information_value
from .experiment import data, design_information, fair_data, label_law, labelled, on_box, row_logit

restate(
    "eq-116",
    "The parameter is confined to the half box, with every later coefficient 0",
    in_half_box,
    half_box,
)
restate("eq-117", "The rows of the lag matrix are blocks of J consecutive inputs", lag_matrix)

lag_table = define(
    "def-lag-table",
    "The lag matrix as a design, with offsets 0",
    "lag_table",
    (U, J),
    Fn((t, j), If(Eq(j, 0), 0, lag_matrix(U, J)(t, j))),
    latex=r"\left[0, Z^{{({1})}}\right]",
)
lag_design = define(
    "def-lag-design",
    "The law of that design",
    "LagDesign",
    (J, T),
    Bind(U, signs(T), Point(lag_table(U, J))),
    latex=r"P_{{Z^{{({0})}}}}",
)
LAG_TABLE, LAG_DESIGN = lag_table(U, J), lag_design(J, T)

_TINY = Instances([{"r": ["1/2", "1/4"], "J": 2, "T": 2}, {"r": [1], "J": 1, "T": 2}])
retained_information = define(
    "def-retained-information",
    "What the inputs and the marks of rounds J to T tell of a parameter that is uniform on the half box",
    "retained_information",
    (r, J, T),
    design_information(r, J, LAG_DESIGN, ROWS),
    evaluator=retained_information_value,
    instances=Instances([*_TINY.examples, {"r": [2, 1], "J": 2, "T": 4}]),
    latex=r"I\left(\Theta; D_{{{1}}}\right)",
    note="It is defined on the logistic experiment, whose law those data have by (118) and an added step.",
)
full_information = define(
    "def-full-information",
    "What the whole path tells of that parameter",
    "full_information",
    (r, J, T),
    information(PRIOR, lagged(T), fair_paths(T)),
    evaluator=full_information_value,
    instances=_TINY,
    latex=r"I\left(\Theta; U_{{1:{2}}}, Y_{{1:{2}}}\right)",
)


def _last(labels: Any, skipped: Any, size: Any) -> Any:
    """The `size` entries that follow the first `skipped`."""
    return Fn(k, If(And(k >= 1, k <= size), labels(skipped + k), 0))


def _marginal(test: Any, size: Any) -> Any:
    return Eq(Mean(Y, coins(v, h + size), test(_last(Y, h, size))), Mean(Y, coins(eta, size), test(Y)))


def _one_more_label() -> list[Any]:
    """Averaging over the last label leaves a function of the earlier ones."""
    earlier = Fn(Y, Mean(y, Bernoulli(sigma(eta(n))), f(updated(Y, n, y))))
    before = Mean(y, Bernoulli(sigma(v(h + n))), f(_last(updated(Y, h + n, y), h, n)))
    commute = [
        extensional(_last(updated(Y, h + n, label), h, n), updated(_last(Y, h, n - 1), n, label), i)
        for label in (0, 1)
    ]
    return [
        peel(_marginal(f, n).lhs),
        have(_marginal(earlier, n - 1), at(earlier)),
        have(Eq(Mean(Y, coins(v, h + n - 1), before), _marginal(earlier, n - 1).lhs), termwise(Y, *commute)),
    ]


_no_label = have(Eq(_marginal(f, n).lhs, f(Fn(k, 0))), termwise(Y, extensional(_last(Y, h, n), Fn(k, 0), i)))
_CASES = when(n < 1, _no_label), when(n >= 1, *_one_more_label())
_TEST = Fn(Y, exp(Y(1) + Y(1) * Y(2)) + Y(3))
last_coins = step(
    "aux-last-coins",
    "The last n of several independent marks are independent, with their own logits",
    given=[h >= 0, n >= 0, ForAll(j, j >= 1, Eq(eta(j), v(h + j)))],
    states=_marginal(f, n),
    instances=Instances([{"h": 1, "n": 2, "v": [1, -2, "1/2"], "eta": Fn(j, v(h + j)), "f": _TEST}]),
    by=lambda: [induction(n, 0, peel(_marginal(f, n).rhs), *_CASES, generalising=[f])],
)

statistic = function("statistic", D)
_TRUNCATED = ForAll(j, j > J, Eq(theta(j), 0))
_STATISTIC = Fn(D, exp(D(1, -1) * D(1, 1) + D(2, -1) * D(1, 2)))
_BLOCKS = Instances(
    [
        {"theta": point, "J": len(point), "T": size, "U": [1, -1, -1], "f": _TEST, "statistic": _STATISTIC}
        for point, size in [(["1/2", "-1/3"], 3), (["1"], 2), (["1", "2", "1/2"], 3)]
    ]
)
_own_logit = row_logit(LAG_TABLE, theta, J, i)
_same_logits = ForAll(i, i >= 1, Eq(_own_logit, logit(theta, U, J - 1 + i)))


def _sides(test: Any) -> tuple[Any, Any]:
    marked = Mean(Y, mark_law(theta, U, T), test(_last(Y, J - 1, ROWS)))
    return marked, Mean(Y, label_law(LAG_TABLE, theta, ROWS, J), test(Y))


retained_labels = step(
    "eq-118",
    "Given the inputs, the marks of rounds J to T are the labels of the lag design",
    given=[*BLOCK, _TRUNCATED],
    states=Eq(*_sides(f)),
    instances=_BLOCKS,
    note="Two laws agree when every function f has the same mean under both.",
    by=lambda: [
        unfold(mark_law, label_law),
        have(_same_logits, unfold(row_logit, logit, lag_table, lag_matrix)),
        use(last_coins, h=J - 1, n=ROWS, v=Fn(t, logit(theta, U, t)), eta=Fn(i, _own_logit)),
    ],
)

_SELECTED = data(lag_table(inputs(D), J), _last(marks(D), J - 1, ROWS))
_BASE, _FAMILY = fair_data(LAG_DESIGN, ROWS), labelled(ROWS, J)
_OF_LABELS = Fn(Y, statistic(data(LAG_TABLE, Y)))
selected_law = step(
    "aux-selected-law",
    "The selected part of a path has the law of the logistic experiment on the lag design",
    given=[*BLOCK, _TRUNCATED],
    states=Eq(
        Mean(D, fair_paths(T), source(theta, T)(D) * statistic(_SELECTED)),
        Mean(D, _BASE, _FAMILY(theta, D) * statistic(D)),
    ),
    instances=_BLOCKS,
    by=lambda: [
        use(source_mean, f=Fn(D, statistic(_SELECTED))),
        use(experiment.labelled_mean, design=LAG_DESIGN, N=ROWS),
        unfold(lag_design, inputs, marks, path),
        have(
            Eq(*(Mean(U, signs(T), side) for side in _sides(_OF_LABELS))),
            termwise(U, use(retained_labels, f=_OF_LABELS)),
        ),
    ],
)


FULL, RETAINED = full_information(r, J, T), retained_information(r, J, T)
_ORDERED = Instances(
    [
        {"r": ["1/2", "1/2"], "B": 1, "J": 2, "T": 3},
        {"r": [3, 1], "B": 4, "J": 2, "T": 2},
        {"r": [1], "B": 1, "J": 1, "T": 2000},
    ]
)
_POSTERIOR = Fn((theta, D), _FAMILY(theta, D) / Mean(v, PRIOR, _FAMILY(v, D)))
_SOURCE, _gain = (PRIOR, lagged(T), fair_paths(T)), Fn((theta, D), log(_POSTERIOR(theta, _SELECTED)))
_DECODER = dict(zip(("prior", "family", "base"), _SOURCE, strict=True))
_DECODER |= {"S": Fn((D, i, j), _SELECTED(i, j)), "kernel": _POSTERIOR, "G": _gain}


def _data_processing() -> list[Any]:
    """The posterior given the selected part gains no more than the information in the whole path."""
    selected = (
        have(_TRUNCATED, unfold(half_box)),
        use(selected_law, statistic=Fn(D, log(_POSTERIOR(theta, D)))),
    )
    unit = Eq(Mean(theta, PRIOR, _POSTERIOR(theta, D)), 1)
    return [
        unfold(retained_information, design_information, lagged),
        have(on_box(density(fair_paths(T), source(theta, T))), use(source_density)),
        have(
            Eq(RETAINED, expectations.expectation(*_SOURCE, _gain)),
            unfold(expectations.expectation, information, kl, mixture),
            termwise(theta, *selected),
        ),
        have(ForAll(D, [], unit), expand(unit.lhs)),
        unfold(density, probability, dominated, mixture, expectations.has_expectation, statistics.reweighs),
        use(statistics.gain_below, **_DECODER),
    ]


regret_above_retained = step(
    "eq-124",
    "The minimax regret is at least the information in the whole path, and so in its selected part",
    given=[envelope(r, B), *BLOCK],
    states=[minimax(r, T) >= FULL, FULL >= RETAINED],
    instances=_ORDERED,
    by=lambda: [
        have(has_radii(J), unfold(envelope)),
        unfold(full_information),
        have(FULL >= RETAINED, *_data_processing()),
        have(on_box(in_box(theta, r)), unfold(half_box, in_box, envelope)),
        use(minimax_above_information, prior=PRIOR),
    ],
)
