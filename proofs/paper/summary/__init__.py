"""What the abstract, the introduction, Table 1 and the conclusion say of the results."""
