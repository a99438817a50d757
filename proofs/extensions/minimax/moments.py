"""Second and fourth moments of sums of independent signs, and of independent marks."""

from .notation import *

SEQUENCES = varied(
    {"T": 3, "k": 3, "t": 2, "j": 2, "a": "1/3", "b": "-2", "x": 2, "f": [1, "1/2", -2], "g": ["1/3", 2, 1]}
    | {
        "theta": ["1/2", "1/3", "-1/5"],
        "v": ["1/4", "-1/2", "1/7"],
        "U": [1, -1, -1],
        "logits": [1, "-1/2", 3],
    }
    | {"phi": Fn((x, y), x**4 + x * y + y**3)},
    {"k": 1, "t": 3, "j": 1},
    {"T": 2, "k": 2, "f": [3, 1], "theta": [2, 1]},
    {"T": 1, "k": 1, "t": 1, "j": 1},
)

cauchy_schwarz = step(
    "aux-minimax-cauchy",
    "The Cauchy–Schwarz inequality for finite sums",
    given=[k >= 0],
    states=inner(f, g, k) ** 2 <= inner(f, f, k) * inner(g, g, k),
    instances=SEQUENCES,
    by=lambda: [
        have(Le(0, Sum(i, 1, k, Sum(j, 1, k, (f(i) * g(j) - f(j) * g(i)) ** 2)))),
        expand(Sum(i, 1, k, Sum(j, 1, k, (f(i) * g(j) - f(j) * g(i)) ** 2))),
    ],
)

last_term = step(
    "aux-minimax-last-term",
    "Setting the last entry of a sum",
    given=[k >= 1],
    states=Eq(inner(f, updated(U, k, x), k), inner(f, U, k - 1) + f(k) * x),
    instances=SEQUENCES,
    by=lambda: [peel(inner(f, updated(U, k, x), k)), simplify(inner(f, updated(U, k, x), k - 1))],
)

_X, _Z = inner(f, U, k - 1), inner(g, U, k - 1)
_whole = over_inputs(phi(inner(f, U, k), inner(g, U, k)))
_split = over_inputs((phi(_X + f(k), _Z + g(k)) + phi(_X - f(k), _Z - g(k))) / 2)
last_sign = step(
    "aux-minimax-last-sign",
    "The last sign of two sums is independent of the others",
    given=[k >= 1, k <= T],
    states=Eq(_whole, _split),
    instances=SEQUENCES,
    by=lambda: [
        unfold(signs),
        redraw(_whole, k),
        have(
            Eq(
                over_inputs(
                    sum(phi(inner(f, updated(U, k, e), k), inner(g, updated(U, k, e), k)) for e in (1, -1))
                    / 2
                ),
                _split,
            ),
            termwise(U, *(use(last_term, f=weights, x=e) for weights in (f, g) for e in (1, -1))),
        ),
    ],
)


def _add_sign(monomial: Any, earlier: Any) -> list[Any]:
    """The mean of monomial(x, y) at two sums of k signs is `earlier`, written in the sums of k − 1."""
    split = over_inputs((monomial(_X + f(k), _Z + g(k)) + monomial(_X - f(k), _Z - g(k))) / 2)
    return [use(last_sign, phi=Fn((x, y), monomial(x, y))), have(Eq(split, earlier), termwise(U))]


covariance = step(
    "aux-minimax-covariance",
    "The covariance of two sums of signs",
    given=[k >= 0, k <= T],
    states=Eq(over_inputs(inner(f, U, k) * inner(g, U, k)), inner(f, g, k)),
    instances=SEQUENCES,
    by=lambda: [
        induction(
            k,
            0,
            when(
                k >= 1,
                *_add_sign(lambda x, y: x * y, over_inputs(_X * _Z) + f(k) * g(k)),
                peel(inner(f, g, k)),
            ),
            when(k <= 0, have(Eq(over_inputs(inner(f, U, k) * inner(g, U, k)), 0), termwise(U))),
        )
    ],
)

