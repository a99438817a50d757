"""Beyond the paper: (28) holds with κ_B/2, and the distortion never exceeds the truncation bias."""

from .notation import *
from ...paper.memory import blends
from ...paper.memory.blends import blend, blend_loss, f, mu, variance
from ...paper.memory.curvature import coin_bounds
from ...paper.memory.geometry import chain_rule
from ...paper.memory.losses import WINDOWS, W, round_loss, truncated, window
from ...paper.memory.split import BEATS_TRUNCATION, by_variance, completed, older, retained, round_energy
from ...paper.memory.theorem import IN_BOX, energy, tail_weights

_mean, _squared_gap = Mean(W, mu, sigma(f(W))), Mean(W, mu, (f(W) - b) ** 2)
_odds = log(blend(mu, f) / (1 - blend(mu, f)))
sharp_blend_loss = step(
    "ext-blend-loss",
    "The loss of the window forecast is at least κ_B/2 times the variance of the logit",
    given=[blends.bounded_by_B, blends.FINITE],
    states=kl_lower(B) * variance(mu, f) <= blend_loss(mu, f),
    instances=blends.LOGITS,
    note=blends.GIVEN_WINDOW,
    by=lambda: [
        # The mean probability has a logit b in [−B, B], so (85) applies, and no b beats the variance.
        have(blends.inside(blend(mu, f))),
        obtain(b, Eq(sigma(b), blend(mu, f)), have(Eq(sigma(_odds), blend(mu, f)), unfold(sigma)), at(_odds)),
        have(Eq(sigma(b), _mean), unfold(blend)),
        have([sigma(-B) <= _mean, _mean <= sigma(B)], termwise(W, have(Le(Abs(f(W)), B)), unfold(sigma))),
        have(Le(Abs(b), B), have([sigma(-B) <= sigma(b), sigma(b) <= sigma(B)]), unfold(sigma)),
        have(
            kl_lower(B) * _squared_gap <= blend_loss(mu, f),
            unfold(blend_loss),
            termwise(W, use(coin_bounds, a=f(W))),
        ),
        have(Eq(_squared_gap, variance(mu, f) + (Mean(W, mu, f(W)) - b) ** 2), unfold(variance), expand()),
    ],
)
_omitted, _truncation_loss = Sum(t, 1, T, round_energy), Sum(t, 1, T, round_loss(sigma(retained)))
_BY_BLEND = by_variance(kl_lower(B), use(sharp_blend_loss, mu=older, f=completed))
sharp_distortion = result(
    "ext-distortion-lower",
    "The lower half of (28) holds with the constant of (27)",
    given=IN_BOX,
    states=sharp.distortion_lower(B) * energy <= distortion(theta, T, h),
    instances=WINDOWS,
    note="The paper's 2κ_B² is smaller by the factor 4κ_B, which is about 4e^(−B) for large B.",
    twins=[Twin("a constant larger by 5%", states=21 * kl_lower(B) / 20 * energy <= distortion(theta, T, h))],
    by=lambda: [
        unfold(distortion),
        use(tail_weights),
        have(kl_lower(B) * _omitted <= distortion(theta, T, h), termwise(t, *_BY_BLEND)),
    ],
)

_cut = logit(truncated(theta, h), U, t)
_SAME_LOGIT = have(Eq(_cut, retained), unfold(logit, truncated, window), termwise(j))
distortion_below_bias = step(
    "ext-distortion-below-bias",
    "The distortion never exceeds the truncation bias, the loss of the rule that drops the omitted part",
    given=[T >= 0, h >= 0],
    states=[distortion(theta, T, h) <= bias(theta, T, h), Eq(bias(theta, T, h), _truncation_loss)],
    instances=SOURCES,
    by=lambda: [
        unfold(bias, distortion),
        use(chain_rule, v=truncated(theta, h)),
        have(Eq(Sum(t, 1, T, round_loss(sigma(_cut))), _truncation_loss), termwise((t, U), _SAME_LOGIT)),
        have(distortion(theta, T, h) <= _truncation_loss, termwise(t, BEATS_TRUNCATION)),
    ],
)
