"""The regret of the flat-top mixture on a fixed design, through the point a score step from an anchor."""

from .notation import *
from ...paper.memory.curvature import loss_above
from . import mixture as mixed
from .flat_top import WINDOW, penalty
from .mixture import EVIDENCE, X, centre, design_logit, energy, flat, penalties, reach, spread
from .moments import mark_covariance, noise_square

anchor, gain = lettered(anchor=r"\mu", gain="w")
STEPS = Fn(j, gain(j) * spread(j) ** 2)
# The true logits have the coefficients v.
OFFSETS = Fn(j, spread(j) * anchor(j) - v(j))


def _moved(coefficients: Any, now: Any = tau) -> Any:
    return Sum(j, 1, d, coefficients(j) * X(now, j))


def lag_cost(curvature: Any) -> Any:
    return penalty(flat(j), centre(j), anchor(j), curvature, delta) + gain(j) ** 2 * curvature / 2


_row = Fn(t, Sum(j, 1, d, STEPS(j) * X(t, j) * X(tau, j)))  # how the mark of round t moves logit τ
FISHER = Sum(tau, 1, T, X(tau, j) ** 2 * slope(logits(tau)))
MISFIT = Sum(tau, 1, T, _moved(OFFSETS) ** 2)
OVERLAPS = Sum(tau, 1, T, inner(_row, _row, T))
DESIGN_COST = Sum(j, 1, d, lag_cost(energy(j)) - STEPS(j) * FISHER) + MISFIT / 8 + OVERLAPS / 32
EXAMPLES = varied(
    mixed.DESIGN.examples[0]
    | {"anchor": ["1/4"], "gain": ["1/2"], "v": [1], "logits": Fn(t, X(t, 1)), "reach": [4]}
    | {"a": 1, "b": 1, "tau": 1, "j": 1},
    {"T": 1},
)

_scaled = noise(Fn(t, a * f(t)))
noise_range = step(
    "aux-step-range",
    "A score is at most T times the largest feature",
    given=[T >= 0, a >= 0, each_lag(Le(Abs(f(j)), b))],
    states=ForAll(Y, Support(coins(logits, T), Y), [_scaled <= T * b * a, -_scaled <= T * b * a]),
    instances=EXAMPLES,
    by=lambda: [unfold(coins)],
)

_own, _step = Fn(i, If(Eq(i, tau), 1, 0)), a + noise(f)
_lean = Fn(t, f(t) * slope(logits(t)))
_change = loss(logits(tau) + _step, Y(tau)) - loss(logits(tau), Y(tau))
one_round = step(
    "aux-step-round",
    "A logit that leans on its own mark gains that lean, and pays for its mean square",
    given=[tau >= 1, tau <= T],
    states=over_coins(_change) <= a**2 / 8 - _lean(tau) + inner(f, f, T) / 32,
    instances=EXAMPLES,
    by=lambda: [
        have(
            over_coins(_change) <= over_coins(_step**2) / 8 - over_coins(_step * noise(_own)),
            termwise(
                Y,
                use(loss_above, a=logits(tau), b=logits(tau) + _step, y=Y(tau)),
                have(Eq(noise(_own), Sum(t, tau, tau, Y(tau) - sigma(logits(tau))))),
            ),
        ),
        use(noise_square),
        use(mark_covariance, b=0, g=_own),
        have(Eq(Sum(t, 1, T, _own(t) * _lean(t)), Sum(t, tau, tau, _lean(tau)))),
    ],
)


def _column(lag: Any) -> Any:
    return Fn(t, gain(lag) * spread(lag) * X(t, lag))


