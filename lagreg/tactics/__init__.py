"""The inference rules: the only ways in which a proof gains a fact."""
