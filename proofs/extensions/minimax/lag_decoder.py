"""The decoder of one lag of the box: a lattice, a sign, or, for λ > 0, a sign that is trusted by λ."""

from functools import partial

from lagreg.regret.minimax import bounds, hypotheses

from .notation import *
from .chernoff import lam, sign_cost
from .decoding import average_odds, decoding_cost, lean, line_weight, rival, rivals, square_weight, worth
from .points import points, points_range

trust = define(
    "def-trust", "How far a sign trusts its statistic", "trust", (y, lam), If(lam > 0, lam, lean(y))
)
lag_rival = define(
    "def-lag-rival",
    "The log odds of the point x against the true point, on one lag",
    "lag_rival",
    (M, y, heat, lam, w, u, p, x),
    If(lam > 0, lam * u * (x * p - 1), rival(M, y, heat, w, u, p, x)),
)
lag_cost = define(
    "def-lag-cost",
    "At least the log of their mean odds",
    "lag_cost",
    (M, y, heat, lam, w, p),
    If(lam > 0, sign_cost(lam, w * p + y), decoding_cost(M, y, w, p)),
)
lag_worth = define(
    "def-lag-worth",
    "What a lag of the box is worth",
    "lag_worth",
    (M, y, heat, lam, q, bias),
    If(
        lam > 0,
        bounds.chernoff_information(y, lam, q),
        worth(M, y, heat) - If(M >= 3, bounds.bias_cost(y, bias, heat), 0),
    ),
)


usable_lag = partial(hypotheses.usable_lag, implies=Implies)
_EXAMPLES = varied(
    {"M": 2, "y": 2, "heat": "4/5", "lam": 1, "w": "1/2", "u": 3, "p": 1, "x": -1, "a": 2, "s": 1, "z": 3}
    | {"q": "1/2", "bias": "1/10", "mu": 0, "kappa": 1, "W": 4},
    {"lam": 0},
    {"lam": 0, "M": 3, "mu": "1/10"},
)

_scaled = z * p / s
sign_term = step(
    "aux-lower-sign-term",
    "A sign lag's share of the odds, in standard errors",
    given=[*usable_lag(M, y, lam), Eq(M, 2), a >= 0, s > 0, Eq(p**2, 1), Implies(Eq(a, 0), Eq(y, 0))],
    states=Eq(
        If(a > 0, trust(y, lam) / (a * s), 0) * z * (a * x - a * p),
        lag_rival(M, y, heat, lam, w, _scaled, p, x),
    ),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            Eq(lag_rival(M, y, heat, lam, w, _scaled, p, x), trust(y, lam) * _scaled * (x * p - 1)),
            unfold(lag_rival, rival, trust),
        ),
        when(Eq(a, 0), have(Eq(trust(y, lam), 0), unfold(trust, lean))),
    ],
)

lattice_term = step(
    "aux-lower-lattice-term",
    "A lattice lag's share of the odds, in standard errors",
    given=[M >= 3, lam <= 0, s > 0, Eq(4 * s**2, W), Eq(y, kappa * a * s)],
    states=Eq(
        heat * kappa * (z * a * (x - p) - kappa * W * (a * (x - p)) ** 2 / 8),
        lag_rival(M, y, heat, lam, z / s, u, p, x),
    ),
    instances=varied(
        {"s": 1, "W": 4, "y": 1, "kappa": "1/2", "a": 2, "heat": "4/5", "z": 3, "x": "1/2"}
        | {"M": 3, "lam": 0, "u": 0, "p": -1},
        {"z": -1},
    ),
    by=lambda: [
        unfold(lag_rival, rival),
        simplify(),
        have(Eq(y * (z / s), kappa * a * z), because(s > 0, Eq(y, kappa * a * s))),
        have(Eq(4 * y**2, kappa**2 * a**2 * W), because(Eq(4 * s**2, W), Eq(y, kappa * a * s))),
        because(Eq(y * (z / s), kappa * a * z), Eq(4 * y**2, kappa**2 * a**2 * W)),
    ],
)


