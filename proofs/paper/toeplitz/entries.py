"""The tail (100) of one entry of the Gram matrix, and the union bound over all of them."""

from lagreg.model.constants import gram_bound

from ...vocabulary.notation import *
from ...library.probability import hoeffding
from ...library.probability.graphs import S, degree, e, forest, has_edge, has_leaf
from ...library.probability.notation import within
from ...library.probability.signs import SIGN, W
from .design import BLOCK, GAP, GRAM, OFF_DIAGONAL, ROWS, START, autocorrelation, blocks, off_diagonal
from .edge_products import independent_products, products
from .evaluators import entry_tail_value

start, d = letter(symbols("start", integer=True), "a"), symbols("d", integer=True)
_LAG_GRAPH = Fn((e, i), start + e - 1 + (i - 1) * d)
_last = Largest(e, N, Eq(S(e), 1))
_leaf = start + _last - 1 + d
_ends_in_a_leaf = have(Eq(degree(_leaf, N, _LAG_GRAPH), Sum(e, _last, _last, 1)), termwise(e))
lag_forest = step(
    "step-C.2-forest",
    "The N edges {s, s + d} form a forest",
    given=[start >= 1, d >= 1, N >= 1, start + N - 1 + d <= T],
    states=forest(T, N, _LAG_GRAPH),
    instances=Instances([{"start": 1, "d": 2, "N": 4, "T": 6}, {"start": 2, "d": 1, "N": 3, "T": 5}]),
    by=lambda: [
        have(ForAll(S, has_edge(N), has_leaf(T, N, _LAG_GRAPH)), largest(_last), _ends_in_a_leaf, at(_leaf)),
        unfold(forest),
    ],
    note="Edge e joins s = start + e − 1 and s + d. Inputs that no edge touches are isolated vertices.",
)

LEVEL, _ENTRY_BOUND = ROWS / (2 * J), 2 * exp(-ROWS / (8 * J**2))


def _exceeds(total: Any) -> Any:
    return indicator(Lt(LEVEL, Abs(total)))


entry_tail = define(
    "def-entry-tail",
    "The probability that an entry of the Gram matrix exceeds N/(2J) in modulus",
    "entry_tail",
    (J, T, j, k),
    Mean(U, signs(T), _exceeds(GRAM(j, k))),
    evaluator=entry_tail_value,
    instances=blocks((2, 5), (2, 6), (3, 6), (4, 7), j=J, k=1),
    inline=True,
)


def _as_a_sum_of_signs() -> list[Any]:
    graph = _LAG_GRAPH.xreplace({start: START, d: GAP})
    entry, on_edges = autocorrelation(START, ROWS, GAP), Sum(e, 1, ROWS, products(ROWS, graph, U)(e))
    same = have(Eq(entry, on_edges), unfold(products), reindex(entry, 1, START - 1), simplify(on_edges))
    by_edges = termwise(U, use(off_diagonal), same)
    return [
        have(Eq(entry_tail(J, T, j, k), Mean(U, signs(T), _exceeds(on_edges))), unfold(entry_tail), by_edges),
        use(lag_forest, start=START, d=GAP, N=ROWS),
        use(independent_products, n=T, m=ROWS, E=graph, F=Fn(W, _exceeds(Sum(e, 1, ROWS, W(e))))),
        use(hoeffding.for_unit_terms, n=ROWS, mu=SIGN, x=LEVEL),
        have(Eq(LEVEL**2 / (2 * ROWS), ROWS / (8 * J**2)), because(J >= 1, J <= T)),
        unfold(signs),
    ]


entry_concentration = step(
    "eq-100",
    "An entry off the diagonal rarely exceeds N/(2J)",
    given=[J <= T, *OFF_DIAGONAL],
    states=entry_tail(J, T, j, k) <= _ENTRY_BOUND,
    instances=blocks((2, 100), (2, 30), (2, 2), (3, 60), (3, 500), (10, 5000), j=1, k=2),
    by=_as_a_sum_of_signs,
)

SMALL = ForAll((j, k), OFF_DIAGONAL, Le(Abs(GRAM(j, k)), LEVEL))
all_small = define(
    "def-small-entries",
    "The probability that no entry off the diagonal exceeds N/(2J) in modulus",
    "all_small",
    (J, T),
    Mean(U, signs(T), indicator(SMALL)),
    evaluator=lambda J, T: 1 - entry_tail_value(J, T, 1, 2) if 2 == J <= T else NotImplemented,
    instances=blocks((2, 5), (2, 6), (2, 3)),
    inline=True,
)


def _union() -> list[Any]:
    large = indicator(Ne(j, k)) * _exceeds(GRAM(j, k))
    count, each = Sum(j, 1, J, Sum(k, 1, J, large)), Mean(U, signs(T), large)
    is_large = And(within(m, J), within(n, J), Ne(m, n), Lt(LEVEL, Abs(GRAM(m, n))))
    in_row = have(Sum(k, n, n, indicator(Eq(j, m))) <= Sum(k, 1, J, large), termwise(k))
    one_counts = have(
        Implies(Not(SMALL), count >= 1),
        obtain(m, Exists(n, is_large)),
        obtain(n, is_large),
        have(Sum(j, m, m, Sum(k, n, n, 1)) <= count, termwise(j, in_row)),
    )
    by_entry = termwise((j, k), when(Ne(j, k), use(entry_concentration), unfold(entry_tail)), expand(each))
    return [
        chain(
            1 - all_small(J, T),
            ("<=", Mean(U, signs(T), count), unfold(all_small), termwise(U, one_counts)),
            ("==", Sum(j, 1, J, Sum(k, 1, J, each)), expand()),
            ("<=", Sum(j, 1, J, Sum(k, 1, J, _ENTRY_BOUND)), by_entry),
        )
    ]


union_bound = step(
    "step-C.2-union",
    "With high probability no entry off the diagonal exceeds N/(2J)",
    given=BLOCK,
    states=all_small(J, T) >= gram_bound(J, ROWS),
    instances=blocks((2, 100), (2, 68), (2, 200), (2, 1000), (1, 6), (3, 5)),
    by=_union,
)
