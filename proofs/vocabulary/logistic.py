"""The Bernoulli logistic family."""

from .symbols import *

sigma = define(
    "def-sigmoid", "The logistic function", "sigma", (z,), 1 / (1 + exp(-z)), latex=r"\sigma\left({0}\right)"
)
psi = define(
    "def-softplus", "The log partition function", "psi", (z,), log(1 + exp(z)), latex=r"\psi\left({0}\right)"
)
loss = define(
    "def-loss",
    "Log loss of the logit z on the label y",
    "loss",
    (z, y),
    psi(z) - y * z,
    latex=r"\ell\left({all}\right)",
)
coin_kl = define(
    "def-coin-kl",
    "Relative entropy of two Bernoulli laws",
    "kl",
    (a, b),
    a * log(a / b) + (1 - a) * log((1 - a) / (1 - b)),
    latex=r"\operatorname{{kl}}\left({0} \,\middle\|\, {1}\right)",
)
