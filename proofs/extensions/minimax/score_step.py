"""The regret of the flat-top mixture on a fixed design, through the point a score step from an anchor."""

from .notation import *
from .flat_top import WINDOW, penalty
from .mixture import (
    DESIGN,
    X,
    anchor,
    centre,
    design_logit,
    energy,
    evidence,
    flat,
    gain,
    pathwise,
    penalties,
    reach,
    total_loss,
)
from .moments import mark_covariance, noise
from .scalars import loss_above, slope_range

size = sequence("size")

_EXAMPLES = varied(
    DESIGN.examples[0]
    | {"a": 1, "b": "1/2", "tau": 2, "W": 1, "size": ["1/2", "1/4"], "reach": [4, 4], "j": 1},
    {"d": 1, "tau": 1},
    {"d": 1, "T": 1, "tau": 1},
)

noise_range = step(
    "aux-step-range",
    "A score is at most T times the largest feature",
    given=[T >= 0, each_lag(Le(Abs(f(j)), a))],
    states=ForAll(Y, Support(coins(logits, T), Y), Le(Abs(noise(f)), T * a)),
    instances=_EXAMPLES,
    by=lambda: [
        unfold(coins),
        have(
            [noise(f) <= Sum(t, 1, T, a), -noise(f) <= Sum(t, 1, T, a)],
            termwise(t, use(slope_range, z=logits(t))),
        ),
    ],
)

noise_square = step(
    "aux-step-square",
    "Each mark adds at most a quarter of its squared weight",
    given=[T >= 0],
    states=over_coins((a + noise(f)) ** 2) <= a**2 + inner(f, f, T) / 4,
    instances=_EXAMPLES,
    by=lambda: [
        use(mark_covariance, b=a, g=f),
        have(
            Sum(t, 1, T, f(t) ** 2 * slope(logits(t))) <= inner(f, f, T) / 4,
            termwise(t, use(slope_range, z=logits(t))),
        ),
    ],
)

_own = Fn(i, If(Eq(i, tau), 1, 0))
_step, _surprise = a + noise(f), Y(tau) - sigma(logits(tau))
_round = loss(logits(tau) + _step, Y(tau)) - loss(logits(tau), Y(tau))


def round_cost(offset: Any, row: Any, logit_now: Any) -> Any:
    return offset**2 / 8 - row(tau) * slope(logit_now) + inner(row, row, T) / 32


one_round = step(
    "aux-step-round",
    "A logit that leans on its own mark gains that lean, and pays for its mean square",
    given=[tau >= 1, tau <= T],
    states=over_coins(_round) <= round_cost(a, f, logits(tau)),
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_coins(_round) <= over_coins(_step**2) / 8 - over_coins(_step * noise(_own)),
            termwise(
                Y,
                use(loss_above, a=logits(tau), b=logits(tau) + _step, y=Y(tau)),
                have(Eq(noise(_own), Sum(t, tau, tau, _surprise)), termwise(t)),
            ),
        ),
        use(noise_square),
        use(mark_covariance, b=0, g=_own),
        have(
            Eq(
                Sum(t, 1, T, f(t) * _own(t) * slope(logits(t))), Sum(t, tau, tau, f(tau) * slope(logits(tau)))
            ),
            termwise(t),
        ),
    ],
)

_stepped = penalty(c, p, mu + noise(f), W, delta)
one_penalty = step(
    "aux-step-penalty",
    "The step adds half its variance to a penalty",
    given=[T >= 0, c >= 0, W >= 0],
    states=over_coins(_stepped) <= penalty(c, p, mu, W, delta) + inner(f, f, T) / 8,
    instances=_EXAMPLES,
    by=lambda: [
        use(noise_square, a=mu - p),
        have(
            Eq(
                over_coins(_stepped),
                penalty(c, p, mu, W, delta) + (over_coins((mu - p + noise(f)) ** 2) - (mu - p) ** 2) / 2,
            ),
            termwise(Y, unfold(penalty)),
        ),
    ],
)


def _column(lag: Any) -> Any:
    return Fn(t, gain(lag) * X(t, lag))


