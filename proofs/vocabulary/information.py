"""The sources as families of densities, and what is asked of a family on finitely many outcomes."""

from ..library.information.densities import DENSITIES, family, information, kl, member, mixture, prior
from .envelopes import on_ray
from .source import fair_paths, source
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


def has_mixture(members: Any = family) -> Any:
    return ForAll(D, [], Integrable(theta, prior, members(theta, D)))


def has_information(members: Any = family, data: Any = base) -> list[Any]:
    """The mixture and the mutual information exist."""
    divergence = kl(data, Fn(D, members(theta, D)), mixture(prior, members))
    return [has_mixture(members), Integrable(theta, prior, divergence)]


FINITE_DATA = FiniteSupport(base)
INFORMATIVE = [FINITE_DATA, *has_information()]


def two_points(*examples: dict[str, Any], **terms: Any) -> Instances:
    """Lagged sources under a prior with mass 1 − p on all coefficients a, and p on all coefficients b.

    P and Q are the sources with all coefficients y and z, and `terms` gives further variables.
    """
    usual = {"base": fair_paths(T), "family": lagged(T), "P": source(Fn(j, y), T), "Q": source(Fn(j, z), T)}
    usual |= {"prior": Bind(x, Bernoulli(p), Point(Fn(j, a + x * (b - a))))}
    usual |= {"T": 1, "p": "1/3", "a": -1, "b": 2, "y": "3/2", "z": "1/4", "s": "3/4", **terms}
    drawn = {name: rationals(-3, 3, 60) for name in "abyz"}
    drawn |= {"p": rationals("1/20", "19/20", 18), "s": rationals(0, 1, 10)}
    listed = [usual | change for change in ({}, {"T": 2}, *examples)]
    return Instances(listed, st.fixed_dictionaries(drawn).map(usual.__or__))
