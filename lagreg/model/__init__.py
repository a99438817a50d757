"""The lagged logistic source and the quantities that the paper defines on it."""