_diagonal = Sum(i, 1, k, f(i) ** 2 * g(i) ** 2)
_fourth = over_inputs(inner(f, U, k) ** 2 * inner(g, U, k) ** 2)
fourth_moment = step(
    "aux-minimax-fourth-moment",
    "The mixed fourth moment of two sums of signs",
    given=[k >= 0, k <= T],
    states=Eq(_fourth, inner(f, f, k) * inner(g, g, k) + 2 * inner(f, g, k) ** 2 - 2 * _diagonal),
    instances=SEQUENCES,
    by=lambda: [
        induction(
            k,
            0,
            when(
                k >= 1,
                *_add_sign(
                    lambda x, y: x**2 * y**2,
                    over_inputs(_X**2 * _Z**2)
                    + g(k) ** 2 * over_inputs(_X**2)
                    + f(k) ** 2 * over_inputs(_Z**2)
                    + 4 * f(k) * g(k) * over_inputs(_X * _Z)
                    + f(k) ** 2 * g(k) ** 2,
                ),
                *(use(covariance, f=one, g=other, k=k - 1) for one, other in [(f, f), (f, g), (g, g)]),
                *map(peel, [inner(f, f, k), inner(f, g, k), inner(g, g, k), _diagonal]),
            ),
            when(k <= 0, have(Eq(_fourth, 0), termwise(U))),
        )
    ],
)


def reversed_(values: Any, last: Any = t) -> Any:
    return Fn(m, values(last + 1 - m))


logit_by_input = step(
    "aux-minimax-by-input",
    "The logit as a sum over the inputs",
    states=Eq(logit(theta, U, t), inner(reversed_(theta), U, t)),
    instances=SEQUENCES,
    by=lambda: [unfold(logit), reindex(logit(theta, U, t), -1, t + 1)],
)

_rt, _rv = reversed_(theta), reversed_(v)
logit_fourth_moment = step(
    "aux-minimax-logit-fourth",
    "Two logits have at most the mixed fourth moment of equal Gaussians",
    given=[t >= 0, t <= T],
    states=over_inputs(logit(theta, U, t) ** 2 * logit(v, U, t) ** 2)
    <= 3 * inner(theta, theta, t) * inner(v, v, t),
    instances=SEQUENCES,
    by=lambda: [
        have(
            Eq(
                over_inputs(logit(theta, U, t) ** 2 * logit(v, U, t) ** 2),
                over_inputs(inner(_rt, U, t) ** 2 * inner(_rv, U, t) ** 2),
            ),
            termwise(U, use(logit_by_input), use(logit_by_input, theta=v)),
        ),
        use(fourth_moment, f=_rt, g=_rv, k=t),
        use(cauchy_schwarz, f=_rt, g=_rv, k=t),
        reindex(inner(theta, theta, t), -1, t + 1),
        reindex(inner(v, v, t), -1, t + 1),
    ],
)

logit_by_feature = step(
    "aux-minimax-by-feature",
    "The logit as a sum over all T lags",
    given=[t <= T],
    states=Eq(logit(theta, U, t), Sum(j, 1, T, theta(j) * feature(U, t, j))),
    instances=SEQUENCES,
    by=lambda: [unfold(logit, feature), termwise(j)],
)

inputs_are_signs = step(
    "aux-minimax-inputs",
    "Each input is a sign, and nothing lies outside 1..T",
    states=ForAll(U, Support(signs(T), U), [are_signs(U), ForAll(j, j > T, Eq(U(j), 0))]),
    instances=SEQUENCES,
    by=lambda: [unfold(signs)],
)

feature_square = step(
    "aux-minimax-feature-square",
    "A feature has square 1 once its lag is present",
    given=[are_signs(U), j >= 1, t <= T],
    states=Eq(feature(U, t, j) ** 2, If(j <= t, 1, 0)),
    instances=SEQUENCES,
    by=lambda: [unfold(feature), at(t + 1 - j)],
)

present_rounds = step(
    "aux-minimax-present",
    "Lag j is present in n_j rounds",
    given=[j >= 1],
    states=Eq(Sum(t, 1, T, If(j <= t, 1, 0)), rounds(T, j)),
    instances=SEQUENCES,
    by=lambda: [have(Eq(Sum(t, 1, T, If(j <= t, 1, 0)), Sum(t, j, T, 1)), termwise(t)), unfold(rounds)],
)

