"""The paper as data: its definitions, steps and results."""
