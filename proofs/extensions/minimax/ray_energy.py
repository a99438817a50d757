"""The mean and the variance of G = Σ z_t², where z_t is the feature (161) of the ray."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.basics.signs import lag_weights, orthogonality
from .moments import fourth_moment, logit_by_input, reversed_
from .scalars import scaled_order

RAY_EXAMPLES = varied(
    {
        "T": 3,
        "t": 3,
        "tau": 2,
        "m": 1,
        "k": 2,
        "r": ["1/2", "1/4", "1/8"],
        "f": ["1/2", "1/4", "1/4"],
        "g": [1, 2, 3],
    }
    | {"q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "U": [1, -1, -1]},
    {"T": 2, "t": 2, "tau": 1},
    {"r": ["1/2", "1/4", "1/4"], "tau": 3},
)
# Any larger radii f may stand in for r.
LARGER_RADII = [each_lag([r(j) >= 0, r(j) <= f(j)]), Eq(q, inner(f, f, T)), Eq(b, Sum(j, 1, T, f(j)))]
ENERGY = Sum(t, 1, T, logit(r, U, t) ** 2)

mean_energy = step(
    "aux-ray-mean-energy",
    "The mean of G is I_T",
    given=[T >= 0],
    states=[
        Eq(over_inputs(ENERGY), total_information(r, T)),
        Eq(Sum(t, 1, T, inner(r, r, t)), total_information(r, T)),
    ],
    instances=RAY_EXAMPLES,
    by=lambda: [
        swap(over_inputs(ENERGY)),
        have(
            Eq(Sum(t, 1, T, over_inputs(logit(r, U, t) ** 2)), Sum(t, 1, T, inner(r, r, t))),
            termwise(t, use(orthogonality, theta=r)),
        ),
        use(lag_weights, theta=Fn(j, r(j) ** 2)),
        unfold(total_information, scale),
    ],
)


def _apart(values: Any) -> Any:
    return If(Eq(m, k), 0, values(m) * values(k))


def _all_pairs(body: Any) -> Any:
    return Sum(m, 1, T, Sum(k, 1, T, body))


def _weights(round_: Any) -> Any:
    """The weight of each input in that round."""
    return Fn(i, feature(r, round_, i))


off_diagonal = step(
    "aux-ray-off-diagonal",
    "The square of a sum, less its diagonal",
    states=Eq(_all_pairs(_apart(g)), Sum(j, 1, T, g(j)) ** 2 - inner(g, g, T)),
    instances=RAY_EXAMPLES,
    by=lambda: [
        have(
            Eq(_all_pairs(_apart(g)), Sum(m, 1, T, g(m) * Sum(j, 1, T, g(j))) - inner(g, g, T)),
            termwise(
                m,
                have(
                    Eq(Sum(k, 1, T, _apart(g)), g(m) * Sum(j, 1, T, g(j)) - Sum(k, m, m, g(m) ** 2)),
                    termwise(k),
                ),
            ),
        ),
        expand(Sum(m, 1, T, g(m) * Sum(j, 1, T, g(j)))),
    ],
)

_present = Fn(j, If(j <= t, r(j), 0))
by_lag = step(
    "aux-ray-by-lag",
    "The weights of a round are the radii of the lags present",
    given=[t <= T],
    states=[
        Eq(logit(r, U, t), inner(_weights(t), U, T)),
        Eq(Sum(j, 1, T, _weights(t)(j)), Sum(j, 1, t, r(j))),
        Eq(inner(_weights(t), _weights(t), T), inner(r, r, t)),
    ],
    instances=RAY_EXAMPLES,
    by=lambda: [
        use(logit_by_input, theta=r),
        reindex(Sum(j, 1, t, r(j)), -1, t + 1),
        reindex(inner(r, r, t), -1, t + 1),
        have(
            [
                Eq(inner(_weights(t), U, T), inner(reversed_(r), U, t)),
                Eq(Sum(j, 1, T, _weights(t)(j)), Sum(j, 1, t, r(t + 1 - j))),
                Eq(inner(_weights(t), _weights(t), T), Sum(j, 1, t, r(t + 1 - j) ** 2)),
            ],
            unfold(feature),
            termwise(j),
        ),
    ],
)

_both = times(_weights(t), _weights(tau))
_joint = over_inputs(logit(r, U, t) ** 2 * logit(r, U, tau) ** 2)
_shared = _all_pairs(_apart(_weights(t)) * _apart(_weights(tau)))
two_rounds = step(
    "aux-ray-two-rounds",
    "Two squared features covary through the pairs of inputs that they share",
    given=[T >= 0, t <= T, tau <= T],
    states=Eq(_joint, inner(r, r, t) * inner(r, r, tau) + 2 * _shared),
    instances=RAY_EXAMPLES,
    by=lambda: [
        have(
            Eq(_joint, over_inputs(inner(_weights(t), U, T) ** 2 * inner(_weights(tau), U, T) ** 2)),
            termwise(U, use(by_lag), use(by_lag, t=tau)),
        ),
        use(fourth_moment, f=_weights(t), g=_weights(tau), k=T),
        use(by_lag),
        use(by_lag, t=tau),
        use(off_diagonal, g=_both),
        have(Eq(_shared, _all_pairs(_apart(_both))), termwise((m, k))),
    ],
)

_column = Sum(tau, 1, T, _weights(tau)(m) ** 2)
one_input = step(
    "aux-ray-one-input",
    "Over all rounds, an input has squared weights that sum to at most q",
    given=[m >= 1, *LARGER_RADII],
    states=_column <= q,
    instances=RAY_EXAMPLES,
    by=lambda: [
        have(Eq(_column, Sum(tau, m, T, r(tau + 1 - m) ** 2)), unfold(feature), termwise(tau)),
        reindex(Sum(tau, m, T, r(tau + 1 - m) ** 2), 1, m - 1),
        have(Sum(j, 1, T + 1 - m, r(j) ** 2) <= inner(f, f, T), termwise(j)),
    ],
)

one_round_pairs = step(
    "aux-ray-round-pairs",
    "The pairs of one round weigh at most b² − q",
    given=[t <= T, *LARGER_RADII],
    states=_all_pairs(_apart(_weights(t))) <= b**2 - q,
    instances=RAY_EXAMPLES,
    by=lambda: [
        *(use(off_diagonal, g=values) for values in (_weights(t), _present, f)),
        use(by_lag),
        have(
            [
                Eq(Sum(j, 1, T, _present(j)), Sum(j, 1, t, r(j))),
                Eq(inner(_present, _present, T), inner(r, r, t)),
            ],
            termwise(j),
        ),
        have(_all_pairs(_apart(_present)) <= _all_pairs(_apart(f)), termwise((m, k))),
    ],
)

_product = _apart(_weights(t)) * _apart(_weights(tau))
_over_rounds = Sum(tau, 1, T, _apart(_weights(tau)))
all_rounds = step(
    "aux-ray-all-rounds",
    "What one round shares with all rounds",
    given=[t <= T, *LARGER_RADII],
    states=Sum(tau, 1, T, _shared) <= q * (b**2 - q),
    instances=RAY_EXAMPLES,
    by=lambda: [
        swap(Sum(tau, 1, T, _shared)),
        have(
            Sum(m, 1, T, Sum(tau, 1, T, Sum(k, 1, T, _product))) <= q * _all_pairs(_apart(_weights(t))),
            termwise(
                m,
                swap(Sum(tau, 1, T, Sum(k, 1, T, _product))),
                have(
                    Sum(k, 1, T, Sum(tau, 1, T, _product)) <= q * Sum(k, 1, T, _apart(_weights(t))),
                    termwise(
                        k,
                        have(Eq(Sum(tau, 1, T, _product), _apart(_weights(t)) * _over_rounds), termwise(tau)),
                        have(_over_rounds <= (_column + _column.xreplace({m: k})) / 2, termwise(tau)),
                        use(one_input),
                        use(one_input, m=k),
                        have(_apart(_weights(t)) >= 0, unfold(feature)),
                        use(scaled_order, a=_apart(_weights(t)), x=_over_rounds, y=q),
                    ),
                ),
            ),
        ),
        use(one_round_pairs),
        use(scaled_order, a=q, x=_all_pairs(_apart(_weights(t))), y=b**2 - q),
    ],
)

_information = total_information(r, T)
energy_variance = step(
    "ext-ray-variance",
    "The variance of G is at most 2Tq(b² − q)",
    given=[T >= 0, *LARGER_RADII],
    states=over_inputs(ENERGY**2) <= _information**2 + bounds.ray_variance(T, q, b),
    instances=RAY_EXAMPLES,
    by=lambda: [
        expand(over_inputs(ENERGY**2)),
        use(mean_energy),
        have(
            Sum(t, 1, T, Sum(tau, 1, T, _joint))
            <= _information * Sum(t, 1, T, inner(r, r, t)) + Sum(t, 1, T, 2 * q * (b**2 - q)),
            termwise(
                t,
                have(
                    Eq(
                        Sum(tau, 1, T, _joint),
                        inner(r, r, t) * Sum(tau, 1, T, inner(r, r, tau)) + 2 * Sum(tau, 1, T, _shared),
                    ),
                    termwise(
                        tau,
                        use(two_rounds),
                        over=[Sum(tau, 1, T, body) for body in (_joint, inner(r, r, tau), _shared)],
                    ),
                ),
                use(all_rounds),
                over=[
                    Sum(t, 1, T, body)
                    for body in (Sum(tau, 1, T, _joint), inner(r, r, t), 2 * q * (b**2 - q))
                ],
            ),
        ),
    ],
)

energy_spread = step(
    "aux-ray-spread",
    "The same about its mean",
    given=energy_variance.given,
    states=over_inputs((ENERGY - _information) ** 2) <= bounds.ray_variance(T, q, b),
    instances=RAY_EXAMPLES,
    by=lambda: [
        have(
            Eq(
                over_inputs((ENERGY - _information) ** 2),
                over_inputs(ENERGY**2) - 2 * _information * over_inputs(ENERGY) + _information**2,
            ),
            termwise(U),
        ),
        use(mean_energy),
        use(energy_variance),
    ],
)
