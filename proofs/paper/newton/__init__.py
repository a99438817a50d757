"""Section 5 and Appendix F: online Newton, aggregation and filter banks."""
