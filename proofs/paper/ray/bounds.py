"""The minimax regret of the ray: the entropy argument (175), the two sides of (65), and the rate (66)."""

from ...vocabulary.notation import *
from ...vocabulary.likelihood import source_density, source_mean
from ...vocabulary.minimax_bounds import ray_minimax_nonnegative
from ..converse.capacity import ray_minimax_above_information
from ..converse.entropy import entropy_bound_positive
from ..converse.notation import half_box
from ..mixture.ray import ray_upper
from . import estimation
from .estimation import LONG, PRIOR, RAY, SHORT, SIGNAL, UNIT, error_bound, first_radius, mean_error, rays
from .evaluators import information_value

_FAMILY, _PATHS = along_ray(r, T), fair_paths(T)
REGRET, TOTAL = ray_minimax(r, T), total_information(r, T)

amplitude_information = define(
    "def-amplitude-information",
    "Mutual information of an amplitude that is uniform on [−1/2, 1/2] with the path",
    "amplitude_information",
    (r, T),
    information(PRIOR, _FAMILY, _PATHS),
    evaluator=information_value,
    instances=SHORT,
    latex=r"I\left(a; D\right)",
)
_INFORMATION, _ERROR = amplitude_information(r, T), mean_error(r, T)


def _by_lemma_d2() -> list[Any]:
    from_path = estimation.estimate(r, inputs(D), marks(D), T)
    squares, square = Sum(j, 1, 1, (theta(j) - from_path) ** 2), (from_path - theta(1)) ** 2
    at_amplitude = [Mean(D, _PATHS, _FAMILY(theta, D) * error) for error in (squares, square)]
    point = on_ray(theta(1), r)
    return [
        have(
            ForAll(theta, Support(PRIOR, theta), density(_PATHS, Fn(D, _FAMILY(theta, D)))),
            unfold(along_ray),
            use(source_density, theta=point),
        ),
        have(
            Eq(Mean(theta, PRIOR, at_amplitude[0]), _ERROR),
            unfold(mean_error),
            termwise(
                theta,
                have(Eq(*at_amplitude), termwise(D, peel(squares))),
                use(source_mean, theta=point, f=Fn(D, square)),
                unfold(along_ray, inputs, marks, path),
            ),
        ),
        use(
            entropy_bound_positive, r=UNIT, J=1, family=_FAMILY, base=_PATHS, estimator=Fn((D, j), from_path)
        ),
        unfold(amplitude_information),
    ]


_BY_ERROR, _FLOOR = -constants.entropy_cost(_ERROR), log(SIGNAL) / 2 - constants.ray_information(B)
information_floor = step(
    "eq-175",
    "The information about the amplitude is at least half the logarithm of T r_1², less a constant",
    given=RAY,
    states=[_INFORMATION >= _BY_ERROR, _BY_ERROR >= _FLOOR],
    instances=LONG,
    informative=_FLOOR > 0,
    note="The first four lines of the display are Lemma D.2 in one dimension, where the prior has entropy 0.",
    by=lambda: [
        have([_ERROR > 0, _INFORMATION >= _BY_ERROR], *_by_lemma_d2()),
        use(error_bound),
        have(_BY_ERROR >= _FLOOR, because(SIGNAL > 0, _ERROR > 0, _ERROR <= constants.ray_error(B) / SIGNAL)),
    ],
)

DEFAULT = {"r": exponential(A, alpha), "A": "1/2", "alpha": "1/2", "B": 1, "T": 10**6}
_CASES = ([1], 1, 1439), ([1], 1, 1), (["1e-9"], "1e-9", 2), ([20, 20], 40, 2), ([1, "1/2"], "3/2", 2000)
POSITIVE = Instances([DEFAULT, *rays(*_CASES).examples])
LOWER, UPPER = constants.ray_lower_bound(T, r(1), B), constants.ray_upper_bound(TOTAL)
ray_bounds = step(
    "eq-65",
    "The minimax regret of the ray is half a logarithm, up to constants",
    given=RAY,
    states=[Le(LOWER, REGRET), REGRET <= UPPER],
    instances=POSITIVE,
    by=lambda: [
        use(information_floor),
        unfold(amplitude_information, half_box),
        use(ray_minimax_above_information, prior=PRIOR),
        use(ray_minimax_nonnegative),
        use(ray_upper),
    ],
)

_SQUARES, _RADII = Sum(j, 1, m, r(j) ** 2), Sum(j, 1, m, r(j))
_CHAIN = [SIGNAL <= TOTAL, TOTAL <= T * _SQUARES, T * _SQUARES <= T * B**2]
total_bounds = step(
    "eq-176",
    "The total information is of order T",
    given=[envelope(r, B), T >= 1, m >= T],
    states=_CHAIN,
    instances=Instances([example | {"m": 4} for example in SOURCES.examples]),
    note="The chain holds for each partial sum of m ≥ T squares, and so for their series.",
    by=lambda: [
        use(first_radius),
        unfold(envelope, total_information, scale, rounds),
        have(Sum(j, 1, 1, SIGNAL) <= TOTAL),
        have(_CHAIN[2], because(_SQUARES <= B * _RADII, _RADII <= B, B >= 0, T >= 1)),
    ],
)

_BELOW, _ABOVE = constants.ray_information(B) - log(r(1)), constants.ray_upper_bound(B**2)
half_logarithm = step(
    "aux-ray-half-logarithm",
    "At every horizon, the minimax regret of the ray is within constants of half the logarithm of T",
    given=RAY,
    states=[log(T) / 2 - _BELOW <= REGRET, REGRET <= log(T) / 2 + _ABOVE],
    instances=POSITIVE,
    by=lambda: [
        use(total_bounds, m=T),
        have(Eq(log(SIGNAL), log(T) + 2 * log(r(1)))),
        have(log(1 + TOTAL) <= log(T) + log(1 + B**2)),
        use(ray_bounds),
    ],
)

rate_onset = define(
    "def-ray-onset",
    "A value of log T from which half the logarithm outweighs both constants",
    "ray_onset",
    (r, B),
    Max(4 * _BELOW, 2 * _ABOVE),
    latex=r"L^{{\mathrm{{ray}}}}\left({all}\right)",
)


def is_late(radii: Any) -> Any:
    return Le(rate_onset(radii, B), log(T))


def logarithmic(radii: Any) -> list[Any]:
    return [log(T) / 4 <= ray_minimax(radii, T), ray_minimax(radii, T) <= log(T)]


_LATE = rays(([3], 3, 3 * 10**5), ([1, 1], 2, 10**7))
ray_rate = step(
    "eq-66",
    "From an explicit horizon on, the minimax regret of the ray is of order log T",
    given=[*RAY, is_late(r)],
    states=logarithmic(r),
    instances=Instances([DEFAULT | {"T": 10**9}, DEFAULT | {"T": 10**30}, *_LATE.examples]),
    note="The constants 1/4 and 1 are a free choice. The horizon depends on B and r_1 alone.",
    by=lambda: [use(half_logarithm), unfold(rate_onset)],
)

_AT_ONE = constants.ray_lower_bound(x, 1, 1)
late_start = step(
    "aux-ray-lower-bound-starts",
    "At B = 1 the left side of (65) turns positive between x = T r_1² = 1438 and 1439",
    given=[x > 0],
    states=[
        Implies(x <= 1438, log(x) / 2 < constants.ray_information(1)),
        Implies(x >= 1439, Lt(0, _AT_ONE)),
    ],
    instances=Instances([{"x": signal} for signal in (1438, 1439, 2, 100, 5000, 10**6)]),
)
