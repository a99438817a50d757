"""The prover as a tactic. Whatever is not scalar arithmetic is an unknown real number."""

from collections.abc import Sequence
from functools import cache

import sympy as sp

from lagreg.arithmetic.errors import InputError
from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import And, Implies, Not
from lagreg.kernel.terms import INTEGER, Term, node
from lagreg.logic.facts import Fact, follows, proved
from lagreg.prover import decide

MAX_UNKNOWNS = 12
_OPERATIONS = {"add": sp.Add, "mul": sp.Mul, "power": sp.Pow, "exp": sp.exp, "log": sp.log, "abs": sp.Abs}
_OPERATIONS |= {"min": sp.Min, "max": sp.Max, "le": sp.Le, "eq": sp.Eq}


def _written(term: Term, unknowns: dict[Term, sp.Symbol]) -> sp.Basic:
    match term.op, term.args:
        case "number", _:
            return sp.Rational(term.data.numerator, term.data.denominator)
        case "pi", _:
            return sp.pi
        case "monomial" | "inverse", (x,):
            return sp.Pow(_written(x, unknowns), -1 if term.data is None else term.data, evaluate=False)
        case "and" | "or", ():
            return (sp.Le if term.op == "and" else sp.Lt)(0, 0, evaluate=False)
        case "and" | "or", parts:
            return (sp.And if term.op == "and" else sp.Or)._from_args([_written(p, unknowns) for p in parts])
        case "not", (inner,) if inner.op == "not":
            return _written(inner.args[0], unknowns)
        case "not", (inner,) if inner.op in ("and", "or"):
            return _written(node("or" if inner.op == "and" else "and", *map(Not, inner.args)), unknowns)
        case "not", (inner,):
            sides = [_written(side, unknowns) for side in inner.args]
            return (sp.Gt if inner.op == "le" else sp.Ne)(*sides, evaluate=False)
        case op, args if op in _OPERATIONS:
            return _OPERATIONS[op](*(_written(arg, unknowns) for arg in args), evaluate=False)
    return unknowns.setdefault(term, sp.Symbol(f"x{len(unknowns)}", real=True))


@cache
def _proves(goal: Term, *hypotheses: Term) -> bool:
    unknowns: dict[Term, sp.Symbol] = {}
    claim, *assumptions = (_written(formula, unknowns) for formula in (goal, *hypotheses))
    try:
        return len(unknowns) <= MAX_UNKNOWNS and bool(decide.implies(claim, assumptions))
    except InputError:  # beyond the limits of size
        return False


def proof(goal: Term, facts: Sequence[Fact]) -> Fact | None:
    """The goal, from facts whose operations are all inside their domains."""
    formulas = [fact.formula for fact in facts]
    if not _proves(goal, *formulas):
        return None
    return follows(goal, proved(kernel.oracle("prover", Implies(And(*formulas), goal))), *facts)


def counterexample(hypotheses: Sequence[Term], goal: Term) -> dict[Term, sp.Expr] | None:
    """Values of the variables that the prover offers against a scalar statement. They are only a lead."""
    unknowns: dict[Term, sp.Symbol] = {}
    claim, *assumptions = (_written(formula, unknowns) for formula in (goal, *hypotheses))
    if any(term.op != "variable" for term in unknowns):
        return None
    point = decide.prove(claim, assumptions).counterexample
    if point is None:
        return None
    values = {x: point.get(symbol.name, sp.S.Zero) for x, symbol in unknowns.items()}
    return {x: sp.floor(value) if x.sort == INTEGER else value for x, value in values.items()}
