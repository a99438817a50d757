"""Does a formula follow from facts by logic, equality and polynomial arithmetic?

Z3 proposes the few formulas that matter. The theorem is built from those, if it is ever needed.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from lagreg.kernel import axioms
from lagreg.kernel.notation import TRUE
from lagreg.kernel.terms import Term
from lagreg.logic.background import background
from lagreg.logic.facts import TRUTH, Fact, axiom, follows, released
from lagreg.logic.names import Name
from lagreg.logic.normal import normal, restored
from lagreg.logic.quantifiers import instances
from lagreg.logic.smt import core
from lagreg.logic.tidy import negation


def entails(
    facts: Sequence[Fact], goal: Term, points: Sequence[Term] = (), quickly: bool = False
) -> Fact | None:
    """The goal, if it follows. Universal facts are tried at `points`, and where their terms occur."""
    given = {fact.formula: fact for fact in facts}
    if goal is TRUE or goal in given:
        return given.get(goal, TRUTH)
    if (found := _reasons((*given, negation(goal)), tuple(points), quickly)) is None:
        return None
    reasons = [
        each if isinstance(each, Fact) else given[each]
        for each in found
        if isinstance(each, Fact) or each in given
    ]
    return Fact(goal, lambda: released(follows(goal, *reasons).theorem))


@lru_cache(maxsize=4096)
def _reasons(formulas: tuple[Term, ...], points: tuple[Term, ...], quickly: bool) -> list[Term | Fact] | None:
    """Some of the formulas, and lemmas, that contradict each other."""
    lemmas = {lemma.formula: lemma for lemma in instances(formulas, points)}
    lemmas |= {lemma.formula: lemma for lemma in background([*formulas, *lemmas])}
    needed = core(list(dict.fromkeys([*formulas, *lemmas])), quickly)
    return None if needed is None else [lemmas.get(formula, formula) for formula in needed]


def descent(recursion: Name) -> Term:
    """The condition under which a recursion defines something."""
    return axiom(axioms.definition, recursion(*recursion.parameters)).formula.args[0].args[0]


@cache
def termination(recursion: Name) -> Fact | None:
    return (found := entails([], normal(descent(recursion)))) and restored(found, descent(recursion))
