"""The prior and the decoder of the whole box. The decoder's odds factor over the lags."""

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from ...library.probability.products import moments_bounded
from ...library.probability.signs import SIGN, is_sign
from .decoding import cost, lam, rival, trust, weights
from .points import is_point, points, points_range
from .potential import AMPLITUDES, BLEND, misjudged, potential, potential_is_even, strong_convexity
from .statistic import EXAMPLE, mean_statistic, signal, statistic, within
from .variance import SIGNED, deviation, fluctuation, over_signs

# Lag j has the amplitude f(j) and SIZE points. The y of `bounds` is snr(j), and a sign may have a tilt.
count, snr, tilt, truth = lettered(count="M", snr="y", tilt=r"\lambda", truth="p")
SIZE = floor(count(j))
IS_LATTICE = SIZE >= 3
TRUST = If(tilt(j) > 0, tilt(j), trust(SIZE, snr(j), heat))
SETTING = [
    T >= 0,
    heat > 0,
    kappa >= 0,
    *BLEND,
    *AMPLITUDES,
    ARE_DEVIATIONS,
    each_lag([f(j) >= 0, *hypotheses.usable_lag(SIZE, snr(j), tilt(j), implies=Implies)]),
    each_lag(Implies(IS_LATTICE, Eq(snr(j), kappa * f(j) * deviations(j)))),
    each_lag(Implies(Not(IS_LATTICE), snr(j) <= bounds.sign_curvature(q, f(j)) * f(j) * deviations(j))),
]
_PRIOR = {"count": [3, 2], "tilt": [0, "1/20"], "snr": Fn(j, kappa * f(j) * deviations(j)), "bias": "1/30"}
_PRIOR |= {"deviations": DEVIATIONS, "truth": [1, -1], "v": [-1, 1], "r": f, "B": 1}
BOXES = varied(EXAMPLE | _PRIOR, {"j": 2}, {"T": 1, "count": [2]})

lattices = define(
    "def-lattices",
    "Independent points, one for each lag",
    "Lattices",
    (count, T),
    Product(j, T, points(SIZE)),
    inline=True,
)
LATTICES = lattices(count, T)


def over_lattices(body: Any) -> Any:
    return Mean(rho, LATTICES, over_signs(body))


def on_points(values: Any) -> Any:
    return each_lag(is_point(values(j), SIZE))


ON_LATTICES = [unfold(lattices), use(points_range, M=SIZE), at(rho(j))]
signed_points = step(
    "aux-lower-drawn",
    "A draw of the lattices, with any signs, lies on the points",
    given=[each_lag(SIZE >= 2)],
    states=ForAll(rho, Support(LATTICES, rho), ForAll(eps, Support(signs(T), eps), on_points(SIGNED))),
    instances=BOXES,
    by=lambda: [*ON_LATTICES, unfold(signs), have(is_sign(eps(j)))],
)

_statistic = statistic(U, Y, T, j)


def decoder(shares: Any) -> Any:
    """The log odds of the coefficients f·shares, up to a constant."""
    linear = Sum(j, 1, T, TRUST * _statistic * shares(j) / deviations(j))
    return linear - heat * kappa * potential(times(f, shares), T, q, blend)


def offset(shares: Any) -> Any:
    """How far the decoder misjudges the mean of S_j, in standard errors. A sign needs no mean."""
    return If(IS_LATTICE, misjudged(times(f, shares), T, j, q, blend), 0) / deviations(j)


def _noise(shares: Any) -> Any:
    return fluctuation(times(f, shares)) / deviations(j) + offset(shares)


def lag_cost(shares: Any) -> Any:
    return cost(SIZE, snr(j), TRUST, _noise(shares), shares(j))


# The statistic is μ + z, and a lattice takes its mean μ to be μ − w.
_step = a * If(M >= 3, x, p) - a * p
_one_lag = step(
    "aux-lower-lag-term",
    "One lag's share of the log odds, in standard errors",
    given=[
        s > 0,
        Eq(4 * s**2, W),
        Implies(M >= 3, [Eq(y, kappa * a * s), Eq(lam, heat * y)]),
        Implies(M < 3, [lam >= 0, is_sign(p), is_sign(x), y * s <= p * mu]),
    ],
    states=lam * (mu + z) * (x - p) / s - heat * kappa * (_step * (mu - w) + kappa * W * _step**2 / 8)
    <= rival(y, lam, z / s + If(M >= 3, w, 0) / s, p),
    instances=varied(
        EXAMPLE | {"M": 2, "s": 1, "W": 4, "y": "2/5", "lam": heat * y, "x": -1, "mu": 1, "z": 2, "w": 1},
        {"M": 3},
    ),
    by=lambda: [when(M >= 3, simplify()), when(M < 3, have(y <= p * mu / s), simplify())],
)

