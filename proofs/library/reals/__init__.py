"""Real functions: elementary inequalities, calculus, and some classical integrals."""
