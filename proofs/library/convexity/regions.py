"""Closed convex sets as values: their members, their largest logits, and projections on them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, product

from flint import arb_mat

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.evidence.values import ESTIMATED, Structured, Truth, at_most, greatest, indices

from ..matrices.notation import *

_MAX_DIMENSION = 5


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
    def normals(self) -> list[tuple[int, ...]]:
        """A member has an inner product of at most 1 with each of these."""

    def projection(self, matrix: Any, target: Any) -> list[Enclosure]:
        """Tries each set of facets, until one meets the conditions of Karush, Kuhn and Tucker."""
        places = indices(self.size)
        if not places:
            return []
        if len(places) > _MAX_DIMENSION:
            raise Unresolved("too many faces to find the projection")
        normals, start = arb_mat(self.normals()), arb_mat([[target(a)] for a in places])
        moves = arb_mat(block(matrix, places)).solve(normals.transpose())
        effects, readings, facets = normals * moves, normals * start, range(normals.nrows())
        for active in (each for count in range(len(places) + 1) for each in combinations(facets, count)):
            excess = arb_mat(len(active), 1, [readings[a, 0] - 1 for a in active])
            try:
                weights = arb_mat(block(lambda a, b: effects[a, b], active)).solve(excess).entries()
            except ZeroDivisionError:
                continue
            pulls = dict(zip(active, weights, strict=True))
            nearest = start - moves * arb_mat([[pulls.get(a, 0)] for a in facets])
            # A minimum may lie on two faces at once, so only a certain failure rules one out.
            if not any(x < 0 for x in weights) and not any(x > 1 for x in (normals * nearest).entries()):
                ends = map(Enclosure.of, nearest.entries())
                return [Enclosure(end.lower, end.upper, "numerical") for end in ends]
        raise Unresolved("no face holds the projection")


def _largest(vector: Any, size: int) -> Any:
    return reduce(greatest, map(abs, entries(vector, size)), 0)


def _total(vector: Any, size: int) -> Any:
    return sum(map(abs, entries(vector, size)))


def is_region(region: Any, size: int) -> bool:
    return isinstance(region, Region) and region.size == size


class Cube(Region):
    """[-1, 1]^size."""

    def norm(self, vector: Any) -> Any:
        return _largest(vector, self.size)

    def reach(self, feature: Any) -> Any:
        return _total(feature, self.size)

    def normals(self) -> list[tuple[int, ...]]:
        places = indices(self.size)
        return [tuple(sign * (a == b) for b in places) for a in places for sign in (1, -1)]


class Diamond(Region):
    """The unit ball of the 1-norm."""

    def norm(self, vector: Any) -> Any:
        return _total(vector, self.size)

    def reach(self, feature: Any) -> Any:
        return _largest(feature, self.size)

    def normals(self) -> list[tuple[int, ...]]:
        return list(product((1, -1), repeat=self.size))
