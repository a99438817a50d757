"""The terms in which the rates are stated: the scales Λ and M, constants, strong lags, and power series."""

from lagreg.model import closed_forms

from .notation import *
from . import rate_values

Lambda, M, epsilon = symbols("Lambda M epsilon", real=True)
EXPONENTIAL, POLYNOMIAL = exponential(A, alpha), polynomial(A, s)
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


def named_constant(letter: str, equation: int, formula: Any, *parameters: Any) -> Any:
    """The constant `letter` of a numbered equation, under a name that keeps its formula out of proofs."""
    tag = "" if letter == "a" else "^{{(" + str(equation) + ")}}"  # the paper has one a_B, and many C_B
    return define(
        f"def-constant-{'lower' if letter == 'c' else 'upper' if letter == 'C' else 'level'}-{equation}",
        f"The constant {letter} of ({equation})",
        f"{letter}_{equation}",
        parameters,
        formula(*parameters),
        latex=letter + "_{{{all}}}" + tag,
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
    evaluator=rate_values.strong_lags_value,
    instances=_LISTABLE,
    latex=r"J_{{{1}}}\left({2}\right)",
)
flat_spectrum = define(
    "def-flat-spectrum",
    "The spectrum of the first J lags, were each present in all T rounds",
    "flat_spectrum",
    (r, T, J),
    Sum(j, 1, J, log(1 + T * r(j) ** 2)),
    evaluator=rate_values.flat_spectrum_value,
    instances=_LISTABLE,
    inline=True,
)


def power_sum(first: Any, last: Any) -> Any:
    return Sum(j, first, last, j ** (-2 * s))


zeta_tail = define(
    "def-zeta-tail",
    "The series of j^(−2s) over the lags beyond m",
    "zeta_tail",
    (s, m),
    Sup(n, n >= 0, power_sum(m + 1, n)),
    evaluator=rate_values.zeta_tail_value,
    latex=r"\sum_{{j > {1}}} j^{{-2 {0}}}",
)


def power_term(lags: Any, lag: Any) -> Any:
    return log(1 + (lags / lag) ** (2 * s))


_BLOCKS = ("15/2", 2, 3, 60), (2, "11/10", 0, 1), ("201/100", 9, 2, 5), ("401/2", "3/5", 5, 300)
POWER_SUMS = Instances([{"M": M, "s": s, "m": m, "n": n, "j": 2} for M, s, m, n in _BLOCKS])
power_block = define(
    "def-power-block",
    "The sum of log(1 + (M/j)^(2s)) over the lags m + 1 to n",
    "power_block",
    (M, s, m, n),
    Sum(j, m + 1, n, power_term(M, j)),
    evaluator=rate_values.power_block_value,
    instances=POWER_SUMS,
    inline=True,
)
power_series = define(
    "def-power-series",
    "The series of log(1 + (M/j)^(2s)) over the lags beyond m",
    "power_series",
    (M, s, m),
    Sup(n, n >= 0, power_block(M, s, m, n)),
    evaluator=rate_values.power_series_value,
    latex=r"\sum_{{j > {2}}} \log\left(1 + \left({0} / j\right)^{{2 {1}}}\right)",
)
