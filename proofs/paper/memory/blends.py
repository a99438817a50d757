"""Appendix A.4, given the window: one probability must stand for a random logit.

The law mu is that of the older inputs W, and f(W) is the logit.
"""

from .notation import *
from .curvature import sigma_inside, sigma_rises

mu, f = law("mu", W), function("f", W)

_LOGIT = {"mu": signs(2), "f": Fn(W, x + W(1) / 4 + z * W(2)), "B": Abs(x) + Abs(z) + 1, "c": "1/3"}
LOGITS = Instances([_LOGIT | {"x": x, "z": z} for x, z in (("1/2", "1/8"), (-2, 1), (0, 0))])
GIVEN_WINDOW = "μ is the conditional law of the older inputs, and f is the logit as a function of them."

blend = define(
    "def-blend",
    "The mean probability of the mark",
    "blend",
    (mu, f),
    Mean(W, mu, sigma(f(W))),
    latex=r"\bar{{\sigma}}_{{{0}}}\left({1}\right)",
)
blend_loss = define(
    "def-blend-loss",
    "The mean excess loss of forecasting with the mean probability",
    "blend_loss",
    (mu, f),
    Mean(W, mu, coin_kl(sigma(f(W)), blend(mu, f))),
    latex=r"\mathcal{{L}}_{{{0}}}\left({1}\right)",
)
variance = define(
    "def-window-variance",
    "The variance of a function of the inputs",
    "Var",
    (mu, f),
    Mean(W, mu, (f(W) - Mean(W, mu, f(W))) ** 2),
    latex=r"\operatorname{{Var}}_{{{0}}}\left({1}\right)",
)

_probability, FINITE = Fn(W, sigma(f(W))), FiniteSupport(mu)
bounded_by_B = ForAll(W, Support(mu, W), Le(Abs(f(W)), B))


def inside(*values: Any) -> list[Any]:
    return [bound for value in values for bound in (Lt(0, value), Lt(value, 1))]


_gain = (x - y) * (log(y / c) - log((1 - y) / (1 - c)))
coin_pinsker = step(
    "aux-coin-pinsker",
    "Pinsker's inequality for two coins, and what a change of forecast gains, which is affine in the truth",
    given=inside(x, y, c),
    states=[2 * (x - y) ** 2 <= coin_kl(x, y), Eq(coin_kl(x, c), coin_kl(x, y) + coin_kl(y, c) + _gain)],
    instances=Instances([{"x": "1/4", "y": chance, "c": "3/4"} for chance in ("1/3", "1/100", "9/10")]),
    by=lambda: [unfold(coin_kl)],
)


def _each_coin(other: Any) -> Any:
    return termwise(W, use(sigma_inside, z=f(W)), use(coin_pinsker, x=sigma(f(W)), y=_blend, c=other))


_mean, _blend = Mean(W, mu, sigma(f(W))), blend(mu, f)
_other_loss = Mean(W, mu, coin_kl(sigma(f(W)), c))
_by_blend = blend_loss(mu, f) + coin_kl(_blend, c) + _gain.subs({x: _mean, y: _blend})
blend_is_best = step(
    "aux-blend-is-best",
    "No single forecast loses less than the mean probability",
    given=[*inside(c), FINITE],
    states=blend_loss(mu, f) <= _other_loss,
    instances=LOGITS,
    by=lambda: [
        have(inside(_blend), unfold(blend), termwise(W, use(sigma_inside, z=f(W)))),
        use(coin_pinsker, x=_blend, y=c),
        have(Eq(_other_loss, _by_blend), unfold(blend_loss), _each_coin(c)),
        unfold(_blend),
    ],
)
pinsker = step(
    "step-A.4-pinsker",
    "The loss of the window forecast is at least twice the variance of the true probability",
    given=[FINITE],
    states=2 * variance(mu, _probability) <= blend_loss(mu, f),
    instances=LOGITS,
    note=GIVEN_WINDOW,
    by=lambda: [unfold(variance, blend_loss, blend), _each_coin(_blend)],
)


def _copy_gap(values: Any) -> Any:
    return Mean(W, mu, Mean(U, mu, (values(W) - values(U)) ** 2))


independent_copy = step(
    "step-A.4-copy",
    "A variance is half the mean squared gap between two independent copies",
    given=[FINITE],
    states=Eq(variance(mu, f), _copy_gap(f) / 2),
    instances=LOGITS,
    by=lambda: [unfold(variance), expand()],
)

_SPREADS = use(sigma_rises, a=f(W), b=f(U))
slope_bound = step(
    "step-A.4-slope",
    "The variance of the probability is at least κ_B² times that of the logit",
    given=[bounded_by_B, FINITE],
    states=kappa(B) ** 2 * variance(mu, f) <= variance(mu, _probability),
    instances=LOGITS,
    note=GIVEN_WINDOW,
    by=lambda: [
        have(kappa(B) ** 2 * _copy_gap(f) <= _copy_gap(_probability), termwise((W, U), _SPREADS)),
        *(use(independent_copy, f=values) for values in (f, _probability)),
    ],
)
