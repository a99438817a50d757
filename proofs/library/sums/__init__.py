"""Finite sums."""
