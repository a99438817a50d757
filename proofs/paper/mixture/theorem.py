"""Theorem 4.1: localise each lag at its own scale, and add up the costs."""

from .notation import *
from ...vocabulary.minimax_bounds import minimax_at_most
from ..memory.geometry import distance, pairwise, pairwise_geometry
from .bayes import average_divergence, by_lemma_b1, mixes
from .dimension import by_activity, dimension_bounds, lag_scale
from .intervals import left_end, localised_lag, right_end


def weighted_error(starts: Any, ends: Any) -> Any:
    """Σ n_j E_ρ (v_j − θ_j)², each mean taken over its own interval."""
    return Sum(j, 1, T, rounds(T, j) * squared_error(starts(j), ends(j), theta(j)))


_rho = uniform_on(lows, highs, T)
_lag_error = rounds(T, j) * (theta(j) - v(j)) ** 2
_distance = Mean(v, _rho, Sum(j, 1, T, _lag_error))
average_bound = step(
    "aux-average-divergence",
    "Averaged over any box, the upper half of (22) is a sum over the lags",
    given=[T >= 1, ForAll(j, [j >= 1, j <= T], lows(j) <= highs(j))],
    states=average_divergence(lows, highs) <= KL_UPPER * weighted_error(lows, highs),
    instances=Instances([{"lows": ["-1/4"], "highs": [end], "theta": [1], "T": 2} for end in (1, "1/3", 2)]),
    by=lambda: [
        unfold(pairwise, distance),
        have(average_divergence(lows, highs) <= KL_UPPER * _distance, termwise(v, use(pairwise_geometry))),
        swap(_distance),
        have(
            Eq(Sum(j, 1, T, Mean(v, _rho, _lag_error)), weighted_error(lows, highs)),
            termwise(j, use(marginal_error, n=T, k=j, z=theta(j)), expand()),
        ),
    ],
)

LAG = {"weight": rounds(T, j), "radius": r(j), "z": theta(j)}
_starts, _ends = (Fn(j, end(*LAG.values())) for end in (left_end, right_end))
_average, _cost = average_divergence(_starts, _ends), box_kl(r, _starts, _ends, T)
shorthand(r"\rho", uniform_on(_starts, _ends, T))
_error = weighted_error(_starts, _ends)
_CASES = (["3/2", "1/4"], 2, r), ([2], 1, [-1]), ([20], 1, r), (["1/2"], 1, [0]), ([1], 2, ["1/2"])
_MIXED_LAGS = [{"r": radii, "T": horizon, "theta": point} for radii, horizon, point in _CASES]
_AT_A_LAG = unfold(in_box, scale), use(localised_lag, **LAG)
_FITS = have(all_fit(r, _starts, _ends, T), *_AT_A_LAG)

_approximation = by_activity(1) / 8 + by_activity(0, lag_scale) / 2
approximation_cost = step(
    "eq-92",
    "The average divergence under ρ: 1/8 for an active lag, and half its scale for any other",
    given=[in_box(theta, r), T >= 1],
    states=[_average <= KL_UPPER * _error, KL_UPPER * _error <= _approximation],
    instances=Instances(_MIXED_LAGS),
    note="Each mean squared error is taken over the marginal of ρ on that coordinate.",
    by=lambda: [
        _FITS,
        use(average_bound, lows=_starts, highs=_ends),
        have(KL_UPPER * _error <= _approximation, termwise(j, *_AT_A_LAG)),
    ],
)

_localisation = by_activity(log(lag_scale) / 2 + log(2))
_by_lag = Sum(j, 1, T, interval_kl(r(j), _starts(j), _ends(j)))
localisation_cost = step(
    "eq-93",
    "KL(ρ‖π) is a sum over the active lags",
    given=[in_box(theta, r)],
    states=Eq(_cost, _localisation),
    instances=Instances(_MIXED_LAGS),
    by=lambda: [
        _FITS,
        use(box_cost, lows=_starts, highs=_ends, n=T),
        have(Eq(_by_lag, _localisation), termwise(j, *_AT_A_LAG)),
    ],
)

_regret, _gamma = bayes_regret(r, theta, T), spectrum(r, T)
_middle, _right = constants.mixture_bound(_gamma, dimension(r, T)), constants.spectrum_bound(_gamma)
_dimensions = by_activity(1) + by_activity(0, lag_scale)
_by_case = by_activity(log(lag_scale)) / 2 + constants.MIXTURE_DIMENSION * _dimensions
total_cost = step(
    "eq-94",
    "The two costs together are at most half the spectrum, and a constant for each effective dimension",
    given=[in_box(theta, r), T >= 1],
    states=[_regret <= _by_case, _by_case <= _middle],
    instances=Instances([*_MIXED_LAGS, *SHORT, *LONG[:2]]),
    by=lambda: [
        _FITS,
        by_lemma_b1(_starts, _ends),
        use(approximation_cost),
        use(localisation_cost),
        have(_approximation + _localisation <= _by_case, termwise(j)),
        have(_by_case <= _middle, unfold(spectrum, dimension), termwise(j)),
    ],
)

_CHAIN = [_regret <= _middle, _middle <= _right]
_TWO_CONSTANTS = (
    "A bound on the supremum over the box is a bound at each θ in it. The paper has one symbol for "
    "the two constants."
)
mixture_bound = step(
    "eq-32",
    "The regret of the Bayes mixture is at most a multiple of the spectrum",
    given=[in_box(theta, r), T >= 1],
    states=_CHAIN,
    instances=EXACT,
    note=_TWO_CONSTANTS,
    by=lambda: [use(total_cost), use(dimension_bounds)],
)


def by_the_mixture(bound: Any, guarantee: Any) -> list[Any]:
    """R_T ≤ bound, from a claim that bounds the regret of the mixture at each point of the box."""
    everywhere = at_most_on_box(Fn(v, regret(v, bayes(r, T))), r, bound)
    each_point = have(ForAll(theta, in_box(theta, r), _regret <= bound), use(guarantee))
    return [
        have(has_radii(T), unfold(envelope)),
        have(
            density(fair_paths(T), bayes(r, T)), unfold(bayes, lagged), *mixes(box_prior(r, T), source(v, T))
        ),
        have(everywhere, unfold(at_most_on_box, bayes_regret), each_point),
        use(minimax_at_most, Q=bayes(r, T), c=bound),
    ]


minimax_bound = step(
    "eq-33",
    "The minimax regret is at most a universal multiple of the spectrum",
    given=[envelope(r, B), T >= 1],
    states=minimax(r, T) <= _right,
    instances=SMALL_BOXES,
    by=lambda: by_the_mixture(_right, mixture_bound),
)
headline = restate("eq-4", "The upper bound, as the introduction gives it", minimax_bound)

coding_theorem = result(
    "thm-4.1",
    "The uniform mixture, and so the minimax regret, costs at most a universal multiple of the spectrum",
    given=[envelope(r, B), T >= 1, in_box(theta, r)],
    states=[*_CHAIN, minimax(r, T) <= _right],
    instances=EXACT,
    note=_TWO_CONSTANTS,
    twins=[
        Twin("0.42 times the spectrum, which is below the sharp ½", states=_regret <= _gamma * 21 / 50),
        Twin(
            "θ need not lie in the box",
            given=[envelope(r, B), T >= 1],
            states=regret(theta, bayes(r, T)) <= _right,
            instances=Instances([corner_instance(["1/10"], T=1, h=0, theta=["1"])]),
        ),
    ],
    by=lambda: [use(mixture_bound), use(minimax_bound)],
)
