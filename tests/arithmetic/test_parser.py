from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from lagreg import InputError
from lagreg.arithmetic.parser import parse_expression, parse_integer, parse_number, parse_relation

x = sp.Symbol("x", real=True)
TENTH = Fraction(1, 10)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((t, TENTH) for t in ("0.1", " .1 ", "1e-1", "1/10", 0.1, np.float32(0.1), Decimal("0.1"), TENTH)),
        *((m, 10**6) for m in ("10^6", "10**6", "1_000_000", "1E6", np.int64(10**6), sp.Integer(10**6))),
        ("1e30", 10**30), ("−2", -2), ("-2^2", -4), ("2^-2", Fraction(1, 4)), ("2^3^2", 512), ("8^(2/3)", 4),
        ("1/2/4", Fraction(1, 8)), ("1-2-3", -4), ("2,500,000", 2_500_000),
        ("2³²", 2**32), ("10⁶", 10**6), ("10⁻²", Fraction(1, 100)),
    ],
)  # fmt: skip
def test_numbers_are_exact_as_typed(typed, value):
    assert parse_number(typed, "A") == value


@pytest.mark.parametrize(
    "typed",
    ["", "10^10^10", "1e999999999", "9" * 5000, "nan", float("inf"), "1/0", "2 3", "1,000", "x", "pi", None,
     "2²^3", True, "(" * 500 + "1" + ")" * 500, "-" * 500 + "1", "1+" * 20_000 + "1", "1e3000*1e3000"],
    ids=lambda typed: str(typed)[:12],
)  # fmt: skip
def test_bad_numbers_are_refused_by_name(typed):
    with pytest.raises(InputError, match="alpha"):
        parse_number(typed, "alpha")


@pytest.mark.parametrize("typed", ["1,000", "0,5", "100,200,300", "1e3, 1e4"])
def test_a_comma_that_could_mark_a_decimal_or_a_list_is_named(typed):
    with pytest.raises(InputError, match="ambiguous: give one number with no comma"):
        parse_number(typed, "T")


def test_integers():
    assert parse_integer("1e3", "T") == 1000
    for typed in ("1.5", "0"):
        with pytest.raises(InputError, match="whole number of at least 1"):
            parse_integer(typed, "T")


@pytest.mark.parametrize("name", ["I", "E", "N", "S", "beta", "gamma", "lambda", "θ", "x_1"])
def test_names_are_variables(name):
    assert parse_expression(name) == sp.Symbol(name, real=True)


def test_nothing_is_cancelled_or_decided():
    assert parse_expression("x/x").has(1 / x)
    assert parse_expression("exp(log(x))").has(sp.log)
    assert parse_expression("0*log(x)").has(sp.log)
    assert parse_relation("1 < 2").is_Relational
    assert set(parse_relation("0 < x ≤ 1").args) == {sp.Lt(0, x), sp.Le(x, 1)}


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os') > 0",
        "x.real > 0",
        "x[0] > 0",
        "2x > 0",
        "f(x) > 0",
        "log(x, 2, 3) > 0",
        "exp(x, 2) > 0",
        "x",
        "x >",
        "log > 0",
    ],
)
def test_only_the_grammar_is_read(text):
    with pytest.raises(InputError, match="cannot read"):
        parse_relation(text)
