"""Appendix A.4: the loss of the best window forecast in one round."""

from .notation import *
from . import blends
from .blends import blend, blend_loss, inside, variance
from .curvature import coin_bounds, sigma_inside
from .geometry import logit_bound
from .losses import forecast, round_distortion, round_loss, spliced, window
from .split import IN_ROUND, G, logit_parts, older, older_part, omitted, retained, round_energy, split

g = function("g", U)  # a rule that sees the window alone
_RULES = sources_with(g=Fn(U, sigma(U(1) - U(2) / 3 + U(3) / 2)), G=Fn((U, x), exp(x * (1 + U(2)))))
_window, _eta, _forecast = window(U, t, h), logit(theta, U, t), forecast(theta, U, t, h)
completed = Fn(W, retained + older_part)  # the logit as a function of the older inputs
OLDER, _rule = {"mu": older, "f": completed}, g(_window)


def _mean(value: Any) -> Any:
    return Mean(U, signs(T), value)


def _always(statement: Any) -> Any:
    return ForAll(U, Support(signs(T), U), statement)


_whole, _parts = _mean(G(_window, _eta)), _mean(G(_window, retained + omitted(theta, U, t, h)))
given_window = step(
    "aux-given-window",
    "A mean may first be taken over the older inputs, as the forecast is",
    given=IN_ROUND,
    states=[
        Eq(_whole, _mean(Mean(W, older, G(_window, completed(W))))),
        _always(Eq(_forecast, blend(older, completed))),
    ],
    instances=_RULES,
    by=lambda: [
        use(split, G=Fn((U, x), G(U, _eta + x))),
        have(Eq(_whole, _parts), termwise(U, use(logit_parts, W=U))),
        have(given_window.states[1], unfold(forecast, blend), termwise(W, use(logit_parts))),
    ],
)

conditional_loss = _mean(blend_loss(older, completed))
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
_rule_loss = _mean(Mean(W, older, coin_kl(sigma(completed(W)), _rule)))
bayes_optimal = step(
    "step-3.3-bayes-optimal",
    "No rule that sees only the window loses less than the forecast (25)",
    given=[*IN_ROUND, _always(inside(_rule))],
    states=round_distortion <= round_loss(_rule),
    instances=_RULES,
    note="A rule that predicts 0 or 1 has infinite loss, and is left out.",
    by=lambda: [
        use(forecast_loss),
        use(given_window, G=Fn((U, x), coin_kl(sigma(x), g(U)))),
        have(conditional_loss <= _rule_loss, termwise(U, use(blends.blend_is_best, **OLDER, c=_rule))),
    ],
)
beats_truncation = step(
    "aux-beats-truncation",
    "In particular it beats the rule that drops the omitted part",
    given=IN_ROUND,
    states=round_distortion <= round_loss(sigma(retained)),
    instances=SOURCES,
    by=lambda: [
        have(_always(inside(sigma(retained))), use(sigma_inside, z=retained)),
        use(bayes_optimal, g=Fn(U, sigma(_eta))),
    ],
)
_square = omitted(theta, U, t, h) ** 2
_DROPPED = _always(coin_kl(sigma(_eta), sigma(retained)) <= KL_UPPER * _square)
round_upper = step(
    "step-A.4-upper",
    "Dropping the omitted part costs at most an eighth of its square, and so does the forecast on average",
    given=IN_ROUND,
    states=[_DROPPED, round_distortion <= KL_UPPER * round_energy],
    instances=SOURCES,
    by=lambda: [
        have(_DROPPED, use(logit_parts, W=U), use(coin_bounds, a=_eta, b=retained)),
        have(round_loss(sigma(retained)) <= KL_UPPER * _mean(_square), termwise(U)),
        use(beats_truncation),
        use(split, G=Fn((U, x), x**2)),
    ],
)


def by_variance(constant: Any, *rules: Any) -> list[Any]:
    """A round loses constant × its omitted energy, once `rules` show as much given the window."""
    new = spliced(U, W, t - h)
    in_range = [
        use(logit_bound),
        use(logit_parts),
        have(Support(signs(T), new), unfold(signs, spliced)),
        at(new),
    ]
    given = [
        have(ForAll(W, Support(older, W), Le(Abs(completed(W)), B)), *in_range),
        have(Eq(variance(older, completed), round_energy), use(split), unfold(variance), expand()),
    ]
    return [
        use(forecast_loss),
        have(constant * round_energy <= conditional_loss, termwise(U, *given, *rules)),
    ]
