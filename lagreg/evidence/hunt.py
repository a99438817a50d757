"""Looks for a counterexample beyond a claim's instances: on all scales, and where its slack shrinks.

Nothing here is random. From the instances of least slack it walks along lines, closes in on each dip, and
goes on from the lowest point. Each stage admits larger instances than the one before.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
from math import inf
from typing import TYPE_CHECKING, Any

import sympy

from lagreg.evidence.interpreter import MAX_STEPS
from lagreg.evidence.lines import Line, between, rounded, through
from lagreg.evidence.subjects import Instance, Part
from lagreg.evidence.trials import Reading, Trial, shown, trial
from lagreg.evidence.values import Truth
from lagreg.kernel.terms import is_number
from lagreg.statements import forms

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

Stages = Sequence[tuple[int, int]]  # for each, the steps of one instance and of all together
BRIEF: Stages = [(1000, 10_000)]
FULL: Stages = [(300, 150_000), (3000, 250_000), (30_000, 300_000), (MAX_STEPS, 800_000)]
_TRIAL, _WITH_EVALUATORS, _CALL = 20, 500, 4  # what a trial costs beside its steps
_STARTS, _DIPS, _NARROWINGS, _ROUNDS = 3, 2, 30, 4
_MEASURES = _RELATIVE, _ABSOLUTE = 0, 1


@dataclass(frozen=True)
class _Point:
    instance: Instance
    outcome: Trial
    slacks: tuple[Any, Any]

    @classmethod
    def of(cls, instance: Instance, outcome: Trial) -> _Point:
        """A tie has no slack to follow, and would hold the search where it is."""
        gaps = [
            (abs(reading.slack.middle), abs(reading.lhs.middle) + abs(reading.rhs.middle))
            for reading in outcome.readings
            if reading.certified and reading.slack and reading.lhs and reading.rhs
            if reading.slack.lower > 0 or reading.slack.upper < 0
        ]
        relative = min((gap / size for gap, size in gaps), default=inf)
        return cls(instance, outcome, (relative, min((gap for gap, _ in gaps), default=inf)))

    def height(self, measure: int) -> tuple[int, Any]:
        """The way down leads first to the hypotheses, one by one."""
        return -self.outcome.hypotheses_met, self.slacks[measure]

    @property
    def failure(self) -> Reading | None:
        """Estimates are ignored, since a search this keen would find their flaws."""
        return next((found for found in self.outcome.failing if found.certified and not found.assumes), None)


class _Over(Exception):
    """The budget is spent, or a counterexample is found."""


class _Hunt:
    def __init__(self, claim: Claim, reach: dict[str, int]) -> None:
        self.claim, self.reach = claim, reach
        self.max_steps = self.budget = 0
        self.found: _Point | None = None
        self.seen: dict[tuple[str, ...], _Point] = {}

    def visit(self, instance: Instance) -> _Point:
        key = tuple(shown(instance[name]) for name in self.claim.variables)
        if key not in self.seen:
            if self.budget <= 0:
                raise _Over
            outcome = Trial({})
            with suppress(Exception):  # an evaluator or a callable need not expect such values
                outcome = trial(self.claim, instance, self.max_steps, self.reach, wary=True)
            cost = outcome.cost
            self.budget -= cost.steps + _CALL * cost.calls
            self.budget -= (_WITH_EVALUATORS if cost.sizes else _TRIAL) + len("".join(key)) // 4
            self.seen[key] = _Point.of(instance, outcome)
        return self.seen[key]

    def walk(self, line: Line, start: _Point, measure: int) -> _Point:
        """The lowest point that it meets on the line."""
        points: dict[Fraction, _Point] = {}

        def height(place: Fraction) -> Any:
            points[place] = points.get(place) or self.visit(start.instance | line.at(place))
            if points[place].failure:
                self.finish(line, points, place)
            return points[place].height(measure)

        edge: dict[bool, Any] = {}  # on each side of 0, where steps were spent in vain
        for place in line.places:
            if abs(place) < edge.get(place > 0, inf):
                height(place)
                if (
                    points[place].outcome.cost.too_large
                    and 2 * points[place].outcome.cost.steps > self.max_steps
                ):
                    edge[place > 0] = abs(place)
        places = sorted(place for place in points if not points[place].outcome.cost.too_large)
        dips = [
            (low, place, high)
            for low, place, high in zip(places, places[1:], places[2:], strict=False)
            if height(low) >= height(place) <= height(high) and height(place) < max(height(low), height(high))
        ]
        for low, best, high in sorted(dips, key=lambda dip: height(dip[1]))[:_DIPS]:
            for _ in range(_NARROWINGS):
                if (inner := between(best, low if best - low > high - best else high, line.whole)) is None:
                    break
                best, worse = (inner, best) if height(inner) < height(best) else (best, inner)
                low, high = (worse, high) if worse < best else (low, worse)
        return min([start, *points.values()], key=lambda point: point.height(measure))

    def finish(self, line: Line, points: dict[Fraction, _Point], place: Fraction) -> None:
        """Rounds the counterexample, and on a line of whole numbers bisects for where the failure starts."""
        self.found = points[place]
        for name, value in self.found.instance.items():
            for digits in range(1, 15) if isinstance(value, Fraction) and value.denominator > 1000 else ():
                if (point := self.visit(self.found.instance | {name: rounded(value, digits)})).failure:
                    self.found = point
                    break
        holding = max((x for x in points if 0 <= x * place < place**2), key=abs, default=place)
        while line.whole and abs(place - holding) > 1:
            middle = Fraction((place + holding) // 2)
            if (point := self.visit(self.found.instance | line.at(middle))).failure:
                place, self.found = middle, point
            else:
                holding = middle
        raise _Over

    def descent(self, start: Instance, measure: int) -> Iterator[None]:
        """Pauses after each line, so that all descents share the budget."""
        point, before = self.visit(start), None
        if point.outcome.readings and all(map(_is_estimate, point.outcome.readings)):
            return
        for _ in range(_ROUNDS):
            first = point
            for line in through(self.claim, first.instance, before):
                point = self.walk(line, point, measure)
                yield
            if point is first:
                return
            before = first.instance

    def run(self, starts: list[Instance], stages: Stages, share: Fraction) -> None:
        for self.max_steps, budget in stages:
            self.budget = int(budget * share)
            with suppress(_Over):
                list(
                    zip_longest(*(self.descent(start, measure) for start in starts for measure in _MEASURES))
                )
            fitting = {key: point for key, point in self.seen.items() if not point.outcome.cost.too_large}
            if self.found or len(fitting) == len(self.seen):
                return
            lowest = [min(self.seen.values(), key=lambda point: point.height(m)).instance for m in _MEASURES]
            self.seen, starts = fitting, [*lowest, starts[-1]]


def _is_estimate(reading: Reading) -> bool:
    return not reading.certified and not reading.note  # a note says why it has no value


def _opened(claim: Claim, part: Part) -> Claim | None:
    """A part that starts with ForAll, as a claim in which those variables are free."""
    given, written = [*claim.given, *part.premises], part.written
    while isinstance(written, forms.ForAll | forms.Implies):
        *bound, condition, body = written.args
        if not all(is_number(forms.sort_of(x)) for names in bound for x in names.atoms(sympy.Symbol)):
            break
        given, written = [*given, condition], body
    return None if written is part.written else replace(claim, given=given, states=written)


def hunt(
    claim: Claim, tried: Sequence[tuple[Instance, Trial]], stages: Stages, effort: int
) -> tuple[Trial, Instance | None] | None:
    """A failing trial, and its instance unless that also gives values to bound variables.

    An evaluator cannot be stopped, so it gets no larger sizes than it got in the trials before.
    """
    reach: dict[str, int] = {}
    for name, size in (pair for _, outcome in tried for pair in outcome.cost.sizes.items()):
        reach[name] = max(size, reach.get(name, 0))
    points = sorted((_Point.of(*pair) for pair in tried), key=lambda point: point.height(_RELATIVE))
    starts = [point.instance for point in points[: _STARTS * effort]]
    opened = {at: variant for at, part in enumerate(claim.parts) if (variant := _opened(claim, part))}
    for at, variant in [(None, claim), *opened.items()] if starts else ():
        chase, unset = _Hunt(variant, reach), dict.fromkeys(variant.variables, 1)
        chase.run([unset | start for start in starts], stages, Fraction(effort, 1 + len(opened)))
        if (found := chase.found) and at is None:
            return found.outcome, found.instance
        if found and found.failure:
            readings = [found.failure if i == at else Reading(Truth.UNKNOWN) for i in range(len(claim.parts))]
            return replace(found.outcome, readings=readings), None
    return None
