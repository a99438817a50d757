"""Theorem 4.3: the information in a logistic experiment whose design is well conditioned."""

from .notation import *
from ...library.information import mixtures
from ...library.information.densities import dominated, probability, relative
from ...library.probability import fubini
from . import experiment as model
from .capacity import lemma_d1
from .convexity import SQUARED_ERROR
from .entropy import LOG_VOLUME, entropy_bound_positive
from .error import ON_BAD, ON_GOOD, SIZES, given_design, prior_in_box, total_error
from .experiment import FAIR_DATA, FAMILY, HAS_MEANS, LABELS, MEMBER, MIXTURE, data, on_box, separated, worst
from .instances import CONTINUOUS, FIXED, LONG, SHORT, experiment
from .minimiser import loss_lipschitz, mle

INFORMATION, MINIMAX = (of(r, J, design, N) for of in (model.design_information, model.design_minimax))
_SETTING = {"prior": PRIOR, "family": FAMILY, "base": FAIR_DATA}
_HYPOTHESES = [*SIZES, HAS_MEANS, tau >= 1, mu <= 1, delta >= 0, delta <= 1, *ON_GOOD, *ON_BAD]
_FEW, _ONE = Instances(LONG.examples[:3]), Instances(SHORT.examples[:1])
SCALED_VOLUME = Sum(j, 1, J, log(N * r(j) ** 2))
_COST = constants.design_information(B0, mu, tau) * J
_BOUND = constants.positive_part(SCALED_VOLUME / 2 - _COST)

# One design W, for which the data take finitely many values.
_ONE_DESIGN = model.fair_data(Point(W), N)
_GIVEN_W, _divergence = model.design_information(r, J, Point(W), N), kl(_ONE_DESIGN, MEMBER, MIXTURE)
_ESTIMATOR = Fn((D, j), mle(model.design_of(D), model.labels_of(D), r, N, J)(j))
_MSE = given_design(SQUARED_ERROR)


def _error(table: Any) -> Any:
    return Sum(j, 1, J, (theta(j) - _ESTIMATOR(table, j)) ** 2)


def _least_error(information: Any, level: Any) -> Any:
    """The tangent, at `level` for each coordinate, of the least error that Lemma D.2 allows."""
    return level * (J + 2 * (LOG_VOLUME - J * constants.entropy_cost(level))) - 2 * level * information


_by_lemma = [_MSE > 0, _GIVEN_W >= LOG_VOLUME - J * constants.entropy_cost(_MSE / J)]
_error_given_design = step(
    "aux-information-by-mle",
    "Lemma D.2 for one design, in the form of a tangent",
    given=[*SIZES, z > 0],
    states=_least_error(_GIVEN_W, z) <= _MSE,
    instances=Instances([SHORT.examples[0] | {"z": "1/10"}]),
    by=lambda: [
        unfold(model.design_information),
        have(on_box(density(_ONE_DESIGN, MEMBER)), use(model.labelled_density, design=Point(W))),
        have(
            Eq(Mean(theta, PRIOR, Mean(D, _ONE_DESIGN, MEMBER(D) * _error(D))), _MSE),
            termwise(
                theta,
                use(model.labelled_mean, design=Point(W), statistic=Fn(D, _error(D))),
                have(
                    Eq(Mean(Y, LABELS, _error(data(W, Y))), Mean(Y, LABELS, SQUARED_ERROR)),
                    termwise((Y, j), separated(W, Y)),
                ),
            ),
        ),
        use(entropy_bound_positive, family=FAMILY, base=_ONE_DESIGN, estimator=_ESTIMATOR),
        have(log(_MSE / J) <= log(z) + _MSE / (J * z) - 1, because(_MSE > 0, J >= 1, z > 0)),
        because(*_by_lemma, log(_MSE / J) <= log(z) + _MSE / (J * z) - 1, J >= 1, z > 0),
    ],
)

_REACH, _logit = 2 * N * B0, model.row_logit(W, theta, J, t)
_exponent, _own, _mixed = Sum(t, 1, N, log(2) - loss(_logit, Y(t))), MEMBER(data(W, Y)), MIXTURE(data(W, Y))
_BOUNDED = [N >= 0, model.logits_within(W, r, N, J, B0), in_half_box(theta, r, J)]


def _moderate(value: Any) -> list[Any]:
    return [exp(-_REACH) <= value, value <= exp(_REACH)]


