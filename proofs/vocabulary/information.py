"""Bayes mixtures, and the mutual information of a parameter with the data."""

from .envelopes import on_ray
from .regret import kl
from .source import source
from .symbols import *

# A law of the coefficients, and the density of the data D under the coefficients theta.
prior = law("prior", theta)
family = function("family", theta, D)

mixture = define(
    "def-mixture",
    "The density of the data when the parameter is drawn from the prior",
    "mixture",
    (prior, family),
    Fn(D, Mean(v, prior, family(v, D))),
)
information = define(
    "def-information",
    "Mutual information of a parameter drawn from the prior with the data",
    "information",
    (prior, family, base),
    Mean(theta, prior, kl(base, Fn(D, family(theta, D)), mixture(prior, family))),
    latex=r"I\left({0}; {1}\right)",
)
lagged = define(
    "def-lagged-family",
    "The sources over T rounds, as one family of densities",
    "lagged",
    (T,),
    Fn((theta, D), source(theta, T)(D)),
    latex=r"P_{{\cdot, {0}}}",
)
along_ray = define(
    "def-ray-family",
    "The sources of the ray over T rounds. The amplitude is the first entry of the parameter",
    "along_ray",
    (r, T),
    Fn((theta, D), source(on_ray(theta(1), r), T)(D)),
    latex=r"P_{{\cdot\,{0}, {1}}}",
)
