"""Side conditions: that a term is defined, that a recursion ends, that an integrand is bounded."""

from collections.abc import Callable
from functools import cache

from lagreg.audit.logic.algebra import at_most, below, both, implies, negation
from lagreg.audit.logic.binders import domain, for_all, opened, signatures, unfolded
from lagreg.audit.logic.scalars import in_domain
from lagreg.audit.logic.signs import POSITIVE, sign
from lagreg.audit.logic.terms import BINDERS, FALSE, TRUE, ZERO, Signature, Term, subterms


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


def terminates(signature: Signature) -> Term:
    """Each recursive call lowers the first argument and keeps it nonnegative."""

    def descends(term: Term) -> Term:
        if term.op != "call" or term.data is not signature:
            return TRUE
        return both(at_most(ZERO, term.args[0]), below(term.args[0], signature.parameters[0]))

    return wherever_used(signature.expansion, descends, under_binders=True)


@cache
def _abbreviations(term: Term) -> frozenset[Signature]:
    own = frozenset(name for name in signatures(term) if name.is_abbreviation)
    return own.union(*(_abbreviations(name.expansion) for name in own))


@cache
def _has_continuum(term: Term) -> bool:
    if term.op == "call" and term.data.is_abbreviation and _has_continuum(term.data.expansion):
        return True
    return term.op in ("uniform", "integral") or any(map(_has_continuum, term.args))


@cache
def integrable(term: Term) -> Term:
    """A condition under which each integrand over an interval or a uniform law in `term` is bounded.

    Their ranges are compact, so it is enough that what is inverted, or put under a logarithm or a
    power, either takes finitely many values or is continuous and inside the domain on the whole range.
    """
    return _bounded(unfolded(term, _abbreviations(term)), frozenset()) if _has_continuum(term) else TRUE


def _bounded(term: Term, moving: frozenset[Term]) -> Term:
    moves = not term.free.isdisjoint(moving)
    if not moves and not _has_continuum(term):
        return TRUE
    if moves and term.op in ("call", "sup", "special"):
        return FALSE
    inner = [_bounded(arg, moving) for arg in term.unscoped]
    if term.op == "if" and term.args[0].free.isdisjoint(moving):
        inner[1:] = implies(term.args[0], inner[1]), implies(negation(term.args[0]), inner[2])
    if term.op in BINDERS:
        variables, scoped = opened(term)
        spread = term.op == "integral" or (term.op in ("mean", "bind") and _has_continuum(term.args[1]))
        follows = term.op in ("derivative", "mean", "bind") and _moves_point(term.args[1], moving)
        now = moving.union(variables) if spread or follows else moving
        body = both(*(_bounded(arg, now) for arg in scoped))
        inner.append(for_all(variables, implies(domain(term, variables[0]), body)))
    if term.op in ("inverse", "log", "power") and any(_varies(arg, moving) for arg in term.args):
        inner.append(FALSE if _jumps(term.args[0], moving) else own_domain(term))
    return both(*inner)


def _moves_point(source: Term, moving: frozenset[Term]) -> bool:
    """Whether the values drawn from `source`, and not only their probabilities, depend on `moving`."""
    if source.sort[0] != "law" or source.op in ("point", "call"):
        return not source.free.isdisjoint(moving)
    return source.op != "bernoulli" and any(
        _moves_point(a, moving) for a in source.args if a.sort[0] == "law"
    )


def _varies(term: Term, moving: frozenset[Term]) -> bool:
    """False if `moving` only chooses between branches, so that the term takes finitely many values."""
    if term.free.isdisjoint(moving):
        return False
    return term in moving or any(_varies(arg, moving) for arg in term.args[term.op == "if" :])


def _jumps(term: Term, moving: frozenset[Term]) -> bool:
    steps = (part for part in subterms(term, under_binders=True) if part.op in ("if", "floor", "largest"))
    return any(not step.args[0].free.isdisjoint(moving) for step in steps)
