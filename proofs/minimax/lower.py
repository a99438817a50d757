"""The lower end of the bracket for the box."""

from typing import Any

from sympy import Mul, Rational, log

from lagreg.language import (
    Abs,
    Bind,
    Eq,
    Fn,
    ForAll,
    If,
    Implies,
    Le,
    Mean,
    Min,
    Point,
    Sum,
    Support,
    Twin,
    because,
    have,
    obtain,
    rationals,
    result,
    step,
    swap,
    termwise,
    unfold,
    use,
    when,
)
from lagreg.regret.minimax import bounds

from ..basics.minimax import minimax_above_information
from ..vocabulary.envelopes import envelope, in_box
from ..vocabulary.information import information, lagged
from ..vocabulary.regret import minimax
from ..vocabulary.source import fair_paths, signs
from ..vocabulary.symbols import B, T, U, Y, a, b, c, j, k, r, s, theta, y
from .decoding import decoding_cost, line_weight, square_weight, usable, weight_sign, worth
from .information import decoded_source
from .lower_box import (
    DRAWN,
    LATTICES,
    SETTING,
    decoder,
    drawn_points,
    normaliser,
    normaliser_bound,
    size_of,
    snr,
)
from .moments import inputs_are_signs, root_deviations
from .notation import (
    DEVIATIONS,
    M,
    deviations,
    dot,
    each_lag,
    eps,
    f,
    heat,
    kappa,
    over_inputs,
    q,
    rho,
    small_cases,
    times,
    varied,
)
from .scalars import shrunk
from .statistic import AMPLITUDES
from .variance import SIGNED, fluctuation, over_signs_of, over_source, statistic, unbiased, variance

_EXAMPLES = varied(
    {
        "T": 2,
        "j": 1,
        "r": ["1/2", "1/4"],
        "B": 1,
        "f": r,
        "q": "1/3",
        "b": "3/4",
        "kappa": "4/5",
        "heat": "4/5",
    }
    | {"count": [2, 2], "deviations": DEVIATIONS, "snr": Fn(j, kappa * f(j) * deviations(j)), "rho": [1, -1]},
    {"T": 1},
    {"T": 1, "count": [3]},
)
_statistics = Fn(j, statistic(U, Y, T, j))
_at = (size_of(j), snr(j), heat)
_fluctuation = fluctuation(j, DRAWN)
_cost = decoding_cost(size_of(j), snr(j), _fluctuation / deviations(j), SIGNED(j))


def _given_points(body: Any) -> Any:
    return over_signs_of(over_source(body, DRAWN))


_square = _given_points(_fluctuation**2)
_signed = over_signs_of(SIGNED(j) * over_source(_fluctuation, DRAWN))
_scaled = times(f, rho)
mean_lag_cost = step(
    "aux-lower-mean-cost",
    "On average the noise of a lag costs nothing, and its worth remains",
    given=[*SETTING, j >= 1, j <= T],
    states=_given_points(_cost) + worth(*_at) <= 0,
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(
                _given_points(_cost),
                square_weight(*_at) * (_square / deviations(j) ** 2 - 1)
                + line_weight(*_at) / deviations(j) * _signed
                - worth(*_at),
            ),
            termwise((eps, U, Y)),
        ),
        have(Eq(_signed, 0), termwise(eps, use(unbiased, theta=DRAWN))),
        use(variance, rho=_scaled),
        have(_square / deviations(j) ** 2 <= 1, because(deviations(j) > 0, _square <= deviations(j) ** 2)),
        use(weight_sign, M=size_of(j), y=snr(j)),
    ],
)

_gain = decoder(DRAWN, _statistics) - log(normaliser(_statistics))
_costs = Sum(j, 1, T, _cost)
_worth = Sum(j, 1, T, worth(*_at))
mean_gain = step(
    "aux-lower-gain",
    "The decoder's mean log odds for the truth are at least the worth of the lags",
    given=SETTING,
    states=_worth <= Mean(rho, LATTICES, _given_points(_gain)),
    instances=_EXAMPLES,
    by=lambda: [
        termwise(
            rho,
            have(
                -_given_points(_costs) <= _given_points(_gain),
                termwise(
                    (eps, U, Y), use(drawn_points), use(normaliser_bound, truth=SIGNED, stat=_statistics)
                ),
            ),
            have(
                Eq(_given_points(_costs), over_signs_of(Sum(j, 1, T, over_source(_cost, DRAWN)))),
                termwise(
                    eps,
                    swap(over_inputs(Sum(j, 1, T, over_source(_cost, DRAWN).args[2]))),
                    have(
                        Eq(
                            over_source(_costs, DRAWN),
                            over_inputs(Sum(j, 1, T, over_source(_cost, DRAWN).args[2])),
                        ),
                        termwise(U, swap(over_source(_costs, DRAWN).args[2])),
                    ),
                ),
            ),
            swap(over_signs_of(Sum(j, 1, T, over_source(_cost, DRAWN)))),
            have(Sum(j, 1, T, _given_points(_cost)) + _worth <= 0, termwise(j, use(mean_lag_cost))),
        )
    ],
)

