"""Theorem 5.4: online Newton on any predictable features, under any law."""

from collections import defaultdict
from fractions import Fraction

from flint import arb

from lagreg.evidence.quadrature import FINE
from lagreg.evidence.values import ESTIMATED, Truth, compared, indices
from lagreg.model.constants import KL_UPPER, newton_oracle

from .notation import *
from ..memory.curvature import loss_above, sigma_inside
from .determinant import half_distance, newton_lemma
from .instances import IN_DIAMOND
from .recursion import iterate

# The features and the true logit of each round, as functions of the outcome, and any test function.
phi, eta, test_function = function("phi", D, t, i), function("eta", D, t), function("f", w, z)
OBSERVED = Fn((t, i), phi(D, t, i))
_KEY_COORDINATES = 4


def _is_calibrated(outcomes: Any, seen: Any, truth: Any, horizon: int) -> Assuming:
    """Among the outcomes that share features and logit, the mark has the mean σ(logit).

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
    weighed = D, outcomes, surprise(test_function, seen, truth)
    vanishes = Implies(Integrable(*weighed), Eq(Mean(*weighed), 0))
    return ForAll(test_function, Continuous(test_function), up_to(t, T, vanishes))


calibrated = define(
    "def-calibrated",
    "Given the features and the true logit of its round, each mark has the logistic mean",
    "calibrated",
    (base, phi, eta, T),
    tests_vanish(base),
    evaluator=_is_calibrated,
    latex=r"\text{{under }} {0} \text{{ the marks up to }} {3} \text{{ are calibrated to the logits }} "
    r"{2} \text{{ given }} {1}",
    note="It is asked only of continuous weights, and where the mean exists. A numerical check tells feature "
    "vectors apart by their first four coordinates.",
)


def surely_bounded(outcomes: Any, seen: Any = phi, truth: Any = eta) -> Any:
    table = Fn((t, i), seen(D, t, i))
    limits = [are_marks(marks(D)), bounded_logits(K, d, B, table, T), up_to(m, T, Le(Abs(truth(D, m)), B))]
    return ForAll(D, Support(outcomes, D), limits)


predictable = define(
    "step-5.2-predictable",
    "Predictable features, logistic marks, and all logits within B",
    "predictable",
    (base, phi, eta, K, d, B, T),
    {"calibrated": calibrated(base, phi, eta, T), "bounded": surely_bounded(base)},
    inline=True,
    note="If the features are known before the mark, and its probability given the past is σ(η), then so is "
    "its probability given the features and η alone. Only that is assumed, which is weaker.",
)

SOURCE_LOGITS = Fn((D, t), logit(theta, inputs(D), t))

_mark = marks(D)(t)
_forecast = dot(d, row(OBSERVED, t), iterate(t, K, d, B, u1, OBSERVED, marks(D)))
_rival = dot(d, row(OBSERVED, t), u)
_loses = Sum(t, 1, T, loss(_forecast, _mark) - loss(eta(D, t), _mark))
_squared_error = (eta(D, t) - _rival) ** 2
_error = Fn((w, z), z - dot(d, w, u))
_errors, _surprises = (Sum(t, 1, T, term) for term in (_squared_error, surprise(_error)))


def _mean(value: Any) -> Any:
    return Mean(D, base, value)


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
# An input that is uniform on [−1, 1] serves both rounds, and the second also sees the first mark.
_given_input = Bind(Y, Product(t, T, Bernoulli(sigma(x / 2))), Point(path(Fn(t, x), Y)))
_CONTINUUM = {"base": Bind(x, Uniform(-1, 1), _given_input), "eta": Fn((D, t), D(0, t) / 2)}
_DESIGNS = Instances(
    [
        _adaptive_instance(["1/2", "1/4"], [1, "1/2"], [0, 1], ["1/2", 0], 3),
        _adaptive_instance(["1/100"], ["1/100", 0], [-1, 0], [1, 0], 1),
        _adaptive_instance([0], ["1/10", 0], [1, 0], [1, 0], 1),
        _adaptive_instance([10, 10], [10, 10], [0, 0], [1, 0], 2),
        _adaptive_instance(["1/2", "1/4"], [1, 1], ["1/2", "-1/2"], ["1/2", 0], 2) | IN_DIAMOND,
        _adaptive_instance(["1/2"], [1, "1/2"], [0, 0], ["1/4", "1/4"], 2) | _CONTINUUM,
    ],
    st.builds(_adaptive_instance, PAIRS, PAIRS, PAIRS, PAIRS, st.sampled_from([2, 1])),
)

_observed = [Measurable(D, base, value) for value in (eta(D, t), _mark)]
_observed.append(up_to(i, d, Measurable(D, base, phi(D, t, i))))
_GIVEN = [
    *FEASIBLE,
    Eq(K(u), 1),
    predictable(base, phi, eta, K, d, B, T),
    up_to(t, T, _observed),
    *(Integrable(D, base, value) for value in (_loses, log_det(d, OBSERVED))),
    T >= 1,
]
_learning = newton_oracle(B) * _mean(log_det(d, OBSERVED)) + half_distance
shorthand(r"\operatorname{Reg}_T\left(\mathrm{ONS}; \nu\right)", _mean(_loses))
_bound = _mean(_loses) <= _learning + KL_UPPER * Sum(t, 1, T, _mean(_squared_error))
_NOTE = (
    "The law is any law under which the features, logits and marks are random variables, and the regret and "
    "the log determinant have a mean. A bound for each u in K is one for their infimum."
)
_small = Le(Abs(eta(D, t)), B), Le(Abs(_rival), B)
error_means = step(
    "aux-predictable-means",
    "A comparator's error is bounded, so its square has a mean, and it is orthogonal to the surprise",
    given=[Eq(K(u), 1), predictable(base, phi, eta, K, d, B, T), t >= 1, t <= T, *_observed],
    states=[_mean(_squared_error) <= 4 * B**2, Eq(_mean(surprise(_error)), 0)],
    instances=with_values(Instances(_DESIGNS.examples), t=T),
    by=lambda: [
        unfold(predictable, calibrated),
        have(ForAll(D, Support(base, D), [*_small, is_mark(_mark)]), unfold(bounded_logits), at(u, t)),
        dominate(_mean(_squared_error), D, 4 * B**2, because(*_small)),
        dominate(_mean(surprise(_error)), D, 2 * B, use(sigma_inside, z=eta(D, t))),
        have(_mean(_squared_error) <= 4 * B**2, termwise(D, because(*_small))),
        have([Continuous(_error), Integrable(D, base, surprise(_error))]),
        at(_error),
    ],
)
_against_rival = Sum(t, 1, T, loss(_forecast, _mark) - loss(_rival, _mark))
oracle_inequality = step(
    "eq-77",
    "The regret is at most the expected log determinant, plus the distance and the squared error of any u",
    given=_GIVEN,
    states=_bound,
    instances=_DESIGNS,
    note=_NOTE,
    by=lambda: [
        have(Eq(Sum(t, 1, T, _mean(surprise(_error))), 0), termwise(t, use(error_means))),
        have(
            _mean(_loses) <= _learning + KL_UPPER * _mean(_errors) + _mean(_surprises),
            termwise(
                D,
                unfold(predictable, feature_loss),
                use(newton_lemma, X=OBSERVED, Y=marks(D)),
                have(
                    _loses <= _against_rival + KL_UPPER * _errors + _surprises,
                    termwise(t, use(loss_above, a=eta(D, t), b=_rival, y=_mark)),
                ),
            ),
        ),
        swap(_mean(_errors)),
        swap(_mean(_surprises)),
    ],
)
predictable_theorem = result(
    "thm-5.4",
    "Online Newton competes with every fixed weight vector on any features known in advance",
    given=_GIVEN,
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
            states=_mean(_loses) <= _learning,
            instances=Instances([_adaptive_instance([2], ["1/10", 0], [0, 0], [0, 0], 1)]),
        ),
    ],
    by=lambda: [use(oracle_inequality)],
)
