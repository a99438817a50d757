"""Theorem 4.1: localise each lag at its own scale, and add up the costs."""

from ...vocabulary.notation import *
from ..basics.minimax import at_most_on_box, minimax_at_most
from ..memory.geometry import distance, pairwise, pairwise_geometry
from .bayes import BY_DEFINITION, EXACT, IDENTITY, LONG, SHORT, bayes, bayes_density, bayes_regret
from .boxes import all_fit, box_cost, box_kl, box_variational, highs, lows, marginal_error, uniform_on
from .dimension import by_activity, dimension_bounds, lag_scale
from .intervals import interval_kl, left_end, localised_lag, right_end, squared_error


def average_divergence(starts: Any, ends: Any) -> Any:
    return Mean(v, uniform_on(starts, ends, T), regret(theta, source(v, T)))


def weighted_error(starts: Any, ends: Any) -> Any:
    """Σ n_j E_ρ (v_j − θ_j)², each mean taken over its own interval."""
    return Sum(j, 1, T, rounds(T, j) * squared_error(starts(j), ends(j), theta(j)))


_rho = uniform_on(lows, highs, T)
_distance = Mean(v, _rho, Sum(j, 1, T, rounds(T, j) * (theta(j) - v(j)) ** 2))
_own_error = Mean(v, _rho, rounds(T, j) * (theta(j) - v(j)) ** 2)
average_bound = step(
    "aux-average-divergence",
    "Averaged over any box, the upper half of (22) is a sum over the lags",
    given=[T >= 1, ForAll(j, [j >= 1, j <= T], lows(j) <= highs(j))],
    states=average_divergence(lows, highs) <= constants.KL_UPPER * weighted_error(lows, highs),
    instances=Instances([example | {"lows": ["-1/4"], "highs": r} for example in BY_DEFINITION[1:]]),
    by=lambda: [
        have(
            average_divergence(lows, highs) <= constants.KL_UPPER * _distance,
            unfold(pairwise, distance),
            termwise(v, use(pairwise_geometry)),
        ),
        swap(_distance),
        have(
            Eq(Sum(j, 1, T, _own_error), weighted_error(lows, highs)),
            termwise(
                j,
                use(marginal_error, n=T, k=j, z=theta(j)),
                have(Eq(_own_error, rounds(T, j) * Mean(v, _rho, (v(j) - theta(j)) ** 2)), termwise(v)),
            ),
        ),
    ],
)

LAG = {"weight": rounds(T, j), "radius": r(j), "z": theta(j)}
_starts, _ends = (Fn(j, end(*LAG.values())) for end in (left_end, right_end))
_average, _cost = average_divergence(_starts, _ends), box_kl(r, _starts, _ends, T)
_error = weighted_error(_starts, _ends)
_MIXED_LAGS = [
    corner_instance(["3/2", "1/4"], T=2, h=0),
    corner_instance(["2"], T=1, h=0, theta=["-1"]),
    corner_instance(["20"], T=1, h=0),
    corner_instance(["1"], T=1, h=0),
    corner_instance(["1/2"], T=1, h=0, theta=["0"]),
    corner_instance(["1"], T=2, h=0, theta=["1/2"]),
]


def _at_a_lag() -> list[Any]:
    return [unfold(in_box, scale), use(localised_lag, **LAG)]


localised_fits = step(
    "aux-localised-fits",
    "The localised box lies in the box of the prior",
    given=[in_box(theta, r)],
    states=all_fit(r, _starts, _ends, T),
    instances=Instances(_MIXED_LAGS),
    by=lambda: [unfold(in_box), use(localised_lag, **LAG)],
)

_approximation = by_activity(1) / 8 + by_activity(0, lag_scale) / 2
approximation_cost = step(
    "eq-92",
    "The average divergence under ρ: ⅛ for an active lag, and half its scale for any other",
    given=[in_box(theta, r), T >= 1],
    states=[_average <= constants.KL_UPPER * _error, constants.KL_UPPER * _error <= _approximation],
    instances=Instances(_MIXED_LAGS),
    note="Each mean squared error is taken over the marginal of ρ on that coordinate.",
    by=lambda: [
        use(localised_fits),
        use(average_bound, lows=_starts, highs=_ends),
        have(constants.KL_UPPER * _error <= _approximation, termwise(j, *_at_a_lag())),
    ],
)

_localisation = by_activity(log(lag_scale) / 2 + log(2))
localisation_cost = step(
    "eq-93",
    "KL(ρ‖π) is a sum over the active lags",
    given=[in_box(theta, r)],
    states=Eq(_cost, _localisation),
    instances=Instances(_MIXED_LAGS),
    by=lambda: [
        use(localised_fits),
        use(box_cost, lows=_starts, highs=_ends, n=T),
        have(
            Eq(Sum(j, 1, T, interval_kl(r(j), _starts(j), _ends(j))), _localisation),
            termwise(j, *_at_a_lag()),
        ),
    ],
)

_regret, _gamma = bayes_regret(r, theta, T), spectrum(r, T)
_middle, _right = constants.mixture_bound(_gamma, dimension(r, T)), constants.spectrum_bound(_gamma)
_by_case = by_activity(log(lag_scale)) / 2 + constants.MIXTURE_DIMENSION * (
    by_activity(1) + by_activity(0, lag_scale)
)


def by_lemma_b1(starts: Any, ends: Any) -> Any:
    return have(
        _regret <= average_divergence(starts, ends) + box_kl(r, starts, ends, T),
        unfold(bayes_regret, bayes, lagged),
        use(box_variational, lows=starts, highs=ends, n=T, coefficient=IDENTITY),
    )


total_cost = step(
    "eq-94",
    "The two costs together are at most half the spectrum, and a constant for each effective dimension",
    given=[in_box(theta, r), T >= 1],
    states=[_regret <= _by_case, _by_case <= _middle],
    instances=Instances([*_MIXED_LAGS, *SHORT, *LONG[:2]]),
    by=lambda: [
        have(
            _regret <= _approximation + _localisation,
            use(localised_fits),
            by_lemma_b1(_starts, _ends),
            use(approximation_cost),
            use(localisation_cost),
        ),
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
    everywhere = ForAll(theta, in_box(theta, r), regret(theta, bayes(r, T)) <= bound)
    return [
        have(has_radii(T), unfold(envelope)),
        use(bayes_density),
        have(
            at_most_on_box(Fn(v, regret(v, bayes(r, T))), r, bound),
            unfold(at_most_on_box, bayes_regret),
            have(everywhere, use(guarantee)),
        ),
        use(minimax_at_most, Q=bayes(r, T), c=bound),
    ]


SMALL_BOXES = Instances(SHORT, sources(rounds=2, lags=2))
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
        Twin(
            "0.42 times the spectrum, which is below the sharp ½",
            states=_regret <= Rational(42, 100) * _gamma,
        ),
        Twin(
            "θ need not lie in the box",
            given=[envelope(r, B), T >= 1],
            states=regret(theta, bayes(r, T)) <= _right,
            instances=Instances([corner_instance(["1/10"], T=1, h=0, theta=["1"])]),
        ),
    ],
    by=lambda: [use(mixture_bound), use(minimax_bound)],
)
