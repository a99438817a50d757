"""The tail (100) of one entry of the Gram matrix, and the union bound over all of them."""

from lagreg.model.constants import gram_bound

from ...vocabulary.notation import *
from ...library.probability.graphs import S, degree, e, forest, w
from ...library.probability.hoeffding import for_unit_terms as hoeffding
from ...library.probability.notation import within
from ...library.probability.signs import SIGN, W
from .design import BLOCK, GAP, GRAM, OFF_DIAGONAL, ROWS, START, autocorrelation, blocks, off_diagonal
from .edge_products import independent_products, products
from .evaluators import entry_tail_value

start, d = symbols("start d", integer=True)
_FITS = [start >= 1, d >= 1, N >= 1, start + N - 1 + d <= T]
_LAG_GRAPH = Fn((e, i), start + e - 1 + (i - 1) * d)
_GRAPHS = Instances(
    [
        {"start": first, "d": lag, "N": count, "T": first + count - 1 + lag, "x": count - 1}
        for first, lag, count in [(1, 2, 4), (2, 1, 3), (1, 1, 1), (1, 3, 2), (2, 2, 3), (1, 1, 5)]
    ]
)


def _last_edge_ends_in_a_leaf() -> Any:
    last = Largest(e, N, Eq(S(e), 1))
    leaf = start + last - 1 + d
    some_leaf = Exists(w, [within(w, T), Eq(degree(w, N, _LAG_GRAPH), 1)])
    return have(
        ForAll(S, Support(signs(N), S), Implies(Exists(e, [within(e, N), Eq(S(e), 1)]), some_leaf)),
        largest(last),
        have(last >= 1),
        have(Eq(degree(leaf, N, _LAG_GRAPH), Sum(e, last, last, 1)), termwise(e)),
        at(leaf),
    )


lag_forest = step(
    "step-C.2-forest",
    "The N edges {s, s + d} form a forest",
    given=_FITS,
    states=forest(T, N, _LAG_GRAPH),
    instances=_GRAPHS,
    by=lambda: [_last_edge_ends_in_a_leaf(), unfold(forest)],
    note="Edge e joins s = start + e − 1 and s + d. Inputs that no edge touches are isolated vertices.",
)


def _exceeds(total: Any, level: Any) -> Any:
    return indicator(Lt(level, Abs(total)))


_TAIL = Mean(U, signs(T), _exceeds(autocorrelation(start, N, d), x))


def _as_a_sum_of_signs() -> list[Any]:
    of_signs = _exceeds(Sum(e, 1, N, W(e)), x)
    on_edges = Sum(e, 1, N, products(N, _LAG_GRAPH, U)(e))
    shifted = Sum(e, 1, N, U(start - 1 + e) * U(start - 1 + e + d))
    return [
        have(
            Eq(_TAIL, Mean(U, signs(T), _exceeds(on_edges, x))),
            termwise(
                U,
                reindex(autocorrelation(start, N, d), 1, start - 1),
                have(Eq(shifted, on_edges), unfold(products), termwise(e)),
            ),
        ),
        use(lag_forest),
        use(independent_products, n=T, m=N, E=_LAG_GRAPH, F=Fn(W, of_signs)),
        use(hoeffding, n=N, mu=SIGN),
        unfold(signs),
    ]


autocorrelation_tail = step(
    "aux-autocorrelation-tail",
    "A sum of N products at distance d has the tails of a sum of N independent signs",
    given=[*_FITS, x >= 0],
    states=_TAIL <= 2 * exp(-(x**2) / (2 * N)),
    instances=_GRAPHS,
    by=_as_a_sum_of_signs,
)

LEVEL = ROWS / (2 * J)
_ENTRY_BOUND = 2 * exp(-ROWS / (8 * J**2))


entry_tail = define(
    "def-entry-tail",
    "The probability that an entry of the Gram matrix exceeds N/(2J) in modulus",
    "entry_tail",
    (J, T, j, k),
    Mean(U, signs(T), _exceeds(GRAM(j, k), LEVEL)),
    evaluator=entry_tail_value,
    instances=Instances(
        [*blocks((2, 5), (2, 6), j=2, k=1).examples, *blocks((3, 6), (4, 7), j=1, k=3).examples]
    ),
)
entry_concentration = step(
    "eq-100",
    "An entry off the diagonal rarely exceeds N/(2J)",
    given=[J <= T, *OFF_DIAGONAL],
    states=entry_tail(J, T, j, k) <= _ENTRY_BOUND,
    instances=blocks((2, 100), (2, 30), (2, 2), (3, 60), (3, 500), (10, 5000), j=1, k=2),
    by=lambda: [
        use(autocorrelation_tail, start=START, d=GAP, N=ROWS, x=LEVEL),
        have(Eq(LEVEL**2 / (2 * ROWS), ROWS / (8 * J**2)), because(J >= 1, J <= T)),
        have(
            Eq(entry_tail(J, T, j, k), Mean(U, signs(T), _exceeds(autocorrelation(START, ROWS, GAP), LEVEL))),
            unfold(entry_tail),
            termwise(U, use(off_diagonal)),
        ),
    ],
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
)


def _union() -> list[Any]:
    row, column = symbols("row column", integer=True)
    large = indicator(Ne(j, k)) * _exceeds(GRAM(j, k), LEVEL)
    count = Sum(j, 1, J, Sum(k, 1, J, large))
    expected = Sum(j, 1, J, Sum(k, 1, J, Mean(U, signs(T), large)))
    in_row = Exists(k, [within(k, J), Ne(row, k), Lt(LEVEL, Abs(GRAM(row, k)))])
    one_counts = [
        obtain(row, And(within(row, J), in_row)),
        obtain(column, And(within(column, J), Ne(row, column), Lt(LEVEL, Abs(GRAM(row, column))))),
        have(
            Sum(j, row, row, Sum(k, column, column, 1)) <= count,
            termwise(
                j, have(Sum(k, column, column, indicator(Eq(j, row))) <= Sum(k, 1, J, large), termwise(k))
            ),
        ),
    ]
    each = [
        when(Ne(j, k), use(entry_concentration), unfold(entry_tail)),
        expand(Mean(U, signs(T), large)),
    ]
    return [
        have(
            1 - Mean(U, signs(T), count) <= all_small(J, T),
            unfold(all_small),
            termwise(U, have(Implies(Not(SMALL), count >= 1), *one_counts)),
        ),
        have(Eq(Mean(U, signs(T), count), expected), expand()),
        have(expected <= Sum(j, 1, J, Sum(k, 1, J, _ENTRY_BOUND)), termwise((j, k), *each)),
    ]


union_bound = step(
    "step-C.2-union",
    "With high probability no entry off the diagonal exceeds N/(2J)",
    given=BLOCK,
    states=all_small(J, T) >= gram_bound(J, ROWS),
    instances=blocks((2, 100), (2, 68), (2, 200), (2, 1000), (1, 6), (3, 5)),
    by=_union,
)
