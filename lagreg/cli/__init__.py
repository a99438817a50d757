"""Argument parsing. Commands import their work lazily, so that --help stays quick."""
