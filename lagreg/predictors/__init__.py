"""Sequential predictors of the next mark."""
