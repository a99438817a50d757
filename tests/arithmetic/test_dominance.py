import pytest
import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.curves import value_of
from lagreg.arithmetic.dominance import far_form
from lagreg.arithmetic.precision import precision

x = sp.Symbol("x", real=True)


@pytest.mark.parametrize(
    "formula",
    [
        sp.cbrt(x**3 + 1) - x,
        sp.sqrt(x + 2) - 2 * sp.sqrt(x + 1) + sp.sqrt(x),
        1 / sp.log(x + 1) - 1 / sp.log(x + 2),
        sp.E - (1 + 1 / x) ** x,
        (1 + 1 / x) ** -7 - 1 + 7 / x,
        sp.exp(-sp.sqrt(x)) - sp.exp(-sp.sqrt(x + 1)),
        sp.Max(1 / x, 1 / (x + 1)) - sp.Abs(1 / x**2 - 1 / x),
    ],
    ids=str,
)
def test_the_far_form_holds_the_formula_and_cancels_nothing(formula):
    form, _ = far_form(formula, x)
    for point in map(arb, (500, 10**6, 10**20)):
        with precision(80):
            found = value_of(form)(point, point.log())
        with precision(1000):
            assert found.contains(ball(formula, {x: point}))
    assert found.rel_accuracy_bits() > 25
