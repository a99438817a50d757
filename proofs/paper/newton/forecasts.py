"""A rule for forecasting the marks as a law on paths, and its regret as an expected excess loss."""

from .notation import *
from ...vocabulary.likelihood import coin_density, source_mean, updated

_RULES = with_values(SOURCES, F=Fn((U, Y, t), U(t) / 2 + Y(t - 1) - Y(t) / 3))


def _exponent(logits: Any, size: Any = T, labels: Any = Y) -> Any:
    return Sum(t, 1, size, log(2) - loss(logits, labels(t)))


_log_ratio = Fn(D, log(source(theta, T)(D) / path_law(rule)(D)))
_gap = _exponent(TRUE_LOGIT) - _exponent(rule(U, Y, t))
regret_of_logits = step(
    "aux-regret-of-logits",
    "Against any logits, the relative entropy is the expected excess loss on the marks",
    given=[T >= 0],
    states=Eq(regret(theta, path_law(rule)), expected(excess(rule(U, Y, t), TRUE_LOGIT))),
    instances=_RULES,
    by=lambda: [
        unfold(kl),
        use(source_mean, f=_log_ratio),
        have(
            Eq(expected(_log_ratio(path(U, Y))), expected(excess(rule(U, Y, t), TRUE_LOGIT))),
            unfold(source, inputs, marks, path),
            termwise((U, Y), have(Eq(_gap, excess(rule(U, Y, t), TRUE_LOGIT)), termwise(t))),
        ),
    ],
)
half_cancels = step(
    "step-5-half-cancels",
    "The fair forecast of the input drops out: the regret is the expected excess loss on the marks",
    given=[T >= 0],
    states=Eq(regret(theta, played(rule, T)), expected(excess(heard(rule, t), TRUE_LOGIT))),
    instances=_RULES,
    note="Both laws give each input probability 1/2, as the uniform law of paths does.",
    by=lambda: [unfold(played), use(regret_of_logits, F=ON_PAST)],
)

_fixed = sequence("V")


def _mass(size: Any, labels: Any = Y) -> Any:
    return _exponent(heard(rule, t, _fixed, labels), size, labels)


def _total_mass(size: Any) -> Any:
    return Mean(Y, Product(t, size, FAIR), exp(_mass(size)))


def _last_mark_averaged() -> Any:
    """The last mark changes no forecast, so its two probabilities sum to 1."""
    last, ends = heard(rule, T, _fixed), [updated(Y, T, mark) for mark in (0, 1)]
    exponents = [
        have(
            Eq(_mass(T, end), _mass(T - 1) + log(2) - loss(last, mark)),
            unfold(prefix),
            peel(_mass(T, end)),
            simplify(_mass(T - 1, end), heard(rule, T, _fixed, end)),
        )
        for mark, end in enumerate(ends)
    ]
    averaged = Mean(Y, Product(t, T - 1, FAIR), sum(exp(_mass(T, end)) for end in ends) / 2)
    both = use(coin_density, x=_mass(T - 1), z=last)
    return have(Eq(averaged, _total_mass(T - 1)), termwise(Y, *exponents, both))


marks_normalised = step(
    "aux-played-marks",
    "Whatever the inputs, forecasts made from the past give the marks a total probability of 1",
    given=[T >= 0],
    states=Eq(_total_mass(T), 1),
    instances=with_values(Instances(_RULES.examples), V=theta),
    by=lambda: [induction(T, 0, peel(_total_mass(T)), when(T >= 1, _last_mark_averaged()))],
)
played_density = step(
    "aux-played-density",
    "The law of a rule is a positive probability density",
    given=[T >= 0],
    states=density(fair_paths(T), played(rule, T)),
    instances=Instances(_RULES.examples),
    by=lambda: [
        unfold(density, played, fair_paths, inputs, marks, path),
        have(Eq(Mean(D, fair_paths(T), played(rule, T)(D)), 1), termwise(U, use(marks_normalised, V=U))),
    ],
)


def drawn_signs() -> Any:
    """The rule that reads off what the support of the inputs says."""
    return have(are_signs(U), unfold(signs))


def drawn_marks() -> Any:
    return have(are_marks(Y), unfold(mark_law))
