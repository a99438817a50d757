"""A statement about real variables, where it is defined, and its truth at one exact point."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import sympy as sp
from flint import arb

from lagreg.arithmetic.balls import NAN, ball
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision
from lagreg.kernel.axioms import floor
from lagreg.kernel.notation import FALSE, TRUE, ZERO, And, Eq, Implies, InDomain, Not, Or
from lagreg.kernel.terms import Term, node, substitute, subterms
from lagreg.logic.constants import operation_on_balls
from lagreg.prover.core.functions import merged
from lagreg.prover.core.intervals import around
from lagreg.prover.core.quotients import Unproved
from lagreg.prover.core.reading import Comparison, Formula, Junction, Reader, complexity, formula, members
from lagreg.prover.core.regions import NULL, Workspace
from lagreg.statements.reading import transcribed

Point = Mapping[Term, sp.Expr]
# What a symbol can declare beyond its sign.
KINDS = {"integer", "rational", "algebraic", "even", "odd", "prime", "composite"}


@dataclass(frozen=True)
class Statement:
    """Wherever the assumptions and `domains` hold, so do the claim and `conditions`."""

    variables: tuple[Term, ...]
    claim: Term
    assumptions: tuple[Term, ...]
    domains: tuple[Term, ...] = ()  # that the assumptions are defined
    conditions: Term = TRUE  # that the claim is defined
    kinds: Mapping[Term, Mapping[str, bool]] = field(default_factory=dict, compare=False)

    @cached_property
    def hypotheses(self) -> list[Formula]:
        return simplest_first(*self.assumptions)

    def absurdity(self) -> "Statement":
        """The statement that no point meets the assumptions."""
        return replace(self, claim=FALSE, conditions=TRUE)

    def is_whole(self, x: Term) -> bool:
        return self.kinds.get(x, {}).get("integer", False)

    def _allows(self, point: Point) -> bool:
        return all(ball(value).is_finite() for value in point.values()) and all(
            point[x].is_Rational and getattr(point[x], f"is_{kind}") == truth
            for x, kinds in self.kinds.items()
            for kind, truth in kinds.items()
        )

    def admits(self, point: Point, workspace: Workspace) -> bool:
        """Whether the point is shown to meet every assumption."""
        return self._allows(point) and all(truth_at(part, point, workspace) for part in self.hypotheses)

    def admits_near(self, point: Point, x: Term) -> bool:
        """Whether the assumptions can be met by moving x a little, across a root of their one equation."""
        parts = [part for part in self.hypotheses if isinstance(part, Comparison)]
        equations = [part for part in parts if part.signs == NULL]
        jumps = any(part.op in ("floor", "if") for part in subterms(*self.assumptions))
        if len(parts) < len(self.hypotheses) or len(equations) != 1 or jumps or self.kinds.get(x):
            return False
        with precision(256):
            balls = {y: ball(value) for y, value in point.items()}
            low, high = (balls[x] * (1 + arb(shift)) for shift in (-1e-15, 1e-15))
            gaps = [_gap(equations[0], balls | {x: end}) for end in (low, high)]
            between = [(_gap(part, balls | {x: low.union(high)}), part.signs) for part in parts]
        inside = all(
            gap.is_finite() and (signs == NULL or around(gap).signs <= signs) for gap, signs in between
        )
        return self._allows(point) and gaps[0] * gaps[1] < 0 and inside

    def fails_at(self, point: Point, workspace: Workspace) -> bool:
        """Whether the point is shown to meet every assumption, and to make the claim defined and false."""
        return truth_at(formula(self.claim), point, workspace) is False and self.admits(point, workspace)


def generalised(formulas: Sequence[Term], variable_for: Callable[[Term], Term | None]) -> list[Term]:
    """The formulas with a variable in place of each part that is given one."""

    @cache
    def visit(term: Term) -> Term:
        found = variable_for(term)
        return node(term.op, *map(visit, term.args), data=term.data) if found is None else found

    return list(map(visit, formulas))


def simplest_first(*formulas: Term) -> list[Formula]:
    parts = (part for whole in formulas for part in members(formula(whole)))
    return sorted(parts, key=lambda part: (isinstance(part, Junction), complexity(part.formula)))


@cache
def defined(term: Term, assumed: bool = False) -> Term:
    """The condition under which a term is defined. Junctions stop at the first part that decides them.

    An `assumed` term leaves out what holds only on one branch, or only if an exponent is not whole.
    """
    if term.op in ("and", "or", "not") and isinstance(whole := formula(term), Junction):
        rest = TRUE
        for part in reversed(whole.parts):
            rest = And(defined(part.formula), Or(Not(part.formula) if whole.every else part.formula, rest))
        return TRUE if assumed else rest
    if term.op == "if":
        test, then, otherwise = term.args
        return (
            TRUE
            if assumed
            else And(defined(test), Implies(test, defined(then)), Or(test, defined(otherwise)))
        )
    own = InDomain(term)
    if term.op == "power":  # a whole power takes any base, and 0^0 is 1
        (x, y), ratio = term.args, term.args[1].data if term.args[1].op == "number" else None
        own = Or(Not(Eq(x, ZERO)), ZERO <= y) if ratio is None else TRUE if ratio >= 0 else Not(Eq(x, ZERO))
        if ratio is None and not assumed:
            own = And(Or(ZERO <= x, Eq(y, floor(y))), own)
        elif ratio is not None and ratio.denominator > 1:
            own = And(ZERO <= x, own)
    parts = (
        part
        for whole in (*(defined(arg, assumed) for arg in term.args), own)
        for part in members(formula(whole))
    )
    return And(*dict.fromkeys(part.formula for part in parts))


def value_at(term: Term, balls: Mapping[Term, arb]) -> arb:
    """A ball that holds the term's value, or NaN if that may be undefined."""

    @cache
    def value(part: Term) -> arb:
        if part.op != "if":
            return balls[part] if part in balls else operation_on_balls(part)(*map(value, part.args))
        holds = truth_on(formula(part.args[0]), balls)
        return NAN if holds is None else value(part.args[1 if holds else 2])

    return value(term)


def truth_on(whole: Formula, balls: Mapping[Term, arb]) -> bool | None:
    if isinstance(whole, Comparison):
        gap = _gap(whole, balls)
        return (gap > 0) - (gap < 0) in whole.signs if gap > 0 or gap < 0 or gap.is_zero() else None
    truths = [truth_on(part, balls) for part in whole.parts]
    return not whole.every if (not whole.every) in truths else None if None in truths else whole.every


def _gap(comparison: Comparison, balls: Mapping[Term, arb]) -> arb:
    return value_at(comparison.left - comparison.right, balls)


def truth_at(whole: Formula, point: Point, workspace: Workspace) -> bool | None:
    """The truth of a formula at exact values, or None if it is undefined there or cannot be told."""
    if isinstance(whole, Junction):
        truths = [truth_at(part, point, workspace) for part in whole.parts]
        if not whole.every and True in truths:
            return True
        return None if None in truths else all(truths) and whole.every
    for bits in (64, 512, 8192):
        with precision(bits):
            truth = truth_on(whole, {x: ball(value) for x, value in point.items()})
        if truth is not None:
            return truth
    try:  # Balls cannot settle a tie; the normal form can.
        values = {x: transcribed(value) for x, value in point.items()}
        gap = Reader(workspace.empty).value(substitute(whole.left - whole.right, values))
        signs = workspace.empty.signs(merged(gap))
    except (Unproved, InputError):
        return None
    return True if signs <= whole.signs else None if signs & whole.signs else False
