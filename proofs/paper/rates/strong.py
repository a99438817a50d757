"""Corollary 4.6: the strongly active lags contribute a fixed share of their spectrum."""

from fractions import Fraction

from .notation import *
from ...vocabulary.minimax_bounds import minimax_nonnegative
from ..converse.block import LOG_SCALES, ROUNDS, block_theorem
from ..converse.lag_hypotheses import enough_rounds

_level = strong_level(B)
STRONG = strong_lags(r, T, _level)


def fits(lags: Any) -> Any:
    """The dimension condition of (48) and (50), for this many lags."""
    return Le(strong_dimension(B) * lags**2 * log(2 * T), T)


few_strong_lags = define(
    "eq-48", "The strong lags are few", "few_strong_lags", (r, T, B), fits(STRONG), inline=True
)


def listed(radii: list[Any], horizon: int) -> dict[str, Any]:
    """Finitely many radii, with B their sum and with J and k their number."""
    return {"r": radii, "B": sum(map(Fraction, radii)), "T": horizon, "J": len(radii), "k": len(radii)}


_FAMILIES = {"A": "1/2", "alpha": "1/2", "s": 2, "B": 1, "T": 10**12, "J": 3}
LISTED = [listed(["1/2", "1/4"], 10**12), listed([1], 6_300_000), listed(["1e-9"], 10**30)]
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
    states=[Lt(1, _level), Eq(log((_level - 1) / 4), lag_cost(B) / SHARE), Le(24, strong_dimension(B))],
)
_gap, _lifted = 1 - 2 * c, 2 * c / (1 - 2 * c)
_power = 2 ** (1 / _gap) * exp(2 / _gap * y)
_any_share = step(
    "aux-level-any-share",
    "For any share c below ½, a lag's term in (46) holds that share of log(1 + x) from an explicit level on",
    given=[c > 0, 2 * c < 1, x >= constants.level_for(c, y)],
    states=c * log(1 + x) <= log(x / 2) / 2 - y,
    instances=grid(
        {"c": "1/4", "y": 0, "x": 5}, {"c": "2/5", "y": 1, "x": 705000}, {"c": "1/9", "y": 1, "x": 33}
    ),
    by=lambda: [
        have([_power > 0, _lifted > 0], because(c > 0, 2 * c < 1)),
        have(Eq(_gap * log(_power), log(2) + 2 * y), because(c > 0, 2 * c < 1)),
        have(log(_power) <= log(x - _lifted)),
        have(log(x - _lifted) <= log(x) - _lifted / x, have(log((x - _lifted) / x) <= (x - _lifted) / x - 1)),
        have(log(1 + x) <= log(x) + 1 / x, because(x > 0)),
        because(
            Eq(_gap * log(_power), log(2) + 2 * y),
            log(_power) <= log(x) - _lifted / x,
            log(1 + x) <= log(x) + 1 / x,
            c > 0,
            2 * c < 1,
            x > 0,
        ),
    ],
)
choose_level = step(
    "step-4.2-choose-a",
    "From the level a_B on, a lag's term in (46) is a fixed share of log(1 + x)",
    given=[x >= _level],
    states=SHARE * log(1 + x) <= log(x / 2) / 2 - lag_cost(B),
    instances=_BOUNDS,
    by=lambda: [unfold(strong_level, lag_cost), use(_any_share, c=SHARE, y=constants.block_information(B))],
)

half_the_rounds = step(
    "step-4.2-N-half",
    "A block that meets the condition of (48) leaves half the rounds, and meets (45)",
    given=[J >= 1, T >= 1, fits(J)],
    states=[2 * J <= T, T / 2 <= ROUNDS, enough_rounds(J, ROUNDS, B)],
    instances=Instances([{"J": 3, "T": 10**4, "B": 1}, {"J": 1, "T": 135, "B": 1}]),
    note="Corollary 4.6 has J ≤ T/2 from (47). It also follows from the condition, as E.2 needs.",
    by=lambda: [
        have(strong_dimension(B) >= 24, use(strong_constants)),
        have(Rational(1, 2) <= log(2 * T), because(T >= 1)),
        have(2 * J <= T),
        have(strong_dimension(B) * J**2 * log(2 * ROUNDS) <= T),
        unfold(enough_rounds, strong_dimension),
    ],
)


def halved_scales(radii: Any, lags: Any) -> Any:
    return Sum(j, 1, lags, log(T * radii(j) ** 2 / 2))


halved_block = step(
    "aux-halved-block",
    "Theorem 4.5 with T/2 in place of N",
    given=[envelope(r, B), J >= 1, T >= 1, r(J) > 0, fits(J)],
    states=constants.positive_part(halved_scales(r, J) / 2 - lag_cost(B) * J) <= minimax(r, T),
    instances=Instances(_EXAMPLES),
    by=lambda: [
        use(half_the_rounds),
        have(halved_scales(r, J) <= LOG_SCALES),
        use(block_theorem),
        unfold(lag_cost),
    ],
)

_count = strong_lags(r, T, a)
_INCLUDED = ForAll(j, [j >= 1, 2 * j <= T, a <= T * r(j) ** 2], j <= _count)
last_lag = step(
    "aux-last-strong-lag",
    "J_T is the last lag up to T/2 that reaches the level",
    given=[T >= 1],
    states=[Le(0, _count), 2 * _count <= T, Implies(_count >= 1, a <= T * r(_count) ** 2), _INCLUDED],
    by=lambda: [unfold(strong_lags), largest(_count)],
)

_share = SHARE * flat_spectrum(r, T, STRONG)
_GIVEN = [envelope(r, B), T >= 1, few_strong_lags(r, T, B)]
_bracket = halved_scales(r, STRONG) / 2 - lag_cost(B) * STRONG
strong_bound = step(
    "eq-49",
    "The regret is at least a fixed share of the spectrum of the strong lags",
    given=_GIVEN,
    states=minimax(r, T) >= _share,
    instances=Instances(_EXAMPLES),
    by=lambda: [
        unfold(few_strong_lags),
        use(last_lag, a=_level),
        have(ForAll(j, [j >= 1, j <= STRONG], And(0 <= r(STRONG), r(STRONG) <= r(j))), unfold(envelope)),
        have(_share <= _bracket, unfold(flat_spectrum), termwise(j, use(choose_level, x=T * r(j) ** 2))),
        when(STRONG >= 1, use(halved_block, J=STRONG)),
        when(STRONG < 1, use(minimax_nonnegative)),
    ],
)
strong_corollary = result(
    "cor-4.6",
    "The strongly active lags bound the regret below",
    given=_GIVEN,
    states=[Lt(1, _level), Le(1, strong_dimension(B)), minimax(r, T) >= _share],
    instances=Instances([*_EXAMPLES, listed([1], 1), listed(["1/2", 0], 2)], LONG_LISTS),
    twins=[Twin("a share of 0.6, past the sharp ½", states=minimax(r, T) >= Rational(12, 5) * _share)],
    by=lambda: [use(strong_bound)],
)
