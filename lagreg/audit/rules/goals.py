"""From a statement to the context in which it is proved."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import sympy

from lagreg.audit import language
from lagreg.audit.logic.integrability import can_be_wild, for_tame, presumed, tame
from lagreg.audit.logic.terms import BOOLEAN, TRUE, Term, subterms
from lagreg.audit.reading import definedness, read
from lagreg.audit.rules.context import Context

if TYPE_CHECKING:
    from lagreg.audit.claims import Claim


def statement_of(claim: Claim) -> list[Term]:
    """The hypotheses, and then the conclusion."""
    return [*(term for _, term in claim.hypotheses), claim.conclusion]


def introduced(empty: Context, claim: Claim) -> Context:
    """The context in which to prove a claim, which may presume its means and must be shown defined."""
    statement = statement_of(claim)
    # A variable that an equation may tie to a particular value is no general one.
    equations = (part for part in subterms(*statement, under_binders=True) if part.op == "eq")
    tied = {x for part in equations if can_be_wild(part.args[0].sort) for x in part.free}
    granted = [*statement[:-1], *(tame(x) for x in presumed(*statement) if x not in tied)]
    context, goal = entered(empty.child(TRUE, granted), claim.statement)
    context.proviso = definedness(goal)
    return context


def entered(context: Context, statement: Any) -> tuple[Context, sympy.Basic]:
    """Fixes the leading quantifiers of `statement` and assumes its premises; what is left is the goal."""
    statement = language.expression(statement)
    if isinstance(statement, language.ForAll):
        bound, condition, body = statement.args
        inner = context.child(TRUE)
        fixed = [inner.fresh(symbol) for symbol in (bound if isinstance(bound, sympy.Tuple) else [bound])]
        return entered(inner.child(TRUE, (), fixed), language.Implies(condition, body))
    if isinstance(statement, language.Implies | sympy.Implies):
        return entered(context.child(TRUE, [read(statement.args[0], BOOLEAN)]), statement.args[1])
    return context.child(read(statement, BOOLEAN)), statement


def entered_tame(context: Context, statement: Any) -> Context:
    """The context in which to prove `for_tame` of a statement."""
    if context.outline:
        context.outline.is_complete = False
    if not isinstance(statement, language.ForAll) or not isinstance(statement.args[0], sympy.Symbol):
        return context.child(for_tame(context.read(statement, BOOLEAN)))
    inner = entered(context, statement)[0]
    inner.add(tame(read(statement.args[0])))
    return inner
