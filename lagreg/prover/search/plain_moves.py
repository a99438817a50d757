"""Moves that make a goal simpler, or close it. They do not count towards the depth of a proof."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from math import gcd
from typing import NamedTuple

import numpy as np
from flint import arb, fmpq

from lagreg.prover.core import algebra, calculus, functions, rules
from lagreg.prover.core.quotients import ONE, ZERO, Atom, Quotient, factors, number, product, variable
from lagreg.prover.core.regions import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Constraint,
    Goal,
    Step,
)
from lagreg.prover.search import shapes
from lagreg.prover.search.samples import Cloud, linear_solutions
from lagreg.prover.search.shapes import attempt, curved, distinct


class Move(NamedTuple):
    """A rule with its arguments. If a `final` move applies, nothing is lost by trying no other."""

    apply: Callable[[], Step]
    final: bool = False


def move(rule: Callable[..., Step], *arguments: object, final: bool = False) -> Move:
    return Move(partial(rule, *arguments), final)


def own_constraints(goal: Goal) -> list[Constraint]:
    """The constraints about the goal's variables only."""
    return [
        constraint
        for constraint in goal.region.constraints
        if set(constraint[0].variables) <= set(goal.term.variables)
    ]


def linked_constraints(goal: Goal) -> list[Constraint]:
    """The constraints that are joined to the goal by shared variables, less those that bind nothing."""
    constraints = goal.region.constraints
    if not goal.term.variables:
        return constraints
    while loose := _loose_constraints(constraints, goal.term):
        constraints = [constraint for constraint in constraints if constraint not in loose]
    reached = set(goal.term.variables)
    for term, _ in constraints * 3:
        if reached.intersection(term.variables):
            reached.update(term.variables)
    return [constraint for constraint in constraints if reached.issuperset(constraint[0].variables)]


def _loose_constraints(constraints: list[Constraint], claim: Quotient) -> list[Constraint]:
    """The constraints about a variable that is not in the claim and is bounded on one side only."""
    for x in distinct(x for term, _ in constraints for x in term.variables if x not in claim.variables):
        about = [constraint for constraint in constraints if x in constraint[0].variables]
        slopes = [term.partial(x).value if x in dict(linear_solutions(term)) else None for term, _ in about]
        if all(slopes):
            directions = {
                sum(signs) * (1 if slope and slope > 0 else -1)
                for (_, signs), slope in zip(about, slopes, strict=True)
            }
            if len(about) == 1 or directions in ({1}, {-1}):
                return about
    return []


def brief_moves(goal: Goal, with_logs: bool) -> Iterator[Move]:
    """Cheap ways to close a goal in one step."""
    yield move(rules.evident, goal)
    if not goal.term.variables and not goal.region.constraints:
        return
    own, linked = own_constraints(goal), linked_constraints(goal)
    if len(own) < len(linked) > 6:
        yield move(algebra.by_algebra, goal, own, (), (), "cells", 2)
    yield move(algebra.by_algebra, goal, linked, (), (), "cells", 3)
    terms = [goal.term, *(term for term, _ in own)]
    if with_logs and (ratios := shapes.single_ratios(goal.region, terms)):
        yield move(algebra.by_algebra, goal, own if curved(goal.term) else linked, ratios[:6], (), "cells", 3)


def fresh(goal: Goal) -> Atom:
    used = goal.region.variables + goal.term.variables
    return next(u for i in range(len(used) + 1) if (u := variable(f"u{i or ''}")) not in used)


