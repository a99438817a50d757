"""The language, and the usual letters. None carries a sign, so each hypothesis is written out."""

from typing import Any, NamedTuple

from hypothesis import strategies as st
from sympy import Rational, exp, log, pi, sqrt, symbols

from lagreg.claims.record import Claim
from lagreg.language import *

N, i, j, k, m, n, t = symbols("N i j k m n t", integer=True)
a, b, c, p, s, x, y, z = symbols("a b c p s x y z", real=True)
u, v = sequence("u"), sequence("v")
