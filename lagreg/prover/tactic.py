"""The prover as a tactic. Whatever is not scalar arithmetic is an unknown real number."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import sympy as sp

from lagreg.kernel import theorems as kernel
from lagreg.kernel.notation import And, Implies, Not
from lagreg.kernel.sameness import code
from lagreg.kernel.terms import INTEGER, REAL, Term, variable
from lagreg.logic.facts import Fact, follows, labelled, proved
from lagreg.prover.attempts import Attempt, NoProof, Plan
from lagreg.prover.core.statements import Statement, generalised

MAX_UNKNOWNS = 12
SCALAR = {"number", "pi", "add", "mul", "monomial", "inverse", "power", "exp", "log", "abs", "min", "max"}
SCALAR |= {"le", "eq", "not", "and", "or"}


def _statement(goal: Term, hypotheses: Sequence[Term]) -> tuple[Statement, list[Term]]:
    """The statement in variables, and the unknowns that they stand for."""
    unknowns: dict[Term, Term] = {}

    def variable_for(term: Term) -> Term | None:
        return None if term.op in SCALAR else unknowns.setdefault(term, variable(f"x{len(unknowns)}", REAL))

    claim, *assumptions = generalised([goal, *hypotheses], variable_for)
    return Statement(tuple(unknowns.values()), claim, tuple(assumptions)), list(unknowns)


@cache
def _plan(statement: Statement, share: float) -> Plan | None:
    attempt = Attempt()
    try:
        return attempt.plan(statement, share)
    except NoProof:
        return None
    finally:
        attempt.workspace.rest()


def proof(goal: Term, facts: Sequence[Fact], share: float = 1) -> Fact | None:
    """The goal, from those of the facts that are shown to be defined. It rests only on those that it uses."""
    formulas = [fact.formula for fact in facts]
    statement, unknowns = _statement(goal, formulas)
    if len(unknowns) > MAX_UNKNOWNS or (plan := _plan(statement, share)) is None:
        return None

    def prove() -> Fact:
        if (theorem := plan.replay(unknowns)) is None:
            return follows(goal, proved(kernel.oracle("prover", Implies(And(*formulas), goal))), *facts)
        by_code = {code(Not(fact.formula)): fact for fact in reversed(facts)}
        marked = labelled(proved(theorem), "prover", "", statement.variables, tuple(unknowns))
        return follows(goal, marked, *(by_code[code(part)] for part in theorem.conclusion.args[:-1]))

    return Fact(goal, prove)


def counterexample(hypotheses: Sequence[Term], goal: Term) -> dict[Term, sp.Expr] | None:
    """Values of the variables that the prover offers against a scalar statement. They are only a lead."""
    statement, unknowns = _statement(goal, hypotheses)
    if any(term.op != "variable" for term in unknowns):
        return None
    named = dict(zip(statement.variables, unknowns, strict=True))
    kinds = {x: {"integer": True} for x, unknown in named.items() if unknown.sort == INTEGER}
    found = Attempt().either(replace(statement, kinds=kinds))
    return {named[x]: value for x, value in found.items()} if isinstance(found, Mapping) else None
