"""Outward rounding leaves a round value as it is, and moves any other."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lagreg import Enclosure


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("45 --B 2 --digits 4", "20"),
        ("45 --B 2 --digits 1", "20"),
        ("45 --B 1024 --digits 50", "92"),
        ("45 --B 2+1e-90 --digits 4", "20.01"),
        ("power_tail --s 3", "0.2"),
        ("power_tail --s 2 --digits 3", "0.334"),
        ("exponential_dimension --B 2 --digits 3", "1.6"),
        ("exponential_dimension --B 2+1e-90 --digits 3", "1.59"),
    ],
)
def test_constants(lagreg, line, printed):
    assert lagreg(f"constants {line} --columns paper --format csv").out.split() == ["paper", printed]


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("constants 45 --B 4", "paper", "28"),
        ("spectrum finite:0.1 -T 10", "information", "0.1"),
        ("spectrum finite:1,0.1 -T 11", "dimension", "1.1"),
        ("spectrum poly:A=0.4,s=2 -T 2", "information", "0.33"),
        ("memory finite:1,0.1 -T 11 --window 1", "tail_energy", "0.1"),
        ("memory finite:1,1 -T 11 --window 1 --theta 1,0.3", "tail_energy", "0.9"),
        ("rates exponential --A 0.1 -T 100", "leading", "0"),
    ],
)
def test_both_ends_in_json(lagreg, line, field, value):
    cell = lagreg(f"{line} --format json").rows[0][field]
    assert (cell["lower"], cell["upper"]) == (value, value)


def test_a_whole_window_is_not_rounded_up(lagreg):
    """(T A²/(24 ε))^(1/3) is 100."""
    assert lagreg("rates windows --epsilon 1/96 -T 1e6 --format json").rows[1]["remark"] == 100


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.integers(-9999, 9999), st.integers(-400, 400), st.integers(4, 200))
def test_a_short_decimal_is_both_its_ends(mantissa, exponent, digits):
    value = mantissa * Fraction(10) ** exponent
    assert [Fraction(Decimal(end)) for end in Enclosure.of(value).ends(digits)] == [value, value]