_near_fair = [
    have(Le(Abs(_logit), B0), unfold(model.logits_within)),
    *(use(loss_lipschitz, x=one, z=other, y=Y(t)) for one, other in ((_logit, 0), (0, _logit))),
]
_density_bounded = step(
    "aux-design-density-bounded",
    "Bounded logits keep the density between two constants",
    given=[*_BOUNDED, ForAll(t, [t >= 1, t <= N], Le(Abs(Y(t)), 1))],
    states=_moderate(_own),
    instances=Instances(FIXED.examples[:1]),
    by=lambda: [
        have(Eq(_own, exp(_exponent)), unfold(model.labelled), separated(W, Y)),
        have(ForAll(y, [], Eq(loss(0, y), log(2))), unfold(loss, psi)),
        have([-_REACH <= _exponent, _exponent <= _REACH], termwise(t, *_near_fair)),
    ],
)
_relative_bounded = step(
    "aux-relative-bounded",
    "Two masses between exp(−c) and exp(c) add little to a relative entropy",
    given=[exp(-c) <= x, x <= exp(c), exp(-c) <= y, y <= exp(c)],
    states=Le(Abs(relative(x, y)), 2 * c * exp(c)),
    instances=Instances([{"x": 2, "y": 1, "c": 1}]),
    by=lambda: [have([Le(Abs(log(x)), c), Le(Abs(log(y)), c)]), have(Le(Abs(log(x / y)), 2 * c))],
)
_CEILING = 2 * _REACH * exp(_REACH)
_divergence_bounded = step(
    "aux-design-divergence-bounded",
    "So the divergence from the mixture is bounded, over all designs and parameters",
    given=[POSITIVE_RADII, *_BOUNDED],
    states=[-_CEILING <= _divergence, _divergence <= _CEILING],
    instances=_density_bounded.instances,
    by=lambda: [
        use(prior_in_box),
        unfold(kl, model.fair_data, mixture),
        termwise(
            Y,
            have(_moderate(_mixed), termwise(u, use(_density_bounded, theta=u))),
            use(_density_bounded),
            use(_relative_bounded, x=_own, y=_mixed, c=_REACH),
        ),
    ],
)

# Any law of the design.
_EXISTING = [N >= 0, POSITIVE_RADII, HAS_MEANS, ON_GOOD[1]]
_measurable = step(
    "aux-design-divergence-measurable",
    "The divergence in one design is measurable in the parameter and the design",
    given=[POSITIVE_RADII, model.HAS_ENTRIES],
    states=Measurable((theta, W), (PRIOR, design), _divergence),
    instances=_ONE,
    by=list,
)
_averaged = step(
    "aux-information-over-designs",
    "The information is the mean of that in one design, and the mixture has bounded divergences",
    given=_EXISTING,
    states=[Eq(INFORMATION, Mean(W, design, _GIVEN_W)), on_box(kl(FAIR_DATA, MEMBER, MIXTURE) <= _CEILING)],
    instances=_ONE,
    by=lambda: [
        have(
            on_box(ForAll(W, Support(design, W), Le(Abs(_divergence), _CEILING))),
            use(prior_in_box),
            unfold(model.bounded_logits),
            use(_divergence_bounded),
        ),
        have(model.HAS_ENTRIES, unfold(model.has_means)),
        use(_measurable),
        use(fubini.of_bounded, first=PRIOR, second=design, F=Fn((theta, W), _divergence), c=_CEILING),
        unfold(model.has_means, model.design_information, information, kl, model.fair_data),
    ],
)

