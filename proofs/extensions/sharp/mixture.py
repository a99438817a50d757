"""Beyond the paper: the best constants of (20) and (95), and the bounds (33) and (65) with no extra term."""

from ...vocabulary.notation import *
from ...library.information import uniform
from ...library.information.uniform import all_fit, fits, interval_kl, radius, squared_error, volume_ratio
from ...paper.basics.minimax import ray_minimax_nonnegative
from ...paper.mixture.bayes import by_lemma_b1
from ...paper.mixture.dimension import SPECTRA, by_activity, lag_scale
from ...paper.mixture.intervals import ANY_SCALE, weight
from ...paper.mixture.ray import COORDINATE, by_the_ray_mixture, energy, ray_variational
from ...paper.mixture.theorem import LAG, average_bound, by_the_mixture, weighted_error
from ...vocabulary.mixtures import EXACT, SMALL_BOXES, bayes_regret, ray_regret

sharp_comparison = step(
    "ext-95-sharp",
    "The factor 1/log 2 serves both cases of (95)",
    given=[s >= 0],
    states=Min(1, s) <= constants.SHARP_LAG_FACTOR * log(1 + s),
)
comparison_tight = step(
    "ext-95-tight",
    "No smaller factor does, in either case",
    given=[c < constants.SHARP_LAG_FACTOR, s >= 1, s <= 1 + (1 - c * log(2)) / (1 + Abs(c))],
    states=Lt(c * log(1 + s), Min(1, s)),
    instances=Instances([{"c": factor, "s": size} for factor in (1, "7/5", "1/2") for size in (1, "1.01")]),
    note="It fails at s = 1, which is in the first case, and just above 1, which is in the second.",
)

sharp_dimension = step(
    "ext-20-sharp",
    "(20) with the constant log 2, which is also all that an active lag needs on the right",
    states=[
        constants.SHARP_DIMENSION_LOWER * dimension(r, T) <= spectrum(r, T),
        spectrum(r, T) <= by_activity(log(2) + log(lag_scale), lag_scale),
    ],
    instances=SPECTRA,
    by=lambda: [unfold(dimension, spectrum), termwise(j)],
)
dimension_tight = step(
    "ext-20-tight",
    "No larger constant serves on the left of (20): one round and a first radius of 1 attain it",
    given=[c > constants.SHARP_DIMENSION_LOWER, Eq(r(1), 1)],
    states=spectrum(r, 1) < c * dimension(r, 1),
    instances=Instances([{"r": [1], "c": factor} for factor in (1, "7/10", "0.69315", 2)]),
    by=lambda: [
        unfold(spectrum, dimension, scale, rounds),
        *(peel(Sum(j, 1, 1, term)) for term in (log(1 + scale(r, 1, j)), Min(1, scale(r, 1, j)))),
    ],
)


def _shrunk(share: Any, size: Any, truth: Any) -> tuple[Any, Any]:
    """The ends of the prior's interval, drawn towards the truth until this share of it is left."""
    return truth - share * (size + truth), truth + share * (size - truth)


def _share(information: Any) -> Any:
    return 1 / sqrt(1 + information / 3)


def _best_ends(weight: Any, radius: Any, z: Any) -> tuple[Any, Any]:
    return _shrunk(_share(weight * radius**2), radius, z)


_ends = _shrunk(p, radius, z)
shrunk_interval = step(
    "aux-shrunk-interval",
    "Shrinking the prior towards the truth scales the error, and costs the logarithm of the factor",
    given=[Le(Abs(z), radius), p > 0, p <= 1],
    states=[
        fits(radius, *_ends),
        squared_error(*_ends, z) <= Rational(4, 3) * p**2 * radius**2,
        interval_kl(radius, *_ends) <= -log(p),
    ],
    instances=Instances(
        [{"radius": 2, "z": truth, "p": share} for truth in (1, -2) for share in ("1/2", "1/9", "9/10")]
    ),
    by=lambda: [
        have(fits(radius, *_ends)),
        have(
            squared_error(*_ends, z) <= Rational(4, 3) * p**2 * radius**2,
            use(uniform.interval_error, low=_ends[0], high=_ends[1]),
        ),
        use(uniform.interval_cost, low=_ends[0], high=_ends[1]),
        have(Eq(volume_ratio(radius, *_ends), If(radius > 0, 1 / p, 1))),
        have(Eq(log(1 / p), -log(p))),
    ],
)

