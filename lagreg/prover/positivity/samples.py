"""Seeded points with positive coordinates, scaled to meet a region's equation. They prove nothing."""

from functools import cached_property
from typing import Any

import numpy as np

from lagreg.prover.core.quotients import Atom, Quotient, ordered
from lagreg.prover.core.regions import NULL, Goal
from lagreg.prover.positivity.polynomials import centre, ties
from lagreg.prover.search.samples import Cloud

_POINTS = 160


def rotated(term: Quotient, variables: tuple[Atom, ...]) -> Quotient:
    """The term with each variable replaced by the next."""
    images = {x: y.term for x, y in zip(variables, variables[1:] + variables[:1], strict=True)}
    for atom in term.atoms:
        if atom.argument:
            inner = rotated(atom.argument, variables)
            flip = -1 if atom.kind == "abs" and inner.top.leading_coefficient() < 0 else 1
            images[atom] = Atom.of(atom.kind, inner * flip, atom.label).term
    return term.replaced(images) / term.denominator.replaced(images)


class Samples:
    """Point 0 is the centre, where all variables are equal, and point 1 is next to it on the diagonal."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.workspace = goal, goal.region.workspace
        self.variables = ordered(goal.term.variables + goal.region.variables)
        self.centre = centre([term.top for term, _ in ties(goal)])

    def rotations(self, term: Quotient) -> list[Quotient]:
        found = [term]
        for _ in self.variables[1:]:
            found.append(rotated(found[-1], self.variables))
        return found

    @cached_property
    def is_cyclic(self) -> bool:
        values = self.values(self.goal.term)[2:].reshape(len(self.variables), -1)
        return bool(np.allclose(values, values[0], rtol=1e-3))

    def _at(self, points: Any) -> Cloud:
        return Cloud(dict(zip(self.variables, points, strict=True)), points.shape[1])

    @cached_property
    def _points(self) -> Any:
        """Near the centre, near the corners and edges, and between; each with all its rotations."""
        size, random = len(self.variables), np.random.default_rng(0)
        spread = random.choice([0.03, 0.3, 1, 2.5], _POINTS) * random.normal(size=(size, _POINTS))
        drops = random.choice([0, 0, 4, 8], _POINTS) * random.integers(2, size=(size, _POINTS))
        points = np.exp(spread - drops)
        points = np.hstack([np.roll(points, k, 0) for k in range(size)]) * self.centre
        constraints = self.goal.region.constraints
        for term in [term for term, signs in constraints if signs == NULL][:1]:
            low, high = np.full((2, points.shape[1]), [[-25.0], [25.0]])
            start = np.sign(self._at(points * np.exp(low)).values(term)[0])
            for _ in range(58):
                middle = (low + high) / 2
                same = np.sign(self._at(points * np.exp(middle)).values(term)[0]) == start
                low, high = np.where(same, middle, low), np.where(same, high, middle)
            points = points * np.exp(low)
        self.workspace.spend(5)
        good = np.logical_and.reduce([points[0] > 0, *map(self._at(points).meets, constraints)])
        return points[:, np.tile(good.reshape(size, -1).all(0), size)]

    @cached_property
    def cloud(self) -> Cloud:
        """The points of the region alone."""
        return self._at(self._points)

    @cached_property
    def _all(self) -> Cloud:
        diagonal = np.outer(np.ones(len(self.variables)), [self.centre, 1.001 * self.centre])
        return self._at(np.hstack([diagonal, self._points]))

    def values(self, term: Quotient) -> Any:
        return self._all.values(term)[0]

    def pooled(self, rows: Any) -> Any:
        """In a cyclic goal, what a summand and its rotations come to together."""
        return rows.reshape(len(rows), len(self.variables), -1).sum(1) if self.is_cyclic else rows
