"""Corollary 4.7: finitely many lags cost half a logarithm each, up to a constant factor."""

from .notation import *
from ..converse.lag_hypotheses import radius_below_total
from ..mixture.theorem import minimax_bound
from . import strong
from .strong import LISTED, STRONG, few_strong_lags, fits, listed, strong_constants

FINITE = [envelope(r, B), k >= 1, ForAll(j, j > k, Eq(r(j), 0)), T >= 1]
_flat, _regret, _LONG = flat_spectrum(r, T, k), minimax(r, T), Instances(LISTED)

finite_regime = define(
    "eq-50",
    "The k lags are few, and the last of them is strong",
    "finite_regime",
    (r, k, T, B),
    {"dimension": fits(k), "signal": strong_level(B) <= T * r(k) ** 2},
    inline=True,
)
IN_REGIME = [2 * k <= T, finite_regime(r, k, T, B)]

_head = Sum(j, 1, k, log(1 + scale(r, T, j)))
finite_upper = step(
    "eq-125",
    "With k lags, the regret is at most a multiple of k terms",
    given=without(FINITE, k >= 1),
    states=[_regret <= UPPER * _head, UPPER * _head <= UPPER * _flat],
    instances=Instances([*LISTED, listed(["1/2", "1/4"], 2), listed([1, 1], 1)]),
    by=lambda: [
        use(minimax_bound),
        have(spectrum(r, T) <= _head, unfold(spectrum, scale)),
        have(_head <= _flat, unfold(flat_spectrum), termwise(j, use(flat_term))),
    ],
)
all_strong = step(
    "step-E.1-active",
    "Under (50) the strong lags are exactly the k lags, and (48) holds",
    given=[*FINITE[1:], *IN_REGIME],
    states=[Eq(STRONG, k), few_strong_lags(r, T, B)],
    instances=_LONG,
    by=lambda: [unfold(finite_regime, few_strong_lags), use(strong.last_lag, a=strong_level(B))],
)
finite_bounds = step(
    "eq-51",
    "With k strong lags, the regret is comparable to k terms",
    given=[*FINITE, *IN_REGIME],
    states=[SHARE * _flat <= _regret, _regret <= UPPER * _flat],
    instances=_LONG,
    by=lambda: [use(all_strong), use(strong.strong_corollary), use(finite_upper)],
)

finite_onset = define(
    "def-finite-onset",
    "A horizon from which k lags, the last with the radius x, are in the regime of (50) and cost log T each",
    "finite_onset",
    (k, x, B),
    Max(2 * strong_dimension(B) ** 2 * k**4, strong_level(B) / x**2, 1 / x**4, 1 + B**2),
    latex=r"T_{{0}}\left({all}\right)",
)
LATE = [r(k) > 0, T >= finite_onset(k, r(k), B)]
_width = strong_dimension(B) * k**2
finite_eventually = step(
    "aux-finite-eventually",
    "If the last radius is positive, the conditions of Corollary 4.7 hold from an explicit horizon on",
    given=[k >= 1, *LATE],
    states=IN_REGIME,
    instances=_LONG,
    by=lambda: [
        unfold(finite_onset, finite_regime),
        have(_width >= 24 * k, use(strong_constants), because(strong_dimension(B) >= 24, k >= 1)),
        have(2 * k <= T, because(T >= 2 * _width**2, _width >= 24 * k, k >= 1)),
        have(log(2 * T) <= sqrt(2 * T), because(T >= 1)),
        have(_width * sqrt(2 * T) <= T, because(T >= 2 * _width**2, T >= 1)),
        have(strong_level(B) <= T * r(k) ** 2, because(T >= strong_level(B) / r(k) ** 2, r(k) > 0)),
    ],
)
_term = log(1 + T * r(j) ** 2)
_AGAINST_LOG = [
    have([r(k) <= r(i), r(i) <= B], use(radius_below_total, j=i), unfold(envelope)),
    have([T >= 1 + B**2, 1 <= T * r(k) ** 4], unfold(finite_onset)),
    have(T <= (1 + T * r(i) ** 2) ** 2, because(T >= 1, 1 <= T * r(k) ** 4, r(k) > 0, r(k) <= r(i))),
    have(1 + T * r(i) ** 2 <= T**2, because(T >= 1 + B**2, r(i) > 0, r(i) <= B)),
    have(log(T) / 2 <= log(1 + T * r(i) ** 2), because(T >= 1, T <= (1 + T * r(i) ** 2) ** 2)),
    have(log(1 + T * r(i) ** 2) <= 2 * log(T), because(T >= 1, 1 + T * r(i) ** 2 <= T**2)),
]
_ORDER = [SHARE * k * log(T) / 2 <= _regret, _regret <= 2 * UPPER * k * log(T)]
_FLAT_ORDER, _KEPT = [k * log(T) / 2 <= _flat, _flat <= 2 * k * log(T)], And(j >= 1, j <= k)
_SUMMAND = [2 * log(r(j)) <= _term - log(T), _term - log(T) <= log(1 + r(j) ** 2)]
finite_rate = step(
    "step-E.1-rate",
    "For fixed positive radii the regret has the order k log T, and each term is log T + O(1)",
    given=[*FINITE, *LATE],
    states=[*_ORDER, Implies(_KEPT, And(*_SUMMAND))],
    instances=grid(*LISTED, j=(1,)),
    note="The order holds from an explicit horizon on, with universal constants.",
    by=lambda: [
        have(_FLAT_ORDER, unfold(flat_spectrum), termwise(i, *_AGAINST_LOG)),
        have(_ORDER, use(finite_eventually), use(finite_bounds)),
        when(_KEPT, have(r(j) > 0, unfold(envelope)), have(_SUMMAND, because(r(j) > 0, T >= 1))),
    ],
)

finite_corollary = result(
    "cor-4.7",
    "The regret of finite memory",
    given=FINITE,
    states=[Implies(And(*IN_REGIME), And(*finite_bounds.states)), Implies(And(*LATE), And(*_ORDER))],
    instances=Instances(LISTED, strong.LONG_LISTS),
    twins=[
        Twin("a share of 0.6, past the sharp ½", given=finite_bounds.given, states=3 * _flat / 5 <= _regret),
        Twin(
            "a factor of 0.4, below the sharp ½", given=finite_bounds.given, states=_regret <= 2 * _flat / 5
        ),
        Twin("the last radius may be 0", states=_ORDER[0], instances=grid(listed(["1/2"], 10**30), k=(10,))),
    ],
    by=lambda: [when(And(*IN_REGIME), use(finite_bounds)), when(And(*LATE), use(finite_rate, j=k))],
)
restate(
    "step-1.2-rate-finite",
    "The rate k log T, as the introduction gives it",
    finite_corollary,
    note="Here k is the length of the memory, so that r_k > 0.",
)