gain = letter(function("gain", W), "g")
_linear = step(
    "aux-mean-linear",
    "The mean of an affine function",
    given=[Integrable(W, design, gain(W))],
    states=Eq(Mean(W, design, a - c * gain(W)), a - c * Mean(W, design, gain(W))),
    instances=Instances([SHORT.examples[0] | {"a": 1, "c": 2, "gain": Fn(W, W(1, 1))}]),
    by=lambda: [termwise(W)],
)
_constant = constants.estimation_error(B0, mu, tau)
_unscaled = LOG_VOLUME + J * log(N) / 2 - J * constants.entropy_cost(_constant)
_level = letter(symbols("level", real=True), r"\varepsilon")
_least, _IS_LEVEL = _least_error(_GIVEN_W, _level), Eq(_level, _constant / N)
_at_level = INFORMATION >= LOG_VOLUME - J * constants.entropy_cost(_level)
by_entropy = step(
    "eq-115",
    "Lemma D.2 at the error of the constrained estimate",
    given=[*SIZES, HAS_MEANS, tau > 0, *ON_GOOD, *ON_BAD],
    states=[INFORMATION >= _unscaled, Eq(_unscaled, SCALED_VOLUME / 2 - _COST)],
    instances=_FEW,
    by=lambda: [
        have([model.HAS_TRACE, model.HAS_CHANCE], unfold(model.has_means)),
        have(_constant > 0, because(tau > 0, mu > 0)),
        obtain(_level, [_IS_LEVEL, _level > 0], at(_constant / N)),
        use(_averaged),
        use(_linear, gain=Fn(W, _GIVEN_W), a=_least_error(0, _level), c=2 * _level),
        have(ForAll(W, Support(design, W), _least <= _MSE), use(_error_given_design, z=_level)),
        use(total_error, error=Fn(W, _least)),
        have(_at_level, because(_least_error(INFORMATION, _level) <= _level * J, _level > 0)),
        have(INFORMATION >= _unscaled, because(_at_level, _IS_LEVEL, _constant > 0, N >= 1)),
        have(Eq(SCALED_VOLUME, J * log(N) + 2 * LOG_VOLUME), termwise(j)),
    ],
)

_probabilities = step(
    "aux-labelled-probability",
    "Under any law of the design, each law of the experiment is a probability density",
    given=_EXISTING[:3],
    states=on_box(probability(FAIR_DATA, MEMBER)),
    instances=_ONE,
    by=lambda: [
        have(ForAll(W, [], density(_ONE_DESIGN, MEMBER)), use(model.labelled_density, design=Point(W))),
        have(Integrable(D, FAIR_DATA, MEMBER(D)), unfold(model.has_means)),
        have(ForAll(D, [], MEMBER(D) >= 0), unfold(model.labelled)),
        unfold(probability, density),
        have(
            Eq(Mean(D, FAIR_DATA, MEMBER(D)), 1),
            unfold(model.fair_data),
            dominate(Mean(D, FAIR_DATA, MEMBER(D)), W, 1),
            termwise(W),
        ),
    ],
)
information_floor = step(
    "eq-42",
    "The information in a well conditioned design",
    given=_HYPOTHESES,
    states=INFORMATION >= _BOUND,
    instances=_FEW,
    by=lambda: [
        use(by_entropy),
        use(_probabilities),
        have(
            Le(0, INFORMATION),
            unfold(model.has_means, model.design_information),
            use(mixtures.information_nonnegative, **_SETTING),
        ),
        because(Le(0, INFORMATION), INFORMATION >= SCALED_VOLUME / 2 - _COST),
    ],
)

_CENTRE = Fn(j, 0)
minimax_above = step(
    "aux-design-minimax-above-information",
    "The minimax redundancy of the experiment is at least its information",
    given=_EXISTING,
    states=MINIMAX >= INFORMATION,
    instances=_ONE,
    by=lambda: [
        use(_probabilities),
        use(_averaged),
        unfold(model.design_minimax, model.design_information, model.has_means),
        use(mixtures.is_probability, **_SETTING),
        unfold(dominated),
        have(Support(PRIOR, _CENTRE), unfold(half_box)),
        have(
            Exists(c, model.within_reach(MIXTURE, c)),
            have(model.within_reach(MIXTURE, _CEILING)),
            at(_CEILING),
        ),
        bounded(
            Inf(Q, [probability(FAIR_DATA, Q), Exists(c, model.within_reach(Q, c))], worst(Q)),
            INFORMATION,
            MIXTURE,
            P,
            obtain(c, model.within_reach(P, c)),
            bounded(worst(P), c, _CENTRE, theta),
            use(lemma_d1, **_SETTING, Q=P, c=worst(P)),
        ),
    ],
)

_BLIND = Instances([experiment([[0, 1], [0, 0], [0, 0], [0, 0]], [3], 120, tau=1, delta=1)])
design_theorem = result(
    "thm-4.3",
    "A well conditioned logistic design holds half a logarithm of information for each coordinate",
    given=_HYPOTHESES,
    states=[INFORMATION >= _BOUND, MINIMAX >= _BOUND],
    instances=Instances([*LONG.examples, CONTINUOUS], LONG.strategy),
    note="The design has any law. Lemma D.2 is applied to each of its values, and the bounds are averaged.",
    twins=[
        Twin("no cost for a coordinate", states=INFORMATION >= SCALED_VOLUME / 2),
        Twin("without (41)", given=_HYPOTHESES[:-1], instances=_BLIND),
    ],
    by=lambda: [use(information_floor), use(minimax_above)],
)
