"""Sums over radii that jump, since their formula holds floor or ceil.

The first steps are summed one by one, each as a smooth formula. The rest is split by the lag's residue if
the steps are periodic, and otherwise enclosed between two smooth sums, which may leave fewer digits.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from math import lcm
from typing import Any

import sympy as sp
from flint import arb, ctx

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.arithmetic.search import MAX_BITS, last_true
from lagreg.arithmetic.sums import analytic_sum, cut_tail, epsilon
from lagreg.model.envelopes import Direct, Summand
from lagreg.model.formula_curves import curve_of, j
from lagreg.prover.ties import equals

MAX_PERIOD = 100
_ATTEMPTS = (16, 128)  # after so many steps, the rest is enclosed if that is accurate enough
_SHORT = 200  # lags of a step that are simply added up
_MAX_WORK = 25_000  # about the cost of so many radii


@lru_cache(maxsize=1024)
def jumps_in(formula: sp.Expr) -> tuple[sp.Expr, ...]:
    return tuple(sp.ordered(jump for jump in formula.atoms(sp.floor, sp.ceiling) if jump.has(j)))


@lru_cache(maxsize=16384)
def _level(jump: sp.Expr, lag: int) -> int:
    """Its value at a lag, with a tie such as log 8/log 2 = 3 decided exactly."""
    inner, bits = jump.args[0], 96 + lag.bit_length()
    while bits <= MAX_BITS:
        with precision(bits):
            value = ball(inner, {j: lag})
            level = (value.floor() if isinstance(jump, sp.floor) else value.ceil()).unique_fmpz()
        if level is not None:
            return int(level)
        if (tie := value.unique_fmpz()) is not None and equals(inner, {j: lag}, Fraction(int(tie))):
            return int(tie)
        bits *= 4
    raise InputError(f"cannot decide {jump} at j = {lag}: its argument is huge, or all but a whole number")


def levels(formula: sp.Expr, lag: int) -> dict[sp.Expr, Any]:
    """Values for `ball`: the lag, and each floor and ceiling there."""
    return {j: lag} | {jump: _level(jump, lag) for jump in jumps_in(formula)}


def _inverse(inner: sp.Expr) -> sp.Expr | None:
    """The lag at which an increasing formula reaches the value j, if it can be undone step by step."""
    lag: sp.Expr = j
    while inner != j:
        moving = [part for part in inner.args if part.has(j)]
        if len(moving) > 1:
            return None
        if inner.is_Add or inner.is_Mul:
            fixed = inner.func(*(part for part in inner.args if not part.has(j)))
            lag = lag - fixed if inner.is_Add else lag / fixed
        elif isinstance(inner, sp.log):
            lag = sp.exp(lag)
        elif inner.is_Pow and inner.exp.is_Rational and 0 < inner.exp < 1:
            lag = lag ** (1 / inner.exp)
        else:
            return None
        inner = moving[0]
    return lag


class Steps:
    """A formula that falls with j and with each of its floors and ceilings, whose arguments rise."""

    def __init__(self, formula: sp.Expr) -> None:
        self.formula, self.jumps = formula, jumps_in(formula)
        self.is_flat = not formula.xreplace({jump: sp.Dummy() for jump in self.jumps}).has(j)
        self._inverses = [_inverse(jump.args[0]) for jump in self.jumps]
        tops = {jump: jump.args[0] + int(isinstance(jump, sp.ceiling)) for jump in self.jumps}
        # Smooth formulas, below and above the radii.
        self.lower = formula.xreplace(tops)
        self.upper = formula.xreplace(
            {jump: sp.Max(_level(jump, 1), top - 1, evaluate=False) for jump, top in tops.items()}
        )
        self._ends: dict[int, int] = {}

    def at(self, lag: int) -> sp.Expr:
        """The smooth formula of the step that holds this lag."""
        return self.formula.xreplace({jump: sp.Integer(_level(jump, lag)) for jump in self.jumps})

    def pieces(self, first: int, last: int) -> Iterator[tuple[int, int]]:
        """The first and last lag of each step in a range."""
        while first <= last:
            end = min(self._ends.get(first) or self._end(first, last), last)
            if end < last:
                self._ends[first] = end
            yield first, end
            first = end + 1

    def _end(self, first: int, last: int) -> int:
        for jump, inverse in zip(self.jumps, self._inverses, strict=True):
            level, start = _level(jump, first), first
            if inverse is not None and first < last:  # only a guess, which saves a long search
                with precision(96 + last.bit_length()):
                    guess = ball(inverse, {j: level + isinstance(jump, sp.floor)}).min(arb(last)) - 1.5
                    start = max(first, int(guess.mid().floor().unique_fmpz() or 0))
                start = start if _level(jump, start) == level else first
            last = start + last_true(lambda k: _level(jump, start + k) == level, last - start)  # noqa: B023
        return last

    def sum(self, term: Summand, direct: Direct, first: int, last: int) -> arb:
        """As `Envelope.sum`."""
        if last - first < 32:
            return direct(first, last) if first <= last else arb(0)
        above = curve_of(self.upper)
        last, total, scale = cut_tail(lambda x, log_x: term(x, above(x, log_x)), first, last)
        slopes = [jump.args[0].diff(j) for jump in self.jumps]
        if all(x.is_Rational for x in slopes) and (period := lcm(*(x.q for x in slopes))) <= MAX_PERIOD:
            starts = range(first, min(first + period, last + 1))
            return sum((self._by_residue(term, start, last, period, scale) for start in starts), total)
        work = 0
        for count, (start, end) in enumerate(self.pieces(first, last)):
            if count in _ATTEMPTS or work > _MAX_WORK:
                rest = self._rest(term, start, last, scale)
                if work > _MAX_WORK or rest.rad() < 2**8 * epsilon() * total:
                    return total + rest
            if end - start < _SHORT:
                total += direct(start, end)
            else:
                total += _along(term, self.at(start), j, start, end, scale, direct=direct)
            work += 20 + (end - start if end - start < 5 * ctx.prec and not self.is_flat else 0)
        return total

    def _by_residue(self, term: Summand, start: int, last: int, period: int, scale: arb) -> arb:
        """The sum over the lags start + period·(j − 1), on which each level is linear in j."""
        lag = start + period * (j - 1)
        moved = {jump: _level(jump, start) + jump.args[0].diff(j) * period * (j - 1) for jump in self.jumps}
        radius = self.formula.xreplace(moved | {j: lag})
        return _along(term, radius, lag, 1, (last - start) // period + 1, scale)

    def _rest(self, term: Summand, first: int, last: int, scale: arb) -> arb:
        """The sum from the start of a step on."""
        if (blocks := self._by_blocks(term, first, last, scale)) is not None:
            return blocks
        return arb.union(*(_along(term, side, j, first, last, scale) for side in (self.lower, self.upper)))

    def _by_blocks(self, term: Summand, first: int, last: int, scale: arb) -> arb | None:
        """If a polynomial gives the start of each step, its terms lie between its first and its last."""
        jump, inverse = self.jumps[0], self._inverses[0]
        if len(self.jumps) > 1 or inverse is None or not ((poly := inverse.as_poly(j)) and poly.domain.is_ZZ):
            return None
        start = inverse if isinstance(jump, sp.floor) else inverse.xreplace({j: j - 1}) + 1
        after, low, high = start.xreplace({j: j + 1}), _level(jump, first), _level(jump, last)
        length = sp.expand(after - start)
        ends = (
            _along(term, self.formula.xreplace({jump: j, j: lag}), lag, low, high - 1, scale, length)
            for lag in (start, sp.expand(after - 1))
        )
        broken = max(first, int(start.xreplace({j: sp.Integer(high)})))
        return arb.union(*ends) + _along(term, self.at(last), j, broken, last, scale)


def _along(
    term: Summand,
    radius: sp.Expr,
    lag: sp.Expr,
    first: int,
    last: int,
    scale: arb,
    weight: sp.Expr = sp.S.One,
    direct: Direct | None = None,
) -> arb:
    """Σ weight·term(lag, log radius²) over j = first..last, for a smooth radius and polynomials in j."""
    curve, lags, weights = curve_of(radius), _polynomial(lag), _polynomial(weight)

    def summand(x: Any, log_x: Any) -> Any:
        return weights(x) * term(lags(x), curve(x, log_x))

    def added(a: int, b: int) -> arb:
        return sum((summand(x, x.log()) for x in map(arb, range(a, b + 1))), arb(0))

    return analytic_sum(summand, direct or added, first, last, scale)


def _polynomial(formula: sp.Expr) -> Any:
    head, *others = map(int, sp.Poly(formula, j).all_coeffs())
    return lambda x: reduce(lambda total, coefficient: total * x + coefficient, others, head)
