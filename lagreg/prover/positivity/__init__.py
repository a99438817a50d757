"""Inequalities in several variables, as olympiads set them. The kernel checks each certificate at once."""
