"""Data processing: a statistic X of the data holds no more relative entropy, and no more information."""

from lagreg.evidence.quadrature import FINE, average
from lagreg.evidence.values import compared, spot_checked

from .notation import *
from . import divergence, mixtures

X, g = function("X", D, i, j), function("g", D)
other, P_X, Q_X = law("other", D), function("P_X", D), function("Q_X", D)
family_X, _seen = function("family_X", theta, D), Fn((i, j), X(D, i, j))


def _has_same_moments(base_law: Any, first: Any, statistic: Any, other_law: Any, second: Any) -> Assuming:
    def agree(n: int) -> Any:
        before = average(lambda table: first(table) * statistic(table, 1, 1) ** n, base_law(FINE))
        return compared(
            before, average(lambda table: second(table) * table(1, 1) ** n, other_law(FINE)), True
        )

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
    note="An instance is checked on four moments of the first entry.",
)
# Of two signs that lean alike, the first is kept.
_PAIRS = Bind(u, Product(j, 2, Bernoulli(Rational(1, 2))), Point(Fn((i, j), 2 * u(j) - 1)))
_INSTANCES = leanings(
    base=_PAIRS,
    other=SIGN,
    X=Fn((D, i, j), D(1, 1)),
    **{name: Fn(D, leaning(slope)(D) * (1 + slope * D(1, 2))) for name, slope in (("P", y), ("Q", z))},
    P_X=leaning(y),
    Q_X=leaning(z),
    family=Fn((theta, D), leaning(theta(1))(D) * (1 + theta(1) * D(1, 2))),
    family_X=Fn((theta, D), leaning(theta(1))(D)),
)

_ratio, _log_ratio = (Fn(D, If(P_X(D) > 0, of(P_X(D) / Q_X(D)), 0)) for of in (lambda x: x, log))
_with_a_ratio = step(
    "lib-relative-ratio",
    "Young's inequality at the logarithm of a ratio, which may vanish where x does",
    given=[x >= 0, y >= 0, Implies(x > 0, [y > 0, a > 0]), Implies(a > 0, b > 0)],
    states=x * If(a > 0, log(a / b), 0) <= relative(x, y) + y * If(a > 0, a / b, 0) - x,
    by=lambda: [when(x > 0, have(a / b > 0), use(divergence.young, z=log(a / b)))],
)
_gain, _cost = Mean(D, base, P(D) * _log_ratio(_seen)), Mean(D, base, Q(D) * _ratio(_seen))


def _equals(body: Any, known: Any) -> list[Any]:
    mean = Mean(D, other, body)
    return [
        have(Integrable(*mean.args), dominate(mean, D, known)),
        have(Eq(mean, Mean(D, other, known)), termwise(D)),
    ]


of_divergence = step(
    "lib-data-processing",
    "A statistic has no larger relative entropy than the data",
    given=[
        *divergence.LAWS,
        *(probability(other, density) for density in (P_X, Q_X)),
        *has_kl(P_X, Q_X, other),
        image(base, P, X, other, P_X),
        image(base, Q, X, other, Q_X),
    ],
    states=kl(other, P_X, Q_X) <= kl(base, P, Q),
    instances=_INSTANCES,
    by=lambda: [
        unfold(kl, probability, dominated, image),
        at(_ratio, _log_ratio),
        *_equals(P_X(D) * _log_ratio(D), relative(P_X(D), Q_X(D))),
        *_equals(Q_X(D) * _ratio(D), P_X(D)),
        have(
            _gain <= kl(base, P, Q) + _cost - Mean(D, base, P(D)),
            termwise(D, at(_seen), use(_with_a_ratio, x=P(D), y=Q(D), a=P_X(_seen), b=Q_X(_seen))),
        ),
    ],
)

_member_X, _mixed_X = Fn(D, family_X(theta, D)), mixture(prior, family_X)
of_information = step(
    "lib-data-processing-information",
    "A statistic holds no more information on the parameter than the data",
    given=[
        *(given.subs(names) for names in ({}, {family: family_X, base: other}) for given in HAS_INFORMATION),
        each([probability(base, member(theta)), probability(other, _member_X)]),
        each(image(base, member(theta), X, other, _member_X)),
        image(base, MIXED, X, other, _mixed_X),
    ],
    states=information(prior, family_X, other) <= information(prior, family, base),
    instances=_INSTANCES,
    by=lambda: [
        use(mixtures.is_probability),
        use(mixtures.is_probability, family=family_X, base=other),
        unfold(information),
        termwise(theta, use(of_divergence, P=member(theta), Q=MIXED, P_X=_member_X, Q_X=_mixed_X)),
    ],
)