def plain_moves(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    region, term = goal.region, goal.term
    linked = linked_constraints(goal)
    if len(linked) < len(region.constraints):
        yield move(rules.forget, goal, dict(linked), final=cloud.size > 0)
    for equation, signs in region.constraints:
        if signs == NULL:
            for x, _ in sorted(
                linear_solutions(equation), key=lambda pair: len(equation.partial(pair[0]).atoms)
            ):
                yield move(rules.eliminate, goal, x, equation, final=True)
    yield from known_factors(goal)
    if term.variables and len(own := own_constraints(goal)) < len(linked):
        yield move(rules.forget, goal, dict(own))
    yield from _without_roots(goal)
    yield from _lower_degrees(goal, linked)
    yield from _exponentials(goal)
    yield from _algebra(goal, linked)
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
        yield from _powers(goal, cloud)
        yield from _logarithms(goal, cloud)
        yield from bisections(goal, cloud, 30)
    kinks = [
        a for constraint, _ in linked for a in reversed(constraint.all_atoms) if a.kind in ("abs", "step")
    ]
    if kinks:
        yield _cases_of_kink(goal, kinks[0], final=True)


def bisections(goal: Goal, cloud: Cloud, boxes: int) -> Iterator[Move]:
    """Bisect a bounded goal, unless it seems tight or singular somewhere, where that cannot end."""
    variables = goal.term.variables
    ranges = [goal.region.atom_range(x) for x in variables]
    if not 1 <= len(variables) <= 3 or not all(isinstance(end, fmpq) for ends in ranges for end in ends):
        return
    grid = np.meshgrid(*(np.linspace(float(arb(low)), float(arb(high)), 5) for low, high in ranges))
    corners = Cloud({x: axis.ravel() for x, axis in zip(variables, grid, strict=True)}, grid[0].size)
    outside = [corners.signs(term) * sum(signs) < 0 for term, signs in own_constraints(goal)]
    if np.logical_or.reduce([corners.signs(goal.term) > 0, *outside]).all():
        yield move(calculus.bisect, goal, boxes * len(variables))


def _cases_of_kink(goal: Goal, atom: Atom, final: bool) -> Move:
    parts = (NONNEGATIVE, NEGATIVE) if atom.kind == "abs" else (POSITIVE, NONPOSITIVE)
    return move(rules.cases, goal, atom.argument, parts, final=final)


def known_factors(goal: Goal) -> Iterator[Move]:
    known = []
    for factor, power in factors(goal.term)[1]:
        signs = goal.region.signs(factor**power)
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
        if not cloud.sign(factor):
            gaps = [
                x.term - end
                for x in factor.variables
                for end in (ZERO, ONE, *(y.term for y in factor.variables))
            ]
            factor = next(
                (gap for gap in gaps if not cloud.sign(gap) and cloud.together(gap, factor)), factor
            )
        if len(signs := goal.region.signs(factor)) > 1 and not cloud.sign(factor):
            yield move(rules.cases, goal, factor, [frozenset([sign]) for sign in sorted(signs)], final=True)


def _without_roots(goal: Goal) -> Iterator[Move]:
    """Name a root, if it is the only one in some variable and its argument is linear in that."""
    atoms = distinct(atom for term in (goal.term, *goal.region.table) for atom in term.all_atoms)
    roots = [atom for atom in atoms if atom.kind == "root" and atom.label <= 6]
    for atom in roots:
        x, u = atom.argument.variables[:1], fresh(goal)
        if len(atom.argument.all_atoms) == len(x) == 1 and sum(x[0] in root.variables for root in roots) == 1:
            for _, inverse in linear_solutions((atom.argument - u.term**atom.label).numerator):
                yield move(rules.rename, goal, x[0], u, atom.term, inverse, final=True)


def _lower_degrees(goal: Goal, constraints: list[Constraint]) -> Iterator[Move]:
    """In a goal about polynomials, name x^k if every power of x is a power of that."""
    terms = [goal.term, *(term for term, _ in constraints if not term.atom)]
    if goal.term.bottom.is_one() and all(term.atoms == term.variables for term in terms):
        for x in goal.term.variables:
            degree = gcd(*(dict(powers).get(x, 0) for term in terms for _, powers in term.monomials))
            if degree > 2 and goal.region.signs(x.term) <= NONNEGATIVE:
                u = fresh(goal)
                yield move(rules.rename, goal, x, u, x.term**degree, Atom.of("root", u.term, degree).term)


def _algebra(goal: Goal, constraints: list[Constraint]) -> Iterator[Move]:
    region = goal.region
    terms = [goal.term, *(term for term, _ in constraints)]
    singles, pairs = (
        [r for r in ratios(region, terms)[:12] if attempt(functions.log, region, r) is not None]
        for ratios in (shapes.single_ratios, shapes.pair_ratios)
    )
    size = len(distinct(atom for term in terms for atom in term.atoms))
    if singles:
        yield move(algebra.by_algebra, goal, constraints, (), singles, "cells", 10)
        if pairs:
            yield move(algebra.by_algebra, goal, constraints, singles + pairs, (), "cells", 10)
    if size > 4 and not curved(goal.term):  # Cell decomposition may drown in the number of unknowns.
        yield move(algebra.by_algebra, goal, constraints, (), (), "lines", 10)
    if not curved(goal.term) or not singles:
        yield move(algebra.by_algebra, goal, constraints, (), (), "cells", 60)


def _exponentials(goal: Goal) -> Iterator[Move]:
    """A sum of logarithms with rational weights is a matter of algebra."""
    term = goal.term
    linear = term.bottom.is_one() and all([k for _, k in powers] == [1] for _, powers in term.monomials)
    if linear and term.atoms and term.atoms == shapes.of_kind(term, "log"):
        unit = reduce(fmpq.gcd, term.top.coeffs())
        if sum(abs(c) for c in term.top.coeffs()) <= 30 * unit:
            yield move(rules.exponentials, goal, number(1 / unit))


def _powers(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    """Isolate a root that is in the way of calculus, and raise it to its power."""
    region, term = goal.region, goal.term
    roots = shapes.of_kind(term, "root")
    if len(distinct(root.variables for root in roots if curved(root.argument))) > 1 and len(term.top) > 3:
        return  # One function at two points: a power would only mix them.
    for root in roots:
        parts = [monomial * rest for monomial, rest in shapes.collected(term, (root,)).items()]
        if root.variables and curved(root.argument) and len(parts) == 2 and term.bottom.is_one():
            larger, negated = sorted(parts, key=cloud.sign, reverse=True)
            for side in (-negated, larger):
                if not region.holds(side, NONNEGATIVE):
                    yield move(rules.cases, goal, side, (NEGATIVE, NONNEGATIVE))
                    return
            yield move(rules.powers, goal, larger, root.label, final=True)


def _logarithms(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    """Take logarithms of two sides, where that undoes an exponential of something complicated."""
    region, term = goal.region, goal.term
    exps = [atom for atom in shapes.of_kind(term, "exp") if atom.variables]
    if not exps or not term.bottom.is_one() or not (pair := shapes.sides(region, term)):
        return
    larger, smaller = pair
    if cloud.sign(smaller) > 0 and region.holds(smaller, POSITIVE):
        yield move(rules.logarithms, goal, larger)
    elif cloud.sign(smaller) >= 0 and POSITIVE < region.signs(smaller):
        yield move(rules.cases, goal, smaller, (NONPOSITIVE, POSITIVE))
