"""The static site that `lagreg report` writes."""
