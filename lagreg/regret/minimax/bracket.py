"""The best interval for R_T that the methods of this package give."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import mpmath
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.notebook import html_table
from lagreg.arithmetic.parser import parse_number
from lagreg.arithmetic.precision import precision
from lagreg.arithmetic.search import last_true
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.spectra import parse_horizon, spectrum
from lagreg.regret.minimax import bounds, general
from lagreg.regret.minimax.evaluation import evaluate
from lagreg.regret.minimax.monotone import nondecreasing
from lagreg.regret.minimax.small import MAX_DIMENSION, MAX_LOGIT, SmallCase, small_case

# The longest horizon that is solved as a channel capacity, by the number of lags that it reaches.
SMALL_HORIZONS = {1: 10_000, 2: 30, 3: 9, 4: 5, 5: 5}
# Beyond this sum of several radii, the cover runs out of work.
SMALL_LOGIT = 200
# The capacity of the first lag alone can beat the general lower bound. It is computed up to this horizon.
FIRST_LAG_HORIZON, FIRST_LAG_RADIUS = 1000, 10.0
# A cover that is coarser than this misses points of the prior, which may be worth more than a round.
WIDEST = 0.01
_VALUE = attrgetter("value")


@dataclass(frozen=True)
class Method:
    """A way to bound R_T, and the claim behind it. The suite fails unless that claim is proved."""

    name: str
    claim: str


PRIOR = Method("least favourable prior", "ext-minimax-prior")
FIRST_LAG = Method("prior on the first lag", "ext-minimax-prior")
COVER = Method("covered mixture", "ext-minimax-cover")
LATTICE = Method("lattice prior", "ext-minimax-lower")
MIXTURE = Method("flat-top mixture", "ext-minimax-upper")
RAY_LATTICE = Method("lattice prior", "ext-ray-lower")
RAY_MIXTURE = Method("flat-top mixture", "ext-ray-upper")
THREE_POINTS = Method("three-point prior", "ext-ray-three-points")
UNIFORM = Method("uniform forecast", "ext-minimax-trivial")
# Runs of lags are a coarse view of many radii that are out of order. These bounds see each lag.
SHARE = Method("share of the spectrum", "ext-spectrum-share")
SECOND_ORDER = Method("spectrum less dimension", "ext-second-order")
HALF_SPECTRUM = Method("half the spectrum", "ext-half-spectrum")

MONOTONE_CLAIM = "ext-minimax-monotone"

# By whether the class is the ray.
_LOWER: dict[bool, dict[Method, Callable[[Any], arb]]] = {
    False: {LATTICE: general.box_lower},
    True: {RAY_LATTICE: general.ray_lower, THREE_POINTS: general.three_point_lower},
}
_UPPER: dict[bool, tuple[Method, Callable[[Any], arb]]] = {
    False: (MIXTURE, general.box_upper),
    True: (RAY_MIXTURE, general.ray_upper),
}


class End(NamedTuple):
    """A bound on the minimax regret at a horizon."""

    value: mpmath.mpf
    method: Method
    T: int


@dataclass(frozen=True)
class Minimax:
    """`regret` holds R_T. In a small case, `prior` is least favourable to within the interval's width."""

    T: int
    regret: Enclosure
    lower_method: Method
    upper_method: Method
    prior: SmallCase | None
    lower_horizon: int  # where `lower_method` was applied: T, or an earlier horizon

    @property
    def claims(self) -> list[str]:
        """The ids of the claims that the interval rests on."""
        carried = [MONOTONE_CLAIM] if self.lower_horizon < self.T else []
        return [self.lower_method.claim, self.upper_method.claim, *carried]

    def _repr_html_(self) -> str:
        ends = zip(
            ("lower", "upper"), self.regret.ends(8), (self.lower_method, self.upper_method), strict=True
        )
        rows = [(side, value, method.name, method.claim) for side, value, method in ends]
        return html_table(rows, [f"regret at T = {self.T}", "nats", "method", "claim"])


