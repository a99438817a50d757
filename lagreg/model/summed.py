"""Envelopes whose radii have no sum in closed form, and the stretched exponentials among them."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number
from lagreg.arithmetic.precision import precision
from lagreg.model.envelopes import Curve, Smooth, lag_power, scale_parameter

MAX_STRETCH = 100
MAX_RATE = 10_000  # B is a fraction, with about α digits
FAR = 10**100
"""The sum is certified up to this lag, and bounded by an integral beyond it."""


class Summed(Smooth):
    """B defaults to a bound on the sum, rounded up to 17 digits."""

    @abstractmethod
    def _rest(self) -> arb:
        """At least the sum beyond FAR."""

    @cached_property
    def _enclosed(self) -> Enclosure:
        def direct(a: int, b: int) -> arb:
            return sum((square.sqrt() for square in self.squares(a, b)), arb(0))

        head = certify(lambda: self.sum(lambda x, log_square: (log_square / 2).exp(), direct, 1, FAR), 18)
        with precision(1024):
            rest = self._rest().upper()
        with precision(128):
            return Enclosure(head.lower, Enclosure.of(head.ball() + rest).upper, "certified")

    def true_total(self) -> arb:
        return self._enclosed.ball()

    @cached_property
    def total(self) -> sp.Expr:
        return sp.Rational(self._enclosed.ends(17)[1])

    def _check_bound(self, B: sp.Rational) -> None:
        least, given = sp.Rational(self._enclosed.ends(15)[0]), Enclosure.of(B)
        if B < least:
            raise InputError(f"B = {given} is below the sum of the radii, at least {least.n(15)}; see (15)")
        if B < self.total:
            raise InputError(f"B = {given} may be below the sum of the radii; supply B >= {self.total.n(17)}")


class Stretched(Summed):
    """r_j = A exp(−αj^β)."""

    def __init__(self, A: Any, alpha: Any, beta: Any, B: Any = None) -> None:
        self.A, self.alpha = scale_parameter(A, "A"), scale_parameter(alpha, "alpha")
        self.beta = sp.Rational(parse_number(beta, "beta"))
        if not sp.Rational(1, MAX_STRETCH) <= self.beta <= MAX_STRETCH:
            raise InputError(f"beta = {str(beta)[:60]}: it must be positive, from 0.01 to {MAX_STRETCH}")
        if self.alpha > MAX_RATE:
            raise InputError(f"alpha = {str(alpha)[:60]}: the limit for stretched radii is {MAX_RATE}")
        super().__init__(B)

    def _rest(self) -> arb:
        """The integral from FAR on, or a round bound where it is far below the last digit of the sum."""
        A, alpha, beta = map(ball, (self.A, self.alpha, self.beta))
        drop = (alpha * arb(FAR) ** beta).min(arb(10**6))
        return A * drop.gamma_upper(1 / beta) / (beta * alpha ** (1 / beta))

    def radius(self, j: Any) -> sp.Expr:
        return self.A * sp.exp(-self.alpha * lag_power(j, self.beta))

    def radii(self, n: int) -> np.ndarray:
        with np.errstate(over="ignore"):
            return float(self.A) * np.exp(-float(self.alpha) * np.arange(1.0, n + 1) ** float(self.beta))

    def rational_square(self, j: int) -> None:
        return None  # exp of a nonzero algebraic number is transcendental

    def curve(self) -> Curve:
        level, rate, beta = 2 * ball(self.A).log(), 2 * ball(self.alpha), ball(self.beta)
        return lambda x, log_x: level - rate * (beta * log_x).exp()

    def __str__(self) -> str:
        return f"stretched:A={self.A},alpha={self.alpha},beta={self.beta}"
