"""Theorem 4.10 counts conditional cases, since (68) starts late. The two sides of (65) need none."""

from lagreg.audit.checks import ENOUGH_CASES
from lagreg.audit.evidence.search import search


def test_the_ray_bounds_hold_unconditionally_where_the_lower_one_is_positive(ledger):
    # A lower bound that has collapsed to 0 is not counted.
    evidence = search(ledger.find("eq-65"), ENOUGH_CASES + 4)
    assert evidence.counterexample is None
    assert evidence.cases >= ENOUGH_CASES
