"""Statements in the paper's notation, and lines of them for a terminal, LaTeX, Markdown and HTML."""
