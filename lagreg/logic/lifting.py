"""A binder as a function of its parameters, so that equal parameters give equal values."""

from collections.abc import Hashable
from functools import cache

from lagreg.kernel.terms import BINDERS, Term, is_number, node, variable
from lagreg.logic.tidy import COMMUTATIVE, add, product

_Bound = tuple[Term, ...]


@cache
def _shape(term: Term, bound: _Bound) -> tuple[str, tuple[Term, ...]]:
    """The term with a hole for each largest part that is free of `bound`, and what fills the holes."""
    if term.free.isdisjoint(bound):
        return f"_{'' if is_number(term.sort) else term.sort}", (term,)
    if term.op == "variable":
        return f"${bound.index(term)}", ()
    return _node_shape(term, bound)


def _parts(term: Term, bound: _Bound) -> list[tuple[Term, _Bound]]:
    """The arguments in the order of their shapes, with the constants of a sum or a product as one."""
    args = list(term.unscoped)
    if term.op in ("add", "mul"):
        constant = (add if term.op == "add" else product)(*(a for a in args if a.free.isdisjoint(bound)))
        args = [constant, *(a for a in args if not a.free.isdisjoint(bound))]
    parts = [*((a, bound + term.data) for a in term.scoped), *((a, bound) for a in args)]
    return sorted(parts, key=lambda part: _shape(*part)[0]) if term.op in COMMUTATIVE else parts


def _node_shape(term: Term, bound: _Bound) -> tuple[str, tuple[Term, ...]]:
    shapes = [_shape(*part) for part in _parts(term, bound)]
    if term.op in BINDERS:
        label = str([bound.sort for bound in term.data])
    else:  # two definitions may share a name
        label = f"{term.data}@{term.data.age}" if term.op == "call" else str(term.data)
    text = f"{term.op}{label}({','.join(text for text, _ in shapes)})"
    return text, tuple(filling for _, fillings in shapes for filling in fillings)


def aligned(term: Term, bound: _Bound = ()) -> Term:
    """The same term, so written that two with one head differ only in their arguments."""

    def named(x: Term, around: _Bound) -> Term:
        return variable(f"?bound{around.index(x)}", x.sort)

    if term.op == "variable":
        return named(term, bound)
    args = (
        arg if arg.free.isdisjoint(around) else aligned(arg, around) for arg, around in _parts(term, bound)
    )
    data = tuple(named(x, bound + term.data) for x in term.data) if term.op in BINDERS else term.data
    return node(term.op, *args, data=data)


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
