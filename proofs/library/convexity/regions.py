"""Closed convex sets as values: their members, their largest logits, and projections on them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import reduce
from itertools import product

from flint import arb_mat

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.values import ESTIMATED, Structured, Truth, at_most, greatest, indices

from ..matrices.notation import *

_Face = tuple[int, ...]  # a sign or 0 for each coordinate; all zeros stand for the interior


def _solved(matrix: Any, places: list[int], right: list[Any]) -> list[Any]:
    return list(arb_mat(block(matrix, places)).solve(arb_mat(len(places), 1, right)).entries())


def _exceeds(left: Any, right: Any) -> bool:
    """Beyond doubt. A minimum may lie on two faces at once, and then either will do."""
    return at_most(left, right) is Truth.FALSE


def _slopes(matrix: Any, target: Any, point: list[Any]) -> list[Any]:
    """The gradient at `point` of half its squared distance from the target."""
    return [
        sum(matrix(a, b) * (entry - target(b)) for b, entry in enumerate(point, 1))
        for a in range(1, len(point) + 1)
    ]


@dataclass(frozen=True)
class Region(Structured, ABC):
    """The points of norm at most 1, as the function that is 1 on them."""

    size: int

    def __call__(self, vector: Any) -> Any:
        """A projection lands on the boundary, so a narrow ball there counts as inside, as an estimate."""
        inside = at_most(self.norm(vector), 1)
        return Assuming(1, (ESTIMATED,)) if inside is Truth.TIGHT else int(bool(inside))

    @abstractmethod
    def norm(self, vector: Any) -> Any: ...

    @abstractmethod
    def reach(self, feature: Any) -> Any:
        """The largest inner product of the feature with a member."""

    @abstractmethod
    def minimum_on(self, face: _Face, matrix: Any, target: Any) -> list[Any] | None:
        """The nearest point in the plane of this face, unless it fails the conditions for a minimum."""

    def projection(self, matrix: Any, target: Any) -> list[Enclosure]:
        indices(3 ** len(indices(self.size)))
        for face in product((0, 1, -1), repeat=max(self.size, 0)):
            if (nearest := self.minimum_on(face, matrix, target)) is not None:
                return [Enclosure(end.lower, end.upper, "numerical") for end in map(Enclosure.of, nearest)]
        raise Unresolved("no face holds the projection")


def _largest(vector: Any, size: int) -> Any:
    return reduce(greatest, map(abs, entries(vector, size)), 0)


def _total(vector: Any, size: int) -> Any:
    return sum(map(abs, entries(vector, size)))


def is_region(region: Any, size: int) -> bool:
    return isinstance(region, Region) and region.size == size


class Cube(Region):
    """[-1, 1]^size. A face fixes the coordinates at which it has a sign."""

    def norm(self, vector: Any) -> Any:
        return _largest(vector, self.size)

    def reach(self, feature: Any) -> Any:
        return _total(feature, self.size)

    def minimum_on(self, face: _Face, matrix: Any, target: Any) -> list[Any] | None:
        free = [a for a, side in enumerate(face, 1) if not side]
        pull = [sum(matrix(a, b) * (target(b) - side) for b, side in enumerate(face, 1)) for a in free]
        solved = iter(_solved(matrix, free, pull))
        nearest = [side or next(solved) for side in face]
        conditions = zip(nearest, face, _slopes(matrix, target, nearest), strict=True)
        fails = any(_exceeds(abs(x), 1) or _exceeds(side * slope, 0) for x, side, slope in conditions)
        return None if fails else nearest


class Diamond(Region):
    """The unit ball of the 1-norm. On a face the coordinates have its signs, and their sizes sum to 1."""

    def norm(self, vector: Any) -> Any:
        return _total(vector, self.size)

    def reach(self, feature: Any) -> Any:
        return _largest(feature, self.size)

    def minimum_on(self, face: _Face, matrix: Any, target: Any) -> list[Any] | None:
        if not any(face):
            return None if _exceeds(self.norm(target), 1) else list(entries(target, self.size))
        free, signs = [a for a, side in enumerate(face, 1) if side], [side for side in face if side]
        pull = [sum(matrix(a, b) * target(b) for b in range(1, self.size + 1)) for a in free]
        loose, normal = _solved(matrix, free, pull), _solved(matrix, free, signs)
        norm, rate = (sum(side * x for side, x in zip(signs, xs, strict=True)) for xs in (loose, normal))
        multiplier = (norm - 1) / rate
        solved = (x - multiplier * y for x, y in zip(loose, normal, strict=True))
        nearest = [next(solved) if side else 0 for side in face]
        conditions = zip(nearest, face, _slopes(matrix, target, nearest), strict=True)
        fails = any(
            _exceeds(0, side * x) or _exceeds(abs(slope), multiplier) for x, side, slope in conditions
        )
        return None if fails else nearest
