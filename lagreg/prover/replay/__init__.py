"""Turns what the search has planned into theorems of the kernel."""
