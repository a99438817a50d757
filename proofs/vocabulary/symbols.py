"""The paper's letters. None carries a sign, so every hypothesis is written where it is needed."""

from ..library.notation import *

T, J, h = symbols("T J h", integer=True)
A, B, alpha, beta = symbols("A B alpha beta", real=True)

# Radii, coefficients, inputs and marks. Y(t) is the mark of round t, which the paper calls Y_{t+1}.
r, theta, U, Y = map(sequence, ["r", "theta", "U", "Y"])

# All that is observed, as one table, and positive densities of it with respect to a base law.
D = function("D", i, j)
P, Q = function("P", D), function("Q", D)
base = law("base", D)
