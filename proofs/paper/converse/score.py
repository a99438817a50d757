"""The score of the labels, and its second moment: (110) and (111)."""

from .notation import *
from ...library.probability.products import variances_add
from ..memory.curvature import slope
from .experiment import LABELS, label_law, row_logit, total_loss, trace
from .instances import FIXED

LOGIT = row_logit(W, theta, J, i)
RESIDUAL = sigma(LOGIT) - Y(i)


def moved(length: Any, direction: Any = w) -> Any:
    """The point θ + length·direction."""
    return Fn(j, theta(j) + length * direction(j))


def reading(direction: Any) -> Any:
    """The inner product of row i with a direction."""
    return Sum(k, 1, J, W(i, k) * direction(k))


def _axis(index: Any) -> Any:
    return Fn(m, indicator(Eq(m, index)))


def _along(index: Any) -> Any:
    return Derivative(x, 0, total_loss(W, Y, moved(x, _axis(index)), N, J))


score = define(
    "def-score",
    "The gradient of the negative log likelihood",
    "score",
    (W, Y, theta, N, J),
    Fn(k, _along(k)),
    latex=r"\nabla\ell_{{{3}}}\left({2}\right)",
)
SCORE = score(W, Y, theta, N, J)

_summand, _COINS = RESIDUAL * W(i, j), Fn(i, Bernoulli(sigma(LOGIT)))
_as_computed = Sum(i, 1, N, (exp(LOGIT) / (1 + exp(LOGIT)) - Y(i)) * reading(_axis(j)))
_picked = have(Eq(reading(_axis(j)), Sum(k, j, j, W(i, j))), termwise(k))
score_sum = step(
    "eq-110",
    "The score is a sum of one centred term for each label",
    given=[j >= 1, j <= J],
    states=[
        Eq(SCORE(j), Sum(i, 1, N, _summand)),
        Implies([i >= 1, i <= N], Eq(Mean(Y, LABELS, _summand), 0)),
    ],
    instances=FIXED,
    note="The terms are independent because each depends on one label of the product law (35).",
    by=lambda: [
        unfold(score, label_law),
        have(Eq(SCORE(j), _as_computed), unfold(total_loss, loss, psi, row_logit), differentiate(_along(j))),
        have(Eq(_as_computed, Sum(i, 1, N, _summand)), termwise(i, _picked, unfold(sigma))),
        when([i >= 1, i <= N], redraw(Mean(Y, LABELS, _summand), i)),
    ],
)

SCORE_SQUARE = Sum(j, 1, J, SCORE(j) ** 2)
_entry = slope(LOGIT) * W(i, j) ** 2
_by_rows, _by_columns = (
    Sum(i, 1, N, slope(LOGIT) * Sum(j, 1, J, W(i, j) ** 2)),
    Sum(j, 1, J, Sum(i, 1, N, _entry)),
)
_moment = Mean(Y, LABELS, SCORE(j) ** 2)


def _variances_add() -> list[Any]:
    term = Fn((i, y), (sigma(LOGIT) - y) * W(i, j))
    return [
        have(Eq(_moment, Mean(Y, LABELS, Sum(i, 1, N, _summand) ** 2)), termwise(Y, use(score_sum))),
        unfold(label_law),
        use(variances_add, n=N, laws=_COINS, term=term),
        have(Eq(Sum(i, 1, N, Mean(y, _COINS(i), term(i, y) ** 2)), Sum(i, 1, N, _entry)), termwise(i)),
    ]


score_moment = step(
    "eq-111",
    "Given the design and the parameter, the second moment of the score is at most a quarter of the trace",
    given=[N >= 0],
    states=[Eq(Mean(Y, LABELS, SCORE_SQUARE), _by_rows), _by_rows <= trace(W) / 4],
    instances=Instances(FIXED.examples[:4]),
    by=lambda: [
        swap(_by_rows),
        swap(Mean(Y, LABELS, SCORE_SQUARE)),
        have(Eq(Sum(j, 1, J, _moment), _by_columns), termwise(j, *_variances_add())),
        have(_by_columns <= trace(W) / 4, unfold(gram), termwise((j, i))),
    ],
)
