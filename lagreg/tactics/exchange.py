"""Fubini: a sum, an integral or a mean changes places with one inside it."""

from collections.abc import Iterator
from typing import Any

from lagreg.kernel import axioms
from lagreg.kernel.axioms import Abs, Finite, Support
from lagreg.kernel.notation import (
    TRUE,
    ZERO,
    And,
    Converges,
    Eq,
    Fn,
    ForAll,
    Implies,
    Need,
    Over,
    Range,
    Within,
    law_of,
    range_of,
)
from lagreg.kernel.regularity import has_continuum
from lagreg.kernel.terms import Term, apart, inside, node
from lagreg.logic.facts import (
    Fact,
    assumed,
    axiom,
    conclusion_of,
    congruent,
    conjuncts,
    follows,
    instance,
    rewritten,
)
from lagreg.logic.normal import joined, opened, simplifying, spelled_out, with_normal_right
from lagreg.logic.tidy import from_powers, operands, powers
from lagreg.logic.totals import TOTALS, equal_inside, scaled, variables_of
from lagreg.tactics.conditions.ways import Way, by_rule
from lagreg.tactics.context import Context, ProofError, Rule


def _one_by_one(few: Range, x: Term, other: Range, y: Term, core: Term) -> Way:
    """One of the two ranges is finite, and the other total exists at each of its points."""
    each = ForAll([x], Implies(Within(few, x), Need(Converges(other, y, core))))
    condition = And(TRUE if few[0] == "sum" else Need(Finite(law_of(few))), each)
    return Way(condition, lambda _: [axiom(axioms.exchange, few, other, Fn([x, y], core))])


def _ways(goal: Term, outer: Range, x: Term, inner: Range, y: Term, core: Term) -> Iterator[Way]:
    for few, first, other, second in ((outer, x, inner, y), (inner, y, outer, x)):
        if few[0] == "sum" or not has_continuum(spelled_out(law_of(few))):
            yield _one_by_one(few, first, other, second, core)
    spelled = {part: simplifying(part, None) for part in (*outer[1:], *inner[1:], core)}
    wide, narrow = ((over[0], *(spelled[end].right for end in over[1:])) for over in (outer, inner))
    body = spelled[core].right
    alike = congruent(goal, _swapping(wide, x, narrow, y, body), *spelled.values())
    yield by_rule(axiom(axioms.fubini, wide, narrow, Fn([x, y], body))).beside(alike)


def _absolutely(first: Term, x: Term, second: Term, y: Term, core: Term) -> tuple[Term, list[Way]]:
    """Fubini's theorem for any two laws: that both iterated means exist and agree, and the ways to it."""
    rule = axiom(axioms.absolute_fubini, first, second, Fn([x, y], core))
    orders = (first, x, second, y), (second, y, first, x)

    def converges(size: Term) -> Term:
        parts = [Need(node("measurable", core, first, second, data=(x, y)))]
        for outer, a, inner, b in orders:
            parts.append(ForAll([a], Implies(Support(outer, a), Need(Over(("integrable", inner), b, core)))))
            parts.append(Need(Over(("integrable", outer), a, Over(("mean", inner), b, size))))
        return And(*parts)

    sign = ForAll(
        [x], Implies(Support(first, x), ForAll([y], Implies(Support(second, y), Need(ZERO <= core))))
    )

    def without_modulus(known: Fact) -> Iterator[Fact]:
        drawn = assumed(Support(first, x)), assumed(Support(second, y))
        here = instance(conclusion_of(instance(follows(sign, known), x), drawn[0]), y)
        same = follows(Eq(Abs(core), core), conclusion_of(here, drawn[1]), axiom(axioms.modulus, core))
        for outer, a, inner, b in orders:
            yield equal_inside(("integrable", outer), a, equal_inside(("mean", inner), b, same))

    ways = Way(And(sign, converges(core)), without_modulus), Way(converges(Abs(core)))
    return rule.formula.args[1], [way.beside(rule) for way in ways]


def _swapping(outer: Range, x: Term, inner: Range, y: Term, core: Term) -> Term:
    return Eq(Over(outer, x, Over(inner, y, core)), Over(inner, y, Over(outer, x, core)))


def exchanged(total: Term, factor: Term, context: Context) -> Fact:
    """An equation that takes a factor of the total's body to the outside."""
    ((x,), (body,)), outer, inner = opened(total), range_of(total), range_of(factor)
    (rational, exponents), (y,) = powers(body), apart(variables_of(factor), body.free)
    rest, (summand,) = from_powers(rational, exponents | {factor: exponents[factor] - 1}), inside(factor, y)
    moved = scaled(inner, y, rest, summand)
    goal = _swapping(outer, x, inner, y, rest * summand)
    ways = _ways(goal, outer, x, inner, y, rest * summand)
    swapped = context.by_routine(goal, ways) if outer[0] == inner[0] == "mean" else None
    if swapped is None:
        swapped = context.require_routine(goal, "integrability", ways)
    elif not isinstance(swapped, Fact):
        conclusion, general = _absolutely(outer[1], x, inner[1], y, rest * summand)
        *exist, swapped = conjuncts(context.require_routine(conclusion, "integrability", general))
        before, after = (Converges(outer, x, side) for side in moved.formula.args)
        context.note(*exist, rewritten(follows(after, exist[0]), before, moved))
    whole = congruent(Over(outer, x, moved.formula.args[0]), goal.args[0], moved)
    return with_normal_right(Fact(Eq(total, goal.args[1]), lambda: joined(whole, swapped)))


def swap(term: Any) -> Rule:
    """Exchanges a sum, integral or mean with one inside it whose range does not depend on it."""

    def run(context: Context) -> None:
        total = context.read_binder(term, *TOTALS)
        (x,), (body,) = opened(total)
        movable = [
            f for f in operands("mul", body) if f.op in TOTALS and all(x not in a.free for a in f.unscoped)
        ]
        if not movable:
            raise ProofError("nothing in ", total, " can be exchanged with it")
        context.add(exchanged(total, next((f for f in movable if x in f.free), movable[0]), context))

    return Rule(run)