# The potential is even, so only the lattices of a rival move it.
_true, _moved = times(f, truth), Fn(j, f(j) * If(IS_LATTICE, v(j), truth(j)))
_mean, _error, _move = mean_statistic(_true), misjudged(_true, T, j, q, blend), _moved(j) - _true(j)
_tangent = Sum(j, 1, T, _move * (_mean - _error)) + kappa * Sum(j, 1, T, rounds(T, j) * _move**2) / 8
_rival = Fn((j, x), rival(snr(j), TRUST, _noise(truth), truth(j)))
_linear = decoder(v).xreplace({kappa: 0}) - decoder(truth).xreplace({kappa: 0})


def _lag_by_lag() -> list[Any]:
    sign = [have([is_sign(truth(j)), is_sign(v(j))]), use(signal, theta=_true, a=f(j), p=truth(j))]
    lag = {"M": SIZE, "y": snr(j), "lam": TRUST, "s": deviations(j), "a": f(j), "x": v(j), "p": truth(j)}
    return [
        have(Eq(_statistic, _mean + fluctuation(_true)), unfold(statistic, deviation), termwise(k)),
        use(weights, M=SIZE, y=snr(j)),
        when(Not(IS_LATTICE), have(snr(j) * deviations(j) <= truth(j) * _mean, *sign)),
        use(_one_lag, **lag, W=rounds(T, j), z=fluctuation(_true), mu=_mean, w=_error),
    ]


_odds_factor = step(
    "aux-lower-odds",
    "The log odds of a rival against the truth are at most a sum over the lags",
    given=[*without(SETTING, T >= 0), on_points(truth), on_points(v)],
    states=decoder(v) <= decoder(truth) + Sum(j, 1, T, _rival(j, v(j))),
    instances=BOXES,
    by=lambda: [
        have([within(_true), within(_moved)]),
        use(potential_is_even, theta=_moved, v=times(f, v)),
        use(strong_convexity, theta=_true, v=_moved),
        have(_linear - heat * kappa * _tangent <= Sum(j, 1, T, _rival(j, v(j))), termwise(j, *_lag_by_lag())),
    ],
)

NORMALISER = over_lattices(exp(decoder(SIGNED)))
_rivals = over_lattices(exp(Sum(j, 1, T, _rival(j, SIGNED(j)))))


def _moments_multiply() -> list[Any]:
    both = (exp(_rival(j, x)) + exp(_rival(j, -x))) / 2
    average, moment = Fn((j, x), log(both)), Mean(x, points(SIZE), both)
    signed, bound = Fn((j, x), _rival(j, x * rho(j))), Fn(j, average(j, rho(j)))
    return [
        have(
            _rivals <= Mean(rho, LATTICES, exp(Sum(j, 1, T, bound(j)))),
            termwise(rho, unfold(signs), use(moments_bounded, n=T, laws=Fn(j, SIGN), term=signed, u=bound)),
        ),
        have(each_lag(Eq(Mean(x, points(SIZE), exp(average(j, x))), moment)), termwise(x)),
        unfold(lattices),
        use(moments_bounded, n=T, laws=Fn(j, points(SIZE)), u=Fn(j, log(moment)), term=average),
    ]


normaliser_bound = step(
    "aux-lower-normaliser",
    "The decoder's log normaliser exceeds the truth's log odds by at most the costs of the lags",
    given=[*SETTING, on_points(truth)],
    states=log(NORMALISER) <= decoder(truth) + Sum(j, 1, T, lag_cost(truth)),
    instances=BOXES,
    by=lambda: [
        have(
            NORMALISER <= exp(decoder(truth)) * _rivals,
            termwise((rho, eps), use(signed_points), use(_odds_factor, v=SIGNED)),
        ),
        have(_rivals <= exp(Sum(j, 1, T, lag_cost(truth))), unfold(cost), *_moments_multiply()),
    ],
)
