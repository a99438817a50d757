"""Whether a formula is exactly a rational number, which no ball can show."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import Any

import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.kernel.notation import Eq
from lagreg.kernel.terms import REAL, variable
from lagreg.kernel.terms import number as numeral
from lagreg.prover.core.reading import formula as read
from lagreg.prover.core.regions import Exhausted, Workspace
from lagreg.prover.core.statements import truth_at
from lagreg.prover.symbols import in_variables

_WORK = 100


def equals(formula: sp.Expr, values: Mapping[Any, Any], number: Fraction) -> bool:
    """Whether that is shown at these values, which are keyed by symbols or their names."""
    point = {x: values.get(x, values.get(x.name)) for x in formula.free_symbols}
    if not all(isinstance(value, int | sp.Expr) for value in point.values()):
        return False
    variables = {x: variable(f"x{i}", REAL) for i, x in enumerate(sp.ordered(point))}
    try:
        tie = read(Eq(in_variables(formula, variables), numeral(number)))
        exact = {variables[x]: sp.S(value) for x, value in point.items()}
        return truth_at(tie, exact, Workspace(lambda *_: None, _WORK, inf)) is True
    except (Exhausted, InputError):  # the prover does not know every function
        return False
