"""Whether a formula is exactly a rational number, which no ball can show."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import Any

import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.prover.core.reading import Comparison
from lagreg.prover.core.regions import NULL, Exhausted, Workspace
from lagreg.prover.core.statements import truth_at

_WORK = 100


def equals(formula: sp.Expr, values: Mapping[Any, Any], number: Fraction) -> bool:
    """Whether that is shown at these values, which are keyed by symbols or their names."""
    point = {x: values.get(x, values.get(x.name)) for x in formula.free_symbols}
    if not all(isinstance(value, int | sp.Expr) for value in point.values()):
        return False
    tie, workspace = Comparison(formula, sp.Rational(number), NULL), Workspace(lambda *_: None, _WORK, inf)
    try:
        return truth_at(tie, {x: sp.S(value) for x, value in point.items()}, workspace) is True
    except (Exhausted, InputError):  # the prover does not know every function
        return False
