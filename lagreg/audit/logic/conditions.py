"""Side conditions: that a term is defined, and that a recursion ends."""

from collections.abc import Callable
from functools import cache

from lagreg.audit.logic.algebra import at_most, below, both, implies, negation
from lagreg.audit.logic.binders import domain, for_all, opened, signatures
from lagreg.audit.logic.scalars import in_domain
from lagreg.audit.logic.signs import POSITIVE, sign
from lagreg.audit.logic.terms import BINDERS, FALSE, TRUE, ZERO, Signature, Term


def wherever_used(term: Term, demand: Callable[[Term], Term], under_binders: bool) -> Term:
    """`demand` of every subterm, each under the branch conditions and ranges that lead to it."""

    @cache
    def visit(part: Term) -> Term:
        inner = [visit(arg) for arg in part.unscoped]
        if part.op == "if":
            inner[1:] = implies(part.args[0], inner[1]), implies(negation(part.args[0]), inner[2])
        if part.op in BINDERS and under_binders:
            variables, scoped = opened(part)
            inner.append(for_all(variables, implies(domain(part, variables[0]), both(*map(visit, scoped)))))
        return both(demand(part), *inner)

    return visit(term)


def own_domain(term: Term) -> Term:
    return TRUE if term.args and sign(term.args[0]) == POSITIVE else in_domain(term)


def defined(term: Term) -> Term:
    """No division by zero, and no logarithm or power outside its domain, outside binders."""
    return wherever_used(term, own_domain, under_binders=False)


def _reached(term: Term) -> set[Signature]:
    """The named terms that occur in `term`, in their bodies, and so on."""
    found = list(signatures(term))
    for name in found:
        found += signatures(name.body).difference(found) if name.body else ()
    return set(found)


def terminates(signature: Signature) -> Term:
    """Each recursive call lowers the first argument and keeps it nonnegative, and none is indirect."""

    def descends(term: Term) -> Term:
        if term.op != "call" or term.data.body is None:
            return TRUE
        if term.data is not signature:
            return FALSE if signature in _reached(term.data.body) else TRUE
        return both(at_most(ZERO, term.args[0]), below(term.args[0], signature.parameters[0]))

    return wherever_used(signature.expansion, descends, under_binders=True)
