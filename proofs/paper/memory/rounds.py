"""Appendix A.4: the loss of the best window forecast in one round."""

from lagreg.model.constants import KL_UPPER, distortion_lower

from ...vocabulary.notation import *
from ..basics.density import with_functions
from .blends import (
    blend,
    blend_inside,
    blend_is_best,
    blend_loss,
    pinsker,
    sigma_inside,
    slope_bound,
    variance,
)
from .curvature import coin_bounds
from .geometry import bounded_logit, sign_size
from .losses import W, forecast, round_distortion, round_loss, spliced, window
from .split import IN_ROUND, SIGNED, logit_parts, older, older_part, omitted, retained, round_energy, split

g = function("g", U)  # a rule that sees the window alone
_RULES = with_functions(g=Fn(U, sigma(U(1) - U(2) / 3 + U(3) / 2)))


def _completed(known: Any) -> Any:
    """The logit as a function of the older inputs, given the part that is known."""
    return Fn(W, known + older_part)


completed = _completed(retained)
_rule = g(window(U, t, h))

forecast_as_blend = step(
    "aux-forecast-as-blend",
    "The forecast averages over the omitted part",
    given=[h >= 0],
    states=Eq(forecast(theta, U, t, h), blend(older, completed)),
    instances=SIGNED,
    by=lambda: [unfold(forecast, blend), termwise(W, use(logit_parts))],
)


def _given_the_window(term: Any) -> list[Any]:
    """Writes the mean of term(window, logit) as a mean over the window, and then over older inputs."""
    seen, by_parts = window(U, t, h), retained + omitted(theta, U, t, h)
    return [
        use(split, G=Fn((U, x), term(U, logit(theta, U, t) + x))),
        have(
            Eq(*(Mean(U, signs(T), term(seen, eta)) for eta in (logit(theta, U, t), by_parts))),
            termwise(U, use(logit_parts, W=U)),
        ),
    ]


_weighted = Mean(U, signs(T), _rule * forecast(theta, U, t, h))
forecast_conditional = step(
    "aux-forecast-conditional",
    "Against any function of the window, the forecast (25) has the mean of the true probability",
    given=IN_ROUND,
    states=Eq(Mean(U, signs(T), _rule * sigma(logit(theta, U, t))), _weighted),
    instances=_RULES,
    by=lambda: [
        *_given_the_window(lambda seen, eta: g(seen) * sigma(eta)),
        have(
            Eq(Mean(U, signs(T), Mean(W, older, _rule * sigma(completed(W)))), _weighted),
            termwise(
                U, use(forecast_as_blend), unfold(blend), expand(Mean(W, older, _rule * sigma(completed(W))))
            ),
        ),
    ],
)

_INSIDE = ForAll(U, Support(signs(T), U), And(Lt(0, _rule), Lt(_rule, 1)))
_rule_loss = Mean(U, signs(T), Mean(W, older, coin_kl(sigma(completed(W)), _rule)))
rule_loss = step(
    "aux-window-rule-loss",
    "The loss of a window rule, first given the window",
    given=[*IN_ROUND, _INSIDE],
    states=Eq(round_loss(_rule), _rule_loss),
    instances=_RULES,
    by=lambda: _given_the_window(lambda seen, eta: coin_kl(sigma(eta), g(seen))),
)

_blended = Fn(U, blend(older, _completed(logit(theta, U, t))))
conditional_loss = Mean(U, signs(T), blend_loss(older, completed))
forecast_loss = step(
    "aux-forecast-loss",
    "The loss of the forecast, first given the window",
    given=IN_ROUND,
    states=Eq(round_distortion, conditional_loss),
    instances=SOURCES,
    by=lambda: [
        unfold(blend_loss),
        have(_INSIDE.xreplace({g: _blended}), use(blend_inside, mu=older, f=completed)),
        use(rule_loss, g=_blended),
        have(Eq(round_distortion, round_loss(blend(older, completed))), termwise(U, use(forecast_as_blend))),
    ],
)

