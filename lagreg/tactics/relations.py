"""Relations between numbers, and how they depend on the totals in them."""

from collections.abc import Callable
from typing import NamedTuple

from lagreg.kernel.notation import ZERO, Eq, If
from lagreg.kernel.terms import Term, is_number, node
from lagreg.logic.normal import normal
from lagreg.logic.tidy import subtract

Chosen = Callable[[Term], bool]
COMPARISONS = {"le": Term.__le__, "lt": Term.__lt__, "eq": Eq}


class Relation(NamedTuple):
    kind: str
    left: Term
    right: Term

    @property
    def gap(self) -> Term:
        return subtract(normal(self.right), normal(self.left))

    def totals(self, chosen: Chosen) -> list[Term]:
        return [*linear_in(self.left, chosen), *linear_in(self.right, chosen)]

    def rest(self, chosen: Chosen) -> Term:
        """The part of the gap that is outside the chosen totals."""
        return normal(replaced(self.right - self.left, chosen, lambda _: ZERO, affine=True))


def relation_in(formula: Term) -> Relation | None:
    if formula.op in ("le", "eq") and is_number(formula.args[0].sort):
        return Relation(formula.op, *formula.args)
    if formula.op == "not" and formula.args[0].op == "le":
        return Relation("lt", *formula.args[0].args[::-1])
    return None


def linear_in(term: Term, chosen: Chosen) -> list[Term]:
    """The chosen binders in which `term` is affine. In a product, those of one factor only."""
    if chosen(term):
        return [term]
    parts = term.args if term.op in ("add", "mul") else term.args[1:] if term.op == "if" else ()
    found = [binders for part in parts if (binders := linear_in(part, chosen))]
    return [binder for binders in (found[:1] if term.op == "mul" else found) for binder in binders]


def replaced(term: Term, chosen: Chosen, by: Callable[[Term], Term], affine: bool) -> Term:
    """`term` with `by` applied to those binders. Its constant part is dropped unless `affine`."""
    if chosen(term):
        return by(term)
    if not linear_in(term, chosen):
        return term if affine else ZERO
    if term.op == "mul":
        linear = next(factor for factor in term.args if linear_in(factor, chosen))
        return node("mul", *(replaced(f, chosen, by, affine) if f is linear else f for f in term.args))
    parts = [replaced(part, chosen, by, affine) for part in term.args[term.op == "if" :]]
    return If(term.args[0], *parts) if term.op == "if" else node("add", *parts)
