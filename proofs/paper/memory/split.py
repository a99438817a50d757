"""Appendix A.4, in one round: the logit is a part that the window holds, plus an independent rest."""

from .notation import *
from . import blends
from .blends import blend, blend_loss, inside, variance
from .curvature import coin_bounds
from .geometry import cross_terms_vanish, logit_bound
from .losses import forecast, round_distortion, round_loss, spliced, window

F, G = function("F", U), function("G", U, x)

retained = logit(theta, window(U, t, h), t)
omitted = define(
    "def-omitted",
    "The part of the logit that is due to the lags beyond h",
    "omitted",
    (theta, U, t, h),
    Sum(j, h + 1, t, theta(j) * U(t + 1 - j)),
    latex=r"\eta^{{>{3}}}_{{{2}}}\left({0}, {1}\right)",
)
older, older_part = signs(t - h), omitted(theta, W, t, h)
round_energy = Sum(j, h + 1, t, theta(j) ** 2)
IN_ROUND = [h >= 0, t <= T]


def _resampled(count: Any, inputs: Any) -> Any:
    return Mean(W, signs(count), F(spliced(inputs, W, count)))


def _unchanged(count: Any) -> Any:
    return Eq(over_inputs(F(U)), over_inputs(_resampled(count, U)))


def _one_more_input() -> list[Any]:
    """Drawing input k again is the same as taking it from W too."""
    redrawn = Mean(x, SIGN, _resampled(k - 1, updated(U, k, x)))
    peeled = Mean(W, signs(k - 1), Mean(x, SIGN, F(spliced(U, updated(W, k, x), k))))
    alike = [
        extensional(spliced(updated(U, k, x), W, k - 1), spliced(U, updated(W, k, x), k), i) for x in (1, -1)
    ]
    pointwise = termwise(U, peel(_resampled(k, U)), have(Eq(redrawn, peeled), termwise(W, *alike)))
    return [
        redraw(_unchanged(k - 1).rhs, k),
        have(Eq(over_inputs(redrawn), _unchanged(k).rhs), pointwise),
    ]


resampling = step(
    "aux-resampling",
    "Drawing the first k inputs again changes no mean",
    given=[k <= T],
    states=_unchanged(k),
    instances=sources_with(F=Fn(U, exp(U(1) + U(2) * U(3) + U(1) * U(2))), k=t),
    by=lambda: [
        unfold(signs, spliced),
        have(ForAll(m, m < 1, _unchanged(m)), termwise((U, W), extensional(spliced(U, W, m), U, i))),
        when(k >= 0, induction(k, 0, at(k), when(k >= 1, *_one_more_input()))),
    ],
)
logit_parts = step(
    "aux-logit-parts",
    "The logit is the sum of its two parts, and new older inputs change the second alone",
    given=[h >= 0],
    states=[
        Eq(logit(theta, U, t), retained + omitted(theta, U, t, h)),
        Eq(logit(theta, spliced(U, W, t - h), t), retained + older_part),
    ],
    instances=sources_with(U=[1, -1, 1], W=[-1, 1, 1]),
    by=lambda: [unfold(logit, omitted, window, spliced)],
)

_mean, _square = Mean(W, older, older_part), Mean(W, older, older_part**2)
_jointly = Fn(U, G(window(U, t, h), omitted(theta, U, t, h)))
_separately = over_inputs(Mean(W, older, G(window(U, t, h), older_part)))
_new, _lag = spliced(U, W, t - h), t + 1 - j
_SAME_PARTS = termwise((U, W), extensional(window(_new, t, h), window(U, t, h), i))
split = step(
    "step-A.4-split",
    "The omitted part is independent of the window and centred, and its variance is the energy of its lags",
    given=IN_ROUND,
    states=[Eq(over_inputs(_jointly(U)), _separately), Eq(_mean, 0), Eq(_square, round_energy)],
    instances=sources_with(G=Fn((U, x), exp(x * (1 + U(2) + U(3))))),
    note="Independence is stated as: fresh older inputs change the mean of no function G of the two.",
    by=lambda: [
        unfold(omitted),
        have(Eq(_square, round_energy), *cross_terms_vanish(h + 1, t - h)),
        have(Eq(_mean, 0), unfold(signs), expand(), termwise(j, redraw(Mean(W, older, W(_lag)), _lag))),
        use(resampling, F=_jointly, k=t - h),
        have(Eq(over_inputs(Mean(W, older, _jointly(_new))), _separately), _SAME_PARTS),
    ],
)

