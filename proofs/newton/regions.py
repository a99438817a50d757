"""Closed convex sets as values: their members, their largest logits, and projections on them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import product
from typing import Any

from flint import arb, arb_mat

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.language import Unresolved, entries

_Face = tuple[int, ...]  # a sign or 0 for each coordinate; all zeros stand for the interior


def block(matrix: Any, indices: Any) -> Any:
    return arb_mat(len(indices), len(indices), [matrix(a, b) for a in indices for b in indices])


def _solved(matrix: Any, indices: list[int], right: list[Any]) -> list[Any]:
    return list(block(matrix, indices).solve(arb_mat(len(indices), 1, right)).entries())


def _slopes(matrix: Any, target: Any, point: list[Any]) -> list[Any]:
    """The gradient at `point` of half its squared distance from the target."""
    return [
        sum(matrix(a, b) * (entry - target(b)) for b, entry in enumerate(point, 1))
        for a in range(1, len(point) + 1)
    ]


@dataclass(frozen=True)
class Region(ABC):
    """A polytope, as the function that is 1 on it. A ball that touches it counts as inside."""

    size: int

    @abstractmethod
    def __call__(self, vector: Any) -> int: ...

    @abstractmethod
    def reach(self, feature: Any) -> Any:
        """The largest inner product of the feature with a member."""

    @abstractmethod
    def minimum_on(self, face: _Face, matrix: Any, target: Any) -> list[Any] | None:
        """The nearest point in the plane of this face, unless it fails the conditions for a minimum."""

    def projection(self, matrix: Any, target: Any) -> list[Enclosure]:
        for face in product((0, 1, -1), repeat=self.size):
            if (nearest := self.minimum_on(face, matrix, target)) is not None:
                return [Enclosure(end.lower, end.upper, "numerical") for end in map(Enclosure.of, nearest)]
        raise Unresolved("no face holds the projection")


def is_region(region: Any, size: int) -> bool:
    return isinstance(region, Region) and region.size == size


class Cube(Region):
    """[-1, 1]^size. A face fixes the coordinates at which it has a sign."""

    def __call__(self, vector: Any) -> int:
        return int(not any(abs(entry) > 1 for entry in entries(vector, self.size)))

    def reach(self, feature: Any) -> Any:
        return sum(map(abs, entries(feature, self.size)))

    def minimum_on(self, face: _Face, matrix: Any, target: Any) -> list[Any] | None:
        free = [a for a, side in enumerate(face, 1) if not side]
        pull = [sum(matrix(a, b) * (target(b) - side) for b, side in enumerate(face, 1)) for a in free]
        solved = iter(_solved(matrix, free, pull))
        nearest = [side or next(solved) for side in face]
        conditions = zip(nearest, face, _slopes(matrix, target, nearest), strict=True)
        return None if any(abs(x) > 1 or side * slope > 0 for x, side, slope in conditions) else nearest


class Diamond(Region):
    """The unit ball of the 1-norm. On a face the coordinates have its signs, and their sizes sum to 1."""

    def __call__(self, vector: Any) -> int:
        return int(not sum(map(abs, entries(vector, self.size))) > 1)

    def reach(self, feature: Any) -> Any:
        sizes = [abs(entry) for entry in entries(feature, self.size)]
        if any(isinstance(size, arb) for size in sizes):
            raise Unresolved("the largest coordinate needs exact features")
        return max(sizes, default=0)

    def minimum_on(self, face: _Face, matrix: Any, target: Any) -> list[Any] | None:
        if not any(face):
            return list(entries(target, self.size)) if self(target) else None
        free, signs = [a for a, side in enumerate(face, 1) if side], [side for side in face if side]
        pull = [sum(matrix(a, b) * target(b) for b in range(1, self.size + 1)) for a in free]
        loose, normal = _solved(matrix, free, pull), _solved(matrix, free, signs)
        norm, rate = (sum(side * x for side, x in zip(signs, xs, strict=True)) for xs in (loose, normal))
        multiplier = (norm - 1) / rate
        solved = (x - multiplier * y for x, y in zip(loose, normal, strict=True))
        nearest = [next(solved) if side else 0 for side in face]
        conditions = zip(nearest, face, _slopes(matrix, target, nearest), strict=True)
        fails = any(side * x < 0 or abs(slope) > multiplier for x, side, slope in conditions)
        return None if fails else nearest
