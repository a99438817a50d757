"""The rule that asks Z3. Each atom becomes a real unknown, tied to the others by lemmas."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from time import monotonic
from typing import NamedTuple

import z3
from flint import fmpq

from lagreg.kernel import axioms
from lagreg.kernel.axioms import exp, inverse, log
from lagreg.kernel.notation import ONE, ZERO, And, Eq, If, Not, Or
from lagreg.kernel.terms import Term, node
from lagreg.logic.elementary import inverse_of_exp, log_bounds
from lagreg.logic.exponentials import Lemma
from lagreg.logic.facts import Fact, assumed, axiom, congruent, follows, labelled, lemma, supposing
from lagreg.logic.refutation.z3_encoding import script
from lagreg.prover.core import functions
from lagreg.prover.core.intervals import Infinity
from lagreg.prover.core.quotients import Atom, Quotient, Unproved, ordered
from lagreg.prover.core.reading import Comparison, Formula, Reader, formula
from lagreg.prover.core.regions import ANY, NONNEGATIVE, NULL, Constraint, Goal, Region, Step
from lagreg.prover.core.writing import stated

_TACTICS = {"cells": ("simplify", "elim-term-ite", "tseitin-cnf", "nlsat"), "lines": ("simplify", "smt")}
_STEPS_PER_WORK = 2_000
_MOST_BITS = 1_100


class Clause(NamedTuple):
    """One of the options holds: they restate the parts of a disjunction, or else one holds in the region."""

    options: tuple[Constraint, ...]
    source: Fact | None = None

    @property
    def formula(self) -> Term:
        return Or(*map(stated, self.options))


@lemma
def _log_sign(r: Term) -> Fact:
    """log(r) has the sign of r - 1."""
    pairs = (ZERO < log(r), ONE < r), (log(r) < ZERO, r < ONE)
    return follows(
        And(*(Or(r <= ZERO, Not(p), q) for pair in pairs for p, q in (pair, pair[::-1]))), log_bounds(r)
    )


@lemma
def _log_tangents(r: Term) -> Fact:
    """log(r) lies strictly between 1 - 1/r and r - 1, unless r = 1."""
    bounds = log(r) < r - ONE, ONE - inverse(r) < log(r)
    reasons = [axiom(axioms.exp_above_tangent, x) for x in (log(r), -log(r))]
    reasons += [axiom(axioms.logarithm, r), log_bounds(r), inverse_of_exp(log(r))]
    undone = supposing(
        Eq(exp(log(r)), r), congruent(inverse(exp(log(r))), inverse(r), assumed(Eq(exp(log(r)), r)))
    )
    both = follows(And(*(Or(r <= ZERO, Eq(r, ONE), bound) for bound in bounds)), *reasons, undone)
    return labelled(both, "known", "log between tangents")


@lemma
def _step(x: Term) -> Fact:
    step = If(ZERO < x, ONE, ZERO)
    return follows(
        And(Or(x <= ZERO, Eq(step, ONE)), Or(ZERO < x, Eq(step, ZERO))), axiom(axioms.choice, *step.args)
    )


def _disjunctions(whole: Formula) -> Iterator[tuple[Comparison, ...]]:
    if isinstance(whole, Comparison):
        yield (whole,)
    elif whole.every:
        yield from (options for part in whole.parts for options in _disjunctions(part))
    else:
        yield from (sum(choice, ()) for choice in product(*map(_disjunctions, whole.parts)))


def _reduced(region: Region, constraint: Constraint) -> Constraint:
    return region.reduced(constraint, region.plain_signs)


def clauses_of(fact: Fact, reader: Reader) -> list[Clause]:
    option = cache(lambda part: _reduced(reader.region, reader.constraint(part)))
    return [
        Clause(tuple(map(option, parts)), follows(node("or", *(part.formula for part in parts)), fact))
        for parts in _disjunctions(formula(fact.formula))
    ]


def _is_unwieldy(term: Quotient) -> bool:
    """Z3 does not count the steps of its arithmetic on algebraic numbers."""
    return any(coefficient.height_bits() > _MOST_BITS for coefficient in term.top.coeffs())


class Problem:
    """Clauses about polynomials that cannot all hold if a goal is true."""

    def __init__(self, goal: Goal, constraints: Iterable[Constraint]) -> None:
        self.goal, self.region, self.reader = goal, goal.region, Reader(goal.region)
        self.atoms: list[Atom] = []
        self.clauses: list[Clause] = []
        denial = goal.term, ANY - goal.signs
        self.state(Clause((_reduced(self.region, denial),), assumed(stated(denial))))
        self.state(*(Clause((constraint,)) for constraint in constraints))

    def state(self, *clauses: Clause) -> None:
        for clause in clauses:
            for atom in (atom for term, _ in clause.options for atom in term.atoms):
                self.describe(atom)
            self.clauses.append(clause)

    def use(self, statement: Lemma, at: Quotient) -> None:
        if (statement, at) not in self.region.readings:
            self.region.readings[statement, at] = clauses_of(statement(self.reader.familiar(at)), self.reader)
        self.state(*self.region.readings[statement, at])

    def describe(self, atom: Atom) -> None:
        if atom in self.atoms:
            return
        self.atoms.append(atom)
        term, (low, high) = atom.term, self.region.atom_range(atom)
        known = [(term, signs)] if (signs := self.region.signs(term)) != ANY else []
        grid = 2 ** (10 if atom.variables else 40)
        for side, end in ((1, low), (-1, high)):
            if not isinstance(end, Infinity) and abs(end) < 2**60:
                known.append((term * side - fmpq((end * side * grid).floor(), grid), NONNEGATIVE))
        if atom.kind == "root":
            known.append(((term**atom.label - atom.argument).numerator, NULL))
        self.state(*(Clause((constraint,)) for constraint in known))
        if atom.kind == "step":
            self.use(_step, atom.argument)
        for inner in atom.argument.atoms if atom.kind == "abs" else ():
            self.describe(inner)

    def solve(self, reason: str, method: str, work: float) -> Step:
        """A count of Z3's steps limits it; if the clock does, `spend` ends the whole search."""
        for first, second in combinations(ordered(self.atoms), 2):
            if found := functions.common_base(first, second):
                self.state(Clause(((first.term ** found[2] - second.term ** found[1], NULL),)))
        if any(map(_is_unwieldy, (term for clause in self.clauses for term, _ in clause.options))) and any(
            term.top.total_degree() > 1 for clause in self.clauses for term, _ in clause.options
        ):
            raise Unproved("the numbers are too long")
        workspace = self.region.workspace
        workspace.solver = workspace.solver or z3.Context()
        solver = z3.Then(*_TACTICS[method], ctx=workspace.solver).solver()
        milliseconds = min(int(1000 * (workspace.deadline - monotonic())) + 2, 2**31)
        solver.set(rlimit=int(work * _STEPS_PER_WORK), timeout=max(milliseconds, 1), ctrl_c=False)
        solver.from_string(script([clause.formula for clause in self.clauses], named=False))
        answer = solver.check()
        steps, workspace.steps = -workspace.steps, solver.statistics().get_key_value("rlimit count")
        workspace.spend(1 + 0.05 * len(self.clauses) + (steps + workspace.steps) / _STEPS_PER_WORK)
        if answer != z3.unsat:
            raise Unproved(str(answer))
        return Step(self.goal, reason, (), ("algebra", self.clauses))


def by_algebra(
    goal: Goal,
    constraints: Iterable[Constraint],
    ordered: Sequence[Quotient] = (),
    tangent: Sequence[Quotient] = (),
    method: str = "cells",
    work: float = 20,
) -> Step:
    """The goal follows from some constraints, and from comparing the logarithms of some ratios with 0."""
    problem = Problem(goal, ((term, goal.region.table[term]) for term, _ in constraints))
    for ratio in dict.fromkeys([*tangent, *ordered]):
        for statement in (_log_sign, _log_tangents)[: 1 + (ratio in tangent)]:
            problem.use(statement, ratio)
    uses = ", with 1 - 1/r <= log(r) <= r - 1" if tangent else ", as log increases" if ordered else ""
    return problem.solve(f"by real algebra{uses}", method, work)
