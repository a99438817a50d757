"""Reads formulas as the kernel does. Each is known by its code, but no order here depends on codes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from flint import fmpq

from lagreg.kernel.axioms import AXIOMS
from lagreg.kernel.notation import And, Implies, Not, Or
from lagreg.kernel.sameness import LARGEST_POWER, code, conjuncts, constant, gap_between, polynomial
from lagreg.kernel.terms import BOOLEAN, Term, inside, is_number
from lagreg.logic.refutation.simplex import ABOVE, AT_LEAST, EQUAL, UNEQUAL

BRANCHING = {"if": "choice", "abs": "modulus", "min": "extremes", "max": "extremes"}  # and their axioms


@dataclass(eq=False)
class Atom:
    """A formula with no connective, or its negation."""

    term: Term
    is_denied: bool
    kind: str  # how it compares a polynomial with 0; empty if it does not

    @cached_property
    def formula(self) -> Term:
        return Not(self.term) if self.is_denied else self.term

    @cached_property
    def form(self) -> list[tuple[tuple[int, ...], fmpq]]:
        left, right = self.term.args[:: -1 if self.is_denied else 1]
        return list(gap_between(left, right).items())

    @cached_property
    def pulls(self) -> list[tuple[int, int | None]]:
        """Each unknown, and the way to move it that makes the atom true: 1, -1, 0 to a value, or None."""
        exact = self.kind in (EQUAL, UNEQUAL)
        return [
            (x, None if len(m) > 1 else 0 if exact else 1 if w > 0 else -1) for m, w in self.form for x in m
        ]


@dataclass
class Reading:
    atoms: dict[int, Atom] = field(default_factory=dict)
    parts: dict[int, list[int]] = field(default_factory=dict)  # of each conjunction
    unknowns: dict[int, Term] = field(default_factory=dict)  # the factors of monomials
    branching: dict[Term, None] = field(default_factory=dict)

    def include(self, others: Iterable[Reading]) -> Reading:
        for other in others:
            self.atoms |= other.atoms
            self.parts |= other.parts
            self.unknowns |= other.unknowns
            self.branching |= other.branching
        return self


@lru_cache(maxsize=8192)
def branches(term: Term) -> Term:
    return AXIOMS[BRANCHING[term.op]](*term.args)


@lru_cache(maxsize=8192)
def read(term: Term) -> Reading:
    """A formula, or a value that a formula compares."""
    op, args = term.op, term.args
    if op == "apply" and args[0].op == "fn":
        return read(inside(*args)[0])
    if op in ("need", "not", "monomial") or (op == "power" and _is_multiplied_out(args[1])):
        return read(args[0])
    if op == "if" and term.sort == BOOLEAN:
        return read(And(Implies(args[0], args[1]), Or(args[0], args[2])))
    if op == "eq" and args[0].sort == BOOLEAN:
        return read(And(Implies(args[0], args[1]), Implies(args[1], args[0])))
    reading = Reading().include(map(read, args if op in ("add", "mul", "le", "eq", "and", "or") else ()))
    if term.sort == BOOLEAN:
        _read_formula(term, reading)
    elif op not in ("add", "mul") and is_number(term.sort):
        reading.unknowns = {x: term for monomial in polynomial(term) for x in monomial}
    if op in BRANCHING:
        reading.branching[term] = None
    return reading


def _read_formula(term: Term, reading: Reading) -> None:
    whole = code(term)
    if (members := conjuncts(abs(whole))) is not None:
        sign = 1 if whole > 0 else -1
        written = [sign * code(arg) for arg in term.args] if members else []
        if abs(whole) not in reading.parts:
            flat = (part for each in written for part in reading.parts.get(each, [each]))
            reading.parts[abs(whole)] = list(dict.fromkeys(flat))
    elif term.op not in ("and", "or"):
        compares = term.op in ("le", "eq") and is_number(term.args[0].sort)
        kinds = ((AT_LEAST, ABOVE) if term.op == "le" else (EQUAL, UNEQUAL)) if compares else ("", "")
        reading.atoms |= {whole: Atom(term, False, kinds[0]), -whole: Atom(term, True, kinds[1])}


def _is_multiplied_out(exponent: Term) -> bool:
    value = constant(polynomial(exponent))
    return value is not None and value.q == 1 and 0 <= value <= LARGEST_POWER
