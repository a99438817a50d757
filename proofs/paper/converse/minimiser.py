"""The maximum likelihood estimate on the half box."""

from .notation import *
from ...library.convexity.minima import lipschitz, minimiser, minimum_exists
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
    latex=r"\widehat\Theta",
)
MLE = mle(W, Y, r, N, J)

loss_lipschitz = step(
    "aux-loss-lipschitz",
    "The log loss is a Lipschitz function of the logit",
    states=loss(x, y) - loss(z, y) <= (1 + Abs(y)) * Abs(x - z),
    by=lambda: [unfold(loss), have(psi(x) - psi(z) <= Abs(x - z), unfold(psi))],
)

_gap, _rate = row_logit(W, v, J, i) - row_logit(W, w, J, i), 1 + Abs(Y(i))
_move = Abs(W(i, j)) * Abs(v(j) - w(j))
_RATES = Fn(j, Sum(i, 1, N, _rate * Abs(W(i, j))))
_by_rows = Sum(i, 1, N, _rate * Sum(j, 1, J, _move))


def _distance(point: Any) -> Any:
    return Sum(j, 1, J, _RATES(j) * Abs(point(j) - w(j)))


total_lipschitz = step(
    "aux-total-loss-lipschitz",
    "The negative log likelihood is a Lipschitz function of the parameter",
    states=LOSS(v) - LOSS(w) <= _distance(v),
    instances=FIXED,
    by=lambda: [
        unfold(total_loss),
        have(
            LOSS(v) - LOSS(w) <= _by_rows,
            termwise(
                i,
                use(loss_lipschitz, x=row_logit(W, v, J, i), z=row_logit(W, w, J, i), y=Y(i)),
                have(
                    [Le(sign * _gap, Sum(j, 1, J, _move)) for sign in (1, -1)], unfold(row_logit), termwise(j)
                ),
            ),
        ),
        swap(_by_rows),
        have(Eq(Sum(j, 1, J, Sum(i, 1, N, _rate * _move)), _distance(v)), termwise((j, i))),
    ],
)

mle_exists = step(
    "step-D.2-measurable",
    "The estimate lies in the half box, and no point there is more likely",
    given=[J >= 1, POSITIVE_RADII],
    states=[in_half_box(MLE, r, J), Implies(in_half_box(v, r, J), LOSS(MLE) <= LOSS(v))],
    instances=FIXED,
    note="Continuity is proved here. That the choice is then measurable is part of the cited theorem.",
    by=lambda: [
        unfold(mle),
        have(
            lipschitz(LOSS, _RATES, J),
            unfold(lipschitz),
            have(ForAll((u, w), [], LOSS(u) - LOSS(w) <= _distance(u)), use(total_lipschitz, v=u)),
        ),
        use(minimum_exists, f=LOSS, g=_RATES, n=J, rival=v),
        unfold(in_half_box),
    ],
)
