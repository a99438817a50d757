"""Data processing: a statistic X of the data holds no more relative entropy than the data."""

from lagreg.evidence.quadrature import FINE, average
from lagreg.evidence.values import compared, spot_checked

from .notation import *
from .divergence import LAWS, g, young

X, other, P_X, Q_X = (
    function("X", D, i, j),
    letter(law("other", D), r"\tilde{\nu}"),
    function("P_X", D),
    function("Q_X", D),
)
_seen = Fn((i, j), X(D, i, j))


def _has_same_moments(base_law: Any, first: Any, statistic: Any, other_law: Any, second: Any) -> Assuming:
    def agree(power: int) -> Any:
        before = average(lambda table: first(table) * statistic(table, 1, 1) ** power, base_law(FINE))
        after = average(lambda table: second(table) * table(1, 1) ** power, other_law(FINE))
        return compared(before, after, equality=True)

    return spot_checked(min(map(agree, range(4))))


_before, _after = Mean(D, base, P(D) * g(_seen)), Mean(D, other, P_X(D) * g(D))
image = define(
    "def-image-density",
    "If the data have density P, then X has density P_X with respect to the other law",
    "image",
    (base, P, X, other, P_X),
    [
        ForAll(D, P(D) > 0, P_X(_seen) > 0),
        ForAll(g, Integrable(*_after.args), [Integrable(*_before.args), Eq(_before, _after)]),
    ],
    evaluator=_has_same_moments,
    latex=r"{2} \text{{ carries the density }} {1} \text{{ for }} {0} \text{{ to }} {4} \text{{ for }} "
    r"{3}",
    note="An instance is checked on four moments of the first entry.",
)

_ratio, _log_ratio = (Fn(D, If(P_X(D) > 0, term, 0)) for term in (P_X(D) / Q_X(D), log(P_X(D) / Q_X(D))))
_gain, _cost = Mean(D, base, P(D) * _log_ratio(_seen)), Mean(D, base, Q(D) * _ratio(_seen))


def _same_mean(body: Any, known: Any) -> list[Any]:
    mean = Mean(D, other, body)
    return [
        have(Integrable(*mean.args), dominate(mean, D, known)),
        have(Eq(mean, Mean(D, other, known)), termwise(D)),
    ]


# The data are ±1/2 or ±1, and the statistic is their sign.
_FOUR_POINTS = Bind(D, SIGN, Bind(x, Bernoulli(Rational(1, 2)), Point(Fn((i, j), D(1, 1) * (1 + x) / 2))))
of_divergence = step(
    "lib-data-processing",
    "Data processing: a statistic has no larger relative entropy than the data",
    given=[
        *LAWS,
        *(probability(other, density) for density in (P_X, Q_X)),
        *has_kl(P_X, Q_X, other),
        image(base, P, X, other, P_X),
        image(base, Q, X, other, Q_X),
    ],
    states=kl(other, P_X, Q_X) <= kl(base, P, Q),
    instances=leanings(
        other=SIGN,
        X=Fn((D, i, j), D(1, 1) / Abs(D(1, 1))),
        base=_FOUR_POINTS,
        P_X=leaning(3 * y / 4),
        Q_X=leaning(3 * z / 4),
    ),
    by=lambda: [
        unfold(kl, probability, dominated, image),
        at(_ratio, _log_ratio),
        *_same_mean(P_X(D) * _log_ratio(D), relative(P_X(D), Q_X(D))),
        *_same_mean(Q_X(D) * _ratio(D), P_X(D)),
        have(
            _gain <= kl(base, P, Q) + _cost - Mean(D, base, P(D)),
            termwise(
                D,
                when(P(D) > 0, have(Eq(exp(_log_ratio(_seen)), _ratio(_seen)))),
                use(young, x=P(D), y=Q(D), z=_log_ratio(_seen)),
            ),
        ),
    ],
)
