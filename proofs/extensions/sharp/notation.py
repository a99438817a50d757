"""The terms of the rates and of the window losses, and the formulas whose constants are held to be best."""

from lagreg.model import closed_forms, rates
from lagreg.model.constants import KL_UPPER, kl_lower, sharp_distortion_lower

from ...paper.memory.losses import bias, distortion, tail_energy
from ...paper.rates.notation import *

LESS, MORE = Rational(99, 100), Rational(101, 100)  # what a false twin does to a best constant
