"""Terms, their normal form, and the decision procedure beneath the inference rules."""
