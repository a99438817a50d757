"""Regions, goals and proofs.

A constraint says that a term has one of some signs. A region is the set of points at which its constraints
are defined and true. A goal says that its term has one of its signs wherever it is defined there.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from flint import fmpq

from lagreg.prover.core import intervals
from lagreg.prover.core.intervals import REALS, Interval
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, Unproved, factors, ordered, product

Signs = frozenset[int]
Constraint = tuple[Quotient, Signs]

NEGATIVE, NULL, POSITIVE = (frozenset([sign]) for sign in (-1, 0, 1))
NONNEGATIVE, NONPOSITIVE, NONZERO = POSITIVE | NULL, NEGATIVE | NULL, POSITIVE | NEGATIVE
ANY = NONZERO | NULL
RELATIONS = {"<": NEGATIVE, "<=": NONPOSITIVE, "==": NULL, "!=": NONZERO, ">=": NONNEGATIVE, ">": POSITIVE}
ABSURD: Constraint = (ZERO, POSITIVE)


class Exhausted(Exception):
    """The effort or the time has run out."""


class Unmet(Unproved):
    """A constraint that is needed was not proved."""

    def __init__(self, constraint: Constraint) -> None:
        super().__init__()
        self.constraint = constraint

    def __str__(self) -> str:
        if self.constraint == (ZERO, NONZERO):
            return "a part of it has no value"
        return f"{show(self.constraint)} is needed, and was not proved"


@cache
def plus(left: Signs, right: Signs) -> Signs:
    return frozenset().union(*({a or b} if a * b >= 0 else ANY for a in left for b in right))


@cache
def times(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a in left for b in right)


@cache
def _raised(signs: Signs, power: int) -> Signs:
    return frozenset(sign ** abs(power) for sign in signs if sign or power > 0)


def show(constraint: Constraint) -> str:
    relations = [relation for relation, signs in RELATIONS.items() if signs == constraint[1]]
    return f"{constraint[0]} {relations[0]} 0" if relations and constraint != ABSURD else "a contradiction"


def domain(term: Quotient) -> Iterator[Constraint]:
    """Constraints that hold wherever the term is defined."""
    atoms = [atom for atom in reversed(term.all_atoms) if atom.argument]
    for part in [*(atom.argument for atom in atoms), term]:
        if not part.bottom.is_one():
            yield from ((factor, NONZERO) for factor, _ in factors(part.denominator)[1])
    for atom in atoms:
        if atom.kind in ("log", "root"):
            yield atom.argument, POSITIVE if atom.kind == "log" else NONNEGATIVE


@lru_cache(maxsize=20_000)
def linear_forms(polynomial: Quotient) -> list[tuple[Atom, Quotient, Quotient]]:
    """Each way to write a polynomial as slope * atom - rest with a constant slope."""
    slopes = [(atom, polynomial.partial(atom)) for atom in polynomial.atoms if atom.variables]
    return [(atom, slope, atom.term * slope - polynomial) for atom, slope in slopes if not slope.variables]


class Workspace:
    """What the goals of one problem share: the search, the limits and the regions made so far."""

    def __init__(self, search: Callable[[Goal, bool], Proof | None], work: float, seconds: float) -> None:
        self.search, self.work, self.deadline = search, work, time.monotonic() + seconds
        self.regions: dict[frozenset[Constraint], Region] = {}
        self.solver: object = None  # z3 starts afresh for each problem, and only if it is needed
        self.steps = 0
        self.empty = Region(self, {})

    def rest(self) -> None:
        """Z3's memory is large, and a plan may wait long for its replay."""
        self.solver, self.steps = None, 0

    def spend(self, work: float) -> None:
        self.work -= work
        if self.work < 0:
            raise Exhausted("the effort ran out")
        if time.monotonic() > self.deadline:
            raise Exhausted("the time ran out")


