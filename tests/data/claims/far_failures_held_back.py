# FALSE or undefined, each of them. These were not looked at while the hunt was tuned.
from sympy import Rational, exp, log, sin, sqrt, symbols, tanh
from lagreg.language import *

T, t, n, j, k, m = symbols("T t n j k m", integer=True)
x, y, a, s = symbols("x y a s", real=True)
r = sequence("r")
step("basel", "From T near 30000", given=[T >= 1], states=Sum(t, 1, T, 1 / t**2) <= Rational(16449, 10000))
step("stirling", "From n near 1100", given=[n >= 1], states=Sum(j, 1, n, log(j)) <= n * log(n) - n + Rational(442, 100))
step("log-squared", "From T near 400", given=[T >= 2], states=Sum(t, 1, T, log(t) / t) <= 3 * log(T))
step("overtaken", "From T near 3000, after a growing slack", given=[T >= 1], states=Sum(t, 1, T, 1 + t**2 / 10**6) <= 3 * T + 60 * sqrt(T))
step("hump", "For T from 2600 to 2900 or so", given=[T >= 1], states=Sum(t, 1, T, (1 - t / 2750) / 1000) <= Rational(137, 100))
step("power-sum", "For s near 1 and T large", given=[s > 1, T >= 1], states=Sum(t, 1, T, t ** (-s)) <= 8)
step("two-sizes", "n above 200 m, m at least 5", given=[m >= 5, n >= m], states=Sum(j, m, n, 1 / j) <= Rational(11, 2))
step("double-sum", "From n near 120", given=[n >= 1], states=Sum(j, 1, n, Sum(k, 1, j, 1 / (j * k))) <= 15)
step("resonance", "Near x = 0.00123", given=[x > 0], states=Sum(j, 1, 2, j / (1 + (x * 10**5 - 123) ** 2)) <= Rational(29, 10))
step("negative-window", "Near x = -5000", states=Le(tanh((x / 5000 + 1) ** 2) + sin(x) ** 2 / 10**9, 2) & Le(Rational(1, 10**6), tanh((x / 5000 + 1) ** 2) + sin(x) ** 2 / 10**9))
step("shifted-pole", "At j = 1250", given=[n >= 1], states=Sum(j, 1, n, sin(j) / (2 * j - 2500)) <= n)
step("log-domain", "From n = 900", given=[n >= 1], states=Sum(j, 1, n, log(30 - sqrt(j))) <= 4 * n)
step("hardy", "For r(j) = 1/j, n from 64", given=[n >= 1], states=Sum(k, 1, n, (Sum(j, 1, k, r(j)) / k) ** 2) <= Rational(5, 2) * Sum(j, 1, n, r(j) ** 2))
step("large-entry", "For an entry above 1000", given=[n >= 1], states=Sum(j, 1, n, r(j) ** 2) <= 1000 * Sum(j, 1, n, Abs(r(j))))
step("ridge", "Near x y = 7000 with x near 20", given=[x > 0, y > 0], states=Sum(j, 1, 2, j * exp(-(log(x * y / 7000)) ** 2 * 50 - log(x / 20) ** 2)) <= Rational(29, 10))
step("coin", "For T above 400 or so", given=[T >= 1, a > 0, a < 1], states=Sum(t, 1, T, Mean(x, Bernoulli(a), (x - a) ** 2) / sqrt(t)) <= 10)
