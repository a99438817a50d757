"""Decides real inequalities and finds counterexamples. Knows nothing of the paper."""
