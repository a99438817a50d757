"""Moves that make a goal simpler, or close it. They do not count towards the depth of a proof."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from lagreg.prover.core import algebra, calculus, functions, rules
from lagreg.prover.core.context import (
    ANY, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, Fact, Goal, Step,
)
from lagreg.prover.core.terms import ONE, Atom, Term, factors, product, variable
from lagreg.prover.search import shapes
from lagreg.prover.search.samples import Cloud, linear_solutions
from lagreg.prover.search.shapes import attempt, curved, distinct


class Move(NamedTuple):
    """A rule with its arguments. If a `final` move applies, nothing is lost by trying no other."""

    apply: Callable[[], Step]
    final: bool = False


def move(rule: Callable[..., Step], *arguments: object, final: bool = False) -> Move:
    return Move(partial(rule, *arguments), final)


def own_facts(goal: Goal) -> list[Fact]:
    """The facts about the goal's variables only."""
    return [fact for fact in goal.context.facts if set(fact[0].variables) <= set(goal.term.variables)]


def linked_facts(goal: Goal) -> list[Fact]:
    """The facts that are joined to the goal by shared variables, less those that any values can be made to meet."""
    facts = goal.context.facts
    if not goal.term.variables:
        return facts
    while loose := _loose_facts(facts, goal.term):
        facts = [fact for fact in facts if fact not in loose]
    reached = set(goal.term.variables)
    for term, _ in facts * 3:
        if reached.intersection(term.variables):
            reached.update(term.variables)
    return [fact for fact in facts if reached.issuperset(fact[0].variables)]


def _loose_facts(facts: list[Fact], claim: Term) -> list[Fact]:
    """The facts about a variable that is not in the claim and is bounded on one side only."""
    for x in distinct(x for term, _ in facts for x in term.variables if x not in claim.variables):
        about = [fact for fact in facts if x in fact[0].variables]
        slopes = [term.partial(x).value if x in dict(linear_solutions(term)) else None for term, _ in about]
        if all(slopes):
            directions = {sum(signs) * (1 if slope > 0 else -1) for (_, signs), slope in zip(about, slopes, strict=True)}
            if len(about) == 1 or directions in ({1}, {-1}):
                return about
    return []


def brief_moves(goal: Goal, with_logs: bool) -> Iterator[Move]:
    """Cheap ways to close a goal in one step."""
    yield move(rules.evident, goal)
    if not goal.term.variables and not goal.context.facts:
        return
    own, linked = own_facts(goal), linked_facts(goal)
    if len(own) < len(linked) > 6:
        yield move(algebra.by_algebra, goal, own, (), (), "cells", 2)
    yield move(algebra.by_algebra, goal, linked, (), (), "cells", 3)
    terms = [goal.term, *(term for term, _ in own)]
    if with_logs and (ratios := shapes.single_ratios(goal.context, terms)):
        yield move(algebra.by_algebra, goal, own if curved(goal.term) else linked, ratios[:6], (), "cells", 3)


def fresh(goal: Goal) -> Atom:
    used = goal.context.variables + goal.term.variables
    return next(u for i in range(len(used) + 1) if (u := variable(f"u{i or ''}")) not in used)


