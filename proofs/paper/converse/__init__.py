"""The converse: Lemma D.2, and Theorems 4.3 and 4.5."""