def lag_weight(count: Any, signal_: Any, tilt_: Any, amplitude: Any, deviation: Any) -> Any:
    """The weight of S_j θ_j in the decoder's log odds."""
    return If(count >= 3, heat * kappa, If(amplitude > 0, trust(signal_, tilt_) / (amplitude * deviation), 0))


# The statistic is z, with mean μ, and a lattice takes that mean to be μ − w.
_move = a * If(M >= 3, x, p) - a * p
_noise = (z - mu) / s + If(M >= 3, w, 0) / s
lag_term = step(
    "aux-lower-lag-term",
    "Any lag's share of the odds, in standard errors",
    given=[
        *usable_lag(M, y, lam),
        a >= 0,
        s > 0,
        Eq(4 * s**2, W),
        Implies(M >= 3, Eq(y, kappa * a * s)),
        Implies(Eq(M, 2), [Eq(p**2, 1), Implies(Eq(a, 0), Eq(y, 0))]),
    ],
    states=Eq(
        lag_weight(M, y, lam, a, s) * z * (a * x - a * p)
        - heat * kappa * (_move * (mu - w) + kappa * W * _move**2 / 8),
        lag_rival(M, y, heat, lam, _noise, _scaled, p, x),
    ),
    instances=_EXAMPLES,
    by=lambda: [
        when(M >= 3, use(lattice_term, z=z - mu + w, u=_scaled)),
        when(M <= 2, use(sign_term, w=_noise)),
    ],
)

_odds = sum(exp(lag_rival(M, y, heat, lam, w, u, p, point)) for point in (x, -x)) / 2
_cost = lag_cost(M, y, heat, lam, w, p)
tilted_rivals = step(
    "aux-decode-tilted",
    "The rivals of a sign that is trusted by λ",
    given=[lam > 0, Eq(p**2, 1), Eq(x**2, 1), w * p + y <= u],
    states=_odds <= exp(_cost),
    instances=_EXAMPLES,
    by=lambda: [
        have(Or(Eq(x * p, 1), Eq(x * p, -1)), because(Eq(p**2, 1), Eq(x**2, 1))),
        have(Eq(_odds, (1 + exp(-2 * lam * u)) / 2), unfold(lag_rival), simplify()),
        have(Eq(_cost, sign_cost(lam, w * p + y)), unfold(lag_cost), simplify()),
        use(average_odds, a=0, b=-2 * lam * (w * p + y)),
    ],
)

any_rivals = step(
    "aux-decode-lag",
    "The mean odds of all points of a lag are bounded by its cost",
    given=[*usable_lag(M, y, lam), heat > 0, rivals.given[-1]],
    states=Mean(x, points(M), _odds) <= exp(_cost),
    instances=_EXAMPLES,
    by=lambda: [
        when(
            lam > 0,
            have(Mean(x, points(M), _odds) <= exp(_cost), termwise(x, use(points_range), use(tilted_rivals))),
        ),
        when(
            lam <= 0,
            have(
                Mean(x, points(M), _odds) <= exp(_cost),
                unfold(lag_rival, lag_cost),
                simplify(),
                use(rivals),
            ),
        ),
    ],
)

_at = (M, y, heat)
biased_cost = step(
    "aux-decode-biased",
    "Without a tilt, the cost is a parabola in the noise w, also when a lattice misjudges its mean by μ",
    given=[
        lam <= 0,
        heat > 0,
        Implies(M >= 3, Le(Abs(mu), bias * y)),
        Implies(M < 3, Eq(mu, 0)),
        Implies(M >= 3, y > 0),
    ],
    states=lag_cost(*_at, lam, w + mu, p) + lag_worth(*_at, lam, q, bias)
    <= square_weight(*_at) * (w**2 - 1) + (line_weight(*_at) * p + heat * mu) * w,
    instances=_EXAMPLES,
    by=lambda: [
        unfold(lag_cost, lag_worth),
        simplify(),
        when(
            M >= 3,
            have(
                [Eq(square_weight(*_at), heat / 2), Eq(line_weight(*_at), 0)],
                unfold(square_weight, line_weight),
            ),
        ),
    ],
)