_point = Fn(m, anchor(m) + noise(_column(m)))
_stepped = _moved(Fn(j, spread(j) * _point(j)))
_excess = loss(_stepped, Y(tau)) - loss(logits(tau), Y(tau))
_penalty = penalty(flat(j), centre(j), _point(j), energy(j), delta)
_LINEAR = ForAll(t, [t >= 1, t <= T], Eq(logits(t), _moved(v, t)))
_gained = Sum(j, 1, d, STEPS(j) * X(tau, j) ** 2 * slope(logits(tau)))
_round_cost = _moved(OFFSETS) ** 2 / 8 - _gained + inner(_row, _row, T) / 32
stepped_round = step(
    "aux-step-logit",
    "The step moves each logit by a weighted sum of the centred marks, and so costs this",
    given=[tau >= 1, tau <= T, _LINEAR],
    states=over_coins(_excess) <= _round_cost,
    instances=EXAMPLES,
    by=lambda: [
        have(Eq(over_coins(_excess), over_coins(_change.xreplace({a: _moved(OFFSETS), f: _row})))),
        use(one_round, a=_moved(OFFSETS), f=_row),
        have(Eq(_gained, _row(tau) * slope(logits(tau)))),
    ],
)

_at_centre = penalty(flat(j), centre(j), centre(j), energy(j), delta)
_error = anchor(j) - centre(j) + noise(_column(j))
stepped_penalty = step(
    "aux-step-penalty",
    "The step adds half its variance to a penalty",
    given=[T >= 0, flat(j) >= 0],
    states=over_coins(_penalty) <= lag_cost(energy(j)),
    instances=EXAMPLES,
    by=lambda: [
        unfold(penalty),
        have(Eq(over_coins(_penalty), _at_centre + over_coins(_error**2) / 2), termwise(Y)),
        use(noise_square, a=anchor(j) - centre(j), f=_column(j)),
        have(Eq(inner(_column(j), _column(j), T), 4 * gain(j) ** 2 * energy(j)), termwise(t)),
    ],
)

LOG_RATIO = -total_loss(logits(t)) - log(EVIDENCE)
REACHES = each_lag(
    [Le(Abs(centre(j)), flat(j)), Le(Abs(anchor(j)) + T * b * gain(j) * spread(j) + K, reach(j))], d
)
FORWARD = each_lag([gain(j) >= 0, spread(j) >= 0], d)
LINEAR = [_LINEAR, each_lag(ForAll(t, [t >= 1, t <= T], Le(Abs(X(t, j)), b)), d)]
_penalties, _excesses = over_coins(penalties(_point)), over_coins(Sum(tau, 1, T, _excess))
_lags = Sum(j, 1, d, lag_cost(energy(j)))


def _on_one_path() -> list[Any]:
    reached, lost = each_lag(Le(Abs(_point(j)) + K, reach(j)), d), total_loss(design_logit(_point))
    least = -lost - penalties(_point)
    return [
        have(reached, use(noise_range, f=Fn(t, X(t, j)), a=gain(j) * spread(j))),
        have(
            exp(least) <= EVIDENCE, use(mixed.pathwise, point=_point, logits=Fn(t, 0)), unfold(mixed.evidence)
        ),
        have(least <= log(EVIDENCE), because(exp(least) <= EVIDENCE)),
        have(Eq(lost - total_loss(logits(t)), Sum(tau, 1, T, _excess)), termwise(t)),
    ]


design_regret = step(
    "aux-step-regret",
    "The regret of the flat-top mixture on a fixed design, against linear logits",
    given=[T >= 0, d >= 0, *LINEAR, FORWARD, REACHES, *WINDOW],
    states=over_coins(LOG_RATIO) <= DESIGN_COST,
    instances=EXAMPLES,
    by=lambda: [
        have(over_coins(LOG_RATIO) <= _penalties + _excesses, termwise(Y, *_on_one_path())),
        swap(_penalties),
        have(Sum(j, 1, d, over_coins(_penalty)) <= _lags, termwise(j, use(stepped_penalty))),
        chain(
            _excesses,
            ("==", Sum(tau, 1, T, over_coins(_excess)), swap(_excesses)),
            ("<=", Sum(tau, 1, T, _round_cost), termwise(tau, use(stepped_round))),
            ("==", MISFIT / 8 + OVERLAPS / 32 - Sum(tau, 1, T, _gained)),
        ),
        chain(
            Sum(tau, 1, T, _gained),
            ("==", Sum(j, 1, d, Sum(tau, 1, T, _gained.args[-1])), swap(Sum(tau, 1, T, _gained))),
            ("==", _lags - Sum(j, 1, d, lag_cost(energy(j)) - STEPS(j) * FISHER)),
        ),
    ],
)
