"""Corollary 4.6: the strongly active lags contribute a fixed share of their spectrum."""

from fractions import Fraction

from .notation import *
from ..basics.minimax import minimax_nonnegative
from ..converse.block import LOG_SCALES, ROUNDS, block_theorem
from ..converse.lag_hypotheses import enough_rounds

SHARE, STRONG = constants.STRONG_SHARE, strong_lags(r, T, strong_level(B))


def fits(lags: Any) -> Any:
    """The dimension condition of (48) and (50), for this many lags."""
    return Le(strong_dimension(B) * lags**2 * log(2 * T), T)


few_strong_lags = define("eq-48", "The strong lags are few", "few_strong_lags", (r, T, B), fits(STRONG))


def listed(radii: list[Any], horizon: int) -> dict[str, Any]:
    """Finitely many radii, with B their sum and with J and k their number."""
    return {"r": radii, "B": sum(map(Fraction, radii)), "T": horizon, "J": len(radii), "k": len(radii)}


_FAMILIES = {"A": "1/2", "alpha": "1/2", "s": 2, "B": 1, "T": 10**15, "J": 3}
LISTED = [
    listed(["1/2", "1/4"], 10**12),
    listed([1], 6_300_000),
    listed(["1e-9"], 10**30),
    listed([10], 10**12),
]
LONG_LISTS = st.builds(
    lambda radii, digits: listed(sorted(radii, reverse=True), 10**digits),
    st.lists(rationals("1/10", 1, 9), min_size=1, max_size=3),
    st.integers(11, 40),
)
_EXAMPLES = [_FAMILIES | {"r": EXPONENTIAL}, _FAMILIES | {"r": POLYNOMIAL}, *LISTED]
_BOUNDS = Instances([{"B": bound, "x": 10**60} for bound in (1, "1/1000", 50)] + [{"B": 1, "x": 6_300_000}])

strong_constants = step(
    "aux-strong-constants",
    "The level of (47) against the cost of a lag in (46), and the size of the constant of (48)",
    states=[
        Lt(1, strong_level(B)),
        Eq(log((strong_level(B) - 1) / 4), lag_cost(B) / SHARE),
        Le(0, lag_cost(B)),
        Le(24, strong_dimension(B)),
    ],
    instances=_BOUNDS,
    by=lambda: [
        have(Le(24, strong_dimension(B)), unfold(strong_dimension)),
        have(Lt(1, strong_level(B)), unfold(strong_level), because()),
        have(Le(0, lag_cost(B)), unfold(lag_cost), because()),
        have(
            Eq(log((strong_level(B) - 1) / 4), lag_cost(B) / SHARE), unfold(strong_level, lag_cost), because()
        ),
    ],
)
_beyond_level = step(
    "aux-beyond-level",
    "Half a logarithm, less a cost, overtakes a quarter of a logarithm",
    given=[a > 1, x >= a],
    states=SHARE * log(1 + x) <= log(x / 2) / 2 - SHARE * log((a - 1) / 4),
    instances=grid(a=(5, "1.01", 1000), x=(a, 2 * a, 10**9)),
    by=list,
)
choose_level = step(
    "step-4.2-choose-a",
    "From the level a_B on, a lag's term in (46) is a fixed share of log(1 + x)",
    given=[x >= strong_level(B)],
    states=SHARE * log(1 + x) <= log(x / 2) / 2 - lag_cost(B),
    instances=_BOUNDS,
    by=lambda: [use(strong_constants), use(_beyond_level, a=strong_level(B))],
)

_BLOCKS = Instances(
    [{"J": 3, "T": 10**4, "B": 1}, {"J": 1, "T": 135, "B": 1}, {"J": 900, "T": 10**10, "B": 9}]
)
fewer_fit = step(
    "aux-fewer-fit",
    "Fewer lags meet the dimension condition too",
    given=[T >= 1, x >= 0, x <= y, fits(y)],
    states=fits(x),
    instances=Instances([example | {"x": 1, "y": example["J"]} for example in _BLOCKS.examples]),
    by=lambda: [
        use(strong_constants),
        because(x >= 0, x <= y, fits(y), strong_dimension(B) >= 0, log(2 * T) >= 0),
    ],
)
half_the_rounds = step(
    "step-4.2-N-half",
    "A block that meets the condition of (48) leaves half the rounds, and meets (45)",
    given=[J >= 1, T >= 1, fits(J)],
    states=[2 * J <= T, T / 2 <= ROUNDS, enough_rounds(J, ROUNDS, B)],
    instances=_BLOCKS,
    note="Corollary 4.6 has J ≤ T/2 from (47). It also follows from the condition, as E.2 needs.",
    by=lambda: [
        use(strong_constants),
        have(Rational(1, 2) <= log(2 * T), because(T >= 1)),
        have(2 * J <= T, because(fits(J), J >= 1, strong_dimension(B) >= 24, Rational(1, 2) <= log(2 * T))),
        have(
            strong_dimension(B) * J**2 * log(2 * ROUNDS) <= T,
            because(fits(J), strong_dimension(B) >= 24, log(2 * ROUNDS) <= log(2 * T)),
        ),
        have(enough_rounds(J, ROUNDS, B), unfold(enough_rounds, strong_dimension)),
    ],
)

