"""Paths through an instance, and the places on them that are worth a look."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any

import sympy

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.parser import parse_number
from lagreg.evidence.subjects import Instance
from lagreg.kernel.terms import INTEGER, REAL, SEQUENCE, Term

if TYPE_CHECKING:
    from lagreg.claims.record import Claim

_NEAR = [m * Fraction(10) ** e for e in range(6) for m in (1, 2, 5)]
_SIZES = [*_NEAR, *(Fraction(10) ** e for e in (6, 7, 8, 10, 12, 15, 20, 30, 50, 100))]
_SCALES = [scale for size in _SIZES for scale in (size, 1 / size)]
_LENGTHS = [size for size in _NEAR if size <= 2000]
_MOVED_ENTRIES, _LANDMARKS = 4, 8
_SHAPES: list[Callable[[int], Any]] = [
    lambda j: 1,
    lambda j: Fraction(1, j),
    lambda j: Fraction(1000, math.isqrt(j * 10**6)),
    lambda j: j,
    lambda j: (-1) ** j,
]


@dataclass(frozen=True)
class Line:
    """What changes in an instance at each place, which is a number."""

    at: Callable[[Fraction], Instance]
    places: Sequence[Fraction]
    whole: bool = False


def rounded(value: Fraction, digits: int) -> Fraction:
    return Fraction(Context(prec=digits).divide(value.numerator, value.denominator))


def between(near: Fraction, far: Fraction, whole: bool) -> Fraction | None:
    """A round number about two fifths of the way, if there is room for one."""
    aim = near + (far - near) * Fraction(2, 5)
    if whole:
        return None if abs(far - near) < 2 else Fraction(round(aim))
    candidates = (rounded(aim, digits) for digits in range(1, 16))
    return next((x for x in candidates if abs(x - aim) * 10 < abs(far - near)), None)


def landmarks(claim: Claim) -> list[Fraction]:
    """The largest constants of a claim: a threshold or a pole is often at one of them."""
    written = [claim.statement, *(hypothesis for hypothesis, _ in claim.hypotheses)]
    found = {
        abs(Fraction(x.p, x.q)) for part in written if part is not None for x in part.atoms(sympy.Rational)
    }
    return sorted(found, key=lambda x: (x.numerator + x.denominator, x))[-_LANDMARKS:]


def movable(claim: Claim, instance: Instance) -> Instance:
    """The numbers and the lists of an instance, exactly."""
    found: Instance = {}
    for name, x in claim.variables.items():
        with suppress(InputError):  # a term or a callable stays as it is
            if x.sort in (INTEGER, REAL):
                found[name] = parse_number(instance[name], name)
            elif x.sort == SEQUENCE and isinstance(instance[name], list | tuple):
                found[name] = [parse_number(entry, name) for entry in instance[name]]
    return found


def _fitted(value: Fraction, x: Term) -> Fraction:
    return Fraction(round(value)) if x.sort == INTEGER else rounded(value, 15)


def _signed(places: Sequence[Fraction]) -> list[Fraction]:
    """With 0 and their opposites, from the ordinary to the extreme."""
    ordered = sorted(set(places) - {0}, key=lambda place: (max(place, 1 / place), place))
    return [Fraction(0), *(side * place for place in ordered for side in (1, -1))]


def through(claim: Claim, instance: Instance, before: Instance | None) -> Iterator[Line]:
    """Onward from `before`; along each variable; along rays; and through lists of each length and shape."""
    values, variables, marks = movable(claim, instance), claim.variables, landmarks(claim)
    numbers = {name: value for name, value in values.items() if not isinstance(value, list)}
    wholes = [name for name in numbers if variables[name].sort == INTEGER]

    def shifted(direction: Mapping[str, Fraction], by: Fraction) -> Instance:
        return {name: _fitted(numbers[name] + by * step, variables[name]) for name, step in direction.items()}

    def scaled(names: Sequence[str], by: Fraction) -> Instance:
        return shifted({name: numbers[name] for name in names}, by - 1)

    if before is not None and len(numbers) > 1:
        earlier = movable(claim, before)
        yield Line(
            partial(shifted, {name: numbers[name] - earlier[name] for name in numbers}), _signed(_NEAR)
        )
    for name in sorted(numbers, key=lambda name: name not in wholes):
        yield _along(partial(_set, name), numbers[name], marks, name in wholes)
    for name, listed in values.items():
        if isinstance(listed, list):
            for shape in _SHAPES:
                yield Line(partial(_shaped, name, shape, wholes), _LENGTHS, whole=True)
            yield Line(partial(_stretched, name, listed), _signed(_SCALES))
            for index, entry in enumerate(listed[:_MOVED_ENTRIES]):
                yield _along(partial(_with_entry, name, listed, index), entry, marks, False)
    for names in dict.fromkeys([tuple(numbers), *combinations(numbers, 2)] if len(numbers) > 1 else []):
        yield Line(partial(scaled, names), _SCALES)


def _along(at: Callable[[Fraction], Instance], now: Fraction, marks: list[Fraction], whole: bool) -> Line:
    if whole:
        near = [Fraction(int(mark) + step) for mark in [*marks, abs(now)] for step in (-1, 0, 1)]
        return Line(at, _signed([*_SIZES, Fraction(3), *map(abs, near)]), whole)
    near = [rounded(now * (1 + side / size), 15) for size in (_NEAR[3], _NEAR[9]) for side in (-1, 1)]
    return Line(at, [*_signed([*_SCALES, *marks]), now, *near])


def _set(name: str, value: Fraction) -> Instance:
    return {name: value}


def _with_entry(name: str, listed: list[Fraction], index: int, entry: Fraction) -> Instance:
    return {name: [*listed[:index], entry, *listed[index + 1 :]]}


def _stretched(name: str, listed: list[Fraction], by: Fraction) -> Instance:
    return {name: [entry * by for entry in listed]}


def _shaped(name: str, shape: Callable[[int], Any], sizes: list[str], length: Fraction) -> Instance:
    """Any whole number may be the dimension, so all of them become the length."""
    return {name: [*map(shape, range(1, int(length) + 1))], **dict.fromkeys(sizes, length)}
