# False at x = sqrt(2), since q is declared rational.
from sympy import symbols
from lagreg.language import *

x, q = symbols("x", real=True), symbols("q", rational=True)
step("rational-symbol", "Every real number is rational", states=Exists(q, Eq(q, x)), by=lambda: [at(x)],
     instances=Instances([{"x": 1}, {"x": 2}]))
