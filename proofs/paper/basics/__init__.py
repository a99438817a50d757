"""Facts about sums and independent signs that several proofs need."""
