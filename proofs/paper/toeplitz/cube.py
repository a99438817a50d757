"""Points of the cube of signs, and the uniform law on it."""

from ...vocabulary.notation import *

W = sequence("W")
f = function("f", U)

# With weights of distinct sizes it tells all points of the cube apart.
PROBE = Fn(U, 1 / (1 + (1 + Sum(i, 1, 6, v(i) * U(i))) ** 2))
WEIGHTS = {"f": PROBE, "v": [1, "1/2", "1/4", "1/8", "1/16", "1/32"]}
