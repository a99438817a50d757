# False: the integral of |x| over [-1, b] is (1 + b^2)/2. SymPy uses the sign of the bound x.
from sympy import sqrt, symbols
from lagreg.language import *

x, b = symbols("x b", positive=True)
area = Integral(x, -1, b, sqrt(x**2))
step("signed-bound", "The area under |x|", states=Eq(area, (b**2 - 1) / 2),
     by=lambda: [integrate(area, x, x**2 / 2)])
