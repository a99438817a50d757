"""Rules that rewrite under binders: linearity, and branches that the context decides."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import product
from typing import Any

from lagreg.kernel.axioms import Extent
from lagreg.kernel.notation import ONE, TRUE, ZERO, And, Converges, Eq, If, Need, Not, Over, range_of
from lagreg.kernel.terms import BINDERS, Term, inside, node, subterms, variable
from lagreg.logic import tidy
from lagreg.logic.facts import Fact, congruent, follows, reflexive
from lagreg.logic.normal import by_arguments, joined, made, normalising, opened, with_normal_right
from lagreg.logic.totals import TOTALS, by_branches, constant, equal_inside, linear, taken
from lagreg.tactics.context import Context, Rule
from lagreg.tactics.exchange import exchanged

_Polynomial = dict[Term, Term]  # the coefficient of each part that depends on the variable
_Rewrite = Callable[[Term, Context], Fact]  # an equation between a normal term and another


def _rewrite(terms: Sequence[Any], rewrite: _Rewrite, context: Context) -> None:
    """Adds each term's equation with its rewritten form; given no term, rewrites the goal."""
    for term in map(context.read, terms):
        context.add(rewrite(term, context))
    if not terms:
        context.restate_goal(context.marked(rewrite(context.goal, context)))


def _then(equation: Fact, rewrite: _Rewrite, context: Context) -> Fact:
    return joined(equation, rewrite(equation.right, context))


def _with_arguments(term: Term, equations: Sequence[Fact], data: Any) -> Fact:
    result = made(term.op, *(each.right for each in equations), data=data)
    return Fact(Eq(term, result), lambda: by_arguments(term, equations, data))


def in_arguments(term: Term, rewrite: _Rewrite, context: Context) -> Fact:
    """Rewrites each argument, where the condition of a branch or the range of a binder is known."""
    outer = [rewrite(arg, context) for arg in (term.args[:1] if term.op == "if" else term.unscoped)]
    if term.op == "if":
        choice = If(condition := outer[0].right, *term.args[1:])
        cases = zip((condition, Not(condition)), term.args[1:], strict=True)
        each = {branch: rewrite(branch, context.child(TRUE, [case])) for case, branch in cases}
        result = If(condition, *(equation.right for equation in each.values()))
        inner = by_branches(
            choice, result, lambda case, _: joined(step := taken(choice, case), each[step.right])
        )
        return with_normal_right(joined(congruent(term, choice, *outer), inner))
    if term.op not in BINDERS:
        return _with_arguments(term, outer, term.data)
    points = tuple(variable(f"!at{len(context.points)}.{i}", x.sort) for i, x in enumerate(term.data))
    guard = Extent(over := range_of(term), points[0])
    scoped = [
        _then(normalising(arg), rewrite, context.child(TRUE, [guard], points))
        for arg in inside(term, *points)
    ]
    if guard is TRUE:
        return _with_arguments(term, [*scoped, *outer], points)
    inner = equal_inside(over, points[0], scoped[0])
    moved = node(term.op, scoped[0].right, *(each.right for each in outer), data=points)
    return with_normal_right(
        Fact(Eq(term, moved), lambda: joined(inner, congruent(inner.right, moved, *outer)))
    )


def expand(*terms: Any) -> Rule:
    """Linearity: multiplies out integrands, takes constants outside, and moves means inside sums."""
    return Rule(lambda context: _rewrite(terms, _expanded, context))


def _collected(pairs: Any) -> _Polynomial:
    polynomial: _Polynomial = {}
    for part, weight in pairs:
        polynomial[part] = tidy.add(polynomial.get(part, ZERO), weight)
    return polynomial


