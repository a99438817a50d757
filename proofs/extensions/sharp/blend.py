"""The loss of a window forecast is at least κ_B/2 times the variance of the logit."""

from lagreg.model.constants import kl_lower

from ...vocabulary.notation import *
from ...paper.memory.blends import (
    FINITE,
    GIVEN_WINDOW,
    LOGITS,
    PROBABILITIES,
    blend,
    blend_inside,
    blend_loss,
    bounded_by_B,
    f,
    inside,
    mu,
    variance,
)
from ...paper.memory.curvature import GAPS, coin_bounds
from ...paper.memory.losses import W

sigma_order = step(
    "aux-sigma-order",
    "A logit is at most B in size exactly when its probability lies between σ(−B) and σ(B)",
    states=[
        Implies(Le(Abs(z), B), And(sigma(-B) <= sigma(z), sigma(z) <= sigma(B))),
        Implies(And(sigma(-B) <= sigma(z), sigma(z) <= sigma(B)), Le(Abs(z), B)),
    ],
    instances=GAPS,
    by=lambda: [unfold(sigma)],
)
log_odds = step(
    "aux-log-odds",
    "The log odds invert the logistic function",
    given=inside(p),
    states=Eq(sigma(log(p / (1 - p))), p),
    instances=PROBABILITIES,
    by=lambda: [unfold(sigma)],
)


def _through_the_logit() -> list[Any]:
    """The mean probability has a logit b in [−B, B], so (85) applies, and no b beats the variance."""
    mean, squared_gap = Mean(W, mu, sigma(f(W))), Mean(W, mu, (f(W) - b) ** 2)
    odds = log(blend(mu, f) / (1 - blend(mu, f)))
    return [
        obtain(b, Eq(sigma(b), blend(mu, f)), use(blend_inside), use(log_odds, p=blend(mu, f)), at(odds)),
        have(
            Le(Abs(b), B),
            unfold(blend),
            have([sigma(-B) <= mean, mean <= sigma(B)], termwise(W, use(sigma_order, z=f(W)))),
            use(sigma_order, z=b),
        ),
        have(
            kl_lower(B) * squared_gap <= blend_loss(mu, f),
            unfold(blend_loss),
            termwise(W, use(coin_bounds, a=f(W))),
        ),
        have(Eq(squared_gap, variance(mu, f) + (Mean(W, mu, f(W)) - b) ** 2), unfold(variance), expand()),
        because(kl_lower(B) * squared_gap <= blend_loss(mu, f), variance(mu, f) <= squared_gap),
    ]


sharp_blend_loss = step(
    "ext-blend-loss",
    "The loss of the window forecast is at least κ_B/2 times the variance of the logit",
    given=[bounded_by_B, FINITE],
    states=kl_lower(B) * variance(mu, f) <= blend_loss(mu, f),
    instances=LOGITS,
    note=GIVEN_WINDOW,
    by=_through_the_logit,
)
