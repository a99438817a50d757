"""Means, variances, independence and concentration."""
