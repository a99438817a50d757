"""Envelopes (15): nonnegative, nonincreasing radii r_j whose sum is at most B.

Listed radii may be in any order. What needs the order asks for it, through `check_envelope`.
"""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise, repeat
from operator import mul
from typing import Any

import numpy as np
import sympy as sp
from flint import arb, fmpq, fmpz

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.letters import spelled
from lagreg.arithmetic.lists import MAX_ITEMS, entries
from lagreg.arithmetic.parser import parse_number, scalar
from lagreg.arithmetic.precision import precision
from lagreg.arithmetic.search import is_nonnegative
from lagreg.arithmetic.sums import decreasing_sum

# (x, log x) -> log r(x)², for real balls, complex balls and power series.
Curve = Callable[[Any, Any], Any]
Summand = Callable[[Any, Any], Any]  # (x, log r(x)²) -> a term of a sum over the lags
Direct = Callable[[int, int], arb]

MAX_SCALE = 10**100
MAX_POWER = 1000


class Envelope(ABC):
    """The radii of the box (16). `B` defaults to their sum, and may be raised."""

    lags: int | None = None
    """The last lag with a nonzero radius, or None for infinitely many."""

    rise: int | None = None
    """The first lag whose radius is above the one before."""

    def __init__(self, B: Any = None) -> None:
        self.given_B = None if B is None else sp.Rational(parse_number(B, "B"))
        if self.given_B is not None:
            if self.given_B > MAX_SCALE**3:
                raise InputError(f"B = {str(B)[:60]}: the limit is 1e300")
            if self._is_rounded_sum(scalar(B)):
                self.given_B = None
            else:
                self._check_bound(self.given_B)

    @property
    def is_ordered(self) -> bool:
        return self.rise is None

    def extremes(self, first: int, last: int) -> tuple[int, int]:
        """A lag of the least radius in first..last, and one of the greatest."""
        return last, first

    @property
    def B(self) -> sp.Expr:
        """The logit bound, exactly."""
        return self.total if self.given_B is None else self.given_B

    @cached_property
    def float_B(self) -> float:
        """SymPy's own float of B fails near the pole of ζ."""
        return float(Enclosure.of(self.B))

    @property
    @abstractmethod
    def total(self) -> sp.Expr:
        """Σ r_j exactly, or a proved bound on it where it has no closed form."""

    @abstractmethod
    def radius(self, j: Any) -> sp.Expr:
        """r_j exactly, for j ≥ 1."""

    @abstractmethod
    def radii(self, n: int) -> np.ndarray:
        """r_1..r_n as float64."""

    @abstractmethod
    def squares(self, first: int, last: int) -> Iterable[arb]:
        """Balls that hold r_first², ..., r_last², at the current precision."""

    @abstractmethod
    def rational_square(self, j: int) -> fmpq | None:
        """r_j² if it is known to be rational, so that a tie can be decided."""

    def square(self, j: int) -> arb:
        """A ball that holds r_j²."""
        return next(iter(self.squares(j, j)))

    def true_total(self) -> fmpq | arb:
        """Σ r_j itself, or a ball that holds it."""
        return _exact(self.total) if self.total.is_Rational else ball(self.total)

    def sum(self, term: Summand, direct: Direct, first: int, last: int) -> arb:
        """Σ term(j, log r_j²) over the nonzero radii in first..last. `direct(a, b)` adds up a short range.

        The term is positive. It does not rise with its first argument, or fall with its second.
        """
        return direct(first, last if self.lags is None else min(last, self.lags))

    def _is_rounded_sum(self, B: Any) -> bool:
        """Whether B is a float, such as r.sum(), that only rounding has put below the sum of the radii."""
        if not isinstance(B, float | np.floating):
            return False
        unit = float(np.finfo(type(B)).eps)
        slack = unit * min(4 + (self.lags or 0), unit**-0.5)
        with precision(256):
            return bool(0 < ball(self.total - self.B) < ball(self.B) * slack)

    def _check_bound(self, B: sp.Rational) -> None:
        gap = B - self.total
        if not is_nonnegative(lambda: ball(gap), f"whether B = {B} bounds the sum of the radii"):
            total = Enclosure.of(self.total).ends(17)[1]
            raise InputError(f"B = {Enclosure.of(B)} is below the sum of the radii, {total}; see (15)")

    @abstractmethod
    def __str__(self) -> str:
        """The text that `parse_envelope` reads."""

    def __repr__(self) -> str:
        bound = "" if self.given_B is None else f", B='{self.given_B}'"
        return f"parse_envelope({str(self)!r}{bound})"

    @cached_property
    def _identity(self) -> str:
        return repr(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Envelope) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


