"""Exact and certified arithmetic. Knows nothing of the paper."""
