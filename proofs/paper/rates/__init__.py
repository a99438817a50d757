"""Corollaries 4.6 to 4.9 and Appendix E: the rates of the three canonical envelopes."""
