"""The source as a density on the uniform law of paths, and as marks drawn after the inputs."""

from ...vocabulary.notation import *

# Any function of the marks, of a path, and of one number.
F, G, f, g = function("F", Y), function("G", Y), function("f", D), function("g", y)
_DRAWN = sources()
_entry = symbols("entry", integer=True)


def with_functions(**functions: Any) -> Instances:
    """The usual sources, with these values for further variables."""
    return Instances(
        [example | functions for example in SOURCES.examples],
        st.builds(lambda drawn: drawn | functions, _DRAWN),
    )


def coins(logits: Any, size: Any) -> Any:
    """Independent marks with these logits."""
    return Product(t, size, Bernoulli(sigma(logits(t))))


def likelihood(logits: Any, labels: Any, size: Any) -> Any:
    """The density of `coins` with respect to fair marks."""
    return exp(Sum(t, 1, size, log(2) - loss(logits(t), labels(t))))


def updated(values: Any, index: Any, value: Any) -> Any:
    """The sequence with one entry replaced, as `peel` and `redraw` write it."""
    return Fn(_entry, If(Eq(_entry, index), value, values(_entry)))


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


def _last_mark_tilted() -> list[Any]:
    """Averaging over the last mark leaves a function of the earlier ones."""
    ends = [updated(Y, T, mark) for mark in (0, 1)]
    averaged = Fn(Y, (1 - sigma(v(T))) * G(ends[0]) + sigma(v(T)) * G(ends[1]))
    fair = Mean(Y, Product(t, T - 1, FAIR), sum(likelihood(v, end, T) * G(end) for end in ends) / 2)
    earlier = likelihood(v, Y, T - 1).args[0]
    exponents = [
        have(
            Eq(likelihood(v, end, T).args[0], earlier + log(2) - loss(v(T), mark)),
            peel(likelihood(v, end, T).args[0]),
            simplify(likelihood(v, end, T - 1).args[0]),
        )
        for mark, end in enumerate(ends)
    ]
    return [
        *map(peel, _tilted(G, T).args),
        have(_tilted(averaged, T - 1), at(averaged)),
        have(
            Eq(fair, _tilted(averaged, T - 1).lhs),
            termwise(Y, *exponents, use(coin_density, x=earlier, z=v(T))),
        ),
    ]


coins_density = step(
    "aux-coins-density",
    "Independent logistic marks have the likelihood as their density with respect to fair marks",
    given=[T >= 0],
    states=_tilted(F, T),
    instances=with_functions(F=Fn(Y, exp(Y(1) + Y(1) * Y(2)) + Y(3))),
    by=lambda: [
        have(
            [ForAll(G, [], _tilted(G, T))],
            induction(
                T,
                0,
                have(
                    ForAll(G, [], _tilted(G, T)),
                    when(T < 1, *map(peel, _tilted(G, T).args)),
                    when(T >= 1, have(_tilted(G, T), *_last_mark_tilted())),
                ),
            ),
        )
    ],
)

_one_mark = Mean(Y, coins(v, T), g(Y(t)))
one_mark = step(
    "aux-one-mark",
    "A function of one of several independent marks has its Bernoulli mean",
    given=[t >= 1, t <= T],
    states=Eq(_one_mark, sigma(v(t)) * g(1) + (1 - sigma(v(t))) * g(0)),
    instances=with_functions(g=Fn(y, exp(y))),
    by=lambda: [redraw(_one_mark, t)],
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
