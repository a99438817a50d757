"""Reads formulas as the kernel does, but numbers their parts in the order in which they are met."""

from flint import fmpq

from lagreg.kernel import axioms
from lagreg.kernel.notation import And, Implies, Not, Or
from lagreg.kernel.sameness import LARGEST_POWER, code, conjuncts, constant, gap_between, polynomial
from lagreg.kernel.terms import BOOLEAN, Term, inside, is_number
from lagreg.logic.refutation.simplex import ABOVE, AT_LEAST, EQUAL, UNEQUAL

Form = list[tuple[tuple[int, ...], fmpq]]  # a polynomial, whose monomials list the numbers of unknowns
_AXIOMS = {"if": "choice", "abs": "modulus", "min": "extremes", "max": "extremes"}


class Reading:
    """A formula is known by its code, but no order may depend on that."""

    def __init__(self) -> None:
        self.terms: dict[int, Term] = {}
        self.parts: dict[int, list[int]] = {}  # of each conjunction
        self.relations: dict[int, tuple[Form, str]] = {}  # each compares a polynomial with 0
        self.unknowns: list[Term] = []
        self.axioms: list[tuple[Term, str, tuple[Term, ...]]] = []  # on the unknowns that choose a branch
        self._ranks: dict[int, int] = {}
        self._numbers: dict[int, int] = {}
        self._seen: set[Term] = set()

    def formula(self, term: Term) -> int:
        if (whole := code(term)) in self.terms:
            return whole
        match term.op, term.args:
            case "need" | "not", (inner,):
                self.formula(inner)
            case "and" | "or", parts:
                for part in parts:
                    self.formula(part)
            case "if", (condition, then, otherwise):
                self.formula(And(Implies(condition, then), Or(condition, otherwise)))
            case "eq", (left, right) if left.sort == BOOLEAN:
                self.formula(And(Implies(left, right), Implies(right, left)))
            case "apply", (head, *_) if head.op == "fn":
                self.formula(inside(*term.args)[0])
            case "le" | "eq", (left, right) if conjuncts(abs(whole)) is None:
                self._value(left)
                self._value(right)
                if is_number(left.sort):
                    self._relation(term, whole)
        if whole not in self.terms:
            for signed, stated in ((whole, term), (-whole, Not(term))):
                self.terms[signed], self._ranks[signed] = stated, len(self._ranks)
            if (members := conjuncts(abs(whole))) is not None:
                self.parts[abs(whole)] = sorted(members, key=self._ranks.__getitem__)
        return whole

    def _relation(self, term: Term, whole: int) -> None:
        gap = gap_between(*term.args).items()
        form = sorted((tuple(sorted([self._numbers[x] for x in factors])), w) for factors, w in gap)
        self.relations[whole] = form, AT_LEAST if term.op == "le" else EQUAL
        self.relations[-whole] = [(m, -w) for m, w in form], ABOVE if term.op == "le" else UNEQUAL

    def _value(self, term: Term) -> None:
        if term in self._seen or term.op == "number":
            return
        self._seen.add(term)
        if term.op == "apply" and term.args[0].op == "fn":
            self._value(inside(*term.args)[0])
        elif term.op in ("add", "mul", "monomial"):
            for arg in term.args:
                self._value(arg)
        elif term.op == "power" and is_expanded(term):
            self._value(term.args[0])
        elif not is_number(term.sort) or self._is_new_unknown(term):
            if name := _AXIOMS.get(term.op):
                self.axioms.append((axioms.AXIOMS[name](*term.args), name, term.args))

    def _is_new_unknown(self, term: Term) -> bool:
        for factors in polynomial(term):
            if factors and factors[0] not in self._numbers:
                self._numbers[factors[0]] = len(self.unknowns)
                self.unknowns.append(term)
                return True
        return False


def is_expanded(power: Term) -> bool:
    """Whether the kernel multiplies a power out."""
    exponent = constant(polynomial(power.args[1]))
    return exponent is not None and exponent.q == 1 and 0 <= exponent <= LARGEST_POWER
