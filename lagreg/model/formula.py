"""An envelope given by a formula in j."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import repeat, takewhile
from typing import Any

import numpy as np
import sympy as sp
from flint import arb, ctx, fmpq

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.curves import on_floats
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_expression
from lagreg.arithmetic.precision import precision
from lagreg.model import decay
from lagreg.model.envelopes import MAX_SCALE, Curve, Direct, Summand
from lagreg.model.formula_curves import EXTRA_BITS, curve_of, j
from lagreg.model.steps import Steps, jumps_in, levels
from lagreg.model.summed import FAR, Summed

MAX_PARTS = 200
_MAX_LOG = 10_000


class Formula(Summed):
    """r_j = a formula in j, proved positive and nonincreasing for j ≥ 1.

    B defaults to a proved upper bound on the sum. Where none is found, B must be given, and is then
    checked against the first 1e100 radii and otherwise taken on trust.
    """

    def __init__(self, formula: str, B: Any = None) -> None:
        self.text = " ".join(str(formula).split())
        written = _read(self.text)
        decay.require_rising_jumps(written, self.text)
        decay.require_positive(written, self.text)
        self.formula = decay.normal_form(written)
        decay.require_nonincreasing(self.formula, self.text)
        self._steps = Steps(self.formula) if jumps_in(self.formula) else None
        self._cancels = max(map(self._cancels_at, (1, 2, 3, 10, 1000, 10**7)))
        self._tail = decay.tail_bound(self.formula, self._steps, self.text)
        if self._tail is None and B is None:
            raise InputError(
                f"formula {self.text!r}: no bound on the sum of the radii was found; supply one as B (--B)"
            )
        super().__init__(B)

    @cached_property
    def total(self) -> sp.Expr:
        return self.B if self._tail is None else super().total

    def radius(self, j: Any) -> sp.Expr:
        lag = sp.sympify(j, strict=True)
        try:
            formula = self._steps.at(int(lag)) if self._steps and lag.is_Integer else self.formula
            return formula.xreplace({decay.j: lag})
        except ValueError:  # SymPy orders the arguments of Min and Max in floating point
            raise InputError(
                f"formula {self.text!r}: a Min or Max cannot be decided at j = {j}; avoid subtraction in it"
            ) from None

    def radii(self, n: int) -> np.ndarray:
        with np.errstate(all="ignore"):
            values = on_floats(self.formula, np.arange(1.0, n + 1))
        # Balls take over where floats overflow, and throughout if the formula cancels.
        failed = np.flatnonzero(~(np.isfinite(values) & (values > 0)))
        good = 0 if self._cancels else int(failed[0]) if failed.size else n
        with precision(96):
            rest = list(takewhile(bool, (float(square.sqrt()) for square in self.squares(good + 1, n))))
        return np.concatenate([values[:good], rest, np.zeros(n - good - len(rest))])

    def rational_square(self, j: int) -> fmpq | None:
        square = sp.expand(self.radius(j) ** 2)
        return fmpq(square.p, square.q) if square.is_Rational else None

    def squares(self, first: int, last: int) -> Iterable[arb]:
        return self._on_steps(self._steps, first, last) if self._steps else super().squares(first, last)

    def _on_steps(self, steps: Steps, first: int, last: int) -> Iterator[arb]:
        for start, end in steps.pieces(first, last):
            values = levels(self.formula, start)
            if steps.is_flat:
                yield from repeat(self._square(values), end + 1 - start)
            else:
                yield from (self._square(values | {j: lag}) for lag in range(start, end + 1))

    def _square(self, values: dict[sp.Expr, Any]) -> arb:
        for extra in (0, *EXTRA_BITS):
            with precision(ctx.prec + extra):
                radius = ball(self.formula, values)
            if radius.rel_accuracy_bits() > ctx.prec - 16:
                break
        return radius * radius

    def _cancels_at(self, lag: int) -> bool:
        """Whether the formula loses digits there, as log(1 + 1/j²) does at a distant lag."""
        for lost in (0, 4096):
            with precision(96 + lost):
                if (1 + abs(ball(self.formula, levels(self.formula, lag)).log())).rel_accuracy_bits() > 80:
                    return lost > 0
        if lag <= 2:  # later, the cause may be a decay too steep to matter
            raise InputError(
                f"the formula loses over 1000 digits at j = {lag}; write it without the subtraction"
            )
        return False

    def sum(self, term: Summand, direct: Direct, first: int, last: int) -> arb:
        return (self._steps.sum if self._steps else super().sum)(term, direct, first, last)

    def curve(self) -> Curve:
        if self._steps:
            raise InputError(f"{self} jumps, and this needs smooth radii; list the first ones with finite:")
        return curve_of(self.formula)

    def _rest(self) -> arb:
        return arb("inf") if self._tail is None else ball(self._tail, {j: FAR})

    def __str__(self) -> str:
        return f"formula:{self.text}"


def _read(text: str) -> sp.Expr:
    """The formula as written, within the limits that keep exact arithmetic on it quick."""
    written = parse_expression(text, "the formula", {"j": j, "J": j, "e": sp.E, "E": sp.E})
    if written.free_symbols != {j}:
        raise InputError(f"formula {text[:60]!r}: it must use the variable j, and no other")
    parts = list(sp.preorder_traversal(written))
    if len(parts) > MAX_PARTS:
        raise InputError(f"formula {text[:60]!r}: the limit is {MAX_PARTS} numbers, names and operations")
    for part, lag in ((part, lag) for part in reversed(parts) for lag in (1, 2)):
        size = ball(part, levels(part, lag)).abs_upper()
        if not size.is_finite() or abs(size.log()) > _MAX_LOG:
            raise InputError(
                f"formula {text!r}: at j = {lag} a part is undefined, or beyond exp(±{_MAX_LOG})"
            )
    if ball(written, levels(written, 1)) > MAX_SCALE:
        raise InputError(f"formula {text!r}: the radii must be at most 1e100")
    return written
