"""The decoder of the whole box: its odds factor over the lags, and on average each lag pays its worth."""

from lagreg.regret.minimax import bounds

from .notation import *
from .blend import BLEND, blended_convexity, blended_potential, misjudged
from .chernoff import DRAWN
from .lag_decoder import any_rivals, lag_cost, lag_rival, lag_term, lag_weight, usable_lag
from .lattices import drawn_points, lattice_points, on_points, over_lattices, size_of, symmetric_moment
from .moments import inputs_are_signs
from .points import points
from .scalars import log_of_product
from .statistic import AMPLITUDES, mean_statistic, signal, small_squares
from .variance import SIGNED

snr, tilt, stat, truth = map(sequence, ["snr", "tilt", "stat", "truth"])

_EXAMPLES = varied(
    {
        "T": 2,
        "j": 1,
        "f": ["1/2", "1/4"],
        "q": "1/3",
        "b": "3/4",
        "kappa": "4/5",
        "heat": "4/5",
        "count": [3, 2],
    }
    | {"deviations": DEVIATIONS, "snr": Fn(j, kappa * f(j) * deviations(j))}
    | {
        "stat": ["1/2", "-1/3"],
        "truth": [0, -1],
        "v": [1, 1],
        "tilt": [0, "1/20"],
        "blend": "1/2",
    },
    {"count": [2, 2], "truth": [1, 1]},
    {"T": 1},
)


_lattice = size_of(j) >= 3
_BETA = heat * kappa
_weight = lag_weight(size_of(j), snr(j), tilt(j), f(j), deviations(j))


def decoder(coefficients: Any, statistics: Any = stat) -> Any:
    """The log odds of these coefficients, up to a constant."""
    return Sum(j, 1, T, _weight * statistics(j) * coefficients(j)) - _BETA * blended_potential(
        coefficients, T, q, blend
    )


# Lag j has the amplitude f(j), and the y of `bounds` is snr(j).
SETTING = [
    T >= 0,
    heat > 0,
    kappa >= 0,
    *BLEND,
    *AMPLITUDES,
    ARE_DEVIATIONS,
    each_lag([f(j) >= 0, *usable_lag(size_of(j), snr(j), tilt(j))]),
    each_lag(Implies(_lattice, Eq(snr(j), kappa * f(j) * deviations(j)))),
    each_lag(Implies(Not(_lattice), snr(j) <= bounds.sign_curvature(q, f(j)) * f(j) * deviations(j))),
]
_true, _other = times(f, truth), times(f, v)
LAG = (size_of(j), snr(j), heat, tilt(j))


def offset(coefficients: Any) -> Any:
    """How far the decoder misjudges the mean of S_j, in standard errors. A sign needs no mean."""
    return If(_lattice, misjudged(coefficients, T, j, q, blend), 0) / deviations(j)


_mean = mean_statistic(j, _true)
_noise = (stat(j) - _mean) / deviations(j) + offset(_true)
_agreement = stat(j) * truth(j) / deviations(j)
_rival = Fn((j, x), lag_rival(*LAG, _noise, _agreement, truth(j), x))
_mixed = Fn(j, f(j) * If(_lattice, v(j), truth(j)))
_move = _mixed(j) - _true(j)

_judged = _mean - misjudged(_true, T, j, q, blend)
_gradient = Sum(j, 1, T, _move * _judged)
_energy = Sum(j, 1, T, rounds(T, j) * _move**2)
_ONE = {"M": size_of(j), "y": snr(j), "lam": tilt(j), "s": deviations(j), "a": f(j), "x": v(j), "p": truth(j)}
odds_factor = step(
    "aux-lower-odds",
    "The log odds of a rival against the truth are at most a sum over the lags",
    given=[*SETTING, on_points(truth), on_points(v)],
    states=decoder(_other) <= decoder(_true) + Sum(j, 1, T, _rival(j, v(j))),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            each_lag([Le(Abs(_true(j)), f(j)), Le(Abs(_mixed(j)), f(j))]),
        ),
        have(each_lag(Eq(_mixed(j) ** 2, _other(j) ** 2))),
        use(blended_convexity, theta=_true, v=_mixed, g=_other),
        have(
            Eq(
                Sum(j, 1, T, _weight * stat(j) * _other(j))
                - Sum(j, 1, T, _weight * stat(j) * _true(j))
                - _BETA * _gradient
                - _BETA * kappa * _energy / 8,
                Sum(j, 1, T, _rival(j, v(j))),
            ),
            termwise(
                j,
                use(
                    lag_term, **_ONE, W=rounds(T, j), z=stat(j), mu=_mean, w=misjudged(_true, T, j, q, blend)
                ),
            ),
        ),
    ],
)

