"""The condition that keeps a relation from applying at an instance, and the horizon that would meet it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import isqrt
from typing import TYPE_CHECKING, Any

import sympy

from lagreg.arithmetic.precision import precision
from lagreg.evidence.interpreter import Interpreter
from lagreg.evidence.lines import rounded
from lagreg.evidence.subjects import Instance, Part
from lagreg.evidence.trials import BITS, NOT_REACHED, Judge, Reading, Trial
from lagreg.evidence.values import PROVED, Truth, Undefined, Unresolved
from lagreg.kernel.terms import is_number
from lagreg.statements import forms
from lagreg.statements.reading import read

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

HORIZON = "T"
LADDER = (*range(1, 10), *(10**e for e in (*range(1, 11), 15, 20, 30, 50, 100, 300, 1000)))
_DIGITS = 6  # of a horizon
_STEPS = 3000  # for each horizon that is tried


@dataclass(frozen=True)
class Horizon:
    """What a search over T found, with the other values fixed. Each horizon here is decided in balls."""

    holds: int | None  # the least found
    fails: int | None  # just below it; or, if it holds nowhere, the greatest that was decided
    fails_again: int | None = None


@dataclass(frozen=True)
class Obstacle:
    """Conditions and relations go by their places, since a formula cannot leave a worker process."""

    relations: tuple[int, ...]  # those that the premise governs; none if a hypothesis fails
    place: int  # of the first condition that fails
    reading: Reading
    horizon: Horizon | None  # None if that condition does not involve T

    def condition(self, claim: Claim) -> Any:
        return _conditions(claim, self.relations)[self.place]


def _conjuncts(formulas: Sequence[Any]) -> Iterator[Any]:
    for formula in formulas:
        yield from _conjuncts(formula.args) if isinstance(formula, forms.And | sympy.And) else [formula]


def _conditions(claim: Claim, relations: Sequence[int]) -> list[Any]:
    premises = claim.parts[relations[0]].premises if relations else ()
    return list(_conjuncts([*(written for written, _ in claim.hypotheses), *premises]))


def _involves_horizon(written: Any, instance: Instance) -> bool:
    """Directly, or through a value that is a term in the others."""
    values = {x.data: instance[x.data] for x in read(written).free if x.data != HORIZON or is_number(x.sort)}
    terms = (value for value in values.values() if isinstance(value, sympy.Basic))
    return HORIZON in values or any(_involves_horizon(term, instance) for term in terms)


def _truth(claim: Claim, conditions: Sequence[Any], instance: Instance) -> Truth:
    """TRUE or FALSE only where that is certain, as far as the horizon goes."""
    try:
        judge = Judge(claim, instance, interpreter := Interpreter(_STEPS))
        of_values = len(interpreter.marks)
        for condition in conditions:
            del interpreter.marks[of_values:]
            is_met = judge.meets(condition)
            is_certain = all(mark.startswith(PROVED) for mark in interpreter.marks)
            if not is_certain and (not is_met or _involves_horizon(condition, instance)):
                return Truth.UNKNOWN
            if not is_met:
                return Truth.FALSE
    except (Unresolved, Undefined, RecursionError):
        return Truth.UNKNOWN
    return Truth.TRUE


def _horizon(truth: Callable[[int], Truth]) -> Horizon:
    high = next((T for T in LADDER if truth(T) is Truth.TRUE), None)
    if high is None:
        return Horizon(None, max((T for T in LADDER if truth(T) is Truth.FALSE), default=None))
    again = next((T for T in LADDER if high < T and truth(T) is Truth.FALSE), None)
    low = max((T for T in LADDER if high > T), default=0)
    while True:
        aim = isqrt(low * high) if 4 * low < high else (low + high) // 2
        if not low < (middle := int(rounded(Fraction(aim), _DIGITS))) < high:
            return Horizon(high, low if low and truth(low) is Truth.FALSE else None, again)
        low, high = (low, middle) if truth(middle) is Truth.TRUE else (middle, high)


def _obstacle(claim: Claim, instance: Instance, relations: tuple[int, ...]) -> Obstacle | None:
    conditions = _conditions(claim, relations)
    try:
        judge = Judge(claim, instance, Interpreter())
        place = next((i for i, condition in enumerate(conditions) if not judge.meets(condition)), None)
    except (Unresolved, Undefined, RecursionError):
        return None
    if place is None:
        return None
    truth = cache(lambda T: _truth(claim, conditions, instance | {HORIZON: T}))
    horizon = _horizon(truth) if _involves_horizon(conditions[place], instance) else None
    return Obstacle(relations, place, judge.reading(Part(conditions[place]), True), horizon)


def obstacles(claim: Claim, instance: Instance, outcome: Trial) -> tuple[Obstacle, ...]:
    """One for the hypotheses if they fail, or else one for each premise that does."""
    governed: dict[Any, list[int]] = {(): []} if outcome.unmet and not outcome.cost.too_large else {}
    for i, reading in enumerate(outcome.readings):
        if reading.note == NOT_REACHED:
            governed.setdefault(claim.parts[i].premises, []).append(i)
    with precision(BITS):
        found = [_obstacle(claim, instance, tuple(relations)) for relations in governed.values()]
    return tuple(filter(None, found))
