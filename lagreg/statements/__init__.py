"""Statements: from SymPy to terms, what they need in order to be defined, and back to text and LaTeX."""
