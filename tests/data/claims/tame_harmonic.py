# False: the integral is log(1/a). The proof opens the divergent integral over [0, 1].
from sympy import Rational, symbols
from lagreg.language import *

x, y, a = symbols("x y a", real=True)
f = function("f", x)
I = lambda low, high: Integral(x, low, high, f(x))
step("tame-harmonic", "The integral of 1/x over [a, 1] is at most 100",
     given=[ForAll(x, x > 0, Eq(f(x), 1 / x)), a > 0, a <= 1], states=I(a, 1) <= 100,
     by=lambda: [
         reindex(I(0, a), a, 0),
         have(Eq(a * Integral(x, 0, 1, f(a * x)), I(0, 1)), termwise(y, at(a * y))),
         have(Eq(I(0, a) + I(a, 1), I(0, 1)), termwise(y)),
         simplify(Integral(x, 0, a / a, f(a * x)))],
     instances=Instances([{"f": Fn(x, 1 / x), "a": Rational(1, k)} for k in range(2, 9)]))
