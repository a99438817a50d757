"""Lemma D.2: an accurate estimator forces the data to hold much information."""

from lagreg.model.constants import entropy_cost

from .notation import *
from ...library.matrices.determinants import semidefinite_by_trace
from ...library.matrices.elimination import det
from ...library.matrices.forms import scalar_form
from .cited import (
    ON_BOX,
    conditioning_reduces,
    entropy_form,
    gaussian_maximum,
    translation,
)
from .differential import (
    CONTINUOUS_FAMILY,
    CONTINUOUS_VECTOR,
    ERROR,
    PARAMETER,
    PLANE,
    PRIOR,
    SETTING,
    SIGNS,
    ZEROS,
    X,
    centred,
    covariance,
    joint,
    mean_square,
    noisy_signs,
    products,
    spread,
)

INFORMATION, LOG_VOLUME = information(PRIOR, family, base), Sum(j, 1, J, log(r(j)))
MSE = mean_square(ERROR)
_ZEROS = "Densities may vanish."
_mixed = mixture(PRIOR, family)
_HAS_INFORMATION = [
    ForAll(theta, Support(PRIOR, theta), dominated(base, member(theta), _mixed)),
    Integrable(theta, PRIOR, kl(base, member(theta), _mixed)),
]


def entropy(vector: Any) -> Any:
    return log(spread(*SETTING, vector))


entropy_chain = step(
    "step-D.1-entropy-chain",
    "The information is at least the entropy of the prior minus that of the error, which is not singular",
    given=[*ON_BOX, *_HAS_INFORMATION],
    states=[Lt(0, spread(*SETTING, ERROR)), INFORMATION >= LOG_VOLUME - entropy(ERROR)],
    instances=SIGNS,
    note=f"The chain conditions on the data, not on the estimate, which saves the data processing. {_ZEROS}",
    by=lambda: [
        use(entropy_form),
        use(translation, X=PARAMETER),
        use(conditioning_reduces, X=ERROR),
        have(
            LOG_VOLUME - INFORMATION <= entropy(ERROR),
            because(exp(LOG_VOLUME - INFORMATION) <= spread(*SETTING, ERROR)),
        ),
    ],
)

_reading = joint(Sum(j, 1, J, v(j) * X(theta, D, j)) ** 2)
products_semidefinite = step(
    "aux-products-semidefinite",
    "A matrix of second moments is positive semidefinite",
    given=[*ON_BOX, CONTINUOUS_VECTOR],
    states=loewner(J, scalar_matrix(0), products(X)),
    instances=Instances(SIGNS.examples),
    by=lambda: [
        unfold(loewner),
        have(
            ForAll(v, [], quadratic(J, scalar_matrix(0), v) <= quadratic(J, products(X), v)),
            use(scalar_form, n=J, c=0),
            have(Eq(quadratic(J, products(X), v), _reading), unfold(quadratic), expand()),
            have(Le(0, _reading), unfold(probability), termwise((theta, D))),
        ),
    ],
)

_own = X(theta, D, j)
_about = joint((_own - z) ** 2)
variance_below = step(
    "aux-variance-below-moment",
    "A variance is at most the second moment",
    given=[*ON_BOX, CONTINUOUS_VECTOR],
    states=joint((_own - joint(_own)) ** 2) <= joint(_own**2),
    instances=Instances([{**SIGNS.examples[0], "j": 1, "X": Fn((theta, D, j), ERROR(theta, D, j) + 1)}]),
    by=lambda: [have(Eq(joint(1), 1), unfold(probability), termwise(theta)), expand()],
)

