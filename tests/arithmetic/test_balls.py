import pytest
import sympy as sp
from flint import arb, ctx

from lagreg import InputError
from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.precision import precision

x = sp.Symbol("x")
CURVES = [
    sp.exp(x) * sp.log(x), x ** sp.Rational(-2, 3), x**x, sp.cosh(x) - sp.sinh(x) / sp.pi, sp.sin(x) + sp.E,
    sp.Abs(1 - x), sp.Min(x, 2) + sp.Max(x, 3), sp.floor(x) * sp.ceiling(x), sp.zeta(x), sp.zeta(x, 3),
    sp.polylog(2, -x), sp.Piecewise((x, x < 1), (1 / x, True)),
]  # fmt: skip


@pytest.mark.parametrize("expr", CURVES, ids=str)
def test_balls_agree_with_mpmath(expr):
    expected = arb(str(expr.subs(x, sp.Rational(7, 3)).evalf(40)))
    with precision(100):
        assert abs(ball(expr, {x: "7/3"}) - expected) < 1e-14


@pytest.mark.parametrize(
    ("expr", "value"),
    [(1 / x, 0), (sp.log(x), 0), (sp.sqrt(x), -1), (sp.Max(0, sp.log(x)), -1), (sp.polylog(2, x), 2),
     (sp.zeta(x), 1), (sp.Piecewise((1, x > 0)), -1), (sp.Pow(sp.log(x), 0, evaluate=False), -1)],
    ids=str,
)  # fmt: skip
def test_undefined_is_nan(expr, value):
    assert ball(expr, {x: value}).is_nan()


def test_wide_balls_hold_every_value():
    around_zero = {"x": arb(0, 2)}
    assert all(ball(x**2, around_zero).contains(value) for value in (0, 4))
    assert all(ball(x**3, around_zero).contains(value) for value in (-8, 8))
    assert all(ball(sp.Piecewise((1, x > 0), (5, True)), around_zero).contains(value) for value in (1, 5))


def test_a_symbol_needs_a_value_and_precision_is_restored():
    before = ctx.prec
    with pytest.raises(InputError, match="no value"), precision(999):
        ball(x)
    assert ctx.prec == before
