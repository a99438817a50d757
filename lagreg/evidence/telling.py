"""Which instances are worth showing: those at which a relation says something."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from lagreg.arithmetic.precision import precision
from lagreg.evidence.draws import draws, instances_of
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.quadrature import COARSE
from lagreg.evidence.subjects import Instance, Part
from lagreg.evidence.trials import BITS, Judge, Reading, Trial, trial
from lagreg.evidence.values import ESTIMATED, Truth, Undefined, Unresolved
from lagreg.kernel.notation import ZERO
from lagreg.statements import forms
from lagreg.statements.reading import read

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_TRIES, _OUTCOMES = 40, 64


def says_it_vanishes(part: Part) -> bool:
    return part.sides is not None and ZERO in part.sides and part.written.rel_op == "=="


def both_vanish(reading: Reading) -> bool:
    return all(side and side.lower <= 0 <= side.upper for side in (reading.lhs, reading.rhs))


def telling(claim: Claim, outcome: Trial) -> set[int]:
    """The places of the relations that apply, are decided, hold, and are more than 0 = 0."""
    return {
        i
        for i, (part, reading) in enumerate(zip(claim.parts, outcome.readings, strict=False))
        if reading.informative and (says_it_vanishes(part) or not both_vanish(reading))
    }


def covering(claim: Claim, wanted: Collection[int]) -> Iterator[tuple[Instance, Trial, tuple[int, ...]]]:
    """Some of the claim's own instances, each with the `wanted` relations that it is the first to tell of."""
    left, instances = set(wanted), islice(draws(instances_of(claim), batches=1), _TRIES)
    while left and (drawn := next(instances, None)):
        outcome = trial(claim, drawn[0])
        if not outcome.fails and (told := left & telling(claim, outcome)):
            left -= told
            yield drawn[0], outcome, tuple(sorted(told))


def _at_each_outcome(claim: Claim, instance: Instance, written: forms.Form) -> list[Reading]:
    """Of "for every outcome of a law, a ≤ b", if the outcomes are few. Of anything else, nothing."""
    if not isinstance(written, forms.ForAll):
        return []
    x, condition, relation = written.args
    ranges = condition.args if isinstance(condition, forms.And) else [condition]
    if [(type(each), each.args[1:]) for each in ranges] != [(forms.Support, (x,))] or not Part(
        relation
    ).sides:
        return []
    judge, readings = Judge(claim, instance, interpreter := Interpreter()), []
    atoms = interpreter.value(read(ranges[0].args[0]), judge.scope)(COARSE)
    is_listed = len(atoms) <= _OUTCOMES and ESTIMATED not in interpreter.marks
    for point in (point for weight, point in atoms if is_listed and weight > 0):
        judge.scope[read(x)] = point
        readings.append(judge.reading(Part(relation), True))
    return readings


def tightest(claim: Claim, instance: Instance, outcome: Trial) -> dict[int, Reading]:
    """By place, for each relation that holds at every outcome of a law: the sides where they are closest."""
    found = {}
    for i in telling(claim, outcome):
        with precision(BITS), suppress(Unresolved, Undefined):
            readings = _at_each_outcome(claim, instance, claim.parts[i].written)
            if readings and all(each.slack and each.truth >= Truth.TIGHT for each in readings):
                found[i] = min(readings, key=lambda each: (both_vanish(each), each.relative_slack))
    return found
