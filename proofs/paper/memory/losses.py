"""What a window of h inputs loses: the definitions (23) to (26)."""

from .notation import *
from .evaluators import bias_value, distortion_value, energy_value
from .geometry import LONG_SOURCES

_LONG = [FADING | {"T": 10, "h": 2}, FADING | {"T": 10**6, "h": 5}]
WINDOWS = Instances([*_LONG, corner_instance(["3", "1/100"], T=2, h=1), *SOURCE_EXAMPLES], LONG_SOURCES)
_SHORT = Instances([FADING | {"T": 3, "h": 1}, *SOURCE_EXAMPLES], SOURCES.strategy)

truncated = define(
    "def-truncated",
    "The coefficients of the first h lags, and zeros after them",
    "truncated",
    (theta, h),
    Fn(j, If(j <= h, theta(j), 0)),
    latex="{0}^{{({1})}}",
)
bias = define(
    "eq-23",
    "The truncation bias",
    "Bias",
    (theta, T, h),
    regret(theta, source(truncated(theta, h), T)),
    evaluator=bias_value,
    instances=_SHORT,
    latex=r"\mathcal{{B}}_{{{1}}}\left({0}, {2}\right)",
)
tail_energy = define(
    "eq-24",
    "The weighted energy of the lags beyond h",
    "V",
    (theta, T, h),
    Sum(j, h + 1, T, rounds(T, j) * theta(j) ** 2),
    evaluator=energy_value,
    instances=_SHORT,
    latex=r"V_{{{1}}}\left({0}, {2}\right)",
)

window = define(
    "def-window",
    "The last h inputs of round t, and zeros in place of the others",
    "window",
    (U, t, h),
    Fn(i, If(And(i > t - h, i <= t), U(i), 0)),
    latex=r"\mathcal{{G}}_{{{1}, {2}}}\left({0}\right)",
)
spliced = define(
    "def-spliced",
    "The inputs U, with the first k taken from W",
    "spliced",
    (U, W, k),
    Fn(i, If(And(i >= 1, i <= k), W(i), U(i))),
    latex=r"{0}\left[1:{2} \leftarrow {1}\right]",
)
forecast = define(
    "eq-25",
    "The probability of the mark, given the last h inputs",
    "forecast",
    (theta, U, t, h),
    Mean(W, signs(t - h), sigma(logit(theta, spliced(U, W, t - h), t))),
    latex=r"p^{{\star, {3}}}_{{{0}, {2}}}\left({1}\right)",
    note="A fresh draw W of the older inputs is averaged out.",
)


def round_loss(prediction: Any) -> Any:
    """The mean excess loss in round t of a prediction that is written in the inputs U."""
    return Mean(U, signs(T), coin_kl(sigma(logit(theta, U, t)), prediction))


round_distortion = round_loss(forecast(theta, U, t, h))
distortion = define(
    "eq-26",
    "The window distortion",
    "Distortion",
    (theta, T, h),
    Sum(t, 1, T, round_distortion),
    evaluator=distortion_value,
    instances=_SHORT,
    latex=r"\mathcal{{D}}_{{{1}}}\left({0}, {2}\right)",
)
