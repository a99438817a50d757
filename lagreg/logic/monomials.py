"""A normal term multiplied out, for the tactics that plan by its shape."""

from functools import cache, reduce

from lagreg.kernel.notation import ZERO
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import Term, number
from lagreg.logic.tidy import add, coefficient, from_powers, operands, powers, product

_MOST = 200  # a product with more monomials stays whole


@cache
def monomials(term: Term) -> tuple[Term, ...]:
    if term.op == "add":
        parts = [part for arg in term.args for part in monomials(arg)]
    elif term.op in ("mul", "monomial"):
        factors = [monomials(arg) for arg in term.args] * (term.data or 1)
        if reduce(lambda count, factor: count * len(factor), factors, 1) > _MOST:
            return (term,)
        parts = reduce(lambda left, right: [product(a, b) for a in left for b in right], factors, [number(1)])
    else:
        parts = [term]
    return tuple(part for part in operands("add", add(*parts)) if part is not ZERO)


def quotient(term: Term, divisor: Term) -> Term | None:
    """If the divisor is no number, and is linear in one of its parts in which the term is linear too."""
    for weight, base in map(coefficient, monomials(divisor)):
        parts = [
            (c / weight, exponents) for c, exponents in map(powers, monomials(term)) if base in exponents
        ]
        share = add(*(from_powers(c, exponents | {base: exponents[base] - 1}) for c, exponents in parts))
        if parts and same(share * divisor, term):
            return share
    return None