_point = Fn(m, anchor(m) + noise(_column(m)))
_row = Fn(t, Sum(j, 1, d, gain(j) * X(t, j) * X(tau, j)))
_offset = Sum(j, 1, d, X(tau, j) * anchor(j)) - logits(tau)
_logit_at_point = Sum(j, 1, d, X(tau, j) * _point(j))
stepped_logit = step(
    "aux-step-logit",
    "The step moves each logit by a weighted sum of the centred marks",
    states=Eq(_logit_at_point, logits(tau) + _offset + noise(_row)),
    instances=_EXAMPLES,
    by=lambda: [
        have(Eq(_logit_at_point, Sum(j, 1, d, X(tau, j) * anchor(j)) + _by_lag), termwise(j)),
        swap(_by_lag),
        have(
            Eq(
                Sum(i, 1, T, Sum(j, 1, d, X(tau, j) * _column(j)(i) * (Y(i) - sigma(logits(i))))), noise(_row)
            ),
            termwise(
                i,
                have(
                    Eq(
                        Sum(j, 1, d, X(tau, j) * _column(j)(i) * (Y(i) - sigma(logits(i)))),
                        _row(i) * (Y(i) - sigma(logits(i))),
                    ),
                    termwise(j),
                ),
            ),
        ),
    ],
)
_by_lag = Sum(j, 1, d, X(tau, j) * noise(_column(j)))


def lag_cost(lag: Any, curvature: Any) -> Any:
    return penalty(flat(lag), centre(lag), anchor(lag), curvature, delta) + gain(lag) ** 2 * curvature / 2


log_ratio = -total_loss(logits(t)) - log(evidence(X, flat, reach, d, T, Y))
_excess = Sum(tau, 1, T, loss(_logit_at_point, Y(tau)) - loss(logits(tau), Y(tau)))
lag_costs = Sum(j, 1, d, lag_cost(j, energy(j)))
round_costs = Sum(tau, 1, T, round_cost(_offset, _row, logits(tau)))

stepped_costs = step(
    "aux-step-costs",
    "The mean cost of the stepped point, lag by lag and round by round",
    given=[T >= 0, each_lag(flat(j) >= 0, d)],
    states=[over_coins(penalties(_point)) <= lag_costs, over_coins(_excess) <= round_costs],
    instances=_EXAMPLES,
    by=lambda: [
        have(
            over_coins(penalties(_point)) <= lag_costs,
            swap(over_coins(penalties(_point))),
            have(
                Sum(j, 1, d, over_coins(penalty(flat(j), centre(j), _point(j), energy(j), delta)))
                <= lag_costs,
                termwise(
                    j,
                    use(one_penalty, c=flat(j), p=centre(j), mu=anchor(j), W=energy(j), f=_column(j)),
                    have(Eq(inner(_column(j), _column(j), T), 4 * gain(j) ** 2 * energy(j)), termwise(t)),
                ),
            ),
        ),
        swap(over_coins(_excess)),
        have(
            Sum(tau, 1, T, over_coins(_excess.args[-1])) <= round_costs,
            termwise(
                tau,
                use(one_round, a=_offset, f=_row),
                have(
                    Eq(
                        over_coins(_excess.args[-1]),
                        over_coins(
                            loss(logits(tau) + _offset + noise(_row), Y(tau)) - loss(logits(tau), Y(tau))
                        ),
                    ),
                    termwise(Y, use(stepped_logit)),
                ),
            ),
        ),
    ],
)

design_regret = step(
    "aux-step-regret",
    "The regret of the flat-top mixture on a fixed design, against any logits",
    given=[
        T >= 0,
        d >= 0,
        each_lag([Le(Abs(centre(j)), flat(j)), Le(Abs(anchor(j)) + T * size(j) + K, reach(j))], d),
        each_lag(ForAll(t, [t >= 1, t <= T], Le(Abs(gain(j) * X(t, j)), size(j))), d),
        *WINDOW,
    ],
    states=over_coins(log_ratio) <= lag_costs + round_costs,
    instances=Instances(_EXAMPLES.examples[1:]),
    by=lambda: [
        have(
            over_coins(log_ratio) <= over_coins(penalties(_point)) + over_coins(_excess),
            termwise(
                Y,
                have(
                    each_lag(Le(Abs(_point(j)) + K, reach(j)), d),
                    use(noise_range, f=_column(j), a=size(j)),
                    at(Y),
                ),
                use(pathwise, point=_point),
                have(Eq(total_loss(design_logit(_point)) - total_loss(logits(t)), _excess), termwise(t)),
            ),
        ),
        use(stepped_costs),
    ],
)
