"""A rule for forecasting the marks as a law on paths, and its regret as an expected excess loss."""

from .notation import *
from ..basics.density import coin_density, source_mean, updated
from .instances import with_values

# A rule gives the logit of round t from the inputs and the marks.
rule = function("F", U, Y, t)

prefix = define(
    "def-prefix",
    "The entries up to t, and zeros after them",
    "prefix",
    (U, t),
    Fn(m, If(m <= t, U(m), 0)),
    latex=r"{0}_{{\le {1}}}",
)


def heard(forecast: Any, time: Any, signed: Any = U, labels: Any = Y) -> Any:
    """The logit of a rule that is told only what precedes the mark of this round."""
    return forecast(prefix(signed, time), prefix(labels, time - 1), time)


def _path_law(logits: Any) -> Any:
    return Fn(D, exp(Sum(t, 1, T, log(2) - loss(logits(inputs(D), marks(D), t), marks(D)(t)))))


def on_past(forecast: Any) -> Any:
    return Fn((U, Y, t), heard(forecast, t))


played = define(
    "def-played",
    "The law of a rule that sees only the past and calls each input fair, as a density on the uniform paths",
    "Q",
    (rule, T),
    _path_law(on_past(rule)),
    latex=r"Q_{{{1}}}\left[{0}\right]",
)


def expected(value: Any) -> Any:
    """The mean under the source."""
    return Mean(U, signs(T), Mean(Y, mark_law(theta, U, T), value))


def excess(logits: Any, reference: Any) -> Any:
    """How much more one logit of round t loses than another, over all rounds."""
    return Sum(t, 1, T, loss(logits, Y(t)) - loss(reference, Y(t)))


TRUE_LOGIT = logit(theta, U, t)
_RULES = with_values(SOURCES, F=Fn((U, Y, t), U(t) / 2 + Y(t - 1) - Y(t) / 3))

_log_quotient = step(
    "aux-log-of-densities",
    "The logarithm of a ratio of exponentials",
    states=Eq(log(exp(a) * exp(-b)), a - b),
)


def _exponent(logits: Any, size: Any = T, labels: Any = Y) -> Any:
    return Sum(t, 1, size, log(2) - loss(logits, labels(t)))


_log_ratio = Fn(D, log(source(theta, T)(D) / _path_law(rule)(D)))
regret_of_logits = step(
    "aux-regret-of-logits",
    "Against any logits, the relative entropy is the expected excess loss on the marks",
    given=[T >= 0],
    states=Eq(regret(theta, _path_law(rule)), expected(excess(rule(U, Y, t), TRUE_LOGIT))),
    instances=_RULES,
    by=lambda: [
        unfold(kl),
        use(source_mean, f=_log_ratio),
        have(
            Eq(expected(_log_ratio(path(U, Y))), expected(excess(rule(U, Y, t), TRUE_LOGIT))),
            unfold(source, inputs, marks, path),
            termwise(
                (U, Y),
                use(_log_quotient, a=_exponent(TRUE_LOGIT), b=_exponent(rule(U, Y, t))),
                have(
                    Eq(_exponent(TRUE_LOGIT) - _exponent(rule(U, Y, t)), excess(rule(U, Y, t), TRUE_LOGIT)),
                    termwise(t),
                ),
            ),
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
    by=lambda: [unfold(played), use(regret_of_logits, F=on_past(rule))],
)

_fixed = sequence("V")


def _mass(size: Any, labels: Any = Y) -> Any:
    return _exponent(heard(rule, t, _fixed, labels), size, labels)


def _total_mass(size: Any) -> Any:
    return Mean(Y, Product(t, size, FAIR), exp(_mass(size)))


def _last_mark_averaged() -> list[Any]:
    """The last mark changes no forecast, so its two probabilities sum to 1."""
    last, ends = heard(rule, T, _fixed), [updated(Y, T, mark) for mark in (0, 1)]

    def same_past(end: Any, time: Any) -> Any:
        return extensional(prefix(end, time - 1), prefix(Y, time - 1), j, unfold(prefix))

    exponents = [
        have(
            Eq(_mass(T, end), _mass(T - 1) + log(2) - loss(last, mark)),
            peel(_mass(T, end)),
            same_past(end, T),
            have(Eq(_mass(T - 1, end), _mass(T - 1)), termwise(n, same_past(end, n))),
        )
        for mark, end in enumerate(ends)
    ]
    averaged = Mean(Y, Product(t, T - 1, FAIR), sum(exp(_mass(T, end)) for end in ends) / 2)
    return [
        have(
            Eq(averaged, _total_mass(T - 1)),
            termwise(Y, *exponents, use(coin_density, x=_mass(T - 1), z=last)),
        )
    ]


marks_normalised = step(
    "aux-played-marks",
    "Whatever the inputs, forecasts made from the past give the marks a total probability of 1",
    given=[T >= 0],
    states=Eq(_total_mass(T), 1),
    instances=with_values(Instances(_RULES.examples), V=theta),
    by=lambda: [induction(T, 0, peel(_total_mass(T)), when(T >= 1, *_last_mark_averaged()))],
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
