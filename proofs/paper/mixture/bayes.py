"""Lemma B.1 for the Bayes mixture, and its consistency from one horizon to the next."""

from .notation import *
from ...vocabulary.likelihood import last_mark, source_density
from .variational import charged, variational_lemma

coefficient = letter(function("coefficient", v, j), r"\vartheta")  # of lag j, under the parameter v
_source = source(Fn(j, coefficient(v, j)), T)
_SETTING = {"prior": box_prior(r, n), "family": Fn((v, D), _source(D)), "base": fair_paths(T)}
_mixed, _divergence = mixture(_SETTING["prior"], _SETTING["family"]), regret(theta, _source)


def are_densities(members: Any) -> Any:
    return have(ForAll(v, [], density(fair_paths(T), members)), use(source_density, theta=members.args[0]))


def mixes(prior: Any, members: Any) -> list[Any]:
    """The mixture of the sources `members`, which are written in v, is a density."""
    family = Fn((v, D), members(D))
    return [are_densities(members), use(mixtures.is_density, prior=prior, family=family, base=fair_paths(T))]


_f, _cost = DENSITY, box_kl(r, lows, highs, n)
_bodies = charged(_divergence, _f), charged(log(_f), _f), _f * _divergence, _f
_approximation, _localisation, _average, _mass = (Mean(v, box_prior(r, n), body) for body in _bodies)
box_variational = step(
    "aux-box-variational",
    "Lemma B.1 for sources whose parameter is uniform on a box, and ρ uniform on a smaller one",
    given=[T >= 0, n >= 0, FITS, Continuous(coefficient)],
    states=regret(theta, _mixed) <= Mean(v, RHO, _divergence) + _cost,
    instances=boxes(T=1, theta=["1/2"], coefficient=Fn((v, j), v(j) / 2)),
    by=lambda: [
        *(use(box_reweighting, F=Fn(v, test)) for test in (1, _divergence)),
        use(box_cost, v=r),
        use(source_density),
        are_densities(_source),
        unfold(density, probability, dominated),
        use(variational_lemma, P=source(theta, T), f=Fn(v, _f), **_SETTING),
        have(Eq(_approximation + _localisation, _average + _cost * _mass), termwise(v, use(box_cost))),
    ],
)


def average_divergence(starts: Any, ends: Any) -> Any:
    return Mean(v, uniform_on(starts, ends, T), regret(theta, source(v, T)))


def by_lemma_b1(starts: Any, ends: Any) -> Any:
    return have(
        bayes_regret(r, theta, T) <= average_divergence(starts, ends) + box_kl(r, starts, ends, T),
        unfold(bayes_regret, bayes, lagged),
        use(box_variational, lows=starts, highs=ends, n=T, coefficient=Fn((v, j), v(j))),
    )


_drawn, _seen = updated(v, T + 1, x), updated(U, T + 1, z)
_CONTINUED = [path(_seen, updated(Y, T + 1, mark)) for mark in (0, 1)]


def _marginalise() -> list[Any]:
    """Averaging over the last mark gives the shorter source, whatever the last input and coefficient are."""
    last, longer, shorter = Uniform(-r(T + 1), r(T + 1)), logit(_drawn, _seen, t), logit(v, U, t)
    peeled = [Mean(v, box_prior(r, T), Mean(x, last, source(_drawn, T + 1)(each))) for each in _CONTINUED]
    pointwise = use(last_mark, u=Fn(t, longer), v=Fn(t, shorter)), unfold(source, inputs, marks, path)
    return [
        unfold(bayes, mixture, lagged),
        *(peel(Mean(v, box_prior(r, T + 1), source(v, T + 1)(each))) for each in _CONTINUED),
        have(Eq(sum(peeled) / 2, bayes(r, T)(path(U, Y))), termwise((v, x), *pointwise)),
    ]


_SIZES = (1, ["1/2", "1/4"], -1), (1, [1], 1), (2, ["1/2"], 1)
anytime = step(
    "step-4.1-anytime",
    "The mixture for T rounds is the marginal of that for T + 1, so one predictor serves every horizon",
    given=[T >= 0, has_radii(T + 1)],
    states=Eq(Mean(y, FAIR, bayes(r, T + 1)(path(_seen, updated(Y, T + 1, y)))), bayes(r, T)(path(U, Y))),
    instances=Instances([{"T": T, "r": r, "U": [1, -1], "Y": [1, 0], "z": z} for T, r, z in _SIZES]),
    note="It holds for each value z of the last input, and so also on average over it.",
    by=_marginalise,
)
