"""Normal forms, and the rules by which a proof is planned. It imports nothing from the search."""
