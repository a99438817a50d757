"""Vectors, and positive definite matrices."""
