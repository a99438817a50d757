"""The decoder of the whole box: its odds factor over the lags, and on average each lag pays its worth."""

from typing import Any

from sympy import exp, floor, log

from lagreg.language import (
    Abs,
    Eq,
    Fn,
    ForAll,
    If,
    Implies,
    Le,
    Mean,
    Not,
    Or,
    Product,
    Sum,
    Support,
    at,
    because,
    define,
    have,
    sequence,
    simplify,
    step,
    termwise,
    unfold,
    use,
    when,
)
from lagreg.regret.minimax import bounds

from ..vocabulary.envelopes import rounds
from ..vocabulary.source import signs
from ..vocabulary.symbols import T, a, b, j, k, p, s, v, x, y, z
from .decoding import average_odds, decoding_cost, lean, log_average, rival, rivals, usable
from .moments import inputs_are_signs
from .notation import (
    ARE_DEVIATIONS,
    DEVIATIONS,
    W,
    deviations,
    each_lag,
    eps,
    f,
    g,
    heat,
    kappa,
    mu,
    q,
    rho,
    times,
    varied,
)
from .points import lattice_exponent, over_points, points, points_range
from .products import over_signs, term
from .scalars import exp_of_sum, log_of_product, scaled_order, shrunk
from .statistic import (
    AMPLITUDES,
    mean_statistic,
    potential,
    potential_is_even,
    signal,
    small_squares,
    strong_convexity,
)
from .variance import SIGNED, over_signs_of

count, snr, stat, truth = map(sequence, ["count", "snr", "stat", "truth"])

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
        "rho": [1, 1],
        "g": [1, 1],
        "term": Fn((j, x), x / j),
    },
    {"count": [2, 2], "truth": [1, 1]},
    {"T": 1},
)


def size_of(lag: Any) -> Any:
    """The number of points of a lag."""
    return floor(count(lag))


lattices = define(
    "def-lattices",
    "Independent points, one for each lag",
    "Lattices",
    (count, T),
    Product(j, T, points(size_of(j))),
)
LATTICES = lattices(count, T)


def over_lattices(body: Any) -> Any:
    return Mean(rho, LATTICES, over_signs_of(body))


_average = Fn((j, x), log_average(term(j, x), term(j, -x)))
_both = (exp(term(j, x)) + exp(term(j, -x))) / 2
_joint = exp(Sum(j, 1, T, term(j, eps(j) * rho(j))))
symmetric_moment = step(
    "aux-lower-product",
    "Exponential moments multiply over lattices with independent signs",
    given=[T >= 0, each_lag(Mean(x, points(size_of(j)), _both) <= exp(g(j)))],
    states=over_lattices(_joint) <= exp(Sum(j, 1, T, g(j))),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_lattices(_joint) <= Mean(rho, LATTICES, exp(Sum(j, 1, T, _average(j, rho(j))))),
            termwise(
                rho,
                have(
                    each_lag(_both.xreplace({x: rho(j)}) <= exp(_average(j, rho(j)))),
                    use(average_odds, a=term(j, rho(j)), b=term(j, -rho(j))),
                ),
                have(
                    over_signs_of(_joint) <= exp(Sum(j, 1, T, _average(j, rho(j)))),
                    unfold(signs),
                    use(over_signs, n=T, term=Fn((j, x), term(j, x * rho(j))), g=Fn(j, _average(j, rho(j)))),
                ),
            ),
        ),
        have(
            each_lag(Mean(x, points(size_of(j)), exp(_average(j, x))) <= exp(g(j))),
            have(
                Eq(Mean(x, points(size_of(j)), exp(_average(j, x))), Mean(x, points(size_of(j)), _both)),
                termwise(x, use(average_odds, a=term(j, x), b=term(j, -x))),
            ),
        ),
        unfold(lattices),
        use(over_points, n=T, f=count, term=_average),
    ],
)

_lattice = size_of(j) >= 3
_BETA = heat * kappa
_weight = If(_lattice, _BETA, If(f(j) > 0, lean(snr(j)) / (f(j) * deviations(j)), 0))


def decoder(coefficients: Any, statistics: Any = stat) -> Any:
    """The log odds of these coefficients, up to a constant."""
    return Sum(j, 1, T, _weight * statistics(j) * coefficients(j)) - _BETA * potential(coefficients, T)


def on_points(values: Any) -> Any:
    return each_lag([Le(Abs(values(j)), 1), Implies(Eq(size_of(j), 2), Eq(values(j) ** 2, 1))])


# Lag j has the amplitude f(j), and the y of `bounds` is snr(j).
SETTING = [
    T >= 0,
    heat > 0,
    kappa >= 0,
    kappa <= bounds.lattice_curvature(q, b),
    *AMPLITUDES,
    ARE_DEVIATIONS,
    each_lag([f(j) >= 0, *usable(size_of(j), snr(j))]),
    each_lag(Implies(_lattice, Eq(snr(j), kappa * f(j) * deviations(j)))),
    each_lag(Implies(Not(_lattice), snr(j) <= bounds.sign_curvature(q, f(j)) * f(j) * deviations(j))),
]
_true, _other = times(f, truth), times(f, v)
_noise = (stat(j) - mean_statistic(j, _true)) / deviations(j)
_rival = Fn((j, x), rival(size_of(j), snr(j), heat, _noise, stat(j) * truth(j) / deviations(j), truth(j), x))
_mixed = Fn(j, f(j) * If(_lattice, v(j), truth(j)))
_move = _mixed(j) - _true(j)

