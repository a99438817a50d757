"""Certificates translated for Coq, and the meaning of the kernel there."""
