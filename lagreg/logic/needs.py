"""Side conditions: formulas in which `need` marks the parts to be shown, and the rest says where."""

from collections.abc import Hashable
from functools import cache

from lagreg.kernel.notation import TRUE
from lagreg.kernel.terms import Term, subterms
from lagreg.logic.facts import TRUTH, Fact, assumed, follows, for_each, supposing
from lagreg.logic.names import Name, names_in
from lagreg.logic.normal import expanding, expansion, mapped, reached, specialised, unfolded
from lagreg.logic.totals import variables_of

# To the solver these are unknown truth values, as is the domain of a name.
PROPERTIES = ("finite", "continuous", "integrable", "measurable", "smooth", "has_sup")
_JOINTS = ("and", "or", "forall")


def kind_of(formula: Term) -> Hashable | None:
    if formula.op == "call" and formula.data.is_domain:
        return formula.data
    return formula.op if formula.op in PROPERTIES else None


@cache
def has_needs(formula: Term) -> bool:
    if formula.op in _JOINTS:
        return any(map(has_needs, formula.args))
    return formula.op == "need" or kind_of(formula) is not None


@cache
def kinds_in(formula: Term) -> frozenset[Hashable]:
    return frozenset(map(kind_of, subterms(formula)))


@cache
def told_of(formula: Term, kind: Hashable | None) -> Term:
    """What a side condition that holds says of one kind of property, or with None, of numbers."""
    if not has_needs(formula):
        return formula
    if formula.op in _JOINTS:
        return mapped(formula, lambda part: told_of(part, kind))
    part = formula.args[0] if formula.op == "need" else formula
    if kind_of(part) == kind:
        return part
    return told_of(expansion(part), kind) if part.op == "call" and kind_of(part) and kind else TRUE


def telling(known: Fact, kind: Hashable | None) -> Fact:
    """The same as a fact."""
    formula, goal = known.formula, told_of(known.formula, kind)
    part = formula.args[0] if formula.op == "need" else formula

    def prove() -> Fact:
        if formula.op == "and":
            return follows(goal, *(telling(follows(each, known), kind) for each in formula.args))
        if formula.op == "or":
            return follows(
                goal, known, *(supposing(each, telling(assumed(each), kind)) for each in formula.args)
            )
        if formula.op == "forall":
            (x,) = variables_of(formula)
            return reached(goal, for_each([x], telling(specialised(known, x), kind)))
        return telling(follows(expansion(part), known, expanding(part)), kind)

    return TRUTH if goal is TRUE else Fact(goal, (lambda: known) if goal in (formula, part) else prove)


@cache
def _is_marked(formula: Term) -> bool:
    return formula.op == "need" or (formula.op in (*_JOINTS, "not") and any(map(_is_marked, formula.args)))


@cache
def bare(formula: Term) -> Term:
    """The side condition without its marks."""
    if formula.op in (*_JOINTS, "not") and _is_marked(formula):
        return mapped(formula, bare)
    return bare(formula.args[0]) if formula.op == "need" else formula


@cache
def domains_in(formula: Term) -> frozenset[Name]:
    own = frozenset(name for name in names_in(formula) if name.is_domain)
    return own.union(*(domains_in(name.body) for name in own))


def unmarked(formula: Term) -> Term:
    """The side condition as a plain formula, with the domain of each name written out."""
    return bare(unfolded(formula, domains_in(formula)))
