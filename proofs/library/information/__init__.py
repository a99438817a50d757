"""Relative entropy, mutual information and differential entropy."""
