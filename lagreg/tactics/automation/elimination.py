"""Takes a multiple of a known relation from the goal, so that one of its terms drops out."""

from collections.abc import Iterator
from functools import partial

from lagreg.kernel.axioms import Extent, inverse
from lagreg.kernel.notation import TRUE, ZERO, Eq, Over, range_of
from lagreg.kernel.terms import Term, number
from lagreg.logic.facts import Fact
from lagreg.logic.monomials import monomials
from lagreg.logic.normal import normal, simplified
from lagreg.logic.signs import product_signs
from lagreg.logic.solver import entails
from lagreg.logic.tidy import add, coefficient, from_powers, height, powers, product, subtract
from lagreg.logic.totals import TOTALS
from lagreg.tactics.automation.nearby import SOME_STEPS, instances_at_hand
from lagreg.tactics.automation.totals import Plan, inner_gap, outer_totals
from lagreg.tactics.context import Context, ProofError, Rule
from lagreg.tactics.relations import COMPARISONS, Relation, relation_in
from lagreg.tactics.termwise import termwise


def _weight(gap: Term, part: Term) -> Term:
    """What a monomial is multiplied by."""
    wanted = powers(part)[1]
    holders = ((c, each) for c, each in map(powers, monomials(gap)) if wanted.items() <= each.items())
    return add(*(from_powers(c, each | dict.fromkeys(wanted, 0)) for c, each in holders))


def _outside(gap: Term) -> Term:
    return add(*(term for term in monomials(gap) if not height(term)))


def _multiples(goal: Relation, known: Relation) -> list[Term]:
    """One of the unknown terms drops out; or, between totals over one range, what is outside them."""
    ranges = set(map(range_of, outer_totals(known.gap)))
    is_about_totals = not ranges.isdisjoint(map(range_of, outer_totals(goal.gap)))
    found = [
        product(number(1 / own), _weight(goal.gap, part))
        for own, part in map(coefficient, monomials(known.gap))
        if any(base.op in ("apply", "call", *TOTALS) or is_about_totals for base in powers(part)[1])
    ]
    if is_about_totals and (outside := _outside(known.gap)) is not ZERO:
        whole = _outside(goal.gap)
        found += [normal(part * inverse(outside)) for part in (whole, *monomials(whole))]
    is_usable = (m for m in found if known.kind == "eq" or (goal.kind != "eq" and coefficient(m)[0] > 0))
    return [multiple for multiple in dict.fromkeys(is_usable) if multiple is not ZERO]


def _eliminate(goal: Relation, fact: Fact, known: Relation, multiple: Term, context: Context) -> None:
    starts = (total.args[1] for total in outer_totals(known.gap) if total.op == "sum")
    context.points = [*context.points, *starts]  # a bound on the terms often shows the sign of the multiple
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
            for multiple in _multiples(relation, known):
                yield [Rule(partial(_eliminate, relation, fact, known, multiple))]


def by_bounding_terms(context: Context, goal: Term) -> Iterator[Plan]:
    """The same inside sums over one range, by a fact that holds throughout it."""
    relation = relation_in(goal)
    sums = relation.totals(lambda term: term.op == "sum") if relation else []
    if not relation or len(set(map(range_of, sums))) != 1:
        return
    over, x = range_of(sums[0]), context.new_variable(sums[0].data[0].sort)
    here = Relation(relation.kind, ZERO, inner_gap(relation, x, sums.__contains__))

    def bound(terms: Term, inner: Context) -> None:
        rest, weaker = relation.rest(sums.__contains__), Over(over, x, terms)
        inner.add(inner.require(COMPARISONS[relation.kind](ZERO, weaker + rest), "the bound"))
        inner.add(
            inner.prove(
                COMPARISONS["eq" if relation.kind == "eq" else "le"](weaker, relation.gap - rest),
                [termwise(x)],
            )
        )

    for fact in instances_at_hand(context.child(TRUE, [Extent(over, x)], [x]), here.gap):
        if (known := relation_in(fact.formula)) and len(monomials(known.gap)) > 1:
            for multiple in _multiples(here, known):
                yield [
                    Rule(partial(bound, add(*monomials(subtract(here.gap, product(multiple, known.gap))))))
                ]
