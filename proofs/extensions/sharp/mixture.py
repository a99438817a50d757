"""Beyond the paper: the best constants of (20), (33), (51), (65) and (95)."""

from lagreg.regret.minimax.bounds import dimension_cost

from .notation import *
from ...library.information import uniform
from ...library.information.uniform import all_fit, fits, interval_kl, radius, squared_error, volume_ratio
from ...paper.mixture.bayes import by_lemma_b1
from ...paper.mixture.dimension import SPECTRA, by_activity, lag_scale
from ...paper.mixture.intervals import ANY_SCALE, weight
from ...paper.mixture.ray import COORDINATE, by_the_ray_mixture, energy, ray_variational
from ...paper.mixture.theorem import LAG, average_bound, by_the_mixture, weighted_error
from ...paper.rates.finite import FINITE
from ...vocabulary.minimax_bounds import ray_minimax_nonnegative
from ...vocabulary.mixtures import EXACT, SMALL_BOXES, bayes_regret, ray_regret
from ..minimax.consequences import half_is_best

sharp_comparison = step(
    "ext-95-sharp",
    "The factor 1/log 2 serves both cases of (95)",
    given=[s >= 0],
    states=Min(1, s) <= sharp.LAG_FACTOR * log(1 + s),
)
comparison_tight = step(
    "ext-95-tight",
    "No smaller factor does, in either case",
    given=[c < sharp.LAG_FACTOR, s >= 1, s <= 1 + (1 - c * log(2)) / (1 + Abs(c))],
    states=Lt(c * log(1 + s), Min(1, s)),
    instances=Instances([{"c": factor, "s": size} for factor in (1, "7/5", "1/2") for size in (1, "1.01")]),
    note="It fails at s = 1, which is in the first case, and just above 1, which is in the second.",
    by=lambda: [have(log(1 + s) <= log(2) + s - 1)],
)

sharp_dimension = step(
    "ext-20-sharp",
    "(20) with the constant log 2, which is also all that an active lag needs on the right",
    states=[
        sharp.DIMENSION_LOWER * dimension(r, T) <= spectrum(r, T),
        spectrum(r, T) <= by_activity(log(2) + log(lag_scale), lag_scale),
    ],
    instances=SPECTRA,
    by=lambda: [unfold(dimension, spectrum), termwise(j)],
)
_ONE_ROUND = [Eq(spectrum(r, 1), log(2)), Eq(dimension(r, 1), 1)]
step(
    "ext-20-tight",
    "No larger constant serves on the left of (20): one round and a first radius of 1 attain it",
    given=[c > sharp.DIMENSION_LOWER, Eq(r(1), 1)],
    states=spectrum(r, 1) < c * dimension(r, 1),
    instances=Instances([{"r": [1], "c": factor} for factor in (1, "7/10", "0.69315", 2)]),
    by=lambda: [unfold(spectrum, dimension, scale, rounds), have(_ONE_ROUND, termwise(j))],
)


def _best_ends(weight: Any, radius: Any, z: Any) -> tuple[Any, Any]:
    """The ends of the prior's interval, drawn towards the truth z."""
    share = 1 / sqrt(1 + weight * radius**2 / 3)
    return z - share * (radius + z), z + share * (radius - z)


_scale, _best = weight * radius**2, _best_ends(weight, radius, z)
_share, _ends = 1 / sqrt(1 + _scale / 3), (z - p * (radius + z), z + p * (radius - z))
shorthand("p", _share)
_INTERVAL = {"low": _ends[0], "high": _ends[1]}
_cost = KL_UPPER * weight * squared_error(*_best, z) + interval_kl(radius, *_best)
sharp_lag = step(
    "aux-sharp-lag",
    "Every lag has an interval that costs at most half its term of the spectrum",
    given=[Le(Abs(z), radius), weight >= 0],
    states=[fits(radius, *_best), _cost <= log(1 + _scale) / 2],
    instances=ANY_SCALE,
    by=lambda: [
        obtain(p, [p > 0, p <= 1, Eq(p, _share)], have([_share > 0, _share <= 1]), at(_share)),
        have([fits(radius, *_ends), *map(Eq, _ends, _best)]),
        have(Eq(volume_ratio(radius, *_ends), If(radius > 0, 1 / p, 1))),
        have([Eq(log(1 / p), log(1 + _scale / 3) / 2), Eq(p**2 * (1 + _scale / 3), 1)]),
        have(squared_error(*_ends, z) <= 4 * p**2 * radius**2 / 3, use(uniform.interval_error, **_INTERVAL)),
        have(interval_kl(radius, *_ends) <= log(1 / p), use(uniform.interval_cost, **_INTERVAL)),
        have(weight * squared_error(*_ends, z) <= 4 * _scale / (3 + _scale)),
        have(_scale / (3 + _scale) + log(1 + _scale / 3) <= log(1 + _scale)),
    ],
)

