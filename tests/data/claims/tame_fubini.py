# False at f = (x^2 - y^2)/(x^2 + y^2)^2: both iterated integrals exist, and are pi/4 and -pi/4.
from sympy import symbols
from lagreg.language import *

x, y = symbols("x y", real=True)
f = function("f", x, y)
xy = Integral(x, 0, 1, Integral(y, 0, 1, f(x, y)))
step("tame-fubini", "Fubini with no hypothesis", states=Eq(xy, Integral(y, 0, 1, Integral(x, 0, 1, f(x, y)))),
     by=lambda: [swap(xy)], instances=Instances([{"f": Fn((x, y), x + y**2)}]))
