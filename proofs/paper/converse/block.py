"""Theorem 4.5: a leading block of J lags bounds the minimax regret below."""

from fractions import Fraction

from .notation import *
from ..toeplitz.design import ROWS
from . import lag_hypotheses as lags
from .design_bound import design_theorem
from .experiment import finite_has_means, rare_failure
from .lag_hypotheses import enough_rounds, failure
from .retained import LAG_DESIGN, RETAINED, regret_above_retained, retained_information

ROUNDS = ROWS  # N
LEADING = [envelope(r, B), J >= 1, 2 * J <= T, r(J) > 0]
ADMISSIBLE = [*LEADING, enough_rounds(J, ROWS, B)]
LOG_SCALES = Sum(j, 1, J, log(ROWS * r(j) ** 2))
_BOUND, _DELTA = constants.block_bound(LOG_SCALES, J, B), failure(J, ROWS)


def _finite(radii: list[Any], horizon: int) -> dict[str, Any]:
    return {"r": radii, "B": sum(map(Fraction, radii)), "J": len(radii), "T": horizon}


_FEW = [
    {"r": exponential(A, alpha), "A": "1/2", "alpha": "1/2", "B": 1, "J": 1, "T": 20000},
    _finite([1, 1], 2500),
    _finite([1], 1255),  # the first horizon at which the bound is positive
    _finite([1], 57),  # the first at which (45) holds
]
BLOCKS = Instances(
    [
        *_FEW,
        {"r": polynomial(A, s), "A": "1/2", "s": 2, "B": 1, "J": 1, "T": 6000},
        _finite([1, "1/2"], 4000),
        _finite(["11/100"], 10**5),
        _finite([12], 10**5),
        _finite([10], 20000),
        _finite(["1e-3"], 57),
        _finite(["1e-9"], 10**22),
        _finite([80], 10**36),
    ],
    st.builds(
        lambda radius, horizon: _finite([radius], horizon), rationals(1, 3, 20), st.integers(1500, 4000)
    ),
)

_DESIGN = {"design": LAG_DESIGN, "N": ROWS, "mu": constants.GRAM_CONDITIONING}
retained_floor = step(
    "eq-123",
    "The information in the retained rounds",
    given=ADMISSIBLE,
    states=RETAINED >= _BOUND,
    instances=Instances([*_FEW, _finite(["1e-9"], 10**22), _finite([80], 10**36)]),
    by=lambda: [
        have(POSITIVE_RADII, unfold(envelope)),
        use(lags.radius_below_total, j=J),
        use(lags.failure_in_range, N=ROWS),
        use(lags.diameter_bound),
        use(lags.rare_enough, N=ROWS),
        have(rare_failure(r, ROWS, J, _DELTA, 1), unfold(rare_failure)),
        use(finite_has_means, **_DESIGN),
        use(lags.hypotheses),
        unfold(retained_information),
        use(design_theorem, **_DESIGN, B0=B / 2, tau=1, delta=_DELTA),
    ],
)

block_bound = step(
    "eq-46",
    "A leading block of lags bounds the regret below",
    given=ADMISSIBLE,
    states=minimax(r, T) >= _BOUND,
    instances=Instances(_FEW),
    by=lambda: [use(regret_above_retained), use(retained_floor)],
)
restate("eq-6", "The block lower bound, as the introduction gives it", block_bound)

block_theorem = result(
    "thm-4.5",
    "A block of lags that is short against the horizon costs half a logarithm for each lag",
    given=ADMISSIBLE,
    states=minimax(r, T) >= _BOUND,
    instances=BLOCKS,
    note="(45) and (46) each have their own constant, as the proof allows. The printed form, with the larger "
    "of the two in both, follows, and is an added step.",
    twins=[
        Twin("a cost of 1/2 for each lag", states=minimax(r, T) >= LOG_SCALES / 2 - J / 2),
        Twin(
            "a whole logarithm for each lag",
            states=minimax(r, T) >= constants.block_bound(2 * LOG_SCALES, J, B),
        ),
    ],
    by=lambda: [use(block_bound)],
)

_single, _needed = constants.block_single(B), constants.block_rounds(J, ROWS, B, single=True)
_single_bound = constants.block_bound(LOG_SCALES, J, B, single=True)
one_constant = step(
    "aux-4.5-one-constant",
    "Theorem 4.5 as printed, with one constant of at least 1 in both (45) and (46)",
    given=[*LEADING, ROWS >= _needed],
    states=[Le(1, _single), minimax(r, T) >= _single_bound],
    instances=Instances([{**_FEW[0], "T": 10**15, "J": 3}, _finite([1], 10**12), _finite([1, 1], 10**20)]),
    by=lambda: [have(enough_rounds(J, ROWS, B), unfold(enough_rounds)), use(block_theorem)],
)
