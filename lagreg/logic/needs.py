"""Side conditions: formulas in which `need` marks the parts to be shown, and the rest says where."""

from collections.abc import Hashable
from functools import cache

from lagreg.logic.binders import (
    expansion,
    mapped,
)
from lagreg.logic.terms import TRUE, Term, subterms

# To the solver these are unknown truth values, as is the domain of a name.
PROPERTIES = ("finite", "continuous", "integrable", "has_sup")


def kind_of(formula: Term) -> Hashable | None:
    if formula.op == "call" and formula.data.is_domain:
        return formula.data
    return formula.op if formula.op in PROPERTIES else None


@cache
def has_needs(formula: Term) -> bool:
    if formula.op in ("and", "or", "forall"):
        return any(map(has_needs, formula.args))
    return formula.op == "need" or kind_of(formula) is not None


@cache
def kinds_in(formula: Term) -> frozenset[Hashable]:
    return frozenset(map(kind_of, subterms(formula, under_binders=True)))


@cache
def told_of(formula: Term, kind: Hashable | None) -> Term:
    """What a side condition that holds says of one kind of property, or with None, of numbers."""
    if not has_needs(formula):
        return formula
    if formula.op in ("and", "or", "forall"):
        return mapped(formula, lambda part: told_of(part, kind))
    part = formula.args[0] if formula.op == "need" else formula
    if kind_of(part) == kind:
        return part
    return told_of(expansion(part), kind) if part.op == "call" and kind_of(part) and kind else TRUE


@cache
def bare(formula: Term) -> Term:
    """The side condition without its marks."""
    if formula.op in ("and", "or", "forall") and has_needs(formula):
        return mapped(formula, bare)
    return bare(formula.args[0]) if formula.op == "need" else formula


@cache
def unmarked(formula: Term) -> Term:
    """The side condition as a plain formula, with the domain of each name written out."""
    if formula.op in ("and", "or", "forall"):
        return mapped(formula, unmarked)
    if formula.op == "need":
        return unmarked(formula.args[0])
    return unmarked(expansion(formula)) if formula.op == "call" and kind_of(formula) else formula
