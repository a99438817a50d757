"""The score of the labels, and its second moment: (110) and (111)."""

from .notation import *
from ...vocabulary.likelihood import coins, updated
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


def _along(direction: Any) -> Any:
    return Derivative(x, 0, total_loss(W, Y, moved(x, direction), N, J))


def _axis(index: Any) -> Any:
    return Fn(m, indicator(Eq(m, index)))


score = define(
    "def-score",
    "The gradient of the negative log likelihood",
    "score",
    (W, Y, theta, N, J),
    Fn(k, _along(_axis(k))),
    latex=r"\nabla\ell_{{{3}}}\left({2}\right)",
)
SCORE = score(W, Y, theta, N, J)

_as_computed = Sum(i, 1, N, exp(LOGIT) / (1 + exp(LOGIT)) * reading(w) - Y(i) * reading(w))
_by_residuals = Sum(i, 1, N, RESIDUAL * reading(w))
directional = step(
    "aux-loss-directional",
    "The slope of the negative log likelihood in any direction",
    states=Eq(_along(w), _by_residuals),
    instances=FIXED,
    by=lambda: [
        have(Eq(_along(w), _as_computed), unfold(total_loss, loss, psi, row_logit), differentiate(_along(w))),
        have(Eq(_as_computed, _by_residuals), termwise(i, unfold(sigma))),
    ],
)

_summand = RESIDUAL * W(i, j)
_picked = step(
    "aux-reading-of-axis",
    "A coordinate axis reads one column of the design",
    given=[j >= 1, j <= J],
    states=Eq(Sum(i, 1, N, RESIDUAL * reading(_axis(j))), Sum(i, 1, N, _summand)),
    instances=FIXED,
    by=lambda: [termwise(i, have(Eq(reading(_axis(j)), Sum(k, j, j, W(i, j))), termwise(k)))],
)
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
        use(directional, w=_axis(j)),
        use(_picked),
        when([i >= 1, i <= N], redraw(Mean(Y, LABELS, _summand), i)),
    ],
)


def _total(labels: Any, size: Any) -> Any:
    return Sum(i, 1, size, (sigma(eta(i)) - labels(i)) * weight(i))


def _moment(size: Any) -> Any:
    return Mean(Y, coins(eta, size), _total(Y, size) ** 2)


def _last_label() -> list[Any]:
    """Averaging over the last label adds its variance."""
    ends = [updated(Y, N, label) for label in (0, 1)]
    averaged = (1 - sigma(eta(N))) * _total(ends[0], N) ** 2 + sigma(eta(N)) * _total(ends[1], N) ** 2
    splits = [
        have(
            Eq(_total(end, N), _total(Y, N - 1) + (sigma(eta(N)) - label) * weight(N)),
            peel(_total(end, N)),
            simplify(_total(end, N - 1)),
        )
        for label, end in enumerate(ends)
    ]
    added = Eq(Mean(Y, coins(eta, N - 1), averaged), _moment(N - 1) + slope(eta(N)) * weight(N) ** 2)
    return [have(added, termwise(Y, *splits))]


_variances = Sum(i, 1, N, slope(eta(i)) * weight(i) ** 2)
variances_add = step(
    "aux-residual-variances-add",
    "The variances of weighted residuals of independent labels add",
    given=[N >= 0],
    states=Eq(_moment(N), _variances),
    instances=Instances([{"N": size, "eta": ["1/2", -1, 3], "weight": [2, -1, "1/3"]} for size in (3, 2, 1)]),
    by=lambda: [induction(N, 0, peel(_moment(N)), peel(_variances), when(N >= 1, *_last_label()))],
)

SCORE_SQUARE = Sum(j, 1, J, SCORE(j) ** 2)
_entry = slope(LOGIT) * W(i, j) ** 2
_by_rows, _by_columns = (
    Sum(i, 1, N, slope(LOGIT) * Sum(j, 1, J, W(i, j) ** 2)),
    Sum(j, 1, J, Sum(i, 1, N, _entry)),
)
score_moment = step(
    "eq-111",
    "Given the design and the parameter, the second moment of the score is at most a quarter of the trace",
    given=[N >= 0],
    states=[Eq(Mean(Y, LABELS, SCORE_SQUARE), _by_rows), _by_rows <= trace(W) / 4],
    instances=Instances(FIXED.examples[:4]),
    by=lambda: [
        swap(_by_rows),
        swap(Mean(Y, LABELS, SCORE_SQUARE)),
        have(
            Eq(Sum(j, 1, J, Mean(Y, LABELS, SCORE(j) ** 2)), _by_columns),
            termwise(
                j,
                have(
                    Eq(Mean(Y, LABELS, SCORE(j) ** 2), Mean(Y, LABELS, Sum(i, 1, N, _summand) ** 2)),
                    termwise(Y, use(score_sum)),
                ),
                unfold(label_law),
                use(variances_add, eta=Fn(i, LOGIT), weight=Fn(i, W(i, j))),
            ),
        ),
        have(_by_columns <= trace(W) / 4, unfold(gram), termwise((j, i))),
    ],
)
