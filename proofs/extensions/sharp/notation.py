"""The terms of the rates and of the window losses, and the formulas whose constants are held to be best."""

from lagreg.model import closed_forms, rates
from lagreg.model.constants import KL_UPPER, kl_lower

from ...paper.memory.losses import bias, distortion, tail_energy
from ...paper.rates.notation import *

LESS, MORE = Rational(99, 100), Rational(101, 100)  # what a false twin does to a best constant

lag_share = step(
    "aux-lag-share",
    "By concavity, lag j keeps the share 1 − (j − 1)/T of the term that it would have with all T rounds",
    given=[T >= 1, Le(p, 1 - (j - 1) / T), Eq(y, T * r(j) ** 2), p <= 1],
    states=Le(p * log(1 + y), log(1 + scale(r, T, j))),
    instances=grid(r=([2, 1],), T=(6,), j=(2, 1), p=("1/2",), y=(T * r(j) ** 2,)),
    by=lambda: [
        have([Le(0, y), Le(0, scale(r, T, j)), Le(p * y, scale(r, T, j))], unfold(scale, rounds)),
        when(p >= 0, have(Le(p * log(1 + y), log(1 + p * y)), because(y >= 0, p >= 0, p <= 1))),
    ],
)
