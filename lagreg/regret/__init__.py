"""Exact, simulated and minimax regret."""