class Region:
    """Constraints, each about a polynomial, and the signs and ranges that follow from them at a glance."""

    def __init__(self, workspace: Workspace, table: dict[Quotient, Signs]) -> None:
        self.workspace, self.table = workspace, table
        self.constraints: list[Constraint] = list(table.items())
        self.known: dict[Quotient, Signs] = {}
        self.reasons: list[tuple[Quotient, Proof | Sequence[Quotient]]] = []  # a proof, or summands
        self.readings: dict[tuple[Any, Any], Any] = {}  # of lemmas and of derivatives
        self.rebuilt: dict[Atom, Quotient] = {}
        self._ranges: dict[Atom, Interval] = {}

    def given(self, constraints: Iterable[Constraint]) -> Region:
        """This region with more constraints, which are thereby also taken to be defined."""
        table = dict(self.table)
        draft = Region(self.workspace, table)
        for term, signs in sorted(
            constraints, key=lambda constraint: len(constraint[0].top) + len(constraint[0].all_atoms)
        ):
            self.workspace.spend(0.1)
            for constraint in [*domain(term), (term, signs)]:
                polynomial, allowed = draft.reduced(constraint, draft.plain_signs)
                possible = draft.plain_signs(polynomial)
                if not possible <= allowed:
                    table[polynomial] = allowed & table.get(polynomial, ANY)
        return self.workspace.regions.setdefault(frozenset(table.items()), Region(self.workspace, table))

    def reduced(self, constraint: Constraint, signs_of: Callable[[Quotient], Signs]) -> Constraint:
        """An equivalent constraint about a polynomial, without the factors whose sign is known."""
        coefficient, powers = factors(constraint[0])
        if coefficient == 0:
            return ONE, ANY if 0 in constraint[1] else NULL
        signs, rest = times(constraint[1], POSITIVE if coefficient > 0 else NEGATIVE), []
        for factor, power in powers:
            known = _raised(signs_of(factor), power)
            if known in (POSITIVE, NEGATIVE):
                signs = times(signs, known)
            elif signs in (NULL, NONZERO):
                rest += [factor] if 0 in known else []
            else:
                rest.append(factor ** (2 - power % 2))
        if len(rest) == 1 and (square := factors(rest[0])[1][0])[1] == 2:
            return square[0], (signs & NULL) | (NONZERO if 1 in signs else frozenset())
        return product(rest), signs

    def plain_signs(self, polynomial: Quotient) -> Signs:
        """The signs that the constraints and the signs of the monomials leave."""
        if not polynomial.variables and polynomial.atoms:
            return intervals.constant_signs(polynomial) & self.table.get(polynomial, ANY)
        total = NULL
        for coefficient, powers in polynomial.monomials:
            signs = POSITIVE if coefficient > 0 else NEGATIVE
            for atom, power in powers:
                signs = times(signs, _raised(self._atom_signs(atom), power))
            if (total := plus(total, signs)) == ANY:
                break
        return total & self.table.get(polynomial, ANY) & self.known.get(polynomial, ANY)

    def _atom_signs(self, atom: Atom) -> Signs:
        if not atom.variables and atom.kind != "exp":
            return intervals.constant_signs(atom.term)
        signs = self.table.get(atom.term, ANY) & self.known.get(atom.term, ANY)
        if atom.kind in ("root", "abs"):
            return signs & _raised(self._signs(atom.argument, self.plain_signs), 2)
        return signs & {"exp": POSITIVE, "step": NONNEGATIVE}.get(atom.kind, ANY)

    def _signs(self, term: Quotient, signs_of: Callable[[Quotient], Signs]) -> Signs:
        coefficient, powers = factors(term)
        signs = Interval.point(coefficient).signs
        for factor, power in powers:
            signs = times(signs, _raised(signs_of(factor), power))
        return signs

    def signs(self, term: Quotient) -> Signs:
        """The signs that a term may have, as far as can be told without a solver."""
        if term not in self.known:
            self.workspace.spend(0.05)
            polynomial, flip = self.reduced((term, POSITIVE), self._factor_signs)
            signs = self._signs(term, self._factor_signs)
            if flip in (POSITIVE, NEGATIVE) and polynomial in self.table:
                signs &= times(flip, self.table[polynomial])
            self.known[term] = signs
        return self.known[term]

    def _factor_signs(self, factor: Quotient) -> Signs:
        signs = self.plain_signs(factor)
        return signs if len(signs) < 2 else signs & self.range(factor).signs

    @cached_property
    def variables(self) -> tuple[Atom, ...]:
        return ordered(variable for term in self.table for variable in term.variables)

    @cached_property
    def _bounds(self) -> dict[Atom, Interval]:
        """Bounds on atoms, from constraints that have them as a summand."""
        draft = Region(self.workspace, {})
        bounds: dict[Atom, Interval] = {}
        draft.__dict__["_bounds"] = bounds
        for polynomial, signs in self.constraints * 2:
            allowed = Interval(REALS.low if -1 in signs else fmpq(0), REALS.high if 1 in signs else fmpq(0))
            for atom, slope, rest in linear_forms(polynomial):
                if 0 not in draft.range(slope).signs:
                    found = (allowed + draft.range(rest)) * draft.range(slope).inverse()
                    bounds[atom] = bounds.get(atom, REALS) & found
                    draft._ranges.clear()
        return bounds

    def range(self, term: Quotient) -> Interval:
        top = term.evaluate(self.atom_range, Interval.point)
        return top if term.bottom.is_one() else top * self.range(term.denominator).inverse()

    def atom_range(self, atom: Atom) -> Interval:
        if atom not in self._ranges:
            if not atom.variables:
                found = intervals.constant_range(atom)
            else:
                found = (
                    intervals.image(atom.kind, atom.label, self.range(atom.argument))
                    if atom.argument
                    else REALS
                )
            self._ranges[atom] = found & self._bounds.get(atom, REALS)
        return self._ranges[atom]

    def total(self, terms: Sequence[Quotient]) -> Quotient:
        """A sum of defined terms. What their signs say of it is noted, as multiplying out hides that."""
        result, signs = sum(terms, ZERO), NULL
        for term in terms:
            if (signs := plus(signs, self._signs(term, self.plain_signs))) == ANY:
                return result
        polynomial, allowed = self.reduced((result, signs), self.plain_signs)
        if not self.signs(result) <= signs:
            self.reasons.append((result, terms))
        self.known[polynomial] = self.signs(polynomial) & allowed
        self.known[result] = self.signs(result) & signs
        return result

    def holds(self, term: Quotient, signs: Signs, thorough: bool = False) -> bool:
        """Whether a constraint is proved. Unless `thorough`, the search is asked to be brief."""
        if not self.signs(term) <= signs:
            goal = Goal.of(self, (term, signs))
            proof = self.workspace.search(goal, thorough)
            if proof is None or proof.step.goal != goal:
                return False
            self.known[term] &= signs
            self.reasons.append((term, proof))
        return True

    def require(self, term: Quotient, signs: Signs) -> None:
        if not self.holds(term, signs, thorough=True):
            raise Unmet((term, signs))

    def settle(self, term: Quotient) -> Signs:
        """The signs that a term may have, after a brief search."""
        for weak in (NONNEGATIVE, NONPOSITIVE):
            if len(self.signs(term)) > 1 and self.holds(term, weak):
                self.holds(term, weak - NULL)
                break
        return self.signs(term)


