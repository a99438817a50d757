"""The paper's own claims and proofs, a folder for each appendix, and the findings."""
