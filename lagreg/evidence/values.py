"""The values that terms take: exact rationals where possible, and otherwise Arb balls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import Any

from flint import arb, fmpq

Number = Any  # an int, an fmpq or an arb
# An overlap shows agreement only if the two sides are known to this share of their size.
RESOLUTION = 1e-5
ESTIMATED = "~"  # marks a value that is not certified
PROVED = "="  # before an id, marks a claim that a value rests on but need not assume
MAX_ENTRIES = 20_000


class Unresolved(Exception):
    """This instance cannot be evaluated: it is too large, or a ball straddles a branch."""


class Undefined(Exception):
    """A division by zero, or a logarithm or power outside its domain."""

    excusable = False  # by a convention, such as 0 log 0 = 0, or that an undefined premise is not met


class Truth(IntEnum):
    """Ordered so that `min` is conjunction. TIGHT: the sides agree within their small error bounds."""

    FALSE = 0
    UNKNOWN = 1
    TIGHT = 2
    TRUE = 3

    def negated(self) -> "Truth":
        return _NEGATIONS[self]

    def __bool__(self) -> bool:
        if self not in (Truth.TRUE, Truth.FALSE):
            raise Unresolved("a ball straddles a condition")
        return self is Truth.TRUE


_NEGATIONS = (Truth.TRUE, Truth.UNKNOWN, Truth.UNKNOWN, Truth.FALSE)


def _gap(left: Number, right: Number) -> Number:
    """As a plain `arb`, which denies what it cannot decide, even if an evaluator passes a `Ball`."""
    return arb(gap) if isinstance(gap := right - left, arb) else gap


def compared(left: Number, right: Number, equality: bool) -> Truth:
    """Whether left == right, or left <= right."""
    gap = _gap(left, right)
    if gap == 0 or (not equality and gap >= 0):
        return Truth.TRUE
    if gap < 0 or gap > 0:
        return Truth.FALSE
    size = abs(arb(left)).max(abs(arb(right)))
    negligible = gap.rad() < RESOLUTION * size.lower() or size < 2.0**-200
    return Truth.TIGHT if negligible else Truth.UNKNOWN


def at_most(left: Number, right: Number) -> Truth:
    return compared(left, right, equality=False)


def least(x: Number, y: Number) -> Number:
    gap = _gap(x, y)
    return x if gap >= 0 else y if gap <= 0 else arb(x).min(arb(y))


def greatest(x: Number, y: Number) -> Number:
    return -least(-x, -y)


def is_zero(value: Number) -> bool:
    """Whether it certainly is."""
    return bool(value.is_zero() if isinstance(value, arb) else value == 0)


def exact(value: Fraction) -> int | fmpq:
    return value.numerator if value.denominator == 1 else fmpq(value.numerator, value.denominator)


def fraction(value: Number) -> Fraction:
    """An exact value for a library function. A ball leaves the instance unresolved."""
    if isinstance(value, arb):
        raise Unresolved("a library function needs exact arguments")
    return Fraction(int(value.numerator), int(value.denominator))


class Structured:
    """A function that reaches evaluators as it is, so that they can look inside. Its balls are `Ball`s."""


@dataclass(frozen=True)
class Table(Structured):
    """A function of integers, given by nested lists that start at index 1. It is 0 elsewhere."""

    rows: tuple[Any, ...]

    @cached_property
    def has_balls(self) -> bool:
        return any(Table(x).has_balls if type(x) is tuple else isinstance(x, arb) for x in self.rows)

    def __call__(self, *indices: int) -> Any:
        entry: Any = self.rows
        for index in indices:
            if not 1 <= index <= len(entry):
                return 0
            entry = entry[index - 1]
        return entry


def entries(function: Callable[[int], Number], size: int) -> Sequence[Number]:
    if size > MAX_ENTRIES:
        raise Unresolved("the instance is too large to walk through")
    return [function(i) for i in range(1, size + 1)]


@dataclass(frozen=True)
class Assuming:
    """What an evaluator returns when its value rests on other claims."""

    value: Any
    ids: tuple[str, ...]


def resting_on(proved: Sequence[str], value: Any) -> Assuming:
    """A value that follows from proved claims. It may check any claim but those."""
    return Assuming(value, tuple(PROVED + id for id in proved))


def spot_checked(truth: Truth) -> Assuming:
    """A universal statement, from its truth at some of the points: only a failure is certain."""
    return Assuming(truth, () if truth is Truth.FALSE else (ESTIMATED,))


@dataclass(frozen=True)
class Known:
    """A value that one step hands to another, already computed, and what it rests on."""

    value: Any
    text: str
    marks: tuple[str, ...]
    written: Any  # the name of a variable of the `outer` instance, or a term in them
    outer: dict[str, Any]

    def __str__(self) -> str:
        return self.text


def indices(count: int) -> range:
    """1 to count, if that is few enough to walk: an audit may hand down the horizon of a result far above."""
    if count > MAX_ENTRIES:
        raise Unresolved("the instance is too large to walk through")
    return range(1, count + 1)


def side(size: int) -> range:
    """The rows, and the columns, of a square matrix."""
    indices(max(size, 0) ** 2)
    return indices(size)
