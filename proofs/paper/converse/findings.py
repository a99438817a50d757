"""Evidence for the finding on Theorem 4.5: what one constant in (45) and (46) costs."""

from ...vocabulary.notation import *
from .lag_hypotheses import failure

_scales = Sum(j, 1, J, log(N * r(j) ** 2))
_late = step(
    "aux-one-constant-starts-late",
    "With one constant, (46) subtracts more than it gains, for every block, until N r_1² passes e²⁴",
    given=[envelope(r, B), B > 0, J >= 1, r(J) > 0, N >= 1, N * r(1) ** 2 <= exp(24)],
    states=_scales / 2 <= J * constants.block_single(B),
    instances=Instances(
        [{"r": [1, 1], "B": 2, "J": 2, "N": 10**10}, {"r": [1], "B": 1, "J": 1, "N": 26 * 10**9}]
    ),
    by=lambda: [
        unfold(envelope),
        have(
            _scales <= 24 * J,
            termwise(
                j,
                have([r(j) > 0, r(j) <= r(1)]),
                because(N >= 1, r(j) > 0, r(j) <= r(1), N * r(1) ** 2 <= exp(24)),
            ),
        ),
    ],
)
_early = step(
    "aux-two-constants-start-early",
    "With its own constant, at B = 1, the right side of (46) is positive for one lag from N r_1² = 1255",
    given=[x >= 1255],
    states=Lt(0, constants.block_bound(log(x), 1, 1)),
    instances=Instances([{"x": size} for size in (2000, 1255, 10**6)]),
    by=list,
)
_smaller_constant = step(
    "aux-122-with-constant-11",
    "At B = 1, a constant of 11 in (45) does not give (122)",
    given=[Eq(J, 13120), Eq(N, 47876680031)],
    states=[N >= 11 * J**2 * log(2 * N), failure(J, N) > J / N],
    instances=Instances([{"J": 13120, "N": 47876680031}]),
    by=lambda: [unfold(failure)],
)
