"""The source as a density on the uniform law of paths, and as marks drawn after the inputs."""

from .notation import *
from ..library.probability.notation import updated

F, f = function("F", Y), function("f", D)  # any function of the marks, and of a path
_DRAWN = sources()


def with_functions(**functions: Any) -> Instances:
    """The usual sources, with these values for further variables."""
    examples = [example | functions for example in SOURCES.examples]
    return Instances(examples, st.builds(lambda drawn: drawn | functions, _DRAWN))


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


def _tilted(test: Any, size: Any) -> Any:
    fair = Mean(Y, Product(t, size, FAIR), likelihood(v, Y, size) * test(Y))
    return Eq(fair, Mean(Y, coins(v, size), test(Y)))


def _last_mark() -> list[Any]:
    """Averaging over the last mark leaves a function of the earlier ones."""
    drawn = updated(Y, T, y)
    shorter = _tilted(averaged := Fn(Y, Mean(y, Bernoulli(sigma(v(T))), F(drawn))), T - 1)
    fair = Mean(Y, Product(t, T - 1, FAIR), Mean(y, FAIR, likelihood(v, drawn, T) * F(drawn)))
    earlier, pointwise = likelihood(v, Y, T - 1).args[0], []
    for mark in (0, 1):
        whole, fewer = (likelihood(v, updated(Y, T, mark), size).args[0] for size in (T, T - 1))
        pointwise.append(have(Eq(whole, earlier + log(2) - loss(v(T), mark)), peel(whole), simplify(fewer)))
    last = use(coin_density, x=earlier, z=v(T))
    return [have(shorter, at(averaged)), have(Eq(fair, shorter.lhs), termwise(Y, *pointwise, last))]


coins_density = step(
    "aux-coins-density",
    "Independent logistic marks have the likelihood as their density with respect to fair marks",
    given=[T >= 0],
    states=_tilted(F, T),
    instances=with_functions(F=Fn(Y, exp(Y(1) + Y(1) * Y(2)) + Y(3))),
    by=lambda: [
        induction(T, 0, *map(peel, _tilted(F, T).args), when(T >= 1, *_last_mark()), generalising=[F])
    ],
)
source_mean = step(
    "aux-source-mean",
    "A mean under the density of the source is a mean over the inputs, and then over the marks",
    given=[T >= 0],
    states=Eq(
        Mean(D, fair_paths(T), source(theta, T)(D) * f(D)),
        Mean(U, signs(T), Mean(Y, mark_law(theta, U, T), f(path(U, Y)))),
    ),
    instances=with_functions(f=Fn(D, exp(D(0, 1) * D(1, 2)) + D(1, 1))),
    by=lambda: [
        unfold(fair_paths, source, mark_law, inputs, marks, path),
        termwise(U, use(coins_density, v=Fn(t, logit(theta, U, t)), F=Fn(Y, f(path(U, Y))))),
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
