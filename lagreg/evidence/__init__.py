"""Statements evaluated on instances."""
