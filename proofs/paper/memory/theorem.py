"""Theorem 3.3: both losses of a window are comparable to the tail energy."""

from .notation import *
from .blends import pinsker, slope_bound
from .geometry import distance, lag_weights, pairwise, pairwise_bounds
from .losses import WINDOWS, bias, distortion, round_distortion, tail_energy, truncated
from .split import OLDER, by_variance, round_energy, round_upper

IN_BOX = [envelope(r, B), in_box(theta, r), T >= 1, h >= 0]
energy = tail_energy(theta, T, h)

_cut = truncated(theta, h)
truncation = step(
    "aux-truncation",
    "The truncation stays in the box, at a squared distance that is the tail energy",
    given=[h >= 0],
    states=[
        Implies(in_box(theta, r), in_box(_cut, r)),
        Eq(distance(theta, _cut, T), energy),
        Eq(pairwise(theta, _cut, T), bias(theta, T, h)),
    ],
    instances=SOURCES,
    by=lambda: [unfold(in_box, distance, tail_energy, truncated, bias, pairwise)],
)
bias_bounds = step(
    "eq-27",
    "The truncation bias is comparable to the tail energy",
    given=IN_BOX,
    states=[kl_lower(B) * energy <= bias(theta, T, h), bias(theta, T, h) <= KL_UPPER * energy],
    instances=WINDOWS,
    by=lambda: [use(truncation), use(pairwise_bounds, v=_cut)],
)

_beyond = Fn(j, If(j > h, theta(j) ** 2, 0))
tail_weights = step(
    "aux-tail-weights",
    "The energies that the rounds omit add up to the tail energy",
    given=[h >= 0],
    states=Eq(Sum(t, 1, T, round_energy), energy),
    instances=SOURCES,
    by=lambda: [
        use(lag_weights, theta=_beyond),
        have(Eq(Sum(t, 1, T, round_energy), Sum(t, 1, T, Sum(j, 1, t, _beyond(j))))),
        have(Eq(Sum(j, 1, T, rounds(T, j) * _beyond(j)), energy), unfold(tail_energy)),
    ],
)

_omitted, _lost = Sum(t, 1, T, round_energy), Sum(t, 1, T, round_distortion)
_BY_PINSKER = by_variance(distortion_lower(B), use(slope_bound, **OLDER), use(pinsker, **OLDER))
distortion_bounds = step(
    "eq-28",
    "The window distortion is comparable to the tail energy",
    given=IN_BOX,
    states=[
        distortion_lower(B) * energy <= distortion(theta, T, h),
        distortion(theta, T, h) <= KL_UPPER * energy,
    ],
    instances=WINDOWS,
    by=lambda: [
        unfold(distortion),
        use(tail_weights),
        have(distortion_lower(B) * _omitted <= _lost, termwise(t, *_BY_PINSKER)),
        have(_lost <= KL_UPPER * _omitted, termwise(t, use(round_upper))),
    ],
)

memory_theorem = result(
    "thm-3.3",
    "Both losses of a window are comparable to the energy beyond it",
    given=IN_BOX,
    states=[*bias_bounds.states, *distortion_bounds.states],
    instances=WINDOWS,
    twins=[
        Twin("κ_B in place of κ_B/2 in (27)", states=kappa(B) * energy <= bias(theta, T, h)),
        Twin("0.124 in place of 1/8 in (28)", states=distortion(theta, T, h) <= Rational(124, 1000) * energy),
    ],
    by=lambda: [use(bias_bounds), use(distortion_bounds)],
)
