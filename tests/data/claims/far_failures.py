# FALSE, each of them, but only far from where the default strategy draws. The title says where.
from sympy import Rational, cos, exp, log, sin, sqrt, symbols
from lagreg.language import *

T, t, n, j, k = symbols("T t n j k", integer=True)
x, y, a = symbols("x y a", real=True)
r = sequence("r")
H = Sum(t, 1, T, 1 / t)

step("harmonic", "From T = 12367", given=[T >= 1], states=H <= 10)
step("root-sum", "From T = 85000 or so", given=[T >= 1], states=Sum(t, 1, T, 1 / sqrt(t)) <= 1995 * sqrt(T) / 1000)
step("window", "For x within 0.001 of 37.3", states=Le(sin(x) / 10**9 + exp(-10**6 * (x - Rational(373, 10)) ** 2), Rational(1, 2)))
step("dip", "For x within 0.0015 of exp(5)", given=[x > 0], states=(log(x) - 5) ** 2 + cos(x) ** 2 / 10**12 >= Rational(1, 10**10))
step("geometric", "For x near 1 and T above 470", given=[x >= 0, x <= 1, T >= 1], states=Sum(t, 1, T, x**t * (1 - x) * t) <= 140)
step("negative", "For n below -200", states=Sum(j, n, 0, j) >= -20100)
step("tiny", "For x below 1e-9", given=[x > 0], states=Sum(j, 1, 3, -log(x) / j) <= 38)
step("long-list", "For more than 100 equal entries", given=[n >= 1], states=Sum(j, 1, n, r(j)) ** 2 <= 100 * Sum(j, 1, n, r(j) ** 2))
step("pole", "At the index 700", given=[n >= 1], states=Sum(j, 1, n, 1 / (j**2 - 490000) ** 2) <= n)
step("quantified", "From T = 54", states=ForAll(T, T >= 1, Sum(t, 1, T, 1 / sqrt(t)) <= 181 * sqrt(T) / 100))
step("valley", "Near x = 300, y = 900", states=Le(Rational(1, 100), (y - 3 * x) ** 2 + (x / 300 - 1) ** 2 + sin(x) ** 2 / 10**6))
step("one-integer", "At n = 4321 alone", states=Sum(j, 1, 2, Abs(3 * n - 12963) * j) >= 1)
cite("cited", "From T = 227", given=[T >= 1], states=H <= 6)
