"""Gibbs' inequality, and the mixture of a family of densities."""

from ...vocabulary.notation import *


def member(parameter: Any) -> Any:
    """One density of the family."""
    return Fn(D, family(parameter, D))


FINITE_DATA = FiniteSupport(base)
DENSITIES = ForAll(theta, Support(prior, theta), density(base, member(theta)))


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


TWO_POINTS = two_points()

log_of_ratio = step(
    "aux-log-of-ratio",
    "The logarithm of a ratio, and the tangent bound on it",
    given=[x > 0, y > 0],
    states=[Eq(log(x / y), log(x) - log(y)), x - y <= x * log(x / y)],
)

gibbs = step(
    "aux-gibbs",
    "Gibbs' inequality: relative entropy is not negative",
    given=[density(base, P), density(base, Q), FINITE_DATA],
    states=Le(0, kl(base, P, Q)),
    instances=TWO_POINTS,
    by=lambda: [
        unfold(density, kl),
        have(
            Mean(D, base, P(D)) - Mean(D, base, Q(D)) <= kl(base, P, Q),
            termwise(D, use(log_of_ratio, x=P(D), y=Q(D))),
        ),
    ],
)

_mass = Mean(D, base, Mean(v, prior, family(v, D)))
mixture_is_density = step(
    "aux-mixture-is-density",
    "A mixture of densities is a density",
    given=[DENSITIES, *MIXABLE],
    states=density(base, mixture(prior, family)),
    instances=TWO_POINTS,
    by=lambda: [
        unfold(density, mixture),
        have(ForAll(D, [], Lt(0, Mean(v, prior, family(v, D)))), termwise(v)),
        swap(_mass),
        have(Eq(Mean(v, prior, Mean(D, base, family(v, D))), 1), termwise(v)),
    ],
)
