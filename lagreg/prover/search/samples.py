"""Seeded points of a region, in floats. They steer the search away from false goals, and prove nothing."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from flint import arb, fmpq

from lagreg.prover.core.quotients import Atom, Quotient
from lagreg.prover.core.regions import NULL, Constraint, Region

_POOL, _KEPT, _ROUNDS = 500, 300, 5
_EPSILON = 1e-14
LARGE = 10**4  # about as far as the samples go from a bound, unless that is itself larger
Values = tuple[Any, Any]  # Floats, and an estimate of their error.


@lru_cache(maxsize=20_000)
def _float_monomials(term: Quotient) -> list[tuple[float, Any]]:
    return [(float(arb(coefficient)), powers) for coefficient, powers in term.monomials]


@lru_cache(maxsize=20_000)
def linear_solutions(term: Quotient) -> list[tuple[Atom, Quotient]]:
    """Each variable in which a polynomial is linear, with the value that makes the polynomial zero."""
    outer = [
        x for x, k in zip(term.atoms, term.top.degrees(), strict=True) if k == 1 and x.kind == "variable"
    ]
    plain = [x for x in outer if not any(x in atom.variables for atom in term.atoms if atom is not x)]
    return [(x, x.term - term / term.partial(x)) for x in plain]


class Cloud:
    """Points, as an array of values for each variable."""

    def __init__(self, columns: Mapping[Atom, Any], size: int) -> None:
        self.columns, self.size = dict(columns), size
        self.atoms: dict[Atom, Values] = {x: (c, np.abs(c) * _EPSILON) for x, c in columns.items()}
        self.terms: dict[Quotient, Values] = {}

    def moved(self, x: Atom, column: Any) -> "Cloud":
        return Cloud(self.columns | {x: column}, self.size)

    def subset(self, rows: Any) -> "Cloud":
        return Cloud({x: column[rows] for x, column in self.columns.items()}, len(rows))

    def _atom(self, atom: Atom) -> Values:
        if atom not in self.atoms:
            x, error = self.values(atom.argument) if atom.argument else (np.float64(np.pi), 0.0)
            if atom.kind == "exp":
                x = np.where(np.abs(x) < 300, np.exp(x), np.nan)
                error = x * error
            elif atom.kind == "log":
                x, error = np.log(x), error / x
            elif atom.kind == "root":
                x, error = x ** (1 / atom.label), error * (x + 1e-300) ** (1 / atom.label - 1)
            elif atom.kind == "abs":
                x = np.abs(x)
            elif atom.kind == "step":
                x, error = (x > 0) * 1.0, (np.abs(x) < error) * 1.0
            self.atoms[atom] = x, error + np.abs(x) * _EPSILON
        return self.atoms[atom]

    def values(self, term: Quotient) -> Values:
        if term not in self.terms:
            total, error = np.zeros(self.size), np.zeros(self.size)
            for coefficient, powers in _float_monomials(term):
                value, bound = coefficient, abs(coefficient) * (1 + _EPSILON)
                for atom, power in powers:
                    x, slack = self._atom(atom)
                    value, bound = value * x**power, bound * (np.abs(x) + slack) ** power
                total, error = total + value, error + (bound - np.abs(value))
            if not term.bottom.is_one():
                bottom, slack = self.values(term.denominator)
                total = total / bottom
                error = (error + np.abs(total) * slack) / np.abs(bottom)
            self.terms[term] = total, error
        return self.terms[term]

    def signs(self, term: Quotient) -> Any:
        """1 or -1 where the sign is clear, and 0 elsewhere."""
        value, error = self.values(term)
        return (value > 4 * error + 1e-250) * 1 - (value < -4 * error - 1e-250)

    def sign(self, term: Quotient) -> int:
        """The one sign that the term is seen to have, or 0."""
        signs = self.signs(term)
        return int(np.any(signs > 0)) - int(np.any(signs < 0))

    def together(self, first: Quotient, second: Quotient) -> bool:
        """Whether two terms seem to change sign at the same places."""
        signs = self.signs(first) * self.signs(second)
        return bool(np.any(signs > 0) != np.any(signs < 0))

    def meets(self, constraint: Constraint) -> Any:
        term, allowed = constraint
        signs = self.signs(term)
        if allowed == NULL:
            return (signs == 0) & np.isfinite(self.values(term)[1])
        return ((signs > 0) & (1 in allowed)) | ((signs < 0) & (-1 in allowed))

    def breaks(self, constraint: Constraint) -> bool:
        signs = self.signs(constraint[0])
        return any(np.any(signs == sign) for sign in (-1, 1) if sign not in constraint[1])


@lru_cache(maxsize=200)
def _sizes(stream: int) -> Any:
    """Positive numbers over many scales, most of them near 1."""
    random = np.random.default_rng(stream)
    choices = [
        random.random(_POOL),
        4 * random.random(_POOL),
        *(10 ** random.uniform(-k, k, _POOL) for k in (1.5, 4)),
    ]
    return np.choose(random.integers(4, size=_POOL), choices)


def _start(region: Region, x: Atom, stream: int, random: Any) -> Any:
    low, high = (float(arb(end)) if isinstance(end, fmpq) else None for end in region.atom_range(x))
    sizes, flips = _sizes(stream), random.random(_POOL) < 0.5
    if low is not None and low > LARGE and (high is None or high > LARGE * low):
        return low * (1 + sizes)
    if high is not None and high < -LARGE and (low is None or low < LARGE * high):
        return high * (1 + sizes)
    if low is not None and high is not None:
        share = (high - low) * sizes / (1 + sizes)
        return np.where(flips, low + share, high - share)
    if low is not None:
        return low + sizes
    return np.where(flips, sizes, -sizes) if high is None else high - sizes


def sample(region: Region, variables: tuple[Atom, ...]) -> Cloud:
    """Random points, moved to meet each constraint by solving it for a variable; those that meet all."""
    random = np.random.default_rng(0)
    cloud = Cloud({x: _start(region, x, i, random) for i, x in enumerate(variables)}, _POOL)
    for attempt in range(_ROUNDS):
        for constraint in region.constraints:
            for x, solution in linear_solutions(constraint[0]):
                wrong = ~cloud.meets(constraint)
                if (
                    attempt == 0 and len(constraint[0].variables) > 1
                ):  # Some points go close to each boundary.
                    wrong |= random.random(_POOL) < 0.1
                if wrong.any():
                    cloud = _repaired(cloud, constraint, x, cloud.values(solution)[0], wrong, random)
        region.workspace.spend(0.1 + 0.1 * sum(len(term.variables) for term in region.table))
        good = np.logical_and.reduce([np.full(_POOL, True), *map(cloud.meets, region.constraints)])
        if good.sum() >= _POOL / 3:
            break
    return cloud.subset(np.flatnonzero(good)[:_KEPT])


def _repaired(cloud: Cloud, constraint: Constraint, x: Atom, edge: Any, wrong: Any, random: Any) -> Cloud:
    old = cloud.columns[x]
    scale = np.where(random.random(_POOL) < 0.7, np.abs(edge) * 0.3, 1) * _sizes(random.integers(100))
    side = np.sign(edge - old) * np.where(cloud.meets(constraint), -1, 1)
    new = edge if constraint[1] == NULL else edge + side * scale
    chosen = wrong & (random.random(_POOL) < 0.6) & np.isfinite(new)
    return cloud.moved(x, np.where(chosen, new, old))
