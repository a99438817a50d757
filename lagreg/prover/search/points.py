"""Looks for exact points: one that meets the assumptions, or one that also breaks the claim.

A seeded descent with restarts runs in Arb, so that no scale overflows. The core checks what it finds.
"""

import math
import random
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import islice

import sympy as sp
from flint import arb, ctx

from lagreg.arithmetic.balls import ball
from lagreg.arithmetic.precision import precision
from lagreg.prover.core.reading import Comparison
from lagreg.prover.core.regions import Exhausted, Workspace
from lagreg.prover.core.statements import Point, Statement
from lagreg.prover.search.exact import (
    PLAIN,
    as_fraction,
    expression,
    plainest,
    rational,
    rounder,
    roundings,
    simplified,
)
from lagreg.prover.search.landscape import TIE, Condition, Landscape, landscapes

BITS = 320
_ROUND = (0, 0, 1, 1, 1, 2, 0.5, 0.5, -1, 3, 4, 0.25, 10, -2)
_SCALES = (1, 2, sp.S.Half)
_MOST_GUESSES = 60
_LARGEST = arb(10) ** 3000
Score = tuple[float, float]  # How badly the assumptions fail, then the margin of the claim.
Vector = list[arb]


class PointSearch:
    """One stream of random descents, which can be taken up again where it stopped."""

    def __init__(self, statement: Statement, workspace: Workspace, breaking: bool) -> None:
        self.statement, self.workspace, self.breaking = statement, workspace, breaking
        self.random = random.Random(0)
        self.style, self.restarts, self.work = 0, 0, 0.0
        self.is_exact = True  # Otherwise the point found is next to the root of an equation.
        self.checked: set[tuple[sp.Expr, ...]] = set()

    @cached_property
    def landscapes(self) -> list[Landscape]:
        with precision(BITS):
            return landscapes(self.statement, self.workspace)

    def find(self, work: float) -> Point | None:
        self.work, self.landscape = work, self.landscapes[0]
        if not self.restarts and (point := self._guessed()) is not None:
            return point
        while self.work > 0 and (self.landscape.free or self.restarts < len(self.landscapes)):
            self.landscape = self.landscapes[self.restarts % len(self.landscapes)]
            self.style = (1, 0, 1, 2, 0)[self.restarts % 5]
            self.restarts += 1
            with precision(BITS if self.restarts % 7 else 10 * BITS):  # 1 - p must be told from 1 for tiny p.
                vector, score = self._descend()
                if score[0] < 1e-9 and score[1] < 1e-5 and (point := self._exact(vector, score)) is not None:
                    return self._plainer(point) if self.is_exact else point
        return None

    def _guessed(self) -> Point | None:
        """The plainest points first. They also reach gaps and bounds of sizes that a descent cannot."""
        landscape = self.landscape
        with precision(BITS):
            bounds = [simplified(sp.Mul(k, c, evaluate=False)) for c in landscape.constants for k in _SCALES]
            values = {value: ball(value) for value in [*PLAIN, *bounds]}
            choices = [
                [value for value, at in values.items() if self._suits(i, at)]
                for i in range(len(landscape.free))
            ]
            points = (self._accepted(guess, ties=True) for guess in islice(plainest(choices), _MOST_GUESSES))
            return next((point for point in points if point is not None), None)

    def _suits(self, index: int, value: arb) -> bool:
        """Whether a value meets the assumptions that are about this coordinate alone."""
        vector = [value] * len(self.landscape.free)
        own = (condition for condition in self.landscape.conditions if condition.indices == [index])
        is_whole = self.statement.is_whole(self.landscape.free[index])
        return (value.is_integer() or not is_whole) and all(each.margin(vector) >= 0 for each in own)

    def _score(self, vector: Vector) -> Score:
        self.work -= (0.03 + self.landscape.nodes / 700) * (1 if ctx.prec == BITS else 4)
        self.workspace.spend(0)
        margins = (condition.margin(vector) for condition in self.landscape.conditions)
        failure = sum(2 if math.isnan(m) else 1e-10 - m if m < 0 else 0 for m in margins)
        if failure or not self.breaking:
            return failure, -1.0
        margin = self.landscape.claim.margin(vector, self.style)
        # A tie that the claim allows tells nothing of where to go, so it ranks low.
        return 0.0, math.inf if math.isnan(margin) else margin or 0.4

    def _descend(self) -> tuple[Vector, Score]:
        size = len(self.landscape.free)
        best: Vector = []
        score = (math.inf, math.inf)
        for _ in range((1, 4 + 4 * size, 3)[self.restarts % 3] if size else 1):
            vector = self._repaired([self._value() for _ in range(size)])
            if (found := self._score(vector)) < score:
                best, score = vector, found
            if score < (0, 0):
                break
        patience = 0
        while size and score >= (0, 0) and patience < 10 + 12 * size and self.work > 0:
            former = score
            best, score = self._improve(best, score)
            gain = former[0] - score[0] > 0.01 * score[0] or former[1] - score[1] > 0.01 * score[1]
            patience += -1 if gain and patience and score[1] > 1e-30 else 1
        return best, score

    def _value(self) -> arb:
        draw = self.random
        kind = draw.random()
        if kind < 0.3:
            return arb(draw.choice(_ROUND))
        if kind < 0.45:
            return draw.choice(_ROUND) + self._small()
        if kind < 0.6:
            return arb(draw.random())
        decades = draw.choice((1, 1, 1, 3, 3, 10, 40, 1000))
        return (arb(10) ** draw.uniform(-decades, decades) * draw.choice((1, 1, -1))).mid()

    def _small(self) -> arb:
        decades = self.random.choice((2, 2, 6, 6, 15, 15, 70))
        return arb(self.random.choice((1, -1)) * 10 ** -self.random.uniform(0, decades))

    def _improve(self, vector: Vector, score: Score) -> tuple[Vector, Score]:
        """One jump, or one search along a line."""
        draw, size = self.random, len(vector)
        i, j, kind = draw.randrange(size), draw.randrange(size), draw.random()
        if kind < 0.4:
            jumped = list(vector)
            if kind < 0.1 and self.landscape.conditions:
                jumped = self._onto(draw.choice(self.landscape.conditions), jumped, None)
            elif kind < 0.2 and i != j:
                jumped[i] = vector[j] * draw.choice((1, 1, -1)) * (1 + self._small())
            else:
                jumped[i] = self._value()
                if kind > 0.35 and i != j:  # Move a close pair together.
                    jumped[j] = jumped[i] + vector[j] - vector[i]
            jumped = self._repaired(jumped, i)
            found = self._score(jumped)
            return (jumped, found) if found < score else (vector, score)
        moved = [i] if kind < 0.75 else sorted({i, j}) if kind < 0.92 else list(range(size))
        scaling = draw.random() < 0.6 and vector[i] != 0

        def along(step: float) -> Vector:
            change = (
                (lambda x: x * arb(step).exp()) if scaling else (lambda x: x + step * (abs(vector[i]) + 1e-3))
            )
            return self._repaired([change(x) if k in moved else x for k, x in enumerate(vector)], i)

        return self._line(along, vector, score)

    def _line(self, along: Callable[[float], Vector], vector: Vector, score: Score) -> tuple[Vector, Score]:
        step = self.random.choice((1, -1)) * 10 ** self.random.uniform(self.random.choice((-2, -2, -9)), 0.3)
        seen = {0.0: (score, vector)}

        def visit(at: float) -> bool:
            there, least = along(at), min(found for found, _ in seen.values())
            seen[at] = self._score(there), there
            return seen[at][0] < least

        if visit(step) or visit(step := -step):
            while abs(step) < 3000 and (0, 0) <= seen[step][0] and visit(step := 3 * step):
                pass
        for _ in range(6):  # Go to the vertex of the parabola through the best three, while that helps.
            steps = sorted(seen)
            middle = min(range(len(steps)), key=lambda k: seen[steps[k]][0])
            trio = [(at, seen[at][0][1]) for at in steps[max(middle - 1, 0) : middle + 2]]
            if len(trio) < 3 or not math.isfinite(vertex := _vertex(*trio)) or not visit(vertex):
                break
        found, best = min(seen.values(), key=lambda pair: pair[0])
        return best, found

    def _repaired(self, vector: Vector, keep: int | None = None) -> Vector:
        """Move a point onto the edge of each assumption that it breaks."""
        vector = self._tidy(vector)
        for _ in range(2):
            before = vector
            for condition in self.landscape.conditions:
                if condition.margin(vector) < 0:
                    vector = self._onto(condition, vector, keep)
            if vector is before:
                break
        return vector

    def _tidy(self, vector: Vector) -> Vector:
        bounded = (x.mid() if abs(x) < _LARGEST and not 0 < abs(x) < 1 / _LARGEST else arb(1) for x in vector)
        pairs = zip(bounded, self.landscape.free, strict=True)
        return [
            (x + 0.5).mid().floor().mid() if self.statement.is_whole(symbol) else x for x, symbol in pairs
        ]

    def _onto(self, whole: Condition, vector: Vector, keep: int | None) -> Vector:
        """Solve a condition for one variable by secants, and step just inside it."""
        condition = self.random.choice(whole.comparisons() or [whole])
        if not condition.indices or not isinstance(condition.whole, Comparison):
            return vector
        others = [k for k in condition.indices if k != keep]
        i = self.random.choice(others if others and self.random.random() < 0.8 else condition.indices)

        def at(x: arb) -> Vector:
            return [*vector[:i], x.mid(), *vector[i + 1 :]]

        a, b = vector[i], vector[i] * 1.001 + 1e-6
        fa = condition.gap(vector)
        for _ in range(12):
            self.work -= 0.03
            fb = condition.gap(at(b))
            if not fb.is_finite():
                b = (a + (b - a) * 0.7).mid() if a * b > 0 else (a / 8).mid()
            elif fb != 0 and fb != fa and abs(b - a) > abs(b) * 1e-25:
                a, b, fa = b, (b - fb * (b - a) / (fb - fa)).mid(), fb
            else:
                break
        slack = (abs(b) if abs(b) > abs(vector[i]) * 1e-60 else arb(1)) * abs(self._small())
        nudges = [0, abs(b) * 1e-20, -abs(b) * 1e-20] if 0 in condition.whole.signs else []
        nudges += [slack, -slack, 1, -1]
        candidates = (self._tidy(at(b + nudge)) for nudge in nudges)
        return next((there for there in candidates if condition.margin(there) >= 0), self._tidy(at(b)))

    def _exact(self, vector: Vector, score: Score) -> Point | None:
        """The simplest exact point near a vector that the core accepts."""
        landscape = self.landscape
        tied = score >= (0, -2 * TIE) or not self.breaking
        for values in roundings(vector, landscape.constants if tied else None):
            if (point := self._accepted(values)) is not None:
                return point
        if not self.breaking and not landscape.solved:
            point = {x: rational(value, 25) for x, value in zip(landscape.free, vector, strict=True)}
            if any(self.statement.admits_near(point, x) for x in point):
                self.is_exact = False
                return point
        return None

    def _accepted(self, values: tuple[sp.Expr, ...], ties: bool = False) -> Point | None:
        """The point with these free coordinates, if it is new and the core accepts it.

        With `ties`, the core is also asked where the gap is too small to see here.
        """
        if values in self.checked or self.work < -_MOST_GUESSES:
            return None
        failure, margin = self._score(vector := [ball(value) for value in values])
        if failure or not (margin < 0 or (ties and self.landscape.claim.margin(vector) == 0)):
            return None
        self.checked.add(values)
        point = dict(zip(self.landscape.free, values, strict=True))
        solved = {x: simplified(expression(value, point)) for x, value in self.landscape.solved.items()}
        self.work -= 1
        check = self.statement.fails_at if self.breaking else self.statement.admits
        rounded = {x: as_fraction(value) for x, value in solved.items()}
        for whole in (point | rounded, point | solved)[: 1 + (rounded != solved)]:
            if check(whole, self.workspace):
                return {x: whole[x] for x in self.statement.variables}
        return None

    def _plainer(self, point: Point) -> Point:
        """The point with round coordinates wherever they do as well, so that a reader can check it."""
        free, self.work = self.landscape.free, math.inf
        with suppress(Exhausted):
            for x in free * min(len(free), 2):  # One round coordinate may make room for another.
                moves = (tuple(value if y == x else point[y] for y in free) for value in rounder(point[x]))
                point = next(filter(None, map(self._accepted, moves)), point)
        return point


def _vertex(*points: tuple[float, float]) -> float:
    (a, fa), (b, fb), (c, fc) = points
    left, right = (b - a) * (fb - fc), (b - c) * (fb - fa)
    return b - ((b - a) * left - (b - c) * right) / (2 * (left - right)) if left != right else math.nan