def minimax(envelope: Envelope, T: Any, *, ray: bool = False, width: Any = "0.001") -> Minimax:
    """An interval that holds the minimax regret (17) of the box, or with `ray` that of the class (29).

    Small cases are solved to `width` nats. With width=None, only the bounds for every envelope are used.
    The lower end does not fall as T grows. The radii may be in any order.
    """
    check_envelope(envelope, any_order=True)
    T, ray = parse_horizon(T), bool(ray)
    width = None if width is None else min(_parse_width(width), WIDEST)
    by_spectrum = not (envelope.is_ordered or ray)

    @cache
    def lower(horizon: int) -> End:
        others = _spectrum_lowers(envelope, horizon) if by_spectrum else []
        return max([_lower(envelope, horizon, ray), *others], key=_VALUE)

    value, horizon = nondecreasing(lambda horizon: lower(horizon).value, T)
    lowers = [lower(horizon)._replace(value=value)]
    uppers, prior = [_upper(envelope, T, ray)], None
    if by_spectrum:
        uppers.append(End(mpmath.ldexp(spectrum(envelope, T).gamma.upper, -1), HALF_SPECTRUM, T))
    if width is not None:
        last = last_true(lambda horizon: _is_small(envelope, horizon), T)
        if last == T:
            prior = small_case(_radii(envelope, T), T, ray=ray, width=width)
            lowers.append(End(mpmath.mpmathify(prior.lower), PRIOR, T))
            uppers.append(End(mpmath.mpmathify(prior.upper), COVER, T))
        elif last and _upper(envelope, last, ray).value > value:  # the last small case may still be the best
            lowers.append(_capacity(PRIOR, _radii(envelope, last), last, ray, width))
        if last < T and not ray:
            radius = min(_radius(envelope, 1), FIRST_LAG_RADIUS)
            lowers.append(_capacity(FIRST_LAG, (radius,), min(T, FIRST_LAG_HORIZON), ray, WIDEST))
    low, high = max(lowers, key=_VALUE), min(uppers, key=_VALUE)
    return Minimax(T, Enclosure(low.value, high.value, "certified"), low.method, high.method, prior, low.T)


def general_bracket(envelope: Envelope, T: int, ray: bool) -> Enclosure:
    """The bounds for every envelope at T alone. It is quicker than `minimax`, which visits other horizons."""
    return Enclosure(_lower(envelope, T, ray).value, _upper(envelope, T, ray).value, "certified")


def _bits(T: int) -> int:
    """The largest radius, in standard errors, must be resolved to a small part of one."""
    return 768 + T.bit_length()


@lru_cache(maxsize=4)
def _measured(envelope: Envelope, T: int, ray: bool) -> general.Box | general.Ray:
    return general.measure_ray(envelope, T) if ray else general.measure_box(envelope, T)


@lru_cache(maxsize=4096)
def _lower(envelope: Envelope, T: int, ray: bool) -> End:
    with precision(_bits(T)):
        sizes = _measured(envelope, T, ray)
        ends = [(Enclosure.of(bound(sizes)).lower, method) for method, bound in _LOWER[ray].items()]
    return max((End(max(value, mpmath.mpf(0)), method, T) for value, method in ends), key=_VALUE)


@lru_cache(maxsize=4096)
def _upper(envelope: Envelope, T: int, ray: bool) -> End:
    mixture, bound = _UPPER[ray]
    with precision(_bits(T)):
        sizes = _measured(envelope, T, ray)
        ends = {mixture: bound(sizes), UNIFORM: ball(bounds.uniform_forecast(T))}
        return min((End(Enclosure.of(end).upper, method, T) for method, end in ends.items()), key=_VALUE)


@precision(128)
def _spectrum_lowers(envelope: Envelope, T: int) -> list[End]:
    found, B = spectrum(envelope, T), ball(envelope.B)
    gamma, cost = found.gamma.ball(), evaluate(bounds.dimension_cost, B) * found.dimension.ball()
    ends = {SHARE: evaluate(bounds.spectrum_share, B) * gamma, SECOND_ORDER: gamma / 2 - cost}
    return [End(Enclosure.of(end).lower, method, T) for method, end in ends.items()]


def _parse_width(width: Any) -> float:
    value = parse_number(width, "width")
    if not 1 <= value * 10**6 <= 10**9:
        raise InputError(f"width = {width}: it must be from 1e-6 to 1000 nats")
    return float(value)


@lru_cache(maxsize=64)
def _capacity(method: Method, radii: tuple[float, ...], T: int, ray: bool, width: float) -> End:
    return End(mpmath.mpmathify(small_case(radii, T, ray=ray, width=width).lower), method, T)


def _is_small(envelope: Envelope, T: int) -> bool:
    """If a horizon is a small case, so is each shorter one."""
    lags = _lags(envelope, T)
    largest = MAX_LOGIT if lags == 1 else SMALL_LOGIT
    has_signal = any(_radius(envelope, j) for j in range(1, MAX_DIMENSION + 1))
    return T <= SMALL_HORIZONS.get(lags, 0) and has_signal and sum(_radii(envelope, T)) <= largest


def _lags(envelope: Envelope, T: int) -> int:
    return T if envelope.lags is None else min(T, envelope.lags)


def _radii(envelope: Envelope, T: int) -> tuple[float, ...]:
    """To the last bit, which a small case's bound on rounding allows for."""
    return tuple(_radius(envelope, j) for j in range(1, _lags(envelope, T) + 1))


def _radius(envelope: Envelope, j: int) -> float:
    radius = certify(lambda: envelope.square(j).sqrt(), 20)
    if not radius.upper - radius.lower <= 1e-20 * radius.lower + 1e-300:
        raise InputError(f"cannot find r_{j} to 20 digits: write the formula without its subtraction")
    return float(radius)