root_deviations = step(
    "aux-minimax-deviations",
    "Half the root of n_j is such a standard deviation",
    states=ARE_DEVIATIONS.xreplace({deviations: DEVIATIONS}),
    instances=SEQUENCES,
    by=lambda: [have(rounds(T, j) >= 1, unfold(rounds))],
)

logit_range = step(
    "aux-minimax-logit-range",
    "A logit is at most the sum of the amplitudes",
    given=[are_signs(U), t >= 0, t <= T, each_lag(Le(Abs(theta(j)), f(j)))],
    states=[logit(theta, U, t) <= Sum(j, 1, T, f(j)), -logit(theta, U, t) <= Sum(j, 1, T, f(j))],
    instances=varied(SEQUENCES.examples[0] | {"f": [1, 1, 1]}, {"t": 3}, {"U": [1, 1, 1]}),
    by=lambda: [unfold(logit), termwise(k, at(t + 1 - k))],
)


chance = sequence("chance")


def centred_sum(weights: Any, means: Any = chance, marks: Any = Y, size: Any = T) -> Any:
    return Sum(i, 1, size, weights(i) * (marks(i) - means(i)))


def noise(weights: Any) -> Any:
    """Σ w_t (Y_t − E Y_t), for logistic marks."""
    return centred_sum(weights, lambda index: sigma(logits(index)))


def over_chances(body: Any, size: Any = T) -> Any:
    return Mean(Y, Product(i, size, Bernoulli(chance(i))), body)


def _product(marks: Any = Y, size: Any = k) -> Any:
    return (a + centred_sum(f, chance, marks, size)) * (b + centred_sum(g, chance, marks, size))


_variances = Sum(i, 1, k, f(i) * g(i) * chance(i) * (1 - chance(i)))


def _clamped(lost: Any, won: Any) -> Any:
    p = Min(1, Max(0, chance(k)))
    return over_chances(p * _product(won) + (1 - p) * _product(lost), k - 1)


def _last_coin() -> list[Any]:
    lost, won = (updated(Y, k, mark) for mark in (0, 1))
    drawn = over_chances(chance(k) * _product(won) + (1 - chance(k)) * _product(lost), k - 1)
    sums = [(weights, chance, end) for weights in (f, g) for end in (lost, won)]
    return [
        have(
            Eq(over_chances(_product(), k), drawn),
            at(k),
            peel(over_chances(_product(), k)),
            simplify(_clamped(lost, won)),
        ),
        have(
            Eq(drawn, over_chances(_product(Y, k - 1), k - 1) + f(k) * g(k) * chance(k) * (1 - chance(k))),
            termwise(
                Y,
                *(
                    rule
                    for end in sums
                    for rule in (peel(centred_sum(*end, k)), simplify(centred_sum(*end, k - 1)))
                ),
            ),
        ),
        peel(_variances),
    ]


coin_covariance = step(
    "aux-minimax-coin-covariance",
    "Centred coins are uncorrelated, with variance p(1 − p)",
    given=[k >= 0, k <= T, each_lag([chance(j) >= 0, chance(j) <= 1])],
    states=Eq(over_chances(_product(), k), a * b + _variances),
    instances=varied(SEQUENCES.examples[0] | {"chance": ["1/3", 1, "1/2"]}, {"k": 1}, {"k": 2}),
    by=lambda: [
        induction(k, 0, when(k >= 1, *_last_coin()), when(k <= 0, peel(over_chances(_product(), k))))
    ],
)

mark_covariance = step(
    "aux-minimax-mark-covariance",
    "Centred marks are uncorrelated, with variance σ′",
    given=[T >= 0],
    states=Eq(
        over_coins((a + noise(f)) * (b + noise(g))), a * b + Sum(i, 1, T, f(i) * g(i) * slope(logits(i)))
    ),
    instances=SEQUENCES,
    by=lambda: [unfold(coins), use(coin_covariance, k=T, chance=Fn(i, sigma(logits(i))))],
)
