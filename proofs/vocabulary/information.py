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

FINITE_DATA = FiniteSupport(base)


def has_mixture(members: Any = family) -> Any:
    return ForAll(D, [], Integrable(theta, prior, members(theta, D)))


def has_information(members: Any = family, data: Any = base) -> list[Any]:
    """The mixture and the mutual information exist."""
    divergence = kl(data, Fn(D, members(theta, D)), mixture(prior, members))
    return [has_mixture(members), Integrable(theta, prior, divergence)]


MIXABLE, INFORMATIVE = [FINITE_DATA, has_mixture()], [FINITE_DATA, *has_information()]


def two_points(*examples: dict[str, Any], **terms: Any) -> Instances:
    """Lagged sources under a prior with mass 1 − p on all coefficients a, and p on all coefficients b.

    P and Q are the sources with all coefficients y and z, and `terms` gives further variables.
    """
    terms = {
        "base": fair_paths(T),
        "family": lagged(T),
        "prior": Bind(x, Bernoulli(p), Point(Fn(j, a + x * (b - a)))),
        "P": source(Fn(j, y), T),
        "Q": source(Fn(j, z), T),
        **terms,
    }
    usual = {"T": 1, "p": "1/3", "a": -1, "b": 2, "y": "3/2", "z": "1/4", "s": "3/4", **terms}
    drawn = {name: rationals(-3, 3, 60) for name in "abyz"}
    drawn |= {"p": rationals("1/20", "19/20", 18), "s": rationals(0, 1, 10)}
    return Instances(
        [{**usual, **change} for change in ({}, {"T": 2}, *examples)],
        st.fixed_dictionaries(drawn).map(lambda values: {**usual, **values}),
    )


def tilted(mean: Any) -> Any:
    """The density of paths whose first mark, as a sign, has this mean. At ±1 it vanishes on half of them."""
    return Fn(D, 1 + mean * (2 * D(1, 1) - 1))


TILTED = Fn((theta, D), tilted(theta(1))(D))
# The same densities, of a first entry that is uniform on [0, 1] under the base law.
CONTINUUM = {"base": Bind(x, Uniform(0, 1), Point(Fn((i, j), x))), "family": TILTED, "a": "-1/4", "b": "1/3"}
