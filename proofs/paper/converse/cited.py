"""The textbook theorems behind Appendix D."""

from .notation import *
from ...library.matrices.elimination import det
from .differential import (
    CONTINUOUS_FAMILY,
    CONTINUOUS_VECTOR,
    FAMILY_ON_BOX,
    PARAMETER,
    PLANE,
    PRIOR,
    SETTING,
    SMOOTH_ZEROS,
    ZEROS,
    X,
    covariance,
    noisy_signs,
    spread,
    spread_given_data,
)
from .evaluators import is_lipschitz, local_minimiser

ON_BOX = [J >= 1, POSITIVE_RADII, FAMILY_ON_BOX, *CONTINUOUS_FAMILY]
_SOURCE = "Densities may vanish. Cover and Thomas, ch. 8."
_WEAK_SIGNS = noisy_signs({**PLANE, "a": "1/4"}, *SMOOTH_ZEROS, strength=("1/100", "1/3"))

entropy_form = cite(
    "cite-information-as-entropy",
    "Mutual information is entropy minus conditional entropy; a uniform law has the log of its volume",
    given=ON_BOX,
    states=Eq(
        spread_given_data(*SETTING, PARAMETER),
        exp(Sum(j, 1, J, log(r(j))) - information(PRIOR, family, base)),
    ),
    instances=_WEAK_SIGNS,
    note=_SOURCE,
)
translation = cite(
    "cite-entropy-translation",
    "A shift by a function of the data keeps the conditional differential entropy",
    given=[*ON_BOX, CONTINUOUS_VECTOR],
    states=Eq(
        spread_given_data(*SETTING, Fn((theta, D, j), X(theta, D, j) - estimator(D, j))),
        spread_given_data(*SETTING, X),
    ),
    instances=noisy_signs(*SMOOTH_ZEROS, strength=("1/100", "1/3")),
    note=_SOURCE,
)
conditioning_reduces = cite(
    "cite-conditioning-reduces-entropy",
    "Conditioning does not increase differential entropy",
    given=[*ON_BOX, CONTINUOUS_VECTOR],
    states=Le(spread_given_data(*SETTING, X), spread(*SETTING, X)),
    instances=noisy_signs(*ZEROS),
    note=_SOURCE,
)
_determinant = det(J, covariance(*SETTING, X))
gaussian_maximum = cite(
    "cite-gaussian-maximum-entropy",
    "No law has more differential entropy than the Gaussian with its covariance",
    given=[*ON_BOX, Lt(0, spread(*SETTING, X)), CONTINUOUS_VECTOR],
    states=[
        Lt(0, _determinant),
        log(spread(*SETTING, X)) <= (J * log(2 * pi * exp(1)) + log(_determinant)) / 2,
    ],
    instances=noisy_signs(*ZEROS),
    note=_SOURCE,
)

lipschitz = define(
    "def-lipschitz",
    "f depends on J coordinates, and moves by at most weight(j) for a unit of coordinate j",
    "lipschitz",
    (f, weight, J),
    ForAll((v, w), [], f(v) - f(w) <= Sum(j, 1, J, weight(j) * Abs(v(j) - w(j)))),
    evaluator=is_lipschitz,
)
minimiser = primitive(
    "def-minimiser",
    "The lexicographically first point of the half box at which f is least",
    "argmin",
    (f, r, J),
    v,
    evaluator=local_minimiser,
    latex=r"\arg\min_{{K_{{{2}}}\left({1}\right)}} {0}",
)
_VALLEY = {
    "f": Fn(v, Sum(j, 1, J, psi(v(j) + a * v(1) + c) - p * v(j))),
    "weight": [6, 2],
    "J": 1,
    "r": [3],
    "a": "1/2",
    "c": "1/4",
    "p": "1/2",
    "v": ["1/2"],
}
minimum_exists = cite(
    "cite-measurable-minimiser",
    "A continuous function has a lexicographically first minimiser on a box, which depends on it measurably",
    given=[J >= 1, POSITIVE_RADII, lipschitz(f, weight, J)],
    states=[
        in_half_box(minimiser(f, r, J), r, J),
        Implies(in_half_box(v, r, J), f(minimiser(f, r, J)) <= f(v)),
    ],
    instances=Instances(
        [_VALLEY, {**_VALLEY, "J": 2, "r": [2, 1]}],
        st.fixed_dictionaries({"a": rationals(0, 1), "c": rationals(-2, 2), "p": rationals(0, 1)}).map(
            _VALLEY.__or__
        ),
    ),
    note=(
        "Weierstrass's theorem, for a Lipschitz function. That the choice is measurable in a parameter of f "
        "follows from the measurable maximum theorem. It lets the minimiser stand under a mean, and is "
        "not itself a formula of the language."
    ),
)
