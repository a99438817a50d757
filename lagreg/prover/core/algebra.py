"""The rule that asks z3. Each atom becomes a real unknown, tied to the others by true axioms."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from time import monotonic
from typing import Any

import z3
from flint import fmpq

from lagreg.prover.core import functions
from lagreg.prover.core.intervals import Infinity
from lagreg.prover.core.quotients import ONE, Atom, Quotient, Unproved, ordered
from lagreg.prover.core.regions import (
    ANY,
    NEGATIVE,
    NULL,
    POSITIVE,
    RELATIONS,
    Constraint,
    Goal,
    Region,
    Step,
)

_OPERATORS = {signs: {"==": "=", "!=": "distinct"}.get(name, name) for name, signs in RELATIONS.items()}
_TACTICS = {"cells": ("simplify", "tseitin-cnf", "nlsat"), "lines": ("simplify", "smt")}
_STEPS_PER_WORK = 2_000


def _numeral(value: fmpq) -> str:
    text = f"(/ {abs(value.p)}.0 {value.q}.0)"
    return f"(- {text})" if value < 0 else text


class Problem:
    """SMT-LIB text in which every assertion is true at each point of a region."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.names: dict[Atom, str] = {}
        self.assertions: list[str] = []

    def polynomial(self, term: Quotient) -> str:
        products = (
            f"(* {_numeral(c)} {' '.join(self.name(atom) for atom, k in powers for _ in range(k))})"
            for c, powers in term.monomials
        )
        return f"(+ 0.0 {' '.join(products)})"

    def formula(self, constraint: Constraint) -> str:
        term, signs = self.region.reduced(constraint, self.region.plain_signs)
        if signs not in _OPERATORS:
            return "true" if signs else "false"
        return f"({_OPERATORS[signs]} {self.polynomial(term)} 0.0)"

    def state(self, *options: Constraint) -> None:
        """Assert that one of the options holds."""
        text = " ".join(map(self.formula, options))
        self.assertions.append(f"(or {text})")

    def bare(self, term: Quotient, operator: str) -> str:
        """A constraint about a numerator, with no use of what is known of its factors."""
        return f"({operator} {self.polynomial(term)} 0.0)"

    def name(self, atom: Atom) -> str:
        if atom not in self.names:
            self.names[atom] = f"a{len(self.names)}"
            self.describe(atom, self.names[atom])
        return self.names[atom]

    def describe(self, atom: Atom, name: str) -> None:
        if (signs := self.region.signs(atom.term)) in _OPERATORS:
            self.assertions.append(f"({_OPERATORS[signs]} {name} 0.0)")
        low, high = self.region.atom_range(atom)
        grid = 2 ** (10 if atom.variables else 40)
        if not isinstance(low, Infinity) and abs(low) < 2**60:
            self.assertions.append(f"(>= {name} {_numeral(fmpq((low * grid).floor(), grid))})")
        if not isinstance(high, Infinity) and abs(high) < 2**60:
            self.assertions.append(f"(<= {name} {_numeral(fmpq((high * grid).ceil(), grid))})")
        term, inner = atom.term, atom.argument
        if atom.kind == "root":
            self.assertions.append(self.bare(term**atom.label - inner, "="))
        elif atom.kind in ("abs", "step"):
            above, below = (inner, -inner) if atom.kind == "abs" else (ONE, ONE - 1)
            test = self.formula((inner, POSITIVE))
            self.assertions.append(
                f"(ite {test} {self.bare(term - above, '=')} {self.bare(term - below, '=')})"
            )

    def compare(self, ratio: Quotient, tangents: bool) -> None:
        """log(r) has the sign of r - 1, and lies strictly between 1 - 1/r and r - 1 unless r = 1."""
        ratio = functions.rebuild(self.region, ratio)
        log, excess = functions.log(self.region, ratio), ratio - 1
        for signs in (POSITIVE, NEGATIVE):
            left, right = self.formula((log, signs)), self.formula((excess, signs))
            self.assertions.append(f"(= {left} {right})")
        if tangents:
            self.state((excess, NULL), (excess - log, POSITIVE))
            self.state((excess, NULL), (log - excess / ratio, POSITIVE))

    def solve(self, method: str, work: float) -> Any:
        """z3's answer. A count of its steps limits it; if the clock does, `spend` ends the whole search."""
        for first, second in combinations(ordered(self.names), 2):
            if found := functions.common_base(first, second):
                self.assertions.append(self.bare(first.term ** found[2] - second.term ** found[1], "="))
        workspace = self.region.workspace
        workspace.solver = workspace.solver or z3.Context()
        solver = z3.Then(*_TACTICS[method], ctx=workspace.solver).solver()
        solver.from_string(
            "".join(f"(declare-const {name} Real)" for name in self.names.values())
            + "".join(f"(assert {assertion})" for assertion in self.assertions)
        )
        milliseconds = min(int(1000 * (workspace.deadline - monotonic())) + 2, 2**31)
        solver.set(rlimit=int(work * _STEPS_PER_WORK), timeout=max(milliseconds, 1), ctrl_c=False)
        answer = solver.check()
        steps, workspace.steps = -workspace.steps, solver.statistics().get_key_value("rlimit count")
        workspace.spend(1 + 0.05 * len(self.assertions) + (steps + workspace.steps) / _STEPS_PER_WORK)
        return answer


def negation(
    goal: Goal, constraints: Iterable[Constraint], ordered: Sequence[Quotient], tangent: Sequence[Quotient]
) -> Problem:
    """The problem of finding a point that meets some of the goal's constraints and breaks its claim."""
    problem = Problem(goal.region)
    problem.state((goal.term, ANY - goal.signs))
    for term, _ in constraints:
        signs = goal.region.table[term]
        problem.assertions.append(problem.bare(term, _OPERATORS[signs]) if signs else "false")
    for ratio in dict.fromkeys([*tangent, *ordered]):
        problem.compare(ratio, ratio in tangent)
    return problem


def by_algebra(
    goal: Goal,
    constraints: Iterable[Constraint],
    ordered: Sequence[Quotient] = (),
    tangent: Sequence[Quotient] = (),
    method: str = "cells",
    work: float = 20,
) -> Step:
    """The goal follows from some constraints, and from comparing the logarithms of some ratios with 0."""
    answer = negation(goal, constraints, ordered, tangent).solve(method, work)
    if answer != z3.unsat:
        raise Unproved(str(answer))
    uses = ", with 1 - 1/r <= log(r) <= r - 1" if tangent else ", as log increases" if ordered else ""
    return Step(goal, f"by real algebra{uses}")