_prior = Bind(rho, LATTICES, Bind(eps, signs(T), Point(DRAWN)))
prior_in_box = step(
    "aux-lower-in-box",
    "The prior lives in the box",
    given=[envelope(r, B), T >= 0, each_lag([size_of(j) >= 2, f(j) >= 0, f(j) <= r(j)])],
    states=information(_prior, lagged(T), fair_paths(T)) <= minimax(r, T),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            ForAll(theta, Support(_prior, theta), in_box(theta, r)),
            obtain(rho, [Support(LATTICES, rho), Support(Bind(eps, signs(T), Point(DRAWN)), theta)]),
            obtain(eps, [Support(signs(T), eps), Support(Point(DRAWN), theta)]),
            use(drawn_points),
            use(inputs_are_signs),
            unfold(in_box, envelope),
            have(ForAll(k, k >= 1, Le(Abs(theta(k)), r(k))), when(k <= T, use(shrunk, a=f(k), x=SIGNED(k)))),
        ),
        use(minimax_above_information, prior=_prior),
    ],
)

exact_signal = step(
    "aux-lower-exact",
    "The lower bound, when each lattice uses its whole amplitude",
    given=[envelope(r, B), *SETTING, each_lag(f(j) <= r(j))],
    states=_worth <= minimax(r, T),
    instances=_EXAMPLES,
    by=lambda: [
        use(mean_gain),
        use(
            decoded_source,
            prior=_prior,
            coefficient=Fn((theta, j), theta(j)),
            odds=Fn((theta, U, Y), decoder(theta, _statistics)),
        ),
        use(prior_in_box),
        unfold(lagged),
    ],
)

_curvature = bounds.lattice_curvature(q, b)
_lattice = size_of(j) >= 3
LAG_CHOICES = [
    heat > 0,
    *AMPLITUDES,
    Le(0, _curvature),
    each_lag([f(j) >= 0, f(j) <= r(j), *usable(size_of(j), snr(j))]),
    each_lag(snr(j) <= If(_lattice, _curvature, bounds.sign_curvature(q, f(j))) * f(j) * DEVIATIONS(j)),
]
_smaller = Fn(j, If(_lattice, snr(j) / (_curvature * DEVIATIONS(j)), f(j)))

less_amplitude = step(
    "aux-lower-less",
    "A weaker signal comes from a smaller amplitude",
    given=[y > 0, s > 0, kappa >= 0, y <= kappa * a * s],
    states=[
        Le(0, y / (kappa * s)),
        y / (kappa * s) <= a,
        Eq(y, Mul(kappa, s, y / (kappa * s), evaluate=False)),
    ],
    instances=varied({"y": 1, "s": 2, "kappa": "1/2", "a": 3}, {"a": 1}),
)


def _chosen(points_: Any) -> dict[str, Any]:
    amplitude = Fn(j, Min(r(j), c))
    return {
        "f": amplitude,
        "q": dot(f, f, T),
        "b": Sum(j, 1, T, f(j)),
        "count": Fn(j, points_),
        "snr": Fn(
            j,
            Rational(99, 100)
            * If(_lattice, _curvature, bounds.sign_curvature(q, f(j)))
            * f(j)
            * DEVIATIONS(j),
        ),
    }


lower_bound = result(
    "ext-minimax-lower",
    "The lower end of the bracket: a sum of worths over the lags, with no dimension condition",
    given=[envelope(r, B), T >= 0, *LAG_CHOICES],
    states=_worth <= minimax(r, T),
    informative=_worth > 0,
    instances=small_cases(
        {"c": "1/2", "heat": "4/5", "M": 2}, {"c": rationals("1/4", "3/4", 10)}, _chosen(M)
    ),
    twins=[Twin("twice the bound", states=2 * _worth <= minimax(r, T))],
    note="Lag j has the amplitude f(j) and ⌊count(j)⌋ points. In `bounds`, snr(j) is y and heat is t.",
    by=lambda: [
        use(root_deviations),
        have(
            each_lag(
                [
                    _smaller(j) >= 0,
                    _smaller(j) <= f(j),
                    Implies(_lattice, Eq(snr(j), _curvature * _smaller(j) * DEVIATIONS(j))),
                ]
            ),
            when(_lattice, use(less_amplitude, y=snr(j), s=DEVIATIONS(j), kappa=_curvature, a=f(j))),
        ),
        have(
            [dot(_smaller, _smaller, T) <= dot(f, f, T), Sum(j, 1, T, _smaller(j)) <= Sum(j, 1, T, f(j))],
            termwise(k),
        ),
        use(exact_signal, f=_smaller, kappa=_curvature, deviations=DEVIATIONS),
    ],
)
