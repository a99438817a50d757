"""The letters of Theorem 4.3, and the box K_J of (36)."""

from ...vocabulary.notation import *
from ...library.information.subdensities import half_box

B0, mu, tau, delta = symbols("B0 mu tau delta", real=True)

w, eta = sequence("w"), sequence("eta")  # a direction, and logits

# A design is one table W that holds the offsets and the matrix. It prints as the paper's Z.
W = letter(function("W", i, j), "Z")
design = letter(law("design", W), "P_{Z}")
estimator = letter(function("estimator", D, j), r"\widehat{\Theta}")
f = function("f", Y)  # any function of the labels

in_half_box = define(
    "eq-36",
    "The first J coordinates lie in the box of half the radii",
    "in_half_box",
    (v, r, J),
    ForAll(j, [j >= 1, j <= J], Le(Abs(v(j)), r(j) / 2)),
    latex=r"{0} \in K_{{{2}}}",
)
diameter = define(
    "eq-36-diameter",
    "The squared diameter of that box",
    "diameter",
    (r, J),
    Sum(j, 1, J, r(j) ** 2),
    latex=r"\Delta_{{{1}}}^2",
)
PRIOR = half_box(r, J)
POSITIVE_RADII = ForAll(j, [j >= 1, j <= J], r(j) > 0)
