"""Induction on a whole number."""

from collections.abc import Sequence
from typing import Any

from lagreg.arithmetic.errors import InputError
from lagreg.kernel import axioms
from lagreg.kernel.notation import ONE, And, Fn, ForAll, Implies
from lagreg.kernel.terms import INTEGER, Term, apart, substitute
from lagreg.logic.facts import (
    Fact,
    assumed,
    axiom,
    conclusion_of,
    cut,
    follows,
    for_each,
    instance,
    supposing,
)
from lagreg.statements.reading import read_variable
from lagreg.tactics.context import Context, Rule


def induction(symbol: Any, start: Any, *rules: Rule, generalising: Sequence[Any] = ()) -> Rule:
    """The goal, by `rules` that may assume it for each smaller value of `symbol` from `start` on.

    It is assumed there for all values of the variables in `generalising`, wherever the hypotheses and
    cases that mention them or `symbol` hold.
    """

    def run(context: Context) -> None:
        n = symbol if isinstance(symbol, Term) else read_variable(symbol, INTEGER)
        first, free = context.read(start, INTEGER), [read_variable(other) for other in generalising]
        if n in free or not first.free.isdisjoint([n, *free]):
            raise InputError(f"the start {start} of an induction must not depend on what it varies")
        begun, about = context.require(first <= n, "the start of the induction"), _about(context, {n, *free})
        situation = And(*(fact.formula for fact in about))
        claim = ForAll(free, Implies(situation, context.goal))
        (m,) = apart([n], claim.free | first.free | {n, *free})
        earlier = ForAll([m], Implies(And(first <= m, m < n), substitute(claim, {n: m})))

        inner = context.child(context.goal)
        inner.facts = inner.facts | {
            fact.formula: assumed(fact.formula) for fact in about if fact.formula in inner.facts
        }
        inner.assumed += (earlier,)
        inner.add(instance(assumed(earlier), n - ONE), assumed(earlier), kind="induction hypothesis")
        closed, supposed = inner.close(rules), [follows(fact.formula, assumed(situation)) for fact in about]
        step = supposing(situation, Fact(closed.formula, lambda: cut(closed.theorem, supposed)))
        step = follows(Implies(And(first <= n, earlier), claim), supposing(earlier, for_each(free, step)))
        always = conclusion_of(axiom(axioms.induction, Fn([n], claim), first), for_each([n], step))
        notes = context.new_notes(inner)
        before = Fact(earlier, lambda: for_each([m], follows(earlier.args[0], instance(always, m))))
        context.note(Fact(notes.formula, lambda: cut(notes.theorem, [*about, before])), before)
        here, goal = (
            follows(claim, Fact(Implies(first <= n, claim), lambda: instance(always, n)), begun),
            context.goal,
        )
        context.add(Fact(goal, lambda: follows(goal, instance(here, *free), *about)))

    return Rule(run, rules)


def _about(context: Context, variables: set[Term]) -> list[Fact]:
    """What is supposed of the variables. What was derived from that holds at every value anyway."""
    supposed = [assumed(formula) for formula in context.assumed if formula.free & variables]
    named = context.witnesses & context.goal.free
    return supposed + [fact for formula, fact in context.facts.items() if formula.free & named]
