"""Rules that rewrite under binders: linearity, and branches that the context decides."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import product
from typing import Any

from lagreg.logic.algebra import (
    add,
    at_most,
    choice,
    equal,
    maximum,
    mul,
    need,
    negation,
    negative,
    operands,
    subtract,
)
from lagreg.logic.binders import at, bind, domain, mapped, opened, rebuilt
from lagreg.logic.conditions import wherever_used
from lagreg.logic.integrability import integrable
from lagreg.logic.terms import BINDERS, ONE, TRUE, ZERO, Term, subterms, variable
from lagreg.tactics.context import Context, Rule

_Polynomial = dict[Term, Term]  # the coefficient of each part that depends on the variable


def _rewriting(terms: Sequence[Any], rewrite: Callable[[Term, Context], Term]) -> Rule:
    """Adds each term's equation with its rewritten form; given no term, rewrites the goal."""

    def run(context: Context) -> None:
        for term in map(context.read, terms):
            context.add(equal(term, rewrite(term, context)))
        if not terms:
            context.goal = rewrite(context.goal, context)

    return Rule(run)


def expand(*terms: Any) -> Rule:
    """Linearity: multiplies out integrands, takes constants outside, and moves means inside sums."""

    def rewrite(term: Term, context: Context) -> Term:
        for form in (term, _expanded(term)):  # poles may cancel in the whole
            context.require_routine(wherever_used(form, _exists), "integrability")
        return _expanded(term)

    return _rewriting(terms, rewrite)


def _exists(term: Term) -> Term:
    return need(integrable(term)) if term.op in ("mean", "integral") else TRUE


def _collected(pairs: Any) -> _Polynomial:
    polynomial: _Polynomial = {}
    for part, weight in pairs:
        polynomial[part] = add(polynomial.get(part, ZERO), weight)
    return polynomial


def _times(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    return _collected((mul(p, q), mul(a, b)) for (p, a), (q, b) in product(left.items(), right.items()))


def _polynomial(term: Term, x: Term) -> _Polynomial:
    if x not in term.free:
        return {ONE: term}
    if term.op == "add":
        return _collected(pair for arg in term.args for pair in _polynomial(arg, x).items())
    if term.op in ("mul", "monomial"):
        return reduce(_times, [_polynomial(arg, x) for arg in term.args] * (term.data or 1))
    if term.op == "if" and x not in term.args[0].free:
        then, otherwise = (_polynomial(branch, x) for branch in term.args[1:])
        parts = {**then, **otherwise}
        return {p: choice(term.args[0], then.get(p, ZERO), otherwise.get(p, ZERO)) for p in parts}
    return {term: ONE}


@cache
def _expanded(term: Term) -> Term:
    if term.op not in ("sum", "integral", "mean"):
        return mapped(term, _expanded) if term.height else term
    (x,), (body,) = opened(term)
    outer = [_expanded(arg) for arg in term.unscoped]
    parts = _polynomial(_expanded(body), x)
    return add(*(mul(weight, _total(term.op, x, part, outer)) for part, weight in parts.items()))


def _total(op: str, x: Term, part: Term, outer: list[Term]) -> Term:
    if part is ONE and op != "mean":
        return maximum(add(subtract(outer[1], outer[0]), ONE if op == "sum" else ZERO), ZERO)
    factors = [
        f for g in operands("mul", part) for f in ([g.args[0]] * g.data if g.op == "monomial" else [g])
    ]
    for i, factor in enumerate(factors):
        if op != "sum" and factor.op == "sum" and all(x not in limit.free for limit in factor.unscoped):
            (j,), (summand,) = opened(factor)
            inner = bind(op, [x], mul(summand, *factors[:i], *factors[i + 1 :]), *outer)
            return _expanded(bind("sum", [j], inner, *factor.unscoped))
    return bind(op, [x], part, *outer)


def simplify(*terms: Any) -> Rule:
    """Resolves each If, Max, Min and Abs that the facts and the ranges of enclosing binders decide."""
    return _rewriting(terms, decided)


def _as_branches(term: Term, args: list[Term]) -> tuple[Term, Term, Term, Term]:
    """A condition and the value under it, then a condition for the other case and its value."""
    if term.op == "abs":
        return at_most(ZERO, args[0]), args[0], at_most(args[0], ZERO), negative(args[0])
    low, high = args if term.op == "min" else args[::-1]
    return at_most(*args), low, at_most(*args[::-1]), high


def decided(term: Term, context: Context) -> Term:
    if not any(part.op in ("if", "min", "max", "abs") for part in subterms(term, under_binders=True)):
        return term
    if term.op in BINDERS:
        depth = len(context.points)
        variables = [variable(f"!at{depth}.{i}", bound.sort) for i, bound in enumerate(term.data)]
        inner = context.child(context.goal, [domain(term, variables[0])], variables)
        scoped = (decided(arg, inner) for arg in at(term, *variables))
        return bind(term.op, variables, *scoped, *(decided(arg, context) for arg in term.unscoped))
    if term.op == "if":
        condition = decided(term.args[0], context)
        cases = list(zip((condition, negation(condition)), term.args[1:], strict=True))
        for case, branch in cases:
            if context.holds(case):
                return decided(branch, context)
        return choice(condition, *(decided(b, context.child(context.goal, [case])) for case, b in cases))
    args = [decided(arg, context) for arg in term.args]
    if term.op in ("min", "max", "abs"):
        first_case, first, second_case, second = _as_branches(term, args)
        if context.holds(first_case):
            return first
        if context.holds(second_case):
            return second
    return rebuilt(term, args)
