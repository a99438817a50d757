"""Appendix C: the Gram matrix of the lag matrix is well conditioned (Lemma 4.4)."""
