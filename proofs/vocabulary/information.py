"""The sources as families of densities, for mixtures and mutual information."""

from ..library.information.densities import family, information, mixture, prior
from .envelopes import on_ray
from .source import source
from .symbols import *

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
