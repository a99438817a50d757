"""The error that bad input raises."""


class InputError(ValueError):
    """Input that breaks a rule. The message names the value and the rule."""
