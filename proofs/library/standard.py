"""The inequalities that are tried on a user's step which gives no proof."""

from .convexity import totals
from .sums import identities, integrals

STANDARD = [*totals.cauchy_schwarz, *totals.log_sum, identities.triangle, integrals.integral_test]
