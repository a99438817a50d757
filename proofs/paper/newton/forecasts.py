"""A rule for forecasting the marks as a law on paths, and its regret as an expected excess loss."""

from .notation import *
from ...vocabulary.likelihood import last_mark, likelihood, source_mean

_RULES = with_values(SOURCES, F=Fn((U, Y, t), U(t) / 2 + Y(t - 1) - Y(t) / 3))

_log_ratio = Fn(D, log(source(theta, T)(D) / path_law(rule)(D)))
_own, _other = (Sum(t, 1, T, log(2) - loss(logits, Y(t))) for logits in (TRUE_LOGIT, rule(U, Y, t)))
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
            termwise((U, Y), have(Eq(_own - _other, excess(rule(U, Y, t), TRUE_LOGIT)))),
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


def _chance(size: Any, labels: Any = Y) -> Any:
    return likelihood(Fn(t, heard(rule, t, U, labels)), labels, size)


def _total(size: Any) -> Any:
    return Mean(Y, Product(t, size, FAIR), _chance(size))


def _last_mark_averaged() -> Any:
    """The last mark changes no forecast, so its two probabilities sum to 1."""
    logits, ends = Fn(t, heard(rule, t)), [updated(Y, T, mark) for mark in (0, 1)]
    unmoved = [Eq(_chance(T, end).args[0], likelihood(logits, end, T).args[0]) for end in ends]
    averaged = Mean(Y, Product(t, T - 1, FAIR), sum(_chance(T, end) for end in ends) / 2)
    both = have(unmoved, unfold(prefix), termwise(t, simplify())), use(last_mark, u=logits, v=logits, T=T - 1)
    return have(Eq(averaged, _total(T - 1)), termwise(Y, *both))


marks_normalised = step(
    "aux-played-marks",
    "Whatever the inputs, forecasts made from the past give the marks a total probability of 1",
    given=[T >= 0],
    states=Eq(_total(T), 1),
    instances=with_values(Instances(_RULES.examples), U=theta),
    by=lambda: [induction(T, 0, peel(_total(T)), when(T >= 1, _last_mark_averaged()))],
)
played_density = step(
    "aux-played-density",
    "The law of a rule is a positive probability density",
    given=[T >= 0],
    states=density(fair_paths(T), played(rule, T)),
    instances=Instances(_RULES.examples),
    by=lambda: [
        unfold(density, played, fair_paths, inputs, marks, path),
        have(Eq(Mean(D, fair_paths(T), played(rule, T)(D)), 1), termwise(U, use(marks_normalised))),
    ],
)


def drawn_marks() -> Any:
    return have(are_marks(Y), unfold(mark_law))
