"""The scales Λ and M, and short names for the constants that depend on B."""

from itertools import product

from lagreg.model import closed_forms

from ...vocabulary.notation import *
from .evaluators import flat_spectrum_value, strong_lags_value

Lambda, M, epsilon = symbols("Lambda M epsilon", real=True)
EXPONENTIAL, POLYNOMIAL = exponential(A, alpha), polynomial(A, s)
DECAYING, SUMMABLE_SQUARES = [A > 0, alpha > 0, T >= 1], s > Rational(1, 2)
GAMMA, POWER_GAMMA = spectrum(EXPONENTIAL, T), spectrum(POLYNOMIAL, T)
SHARE, UPPER = constants.STRONG_SHARE, constants.MIXTURE_SPECTRUM

signal_level = define(
    "def-signal-level",
    "The logarithm of the information that a radius of A would carry",
    "Lambda",
    (A, T),
    closed_forms.signal_level(A, T),
    latex=r"\Lambda_{{{1}}}",
)
signal_lags = define(
    "def-signal-lags",
    "The lag at which polynomial radii meet the noise",
    "M",
    (A, s, T),
    closed_forms.signal_lags(A, s, T),
    latex="M_{{{2}}}",
)
LEVEL, LAGS = signal_level(A, T), signal_lags(A, s, T)


def grid(**values: Any) -> Instances:
    """Every combination of these values. Beside a proof they do the work of random draws, and cost less."""
    return Instances([dict(zip(values, point, strict=True)) for point in product(*values.values())])


def named_constant(letter: str, equation: int, formula: Any, *parameters: Any) -> Any:
    """The constant `letter` of a numbered equation, under a name that keeps its formula out of proofs."""
    return define(
        f"def-constant-{'lower' if letter == 'c' else 'upper' if letter == 'C' else 'level'}-{equation}",
        f"The constant {letter} of ({equation})",
        f"{letter}_{equation}",
        parameters,
        formula(*parameters),
        latex=f"{letter}_{{{{({equation})}}}}" + r"\left({all}\right)",
    )


lag_cost = named_constant("C", 46, constants.block_information, B)
strong_level = named_constant("a", 47, constants.strong_level, B)
strong_dimension = named_constant("C", 48, constants.strong_dimension, B)

_LISTABLE = Instances(
    [
        {"r": EXPONENTIAL, "A": 3, "alpha": "1/20", "T": 200, "J": 70, "a": 5},
        {"r": POLYNOMIAL, "A": 3, "s": "11/10", "T": 200, "J": 70, "a": "3/2"},
        {"r": [1, "1/2", "1/4"], "T": 16, "J": 5, "a": 4},
        {"r": [1, 1, 1], "T": 5, "J": 1, "a": 1},
        {"r": [1, "1/2"], "T": 15, "J": 2, "a": 4},
    ]
)
strong_lags = define(
    "eq-47",
    "The last lag in the first half of the horizon whose information reaches the level a",
    "J",
    (r, T, a),
    Largest(j, floor(T / 2), T * r(j) ** 2 >= a),
    evaluator=strong_lags_value,
    instances=_LISTABLE,
    latex=r"J_{{{1}}}\left({0}, {2}\right)",
)
flat_spectrum = define(
    "def-flat-spectrum",
    "The spectrum of the first J lags, were each present in all T rounds",
    "flat_spectrum",
    (r, T, J),
    Sum(j, 1, J, log(1 + T * r(j) ** 2)),
    evaluator=flat_spectrum_value,
    instances=_LISTABLE,
)
flat_term = step(
    "aux-flat-term",
    "No lag has more than T rounds",
    given=[j >= 1, T >= 0],
    states=[Le(0, log(1 + scale(r, T, j))), log(1 + scale(r, T, j)) <= log(1 + T * r(j) ** 2)],
    by=lambda: [unfold(scale, rounds)],
)
