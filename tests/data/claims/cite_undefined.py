# False at x = 10**7. The citation is true wherever it is defined, but at a = 0 it would say 1 = 0.
from hypothesis import strategies as st
from sympy import symbols
from lagreg.language import *

x, a, b = symbols("x a b", real=True)
fractions = cite("cite-fractions", "Adding fractions", states=Eq(1 / a + 1 / b, (a + b) / (a * b)),
                 instances=Instances(strategy=st.fixed_dictionaries({"a": rationals(1, 5), "b": rationals(1, 5)})))
step("cite-undefined", "Every real is at most a million", states=x <= 10**6, by=lambda: [use(fractions, a=0, b=1)])
