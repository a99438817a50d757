"""The inequalities that are tried on a user's step which gives no proof."""

from .convexity import totals

STANDARD = [*totals.cauchy_schwarz, *totals.log_sum]
