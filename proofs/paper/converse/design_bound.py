"""Theorem 4.3: the information in a logistic experiment whose design is well conditioned."""

from .notation import *
from ...vocabulary.minimax_bounds import loss_nonnegative
from .capacity import information_bound, information_nonnegative
from .convexity import SQUARED_ERROR
from .entropy import LOG_VOLUME, information_by_ceiling
from .error import ON_BAD, ON_GOOD, SIZES, expected, prior_in_box, total_error
from .experiment import (
    FAIR_DATA,
    FINITE_DESIGN,
    LABELS,
    MEMBER,
    data,
    design_information,
    design_minimax,
    design_of,
    fair_data,
    labelled,
    labelled_density,
    labelled_mean,
    labels_of,
    row_logit,
    separated,
)
from .instances import LONG, SHORT, experiment
from .minimiser import mle

INFORMATION, MINIMAX = design_information(r, J, design, N), design_minimax(r, J, design, N)
_FAMILY = {"family": labelled(N, J), "base": FAIR_DATA}
_RANGES = [tau >= 1, mu <= 1, delta >= 0, delta <= 1]
_HYPOTHESES = [FINITE_DESIGN, *SIZES, *_RANGES, *ON_GOOD, *ON_BAD]
_FEW = Instances(LONG.examples[:4])

SCALED_VOLUME = Sum(j, 1, J, log(N * r(j) ** 2))
_COST = constants.design_information(B0, mu, tau) * J
_BOUND = constants.positive_part(SCALED_VOLUME / 2 - _COST)


def _all_densities() -> Any:
    return have(ForAll(theta, Support(PRIOR, theta), density(FAIR_DATA, MEMBER)), use(labelled_density))


_ESTIMATOR = Fn((D, j), mle(design_of(D), labels_of(D), r, N, J)(j))


def _error(table: Any) -> Any:
    return Sum(j, 1, J, (theta(j) - _ESTIMATOR(table, j)) ** 2)


_by_density = Mean(theta, PRIOR, Mean(D, FAIR_DATA, MEMBER(D) * _error(D)))
_error_of_data = step(
    "aux-error-of-data",
    "The error of the estimate, as a mean under the density of the experiment",
    given=[N >= 0, POSITIVE_RADII, FINITE_DESIGN],
    states=Eq(_by_density, expected(SQUARED_ERROR)),
    instances=Instances(SHORT.examples[:2]),
    by=lambda: [
        termwise(
            theta,
            use(labelled_mean, statistic=Fn(D, _error(D))),
            have(
                Eq(
                    Mean(W, design, Mean(Y, LABELS, _error(data(W, Y)))),
                    Mean(W, design, Mean(Y, LABELS, SQUARED_ERROR)),
                ),
                termwise((W, Y, j), separated(W, Y)),
            ),
        )
    ],
)

_by_error = step(
    "aux-information-by-mle",
    "Lemma D.2 at any bound z on the estimate's mean squared error in a coordinate",
    given=[*SIZES, expected(SQUARED_ERROR) <= z * J, FINITE_DESIGN],
    states=[z > 0, INFORMATION >= LOG_VOLUME - J * constants.entropy_cost(z)],
    instances=Instances([{**example, "z": 1} for example in SHORT.examples[:2]]),
    by=lambda: [
        unfold(design_information),
        _all_densities(),
        use(_error_of_data),
        use(information_by_ceiling, **_FAMILY, estimator=_ESTIMATOR),
    ],
)


def _unscaled(constant: Any) -> Any:
    return LOG_VOLUME + J * log(N) / 2 - J * constants.entropy_cost(constant)


