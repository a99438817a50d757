"""Finite sums and series."""