_scale, _best = weight * radius**2, _best_ends(weight, radius, z)
sharp_lag = step(
    "aux-sharp-lag",
    "Every lag has an interval that costs at most half its term of the spectrum",
    given=[Le(Abs(z), radius), weight >= 0],
    states=[
        fits(radius, *_best),
        constants.KL_UPPER * weight * squared_error(*_best, z) + interval_kl(radius, *_best)
        <= log(1 + _scale) / 2,
    ],
    instances=ANY_SCALE,
    by=lambda: [use(shrunk_interval, p=_share(_scale))],
)

_half = constants.SHARP_MIXTURE_SPECTRUM * spectrum(r, T)


def _add_the_lags() -> list[Any]:
    starts, ends = (Fn(j, end) for end in _best_ends(*LAG.values()))
    costs = Sum(j, 1, T, interval_kl(r(j), starts(j), ends(j)))
    opened, at_a_lag = unfold(in_box, spectrum, scale), use(sharp_lag, **LAG)
    return [
        have(
            constants.KL_UPPER * weighted_error(starts, ends) + costs <= _half, opened, termwise(j, at_a_lag)
        ),
        have(all_fit(r, starts, ends, T), opened, at_a_lag),
        by_lemma_b1(starts, ends),
        use(average_bound, lows=starts, highs=ends),
        use(uniform.box_cost, lows=starts, highs=ends, n=T),
    ]


sharp_mixture = step(
    "ext-32-half-spectrum",
    "The regret of the Bayes mixture is at most half the spectrum",
    given=[in_box(theta, r), T >= 1],
    states=bayes_regret(r, theta, T) <= _half,
    instances=EXACT,
    by=_add_the_lags,
)
sharp_minimax = step(
    "ext-33-half-spectrum",
    "The minimax regret is at most half the spectrum",
    given=[envelope(r, B), T >= 1],
    states=minimax(r, T) <= _half,
    instances=SMALL_BOXES,
    by=lambda: by_the_mixture(_half, sharp_mixture),
)

_ray_bound = log(1 + energy) / 2 + constants.SHARP_RAY_UPPER
_low, _high = _best_ends(*COORDINATE.values())
sharp_ray_mixture = step(
    "ext-164-mixture",
    "On the ray, the regret of the Bayes mixture is at most ½ log(1 + I_T)",
    given=[T >= 0, Le(Abs(a), 1)],
    states=ray_regret(r, a, T) <= _ray_bound,
    instances=EXACT,
    by=lambda: [use(sharp_lag, **COORDINATE), use(ray_variational, low=_low, high=_high)],
)
sharp_ray = step(
    "ext-65-upper-sharp",
    "The upper half of (65) holds with C = 0",
    given=[T >= 1],
    states=ray_minimax(r, T) <= _ray_bound,
    instances=SMALL_BOXES,
    by=lambda: by_the_ray_mixture(_ray_bound, sharp_ray_mixture),
)
ray_tight = step(
    "ext-65-upper-tight",
    "With any negative C it fails, once the total information is small",
    given=[T >= 1, c < constants.SHARP_RAY_UPPER, energy <= -c],
    states=log(1 + energy) / 2 + c < ray_minimax(r, T),
    instances=Instances(
        [{"r": [size], "T": 1, "c": C} for size in ("1/2", "1/10") for C in ("-1/4", -1, -2)]
    ),
    by=lambda: [use(ray_minimax_nonnegative)],
)
