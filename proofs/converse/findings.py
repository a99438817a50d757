"""What checking Theorems 4.3 and 4.5 showed about their text."""

from sympy import exp, log

from lagreg.language import (
    Instances,
    Lt,
    Sum,
    because,
    finding,
    have,
    mistake,
    step,
    termwise,
    unfold,
)
from lagreg.model import constants

from ..vocabulary.envelopes import envelope
from ..vocabulary.symbols import B, J, N, j, r, x
from .block import block_theorem, one_constant, retained_floor
from .lag_hypotheses import failure, failure_in_range

_range_for_free = mistake(
    "step-D.3-delta-range-as-written",
    "The conditions that the proof of Theorem 4.5 checks do not make δ a probability",
    given=[J >= 1, B > 0, N >= J**2 * log(2 * N), B**2 * failure(J, N) <= J / N],
    states=failure(J, N) <= 1,
    instances=Instances([{"B": "1/100", "J": 2, "N": 20}]),
    note="(45) at the least constant that the theorem allows, and (122).",
)
finding(
    "B6",
    5,
    where="Appendix D.3",
    written="Theorem 4.3 is applied with the δ of (121), once (122) holds.",
    explanation="Theorem 4.3 asks for δ ≤ 1. That is not checked, and (122) does not give it for small B: "
    "at B = 1/100, J = 2 and N = 20, δ is 4.28. No result is at risk, and the proof of Theorem 4.3 "
    "never uses δ ≤ 1.",
    repair="Take the constant of (45) to be at least 12, which gives δ ≤ 1, or drop δ ≤ 1 from Theorem 4.3.",
    evidence=[_range_for_free],
    repaired=[failure_in_range],
    affects=[retained_floor, block_theorem],
)

_scales = Sum(j, 1, J, log(N * r(j) ** 2))
_late = step(
    "aux-one-constant-starts-late",
    "With one constant, (46) subtracts more than it gains, for every block, until N r₁² passes e²⁴",
    given=[envelope(r, B), B > 0, J >= 1, r(J) > 0, N >= 1, N * r(1) ** 2 <= exp(24)],
    states=_scales / 2 <= J * constants.block_single(B),
    instances=Instances(
        [{"r": [1, 1], "B": 2, "J": 2, "N": 10**10}, {"r": [1], "B": 1, "J": 1, "N": 26 * 10**9}]
    ),
    by=lambda: [
        unfold(envelope),
        have(
            _scales <= Sum(j, 1, J, 24),
            termwise(
                j,
                have([r(J) <= r(j), r(j) <= r(1)]),
                have(
                    [Lt(0, N * r(j) ** 2), N * r(j) ** 2 <= N * r(1) ** 2],
                    because(N >= 1, r(j) > 0, r(j) <= r(1)),
                ),
                because(Lt(0, N * r(j) ** 2), N * r(j) ** 2 <= exp(24)),
            ),
        ),
    ],
)
_early = step(
    "aux-two-constants-start-early",
    "With its own constant, at B = 1, the right side of (46) is positive for one lag from N r₁² = 1255",
    given=[x >= 1255],
    states=Lt(0, constants.block_bound(log(x), 1, 1)),
    instances=Instances([{"x": size} for size in (2000, 1255, 10**6)]),
    by=list,
)
_smaller_constant = mistake(
    "aux-122-with-constant-11",
    "At B = 1, a constant of 11 in (45) does not give (122)",
    given=[J >= 1, N >= 11 * J**2 * log(2 * N)],
    states=failure(J, N) <= J / N,
    instances=Instances([{"J": 13120, "N": 47876680031}]),
)
finding(
    "E4",
    4,
    where="Theorem 4.5",
    written="One constant C_B stands in both the condition (45) and the bound (46).",
    explanation="The theorem is true, but starts needlessly late. At B = 1, (122) needs a constant above 11 "
    "in (45), while (46) needs only 3.57. With 12 in both, the bound is 0 until N r₁² passes e²⁴ ≈ 2.6e10; "
    "with two constants it is positive from 1255, about 2e7 times sooner.",
    repair="Give (45) and (46) separate constants. The proof needs no change.",
    evidence=[_late, _early, _smaller_constant],
    repaired=[block_theorem],
    affects=[one_constant],
)
