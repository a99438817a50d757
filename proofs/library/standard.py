"""The inequalities that are tried on a user's step which gives no proof."""

from .convexity import totals
from .probability import hoeffding, moments, weights
from .sums import identities, integrals

# The first that gives the goal is taken, and these two also show that a variance exists.
STANDARD = [moments.numbers.chebyshev, moments.numbers.variance, *totals.cauchy_schwarz, *totals.log_sum]
STANDARD += [identities.triangle, integrals.integral_test, hoeffding.lemma, hoeffding.centred]
STANDARD += [hoeffding.uncentred, hoeffding.of_one_law, weights.hoeffding]
