"""The mean and the variance of G = Σ z_t², where z_t is the feature (161) of the ray."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...paper.memory.geometry import lag_weights, orthogonality
from .moments import fourth_moment

RAY_EXAMPLES = varied(
    {"T": 3, "t": 3, "tau": 2, "m": 1, "r": ["1/2", "1/4", "1/8"], "f": ["1/2", "1/4", "1/4"], "g": [1, 2, 3]}
    | {"q": inner(f, f, T), "b": Sum(j, 1, T, f(j)), "U": [1, -1, -1], "a": "1/2"},
    {"T": 2, "t": 2, "tau": 1},
)
# Any larger radii f may stand in for r.
SQUARES, TOTAL = Eq(q, inner(f, f, T)), Eq(b, Sum(j, 1, T, f(j)))
LARGER_RADII = [each_lag([r(j) >= 0, r(j) <= f(j)]), SQUARES, TOTAL]
ENERGY, _I = Sum(t, 1, T, logit(r, U, t) ** 2), total_information(r, T)
_means = Sum(t, 1, T, inner(r, r, t))

ray_logit = step(
    "aux-ray-logit",
    "The logit on the ray is the amplitude times the feature",
    states=Eq(logit(on_ray(a, r), U, t), a * logit(r, U, t)),
    instances=RAY_EXAMPLES,
    by=lambda: [unfold(logit, on_ray)],
)
mean_energy = step(
    "aux-ray-mean-energy",
    "The squared features of the ray have a sum with mean I_T",
    states=[Eq(over_inputs(ENERGY), _I), Eq(_means, _I)],
    instances=RAY_EXAMPLES,
    by=lambda: [
        swap(over_inputs(ENERGY)),
        have(
            Eq(Sum(t, 1, T, over_inputs(logit(r, U, t) ** 2)), _means),
            termwise(t, use(orthogonality, theta=r)),
        ),
        use(lag_weights, theta=Fn(j, r(j) ** 2)),
        unfold(total_information, scale),
    ],
)


def _apart(values: Any) -> Any:
    return If(Eq(m, k), 0, values(m) * values(k))


def _pairs(values: Any) -> Any:
    return Sum(m, 1, T, Sum(k, 1, T, _apart(values)))


def _weights(round_: Any) -> Any:
    """The weight of each input in that round."""
    return Fn(i, feature(r, round_, i))


_total = Sum(j, 1, T, g(j))
_by_row = Sum(m, 1, T, g(m) * _total)
off_diagonal = step(
    "aux-ray-off-diagonal",
    "The square of a sum, less its diagonal",
    states=Eq(_pairs(g), _total**2 - inner(g, g, T)),
    by=lambda: [have(Eq(_pairs(g), _by_row - inner(g, g, T))), expand(_by_row)],
)

_own, _other = _weights(t), _weights(tau)
_BY_LAG = [logit(r, U, t), Sum(j, 1, t, r(j)), inner(r, r, t)]
by_input = step(
    "aux-ray-by-input",
    "The weights of a round are the radii of the lags present",
    given=[t <= T],
    states=[*map(Eq, _BY_LAG, [inner(_own, U, T), Sum(j, 1, T, _own(j)), inner(_own, _own, T)])],
    instances=RAY_EXAMPLES,
    by=lambda: [unfold(logit, feature), *(reindex(each, -1, t + 1) for each in _BY_LAG)],
)

_joint, _shared = over_inputs(logit(r, U, t) ** 2 * logit(r, U, tau) ** 2), _pairs(times(_own, _other))
# Two squared features covary through the pairs of inputs that they share.
_two_rounds = have(
    Eq(_joint, inner(r, r, t) * inner(r, r, tau) + 2 * _shared),
    have(
        Eq(_joint, over_inputs(inner(_own, U, T) ** 2 * inner(_other, U, T) ** 2)),
        termwise(U, use(by_input), use(by_input, t=tau)),
    ),
    use(fourth_moment, f=_own, g=_other, k=T),
    use(by_input),
    use(by_input, t=tau),
    use(off_diagonal, g=times(_own, _other)),
)

_column, _lags = Sum(tau, 1, T, _other(m) ** 2), Sum(tau, m, T, r(tau + 1 - m) ** 2)
one_input = step(
    "aux-ray-one-input",
    "Over all rounds, an input has squared weights that sum to at most q",
    given=[m >= 1, *without(LARGER_RADII, TOTAL)],
    states=_column <= q,
    instances=RAY_EXAMPLES,
    by=lambda: [chain(_column, ("==", _lags), ("==", inner(r, r, T + 1 - m)), ("<=", inner(f, f, T)))],
)

_present, _both = Fn(j, If(j <= t, r(j), 0)), _apart(times(_own, _other))
_all = Sum(tau, 1, T, _shared)
_by_pair = Sum(m, 1, T, Sum(k, 1, T, Sum(tau, 1, T, _both)))
_meetings = Sum(tau, 1, T, _other(m) * _other(k))
_ONE_PAIR = [
    have(Eq(Sum(tau, 1, T, _both), _apart(_own) * _meetings)),
    have(_meetings <= (_column + _column.xreplace({m: k})) / 2),
    have([_meetings <= q, _apart(_own) >= 0], use(one_input), use(one_input, m=k)),
]
# What one round shares with all rounds.
_all_rounds = have(
    _all <= q * (b**2 - q),
    chain(
        _all,
        ("==", Sum(m, 1, T, Sum(tau, 1, T, Sum(k, 1, T, _both))), swap(_all)),
        ("==", _by_pair, termwise(m, swap(Sum(tau, 1, T, Sum(k, 1, T, _both))))),
        ("<=", q * _pairs(_own), termwise((m, k), *_ONE_PAIR)),
    ),
    have([Eq(Sum(j, 1, T, _present(j)), _BY_LAG[1]), Eq(inner(_present, _present, T), _BY_LAG[2])]),
    chain(
        _pairs(_own),
        ("==", _pairs(_present), use(by_input), use(off_diagonal, g=_own), use(off_diagonal, g=_present)),
        ("<=", _pairs(f)),
        ("==", b**2 - q, use(off_diagonal, g=f)),
    ),
)

_row, _variance = Sum(tau, 1, T, _joint), bounds.ray_variance(T, q, b)
_centred = over_inputs((ENERGY - _I) ** 2)
energy_variance = step(
    "ext-ray-variance",
    "The variance of the sum of the squared features is at most 2Tq(b² − q)",
    given=[T >= 0, *LARGER_RADII],
    states=[over_inputs(ENERGY**2) <= _I**2 + _variance, _centred <= _variance],
    instances=RAY_EXAMPLES,
    by=lambda: [
        use(mean_energy),
        have(
            ForAll(t, t <= T, _row <= inner(r, r, t) * _I + 2 * q * (b**2 - q)),
            have(
                Eq(_row, inner(r, r, t) * _means + 2 * _all),
                termwise(tau, _two_rounds, over=[_row, _means, _all]),
            ),
            _all_rounds,
        ),
        chain(over_inputs(ENERGY**2), ("==", Sum(t, 1, T, _row), expand()), ("<=", _I * _means + _variance)),
        have(Eq(_centred, over_inputs(ENERGY**2) - 2 * _I * over_inputs(ENERGY) + _I**2)),
    ],
)
