"""General mathematics, by subject. It knows nothing of the paper."""
