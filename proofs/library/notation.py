"""The language, and the usual letters. None carries a sign, so each hypothesis is written out."""

from typing import Any, NamedTuple

from hypothesis import strategies as st
from sympy import Dummy, Rational, Tuple, exp, log, pi, sqrt, symbols

from lagreg.claims.record import Claim
from lagreg.language import *
from lagreg.typesetting.substitution import free

N, i, j, k, m, n, t = symbols("N i j k m n t", integer=True)
a, b, c, p, s, x, y, z = symbols("a b c p s x y z", real=True)
u, v = sequence("u"), sequence("v")


def unused_index(usual: Any, *terms: Any) -> Any:
    """A letter for the index of a sum that a layout prints."""
    taken = free(Tuple(*terms))
    return next(index for index in (usual, m, j, k, i, Dummy("l", integer=True)) if index not in taken)


def without(given: Any, *idle: Any) -> list[Any]:
    """A shared list of hypotheses, less those that one claim does not need."""
    return [hypothesis for hypothesis in given if hypothesis not in idle]
