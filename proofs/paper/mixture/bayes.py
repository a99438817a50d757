"""Lemma B.1 for the Bayes mixture, and its consistency from one horizon to the next."""

from .notation import *
from ...vocabulary.likelihood import coin_density, source_density, updated
from .variational import charged, variational_lemma

coefficient = function("coefficient", v, j)  # of lag j, under the parameter v
_IDENTITY = Fn((v, j), v(j))  # on the box, the parameter is the coefficients themselves

_source = source(Fn(j, coefficient(v, j)), T)
_SETTING = {"prior": box_prior(r, n), "family": Fn((v, D), _source(D)), "base": fair_paths(T)}
_mixed, _divergence = mixture(_SETTING["prior"], _SETTING["family"]), regret(theta, _source)
_SOURCES = boxes(T=1, theta=["1/2"], coefficient=Fn((v, j), v(j) / 2))


def _are_densities() -> Any:
    return have(ForAll(v, [], density(fair_paths(T), _source)), use(source_density, theta=_source.args[0]))


box_mixture_density = step(
    "aux-box-mixture-density",
    "A uniform mixture of sources is a density",
    given=[T >= 0, has_radii(n), Continuous(coefficient)],
    states=density(fair_paths(T), _mixed),
    instances=_SOURCES,
    by=lambda: [_are_densities(), use(mixtures.is_density, **_SETTING)],
)

_f, _cost = DENSITY, box_kl(r, lows, highs, n)
_bodies = charged(_divergence, _f), charged(log(_f), _f), _f * _divergence, _f
_approximation, _localisation, _average, _mass = (Mean(v, box_prior(r, n), body) for body in _bodies)
box_variational = step(
    "aux-box-variational",
    "Lemma B.1 for sources whose parameter is uniform on a box, and ρ uniform on a smaller one",
    given=[T >= 0, n >= 0, FITS, Continuous(coefficient)],
    states=regret(theta, _mixed) <= Mean(v, RHO, _divergence) + _cost,
    instances=_SOURCES,
    by=lambda: [
        *(use(box_reweighting, F=Fn(v, test)) for test in (1, _divergence)),
        use(box_cost, v=r),
        use(source_density),
        _are_densities(),
        unfold(density, probability, dominated),
        use(variational_lemma, P=source(theta, T), f=Fn(v, _f), **_SETTING),
        have(Eq(_approximation + _localisation, _average + _cost * _mass), termwise(v, use(box_cost))),
    ],
)


def is_density() -> Any:
    mixed = use(box_mixture_density, n=T, coefficient=_IDENTITY)
    return have(density(fair_paths(T), bayes(r, T)), unfold(bayes, lagged), mixed)


def average_divergence(starts: Any, ends: Any) -> Any:
    return Mean(v, uniform_on(starts, ends, T), regret(theta, source(v, T)))


def by_lemma_b1(starts: Any, ends: Any) -> Any:
    return have(
        bayes_regret(r, theta, T) <= average_divergence(starts, ends) + box_kl(r, starts, ends, T),
        unfold(bayes_regret, bayes, lagged),
        use(box_variational, lows=starts, highs=ends, n=T, coefficient=_IDENTITY),
    )


def _longer(parameter: Any, mark: Any) -> Any:
    """The source over T + 1 rounds, on the path continued by the input z and this mark."""
    return source(parameter, T + 1)(path(updated(U, T + 1, z), updated(Y, T + 1, mark)))


_drawn, _seen = updated(v, T + 1, x), updated(U, T + 1, z)


def _drop_last_round(mark: int) -> list[Any]:
    earlier = Sum(t, 1, T, log(2) - loss(logit(v, U, t), Y(t)))
    term = log(2) - loss(logit(_drawn, _seen, t), updated(Y, T + 1, mark)(t))
    return [
        have(Eq(Sum(t, 1, T, term), earlier), unfold(logit), simplify()),
        have(
            Eq(Sum(t, 1, T + 1, term), earlier + log(2) - loss(logit(_drawn, _seen, T + 1), mark)),
            peel(Sum(t, 1, T + 1, term)),
        ),
        use(coin_density, x=earlier, z=logit(_drawn, _seen, T + 1)),
    ]


def _marginalise() -> list[Any]:
    """Averaging over the last mark gives the shorter source, whatever the last input and coefficient are."""
    last = Uniform(-r(T + 1), r(T + 1))
    peeled = [Mean(v, box_prior(r, T), Mean(x, last, _longer(_drawn, mark))) for mark in (0, 1)]
    pointwise = unfold(source, inputs, marks, path), *_drop_last_round(0), *_drop_last_round(1)
    return [
        unfold(bayes, mixture, lagged),
        *(peel(Mean(v, box_prior(r, T + 1), _longer(v, mark))) for mark in (0, 1)),
        have(Eq(sum(peeled) / 2, bayes(r, T)(path(U, Y))), termwise((v, x), *pointwise)),
    ]


_CONTINUED = [
    {"T": T, "r": radii, "U": [1, -1], "Y": [1, 0], "z": z}
    for T, radii in ((1, ["1/2", "1/4"]), (1, [1]), (2, ["1/2"]))
    for z in (-1, 1)
]
anytime = step(
    "step-4.1-anytime",
    "The mixture for T rounds is the marginal of that for T + 1, so one predictor serves every horizon",
    given=[T >= 0, has_radii(T + 1)],
    states=Eq(Mean(y, FAIR, bayes(r, T + 1)(path(_seen, updated(Y, T + 1, y)))), bayes(r, T)(path(U, Y))),
    instances=Instances(_CONTINUED),
    note="It holds for each value z of the last input, and so also on average over it.",
    by=_marginalise,
)
