"""Takes a multiple of a known relation from the goal, so that one of its terms drops out."""

from collections.abc import Iterator
from functools import partial

from lagreg.kernel.notation import ONE, ZERO, Eq, range_of
from lagreg.kernel.terms import Term, number
from lagreg.logic.facts import Fact
from lagreg.logic.monomials import monomials
from lagreg.logic.normal import simplified
from lagreg.logic.signs import product_signs
from lagreg.logic.solver import entails
from lagreg.logic.tidy import add, coefficient, from_powers, height, powers, product, subtract
from lagreg.logic.totals import TOTALS
from lagreg.tactics.automation.nearby import SOME_STEPS, instances_at_hand
from lagreg.tactics.automation.totals import Plan, outer_totals
from lagreg.tactics.context import Context, ProofError, Rule
from lagreg.tactics.relations import Relation, relation_in


def _weight(gap: Term, part: Term) -> Term:
    """What the part is multiplied by. For 1, that is all outside the totals."""
    if part is ONE:
        return add(*(term for term in monomials(gap) if not height(term)))
    factored = map(powers, monomials(gap))
    return add(*(from_powers(c, each | {part: 0}) for c, each in factored if each.get(part) == 1))


def _multiples(goal: Relation, known: Relation) -> Iterator[Term]:
    """A relation between totals is used only against totals over the same range."""
    ranges = set(map(range_of, outer_totals(known.gap)))
    is_about_totals = not ranges.isdisjoint(map(range_of, outer_totals(goal.gap)))
    for own, part in map(coefficient, monomials(known.gap)):
        is_wanted = part.op in ("apply", "call", *TOTALS) or (is_about_totals and not part.args)
        if is_wanted and (weight := _weight(goal.gap, part)) is not ZERO:
            multiple = product(number(1 / own), weight)
            if known.kind == "eq" or (goal.kind != "eq" and coefficient(multiple)[0] > 0):
                yield multiple


def _eliminate(goal: Relation, fact: Fact, known: Relation, multiple: Term, context: Context) -> None:
    signs = [] if known.kind == "eq" else [context.require(ZERO <= multiple, "a sign")]
    rest = add(*monomials(subtract(goal.gap, product(multiple, known.gap))))
    others = context.child()
    others.facts = {formula: each for formula, each in context.facts.items() if each is not fact}
    is_strict = goal.kind == "lt" and known.kind != "lt"
    shown = others.require(
        Eq(ZERO, rest) if goal.kind == "eq" else ZERO < rest if is_strict else ZERO <= rest, "the rest"
    )
    reasons = [simplified(each) for each in (fact, shown, *signs, *product_signs([multiple, known.gap]))]
    if not (found := entails(reasons, context.goal, steps=SOME_STEPS)):
        raise ProofError("the parts do not give the whole")
    context.add(found)


def by_elimination(context: Context, goal: Term) -> Iterator[Plan]:
    if not (relation := relation_in(goal)):
        return
    for fact in [*reversed(context.facts.values()), *instances_at_hand(context, goal)]:
        if (known := relation_in(fact.formula)) and len(monomials(known.gap)) > 1:
            for multiple in dict.fromkeys(_multiples(relation, known)):
                yield [Rule(partial(_eliminate, relation, fact, known, multiple))]
