"""An evaluation that cannot end within its budget gives up early, and one that can is not cut short."""

import pytest
from sympy import symbols

from lagreg.arithmetic.precision import precision
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.values import Unresolved
from lagreg.language import Sum
from lagreg.statements.reading import read

i, j = symbols("i j", integer=True)


def nested(n):
    return read(Sum(i, 1, n, Sum(j, 1, 100, i * j)))


def test_a_sum_that_just_fits_is_finished():
    assert Interpreter(103_000).value(nested(1000), {}) == 500_500 * 5050


def test_a_hopeless_sum_is_given_up_early():
    interpreter = Interpreter(400_000)
    with precision(64), pytest.raises(Unresolved, match="too large"):
        interpreter.value(nested(100_000), {})
    assert interpreter.cost.too_large
    assert interpreter.cost.steps < 200_000
