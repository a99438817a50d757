"""Changes of sign that leave the law of the inputs alone, and the orthogonality that they give."""

from .notation import *
from ...paper.memory.geometry import orthogonality
from .moments import inputs_are_signs

_EXAMPLES = varied(
    {"T": 3, "k": 2, "n": 1, "d": 2, "t": 3, "tau": 2, "j": 1, "eps": [-1, 1, -1], "theta": [1, "1/3", -2]}
    | {"G": Fn(U, (U(1) + 2 * U(2) - U(3) + 1) ** 3), "phi": Fn((x, y), (1 + x + y) ** 3)},
    {"n": 2, "d": 1, "k": 3, "tau": 1, "j": 2},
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


def overlap(weights: Any) -> Any:
    """Σ_j w_j z_{t,j} z_{τ,j}."""
    return Sum(j, 1, T, weights(j) * feature(U, t, j) * feature(U, tau, j))


_by_later = twisted(U, Fn(m, 1), tau, t - tau)
pair_orthogonality = step(
    "aux-minimax-pairs",
    "The products of two rounds' inputs, lag by lag, are orthogonal",
    given=[tau >= 1, tau < t, t <= T],
    states=Eq(
        over_inputs(overlap(theta) ** 2),
        Sum(j, 1, T, indicator(j <= t) * indicator(j <= tau) * theta(j) ** 2),
    ),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(over_inputs(overlap(theta) ** 2), over_inputs(logit(theta, _by_later, tau) ** 2)),
            termwise(U, have(Eq(overlap(theta), logit(theta, _by_later, tau)), unfold(logit, feature))),
        ),
        use(twist, G=Fn(U, logit(theta, U, tau) ** 2), eps=Fn(m, 1), n=tau, d=t - tau, k=T),
        use(orthogonality, t=tau),
        have(Eq(inner(theta, theta, tau), pair_orthogonality.states.rhs)),
    ],
)

_backwards = Fn(m, If(m <= t, eps(t + 1 - m), 1))
_flipped = twisted(U, _backwards, -1, 1)
_moved = Fn(U, phi(eps(j) * feature(U, t, j), logit(theta, U, t)))
_signed = over_inputs(phi(feature(U, t, j), logit(times(eps, theta), U, t)))
evenness = step(
    "aux-minimax-evenness",
    "Within one round, the signs of the coefficients can be moved onto the inputs",
    given=[are_signs(eps), t >= 1, t <= T, j >= 1],
    states=Eq(_signed, over_inputs(_moved(U))),
    instances=_EXAMPLES,
    by=lambda: [
        use(twist, G=_moved, eps=_backwards, n=-1, d=1, k=T),
        have(Eq(_signed, over_inputs(_moved(_flipped)))),
    ],
)
