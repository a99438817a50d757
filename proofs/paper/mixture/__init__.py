"""The Bayes mixture: Theorem 4.1, Lemmas B.1 and D.1, and the upper half of (65)."""
