"""Appendices G.2 and G.3: the regret of the ray, and Theorem 4.10."""
