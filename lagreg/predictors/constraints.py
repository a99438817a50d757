"""The convex sets that ONS projects on (Theorem 5.4). All are centred at 0."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from lagreg.arithmetic.errors import InputError
from lagreg.model.logistic import Floats
from lagreg.predictors.base import positive_numbers
from lagreg.predictors.compiled.projection import BALL, BOX, L1_BALL


class Constraint(ABC):
    """The unit ball of a norm of u / radius. The radius is one number, or one for each coordinate."""

    shape: int

    def __init__(self, radius: Any = 1) -> None:
        self.radius = positive_numbers(radius, "radius")

    @abstractmethod
    def norm(self, u: Floats) -> float:
        """The least factor by which the set must grow to hold u."""

    @abstractmethod
    def largest_logit(self, features: Floats) -> Floats:
        """max |u · x| over the set, for each row x: the left side of (144)."""

    def radii(self, d: int) -> Floats:
        if len(self.radius) not in (1, d):
            raise InputError(f"the constraint has {len(self.radius)} radii: it needs one, or d = {d}")
        return np.broadcast_to(self.radius, d)


class Box(Constraint):
    """|u_j| <= radius_j."""

    shape = BOX

    def norm(self, u: Floats) -> float:
        return float(np.abs(u / self.radius).max(initial=0))

    def largest_logit(self, features: Floats) -> Floats:
        return np.abs(features * self.radius).sum(axis=-1)


class L1Ball(Constraint):
    """Σ |u_j| / radius_j <= 1."""

    shape = L1_BALL

    def norm(self, u: Floats) -> float:
        return float(np.abs(u / self.radius).sum())

    def largest_logit(self, features: Floats) -> Floats:
        return np.abs(features * self.radius).max(axis=-1)


class Ball(Constraint):
    """‖u‖₂ <= radius."""

    shape = BALL

    def __init__(self, radius: Any = 1) -> None:
        super().__init__(radius)
        if len(self.radius) != 1:
            raise InputError(f"a ball has one radius, not {len(self.radius)}")

    def norm(self, u: Floats) -> float:
        return float(np.linalg.norm(u / self.radius))

    def largest_logit(self, features: Floats) -> Floats:
        return np.linalg.norm(features * self.radius, axis=-1)
