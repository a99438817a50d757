"""Guesses at a potential P that settles 0 <= sum of gap(x) + rest: one with 0 <= gap(x) + P(x) - P(x - 1)."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from lagreg.kernel.axioms import inverse
from lagreg.kernel.notation import ONE, ZERO, Implies, Not, Over, range_of
from lagreg.kernel.terms import INTEGER, REAL, Rejected, Term, subterms, variable
from lagreg.logic.antiderivatives import antiderivative_of, antidifference_of, ratio_of
from lagreg.logic.facts import follows, supposing
from lagreg.logic.monomials import monomials
from lagreg.logic.normal import mapped, normal, substituted
from lagreg.logic.tidy import add, negative, operands, subtract
from lagreg.tactics.automation.totals import Plan, inner_gap
from lagreg.tactics.calculus import integrate
from lagreg.tactics.context import Context, Rule
from lagreg.tactics.relations import COMPARISONS, Relation, relation_in
from lagreg.tactics.rewriting import simplify
from lagreg.tactics.telescoping import by_potential
from lagreg.tactics.termwise import compare, opens

_POINT = variable("?between", REAL)


def _exchanged(term: Term, old: Term, new: Term) -> Term:
    if term is old:
        return new
    return mapped(term, lambda part: _exchanged(part, old, new)) if old in subterms(term) else term


def _offsets(term: Term, origin: Term) -> dict[Term, Fraction]:
    """The applications in a term at a whole number near the origin, with the distance."""
    calls = (part for part in subterms(term, under_binders=False) if part.op in ("apply", "call"))
    gaps = ((call, subtract(arg, origin)) for call in calls for arg in call.args if arg.sort == INTEGER)
    return {call: gap.data for call, gap in gaps if gap.op == "number"}


def _from_upper_end(rest: Term, x: Term, high: Term) -> list[Term]:
    """The terms that move with the upper end, as they are when it is x."""
    for part in monomials(high):
        if part.op != "number" and part not in subterms(offset := subtract(high, part)):
            moving = (term for term in monomials(rest) if part in subterms(term))
            return [_exchanged(term, part, subtract(x, offset)) for term in moving]
    return []


def _from_lower_end(rest: Term, x: Term, low: Term) -> Iterator[Term]:
    """The terms that read a sequence at the start, as they are after x."""
    for term in monomials(rest):
        for call in list(_offsets(term, low))[:1]:
            moved = mapped(call, lambda arg: _moved(arg, low, add(x, ONE)))
            yield negative(_exchanged(term, call, moved))


def _moved(arg: Term, old: Term, new: Term) -> Term:
    is_near = arg.sort == INTEGER and subtract(arg, old).op == "number"
    return add(subtract(arg, old), new) if is_near else arg


def _latest(gap: Term, x: Term) -> list[Term]:
    """The terms that read a sequence furthest ahead, if others read it earlier."""
    reach = {term: max(offsets.values()) for term in monomials(gap) if (offsets := _offsets(term, x))}
    latest = [negative(term) for term in reach if reach[term] == max(reach.values())]
    return latest if len(latest) < len(reach) else []


def _geometric_shares(gap: Term, rest: Term, x: Term, low: Term) -> Iterator[Term]:
    """Where the terms carry a geometric weight, the rest is shared out in that proportion."""
    for term in monomials(gap)[:1]:
        for weight in (factor for factor in operands("mul", term) if ratio_of(factor, x)):
            later, first = (substituted(weight, {x: point}) for point in (add(x, ONE), low))
            yield normal(-rest * later * inverse(first))


def _guesses(gap: Term, rest: Term, x: Term, low: Term, high: Term) -> dict[Term, Plan]:
    """Each with the rules that help to check it."""
    upper, latest = _from_upper_end(rest, x, high), _latest(gap, x)
    found = [add(*dict.fromkeys([*upper, *_from_lower_end(rest, x, low)])), add(*upper)]
    if latest:
        found = [add(*dict.fromkeys([*latest, *upper])), add(*latest), *found]
    if exact := antidifference_of(gap, x):
        found.insert(0, negative(exact))
    elif rest is not ZERO:
        found += _geometric_shares(gap, rest, x, low)
    guesses: dict[Term, Plan] = {} if exact else dict(_integrals(gap, x))
    return {potential: [] for potential in found if potential is not ZERO} | guesses


def _integrals(gap: Term, x: Term) -> Iterator[tuple[Term, Plan]]:
    """A monotone term is compared with its integral over the unit interval on one side."""
    with suppress(Rejected):  # a sequence has no value between whole numbers
        if primitive := antiderivative_of(curve := substituted(gap, {x: _POINT}), _POINT):
            for end in (x, add(x, ONE)):
                area = Over(("integral", subtract(end, ONE), end), _POINT, curve)
                yield negative(substituted(primitive, {_POINT: end})), [Rule(partial(_above_area, gap, area))]


def _above_area(term: Term, area: Term, context: Context) -> None:
    x, area = context.new_variable(REAL), context.read(area)
    compare(context, x, [Relation("le", area, Over(range_of(area), x, term))], opens(x), [])
    context.run([integrate(area)])


def by_potentials(context: Context, goal: Term) -> Iterator[Plan]:
    """The first term may be kept apart, since a potential need not be defined before it."""
    x, relation = context.new_variable(INTEGER), relation_in(goal)
    if not relation or not (sums := relation.totals(opens(x))):
        return
    (low, high), gap, rest = sums[0].unscoped, inner_gap(relation, x, opens(x)), relation.rest(opens(x))

    def telescope(potential: Term, rules: Plan, apart: bool, inner: Context) -> None:
        before, first = (low, substituted(gap, {x: low})) if apart else (subtract(low, ONE), ZERO)
        increase = substituted(potential, {x: high}) - substituted(potential, {x: before}) - first
        inner.add(inner.prove(Implies(before <= high, COMPARISONS[relation.kind](increase, rest)), []))
        shorter = relation._replace(left=relation.left + inner.read(Over(("sum", low, low), x, first)))
        later = [Rule(partial(_beyond, before < x, rules))] if apart and rules else rules
        by_potential(inner, x, shorter, potential, (add(before, ONE), high), later)

    for apart in (False, True):
        for potential, rules in _guesses(gap, rest, x, low, high).items():
            yield [Rule(partial(telescope, potential, rules, apart))]


def _beyond(case: Term, rules: Plan, context: Context) -> None:
    goal = context.goal
    each = [(case, [simplify(), *rules]), (Not(case), [simplify()])]
    context.add(follows(goal, *(supposing(x, context.prove(goal, own, [x])) for x, own in each)))
