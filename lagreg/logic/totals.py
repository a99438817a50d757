"""Derived rules for binders and branches: what holds at each point, and linearity."""

from collections.abc import Callable, Sequence
from functools import cache

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Extent
from lagreg.kernel.notation import ZERO, Converges, Eq, Fn, If, Not, Over, Range, Within
from lagreg.kernel.sameness import same
from lagreg.kernel.terms import Term, inside, node, variable
from lagreg.logic.facts import (
    Fact,
    assumed,
    axiom,
    conclusion_of,
    congruent,
    follows,
    for_each,
    rewritten,
    supposing,
)

TOTALS = ("sum", "integral", "mean")


@cache
def variables_of(binder: Term) -> tuple[Term, ...]:
    """Variables at which to look inside a binder. They are named after it, so they are not free in it."""
    return tuple(variable(f"?{binder.key:x}.{i}", x.sort) for i, x in enumerate(binder.data))


def body_of(binder: Term) -> tuple[Term, Term]:
    """The variable and the body of a binder that has one of each."""
    (x,) = variables_of(binder)
    return x, inside(binder, x)[0]


def function_of(binder: Term, position: int = 0) -> Term:
    return Fn(binder.data, binder.args[position])


def throughout(x: Term, guard: Term, fact: Fact) -> Fact:
    """That a fact holds at each x that meets the guard. It may have been shown from `assumed(guard)`."""
    return for_each([x], supposing(guard, fact))


def equal_inside(over: Range, x: Term, equation: Fact) -> Fact:
    """Two binders are equal whose bodies are, where `Extent(over, x)` is assumed."""
    sides = equation.formula.args

    def prove() -> Fact:
        rule = axiom(axioms.congruence, over, *(Fn([x], side) for side in sides))
        return conclusion_of(rule, throughout(x, Extent(over, x), equation))

    return Fact(Eq(*(Over(over, x, side) for side in sides)), prove)


def signed_inside(over: Range, x: Term, body: Term, sign: Fact, *filled: Fact, strictly: bool) -> Fact:
    """A total has the sign of its body. A strict one may assume `Within`, and the other `Extent`."""
    rule = axiom(axioms.positive if strictly else axioms.nonnegative, over, Fn([x], body))
    inner = follows(ZERO < body if strictly else ZERO <= body, sign)
    return conclusion_of(rule, throughout(x, (Within if strictly else Extent)(over, x), inner), *filled)


def constant(over: Range, x: Term, body: Term) -> Fact:
    """The value of a total whose body does not depend on x."""
    rule = axiom(axioms.constant, over, body, x)
    return follows(rule.formula.args[1], rule) if rule.formula.op == "and" else rule


def linear(
    over: Range, x: Term, start: Term, parts: Sequence[tuple[Term, Term]], *exist: Fact
) -> tuple[Fact, Fact]:
    """That the total of start + weight * body + ... exists, and its value, if each body's total exists."""
    whole, value = start, constant(over, x, start)
    exists = follows(Converges(over, x, start), axiom(axioms.constant, over, start, x))
    for weight, body in parts:
        rule = axiom(axioms.linearity, over, Fn([x], whole), weight, Fn([x], body))
        before, added, whole = Over(over, x, whole), weight * Over(over, x, body), whole + weight * body
        split = follows(Eq(Over(over, x, whole), before + added), rule, exists, *exist)
        value = rewritten(split, Eq(Over(over, x, whole), value.right + added), value)
        exists = follows(Converges(over, x, whole), rule, exists, *exist)
    return exists, value


def scaled(over: Range, x: Term, weight: Term, body: Term) -> Fact:
    """A factor moves into a total."""
    goal = Eq(weight * Over(over, x, body), Over(over, x, weight * body))
    return Fact(goal, lambda: axiom(axioms.scaling, over, weight, Fn([x], body)))


def taken(choice: Term, case: Fact) -> Fact:
    """An `if` equals one of its branches, given its condition or else the negation of that."""
    branch = choice.args[1 if same(case.formula, choice.args[0]) else 2]
    return follows(Eq(choice, branch), axiom(axioms.choice, *choice.args), case)


def by_branches(left: Term, right: Term, step: Callable[[Fact, Term], Fact]) -> Fact:
    """A term equals the `if` on the right, where `step` shows that it equals each branch in its case."""

    def prove() -> Fact:
        cases = [assumed(right.args[0]), assumed(Not(right.args[0]))]
        pairs = zip(cases, right.args[1:], strict=True)
        each = [rewritten(step(case, branch), Eq(left, right), taken(right, case)) for case, branch in pairs]
        return follows(Eq(left, right), *(supposing(c.formula, e) for c, e in zip(cases, each, strict=True)))

    return Fact(Eq(left, right), prove)


def lifted(term: Term, position: int) -> Fact:
    """The `if` that is one argument of a term moves to the outside."""
    choice, before, after = term.args[position], term.args[:position], term.args[position + 1 :]
    branches = (node(term.op, *before, branch, *after, data=term.data) for branch in choice.args[1:])
    right = If(choice.args[0], *branches)
    return by_branches(term, right, lambda case, branch: congruent(term, branch, taken(choice, case)))
