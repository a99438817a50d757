"""The source as a density on the uniform law of paths, and as marks drawn after the inputs."""

from .notation import *
from ..library.probability.notation import within

_F, _f = function("F", Y), function("f", D)  # any function of the marks, and of a path


def coins(logits: Any, size: Any) -> Any:
    """Independent marks with these logits."""
    return Product(t, size, Bernoulli(sigma(logits(t))))


def likelihood(logits: Any, labels: Any, size: Any) -> Any:
    """The density of `coins` with respect to fair marks."""
    return exp(Sum(t, 1, size, log(2) - loss(logits(t), labels(t))))


coin_density = step(
    "aux-coin-density",
    "The exponential of minus the log loss is the probability of the mark",
    states=[
        Eq(exp(x + log(2) - loss(z, 1)), 2 * sigma(z) * exp(x)),
        Eq(exp(x + log(2) - loss(z, 0)), 2 * (1 - sigma(z)) * exp(x)),
    ],
    by=lambda: [unfold(loss, psi, sigma)],
)


def _one_more(mark: int) -> Any:
    whole, fewer = (likelihood(u, updated(Y, T + 1, mark), size).args[0] for size in (T + 1, T))
    same = have(Eq(fewer, _earlier.args[0]), termwise(t))
    return have(Eq(whole, _earlier.args[0] + log(2) - loss(u(T + 1), mark)), peel(whole), same)


_earlier, _longer = likelihood(v, Y, T), [likelihood(u, updated(Y, T + 1, mark), T + 1) for mark in (0, 1)]
last_mark = step(
    "aux-last-mark",
    "One more mark multiplies the likelihood by twice its probability",
    given=[T >= 0, ForAll(t, within(t, T), Eq(u(t), v(t)))],
    states=[Eq(_longer[1], 2 * sigma(u(T + 1)) * _earlier), Eq(sum(_longer), 2 * _earlier)],
    instances=sources_with(u=v, Y=[1, 0, 1]),
    by=lambda: [_one_more(0), _one_more(1), use(coin_density, x=_earlier.args[0], z=u(T + 1))],
)


def _sides(test: Any, size: Any) -> list[Any]:
    return [
        Mean(Y, Product(t, size, FAIR), likelihood(v, Y, size) * test(Y)),
        Mean(Y, coins(v, size), test(Y)),
    ]


_drawn = updated(Y, T, y)
_averaged = Fn(Y, Mean(y, Bernoulli(sigma(v(T))), _F(_drawn)))
_peeled = Mean(Y, Product(t, T - 1, FAIR), Mean(y, FAIR, likelihood(v, _drawn, T) * _F(_drawn)))
_STEP = have(Eq(_peeled, _sides(_averaged, T - 1)[0]), termwise(Y, use(last_mark, u=v, T=T - 1)))
coins_density = step(
    "aux-coins-density",
    "Independent logistic marks have the likelihood as their density with respect to fair marks",
    given=[T >= 0],
    states=Eq(*_sides(_F, T)),
    instances=sources_with(F=Fn(Y, exp(Y(1) + Y(1) * Y(2)) + Y(3))),
    by=lambda: [
        induction(T, 0, *map(peel, _sides(_F, T)), when(T >= 1, _STEP), at(_averaged), generalising=[_F])
    ],
)
source_mean = step(
    "aux-source-mean",
    "A mean under the density of the source is a mean over the inputs, and then over the marks",
    given=[T >= 0],
    states=Eq(
        Mean(D, fair_paths(T), source(theta, T)(D) * _f(D)),
        Mean(U, signs(T), Mean(Y, mark_law(theta, U, T), _f(path(U, Y)))),
    ),
    instances=sources_with(f=Fn(D, exp(D(0, 1) * D(1, 2)) + D(1, 1))),
    by=lambda: [
        unfold(fair_paths, source, mark_law, inputs, marks, path),
        termwise(U, use(coins_density, v=Fn(t, logit(theta, U, t)), F=Fn(Y, _f(path(U, Y))))),
    ],
)
source_density = step(
    "aux-source-density",
    "The source is a positive probability density",
    given=[T >= 0],
    states=density(fair_paths(T), source(theta, T)),
    instances=SOURCES,
    by=lambda: [unfold(density), use(source_mean, f=Fn(D, 1))],
)