class Smooth(Envelope):
    """Positive radii on an analytic curve, whose sums need not visit every lag."""

    @abstractmethod
    def curve(self) -> Curve:
        """log r(x)² at the current precision. On a complex ball it is finite only where analytic."""

    def squares(self, first: int, last: int) -> Iterable[arb]:
        curve = self.curve()
        return (curve(x, x.log()).exp() for x in map(arb, range(first, last + 1)))

    def sum(self, term: Summand, direct: Direct, first: int, last: int) -> arb:
        curve = self.curve()
        return decreasing_sum(lambda x, log_x: term(x, curve(x, log_x)), direct, first, last)


class Exponential(Smooth):
    """r_j = A exp(−αj), (52)."""

    def __init__(self, A: Any, alpha: Any, B: Any = None) -> None:
        self.A, self.alpha = scale_parameter(A, "A"), scale_parameter(alpha, "alpha")
        super().__init__(B)

    @cached_property
    def total(self) -> sp.Expr:
        return self.A / (sp.exp(self.alpha) - 1)

    def radius(self, j: Any) -> sp.Expr:
        return self.A * sp.exp(-self.alpha * j)

    def radii(self, n: int) -> np.ndarray:
        return float(self.A) * np.exp(-float(self.alpha) * np.arange(1.0, n + 1))

    def squares(self, first: int, last: int) -> Iterable[arb]:
        ratio = arb(_exact(self.alpha, -2)).exp()
        return accumulate(repeat(ratio, last - first), mul, initial=self.square(first))

    def square(self, j: int) -> arb:
        return arb(_exact(self.alpha, -2 * j)).exp() * _exact(self.A) ** 2

    def rational_square(self, j: int) -> None:
        return None  # exp of a nonzero rational is transcendental

    def curve(self) -> Curve:
        level, rate = 2 * arb(_exact(self.A)).log(), 2 * arb(_exact(self.alpha))
        return lambda x, log_x: level - rate * x

    def __str__(self) -> str:
        return f"exp:A={self.A},alpha={self.alpha}"


class Polynomial(Smooth):
    """r_j = A j^(−s) with s > 1, (56)."""

    def __init__(self, A: Any, s: Any, B: Any = None) -> None:
        self.A, self.s = scale_parameter(A, "A"), sp.Rational(parse_number(s, "s"))
        if not 1 < self.s <= MAX_POWER:
            raise InputError(f"s = {s}: the radii are summable only for s > 1, and the limit is {MAX_POWER}")
        super().__init__(B)

    @cached_property
    def total(self) -> sp.Expr:
        return self.A * sp.zeta(self.s)

    def radius(self, j: Any) -> sp.Expr:
        return self.A * lag_power(j, -self.s)

    def radii(self, n: int) -> np.ndarray:
        return float(self.A) * np.arange(1.0, n + 1) ** -float(self.s)

    def squares(self, first: int, last: int) -> Iterable[arb]:
        scale, exponent = arb(_exact(self.A) ** 2), arb(-2 * _exact(self.s))
        return (scale * arb(j) ** exponent for j in range(first, last + 1))

    def rational_square(self, j: int) -> fmpq | None:
        exponent = 2 * _exact(self.s)
        root = fmpz(j).root(int(exponent.q)) if exponent.q <= j.bit_length() else fmpz(1)
        if j == 1 or (root > 1 and root**exponent.q == j):
            return _exact(self.A) ** 2 / (1 if j == 1 else root**exponent.p)
        return None

    def curve(self) -> Curve:
        level, rate = 2 * arb(_exact(self.A)).log(), 2 * arb(_exact(self.s))
        return lambda x, log_x: level - rate * log_x

    def __str__(self) -> str:
        return f"poly:A={self.A},s={self.s}"


class Finite(Envelope):
    """The given radii, in any order, and zero beyond them."""

    lags: int

    def __init__(self, radii: Iterable[Any], B: Any = None) -> None:
        self._radii = _checked_radii(radii)
        self.lags = len(self._radii)
        self.rise = next((j for j, (a, b) in enumerate(pairwise(self._radii), 2) if a < b), None)
        super().__init__(B)

    def extremes(self, first: int, last: int) -> tuple[int, int]:
        if self.is_ordered:
            return super().extremes(first, last)
        run = self._radii[first - 1 : last] + [fmpq(0)] * (last > self.lags)
        return first + run.index(min(run)), first + run.index(max(run))

    @cached_property
    def total(self) -> sp.Expr:
        parts = self._radii or [fmpq(0)]
        while len(parts) > 1:  # in pairs, since a running sum's denominator can grow with every term
            parts = [sum(parts[i : i + 2]) for i in range(0, len(parts), 2)]
        return sp.Rational.from_coprime_ints(int(parts[0].p), int(parts[0].q))

    def radius(self, j: Any) -> sp.Expr:
        value = self._radius(int(j))
        return sp.Rational(int(value.p), int(value.q))

    def radii(self, n: int) -> np.ndarray:
        head = [int(value.p) / int(value.q) for value in self._radii[:n]]
        return np.concatenate([head, np.zeros(n - len(head))])

    def squares(self, first: int, last: int) -> Iterable[arb]:
        yield from (value * value for value in map(arb, self._radii[first - 1 : last]))
        yield from (arb(0) for _ in range(max(first - 1, self.lags), last))

    def rational_square(self, j: int) -> fmpq:
        return self._radius(j) ** 2

    def _radius(self, j: int) -> fmpq:
        if j < 1:
            raise InputError(f"lag {j}: lags start at 1")
        return self._radii[j - 1] if j <= self.lags else fmpq(0)

    def __str__(self) -> str:
        return "finite:" + (",".join(map(str, self._radii)) or "0")


