"""What a statement means: the goals that prove it, and its truth at one exact point."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.prover.core.intervals import around
from lagreg.prover.core.quotients import Atom, Unproved, variable
from lagreg.prover.core.reading import Comparison, Formula, Junction, Reader, Split, formula, members
from lagreg.prover.core.regions import ABSURD, ANY, NULL, Goal, Region, Workspace
from lagreg.prover.core.rules import restated

Point = Mapping[sp.Symbol, sp.Expr]
_MAX_SPLITS = 12


@dataclass(frozen=True)
class Statement:
    """Wherever the assumptions are defined and true, so is the claim."""

    claim: sp.Basic
    assumptions: tuple[sp.Basic, ...]

    @cached_property
    def variables(self) -> dict[sp.Symbol, Atom]:
        """A variable for each symbol. Symbols that share a name are told apart by primes."""
        symbols = set().union(*(part.atoms(sp.Symbol) for part in (self.claim, *self.assumptions)))
        found: dict[sp.Symbol, Atom] = {}
        for symbol in sorted(
            symbols, key=lambda s: (s.name, getattr(s, "dummy_index", 0), sorted(s.assumptions0.items()))
        ):
            name = symbol.name if symbol.name.isidentifier() and symbol.name != "pi" else repr(symbol.name)
            while variable(name) in found.values():
                name += "'"
            found[symbol] = variable(name)
        return found

    @cached_property
    def hypotheses(self) -> list[Formula]:
        """What the symbols declare, then the assumptions, the simplest first."""
        declared = [Comparison(x, sp.S.Zero, _declared_signs(x)) for x in self.variables]
        parts = [part for whole in self.assumptions for part in members(formula(whole))]
        return [*(part for part in declared if part.signs != ANY), *sorted(parts, key=_complexity)]

    def absurdity(self) -> "Statement":
        """The statement that no point meets the assumptions and what the symbols declare."""
        return Statement(
            sp.false, (*self.assumptions, *(sp.Eq(x, x, evaluate=False) for x in self.variables))
        )

    def goals(self, workspace: Workspace) -> Iterator[tuple[Goal, Unproved | None]]:
        """Goals that together prove the statement, each with what stopped the reading, if anything did."""
        return self._goals(workspace.empty, self.hypotheses, formula(self.claim), _MAX_SPLITS)

    def _goals(
        self, region: Region, pending: Sequence[Formula], claim: Formula, splits: int
    ) -> Iterator[tuple[Goal, Unproved | None]]:
        reader = Reader(region, {symbol: x.term for symbol, x in self.variables.items()})
        pending = list(pending)
        try:
            _assume(reader, pending, splits > 0)
            if isinstance(claim, Junction) and claim.every:
                for part in claim.parts:
                    yield from self._goals(reader.region, (), part, splits)
                return
            *others, last = members(claim, every=False) or [Comparison(sp.S.Zero, sp.S.Zero, ANY - ANY)]
            for other in others:
                term, signs = reader.constraint(other, strict=True)
                reader.region = reader.region.given([(term, ANY - signs)])
            if isinstance(last, Junction):
                yield from self._goals(reader.region, (), last, splits)
            else:
                constraint = reader.constraint(last, strict=True)
                plain = reader.region.signs(constraint[0]) <= constraint[1]
                yield (
                    (Goal.of if plain else restated)(reader.region, constraint if constraint[1] else ABSURD),
                    None,
                )
        except Unproved as error:
            if isinstance(error, Split) and splits:
                for signs in error.parts:
                    if signs & reader.region.signs(error.term):
                        case = reader.region.given([(error.term, signs)])
                        yield from self._goals(case, pending, claim, splits - 1)
            else:
                yield Goal.of(reader.region, ABSURD), error

    def admits(self, point: Point, workspace: Workspace) -> bool:
        """Whether the point is shown to meet every assumption."""
        real = all(_is_allowed(x, point[x]) for x in self.variables)
        return real and all(truth_at(part, point, workspace) for part in self.hypotheses)

    def admits_near(self, point: Point, x: sp.Symbol) -> bool:
        """Whether the assumptions can be met by moving x a little, across a root of their one equation."""
        parts = [part for part in self.hypotheses if isinstance(part, Comparison)]
        equations = [part for part in parts if part.signs == NULL]
        smooth = not any(a.has(sp.floor, sp.ceiling, sp.Piecewise) for a in self.assumptions)
        allowed = all(_is_allowed(y, point[y]) for y in self.variables) and _KINDS.isdisjoint(x.assumptions0)
        if len(parts) < len(self.hypotheses) or len(equations) != 1 or not smooth or not allowed:
            return False
        with precision(256):
            low, high = (ball(point[x]) * (1 + arb(shift)) for shift in (-1e-15, 1e-15))
            gaps = [_gap(equations[0], {**point, x: end}) for end in (low, high)]
            between = [(_gap(part, {**point, x: low.union(high)}), part.signs) for part in parts]
        return gaps[0] * gaps[1] < 0 and all(
            gap.is_finite() and (signs == NULL or around(gap).signs <= signs) for gap, signs in between
        )

    def fails_at(self, point: Point, workspace: Workspace) -> bool:
        """Whether the point is shown to meet every assumption, and to make the claim defined and false."""
        return truth_at(formula(self.claim), point, workspace) is False and self.admits(point, workspace)


# What a symbol can declare beyond its sign.
_KINDS = {"integer", "rational", "algebraic", "even", "odd", "prime", "composite"}


def _is_allowed(x: sp.Symbol, value: sp.Expr) -> bool:
    kinds = [(f"is_{name}", truth) for name, truth in x.assumptions0.items() if name in _KINDS]
    return ball(value).is_finite() and all(
        value.is_Rational and getattr(value, kind) == truth for kind, truth in kinds
    )


def _gap(comparison: Comparison, values: Mapping[sp.Symbol, object]) -> arb:
    return ball(comparison.left, values) - ball(comparison.right, values)


def _declared_signs(x: sp.Symbol) -> frozenset[int]:
    if x.is_real is False:
        raise InputError(f"the symbol {x} is declared not to be real")
    declared = {-1: x.is_extended_negative, 0: x.is_zero, 1: x.is_extended_positive}
    return frozenset(sign for sign, can in declared.items() if can is not False)


def _complexity(part: Formula) -> int:
    if isinstance(part, Junction):
        return 1000
    return sum(len(side.atoms(sp.Function, sp.Pow)) for side in (part.left, part.right))


def _assume(reader: Reader, pending: list[Formula], may_split: bool) -> None:
    """Move hypotheses to the region. One that cannot be read is dropped, which is always sound."""
    while pending:
        reader.assuming = isinstance(pending[0], Comparison) and not pending[0].denied
        try:
            constraint = reader.constraint(pending[0])
            reader.region = reader.region.given([constraint])
        except Unproved as error:
            if isinstance(error, Split) and may_split:
                raise
        reader.assuming = False
        del pending[0]


def truth_at(whole: Formula, point: Point, workspace: Workspace) -> bool | None:
    """The truth of a formula at exact values, or None if it is undefined there or cannot be told."""
    if isinstance(whole, Junction):
        truths = [truth_at(part, point, workspace) for part in whole.parts]
        if not whole.every and True in truths:
            return True
        return None if None in truths else all(truths) and whole.every
    for bits in (64, 512, 8192):
        with precision(bits):
            gap = _gap(whole, point)
        if gap > 0 or gap < 0 or gap.is_zero():
            return (gap > 0) - (gap < 0) in whole.signs
    try:  # Balls cannot settle a tie; the normal form can.
        constants = Reader(workspace.empty, {})
        reader = Reader(workspace.empty, {x: constants.term(value) for x, value in point.items()})
        signs = workspace.empty.signs(reader.gap(whole))
    except Unproved:
        return None
    return True if signs <= whole.signs else None if signs & whole.signs else False
