"""All the logic that `proved` trusts. Read in this order: terms, notation, sameness, theorems, axioms."""
