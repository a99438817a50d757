"""Convex functions and sets, and their minimisers."""