def _times(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    pairs = product(left.items(), right.items())
    return _collected((tidy.product(p, q), tidy.product(a, b)) for (p, a), (q, b) in pairs)


def _polynomial(term: Term, x: Term) -> _Polynomial:
    if x not in term.free:
        return {ONE: term}
    if term.op == "add":
        return _collected(pair for arg in term.args for pair in _polynomial(arg, x).items())
    if term.op in ("mul", "monomial"):
        return reduce(_times, [_polynomial(arg, x) for arg in term.args] * (term.data or 1))
    if term.op == "if" and x not in term.args[0].free:
        then, otherwise = (_polynomial(branch, x) for branch in term.args[1:])
        return {p: If(term.args[0], then.get(p, ZERO), otherwise.get(p, ZERO)) for p in then | otherwise}
    return {term: ONE}


def _expanded(term: Term, context: Context) -> Fact:
    if not tidy.height(term):
        return reflexive(term)
    equation = in_arguments(term, _expanded, context)
    return _then(equation, _split, context) if equation.right.op in TOTALS else equation


def _split(total: Term, context: Context) -> Fact:
    """A total whose body is expanded, as a combination of the totals of its monomials."""
    ((x,), (body,)), over = opened(total), range_of(total)
    polynomial = _polynomial(body, x)
    if polynomial == {body: ONE} and x in body.free:
        return _inside_sums(total, context)
    start, parts = polynomial.pop(ONE, ZERO), [(weight, part) for part, weight in polynomial.items()]
    exist = context.require_routine(
        And(*(Need(Converges(over, x, part)) for _, part in parts)), "integrability"
    )
    whole, size = (
        node("add", start, *(weight * part for weight, part in parts)),
        constant(over, x, start).right,
    )
    each = [_then(normalising(Over(over, x, part)), _expanded_again, context) for _, part in parts]
    before, after = (
        node(
            "add",
            size,
            *(
                weight * equation.formula.args[side]
                for (weight, _), equation in zip(parts, each, strict=True)
            ),
        )
        for side in (0, 1)
    )
    split = Fact(Eq(Over(over, x, whole), before), lambda: linear(over, x, start, parts, exist)[1])
    multiplied = Fact(
        Eq(total, Over(over, x, whole)), lambda: equal_inside(over, x, follows(Eq(body, whole)))
    )
    return with_normal_right(joined(joined(multiplied, split), congruent(before, after, *each)))


def _expanded_again(term: Term, context: Context) -> Fact:
    """The factors of a monomial may have cancelled."""
    return _split(term, context) if term.op in TOTALS else reflexive(term)


def _inside_sums(total: Term, context: Context) -> Fact:
    (x,), (body,) = opened(total)
    for factor in tidy.powers(body)[1] if total.op != "sum" else ():
        if factor.op == "sum" and all(x not in limit.free for limit in factor.unscoped):
            return _then(exchanged(total, factor, context), _expanded, context)
    return reflexive(total)


def simplify(*terms: Any) -> Rule:
    """Resolves each If, Max, Min and Abs that the facts and the ranges of enclosing binders decide."""
    return Rule(lambda context: _rewrite(terms, decided, context))


def decided(term: Term, context: Context) -> Fact:
    if not any(part.op in ("if", "min", "max", "abs") for part in subterms(term)):
        return reflexive(term)
    if term.op == "if":
        condition = decided(term.args[0], context)
        choice = If(condition.right, *term.args[1:])
        if case := context.shown(condition.right) or context.shown(Not(condition.right)):
            return _then(joined(congruent(term, choice, condition), taken(choice, case)), decided, context)
    if term.op not in ("min", "max", "abs"):
        return in_arguments(term, decided, context)
    inner = [decided(arg, context) for arg in term.args]
    whole = node(term.op, *(each.right for each in inner))
    a, b = (ZERO, *whole.args) if term.op == "abs" else whole.args
    values = (b, -b) if term.op == "abs" else (a, b) if term.op == "min" else (b, a)
    for order, value in zip((a <= b, b <= a), values, strict=True):
        if case := context.shown(order):
            return with_normal_right(joined(congruent(term, whole, *inner), follows(Eq(whole, value), case)))
    return _with_arguments(term, inner, None)
