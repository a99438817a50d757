"""Claims, inference rules and verdicts. Knows nothing of the paper."""
