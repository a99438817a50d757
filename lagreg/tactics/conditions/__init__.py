"""Side conditions, shown with no hint: that a term is defined, or that a mean exists."""