halved_scales = Sum(j, 1, J, log(T * r(j) ** 2 / 2))
halved_block = step(
    "aux-halved-block",
    "Theorem 4.5 with T/2 in place of N",
    given=[envelope(r, B), J >= 1, T >= 1, r(J) > 0, fits(J)],
    states=constants.positive_part(halved_scales / 2 - lag_cost(B) * J) <= minimax(r, T),
    instances=Instances(_EXAMPLES),
    by=lambda: [
        use(half_the_rounds),
        have(
            halved_scales <= LOG_SCALES,
            termwise(j, have(r(j) > 0, unfold(envelope)), because(r(j) > 0, T >= 1, T / 2 <= ROUNDS)),
        ),
        use(block_theorem),
        have(Eq(lag_cost(B), constants.block_information(B)), unfold(lag_cost)),
        because(
            halved_scales <= LOG_SCALES, block_theorem.states, Eq(lag_cost(B), constants.block_information(B))
        ),
    ],
)

_count = strong_lags(r, T, a)
_LEVELS = Instances(
    [
        {"r": [1, "1/2", "1/4"], "B": 2, "T": horizon, "a": 3, "j": lag}
        for horizon in (16, 5, 99)
        for lag in (1, 2)
    ]
)
strong_range = step(
    "aux-strong-range",
    "J_T is at most T/2, and its own lag reaches the level",
    given=[T >= 1],
    states=[Le(0, _count), 2 * _count <= T, Implies(_count >= 1, a <= T * r(_count) ** 2)],
    instances=_LEVELS,
    by=lambda: [unfold(strong_lags), largest(_count)],
)
strong_includes = step(
    "aux-strong-includes",
    "J_T counts every lag up to T/2 that reaches the level",
    given=[2 * j <= T, a <= T * r(j) ** 2],
    states=j <= _count,
    instances=_LEVELS,
    by=lambda: [unfold(strong_lags), largest(_count), at(j)],
)

_strong_block = step(
    "aux-strong-block",
    "A short block whose last lag is strong contributes a fixed share of its spectrum",
    given=[envelope(r, B), J >= 1, T >= 1, strong_level(B) <= T * r(J) ** 2, fits(J)],
    states=SHARE * flat_spectrum(r, T, J) <= minimax(r, T),
    instances=Instances(_EXAMPLES),
    by=lambda: [
        have(r(J) > 0, have(r(J) >= 0, unfold(envelope))),
        have(
            SHARE * flat_spectrum(r, T, J) <= halved_scales / 2 - Sum(j, 1, J, lag_cost(B)),
            unfold(flat_spectrum),
            termwise(j, have(r(J) <= r(j), unfold(envelope)), use(choose_level, x=T * r(j) ** 2)),
        ),
        use(halved_block),
    ],
)

_share = SHARE * flat_spectrum(r, T, STRONG)
_GIVEN = [envelope(r, B), T >= 1, few_strong_lags(r, T, B)]
strong_bound = step(
    "eq-49",
    "The regret is at least a fixed share of the spectrum of the strong lags",
    given=_GIVEN,
    states=minimax(r, T) >= _share,
    instances=Instances(_EXAMPLES),
    by=lambda: [
        unfold(few_strong_lags),
        use(strong_range, a=strong_level(B)),
        when(STRONG >= 1, use(_strong_block, J=STRONG)),
        when(STRONG < 1, use(minimax_nonnegative), unfold(flat_spectrum(r, T, STRONG))),
    ],
)
strong_corollary = result(
    "cor-4.6",
    "The strongly active lags bound the regret below",
    given=_GIVEN,
    states=[Lt(1, strong_level(B)), Le(1, strong_dimension(B)), minimax(r, T) >= _share],
    instances=Instances([*_EXAMPLES, listed([1], 1), listed(["1/2", 0], 2)], LONG_LISTS),
    twins=[Twin("a share of 0.6, past the sharp ½", states=minimax(r, T) >= Rational(12, 5) * _share)],
    by=lambda: [use(strong_constants), use(strong_bound)],
)
