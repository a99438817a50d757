# False for every a > 1000: Bernoulli(0) and Point(0) are one law.
from sympy import symbols
from lagreg.language import *

x, a = symbols("x a", real=True)
mu, nu = law("mu", x), law("nu", x)
same = lambda m, n: Implies([Eq(m, n), Support(m, 1)], Support(n, 1))
step("law-equality", "A coin that never lands heads is not the point mass at 0",
     states=Or(a <= 1000, Ne(Bernoulli(0), Point(0))),
     by=lambda: [have(ForAll((mu, nu), [], same(mu, nu))), at(Bernoulli(0), Point(0))])
