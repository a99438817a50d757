"""Threads, processes, signals and the compiler's cache."""
