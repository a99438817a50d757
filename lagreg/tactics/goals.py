"""From a statement to the context in which it is proved."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import sympy

from lagreg.logic.algebra import both, implies
from lagreg.logic.binders import for_all
from lagreg.logic.terms import BOOLEAN, TRUE, Term
from lagreg.statements import forms
from lagreg.statements.definedness import defined, ranges
from lagreg.statements.reading import free_variables, read
from lagreg.tactics.context import Context, ProofError

if TYPE_CHECKING:
    from lagreg.claims.record import Claim


@cache
def proviso(claim: Claim) -> Term:
    """That a claim is defined wherever its hypotheses and its leading premises hold."""

    def under_premises(statement: sympy.Basic, so_far: Term) -> Term:
        if isinstance(statement, forms.ForAll):
            bound, condition, body = statement.args
            variables = [read(x) for x in (bound if isinstance(bound, sympy.Tuple) else [bound])]
            return for_all(variables, under_premises(forms.Implies(condition, body), so_far))
        if isinstance(statement, forms.Implies | sympy.Implies):
            premise, conclusion = statement.args
            return implies(read(premise), under_premises(conclusion, both(so_far, _each_defined(premise))))
        return both(so_far, _each_defined(statement))

    hypotheses = both(*(_each_defined(written) for written, _ in claim.hypotheses))
    if claim.is_cited:  # it is not known to hold until it is known to be defined
        return both(hypotheses, defined(claim.statement))
    return under_premises(claim.statement, hypotheses)


def _conjuncts(written: sympy.Basic) -> list[sympy.Basic]:
    if isinstance(written, forms.And | sympy.And):
        return [part for conjunct in written.args for part in _conjuncts(conjunct)]
    return [written]


def _each_defined(true: sympy.Basic) -> Term:
    return both(*map(defined, _conjuncts(true)))


def check_proof(claim: Claim, withheld: Claim | None = None) -> None:
    """Raises `ProofError` unless the statement follows by the claim's rules, and is defined."""
    given = [written for written, _ in claim.hypotheses]
    root = Context(TRUE, withheld=withheld).child(TRUE, [term for _, term in claim.hypotheses])
    context, (*premises, goal) = entered(root, claim.statement)
    variables = [*free_variables(sympy.Tuple(*given, claim.statement)), *context.fixed]
    if twice := [x for x in context.fixed if variables.count(x) > 1]:
        raise ProofError(f"{twice[0].data} is already in use here; choose another variable")
    context.reserved = frozenset(variables)
    context.close(claim.rules)
    context.add(context.goal)
    _check_ranges([*given, *premises])
    context.require_routine(both(*map(_each_defined, [*given, *premises, goal])), "definedness")


def _check_ranges(assumptions: list[sympy.Basic]) -> None:
    """An integral with its limits reversed is 0 to the rules, which must not show that they are in order."""
    parts = [part for written in assumptions for part in _conjuncts(written)]
    demands = {part: ranges(defined(part)) for part in parts}
    plain = Context(TRUE).child(TRUE, [read(part) for part in parts if demands[part] is TRUE])
    plain.require_routine(both(*demands.values()), "definedness")


def entered(context: Context, statement: Any) -> tuple[Context, list[sympy.Basic]]:
    """Fixes the leading quantifiers of `statement` and assumes its premises. Lists those, and the goal."""
    statement = forms.expression(statement)
    if isinstance(statement, forms.ForAll):
        bound, condition, body = statement.args
        inner = context.child(TRUE)
        fixed = [inner.fresh(symbol) for symbol in (bound if isinstance(bound, sympy.Tuple) else [bound])]
        return entered(inner.child(TRUE, (), fixed), forms.Implies(condition, body))
    if isinstance(statement, forms.Implies | sympy.Implies):
        premise, conclusion = statement.args
        inner, rest = entered(context.child(TRUE, [read(premise, BOOLEAN)]), conclusion)
        return inner, [premise, *rest]
    return context.child(read(statement, BOOLEAN)), [statement]
