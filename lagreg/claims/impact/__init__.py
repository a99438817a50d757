"""What becomes of the proofs if a claim is lost, or a condition is dropped."""
