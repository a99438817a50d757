"""The textbook theorems behind Appendix D."""

from .notation import *
from .evaluators import is_lipschitz, local_minimiser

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
