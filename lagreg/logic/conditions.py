"""Side conditions: that an operation is defined, that a term is smooth, and that a recursion ends."""

from collections.abc import Callable
from functools import cache

from lagreg.logic.algebra import at_most, below, both, implies, negation
from lagreg.logic.binders import at, domain, for_all, opened, signatures
from lagreg.logic.scalars import in_domain
from lagreg.logic.signs import POSITIVE, sign
from lagreg.logic.terms import BINDERS, FALSE, TRUE, ZERO, Signature, Term

_SMOOTH = {"variable", "add", "mul", "monomial", "inverse", "exp", "log", "power"}


def wherever_used(term: Term, demand: Callable[[Term], Term]) -> Term:
    """`demand` of every subterm, each under the branch conditions and ranges that lead to it."""

    @cache
    def visit(part: Term) -> Term:
        inner = [visit(arg) for arg in part.unscoped]
        if part.op == "if":
            inner[1:] = implies(part.args[0], inner[1]), implies(negation(part.args[0]), inner[2])
        if part.op in BINDERS:
            variables, scoped = opened(part)
            inner.append(for_all(variables, implies(domain(part, variables[0]), both(*map(visit, scoped)))))
        return both(demand(part), *inner)

    return visit(term)


def own_domain(term: Term) -> Term:
    return TRUE if term.args and sign(term.args[0]) == POSITIVE else in_domain(term)


def differentiand(derivative: Term) -> tuple[Term, Term, int]:
    """The variable, the term that is differentiated in it, and how often."""
    (x,), (body,) = opened(derivative)
    order = 1
    while body.op == "derivative" and body.args[1] is x and x not in body.args[0].free:
        body, order = at(body, x)[0], order + 1
    return x, body, order


def smooth(term: Term, x: Term) -> Term:
    """An open condition on x under which the term is infinitely differentiable in it."""

    def demand(part: Term) -> Term:
        if x not in part.free:
            return TRUE
        if part.op == "power" and sign(part.args[0]) != POSITIVE:
            return below(ZERO, part.args[0])
        steady = part.args[:1] if part.op == "if" else part.unscoped if part.op == "sum" else None
        is_wave = part.op == "special" and part.data.__name__ in ("sin", "cos")
        if part.op in _SMOOTH or is_wave or (steady and all(x not in arg.free for arg in steady)):
            return own_domain(part)
        return FALSE

    return wherever_used(term, demand)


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

    return wherever_used(signature.expansion, descends)
