"""Plain values of each sort, among which most properties that a hypothesis asks for occur."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

import sympy
from sympy import Rational, exp, log, sqrt

from lagreg.evidence.draws import samples
from lagreg.kernel.terms import INTEGER, LAW, REAL, Sort, is_number
from lagreg.statements import forms

_SIZES = [Fraction(k, 20) for k in (0, 2, 4, 5, 10, 10, 12, 15, 18, 20, 20, 20, 30, 40, 40, 60, 80, 100, 200)]
_WHOLE = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]
_FACTORS = [*map(Rational, ["1", "1", "1", "1/2", "1/2", "1/4", "1/10", "2", "-1", "-1/2"])]
_ENTRIES = [
    *[[Fraction(k, 10) for k in range(1, 11)]] * 3,
    [Fraction(k, 4) for k in range(-8, 9)],
    [Fraction(k, 4) for k in range(-4, 5)],
    [Fraction(k, 50) for k in range(1, 6)],
    [Fraction(k) for k in range(1, 6)],
    [Fraction(-1), Fraction(1)],
    [Fraction(0), Fraction(1)],
]
_SEQUENCES: list[Callable[[Any], Any]] = [
    lambda j: 1,
    lambda j: j + 1,
    lambda j: 2**j,
    lambda j: 2**-j,
    lambda j: 1 / (j + 1),
    lambda j: 1 / sqrt(j + 1),
    lambda j: 1 / (j**2 + 1),
    lambda j: j / (j + 1),
    lambda j: (-1) ** j,
    lambda j: (2 + (-1) ** j) / 3,
]
_CURVES: list[Callable[[Any], Any]] = [
    *[lambda x: x, lambda x: x**2] * 2,
    lambda x: x**2 + x,
    lambda x: x**3,
    sympy.Abs,
    exp,
    lambda x: exp(-x),
    lambda x: log(1 + exp(x)),
    lambda x: sqrt(1 + x**2),
    lambda x: 1 / (1 + x**2),
    lambda x: (1 + x / (1 + abs(x))) / 2,
    lambda x: x / (1 + x),
    lambda x: log(1 + x),
    lambda x: x * log(x),
    lambda x: 1 / x,
    sqrt,
    log,
]


def _number(sort: Sort, marks: Sequence[Fraction], random: Random) -> Any:
    if marks and random.random() < 0.25:
        near = random.choice(marks) * Fraction(random.choice([1, 2, 2, 4, 6]), 2)
        return near if sort == REAL else int(near) + random.randrange(3)
    if sort == INTEGER:
        return random.choice(_WHOLE) if random.random() < 0.75 else random.randrange(-3, 31)
    return random.choice(_SIZES) * random.choice([1, 1, 1, 1, -1])


def _table(depth: int, random: Random) -> tuple[Any, ...]:
    entries, size = random.choice(_ENTRIES), 7 if depth < 3 else 4

    def rows(depth: int) -> Any:
        return tuple(rows(depth - 1) for _ in range(size)) if depth else random.choice(entries)

    table, order = rows(depth), random.randrange(4)
    if depth == 2 and not order:  # symmetric, and often definite
        return tuple(
            tuple(table[min(i, k)][max(i, k)] + 7 * (i == k) for k in range(size)) for i in range(size)
        )
    return tuple(sorted(table, reverse=bool(order)) if order < 2 else table)


@cache
def _arguments(sort: Sort) -> tuple[Any, ...]:
    letters = [
        ("jkl" if each == INTEGER else "xyz")[sort[2:i].count(each) % 3] for i, each in enumerate(sort)
    ]
    return tuple(
        forms.symbol(letter + str(i) * (i > 2), each)
        for i, (letter, each) in enumerate(zip(letters[2:], sort[2:], strict=True))
    )


def _formula(sort: Sort, random: Random) -> Any:
    """A sequence in the whole arguments; if there are real ones too, a curve that is centred there."""
    wholes, reals = ([x for x in _arguments(sort) if bool(x.is_integer) is kind] for kind in (True, False))
    body = random.choice(_SEQUENCES)(sum(wholes)) if wholes else 0
    if reals:
        line = reals[0] + random.choice([1, -1]) * sum(reals[1:])
        body = random.choice(_CURVES)(line - body) + random.choice([0, 0, 0, 0, 1, -1])
    return forms.Fn(_arguments(sort), random.choice(_FACTORS) * body)


def derivative(function: Any) -> Any:
    """In the last argument, of a function that `any_value` gave; a kink gets a subgradient."""
    arguments, body = function.args
    slope = body.diff(arguments[-1]).replace(sympy.sign, lambda x: forms.If(forms.Lt(x, 0), -1, 1))
    return forms.Fn(arguments, slope)


def any_value(sort: Sort, marks: Sequence[Fraction], random: Random) -> Any:
    """None if none is known. A number is sometimes near one of the `marks`."""
    if is_number(sort):
        return _number(sort, marks, random)
    if sort == LAW and random.random() < 0.5:
        p = Rational(random.randrange(1, 8), 8)
        return random.choice([forms.Bernoulli(p), forms.Bernoulli(p), forms.Uniform(-p, p)])
    if sort[0] == "function" and sort[1] != REAL:
        return (each := any_value(sort[1], marks, random)) and forms.Fn(_arguments(sort), each)
    if sort[0] == "function" and all(map(is_number, sort[2:])):
        is_listed = REAL not in sort[2:] and random.random() < 0.6
        return _table(len(sort) - 2, random) if is_listed else _formula(sort, random)
    return random.choice(samples(sort) or [None])
