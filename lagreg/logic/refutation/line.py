"""Comparisons with 0 of polynomials in one unknown: a point that meets them all, or a few that clash."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise
from operator import and_, itemgetter

from flint import fmpq, fmpq_poly

from lagreg.arithmetic.precision import precision
from lagreg.logic.refutation.simplex import NOUGHT, satisfies


def _roots(polynomial: fmpq_poly) -> Iterator[tuple[fmpq, fmpq_poly | None]]:
    """Each real root. One that is irrational is rounded, and comes with its minimal polynomial."""
    degree = polynomial.degree()
    for factor, _ in polynomial.factor()[1] if degree > 1 else [(polynomial, 1)] * (degree == 1):
        if factor.degree() == 1:
            yield -factor[0] / factor[1], None
            continue
        with precision(64):
            roots = factor.numer().complex_roots()
        for root, _ in roots:
            if root.imag == 0:
                digits, exponent = root.real.mid().man_exp()
                yield digits * fmpq(2) ** exponent, factor


def between(low: fmpq | None, high: fmpq | None) -> fmpq:
    """A short number near the middle, or well inside a half-line."""
    if low is None:
        return NOUGHT if high is None else -between(-high, None)
    if high is None:
        high = low + 2 * abs(low) + 2
    middle, scale = (low + high) / 2, 1
    while scale * (high - low) < 2:
        scale *= 2
    return fmpq((middle * scale + fmpq(1, 2)).floor(), scale)


def _places(polynomials: Sequence[fmpq_poly]) -> Iterator[tuple[fmpq, fmpq_poly | None]]:
    """A point of each interval on which no sign changes, and then the roots."""
    found = sorted((root for each in polynomials for root in _roots(each)), key=itemgetter(0))
    roots = [last for _, (*_, last) in groupby(found, itemgetter(0))]  # fractions are slow to hash
    ends = [root for root, _ in roots] or [fmpq(1)]
    yield fmpq(ends[-1].floor() + 2), None
    yield from ((between(low, high), None) for low, high in pairwise(ends))
    yield fmpq(ends[0].ceil() - 2), None
    yield from roots


def solve(comparisons: Sequence[tuple[fmpq_poly, str]]) -> fmpq | list[int]:
    """A solution, or else the positions of comparisons that leave none. Earlier ones are preferred."""
    points = _places([polynomial for polynomial, _ in comparisons])
    allowed = [0] * len(comparisons)
    for bit, (x, minimal) in enumerate(points):
        met = [
            satisfies((NOUGHT if minimal and not each % minimal else each(x), NOUGHT), kind)
            for each, kind in comparisons
        ]
        if all(met):
            return x
        allowed = [mask | is_met << bit for mask, is_met in zip(allowed, met, strict=True)]
    clash = list(range(len(comparisons)))
    for i in reversed(range(len(comparisons))):
        if not reduce(and_, (allowed[j] for j in clash if j != i), -1):
            clash.remove(i)
    return clash
