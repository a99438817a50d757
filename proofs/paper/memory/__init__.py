"""Section 3 and Appendix A: regret as redundancy, the KL geometry, and the cost of a short memory."""