_BEST, _gamma, _regret = sharp.MIXTURE_SPECTRUM, spectrum(r, T), minimax(r, T)
_half = _BEST * _gamma
_starts, _stops = (Fn(j, end) for end in _best_ends(*LAG.values()))
_costs = KL_UPPER * weighted_error(_starts, _stops) + Sum(j, 1, T, interval_kl(r(j), _starts(j), _stops(j)))
sharp_mixture = step(
    "ext-32-half-spectrum",
    "The regret of the Bayes mixture is at most half the spectrum",
    given=[in_box(theta, r), T >= 1],
    states=bayes_regret(r, theta, T) <= _half,
    instances=EXACT,
    by=lambda: [
        have(_costs <= _half, unfold(in_box, spectrum, scale), termwise(j, use(sharp_lag, **LAG))),
        have(all_fit(r, _starts, _stops, T), unfold(in_box), use(sharp_lag, **LAG)),
        by_lemma_b1(_starts, _stops),
        use(average_bound, lows=_starts, highs=_stops),
        use(uniform.box_cost, lows=_starts, highs=_stops, n=T),
    ],
)
sharp_minimax = step(
    "ext-33-half-spectrum",
    "The minimax regret is at most half the spectrum",
    given=[envelope(r, B), T >= 1],
    states=minimax(r, T) <= _half,
    instances=SMALL_BOXES,
    by=lambda: by_the_mixture(_half, sharp_mixture),
)

_ray_bound = log(1 + energy) / 2 + sharp.RAY_UPPER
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
    given=[T >= 1, c < sharp.RAY_UPPER, energy <= -c],
    states=log(1 + energy) / 2 + c < ray_minimax(r, T),
    instances=grid(r=(["1/2"], ["1/10"]), T=(1,), c=("-1/4", -1, -2)),
    by=lambda: [use(ray_minimax_nonnegative)],
)

_flat = flat_spectrum(r, T, k)
step(
    "ext-51-sharp",
    "The upper half of (51) holds with the constant ½",
    given=without(FINITE, k >= 1),
    states=Le(_regret, _BEST * _flat),
    instances=Instances([{"r": [size], "B": 2, "k": 1, "T": T} for size in (1, 2) for T in (2, 1)]),
    by=lambda: [
        use(sharp_minimax),
        have(_gamma <= _flat, unfold(spectrum, flat_spectrum), termwise(j, use(flat_term), unfold(scale))),
    ],
)
_ONE_LAG = Eq(r(1), 1), ForAll(j, j >= 2, Eq(r(j), 0))
step(
    "ext-33-tight",
    "No smaller constant serves in (33) or (51): one lag of radius 1 defeats it at every long horizon",
    given=[T >= 1, *_ONE_LAG, Lt(dimension_cost(1), (_BEST - c) * log(1 + T))],
    states=[Lt(c * _gamma, _regret), Eq(_gamma, flat_spectrum(r, T, 1))],
    instances=half_is_best.instances,
    note="No predictor has a worst case below R_T, so no smaller constant serves for the mixture in (32).",
    by=lambda: [
        use(half_is_best),
        have(Eq(_gamma, flat_spectrum(r, T, 1)), unfold(spectrum, flat_spectrum, scale, rounds), termwise(n)),
    ],
)