_costs = Sum(j, 1, T, lag_cost(*LAG, _noise, truth(j)))
lag_rivals = step(
    "aux-lower-lag-rivals",
    "Each lag meets the hypotheses of the bound on its rivals",
    given=[*SETTING, on_points(truth), j >= 1, j <= T],
    states=Mean(x, points(size_of(j)), (exp(_rival(j, x)) + exp(_rival(j, -x))) / 2) <= exp(_costs.args[-1]),
    instances=_EXAMPLES,
    by=lambda: [
        have(ForAll(k, [k >= 1, k <= T], Le(Abs(_true(k)), f(k)))),
        use(small_squares, theta=_true, t=T),
        when(
            [Eq(size_of(j), 2), snr(j) > 0],
            use(signal, theta=_true),
            use(
                signed_statistic,
                a=f(j),
                p=truth(j),
                s=deviations(j),
                y=snr(j),
                z=stat(j),
                mu=_mean,
                W=rounds(T, j),
            ),
        ),
        use(any_rivals, M=size_of(j), y=snr(j), lam=tilt(j), w=_noise, u=_agreement, p=truth(j)),
    ],
)

signed_statistic = step(
    "aux-lower-signed",
    "The statistic times the true sign is at least the noise times that sign, plus y",
    given=[
        a >= 0,
        s > 0,
        y > 0,
        Eq(p**2, 1),
        Eq(4 * s**2, W),
        y <= bounds.sign_curvature(q, a) * a * s,
        bounds.sign_curvature(q, a * p) * (a * p) ** 2 / 4 * W <= a * p * mu,
    ],
    states=(z - mu) / s * p + y <= z * p / s,
    instances=varied(
        {"a": 1, "s": 1, "W": 4, "y": "1/2", "p": 1, "q": 1, "mu": 1, "z": 2}, {"p": -1, "mu": -2}
    ),
    by=lambda: [
        have(a > 0),
        have(bounds.sign_curvature(q, a) * a**2 * s**2 <= a * p * mu),
        have(y * s <= p * mu, because(a > 0, a * s * y <= a * p * mu)),
        because(s > 0, y * s <= p * mu),
    ],
)


def normaliser(statistics: Any = stat) -> Any:
    return over_lattices(exp(decoder(DRAWN, statistics)))


normaliser_bound = step(
    "aux-lower-normaliser",
    "The decoder's log normaliser exceeds the truth's log odds by at most the costs of the lags",
    given=[*SETTING, on_points(truth)],
    states=log(normaliser()) <= decoder(_true) + _costs,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            normaliser() <= exp(decoder(_true)) * over_lattices(exp(Sum(j, 1, T, _rival(j, SIGNED(j))))),
            termwise(
                (rho, eps),
                use(lattice_points),
                use(inputs_are_signs),
                use(drawn_points),
                use(odds_factor, v=SIGNED),
            ),
        ),
        have(each_lag(lag_rivals.states), use(lag_rivals)),
        use(symmetric_moment, term=_rival, g=Fn(j, _costs.args[-1])),
        use(
            log_of_product,
            a=normaliser(),
            b=over_lattices(exp(Sum(j, 1, T, _rival(j, SIGNED(j))))),
            x=decoder(_true),
            y=_costs,
        ),
    ],
)