g = function("g", U)  # a rule that sees the window alone
_RULES = sources_with(g=Fn(U, sigma(U(1) - U(2) / 3 + U(3) / 2)), G=Fn((U, x), exp(x * (1 + U(2)))))
_window, _eta, _forecast = window(U, t, h), logit(theta, U, t), forecast(theta, U, t, h)
completed = Fn(W, retained + older_part)  # the logit as a function of the older inputs
OLDER, _rule = {"mu": older, "f": completed}, g(_window)

_whole, _parts = over_inputs(G(_window, _eta)), over_inputs(G(_window, retained + omitted(theta, U, t, h)))
given_window = step(
    "aux-given-window",
    "A mean may first be taken over the older inputs, as the forecast is",
    given=IN_ROUND,
    states=[
        Eq(_whole, over_inputs(Mean(W, older, G(_window, completed(W))))),
        on_inputs(Eq(_forecast, blend(older, completed))),
    ],
    instances=_RULES,
    by=lambda: [use(split, G=Fn((U, x), G(U, _eta + x))), have(Eq(_whole, _parts)), unfold(forecast, blend)],
)
conditional_loss = over_inputs(blend_loss(older, completed))
forecast_loss = step(
    "aux-forecast-loss",
    "The loss of the forecast, first given the window",
    given=IN_ROUND,
    states=Eq(round_distortion, conditional_loss),
    instances=SOURCES,
    by=lambda: [
        unfold(blend_loss),
        use(given_window, G=Fn((U, x), coin_kl(sigma(x), blend(older, Fn(W, _eta + older_part))))),
        have(Eq(round_distortion, round_loss(blend(older, completed))), termwise(U)),
    ],
)
_rule_loss = over_inputs(Mean(W, older, coin_kl(sigma(completed(W)), _rule)))
bayes_optimal = step(
    "step-3.3-bayes-optimal",
    "No rule that sees only the window loses less than the forecast (25)",
    given=[*IN_ROUND, on_inputs(inside(_rule))],
    states=round_distortion <= round_loss(_rule),
    instances=_RULES,
    note="A rule that predicts 0 or 1 has infinite loss, and is left out.",
    by=lambda: [
        use(forecast_loss),
        use(given_window, G=Fn((U, x), coin_kl(sigma(x), g(U)))),
        have(conditional_loss <= _rule_loss, termwise(U, use(blends.blend_is_best, **OLDER, c=_rule))),
    ],
)
BEATS_TRUNCATION = use(bayes_optimal, g=Fn(U, sigma(_eta)))  # the rule that drops the omitted part
_omitted_square = omitted(theta, U, t, h) ** 2
_DROPPED = on_inputs(coin_kl(sigma(_eta), sigma(retained)) <= KL_UPPER * _omitted_square)
round_upper = step(
    "step-A.4-upper",
    "Dropping the omitted part costs at most an eighth of its square, and so does the forecast on average",
    given=IN_ROUND,
    states=[_DROPPED, round_distortion <= KL_UPPER * round_energy],
    instances=SOURCES,
    by=lambda: [
        have(_DROPPED, use(logit_parts, W=U), use(coin_bounds, a=_eta, b=retained)),
        have(round_loss(sigma(retained)) <= KL_UPPER * over_inputs(_omitted_square), termwise(U)),
        BEATS_TRUNCATION,
        use(split, G=Fn((U, x), x**2)),
    ],
)


def by_variance(constant: Any, *rules: Any) -> list[Any]:
    """A round loses constant × its omitted energy, once `rules` show as much given the window."""
    is_input = have(Support(signs(T), _new), unfold(signs, spliced))
    in_range = ForAll(W, Support(older, W), Le(Abs(completed(W)), B))
    given = [
        have(in_range, use(logit_bound), use(logit_parts), is_input, at(_new)),
        have(Eq(variance(older, completed), round_energy), use(split), unfold(variance), expand()),
    ]
    each_window = termwise(U, *given, *rules)
    return [use(forecast_loss), have(constant * round_energy <= conditional_loss, each_window)]
