"""Chooses which rule to try. A fault here can lose a proof, but cannot make one."""
