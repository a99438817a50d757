"""The intervals for R_T at long horizons, against the capacity that a different method computes."""

import pytest
from lagreg.proofs.vocabulary.minimax_values import LONG_HORIZON, minimax_value

from lagreg.audit.evidence.values import Table
from lagreg.language import Assuming
from lagreg.regret.minimax.small import small_case


@pytest.mark.parametrize(("radii", "T"), [((1,), 7), ((3,), 40), ((20,), 9), ((1, 1), 7)])
def test_the_computed_interval_holds_the_capacity(radii, T):
    capacity, interval = small_case(radii, T, width=0.01), minimax_value(Table(radii), T)
    assert 0 < interval.lower <= capacity.lower <= capacity.upper <= interval.upper


def test_a_value_past_the_computed_range_names_what_it_assumes():
    assert not isinstance(minimax_value(Table((1,)), LONG_HORIZON), Assuming)
    assert minimax_value(Table((1,)), LONG_HORIZON + 1).ids == ("eq-32",)
    assert minimax_value(Table((1, 1)), LONG_HORIZON + 1).ids == ("eq-46", "eq-32")
