"""The best interval for R_T that the methods of this package give."""

from dataclasses import dataclass
from typing import Any

import mpmath

from lagreg.arithmetic.balls import ball, precision
from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.notebook import html_table
from lagreg.arithmetic.parser import parse_number
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.spectra import parse_horizon
from lagreg.regret.minimax import bounds
from lagreg.regret.minimax.general import box_bounds, measure_ray, ray_bounds, three_point_bound
from lagreg.regret.minimax.small import MAX_LOGIT, SmallCase, small_case

# The longest horizon that is solved as a channel capacity, by the number of lags that it reaches.
SMALL_HORIZONS = {1: 10_000, 2: 30, 3: 9, 4: 5, 5: 5}
# Beyond this sum of several radii, the cover runs out of work.
SMALL_LOGIT = 200
# Up to this horizon, the capacity of the first lag alone can beat the general lower bound.
FIRST_LAG_HORIZON, FIRST_LAG_RADIUS = 1000, 10.0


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

End = tuple[mpmath.mpf, Method]


@dataclass(frozen=True)
class Minimax:
    """`regret` holds R_T. In a small case, `prior` is least favourable to within the interval's width."""

    T: int
    regret: Enclosure
    lower_method: Method
    upper_method: Method
    prior: SmallCase | None

    def _repr_html_(self) -> str:
        ends = zip(
            ("lower", "upper"), self.regret.ends(8), (self.lower_method, self.upper_method), strict=True
        )
        rows = [(side, value, method.name, method.claim) for side, value, method in ends]
        return html_table(rows, [f"regret at T = {self.T}", "nats", "method", "claim"])


def minimax(envelope: Envelope, T: Any, *, ray: bool = False, width: Any = "0.001") -> Minimax:
    """An interval that holds the minimax regret (17) of the box, or with `ray` that of the class (29).

    Small cases are solved to `width` nats. With width=None, only the bounds for every envelope are used.
    """
    check_envelope(envelope)
    T = parse_horizon(T)
    width = None if width is None else _parse_width(width)
    lowers, uppers = _general_ends(envelope, T, ray)
    prior = None if width is None else _solve_if_small(envelope, T, ray, width)
    if prior is not None:
        lowers.append((mpmath.mpmathify(prior.lower), PRIOR))
        uppers.append((mpmath.mpmathify(prior.upper), COVER))
    elif width is not None and not ray and T <= FIRST_LAG_HORIZON:
        radius = min(_radii(envelope, 1)[0], FIRST_LAG_RADIUS)
        lowers.append((mpmath.mpmathify(small_case([radius], T, width=0.01).lower), FIRST_LAG))
    (low, below), (high, above) = max(lowers, key=lambda end: end[0]), min(uppers, key=lambda end: end[0])
    return Minimax(T, Enclosure(low, high, "certified"), below, above, prior)


def _general_ends(envelope: Envelope, T: int, ray: bool) -> tuple[list[End], list[End]]:
    # The largest radius, in standard errors, must be resolved to a small part of one.
    with precision(768 + T.bit_length()):
        if ray:
            line = measure_ray(envelope, T)
            lower, upper = ray_bounds(line)
            lowers, uppers = {RAY_LATTICE: lower, THREE_POINTS: three_point_bound(line)}, {RAY_MIXTURE: upper}
        else:
            lower, upper = box_bounds(envelope, T)
            lowers, uppers = {LATTICE: lower}, {MIXTURE: upper}
        uppers[UNIFORM] = ball(bounds.uniform_forecast(T))
        return (
            [(max(Enclosure.of(end).lower, mpmath.mpf(0)), method) for method, end in lowers.items()],
            [(Enclosure.of(end).upper, method) for method, end in uppers.items()],
        )


def _parse_width(width: Any) -> float:
    value = parse_number(width, "width")
    if not 1 <= value * 10**6 <= 10**9:
        raise InputError(f"width = {width}: it must be from 1e-6 to 1000 nats")
    return float(value)


def _solve_if_small(envelope: Envelope, T: int, ray: bool, width: float) -> SmallCase | None:
    lags = T if envelope.lags is None else min(T, envelope.lags)
    if T > SMALL_HORIZONS.get(lags, 0):
        return None
    radii = _radii(envelope, lags)
    largest = MAX_LOGIT if lags == 1 else SMALL_LOGIT
    return small_case(radii, T, ray=ray, width=width) if 0 < sum(radii) <= largest else None


def _radii(envelope: Envelope, lags: int) -> list[float]:
    """To the last bit, which a small case's bound on rounding allows for."""
    return [_radius(envelope, j) for j in range(1, lags + 1)]


def _radius(envelope: Envelope, j: int) -> float:
    radius = certify(lambda: envelope.square(j).sqrt(), 20)
    if not radius.upper - radius.lower <= 1e-20 * radius.lower + 1e-300:
        raise InputError(f"cannot find r_{j} to 20 digits: write the formula without its subtraction")
    return float(radius)
