"""Lemma C.1 on every small graph, and Lemma 4.4 by exact tails and by simulation."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.precision import precision
from lagreg.model import forests
from lagreg.model.conditioning import exact_probability, sign_sum_tail, simulated_probability
from lagreg.model.constants import gram_bound, gram_failure
from lagreg.model.law import sign_patterns

LABELLED_FORESTS = {1: 1, 2: 2, 3: 7, 4: 38, 5: 291, 6: 2932}


def graphs(size, most_edges):
    pairs = list(combinations(range(size), 2))
    return (edges for count in range(most_edges + 1) for edges in combinations(pairs, count))


@pytest.mark.parametrize("size", LABELLED_FORESTS)
def test_97_is_a_bijection_on_every_forest(size):
    found = [edges for edges in graphs(size, size - 1) if forests.is_forest(size, edges)]
    assert len(found) == LABELLED_FORESTS[size]
    signs = sign_patterns(size)
    for edges in found:
        assert forests.is_bijection(size, edges), edges
        assert forests.products_are_independent(size, edges), edges
        assert np.array_equal(forests.decode(forests.encode(signs, edges), size, edges), signs), edges


@pytest.mark.parametrize("size", [3, 4, 5])
def test_97_fails_on_every_graph_with_a_cycle(size):
    pairs = size * (size - 1) // 2
    cyclic = [edges for edges in graphs(size, pairs) if not forests.is_forest(size, edges)]
    assert len(cyclic) == 2**pairs - LABELLED_FORESTS[size]
    for edges in cyclic:
        assert not forests.is_bijection(size, edges), edges
        assert not forests.products_are_independent(size, edges), edges


@pytest.mark.parametrize(("N", "d"), [(1, 1), (9, 1), (8, 2), (7, 3), (3, 6)])
def test_a_gram_entry_99_has_the_tails_of_a_sum_of_fair_signs(N, d):
    size, edges = forests.lag_graph(N, d)
    assert forests.is_forest(size, edges)
    sums = forests.edge_products(sign_patterns(size), edges).sum(axis=1)
    for threshold in range(N + 1):
        assert Fraction(int((np.abs(sums) > threshold).sum()), 2**size) == sign_sum_tail(N, threshold)


@pytest.mark.parametrize("J", [2, 3, 5, 10])
def test_exact_tails_obey_100_and_break_a_doubled_exponent(J):
    with precision(128):
        for N in (6 * J**2, 6 * J**2 + 1, 20 * J**2 - 1, 100 * J**2):
            tail, bound = ball(sign_sum_tail(N, Fraction(N, 2 * J))), ball(gram_failure(J, N)) / J**2
            assert 0 < tail <= bound < 1
        assert tail > 2 * (-arb(N) / (4 * J**2)).exp()


def test_44_exactly_for_two_lags_where_it_is_informative():
    with precision(256):
        assert ball(gram_bound(2, 66)) < 0
        for N in [*range(67, 131), 500, 2000]:
            assert ball(exact_probability(2, N + 1)) >= ball(gram_bound(2, N)) > 0


@pytest.mark.parametrize(("J", "N"), [(3, 250), (3, 500), (4, 700), (6, 2000), (10, 6000), (16, 20000)])
def test_44_by_simulation_where_it_is_informative(J, N):
    probability = simulated_probability(J, N + J - 1, paths=2000, seed=J)
    assert probability.ball() >= ball(gram_bound(J, N)) > 0


def test_simulation_catches_44_without_its_dependence_on_the_dimension():
    J, N = 30, 200
    assert simulated_probability(J, N + J - 1, paths=200).ball() < ball(gram_bound(2, N))
