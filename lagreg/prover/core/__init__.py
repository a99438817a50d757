"""The trusted part of the prover. It imports nothing from the search."""
