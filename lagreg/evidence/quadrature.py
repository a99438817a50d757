"""Integrals, derivatives and laws in numbers. Errors are estimated from two orders, not certified."""

from collections.abc import Callable, Iterable
from functools import cache
from math import prod
from typing import Any

from flint import arb, fmpq

from lagreg.evidence.values import Number, Table, Unresolved, is_zero

Atoms = list[tuple[Number, Any]]  # weights and points
Law = Callable[[int], Atoms]  # from the number of nodes to put on an interval

COARSE, FINE = 6, 9
MAX_ATOMS = 70_000
TOO_MANY = "the law has too many outcomes to enumerate"
_MAX_HALVINGS = 24
_STEP = fmpq(1, 2**40)


@cache
def _nodes(order: int) -> list[tuple[fmpq, fmpq]]:
    """Gauss-Legendre on [0, 1], rounded to rationals so that evaluators receive exact points."""
    roots = (arb.legendre_p_root(order, k, weight=True) for k in range(order))
    return [((w / 2).mid().fmpq(), ((1 + x) / 2).mid().fmpq()) for x, w in roots]


def estimate(coarse: Number, fine: Number) -> arb:
    """The finer value, with the gap to the coarser and the rounding of the nodes as its error."""
    return arb(fine) + arb(0, (abs(arb(fine - coarse)) + abs(arb(fine)) * 2.0**-180).upper())


def uniform(low: Number, high: Number, order: int) -> Atoms:
    return [(1, low)] if high <= low else [(w, low + (high - low) * x) for w, x in _nodes(order)]


def independent(factors: list[Atoms]) -> Atoms:
    if prod(map(len, factors)) > MAX_ATOMS:
        raise Unresolved(TOO_MANY)
    draws: Atoms = [(1, ())]
    for factor in factors:
        draws = [(v * w, (*earlier, x)) for v, earlier in draws for w, x in factor]
    return [(weight, Table(draw)) for weight, draw in draws]


def average(integrand: Callable[[Any], Number], atoms: Iterable[tuple[Number, Any]]) -> Number:
    """A point of no weight adds nothing, even if the integrand is undefined there."""
    return sum(weight * integrand(point) for weight, point in atoms if not is_zero(weight))


def integral(integrand: Callable[[Number], Number], low: Number, high: Number) -> Number:
    """By halving the worst piece until the estimated error is negligible."""
    if high <= low:
        return 0

    def piece(a: Number, b: Number) -> tuple[arb, Number, Number]:
        return estimate(*((b - a) * average(integrand, uniform(a, b, n)) for n in (COARSE, FINE))), a, b

    pieces = [whole := piece(low, high)]
    for _ in range(_MAX_HALVINGS):
        if sum((value for value, _, _ in pieces), arb(0)).rel_accuracy_bits() > 26:
            break
        pieces.sort(key=lambda part: float(part[0].rad()))
        _, a, b = pieces.pop()
        middle = (a + b) * fmpq(1, 2)
        pieces += [piece(a, middle), piece(middle, b)]
    else:
        if sum(value.rad() for value, _, _ in pieces) > whole[0].rad() / 2 > 2.0**-100:
            raise Unresolved("an integral does not seem to converge")
    return sum(value for value, _, _ in pieces)


def derivative(function: Callable[[Number], Number], point: Number) -> arb:
    coarse, fine = ((function(point + h) - function(point - h)) / (2 * h) for h in (2 * _STEP, _STEP))
    return estimate(coarse, fine)
