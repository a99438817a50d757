"""Theorem 5.4: online Newton on any predictable features."""

from collections import defaultdict
from fractions import Fraction

from flint import arb

from lagreg.evidence.quadrature import FINE
from lagreg.evidence.values import ESTIMATED, Assuming, Truth, compared, indices
from lagreg.model.constants import KL_UPPER, newton_oracle

from .notation import *
from ..memory.curvature import bregman, coin_bounds
from .algebra import cube, log_det
from .determinant import half_distance, newton_lemma
from .instances import IN_DIAMOND, with_values
from .recursion import FEASIBLE, bounded_logits, feature_loss, iterate

# The features and the true logit of each round, as functions of the outcome, and any test function.
phi, eta, test_function = function("phi", D, t, i), function("eta", D, t), function("f", w, z)
OBSERVED = Fn((t, i), phi(D, t, i))
_KEY_COORDINATES = 4


def _is_calibrated(outcomes: Any, seen: Any, truth: Any, horizon: int) -> Assuming:
    """On a finite law: among the outcomes that share features and logit, the mark has the mean σ(logit).

    Outcomes are told apart by how their values print, so neither answer is certain.
    """
    sides: dict[Any, list[Any]] = defaultdict(lambda: [0, 0])
    for time in indices(horizon):
        for mass, outcome in outcomes(FINE):
            value = truth(outcome, time)
            key = (time, str(value), *(str(seen(outcome, time, a)) for a in range(1, _KEY_COORDINATES + 1)))
            sides[key][0] += mass * outcome(1, time)
            sides[key][1] += mass / (1 + arb(-value).exp())
    truths = (compared(seen_mean, mean, equality=True) for seen_mean, mean in sides.values())
    return Assuming(min(truths, default=Truth.TRUE), (ESTIMATED,))


def surprise(test: Any, seen: Any = phi, truth: Any = eta) -> Any:
    """The mark of round t minus its probability, weighed by a function of that round's features and logit."""
    return test(Fn(i, seen(D, t, i)), truth(D, t)) * (marks(D)(t) - sigma(truth(D, t)))


def tests_vanish(outcomes: Any, seen: Any = phi, truth: Any = eta) -> Any:
    return ForAll(
        test_function, [], each(t, T, Eq(Mean(D, outcomes, surprise(test_function, seen, truth)), 0))
    )


calibrated = define(
    "def-calibrated",
    "Given the features and the true logit of its round, each mark has the logistic mean",
    "calibrated",
    (base, phi, eta, T),
    tests_vanish(base),
    evaluator=_is_calibrated,
    note="The evaluator tells feature vectors apart by their first four coordinates.",
)


def surely_bounded(outcomes: Any, seen: Any = phi, truth: Any = eta) -> Any:
    table = Fn((t, i), seen(D, t, i))
    limits = [are_marks(marks(D)), bounded_logits(K, d, B, table, T), each(m, T, Le(Abs(truth(D, m)), B))]
    return ForAll(D, Support(outcomes, D), limits)


predictable = define(
    "step-5.2-predictable",
    "Predictable features, logistic marks, and all logits within B",
    "predictable",
    (base, phi, eta, K, d, B, T),
    [calibrated(base, phi, eta, T), surely_bounded(base)],
    note="If the features are known before the mark, and its probability given the past is σ(η), then so is "
    "its probability given the features and η alone. Only that is assumed, which is weaker.",
)

source_law = define(
    "def-source-law",
    "The source as a law on paths",
    "Source",
    (theta, T),
    Bind(U, signs(T), Bind(Y, mark_law(theta, U, T), Point(path(U, Y)))),
)
SOURCE_LOGITS = Fn((D, t), logit(theta, inputs(D), t))

comparator_excess = step(
    "aux-comparator-excess",
    "A logit loses at most an eighth of its squared error more than the true one, up to a centred term",
    states=loss(b, y) - loss(a, y) <= KL_UPPER * (a - b) ** 2 + (a - b) * (y - sigma(a)),
    by=lambda: [use(bregman), use(coin_bounds), unfold(loss)],
)

_mark = marks(D)(t)
_forecast = dot(d, row(OBSERVED, t), iterate(t, K, d, B, u1, OBSERVED, marks(D)))
_rival = dot(d, row(OBSERVED, t), u)
_loses = Sum(t, 1, T, loss(_forecast, _mark) - loss(eta(D, t), _mark))
_squared_error = (eta(D, t) - _rival) ** 2
_error = Fn((w, z), z - dot(d, w, u))
_errors, _surprises = (Sum(t, 1, T, term) for term in (_squared_error, surprise(_error)))