def check_envelope(envelope: Any, any_order: bool = False) -> Envelope:
    if not isinstance(envelope, Envelope):
        raise InputError(
            f"envelope = {envelope!r:.60}: it must be an Envelope, such as Polynomial(0.5, 2); "
            "parse_envelope reads one from text"
        )
    if (j := envelope.rise) and not any_order:
        raise InputError(
            f"r_{j} is above r_{j - 1}: here the radii must not increase, as in (15); "
            "spectrum and minimax take them in any order"
        )
    return envelope


def parse_envelope(text: str, B: Any = None) -> Envelope:
    """An envelope from its family and parameters, such as exp:A=0.5,alpha=0.5."""
    family, _, body = str(text).partition(":")
    match family.strip().lower():
        case "exp" | "exponential":
            return Exponential(**_parameters(body, "A", "alpha"), B=B)
        case "poly" | "polynomial":
            return Polynomial(**_parameters(body, "A", "s"), B=B)
        case "stretched":
            from lagreg.model.summed import Stretched

            return Stretched(**_parameters(body, "A", "alpha", "beta"), B=B)
        case "finite":
            return Finite(body, B)
        case "formula":
            from lagreg.model.formula import Formula  # only this family needs the prover

            return Formula(body, B)
    raise InputError(
        f"envelope {text!r:.60}: it must look like exp:A=0.5,alpha=0.5, poly:A=0.5,s=2, "
        "stretched:A=0.5,alpha=1,beta=0.5, finite:1,0.5,0.25 or formula:0.5*exp(-sqrt(j))"
    )


def scale_parameter(value: Any, name: str) -> sp.Rational:
    """A positive parameter, exactly."""
    number = parse_number(value, name)
    if not Fraction(1, MAX_SCALE) <= number <= MAX_SCALE:
        raise InputError(f"{name} = {str(value)[:60]}: it must be positive, from 1e-100 to 1e100")
    return sp.Rational(number)


def lag_power(j: Any, exponent: sp.Rational) -> sp.Expr:
    if exponent.q > 12 and sp.sympify(j).is_Integer and j > 1:
        # SymPy would expand the root into integers of about q·log j digits.
        return sp.exp(exponent * sp.log(j), evaluate=False)
    return sp.Pow(j, exponent)


def _exact(number: sp.Rational, factor: int = 1) -> fmpq:
    return fmpq(number.p * factor, number.q)


def _parameters(body: str, *names: str) -> dict[str, str]:
    parts = re.split(r",\s*|\s+(?=[^\W\d]+\s*=)", body.strip().rstrip(","))
    pairs = [part.partition("=") for part in parts if part]
    given = {spelled(name).strip().lower(): value.strip() for name, _, value in pairs}
    if len(pairs) != len(names) or set(given) != set(map(str.lower, names)):
        wanted = ", ".join(f"{name}=..." for name in names[:-1])
        raise InputError(f"parameters {body[:60]!r}: give each of {wanted} and {names[-1]}=... once")
    return {name: given[name.lower()] for name in names}


def _checked_radii(radii: Iterable[Any]) -> list[fmpq]:
    """The radii up to the last that is not zero."""
    values, largest, items = [], fmpq(MAX_SCALE), entries(radii, "the radii")
    if len(items) > MAX_ITEMS:
        raise InputError(f"too many radii: the limit is {MAX_ITEMS:,}")
    for j, given in enumerate(items, 1):
        # Arrays of floats are the long inputs, and need none of the parser's grammar.
        plain = isinstance(given, float) and math.isfinite(given)
        top, bottom = (Decimal(str(given)) if plain else parse_number(given, f"r_{j}")).as_integer_ratio()
        value = fmpq(top, bottom)
        if top < 0 or value > largest:
            rule = "be nonnegative" if value < 0 else "be at most 1e100"
            raise InputError(f"r_{j} = {str(given).strip()[:60]}: the radii must {rule}")
        values.append(value)
    if not values:
        raise InputError("radii = []: a finite envelope needs at least r_1")
    while values and not values[-1]:
        values.pop()
    return values
