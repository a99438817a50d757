"""Keeps SymPy from changing a statement by floating point, before lagreg can read it.

SymPy rounds `ceiling(c)`, and resolves `Abs(c)`, `Max(c, d)` or `sqrt(c**2)`, from a few digits of c.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from flint import arb

from lagreg.arithmetic.balls import NAN, ball
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision

BITS = 256


def _enclosure(constant: Any) -> arb:
    try:
        return ball(constant) if constant.is_number else NAN
    except InputError:  # a function that no statement may hold
        return NAN


def _has_sign(constant: Any, positive: bool) -> bool | None:
    with precision(BITS):
        value = _enclosure(constant) if positive else -_enclosure(constant)
    return True if value > 0 else False if value <= 0 else None


def _integer_part(constant: Any, direction: int, options: Any, return_ints: bool) -> tuple[int, int]:
    with precision(BITS):
        whole = (arb.ceil if direction > 0 else arb.floor)(_enclosure(constant)).unique_fmpz()
    if whole is None:
        raise NotImplementedError  # SymPy then leaves the expression as it is
    return int(whole), 0


@contextmanager
def certified_constants() -> Iterator[None]:
    """Meanwhile, SymPy takes the sign and the integer part of a constant from Arb, or leaves them open."""
    with (
        patch("sympy.core.expr.Expr._eval_is_extended_positive_negative", _has_sign),
        patch("sympy.functions.elementary.integers.get_integer_part", _integer_part),
        patch("sympy.core.relational._n2", lambda left, right: None),
    ):
        yield