lattice_term = step(
    "aux-lower-lattice-term",
    "A lattice lag's share of the odds, in standard errors",
    given=[s > 0, Eq(4 * s**2, W), Eq(y, kappa * a * s)],
    states=Eq(heat * kappa * (z * a * x - kappa * W * (a * x) ** 2 / 8), lattice_exponent(y * x, z / s)),
    instances=varied(
        {"s": 1, "W": 4, "y": 1, "kappa": "1/2", "a": 2, "heat": "4/5", "z": 3, "x": "1/2"}, {"z": -1}
    ),
    by=lambda: [have(Eq(y * x * (z / s), kappa * a * x * z), because(s > 0, Eq(y, kappa * a * s)))],
)

sign_term = step(
    "aux-lower-sign-term",
    "A sign lag's share of the odds, in standard errors",
    given=[a >= 0, s > 0, Eq(p**2, 1), Implies(Eq(a, 0), Eq(y, 0))],
    states=Eq(If(a > 0, lean(y) / (a * s), 0) * z * (a * x - a * p), lean(y) * (z * p / s) * (x * p - 1)),
    instances=varied({"s": 1, "y": 1, "a": 2, "z": 3, "x": -1, "p": 1}, {"z": -1}),
    by=lambda: [when(Eq(a, 0), have(Eq(lean(y), 0), unfold(lean)))],
)

_gradient = Sum(j, 1, T, _move * mean_statistic(j, _true))
_energy = Sum(j, 1, T, rounds(T, j) * _move**2)
odds_factor = step(
    "aux-lower-odds",
    "The log odds of a rival against the truth are at most a sum over the lags",
    given=[*SETTING, on_points(truth), on_points(v)],
    states=decoder(_other) <= decoder(_true) + Sum(j, 1, T, _rival(j, v(j))),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            each_lag([Le(Abs(_true(j)), f(j)), Le(Abs(_mixed(j)), f(j))]),
            use(shrunk, a=f(j), x=truth(j)),
            use(shrunk, a=f(j), x=v(j)),
        ),
        have(each_lag(Eq(_mixed(j) ** 2, _other(j) ** 2))),
        use(potential_is_even, v=_mixed, theta=_other),
        use(strong_convexity, theta=_true, v=_mixed),
        have(Le(0, _energy), termwise(j, unfold(rounds))),
        use(scaled_order, a=_energy, x=kappa, y=bounds.lattice_curvature(q, b)),
        use(
            scaled_order,
            a=_BETA,
            x=potential(_true, T) + _gradient + kappa * _energy / 8,
            y=potential(_other, T),
        ),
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
                unfold(rival),
                when(
                    _lattice,
                    use(
                        lattice_term,
                        s=deviations(j),
                        W=rounds(T, j),
                        y=snr(j),
                        a=f(j),
                        x=v(j) - truth(j),
                        z=stat(j) - mean_statistic(j, _true),
                    ),
                    simplify(),
                ),
                when(
                    Not(_lattice),
                    use(sign_term, s=deviations(j), y=snr(j), a=f(j), x=v(j), p=truth(j), z=stat(j)),
                    simplify(),
                ),
            ),
        ),
    ],
)

_costs = Sum(j, 1, T, decoding_cost(size_of(j), snr(j), _noise, truth(j)))
_mean = mean_statistic(j, _true)
lag_rivals = step(
    "aux-lower-lag-rivals",
    "Each lag meets the hypotheses of the bound on its rivals",
    given=[*SETTING, on_points(truth), j >= 1, j <= T],
    states=Mean(x, points(size_of(j)), (exp(_rival(j, x)) + exp(_rival(j, -x))) / 2) <= exp(_costs.args[-1]),
    instances=_EXAMPLES,
    by=lambda: [
        have(ForAll(k, [k >= 1, k <= T], Le(Abs(_true(k)), f(k))), use(shrunk, a=f(k), x=truth(k))),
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
        use(rivals, M=size_of(j), y=snr(j), w=_noise, u=stat(j) * truth(j) / deviations(j), p=truth(j)),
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
        use(scaled_order, a=a * s, x=y, y=bounds.sign_curvature(q, a) * a * s),
        have(y * s <= p * mu, because(a > 0, a * s * y <= a * p * mu)),
        because(s > 0, y * s <= p * mu),
    ],
)

drawn_points = step(
    "aux-lower-drawn",
    "A draw of the prior lies on the points",
    given=[each_lag(size_of(j) >= 2)],
    states=ForAll(rho, Support(LATTICES, rho), ForAll(eps, Support(signs(T), eps), on_points(SIGNED))),
    instances=_EXAMPLES,
    by=lambda: [
        unfold(lattices),
        use(inputs_are_signs),
        at(eps),
        use(points_range, M=size_of(j)),
        at(rho(j)),
        have(Or(Eq(eps(j), 1), Eq(eps(j), -1))),
    ],
)

DRAWN = times(f, SIGNED)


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
                use(drawn_points),
                use(odds_factor, v=SIGNED),
                use(exp_of_sum, x=decoder(_true), y=Sum(j, 1, T, _rival(j, SIGNED(j)))),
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