def plain_moves(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    context, term = goal.context, goal.term
    linked = linked_facts(goal)
    if len(linked) < len(context.facts):
        yield move(rules.forget, goal, dict(linked), final=cloud.size > 0)
    for equation, signs in context.facts:
        if signs == NULL:
            for x, _ in sorted(linear_solutions(equation), key=lambda pair: len(equation.partial(pair[0]).atoms)):
                yield move(rules.eliminate, goal, x, equation, final=True)
    yield from _known_factors(goal)
    if term.variables and len(own := own_facts(goal)) < len(linked):
        yield move(rules.forget, goal, dict(own))
    yield from _without_roots(goal)
    yield from _algebra(goal, linked, cloud)
    for atom in reversed(term.all_atoms):
        if atom.kind in ("abs", "step"):
            yield _cases_of_kink(goal, atom, final=True)
    yield from _other_factors(goal, cloud)
    if goal.signs == NULL:
        yield move(rules.jointly, goal, NONNEGATIVE, NONPOSITIVE, final=True)
    elif goal.signs == NONZERO:
        if sign := cloud.sign(term):
            yield move(rules.jointly, goal, POSITIVE if sign > 0 else NEGATIVE, final=True)
    else:
        yield from _logarithms(goal, cloud)
        if 1 <= len(term.variables) <= 3:
            yield move(calculus.bisect, goal, 60 * len(term.variables))
    kinks = [a for fact, _ in linked for a in reversed(fact.all_atoms) if a.kind in ("abs", "step")]
    if kinks:
        yield _cases_of_kink(goal, kinks[0], final=True)


def _cases_of_kink(goal: Goal, atom: Atom, final: bool) -> Move:
    parts = (NONNEGATIVE, NEGATIVE) if atom.kind == "abs" else (POSITIVE, NONPOSITIVE)
    return move(rules.cases, goal, atom.argument, parts, final=final)


def _known_factors(goal: Goal) -> Iterator[Move]:
    known = []
    for factor, power in factors(goal.term)[1]:
        signs = goal.context.signs(factor**power)
        if signs in (POSITIVE, NEGATIVE) or (0 in goal.signs and signs in (NONNEGATIVE, NONPOSITIVE)):
            known.append(factor**power * sum(signs))
    if known:
        yield move(rules.factor, goal, product(known), final=True)


def _other_factors(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    powers = sorted(factors(goal.term)[1], key=lambda pair: len(pair[0].all_atoms) + len(pair[0].top))
    if len(powers) > 1 and goal.signs != NULL:
        for factor, power in powers:
            if sign := cloud.sign(factor**power):
                yield move(rules.factor, goal, factor**power * sign, final=len(goal.term.variables) == 1)
                break
        factor = powers[0][0]
        if len(signs := goal.context.signs(factor)) > 1 and not cloud.sign(factor):
            yield move(rules.cases, goal, factor, [frozenset([sign]) for sign in sorted(signs)], final=True)


def _without_roots(goal: Goal) -> Iterator[Move]:
    for atom in goal.term.all_atoms:
        if atom.kind == "root" and atom.label <= 6 and (x := atom.argument.atom) and x.kind == "variable":
            u = fresh(goal)
            yield move(rules.rename, goal, x, u, atom.term, u.term**atom.label, final=True)


def _algebra(goal: Goal, facts: list[Fact], cloud: Cloud) -> Iterator[Move]:
    context = goal.context
    terms = [goal.term, *(term for term, _ in facts)]
    singles, pairs = (
        [r for r in ratios(context, terms)[:12] if attempt(functions.log, context, r) is not None]
        for ratios in (shapes.single_ratios, shapes.pair_ratios)
    )
    size = len(distinct(atom for term in terms for atom in term.atoms))
    if singles:
        yield move(algebra.by_algebra, goal, facts, (), singles, "cells", 10)
        if pairs:
            yield move(algebra.by_algebra, goal, facts, singles + pairs, (), "cells", 10)
    if size > 2:
        yield move(algebra.by_algebra, goal, facts, pairs, singles, "lines", 10)
    if not curved(goal.term) or not singles:
        yield move(algebra.by_algebra, goal, facts, (), (), "cells", 30)


def _logarithms(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    """Take logarithms of two sides, where that undoes an exponential of something complicated."""
    context, term = goal.context, goal.term
    exps = [atom for atom in shapes.of_kind(term, "exp") if atom.variables]
    if not exps or not term.bottom.is_one() or not (pair := shapes.sides(context, term)):
        return
    larger, smaller = pair
    if cloud.sign(smaller) > 0 and context.holds(smaller, POSITIVE):
        yield move(rules.logarithms, goal, larger)
    elif cloud.sign(smaller) >= 0 and POSITIVE < context.signs(smaller):
        yield move(rules.cases, goal, smaller, (NONPOSITIVE, POSITIVE), final=True)
