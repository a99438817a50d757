# False: exp(exp(-400)) lies just above 1, so its ceiling is 2. In floating point it is 1.
from sympy import ceiling, exp, symbols
from lagreg.language import *

x = symbols("x", real=True)
step("early-ceiling", "A ceiling in floating point", states=Eq(ceiling(exp(exp(-400))) + x, x + 1))