def _mean(value: Any) -> Any:
    return Mean(D, base, value)


def _pathwise() -> list[Any]:
    against_rival = Sum(t, 1, T, loss(_forecast, _mark) - loss(_rival, _mark))
    return [
        use(newton_lemma, X=OBSERVED, Y=marks(D)),
        unfold(feature_loss),
        have(
            _loses <= against_rival + KL_UPPER * _errors + _surprises,
            termwise(t, use(comparator_excess, a=eta(D, t), b=_rival, y=_mark)),
        ),
    ]


def _adaptive_instance(theta: Any, gains: Any, start: Any, rival: Any, T: int) -> dict[str, Any]:
    """The lagged source, with the newest input and the last mark as features."""
    bound = max(sum(abs(Fraction(entry)) for entry in values) for values in (theta, gains))
    return {**_ADAPTIVE, "theta": theta, "g": gains, "u_1": start, "u": rival, "T": T, "B": bound}


_ADAPTIVE = {
    "base": source_law(theta, T),
    "eta": SOURCE_LOGITS,
    "phi": Fn((D, t, i), g(i) * If(Eq(i, 1), D(0, t), 2 * D(1, t - 1) - 1)),
    "K": cube(d),
    "d": 2,
}
PAIRS = st.lists(rationals(-1, 1, 8), min_size=2, max_size=2)
_DESIGNS = Instances(
    [
        _adaptive_instance(["1/2", "1/4"], [1, "1/2"], [0, 1], ["1/2", 0], 3),
        _adaptive_instance(["1/100"], ["1/100", 0], [-1, 0], [1, 0], 1),
        _adaptive_instance([0], ["1/10", 0], [1, 0], [1, 0], 1),
        _adaptive_instance([10, 10], [10, 10], [0, 0], [1, 0], 2),
        _adaptive_instance(["1/2", "1/4"], [1, 1], ["1/2", "-1/2"], ["1/2", 0], 2) | IN_DIAMOND | {"B": 1},
    ],
    st.builds(_adaptive_instance, PAIRS, PAIRS, PAIRS, PAIRS, st.sampled_from([2, 1])),
)

_GIVEN = [*FEASIBLE, Eq(K(u), 1), predictable(base, phi, eta, K, d, B, T), FiniteSupport(base)]
_fit = half_distance + KL_UPPER * Sum(t, 1, T, _mean(_squared_error))
_bound = _mean(_loses) <= newton_oracle(B) * _mean(log_det(d, OBSERVED)) + _fit
_NOTE = (
    "A bound for each u in K is one for their infimum. "
    "The process has finitely many paths; the paper allows any law."
)
oracle_inequality = step(
    "eq-77",
    "The regret is at most the expected log determinant, plus the distance and the squared error of any u",
    given=[*_GIVEN, T >= 1],
    states=_bound,
    instances=_DESIGNS,
    note=_NOTE,
    by=lambda: [
        unfold(predictable),
        have(
            _mean(_loses)
            <= newton_oracle(B) * _mean(log_det(d, OBSERVED))
            + half_distance
            + KL_UPPER * _mean(_errors)
            + _mean(_surprises),
            termwise(D, *_pathwise()),
        ),
        swap(_mean(_errors)),
        swap(_mean(_surprises)),
        have(Eq(Sum(t, 1, T, _mean(surprise(_error))), 0), unfold(calibrated), termwise(t, at(_error))),
    ],
)
predictable_theorem = result(
    "thm-5.4",
    "Online Newton competes with every fixed weight vector on any features known in advance",
    given=[*_GIVEN, T >= 1],
    states=_bound,
    instances=_DESIGNS,
    note=_NOTE,
    twins=[
        Twin(
            "features that see the mark",
            given=[*FEASIBLE, Eq(K(u), 1), surely_bounded(base)],
            instances=with_values(_DESIGNS, phi=Fn((D, t, i), g(i) * (1 - 2 * D(1, t)))),
        ),
        Twin(
            "no squared error",
            states=_mean(_loses) <= newton_oracle(B) * _mean(log_det(d, OBSERVED)) + half_distance,
            instances=Instances([_adaptive_instance([2], ["1/10", 0], [0, 0], [0, 0], 1)]),
        ),
    ],
    by=lambda: [use(oracle_inequality)],
)