bayes_optimal = step(
    "step-3.3-bayes-optimal",
    "No rule that sees only the window loses less than the forecast (25)",
    given=[*IN_ROUND, _INSIDE],
    states=round_distortion <= round_loss(_rule),
    instances=_RULES,
    note="A rule that predicts 0 or 1 has infinite loss, and is left out.",
    by=lambda: [
        use(forecast_loss),
        use(rule_loss),
        have(conditional_loss <= _rule_loss, termwise(U, use(blend_is_best, mu=older, f=completed, c=_rule))),
    ],
)

beats_truncation = step(
    "aux-beats-truncation",
    "In particular it beats the rule that drops the omitted part",
    given=IN_ROUND,
    states=round_distortion <= round_loss(sigma(retained)),
    instances=SOURCES,
    by=lambda: [
        have(
            ForAll(U, Support(signs(T), U), And(Lt(0, sigma(retained)), Lt(sigma(retained), 1))),
            use(sigma_inside, z=retained),
        ),
        use(bayes_optimal, g=Fn(U, sigma(logit(theta, U, t)))),
    ],
)
_DROPPED = coin_kl(sigma(logit(theta, U, t)), sigma(retained)) <= KL_UPPER * omitted(theta, U, t, h) ** 2
round_upper = step(
    "step-A.4-upper",
    "Dropping the omitted part costs at most an eighth of its square, and so does the forecast on average",
    given=IN_ROUND,
    states=[ForAll(U, Support(signs(T), U), _DROPPED), round_distortion <= KL_UPPER * round_energy],
    instances=SOURCES,
    by=lambda: [
        have(
            ForAll(U, Support(signs(T), U), _DROPPED),
            use(logit_parts, W=U),
            use(coin_bounds, a=logit(theta, U, t), b=retained),
        ),
        use(beats_truncation),
        use(split, G=Fn((U, x), x**2)),
        have(
            round_loss(sigma(retained)) <= KL_UPPER * Mean(U, signs(T), omitted(theta, U, t, h) ** 2),
            termwise(U),
        ),
    ],
)

completed_variance = step(
    "aux-completed-variance",
    "Given the window, the variance of the logit is the omitted energy",
    given=IN_ROUND,
    states=Eq(variance(older, completed), round_energy),
    instances=SIGNED,
    by=lambda: [use(split), unfold(variance), expand()],
)

_new_inputs = spliced(U, W, t - h)
completed_bound = step(
    "aux-completed-bound",
    "Whatever the older inputs are, the logit is at most B in size",
    given=[envelope(r, B), in_box(theta, r), h >= 0, t >= 1],
    states=ForAll(U, Support(signs(T), U), ForAll(W, Support(older, W), Le(Abs(completed(W)), B))),
    instances=SOURCES,
    by=lambda: [
        have(
            ForAll(i, [i >= 1, i <= t], Le(Abs(_new_inputs(i)), 1)),
            unfold(spliced),
            use(sign_size, j=i),
            use(sign_size, j=i, T=t - h),
        ),
        use(bounded_logit, U=_new_inputs),
        use(logit_parts),
    ],
)


def by_variance(constant: Any, *rules: Any) -> list[Any]:
    """A round loses constant × its omitted energy, once `rules` show as much given the window."""
    return [
        use(forecast_loss),
        use(completed_bound),
        have(
            constant * round_energy <= conditional_loss,
            termwise(U, *rules, use(completed_variance)),
        ),
    ]


round_lower = step(
    "aux-round-lower",
    "A round loses at least 2κ_B² times the energy that it omits",
    given=[envelope(r, B), in_box(theta, r), *IN_ROUND],
    states=distortion_lower(B) * round_energy <= round_distortion,
    instances=SOURCES,
    by=lambda: by_variance(
        distortion_lower(B), use(slope_bound, mu=older, f=completed), use(pinsker, mu=older, f=completed)
    ),
)
