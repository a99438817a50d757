"""What is enough for a sign or a property, by the shape of its terms."""

from collections.abc import Callable, Iterator

from lagreg.logic.algebra import (
    add,
    at_most,
    below,
    both,
    coefficient,
    either,
    equal,
    implies,
    mul,
    need,
    negation,
    operands,
)
from lagreg.logic.binders import (
    at,
    domain,
    expansion,
    finite_if,
    for_all,
    opened,
    spelled_out,
    substitute,
    temporaries,
)
from lagreg.logic.integrability import continuous_if, integrable, integrable_if
from lagreg.logic.signs import POSITIVE, sign
from lagreg.logic.terms import INTEGER, ONE, REAL, TRUE, ZERO, Term, number


def _combined(total: Term, signed: Callable[[Term], Term]) -> Iterator[Term]:
    """A difference has a sign if it does over a common divisor, or under a common mean."""
    parts = [coefficient(part) for part in total.args]
    for taken in (part for weight, part in parts if weight < 0):
        for factor in operands("mul", taken):
            if factor.op == "inverse" and sign(factor) == POSITIVE and factor.args[0].op == "mean":
                yield signed(add(*(mul(factor.args[0], part) for part in total.args)))
        if taken.op == "mean":
            (x,), _ = opened(taken)
            means = {part for _, part in parts if part.op == "mean" and part.args[1] is taken.args[1]}
            inside = add(*(mul(number(w), at(part, x)[0] if part in means else part) for w, part in parts))
            exist = (need(integrable(part)) for _, part in parts if part in means)
            yield both(*exist, for_all([x], implies(domain(taken, x), signed(inside))))


def _positive_if(term: Term, strictly: bool) -> Iterator[Term]:
    """Conditions for the sign of a term, from the signs of its parts."""

    def signed(part: Term, strict: bool = strictly) -> Term:
        return need((below if strict else at_most)(ZERO, part))

    match (term := spelled_out(term)).op:
        case "mul" | "min" | "inverse" | "monomial":
            yield both(*map(signed, term.args))
        case "add":
            yield from _combined(term, signed)
            for chosen in term.args if strictly else [None]:
                yield both(*(signed(part, part is chosen) for part in term.args))
        case "max":
            yield from map(signed, term.args)
        case "power":
            yield signed(term.args[0], True)
        case "log":
            yield need((below if strictly else at_most)(ONE, term.args[0]))
        case "if":
            condition, then, otherwise = term.args
            yield both(implies(condition, signed(then)), either(condition, signed(otherwise)))
        case "mean" | "sum":
            (x,), (body,) = opened(term)
            filled = need(at_most(*term.unscoped)) if term.op == "sum" and strictly else TRUE
            yield both(filled, for_all([x], implies(domain(term, x), signed(body))))


def _over_finitely_many(x: Term, member: Term) -> Iterator[Term]:
    """A supremum over the integers of a range exists if the lower end is among them."""
    order = [part.args for part in operands("and", member) if part.op == "le" and x.sort == INTEGER]
    if any(low is x and x not in high.free for low, high in order):
        ends = (low for low, high in order if high is x and x not in low.free and low.sort == INTEGER)
        yield from (need(substitute(member, {x: low})) for low in ends)


def sufficient(formula: Term) -> Iterator[Term]:
    """Side conditions each of which implies the formula."""
    match formula.op, formula.args:
        case "call", _ if formula.data.is_domain:
            yield expansion(formula)
        case "finite", (law,) if law.op != "variable":
            yield need(finite_if(law))
        case "continuous", (function,):
            yield continuous_if(function)
        case "integrable", _:
            yield from integrable_if(formula)
        case "has_sup", _:
            ((x,), (value, member)), (bound,) = opened(formula), temporaries([REAL])
            yield from _over_finitely_many(x, member)
            unbounded = for_all([bound], negation(for_all([x], implies(member, at_most(value, bound)))))
            yield need(both(negation(for_all([x], negation(member))), negation(unbounded)))
        case "or", options:
            yield from map(need, options)
        case "le", (low, term) if low is ZERO:
            yield from _positive_if(term, strictly=False)
        case "not", (denied,) if denied.op == "le" and denied.args[1] is ZERO:
            yield from _positive_if(denied.args[0], strictly=True)
        case "not", (denied,) if denied.op == "eq" and ZERO in denied.args:
            term = denied.args[denied.args[0] is ZERO]
            if term.op in ("mul", "monomial", "inverse"):
                yield both(*(need(negation(equal(factor, ZERO))) for factor in term.args))
            else:
                yield from _positive_if(term, strictly=True)
