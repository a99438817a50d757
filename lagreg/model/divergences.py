"""Pairwise KL (22), truncation bias (23) and window distortion (26), at any horizon.

A list of coefficients is continued with zeros, and an envelope stands for its corner θ = r. With few
nonzero lags the value is certified by enumeration. With more it is numerical, from Fourier integrals.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import numpy as np
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, certify, check_digits
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import entries
from lagreg.arithmetic.parser import parse_integer, parse_number
from lagreg.arithmetic.precision import precision
from lagreg.model.envelopes import Envelope, Smooth
from lagreg.model.fourier import fourier_kl, fourier_memory
from lagreg.model.lag_runs import MAX_NEAR, Run, envelope_run
from lagreg.model.sign_sums import enumerated_distortion, enumerated_kl

MAX_ENUMERATED = 12
MAX_HORIZON = 10**100
MAX_COEFFICIENT = 500
# Omitted coefficients below this act quadratically to all digits, so they are rescaled against underflow.
_QUADRATIC = 2.0**-230

Exact = tuple[Fraction, ...]
Source = Envelope | Iterable[Any]


def pairwise_kl(theta: Iterable[Any], other: Iterable[Any], T: int, digits: int = 15) -> Enclosure:
    """KL(P_{θ,T} ‖ P_{θ',T}) of (86), with θ' = other."""
    T = _horizon(T)
    pairs = list(zip_longest(_exact(theta, T), _exact(other, T), fillvalue=Fraction(0)))
    start, gaps = [a for a, _ in pairs], [b - a for a, b in pairs]
    if not any(gaps):
        return Enclosure.of(0)
    if sum(map(any, pairs)) <= MAX_ENUMERATED:
        return certify(lambda: enumerated_kl([*map(ball, start)], [*map(ball, gaps)], T), digits)
    step = max(map(abs, gaps))
    base, direction = np.array(start, dtype=float), np.array([gap / step for gap in gaps], dtype=float)
    (value, rounding), (rough, _) = (fourier_kl(base, direction, float(step), T, f) for f in (True, False))
    with precision(128):
        return _numerical(value, rough, rounding, ball(step))


def truncation_bias(theta: Source, T: int, h: int, digits: int = 15) -> Enclosure:
    """B_T(θ, h) = KL(P_θ ‖ P_{θ^(h)}) of (23)."""
    return _memory_losses(*_checked(theta, T, h), check_digits(digits))[0]


def window_distortion(theta: Source, T: int, h: int, digits: int = 15) -> Enclosure:
    """D_T(θ, h) of (26): the excess loss of the best forecast from the last h inputs."""
    return _memory_losses(*_checked(theta, T, h), check_digits(digits))[1]


def listed_tail_energy(theta: Iterable[Any], T: int, h: int, digits: int = 15) -> Enclosure:
    """V_T(θ, h) = Σ_{j>h} n_{T,j} θ_j² of (24)."""
    T, h = _horizon(T), parse_integer(h, "the window", 0)
    tail = list(enumerate(_exact(theta, T)))[h:]
    return certify(
        lambda: sum(((T - j) * ball(value) ** 2 for j, value in tail), arb(0)),
        digits,
        lambda number: number == sum((T - j) * value**2 for j, value in tail),
    )


def _checked(theta: Source, T: Any, h: Any) -> tuple[Smooth | Exact, int, int]:
    T, h = _horizon(T), parse_integer(h, "the window", 0)
    if isinstance(theta, Smooth):
        if theta.square(1) > MAX_COEFFICIENT**2:
            raise InputError(f"the radii of {theta} must be at most {MAX_COEFFICIENT} here")
        return theta, T, h
    if isinstance(theta, Envelope):
        lags = T if theta.lags is None else min(T, theta.lags)
        if lags > MAX_NEAR:
            raise InputError(f"the envelope has {lags} separate radii up to T; the limit is {MAX_NEAR}")
        theta = map(theta.radius, range(1, lags + 1))
    return _exact(theta, T), T, h


@lru_cache(maxsize=64)  # the two losses share their work, and are mostly wanted together
def _memory_losses(theta: Smooth | Exact, T: int, h: int, digits: int) -> tuple[Enclosure, Enclosure]:
    if h >= T or not (isinstance(theta, Smooth) or any(theta[h:])):
        return Enclosure.of(0), Enclosure.of(0)
    with precision(T.bit_length() + 512):
        if isinstance(theta, Smooth):
            lags, largest = T, theta.square(h + 1).sqrt()
        else:
            lags, largest = sum(map(bool, theta)), ball(max(map(abs, theta[h:])))
        if lags > MAX_ENUMERATED or largest < arb(10) ** -1000:
            return _integrated(theta, T, h, (largest / _QUADRATIC).min(1).mid())
    return _enumerated(theta, T, h, digits)


def _enumerated(theta: Smooth | Exact, T: int, h: int, digits: int) -> tuple[Enclosure, Enclosure]:
    def balls() -> list[arb]:
        return [*map(arb.sqrt, theta.squares(1, T))] if isinstance(theta, Smooth) else [*map(ball, theta)]

    def bias() -> arb:
        values = balls()
        return enumerated_kl(values, [-value * (j >= h) for j, value in enumerate(values)], T)

    return certify(bias, digits), certify(lambda: enumerated_distortion(balls(), T, h), digits)


def _integrated(theta: Smooth | Exact, T: int, h: int, scale: arb) -> tuple[Enclosure, Enclosure]:
    def runs(order: int) -> tuple[Run, Run]:
        if isinstance(theta, Smooth):
            return envelope_run(theta, 0, h, arb(1), order), envelope_run(theta, h, T - h, scale, order)
        omitted = np.array([float(ball(value) / scale) for value in theta[h:]])
        return Run(np.array(theta[:h], dtype=float)), Run.listed(omitted, T - h)

    bias, distortion, rounding = fourier_memory(*runs(26), fine=True)
    rough_bias, rough_distortion, _ = fourier_memory(*runs(22), fine=False)
    return _numerical(bias, rough_bias, rounding, scale), _numerical(
        distortion, rough_distortion, rounding, scale
    )


def _numerical(value: float, rough: float, rounding: float, scale: arb) -> Enclosure:
    """value·scale², give or take its rounding and twice its distance from a coarser run."""
    error = 2 * abs(value - rough) + rounding
    ends = [Enclosure.of(arb(float(end)) * scale**2) for end in (max(0.0, value - error), value + error)]
    return Enclosure(ends[0].lower, ends[1].upper, "numerical")


def _horizon(T: Any) -> int:
    horizon = parse_integer(T, "T")
    if horizon > MAX_HORIZON:
        raise InputError(f"T = {str(T)[:40]} must be at most 1e100")
    return horizon


def _exact(theta: Iterable[Any], T: int) -> Exact:
    values = tuple(parse_number(value, f"theta_{j}") for j, value in enumerate(entries(theta, "theta"), 1))[
        :T
    ]
    if len(values) > MAX_NEAR:
        raise InputError(f"theta has over {MAX_NEAR} coefficients, which is the limit")
    for j, value in enumerate(values, 1):
        if abs(value) > MAX_COEFFICIENT:
            raise InputError(f"theta_{j} = {str(value)[:40]} must be at most {MAX_COEFFICIENT} in size")
    return values
