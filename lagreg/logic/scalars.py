"""Terms as the scalar expressions that the prover reads."""

import sympy

from lagreg.logic.algebra import at_most, below, both, either, equal, negation
from lagreg.logic.terms import BOOLEAN, INTEGER, TRUE, ZERO, Term, is_number

_OPERATIONS = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "power": sympy.Pow,
    "exp": sympy.exp,
    "log": sympy.log,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "le": sympy.Le,
    "eq": sympy.Eq,
}
_CONNECTIVES = {"and": sympy.And, "or": sympy.Or}
_SCALAR = {*_OPERATIONS, *_CONNECTIVES, "not", "number", "pi", "monomial", "inverse"}


def scalar_parts(term: Term) -> list[Term]:
    """The term's scalar nodes, down to and including its unknowns."""
    inner = term.args if term.op in _SCALAR else ()
    return list(dict.fromkeys([term, *(part for arg in inner for part in scalar_parts(arg))]))


def unknowns(term: Term) -> list[Term]:
    return [part for part in scalar_parts(term) if part.op not in _SCALAR]


def is_scalar(formula: Term) -> bool:
    return all(is_number(part.sort) for part in unknowns(formula))


def in_domain(term: Term) -> Term:
    """The condition under which the term's own operation is defined."""
    if term.op == "inverse":
        return negation(equal(term.args[0], ZERO))
    if term.op == "log":
        return below(ZERO, term.args[0])
    if term.op == "power":
        base, exponent = term.args
        if exponent.sort == INTEGER:
            return either(negation(equal(base, ZERO)), at_most(ZERO, exponent))
        return either(below(ZERO, base), both(equal(base, ZERO), below(ZERO, exponent)))
    return TRUE


class Scalars:
    """Writes terms in SymPy, unevaluated, with a symbol for each part that is not scalar arithmetic."""

    def __init__(self) -> None:
        self.unknowns: dict[Term, sympy.Symbol] = {}

    def expression(self, term: Term) -> sympy.Basic:
        if term.op not in _SCALAR:
            assert term.sort != BOOLEAN
            return self.unknowns.setdefault(term, sympy.Symbol(f"x{len(self.unknowns)}", real=True))
        if term.op == "not":
            return self._denial(term.args[0])
        args = [self.expression(arg) for arg in term.args]
        match term.op:
            case "number":
                return sympy.Rational(term.data.numerator, term.data.denominator)
            case "pi":
                return sympy.pi
            case "monomial" | "inverse":
                return sympy.Pow(args[0], term.data or -1, evaluate=False)
            case "and" | "or" if not args:  # the prover takes no bare truth value
                return (sympy.Le if term.op == "and" else sympy.Lt)(0, 0, evaluate=False)
            case "and" | "or":
                return _CONNECTIVES[term.op]._from_args(args)
        return _OPERATIONS[term.op](*args, evaluate=False)

    def _denial(self, formula: Term) -> sympy.Basic:
        if formula.op in _CONNECTIVES:
            return self.expression((either if formula.op == "and" else both)(*map(negation, formula.args)))
        kind = sympy.Gt if formula.op == "le" else sympy.Ne
        return kind(*map(self.expression, formula.args), evaluate=False)