_by_rate = step(
    "aux-information-by-rate",
    "The information when the mean squared error is at most cJ/N",
    given=[*SIZES, expected(SQUARED_ERROR) <= c * J / N, FINITE_DESIGN],
    states=[c > 0, INFORMATION >= _unscaled(c)],
    instances=Instances([{**example, "c": 1} for example in SHORT.examples[:2]]),
    by=lambda: [use(_by_error, z=c / N)],
)
_constant = constants.estimation_error(B0, mu, tau)
by_entropy = step(
    "eq-115",
    "Lemma D.2 at the error of the constrained estimate",
    given=[*SIZES, *ON_GOOD, *ON_BAD, FINITE_DESIGN],
    states=[INFORMATION >= _unscaled(_constant), Eq(_unscaled(_constant), SCALED_VOLUME / 2 - _COST)],
    instances=_FEW,
    by=lambda: [
        have(
            Eq(SCALED_VOLUME, Sum(j, 1, J, log(N)) + 2 * LOG_VOLUME),
            termwise(j),
        ),
        have(Eq(SCALED_VOLUME, J * log(N) + 2 * LOG_VOLUME)),
        use(total_error),
        use(_by_rate, c=_constant),
    ],
)
_nonnegative = step(
    "aux-design-information-nonnegative",
    "The information in the experiment is not negative",
    given=[N >= 0, POSITIVE_RADII, FINITE_DESIGN],
    states=Le(0, INFORMATION),
    instances=SHORT,
    by=lambda: [
        unfold(design_information),
        _all_densities(),
        use(information_nonnegative, prior=PRIOR, **_FAMILY),
    ],
)
information_floor = step(
    "eq-42",
    "The information in a well conditioned design",
    given=_HYPOTHESES,
    states=INFORMATION >= _BOUND,
    instances=_FEW,
    by=lambda: [use(_nonnegative), use(by_entropy)],
)

_peak = N * log(2)


def _ceiling(predictor: Any) -> Any:
    return Mean(D, FAIR_DATA, exp(_peak) * (_peak + Abs(log(predictor(D)))))


_log_density = Sum(i, 1, N, log(2) - loss(row_logit(design_of(data(W, Y)), theta, J, i), Y(i)))
_divergence_bounded = step(
    "aux-design-divergence-bounded",
    "The divergence from a positive density is bounded over all parameters",
    given=[N >= 0, density(FAIR_DATA, Q), FINITE_DESIGN],
    states=kl(FAIR_DATA, MEMBER, Q) <= _ceiling(Q),
    instances=Instances(
        [{**example, "Q": Fn(D, labelled(N, J)(Fn(j, -r(j)), D))} for example in SHORT.examples]
    ),
    by=lambda: [
        have(ForAll(D, [], Q(D) > 0), unfold(density)),
        unfold(kl, fair_data, labelled, labels_of, data),
        termwise(
            (W, Y),
            have(
                _log_density <= Sum(i, 1, N, log(2)),
                termwise(i, use(loss_nonnegative, z=row_logit(design_of(data(W, Y)), theta, J, i))),
            ),
        ),
    ],
)


def _worst(predictor: Any) -> Any:
    return Sup(theta, in_half_box(theta, r, J), kl(FAIR_DATA, MEMBER, predictor))


_FLAT, _CENTRE = Fn(D, 1), Fn(j, 0)
minimax_above = step(
    "aux-design-minimax-above-information",
    "The minimax redundancy of the experiment is at least its information",
    given=[N >= 0, POSITIVE_RADII, FINITE_DESIGN],
    states=MINIMAX >= INFORMATION,
    instances=SHORT,
    by=lambda: [
        unfold(design_minimax, design_information),
        _all_densities(),
        use(prior_in_box),
        have(density(FAIR_DATA, _FLAT), unfold(density)),
        have(in_half_box(_CENTRE, r, J), unfold(in_half_box)),
        bounded(
            Inf(Q, density(FAIR_DATA, Q), _worst(Q)),
            INFORMATION,
            _FLAT,
            P,
            bounded(_worst(P), _ceiling(P), _CENTRE, theta, use(_divergence_bounded, Q=P)),
            use(information_bound, prior=PRIOR, **_FAMILY, Q=P, c=_worst(P)),
        ),
    ],
)

_BLIND = Instances([experiment([[0, 1], [0, 0], [0, 0], [0, 0]], [3], 120, tau=1, delta=1)])
design_theorem = result(
    "thm-4.3",
    "A well conditioned logistic design holds half a logarithm of information for each coordinate",
    given=_HYPOTHESES,
    states=[INFORMATION >= _BOUND, MINIMAX >= _BOUND],
    instances=LONG,
    note="The design takes finitely many values, as that of Theorem 4.5 does. The paper allows any law.",
    twins=[
        Twin("no cost for a coordinate", states=INFORMATION >= SCALED_VOLUME / 2),
        Twin("without (41)", given=_HYPOTHESES[:-1], instances=_BLIND),
    ],
    by=lambda: [use(information_floor), use(minimax_above)],
)
