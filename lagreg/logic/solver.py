"""Does a formula follow from facts by logic, equality and polynomial arithmetic?"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

from lagreg.kernel import axioms
from lagreg.kernel.notation import TRUE
from lagreg.kernel.terms import Term
from lagreg.logic.background import background, supports_of_binds
from lagreg.logic.facts import TRUTH, Fact, assumed, cut, released
from lagreg.logic.names import Name
from lagreg.logic.normal import normal, restored
from lagreg.logic.quantifiers import instances
from lagreg.logic.refutation import planned
from lagreg.logic.tidy import negation

_NESTED_BINDS = 4
_MANY_INSTANCES, _GLANCE = 16, 300  # their background is large, and a few steps often do without it


def entails(
    facts: Sequence[Fact], goal: Term, points: Sequence[Term] = (), steps: int | None = None
) -> Fact | None:
    """The goal, if it follows. Universal facts are tried at `points`, and where their terms occur."""
    given = {fact.formula: fact for fact in facts}
    if goal is TRUE or goal in given:
        return given.get(goal, TRUTH)
    if (found := _plan(tuple(given), goal, tuple(points), steps)) is None:
        return None
    needed, conditional = found
    reasons = [given[formula] for formula in needed if formula in given]
    return Fact(goal, lambda: released(cut(conditional.theorem, reasons)))


@lru_cache(maxsize=1024)
def _plan(
    given: tuple[Term, ...], goal: Term, points: tuple[Term, ...], steps: int | None
) -> tuple[list[Term], Fact] | None:
    """The formulas that the goal needs, and the goal with those for hypotheses."""
    formulas = (*given, negation(goal))
    lemmas, supports = dict[Term, Fact](), dict[Term, Fact]()
    for _ in range(_NESTED_BINDS):  # instances bring supports to light, and those have quantifiers
        lemmas = supports | {lemma.formula: lemma for lemma in instances([*formulas, *supports], points)}
        if len(supports) == len(supports := supports | supports_of_binds([*formulas, *lemmas])):
            break
    facts = {formula: assumed(formula) for formula in given} | lemmas
    if len(lemmas) >= _MANY_INSTANCES and (found := _from_facts(facts, goal, _GLANCE)):
        return found
    facts |= {lemma.formula: lemma for lemma in background([*formulas, *lemmas])}
    return _from_facts(facts, goal, steps)


def _from_facts(facts: dict[Term, Fact], goal: Term, steps: int | None) -> tuple[list[Term], Fact] | None:
    plan = planned(
        goal, {formula: partial(getattr, fact, "theorem") for formula, fact in facts.items()}, steps
    )
    return plan and (plan.needed, Fact(goal, plan.theorem))


@cache
def termination(recursion: Name) -> Fact | None:
    """The condition under which a recursion defines something, if it holds."""
    descent = axioms.definition(recursion(*recursion.parameters)).args[0].args[0]
    return (found := entails([], normal(descent))) and restored(found, descent)
