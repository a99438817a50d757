"""The spectrum (19) and its relatives, certified at any horizon. Here s_j = n_j r_j², n_j = T − j + 1."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any

import sympy as sp
from flint import arb, fmpq

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, certify, check_digits
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.notebook import html_table
from lagreg.arithmetic.parser import parse_integer, parse_number
from lagreg.arithmetic.search import is_nonnegative, last_true
from lagreg.arithmetic.sums import log1p_scaled, log_product
from lagreg.model import closed_forms, constants
from lagreg.model.envelopes import Envelope, Exponential, Polynomial, check_envelope

MAX_HORIZON = 10**300
_EXACT_TERMS = 30  # of an infinite envelope, that are added as fractions to confirm a round value


@dataclass(frozen=True)
class Spectrum:
    """What (19), (64) and (69) define at one horizon. Each is computed when first read."""

    envelope: Envelope
    T: int
    digits: int

    @cached_property
    def gamma(self) -> Enclosure:
        """Γ_T = Σ log(1 + s_j)."""
        return certify(lambda: gamma_ball(self.envelope, self.T), self.digits)

    @cached_property
    def dimension(self) -> Enclosure:
        """d_T = Σ min(1, s_j), which is h_T + V_T(r, h_T) if the radii are in order."""
        radii, T, h = self.envelope, self.T, self.cutoff
        early = [] if radii.is_ordered else [_listed_scale(radii, T, j) for j in range(1, h)]
        return _energy(radii, T, h, self.digits, plus=h - sum((1 - s for s in early if s < 1), fmpq(0)))

    @cached_property
    def information(self) -> Enclosure:
        """I_T = Σ s_j."""
        return _energy(self.envelope, self.T, 0, self.digits)

    @cached_property
    def cutoff(self) -> int:
        """h_T, the last lag with s_j ≥ 1, or 0."""
        return cutoff(self.envelope, self.T)

    def _repr_html_(self) -> str:
        reals = [
            (name, getattr(self, name).text(self.digits)) for name in ("gamma", "dimension", "information")
        ]
        return html_table([*reals, ("cutoff", self.cutoff)], [str(self.envelope), f"T = {self.T}"])


def spectrum(envelope: Envelope, T: Any, digits: int = 15) -> Spectrum:
    """Γ_T, d_T, I_T and h_T, each with `digits` certified digits."""
    return Spectrum(check_envelope(envelope, any_order=True), parse_horizon(T), check_digits(digits))


def parse_horizon(T: Any) -> int:
    """A horizon within the limit."""
    horizon = parse_integer(T, "T")
    if horizon > MAX_HORIZON:
        raise InputError(f"T has {len(str(horizon))} digits: the limit is 1e300")
    return horizon


def cutoff(envelope: Envelope, T: Any) -> int:
    """h_T = max{j ≤ T : s_j ≥ 1}, (69), with ties decided exactly."""
    T = parse_horizon(T)
    last = _last_lag(envelope, T)
    if not envelope.is_ordered:
        return next((j for j in range(last, 0, -1) if _listed_scale(envelope, T, j) >= 1), 0)
    return last_true(lambda j: reaches(envelope, j, T - j + 1, sp.S.One), last)


def _listed_scale(envelope: Any, T: int, j: int) -> fmpq:
    """s_j. Radii that are out of order are listed, and so rational."""
    return (T - j + 1) * envelope.rational_square(j)


def strong_lags(envelope: Envelope, T: Any, a: Any) -> int:
    """J_T(a) = max{j ≤ T/2 : T r_j² ≥ a}, (47). The level a > 0 is a number or an exact SymPy number."""
    envelope, T = check_envelope(envelope), parse_horizon(T)
    level = a if isinstance(a, sp.Expr) else sp.Rational(parse_number(a, "a"))
    if not certify(lambda: ball(level)).lower > 0:
        raise InputError(f"a = {a}: the level must be positive")
    return last_true(lambda j: reaches(envelope, j, T, level), _last_lag(envelope, T // 2))


def reaches(envelope: Envelope, j: int, n: int, level: sp.Expr) -> bool:
    """Whether n r_j² ≥ level."""

    def exact_gap() -> fmpq | None:
        square = envelope.rational_square(j) if level.is_Rational else None
        return None if square is None else n * square - fmpq(level.p, level.q)

    def gap() -> arb:
        return n * envelope.square(j) - (1 if level is sp.S.One else ball(level))

    return is_nonnegative(gap, "whether a lag is active", exact_gap, bits=64 + j.bit_length())


def tail_energy(envelope: Envelope, T: Any, h: Any, digits: int = 15) -> Enclosure:
    """V_T(r, h) = Σ_{j>h} s_j, (24) at the corner θ = r."""
    T, h = parse_horizon(T), parse_integer(h, "the window h", minimum=0)
    return _energy(check_envelope(envelope, any_order=True), T, h, digits)


def _energy(envelope: Envelope, T: int, h: int, digits: int, plus: int | fmpq = 0) -> Enclosure:
    lags = range(h + 1, _last_lag(envelope, T) + 1)

    def equals(number: Fraction) -> bool:
        squares: list[Any] = [envelope.rational_square(j) for j in lags]
        if any(square is None for square in squares):
            return False
        total = sum(((T - j + 1) * square for j, square in zip(lags, squares, strict=True)), fmpq(plus))
        return bool(total == fmpq(*number.as_integer_ratio()))

    is_short = lags.stop - lags.start <= (envelope.lags or _EXACT_TERMS)
    return certify(lambda: plus + energy_ball(envelope, T, h), digits, equals if is_short else None)


def curvature(B: Any, digits: int = 15) -> Enclosure:
    """κ_B, (21), for a number or an exact SymPy number B ≥ 0."""
    bound = B if isinstance(B, sp.Expr) else sp.Rational(parse_number(B, "B"))
    if ball(bound) < 0:
        raise InputError(f"B = {B}: the logit bound must be nonnegative")
    symbol = sp.Symbol("B", real=True)
    return certify(lambda: ball(constants.kappa(symbol), {symbol: bound}), digits)


def gamma_ball(envelope: Envelope, T: int, last: int | None = None) -> arb:
    """Σ_{j≤last} log(1 + s_j) at the current precision: Γ_T, or with last = h_T the sum in (72)."""

    def direct(a: int, b: int) -> arb:
        return log_product(map(mul, envelope.squares(a, b), range(T + 1 - a, T - b, -1)))

    last, end = T if last is None else min(last, T), arb(T + 1)
    return envelope.sum(lambda x, log_square: log1p_scaled(end - x, log_square), direct, 1, last)


def energy_ball(envelope: Envelope, T: int, h: int) -> arb:
    """V_T(r, h) at the current precision."""

    def direct(a: int, b: int) -> arb:
        return sum(map(mul, envelope.squares(a, b), range(T + 1 - a, T - b, -1)), arb(0))

    if T - h > 8 and isinstance(envelope, Exponential):
        return closed_forms.exponential_energy_ball(envelope.A, envelope.alpha, T, h)
    if T - h > 8 and isinstance(envelope, Polynomial):
        return closed_forms.power_energy_ball(envelope.A, envelope.s, T, h)
    return envelope.sum(lambda x, log_square: (T + 1 - x) * log_square.exp(), direct, h + 1, T)


def flat_gamma_ball(envelope: Envelope, T: int, J: int) -> arb:
    """Σ_{j≤J} log(1 + T r_j²), the sum in (49) and (51), at the current precision."""

    def direct(a: int, b: int) -> arb:
        return log_product(square * T for square in envelope.squares(a, b))

    return envelope.sum(lambda x, log_square: log1p_scaled(T, log_square), direct, 1, J)


def log_volume_ball(envelope: Envelope, N: int, J: int) -> arb:
    """Σ_{j≤J} log(N r_j²), the sum in (42) and (46), at the current precision. It needs r_J > 0."""
    if J != _last_lag(check_envelope(envelope), J):
        raise InputError(f"J = {J}: the block needs r_J > 0, and only {envelope.lags} radii are")
    if isinstance(envelope, Exponential):
        return ball(closed_forms.exponential_log_volume(envelope.A, envelope.alpha, N, J))
    if isinstance(envelope, Polynomial):
        return ball(closed_forms.power_log_volume(envelope.A, envelope.s, N, J))
    if J == 0:
        return arb(0)
    # Measured from a floor below the last term, the terms are positive and nonincreasing.
    floor = envelope.square(J).log() - 1

    def direct(a: int, b: int) -> arb:
        return sum((square.log() - floor for square in envelope.squares(a, b)), arb(0))

    return envelope.sum(lambda x, log_square: log_square - floor, direct, 1, J) + J * (floor + arb(N).log())


def _last_lag(envelope: Envelope, limit: int) -> int:
    lags = check_envelope(envelope, any_order=True).lags
    return limit if lags is None else min(limit, lags)