_covariance = covariance(*SETTING, X)
_trace = Sum(j, 1, J, _covariance(j, j))
covariance_determinant = step(
    "step-D.1-amgm",
    "The determinant of a covariance is bounded by the second moment",
    given=[*ON_BOX, CONTINUOUS_VECTOR],
    states=[Le(0, mean_square(X)), det(J, _covariance) <= (mean_square(X) / J) ** J],
    instances=Instances(noisy_signs(PLANE).examples[::-1]),
    note=_ZEROS,
    by=lambda: [
        unfold(covariance),
        have(Le(0, _trace), unfold(probability), termwise((j, theta, D))),
        have(
            _trace <= mean_square(X),
            expand(mean_square(X)),
            have(_trace <= Sum(j, 1, J, joint(_own**2)), termwise(j, use(variance_below))),
        ),
        use(products_semidefinite, X=centred(X)),
        use(semidefinite_by_trace, n=J, M=_covariance),
    ],
)

entropy_ceiling = step(
    "eq-104",
    "The differential entropy of a vector is bounded by its second moment",
    given=[*ON_BOX, Lt(0, spread(*SETTING, X)), CONTINUOUS_VECTOR],
    states=[Lt(0, mean_square(X)), entropy(X) <= J * entropy_cost(mean_square(X) / J)],
    instances=SIGNS,
    note=f"The vector is any function of Θ and of arbitrary data D. A singular one has entropy −∞. {_ZEROS}",
    by=lambda: [
        use(gaussian_maximum),
        use(covariance_determinant),
    ],
)

_BOUND = [Lt(0, MSE), INFORMATION >= LOG_VOLUME - J * entropy_cost(MSE / J)]
_SCOPE = (
    "The data take finitely many values, and their densities, which may vanish, are continuous in Θ. "
    "The paper allows any data, and also an infinite information or error, where (103) holds trivially."
)
information_by_error = step(
    "eq-103",
    "The information is at least the prior's entropy minus that of a Gaussian with the estimator's error",
    given=[*ON_BOX, *_HAS_INFORMATION],
    states=_BOUND,
    instances=SIGNS,
    note=_SCOPE,
    by=lambda: [use(entropy_chain), use(entropy_ceiling, X=ERROR)],
)
entropy_lemma = result(
    "lem-D.2",
    "Small estimation error forces large mutual information",
    given=[*ON_BOX, *_HAS_INFORMATION],
    states=_BOUND,
    informative=LOG_VOLUME > J * entropy_cost(MSE / J),
    instances=noisy_signs(
        PLANE, {"r": [1, 1], "J": 2}, {"r": ["1e-9"]}, {"r": ["1e9"]}, {"a": 0, "c": 0}, *ZEROS
    ),
    note=_SCOPE,
    twins=[Twin("2π for 2πe", states=INFORMATION >= LOG_VOLUME - J * log(2 * pi * MSE / J) / 2)],
    by=lambda: [use(information_by_error)],
)

_POSITIVE = [
    J >= 1,
    POSITIVE_RADII,
    ForAll(theta, Support(PRIOR, theta), density(base, member(theta))),
    *CONTINUOUS_FAMILY,
]
entropy_bound_positive = step(
    "aux-information-by-error-positive",
    "Lemma D.2 for positive densities",
    given=_POSITIVE,
    states=_BOUND,
    instances=Instances(SIGNS.examples[:1]),
    by=lambda: [
        unfold(density, probability, dominated, mixture),
        have(ForAll(D, [], _mixed(D) > 0), termwise(theta)),
        use(entropy_lemma),
    ],
)

information_by_ceiling = step(
    "aux-information-by-error-bound",
    "Lemma D.2 at any bound z on the mean squared error of a coordinate",
    given=[*_POSITIVE, MSE <= z * J],
    states=[z > 0, INFORMATION >= LOG_VOLUME - J * entropy_cost(z)],
    instances=Instances([{**SIGNS.examples[0], "z": bound} for bound in ("13/250", "1/18")]),
    by=lambda: [
        use(entropy_bound_positive),
        have(entropy_cost(MSE / J) <= entropy_cost(z), because(MSE > 0, J >= 1, MSE <= z * J)),
    ],
)
