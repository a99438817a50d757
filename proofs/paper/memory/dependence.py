"""The law (14) of the next symbol, and how a mark depends on inputs outside a window."""

from .notation import *
from .curvature import sigma_rises
from .geometry import logit_bound
from .losses import window
from .theorem import memory_theorem

F = function("F", U, Y)  # any function of the past

restate("eq-2", "The law of the next mark", logit, mark_law)

_eta, _probability = logit(theta, U, t), sigma(logit(theta, U, t))
_moved = Sum(j, t + 1 - i, If(i <= t, t + 1 - i, t - i), theta(t + 1 - i) * (x - U(i)))
logit_change = step(
    "aux-logit-change",
    "A changed input moves the logit through its own lag, if it has one yet",
    given=[i >= 1],
    states=Eq(logit(theta, updated(U, i, x), t), _eta + If(i <= t, theta(t + 1 - i) * (x - U(i)), 0)),
    instances=sources_with(U=[1, -1, 1], i=j, x=-1),
    by=lambda: [unfold(logit), have(Eq(logit(theta, updated(U, i, x), t), _eta + _moved))],
)

_past = F(window(U, t, t), window(Y, t - 1, t - 1))
_mass = If(Eq(y, 1), _probability, 1 - _probability)


def _under_source(value: Any) -> Any:
    return Mean(U, signs(t + 1), Mean(Y, mark_law(theta, U, t), value))


def _next_symbol() -> list[Any]:
    """The mark is drawn again given all inputs, and then the new input, on which nothing else depends."""
    marks_law, is_input = mark_law(theta, U, t), indicator(Eq(U(t + 1), x))
    observed, rest = (
        Mean(Y, marks_law, _past * value) for value in (is_input * indicator(Eq(Y(t), y)), _mass)
    )
    with_input = Mean(U, signs(t + 1), is_input * rest)
    by_signs = Mean(U, signs(t + 1), Mean(z, SIGN, indicator(Eq(z, x)) * rest))
    return [
        unfold(mark_law, window, logit, signs),
        have(Eq(Mean(U, signs(t + 1), observed), with_input), termwise(U, redraw(observed, t))),
        redraw(with_input, t + 1),
        have(Eq(by_signs, _under_source(_past * _mass) / 2), termwise(U)),
    ]


_TESTED = SOURCES.examples[0] | {"F": Fn((U, Y), exp(U(1) + U(2) * Y(1))), "t": 2}
next_symbol = step(
    "eq-14",
    "Given the past, the next symbol (x, y) has half the probability of its mark",
    given=[t >= 1, Or(Eq(x, 1), Eq(x, -1)), Or(Eq(y, 1), Eq(y, 0))],
    states=Eq(
        _under_source(_past * indicator(Eq(U(t + 1), x)) * indicator(Eq(Y(t), y))),
        _under_source(_past * _mass) / 2,
    ),
    instances=Instances([_TESTED | {"x": sign, "y": mark} for sign in (1, -1) for mark in (1, 0)]),
    note="A conditional probability is stated by its means against every function F of the past.",
    by=_next_symbol,
)


_ones = Fn(i, 1)
_DECAYS = [{"theta": exponential(A, 1), "A": "1/2"}, {"theta": polynomial(A, 2), "A": "1/2"}]
_differs = Ne(*(sigma(logit(theta, inputs, t)) for inputs in (_ones, updated(_ones, 1, -1))))
_FLIPPED = use(logit_change, U=_ones, i=1, x=-1, t=m)
infinite_order = step(
    "step-1.1-infinite-order",
    "With infinitely many nonzero coefficients, no window of inputs determines the law of the mark",
    given=[h >= 0, ForAll(k, k >= 0, Exists(j, And(j > k, Ne(theta(j), 0))))],
    states=Exists(t, And(t > h, _differs)),
    instances=Instances([decay | {"h": length} for length in (3, 0, 20) for decay in _DECAYS]),
    note="The two input sequences differ in the first input alone, which is outside the window as t > h.",
    by=lambda: [obtain(m, And(m > h, Ne(theta(m), 0))), have(_differs.subs(t, m), _FLIPPED, unfold(sigma))],
)

_lagged = t + 1 - j


def _both_signs() -> list[Any]:
    """The two values of the input give logits 2θ_j apart, both in [−B, B]."""
    changed = [updated(U, _lagged, sign) for sign in (1, -1)]
    high, low = (logit(theta, each, t) for each in changed)
    marked = Mean(Y, mark_law(theta, U, T), Y(t) * U(_lagged))
    correlation, rise = over_inputs(_probability * U(_lagged)), sigma(high) - sigma(low)
    pointwise = [
        *(have(Support(signs(T), each)) for each in changed),
        *(use(logit_change, i=_lagged, x=sign) for sign in (1, -1)),
        use(sigma_rises, a=low, b=high),
    ]
    return [
        use(logit_bound),
        unfold(mark_law, signs),
        have(Eq(_covariance, correlation), termwise(U, redraw(marked, t))),
        redraw(correlation, _lagged),
        have(kappa(B) * theta(j) ** 2 <= theta(j) * over_inputs(rise / 2), termwise(U, *pointwise)),
    ]


_covariance = over_inputs(Mean(Y, mark_law(theta, U, T), Y(t) * U(_lagged)))
marks_inform = step(
    "step-3.3-marks-inform",
    "A mark is correlated with the input at each lag whose coefficient is not 0, however old",
    given=[envelope(r, B), in_box(theta, r), j >= 1, j <= t, t <= T],
    states=kappa(B) * theta(j) ** 2 <= theta(j) * _covariance,
    instances=SOURCES,
    note="The input is centred, so the mean of the product is the covariance.",
    by=_both_signs,
)

remark(
    "rem-3.4",
    "The window holds inputs alone, and marks could tell more",
    "It says what Theorem 3.3 does not claim. Its one assertion, that marks tell of older inputs, is proved.",
    memory_theorem,
    marks_inform,
)
