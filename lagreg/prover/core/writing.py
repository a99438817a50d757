"""Quotients and constraints as the kernel's terms."""

from fractions import Fraction
from functools import lru_cache

from flint import fmpq

from lagreg.kernel.notation import FALSE, ONE, TRUE, ZERO, Eq, If, Not
from lagreg.kernel.terms import REAL, Term, node, number, variable
from lagreg.logic.exponentials import raised
from lagreg.prover.core.quotients import Atom, Quotient, factors, product
from lagreg.prover.core.regions import Constraint, Signs


def numeral(value: fmpq) -> Term:
    return number(Fraction(int(value.p), int(value.q)))


def _joined(op: str, parts: list[Term]) -> Term:
    return parts[0] if len(parts) == 1 else node(op, *parts)


@lru_cache(maxsize=20_000)
def flat(quotient: Quotient) -> Quotient:
    """A polynomial of the same value, with an atom "inverse" for each factor of the denominator."""
    if quotient.bottom.is_one():
        return quotient
    scale, powers = factors(quotient.denominator)
    return quotient.numerator / scale * product(Atom.of("inverse", factor).term ** k for factor, k in powers)


@lru_cache(maxsize=20_000)
def _of_atom(atom: Atom) -> Term:
    if not atom.argument:
        return variable(atom.label, REAL) if atom.kind == "variable" else node("pi")
    inner = written(atom.argument)
    if atom.kind == "root":
        return node("power", inner, number(Fraction(1, atom.label)))
    return If(ZERO < inner, ONE, ZERO) if atom.kind == "step" else node(atom.kind, inner)


@lru_cache(maxsize=20_000)
def written(quotient: Quotient) -> Term:
    summands = []
    for coefficient, powers in flat(quotient).monomials:
        parts = [raised(_of_atom(atom), k) for atom, k in powers]
        summands.append(
            _joined("mul", parts if parts and coefficient == 1 else [numeral(coefficient), *parts])
        )
    return _joined("add", summands or [ZERO])


def relation(term: Term, signs: Signs) -> Term:
    """That a term has one of some signs."""
    match sorted(signs):
        case [0]:
            return Eq(term, ZERO)
        case [-1, 1]:
            return Not(Eq(term, ZERO))
        case [-1] | [1]:
            return ZERO < term if 1 in signs else term < ZERO
        case [_, _]:
            return ZERO <= term if 1 in signs else term <= ZERO
    return TRUE if signs else FALSE


@lru_cache(maxsize=20_000)
def stated(constraint: Constraint) -> Term:
    return relation(written(constraint[0]), constraint[1])
