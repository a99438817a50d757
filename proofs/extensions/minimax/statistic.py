"""The statistic S_j = Σ_t z_{t,j}(Y_t − ½), and its mean, which is nearly n_j θ_j/4."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.probability.signs import is_sign
from ...paper.memory.curvature import sigma_lipschitz
from ...paper.memory.geometry import lag_count, orthogonality
from .scalars import mean_slope
from .symmetry import evenness

EXAMPLE = (
    {"T": 2, "t": 2, "tau": 1, "j": 1, "U": [1, -1], "Y": [1, 1], "eps": [-1, 1], "rho": [1, -1], "p": 1}
    | {"theta": ["1/2", "-1/4"], "v": [0, "1/4"], "f": ["1/2", "1/4"], "q": "1/3", "b": "3/4"}
    | {"kappa": "4/5", "heat": "4/5", "blend": "1/2", "s": DEVIATIONS(j), "a": Abs(theta(j))}
)
SMALL = varied(EXAMPLE, {"j": 2, "p": -1})


def response(coefficients: Any, inputs: Any = U) -> Any:
    """One round's term of S_j, averaged over its mark."""
    return feature(inputs, t, j) * (sigma(logit(coefficients, inputs, t)) - HALF)


statistic = define(
    "def-statistic",
    "The correlation of the marks with lag j",
    "S",
    (U, Y, T, j),
    Sum(t, 1, T, feature(U, t, j) * (Y(t) - HALF)),
    latex="S_{{{3}}}",
)
drift = define(
    "def-drift",
    "The mean of one round's term of S_j",
    "drift",
    (theta, T, t, j),
    over_inputs(response(theta)),
    latex=r"\bar{{S}}_{{{2}, {3}}}\left({0}\right)",
)


def mean_statistic(coefficients: Any = theta) -> Any:
    return Sum(t, 1, T, drift(coefficients, T, t, j))


def within(coefficients: Any) -> Any:
    return each_lag(Le(Abs(coefficients(j)), f(j)))


SQUARES = inner(f, f, T) <= q

drift_is_odd = step(
    "aux-lower-odd",
    "The drift of a lag follows its own sign, and no other",
    given=[are_signs(eps), t >= 1, t <= T, j >= 1],
    states=Eq(drift(times(eps, theta), T, t, j), eps(j) * drift(theta, T, t, j)),
    instances=SMALL,
    by=lambda: [
        unfold(drift),
        use(evenness, phi=Fn((x, y), x * (sigma(y) - HALF))),
        have(Eq(over_inputs(eps(j) * response(theta)), eps(j) * over_inputs(response(theta))), termwise(U)),
    ],
)

_others = updated(theta, j, 0)
_rest = logit(_others, U, t)
_rise = over_inputs(sigma(_rest + theta(j)) - sigma(_rest - theta(j)))


def _by_own_input() -> list[Any]:
    ends = {sign: updated(U, t + 1 - j, sign) for sign in (1, -1)}
    drawn = over_inputs(sum(response(theta, end) for end in ends.values()) / 2)
    split = [Eq(logit(theta, end, t), _rest + Sum(k, j, j, sign * theta(j))) for sign, end in ends.items()]
    return [
        have(
            Eq(over_inputs(response(theta)), drawn), unfold(signs), redraw(drift(theta, T, t, j), t + 1 - j)
        ),
        have(Eq(drawn, _rise / 2), termwise(U, have(split, unfold(logit), termwise(k)), unfold(feature))),
    ]


drift_as_rise = step(
    "aux-lower-rise",
    "Once a lag is present, its drift is half the mean rise of σ between its two inputs",
    given=[j >= 1, t <= T],
    states=Eq(drift(theta, T, t, j), If(j <= t, _rise / 2, 0)),
    instances=SMALL,
    by=lambda: [
        unfold(drift),
        when(j <= t, *_by_own_input()),
        when(j > t, have(Eq(drift(theta, T, t, j), 0), termwise(U, unfold(feature)))),
    ],
)

_SIZED = [is_sign(p), a >= 0, Eq(theta(j), a * p)]
_least = bounds.sign_curvature(q, a) * a


def _between(low: Any, middle: Any, high: Any) -> list[Any]:
    return [low <= middle, middle <= high]


_mean_rise = [
    have(
        _between(a * (1 - over_inputs(_rest**2) / 4 - a**2 / 12) / 2, p * _rise, a / 2),
        termwise(U, use(mean_slope, w=_rest), use(sigma_lipschitz, a=_rest - a, b=_rest + a)),
    ),
    use(orthogonality, theta=_others),
    have(inner(_others, _others, t) + Sum(k, j, j, a**2) <= inner(f, f, T), termwise(k, at(k))),
]
_present = Sum(t, 1, T, indicator(j <= t))
signal = step(
    "aux-lower-signal",
    "The mean of S_j has the sign p of θ_j, and nearly the size that it has in the linear model",
    given=[j >= 1, within(theta), SQUARES, *_SIZED],
    states=_between(_least * rounds(T, j) / 4, p * mean_statistic(), a * rounds(T, j) / 4),
    instances=SMALL,
    by=lambda: [
        have(
            _between(_least * _present / 4, p * mean_statistic(), a * _present / 4),
            termwise(
                t, use(drift_as_rise), when(j <= t, have(_between(_least, 2 * p * _rise, a), *_mean_rise))
            ),
        ),
        use(lag_count),
    ],
)
