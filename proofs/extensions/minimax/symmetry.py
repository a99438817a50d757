"""Changes of sign that leave the law of the inputs alone, and the orthogonality that they give."""

from .notation import *
from ...paper.basics.signs import orthogonality
from .moments import inputs_are_signs

_EXAMPLES = varied(
    {
        "T": 3,
        "k": 2,
        "n": 1,
        "d": 2,
        "t": 3,
        "tau": 2,
        "j": 1,
        "eps": [-1, 1, -1],
        "theta": ["1/2", "1/3", "-1/5"],
    }
    | {"G": Fn(U, (U(1) + 2 * U(2) - U(3) + 1) ** 3), "phi": Fn((x, y), (1 + x + y) ** 3)},
    {"n": 2, "d": 1, "k": 3, "tau": 1, "j": 2},
    {"n": 0, "k": 1, "t": 2, "tau": 1, "eps": [1, -1, -1]},
)


def twisted(inputs: Any, flips: Any = eps, last: Any = n, gap: Any = d, count: Any = T) -> Any:
    """Input m times a fixed sign and, if m ≤ last, times input m + gap. Only the last `count` change."""
    return Fn(m, If([m > T - count, m <= T], flips(m) * If(m <= last, inputs(m + gap), 1), 1) * inputs(m))


def _twist_one_more() -> list[Any]:
    """Input p enters none of the inputs already changed, so its own change is a fair flip."""
    p = T - k + 1
    factor = eps(p) * If(p <= n, U(p + d), 1)

    def drawn(count: Any, sign: Any) -> Any:
        return twisted(updated(U, p, sign), count=count)

    cases = [
        when(Eq(factor, c), *(extensional(drawn(k, e), drawn(k - 1, c * e), i) for e in (1, -1)))
        for c in (1, -1)
    ]
    before, after = (over_inputs((G(drawn(count, 1)) + G(drawn(count, -1))) / 2) for count in (k - 1, k))
    means = [over_inputs(G(twisted(U, count=count))) for count in (k - 1, k)]
    return [
        have(
            Eq(after, before),
            termwise(U, use(inputs_are_signs), have(Or(Eq(factor, 1), Eq(factor, -1))), *cases),
        ),
        have(Eq(*means), unfold(signs), simplify(before, after), *(redraw(mean, p) for mean in means)),
    ]


twist = step(
    "aux-minimax-twist",
    "Multiplying inputs by fixed signs and by later inputs keeps their law",
    given=[are_signs(eps), d >= 1, n + d <= T, k >= 0, k <= T],
    states=Eq(over_inputs(G(twisted(U, count=k))), over_inputs(G(U))),
    instances=_EXAMPLES,
    by=lambda: [
        induction(
            k,
            0,
            when(k >= 1, *_twist_one_more()),
            when(k <= 0, simplify(over_inputs(G(twisted(U, count=k))))),
        )
    ],
)

_ONES = Fn(m, 1)
_pairs = Sum(j, 1, tau, theta(j) * U(t + 1 - j) * U(tau + 1 - j))
_by_later = twisted(U, _ONES, tau, t - tau)
ordered_pairs = step(
    "aux-minimax-ordered-pairs",
    "The products of two rounds' inputs, lag by lag, are orthogonal",
    given=[tau >= 1, tau < t, t <= T],
    states=Eq(over_inputs(_pairs**2), Sum(j, 1, tau, theta(j) ** 2)),
    instances=_EXAMPLES,
    by=lambda: [
        use(twist, G=Fn(U, logit(theta, U, tau) ** 2), eps=_ONES, n=tau, d=t - tau, k=T),
        use(orthogonality, t=tau),
        unfold(logit),
        simplify(over_inputs(logit(theta, _by_later, tau) ** 2)),
    ],
)


def overlap(first: Any = t, second: Any = tau, weights: Any = theta) -> Any:
    """Σ_j w_j z_{t,j} z_{τ,j}."""
    return Sum(j, 1, T, weights(j) * feature(U, first, j) * feature(U, second, j))


def _as_pairs(later: Any, earlier: Any) -> Any:
    pairs = _pairs.xreplace({t: later, tau: earlier})
    return when(
        earlier < later,
        use(ordered_pairs, t=later, tau=earlier),
        have(
            Eq(over_inputs(overlap() ** 2), over_inputs(pairs**2)),
            termwise(U, have(Eq(overlap(), pairs), unfold(feature), termwise(j))),
        ),
        have(Eq(Sum(j, 1, earlier, theta(j) ** 2), _shared), termwise(j)),
    )


_shared = Sum(j, 1, T, If(j <= t, 1, 0) * If(j <= tau, 1, 0) * theta(j) ** 2)
pair_orthogonality = step(
    "aux-minimax-pairs",
    "The same for any two distinct rounds, in terms of features",
    given=[tau >= 1, t >= 1, tau <= T, t <= T, Ne(t, tau)],
    states=Eq(over_inputs(overlap() ** 2), _shared),
    instances=_EXAMPLES,
    by=lambda: [_as_pairs(t, tau), _as_pairs(tau, t)],
)

_backwards = Fn(m, If(m <= t, eps(t + 1 - m), 1))
_flipped = twisted(U, _backwards, -1, 1)
evenness = step(
    "aux-minimax-evenness",
    "Within one round, the signs of the coefficients can be moved onto the inputs",
    given=[are_signs(eps), t >= 1, t <= T, j >= 1],
    states=Eq(
        over_inputs(phi(feature(U, t, j), logit(times(eps, theta), U, t))),
        over_inputs(phi(eps(j) * feature(U, t, j), logit(theta, U, t))),
    ),
    instances=_EXAMPLES,
    by=lambda: [
        have(ForAll(m, [m >= 1, m <= T], Eq(_backwards(m) ** 2, 1))),
        use(
            twist, G=Fn(U, phi(eps(j) * feature(U, t, j), logit(theta, U, t))), eps=_backwards, n=-1, d=1, k=T
        ),
        have(
            Eq(
                over_inputs(phi(feature(U, t, j), logit(times(eps, theta), U, t))),
                over_inputs(phi(eps(j) * feature(_flipped, t, j), logit(theta, _flipped, t))),
            ),
            termwise(U, unfold(logit, feature), simplify(logit(theta, _flipped, t))),
        ),
    ],
)
