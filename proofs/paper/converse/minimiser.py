"""The maximum likelihood estimate on the half box."""

from .notation import *
from ...library.convexity.minima import in_centred_box, lipschitz, minimiser, minimum_exists
from .evaluators import estimate
from .experiment import row_logit, total_loss
from .instances import FIXED

LOSS = Fn(v, total_loss(W, Y, v, N, J))
mle = define(
    "def-mle",
    "The constrained maximum likelihood estimate",
    "mle",
    (W, Y, r, N, J),
    minimiser(LOSS, r, J),
    evaluator=estimate,
    instances=Instances(FIXED.examples[:3]),
    latex=r"\widehat{{\Theta}}",
)
MLE = mle(W, Y, r, N, J)

loss_lipschitz = step(
    "aux-loss-lipschitz",
    "The log loss is a Lipschitz function of the logit",
    states=loss(x, y) - loss(z, y) <= (1 + Abs(y)) * Abs(x - z),
    by=lambda: [unfold(loss), have(psi(x) - psi(z) <= Abs(x - z))],
)

_gap, _rate = row_logit(W, v, J, i) - row_logit(W, w, J, i), 1 + Abs(Y(i))
_move = Abs(W(i, j)) * Abs(v(j) - w(j))
_RATES = Fn((v, j), Sum(i, 1, N, _rate * Abs(W(i, j))))
_by_rows = Sum(i, 1, N, _rate * Sum(j, 1, J, _move))
_distance = Sum(j, 1, J, _RATES(v, j) * Abs(v(j) - w(j)))
_one_row = [
    use(loss_lipschitz, x=row_logit(W, v, J, i), z=row_logit(W, w, J, i), y=Y(i)),
    have([Le(sign * _gap, Sum(j, 1, J, _move)) for sign in (1, -1)], unfold(row_logit), termwise(j)),
]
_falls = have(
    ForAll((v, w), [], LOSS(v) - LOSS(w) <= _distance),
    have(LOSS(v) - LOSS(w) <= _by_rows, unfold(total_loss), termwise(i, *_one_row)),
    swap(_by_rows),
    have(Eq(Sum(j, 1, J, Sum(i, 1, N, _rate * _move)), _distance), termwise((j, i))),
)
mle_exists = step(
    "step-D.2-measurable",
    "The estimate lies in the half box, and no point there is more likely",
    given=[J >= 1, POSITIVE_RADII],
    states=[in_half_box(MLE, r, J), Implies(in_half_box(v, r, J), LOSS(MLE) <= LOSS(v))],
    instances=FIXED,
    note="That the choice is measurable is not proved: Theorem 4.3 is shown without it.",
    by=lambda: [
        have(lipschitz(LOSS, _RATES, J), _falls, unfold(lipschitz)),
        use(minimum_exists, f=LOSS, G=_RATES, n=J, rival=v),
        unfold(mle, in_half_box, in_centred_box),
    ],
)