@dataclass(frozen=True)
class Goal:
    """`term` has one of `signs`. These are never NEGATIVE or NONPOSITIVE: the term is negated."""

    region: Region
    term: Quotient
    signs: Signs

    @staticmethod
    def of(region: Region, claim: Constraint) -> Goal:
        term, signs = claim
        if signs in (NEGATIVE, NONPOSITIVE):
            term, signs = -term, times(signs, NEGATIVE)
        missing = [
            constraint for constraint in domain(term) if not region.signs(constraint[0]) <= constraint[1]
        ]
        return Goal(region.given(missing) if missing else region, term, signs)

    @property
    def claim(self) -> Constraint:
        return self.term, self.signs


@dataclass(frozen=True, eq=False)
class Step:
    """`goal` follows from `subgoals`. Only the functions of the core make steps."""

    goal: Goal
    reason: str
    subgoals: tuple[Goal, ...] = ()
    move: tuple[Any, ...] = ("together",)  # the name of its replay, and what that needs
    lines: tuple[str, ...] = ()  # the argument, if it is longer than a reason


@dataclass(frozen=True)
class Proof:
    """A step, and a proof of each of its subgoals."""

    step: Step
    parts: tuple[Proof, ...] = ()

    def __post_init__(self) -> None:
        if tuple(part.step.goal for part in self.parts) != self.step.subgoals:
            raise ValueError("the parts of a proof must prove the subgoals of its step")
