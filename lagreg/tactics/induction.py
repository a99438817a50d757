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
    conjuncts,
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
        free = [other if isinstance(other, Term) else read_variable(other) for other in generalising]
        first = context.read(start, INTEGER)
        if n in free or not first.free.isdisjoint([n, *free]):
            raise InputError(f"the start {start} of an induction must not depend on what it varies")
        begun, goal = context.require(first <= n, "the start of the induction"), context.goal
        supposed = _supposed(context, {n, *free})
        about = [part for part in conjuncts(*supposed) if part.formula.free & {n, *free}]
        aside = [part for part in conjuncts(*supposed) if not part.formula.free & {n, *free}]
        situation = And(*(part.formula for part in about))
        claim = ForAll(free, Implies(situation, goal))
        (m,) = apart([n], claim.free | first.free | {n, *free})
        earlier = ForAll([m], Implies(And(first <= m, m < n), substitute(claim, {n: m})))

        inner = context.child(goal)
        inner.facts = inner.facts | {x.formula: assumed(x.formula) for x in supposed if _is_named(x, context)}
        inner.assumed += (earlier,)
        inner.scope += ((n, first <= n, earlier),)
        inner.add(instance(assumed(earlier), n - ONE), assumed(earlier), kind="induction hypothesis")
        anew = [assumed(situation), *(assumed(part.formula) for part in aside)]
        step = _without(inner.close(rules), *(follows(each.formula, *anew) for each in supposed))
        step = supposing(earlier, for_each(free, supposing(situation, step)))
        step = for_each([n], follows(Implies(And(first <= n, earlier), claim), step))
        always = conclusion_of(axiom(axioms.induction, Fn([n], claim), first), step)

        before = Fact(earlier, lambda: for_each([m], follows(earlier.args[0], instance(always, m))))
        before = _without(before, *aside)
        context.note(_without(context.new_notes(inner), *supposed, before), before)
        here = Fact(claim, lambda: follows(claim, instance(always, n), begun))
        context.add(_without(Fact(goal, lambda: follows(goal, instance(here, *free), *about)), *aside))

    return Rule(run, rules)


def _without(fact: Fact, *hypotheses: Fact) -> Fact:
    return Fact(fact.formula, lambda: cut(fact.theorem, hypotheses))


def _is_named(fact: Fact, context: Context) -> bool:
    """Whether it speaks of a witness that the goal names."""
    return bool(fact.formula.free & context.witnesses & context.goal.free)


def _supposed(context: Context, variables: set[Term]) -> list[Fact]:
    """What is supposed of the variables. What was derived from that holds at every value anyway."""
    cases = [assumed(formula) for formula in context.assumed if formula.free & variables]
    return cases + [fact for fact in context.facts.values() if _is_named(fact, context)]
