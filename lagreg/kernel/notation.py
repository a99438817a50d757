"""Shorthand for writing formulas. Terms also have +, -, *, <=, < and application."""

from collections.abc import Callable, Sequence
from typing import Any

from lagreg.kernel.terms import BINDERS, INTEGER, Term, apart, inside, is_number, node, number, variable

ZERO, ONE = number(0), number(1)
TRUE, FALSE = node("and"), node("or")

# What a variable runs over: ("sum" or "integral", low, high), ("largest" or "product", high), or
# ("mean", "bind" or "integrable", law).
Range = tuple[Any, ...]


def And(*parts: Term) -> Term:
    kept = [part for part in parts if part is not TRUE]
    return kept[0] if len(kept) == 1 else node("and", *kept)


def Or(*parts: Term) -> Term:
    return TRUE if TRUE in parts else node("or", *parts)


def Not(formula: Term) -> Term:
    return node("not", formula)


def Implies(premise: Term, conclusion: Term) -> Term:
    return Or(Not(premise), conclusion)


def Eq(left: Term, right: Term) -> Term:
    return node("eq", left, right)


def If(condition: Term, then: Term, otherwise: Term) -> Term:
    return node("if", condition, then, otherwise)


def Between(low: Term, middle: Term, high: Term) -> Term:
    return And(low <= middle, middle <= high)


def Fn(variables: Sequence[Term], body: Term) -> Term:
    return node("fn", body, data=tuple(variables))


def ForAll(variables: Sequence[Term], formula: Term) -> Term:
    for x in reversed(variables if formula is not TRUE else ()):
        formula = node("forall", formula, data=(x,))
    return formula


def Exists(x: Term, formula: Term) -> Term:
    return Not(node("forall", Not(formula), data=(x,)))


def arguments(f: Term) -> tuple[Term, ...]:
    """Variables for the arguments of a function."""
    return apart([variable(f"$x{i}", sort) for i, sort in enumerate(f.sort[2:])], f.free)


def Agree(left: Term, right: Term) -> Term:
    """Two numbers are equal, or two functions are equal at every argument."""
    if is_number(left.sort):
        return Eq(left, right)
    points = apart([variable("$a", sort) for sort in left.sort[2:]], left.free | right.free)
    return ForAll(points, Eq(left(*points), right(*points)))


def Over(over: Range, x: Term, body: Term) -> Term:
    return node(over[0], body, *over[1:], data=(x,))


def range_of(binder: Term) -> Range:
    return (binder.op, *binder.unscoped)


def Within(over: Range, x: Term) -> Term:
    """The values of its variable on which a binder's value depends."""
    if over[0] in ("mean", "bind", "integrable"):
        return node("support", over[1], x)
    if over[0] in ("largest", "product"):
        return Between(ONE, x, over[1])
    return Between(over[1], x, over[2]) if over[0] in ("sum", "integral") else TRUE


def law_of(over: Range) -> Term:
    """The law of a mean, or the uniform law on the interval of an integral."""
    return node("uniform", *over[1:]) if over[0] == "integral" else over[1]


def Converges(over: Range, x: Term, body: Term) -> Term:
    """That a sum, an integral or a mean exists."""
    return TRUE if over[0] == "sum" else Over(("integrable", law_of(over)), x, body)


def InDomain(term: Term) -> Term:
    """The condition under which the term's own operation is defined."""
    match term.op, term.args:
        case "inverse", (x,):
            return Not(Eq(x, ZERO))
        case "log", (x,):
            return ZERO < x
        case "power", (x, exponent) if exponent.sort == INTEGER:
            return Or(Not(Eq(x, ZERO)), ZERO <= exponent)
        case "power", (x, exponent):
            return And(ZERO <= x, Or(ZERO < x, ZERO < exponent))
    return TRUE


def Need(condition: Term) -> Term:
    return condition if condition is TRUE else node("need", condition)


def opened(binder: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """Variables that are not free in a binder, and its scoped arguments at them."""
    variables = apart(binder.data, binder.free)
    return variables, inside(binder, *variables)


def wherever_used(term: Term, demand: Callable[[Term], Term], matters: Callable[[Term], bool]) -> Term:
    """`demand` of each subterm that matters, under the branch conditions and ranges that lead to it."""
    if not matters(term):
        return TRUE
    parts = [wherever_used(arg, demand, matters) for arg in term.unscoped]
    if term.op == "if":
        parts[1:] = Implies(term.args[0], parts[1]), Or(term.args[0], parts[2])
    if term.op in BINDERS:
        variables, scoped = opened(term)
        inner = And(*(wherever_used(arg, demand, matters) for arg in scoped))
        parts.append(ForAll(variables, Implies(Within(range_of(term), variables[0]), inner)))
    return And(demand(term), *parts)
