"""A binder as a function of its parameters, so that equal parameters give equal values."""

from collections.abc import Hashable
from functools import cache

from lagreg.logic.algebra import add, mul
from lagreg.logic.terms import BINDERS, COMMUTATIVE, Term, is_number

_Bound = tuple[Term, ...]


@cache
def _shape(term: Term, bound: _Bound) -> tuple[str, tuple[Term, ...]]:
    """The term with a hole for each largest part that is free of `bound`, and what fills the holes."""
    if term.free.isdisjoint(bound):
        return f"_{'' if is_number(term.sort) else term.sort}", (term,)
    if term.op == "variable":
        return f"${bound.index(term)}", ()
    return _node_shape(term, bound)


def _node_shape(term: Term, bound: _Bound) -> tuple[str, tuple[Term, ...]]:
    args = list(term.unscoped)
    if term.op in ("add", "mul"):
        constant = (add if term.op == "add" else mul)(*(a for a in args if a.free.isdisjoint(bound)))
        args = [constant, *(a for a in args if not a.free.isdisjoint(bound))]
    shapes = [*(_shape(a, bound + term.data) for a in term.scoped), *(_shape(a, bound) for a in args)]
    if term.op in COMMUTATIVE:
        shapes.sort(key=lambda shape: shape[0])
    if term.op in BINDERS:
        label = str([bound.sort for bound in term.data])
    else:
        # Two definitions may share a name, so a call is told apart by the identity of its signature.
        label = f"{term.data}@{id(term.data)}" if term.op == "call" else str(term.data)
    text = f"{term.op}{label}({','.join(text for text, _ in shapes)})"
    return text, tuple(filling for _, fillings in shapes for filling in fillings)


@cache
def head_and_arguments(term: Term) -> tuple[Hashable, tuple[Term, ...]]:
    """The function that a term applies, and the arguments that it applies it to."""
    if term.op in BINDERS:
        return _node_shape(term, ())
    return (term.op, term.args[0].sort if term.op in ("apply", "support") else term.data), term.args


def ground_terms(*terms: Term) -> list[Term]:
    """Each subterm that has no bound variable, once."""
    seen: dict[Term, None] = {}
    stack = list(terms)
    while stack:
        term = stack.pop()
        if term not in seen:
            seen[term] = None
            stack.extend(head_and_arguments(term)[1])
    return list(seen)
