"""Sizes and moments of the features, the logits and the centred marks."""

from .notation import *
from ...library.convexity.totals import cauchy_schwarz
from ...library.probability import products
from ...library.probability.signs import covariance

SEQUENCES = varied(
    {"T": 3, "k": 3, "t": 2, "j": 2, "a": "1/3", "b": "-2", "f": [1, "1/2", -2], "g": ["1/3", 2, 1]}
    | {"theta": ["1/2", "1/3", "-1/5"], "v": ["1/4", "-1/2", 1], "U": [1, -1, -1], "logits": [1, "-1/2", 3]},
    {"T": 1, "k": 1, "t": 1, "j": 1},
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
)
logit_by_feature = step(
    "aux-minimax-by-feature",
    "The logit as a sum over all T lags",
    given=[t <= T],
    states=Eq(logit(theta, U, t), Sum(j, 1, T, theta(j) * feature(U, t, j))),
    by=lambda: [unfold(logit, feature)],
)
logit_range = step(
    "aux-minimax-logit-range",
    "A logit is at most the sum of the amplitudes",
    given=[are_signs(U), t <= T, each_lag(Le(Abs(theta(j)), f(j)))],
    states=[logit(theta, U, t) <= Sum(j, 1, T, f(j)), -logit(theta, U, t) <= Sum(j, 1, T, f(j))],
    instances=varied(SEQUENCES.examples[0] | {"f": [1, 1, 1]}, {"t": 3}),
    by=lambda: [unfold(logit)],
)
root_deviations = step(
    "aux-minimax-deviations",
    "Half the root of n_j is such a standard deviation",
    states=ARE_DEVIATIONS.xreplace({deviations: DEVIATIONS}),
    instances=SEQUENCES,
)


def _squares(point: Any, size: Any = k) -> Any:
    return inner(f, point, size) ** 2 * inner(g, point, size) ** 2


_diagonal = Sum(i, 1, k, f(i) ** 2 * g(i) ** 2)


def _last_sign() -> list[Any]:
    ends, one, other = [updated(U, k, sign) for sign in (1, -1)], inner(f, U, k - 1), inner(g, U, k - 1)
    parts = [one**2 * other**2, one**2, other**2, one * other, 1]
    weights = [1, g(k) ** 2, f(k) ** 2, 4 * f(k) * g(k), f(k) ** 2 * g(k) ** 2]
    split = sum(weight * over_inputs(part) for weight, part in zip(weights, parts, strict=True))
    sums = [(values, end) for values in (f, g) for end in ends]
    return [
        redraw(over_inputs(_squares(U)), k),
        have(
            Eq(over_inputs(sum(map(_squares, ends)) / 2), split),
            termwise(U, *(peel(inner(*x, k)) for x in sums), *(simplify(inner(*x, k - 1)) for x in sums)),
        ),
        *(use(covariance, u=one, v=other, m=k - 1, n=T) for one, other in [(f, f), (f, g), (g, g)]),
        *map(peel, [inner(f, f, k), inner(f, g, k), inner(g, g, k), _diagonal]),
    ]


fourth_moment = step(
    "aux-minimax-fourth-moment",
    "The mixed fourth moment of two sums of signs",
    given=[k >= 0, k <= T],
    states=Eq(
        over_inputs(_squares(U)), inner(f, f, k) * inner(g, g, k) + 2 * inner(f, g, k) ** 2 - 2 * _diagonal
    ),
    instances=SEQUENCES,
    by=lambda: [
        unfold(signs),
        induction(k, 0, when(k >= 1, *_last_sign()), when(k <= 0, have(Eq(over_inputs(_squares(U)), 0)))),
    ],
)
_backwards = {f: Fn(m, theta(t + 1 - m)), g: Fn(m, v(t + 1 - m))}
_one, _other = _backwards[f](i), _backwards[g](i)
_PRODUCTS = {"u": Fn(i, _one**2), "v": Fn(i, _other**2), "w": Fn(i, _one * _other)}
logit_fourth_moment = step(
    "aux-minimax-logit-fourth",
    "Two logits have at most the mixed fourth moment of equal Gaussians",
    given=[t >= 0, t <= T],
    states=over_inputs(logit(theta, U, t) ** 2 * logit(v, U, t) ** 2)
    <= 3 * inner(theta, theta, t) * inner(v, v, t),
    instances=SEQUENCES,
    by=lambda: [
        unfold(logit),
        have(
            Eq(logit_fourth_moment.states.lhs, over_inputs(_squares(U, t).xreplace(_backwards))),
            termwise(U, *(reindex(logit(each, U, t), -1, t + 1) for each in (theta, v))),
        ),
        use_at(fourth_moment, _backwards | {k: t}),
        use(cauchy_schwarz.sums, m=1, n=t, **_PRODUCTS),
        *(reindex(inner(each, each, t), -1, t + 1) for each in (theta, v)),
    ],
)

MARKS = Fn(j, Bernoulli(sigma(logits(j))))


def centred(weights: Any) -> Any:
    """The terms of `noise`, as the library takes them."""
    return Fn((j, x), weights(j) * (x - sigma(logits(j))))


mark_covariance = step(
    "aux-minimax-mark-covariance",
    "Centred marks are uncorrelated, with variance σ′",
    given=[T >= 0],
    states=Eq(
        over_coins((a + noise(f)) * (b + noise(g))), a * b + Sum(i, 1, T, f(i) * g(i) * slope(logits(i)))
    ),
    instances=SEQUENCES,
    by=lambda: [
        unfold(coins),
        use(products.covariances_add, n=T, laws=MARKS, term=centred(f), other=centred(g)),
    ],
)
noise_square = step(
    "aux-minimax-noise-square",
    "Each mark adds at most a quarter of its squared weight",
    given=[T >= 0],
    states=over_coins((a + noise(f)) ** 2) <= a**2 + inner(f, f, T) / 4,
    instances=SEQUENCES,
    by=lambda: [
        use(mark_covariance, b=a, g=f),
        have(Sum(t, 1, T, f(t) ** 2 * slope(logits(t))) <= inner(f, f, T) / 4),
    ],
)
