"""When the means and integrals in a term exist.

A law is *tame* if it has finitely many outcomes, and a function if it is continuous. A statement
presumes this of the variables on which its means depend, as the fact `tame(variable)`.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from lagreg.audit.logic.algebra import both, implies, negation
from lagreg.audit.logic.binders import (
    apply,
    domain,
    for_all,
    opened,
    signatures,
    substitute,
    temporaries,
    unfolded,
)
from lagreg.audit.logic.conditions import own_domain
from lagreg.audit.logic.terms import BINDERS, BOOLEAN, INTEGER, TRUE, Signature, Sort, Term, node, subterms

_Moving = frozenset[Term]  # the variables that run over a continuum
_SMOOTH = {"number", "variable", "pi", "add", "mul", "monomial", "inverse", "exp", "log", "derivative"}


def tame(term: Term) -> Term:
    """An opaque fact: it is presumed of a variable, or follows from `tame_if`."""
    return node("tame", (term,), BOOLEAN)


def mentions_tame(condition: Term) -> bool:
    return any(part.op == "tame" for part in subterms(condition, under_binders=True))


@cache
def tame_if(value: Term) -> Term:
    """A condition under which a law or a function is tame. It is `tame(value)` if its shape gives none."""
    if value.op == "variable":
        return tame(value)
    if value.sort[0] == "law":
        return tame(value) if _has_continuum(value) else _tame_laws(value)
    points = temporaries(value.sort[1:])
    body = apply(unfolded(value, _abbreviations(value)), *points)
    moving = frozenset(x for x in points if x.sort != INTEGER)
    if _jumps(body, moving):
        return tame(value)
    return both(_tame_laws(body), for_all(points, _bounded(body, moving)))


def for_tame(formula: Term) -> Term:
    """The formula, with each outermost quantifier that needs it restricted to tame values."""
    if formula.op == "and":
        return both(*map(for_tame, formula.args))
    if formula.op == "forall" and can_be_wild(formula.data[0].sort):
        (x,), (body,) = opened(formula)
        if x in presumed(body):
            return for_all([x], implies(tame(x), body))
    return formula


def can_be_wild(sort: Sort) -> bool:
    """A number or a table is bounded on every bounded range; a law or another function may not be."""
    return sort[0] == "law" or (sort[0] == "function" and set(sort[1:]) != {INTEGER})


@cache
def presumed(*terms: Term) -> tuple[Term, ...]:
    """The free variables that must be tame for the means and integrals in `terms` to exist."""
    found = (
        part.args[0]
        for term in terms
        if any(can_be_wild(x.sort) for x in term.free)
        for part in subterms(integrable(term), under_binders=True)
        if part.op == "tame" and part.args[0] in term.free
    )
    return tuple(dict.fromkeys(found))


def admissible(statement: Sequence[Term], values: Mapping[Term, Term]) -> Term:
    """The condition for putting `values` into a statement: what it presumes must hold of them."""
    chosen = [values.get(x, x) for x in presumed(*statement)]
    if all(value.op == "variable" for value in chosen):
        return both(*map(tame, chosen))
    return both(*(integrable(substitute(part, values)) for part in statement))


@cache
def integrable(term: Term) -> Term:
    """A condition under which each integrand over an interval or a uniform law in `term` is bounded.

    Their ranges are compact, so it is enough that what is inverted, or put under a logarithm or a
    power, either takes finitely many values or is continuous and inside the domain on the whole range.
    """
    bounded = _bounded(unfolded(term, _abbreviations(term)), frozenset()) if _has_continuum(term) else TRUE
    return both(_tame_laws(term), bounded)


def _tame_laws(term: Term) -> Term:
    parts = subterms(term, under_binders=True)
    return both(*(tame(x) for x in parts if x.op == "variable" and x.sort[0] == "law"))


@cache
def _abbreviations(term: Term) -> frozenset[Signature]:
    own = frozenset(name for name in signatures(term) if name.is_abbreviation)
    return own.union(*(_abbreviations(name.expansion) for name in own))


@cache
def _has_continuum(term: Term) -> bool:
    if term.op == "call" and term.data.is_abbreviation and _has_continuum(term.data.expansion):
        return True
    return term.op in ("uniform", "integral") or any(map(_has_continuum, term.args))


def _bounded(term: Term, moving: _Moving) -> Term:
    moves = not term.free.isdisjoint(moving)
    if not moves and not _has_continuum(term):
        return TRUE
    inner = [_bounded(arg, moving) for arg in term.unscoped]
    if moves and (term.op in ("call", "sup", "special") or _may_kink(term)):
        inner.append(tame(term))
    if term.op == "apply" and any(x.sort != INTEGER and not x.free.isdisjoint(moving) for x in term.args[1:]):
        inner.append(tame(term.args[0]))
    if term.op == "if" and term.args[0].free.isdisjoint(moving):
        inner[1:] = implies(term.args[0], inner[1]), implies(negation(term.args[0]), inner[2])
    if term.op in BINDERS:
        variables, scoped = opened(term)
        now = moving.union(variables) if _sets_moving(term, moving) else moving
        # A range that jumps is not closed, so that a pole may lie at its edge.
        closed = not any(_jumps(arg, moving) for arg in term.unscoped)
        body = both(*(_bounded(arg, now) for arg in scoped))
        inner.append(for_all(variables, implies(domain(term, variables[0]) if closed else TRUE, body)))
    if term.op in ("inverse", "log", "power") and any(_varies(arg, moving) for arg in term.args):
        inner.append(tame(term) if _jumps(term, moving) else own_domain(term))
    return both(*inner)


def _may_kink(term: Term) -> bool:
    parts = subterms(*term.scoped, under_binders=True)
    return term.op == "derivative" and any(part.op not in _SMOOTH for part in parts)


def _sets_moving(binder: Term, moving: _Moving) -> bool:
    """Whether the binder's own variable runs over a continuum."""
    if binder.op in ("mean", "bind"):
        return _has_continuum(binder.args[1]) or _moves_point(binder.args[1], moving)
    return binder.op == "integral" or (binder.op == "derivative" and not binder.free.isdisjoint(moving))


def _moves_point(law: Term, moving: _Moving) -> bool:
    """Whether the values drawn from `law`, and not only their probabilities, depend on `moving`."""
    if law.op in ("point", "call"):
        return not law.free.isdisjoint(moving)
    return any(_moves_point(arg, moving) for arg in law.args if arg.sort[0] == "law")


def _varies(term: Term, moving: _Moving) -> bool:
    """False if `moving` only chooses between branches, so that the term takes finitely many values."""
    if term.free.isdisjoint(moving):
        return False
    if term.op == "fn" or _sets_moving(term, moving):  # a choice at each of infinitely many points
        return True
    return term in moving or any(_varies(arg, moving) for arg in term.args[term.op == "if" :])


@cache
def _jumps(term: Term, moving: _Moving) -> bool:
    """False only if the term is continuous in `moving`; for a law, also in its own draws."""
    if term.free.isdisjoint(moving) and term.sort[0] != "law":
        return False
    if term.op in ("if", "floor", "largest") and not term.args[0].free.isdisjoint(moving):
        return True
    inner = moving.union(term.data) if _sets_moving(term, moving) else moving
    return any(_jumps(arg, inner) for arg in term.scoped) or any(_jumps(arg, moving) for arg in term.unscoped)
