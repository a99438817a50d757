# False: the integral of 1/x over [0, 1] diverges.
from sympy import symbols
from lagreg.language import *

x, C = symbols("x C", real=True)
whole = Integral(x, 0, 1, 1 / x)
step("divergent-finite", "The integral of 1/x over [0, 1] is finite", states=Exists(C, [C >= 100, whole <= C]),
     by=lambda: [at(Max(100, whole))])
