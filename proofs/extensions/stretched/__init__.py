"""The rates for radii A exp(−αj^β)."""
