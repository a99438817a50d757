"""The paper's letters. None carries a sign, so every hypothesis is written where it is needed."""

from sympy import symbols

from lagreg.language import function, law, sequence

T, N, J, h, t, i, j, k, m, n = symbols("T N J h t i j k m n", integer=True)
A, B, alpha, s, a, b, c, p, x, y, z = symbols("A B alpha s a b c p x y z", real=True)

# Radii, coefficients, inputs and marks. Y(t) is the mark of round t, which the paper calls Y_{t+1}.
r, theta, v, U, Y = map(sequence, ["r", "theta", "v", "U", "Y"])

# All that is observed, as one table, and positive densities of it with respect to a base law.
D = function("D", i, j)
P, Q = function("P", D), function("Q", D)
base = law("base", D)
