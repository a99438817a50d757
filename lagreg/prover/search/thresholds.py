"""Moves for "T large enough". They restate the assumptions at a scale where samples can see the goal."""

from collections.abc import Iterator

import numpy as np
from flint import arb, fmpq

from lagreg.prover.core import functions, rules
from lagreg.prover.core.intervals import enclose
from lagreg.prover.core.quotients import Atom, Quotient, number
from lagreg.prover.core.regions import NULL, POSITIVE, Constraint, Goal, Region
from lagreg.prover.search import shapes
from lagreg.prover.search.plain_moves import Move, fresh, linked_constraints, move
from lagreg.prover.search.samples import LARGE, Cloud, linear_solutions
from lagreg.prover.search.shapes import attempt, curved

_RUNGS = (100, 10**6, 10**15, 10**40)  # The goal may be false at the lower ones.
_LOW_RUNGS = (10, 2)  # for exponentials, which overflow early
_ENOUGH = 40  # samples at which the goal has a value


def threshold_moves(goal: Goal, cloud: Cloud) -> Iterator[Move]:
    region = goal.region
    if not curved(goal.term):
        return
    is_blind = np.isfinite(cloud.values(goal.term)[1]).sum() < _ENOUGH
    rungs = _RUNGS + (_LOW_RUNGS if is_blind and any(a.kind == "exp" for a in curved(goal.term)) else ())
    gaps = [
        (term, (term * sum(signs), POSITIVE | (signs & NULL)))
        for term, signs in linked_constraints(goal)
        if sum(signs)
    ]
    for term, constraint in gaps if is_blind else ():
        if (solved := attempt(_solved, region, constraint)) is not None:
            # Undoing an exp, a log or a root loses nothing, but undoing a square may.
            yield move(rules.relaxed, goal, term, solved, final=bool(curved(term)))
            return
    for term, (gap, signs) in gaps:
        if (pair := _threshold(gap)) is None:
            continue
        larger, smaller, size = pair
        if is_blind or (size > LARGE and not any(size.overlaps(arb(rung)) for rung in _RUNGS)):
            for rung in (rung for rung in rungs if size > rung):
                yield move(rules.relaxed, goal, term, (larger - smaller * rung, signs))
        is_in_the_way = any(curved(goal.term, x) for x in smaller.variables)
        if size < 1 / LARGE and is_in_the_way and (is_blind or region.range(smaller).low > LARGE):
            yield move(rules.forget, goal, region.table.keys() - {term})
    if is_blind:
        yield from _logarithmic_scales(goal)


def _threshold(gap: Quotient) -> tuple[Quotient, Quotient, arb] | None:
    """Monomials a and b, and the size of a constant K > 0, if the gap is a multiple of a - K b."""
    parts = shapes.collected(gap, tuple(atom for atom in gap.atoms if atom.variables))
    if len(parts) != 2:
        return None
    (a, first), (b, second) = ((monomial, enclose(rest, {})) for monomial, rest in parts.items())
    if len(a.variables) < len(b.variables) if first * second > 0 else first < 0:
        a, first, b, second = b, second, a, first
    return a * (1 if first > 0 else -1), b * (1 if second < 0 else -1), abs(second / first)


def _solved(region: Region, constraint: Constraint) -> Constraint | None:
    """The constraint with an outer exp, log or power undone."""
    gap, signs = constraint
    if linear_solutions(gap):
        return None
    pair = shapes.sides(region, gap) if any(atom.variables for atom in shapes.of_kind(gap, "exp")) else None
    if pair and region.signs(pair[0] * pair[1]) <= POSITIVE:
        return functions.log(region, pair[0] / pair[1]), signs
    if len(gap.variables) == 1:
        (x,) = gap.variables
        for end in shapes.solutions(region, gap, x):
            for side, bound in zip((1, -1), region.range(end), strict=True):
                # A whole number serves as well as a large root, and has a certificate.
                is_root = shapes.of_kind(end, "root") and isinstance(bound, fmpq) and abs(bound) > 10
                linear = x.term * side - (number((bound * side).floor()) if is_root else end * side)
                if region.holds(linear, signs):
                    return linear, signs
    return None


def _logarithmic_scales(goal: Goal) -> Iterator[Move]:
    """Name the logarithm of a variable, unless that would stack exponentials."""
    u, atoms = fresh(goal), goal.term.all_atoms
    for x in goal.term.variables:
        if (logarithm := Atom.of("log", x.term)) in atoms and not any(
            atom.kind == "exp" and x in atom.argument.atoms for atom in atoms
        ):
            yield move(rules.rename, goal, x, u, logarithm.term, Atom.of("exp", u.term).term)
