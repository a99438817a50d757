"""The rules that proofs are written in. They only propose: each builds steps of the kernel."""
