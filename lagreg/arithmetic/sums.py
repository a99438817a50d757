"""Certified sums of a positive, nonincreasing, piecewise analytic term over ranges of any length.

The negligible tail is enclosed by monotonicity. Wherever the term is analytic in a strip around
the range, Euler–Maclaurin applies with Cauchy's bound on its remainder. The rest is added directly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import isqrt
from typing import Any

from flint import acb, arb, arb_series, ctx

from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.precision import precision

# (x, log x) -> f(x), for real balls, complex balls and power series. On a complex ball, a finite
# result must certify that f is analytic there.
Term = Callable[[Any, Any], Any]

MAX_DIRECT_TERMS = 300_000
_GUARD_BITS = 16


@dataclass
class _Run:
    first: int
    last: int
    mass: arb | None  # a bound on the integral of max |f| over nearby discs; None if there is none


def decreasing_sum(term: Term, direct: Callable[[int, int], arb], first: int, last: int) -> arb:
    """Σ term(j) over first..last at the current precision. `direct(a, b)` adds up a short range."""
    if last - first < 32:
        return direct(first, last) if first <= last else arb(0)
    if (largest := _at(term, first)).is_finite() and largest.rel_accuracy_bits() < 1:
        return arb(0).union(largest * (last - first + 1))  # only more precision can do better
    last, total, scale = cut_tail(term, first, last)
    return total + analytic_sum(term, direct, first, last, scale)


def analytic_sum(term: Term, direct: Callable[[int, int], arb], first: int, last: int, scale: arb) -> arb:
    """The same for a term that need not fall, with an error of about `epsilon` times `scale`."""
    total = arb(0)
    shortest = 5 * ctx.prec  # below this, adding up is quicker than Euler–Maclaurin
    runs = [_Run(first, last, None)] if last - first < shortest else _runs(term, first, last, scale)
    for run in runs:
        if run.mass is None or run.last - run.first < shortest // 2:
            total += direct(run.first, run.last)
        else:
            total += _euler_maclaurin(term, run, scale)
    return total


def integral(term: Term, start: int, stop: int, tolerance: arb, logarithmic: bool = True) -> arb:
    """∫ term(x) dx between positive ends. Taken in log x, the range may be astronomical."""

    def integrand(u: acb, analytic: bool) -> acb:
        point = u if analytic else u.real  # the path is real, and real balls are quicker
        if logarithmic:
            x = point.exp()
            return acb(x * term(x, point))
        return acb(term(point, u.log(analytic=True) if analytic else point.log()))

    ends = (arb(end).log() if logarithmic else arb(end) for end in (start, stop))
    return acb.integral(integrand, *ends, rel_tol=epsilon(), abs_tol=tolerance, use_heap=True).real


def log1p_scaled(weight: Any, exponent: Any) -> Any:
    """log(1 + weight·exp(exponent)) as a `Term` needs it, accurate when tiny."""
    if isinstance(exponent, acb):
        return _log1p_scaled_complex(acb(weight), exponent)
    product = weight * exponent.exp()
    if isinstance(product, arb):
        return product.log1p()
    return product[0].log1p() + (product.derivative() / (1 + product)).integral()


def log_product(parts: Iterator[arb]) -> arb:
    """Σ log(1 + part) for nonnegative parts, with one logarithm and no cancellation."""
    excess, one = arb(0), arb(1)
    for part in parts:
        excess += part * (one + excess)
    return excess.log1p()


def _log1p_scaled_complex(weight: acb, exponent: acb) -> acb:
    # Away from 1, the product may wind around the origin, which a principal logarithm would refuse.
    if weight.abs_upper() * exponent.real.upper().exp() < 1:
        return _log1p_in_disc(weight.abs_upper() * exponent.real.upper().exp())
    logarithm = exponent + weight.log(analytic=True)
    if logarithm.real > 0:
        return logarithm + _log1p_in_disc((-logarithm.real.lower()).exp())
    if abs(logarithm.imag) < 3:
        # Then |1 + e^z| ≥ sin 3 > e^−2, and 1 + e^z stays off the cut.
        return acb(arb(-2).union(logarithm.real.upper().exp().log1p()), arb(0, 3))
    return acb("nan")


def _log1p_in_disc(radius: arb) -> acb:
    size = arb(0, -(-radius).log1p()) if radius < 1 else arb("nan")
    return acb(size, size)


def epsilon() -> arb:
    return arb(2) ** (_GUARD_BITS - ctx.prec)


def _at(term: Term, j: int) -> arb:
    x = arb(j)
    return term(x, x.log())


def cut_tail(term: Term, first: int, last: int) -> tuple[int, arb, arb]:
    """The last term that matters, a ball around the sum beyond it, and the order of the whole sum."""
    scale, share = abs(_at(term, first)).upper(), epsilon()
    kept, step = first, 32
    while True:
        cut = min(first + step, last)
        value = abs(_at(term, cut))
        scale = scale.max(value.mid() * (cut - first))
        if value * (last - cut) <= share * scale or cut == last:
            break
        kept, step = cut, step * (4 if step < 1 << 20 else 64)
    while cut - kept > (cut - first) // 16 + 1:
        middle = (kept + cut) // 2
        there = abs(_at(term, middle))
        if there * (last - middle) <= share * scale:
            cut, value = middle, there
        else:
            kept = middle
    return cut, arb(0).union(value * (last - cut)), scale


def _reach() -> int:
    """The radius of Cauchy's discs. The remainder can be made as small as exp(−2π·reach)."""
    return ctx.prec // 4 + 8


def _runs(term: Term, first: int, last: int, scale: arb) -> list[_Run]:
    """Cut the range into maximal runs that are analytic in a strip, and the runs between them."""
    reach, ceiling = _reach(), scale * arb(2) ** (ctx.prec // 4)
    runs: list[_Run] = []
    pending, rough = [(first, last)], 0
    while pending:
        a, b = pending.pop()
        mass = _strip_mass(term, a, b, reach) if a > 2 * reach else arb("nan")
        smooth = mass <= ceiling
        if not smooth and b - a > reach:
            middle = isqrt(a * b) if b > 4 * a else (a + b) // 2
            pending += [(middle + 1, b), (a, middle)]
        elif runs and (runs[-1].mass is not None) == smooth:
            runs[-1] = _Run(runs[-1].first, b, runs[-1].mass + mass if smooth else None)
        else:
            runs.append(_Run(a, b, mass if smooth else None))
        rough += 0 if smooth else reach
        if rough > MAX_DIRECT_TERMS + 4 * reach * last.bit_length():
            raise InputError(f"cannot certify a sum near term {a}: the terms are not smooth enough there")
    return runs


def _strip_mass(term: Term, a: int, b: int, reach: int) -> arb:
    """(b + 1 − a) max |f| over all points within `reach` of [a, b + 1], or NaN."""
    left, right = a - reach, b + 1 + reach
    x = acb(arb((left + right) // 2, (right - left) // 2 + 1), arb(0, reach))
    log_x = acb(arb(left).log().union(arb(right + reach).log()), arb(0, arb(reach) / left))
    value = acb(term(x, log_x))
    return value.abs_upper() * (b + 1 - a) if value.is_finite() else arb("nan")


def _euler_maclaurin(term: Term, run: _Run, scale: arb) -> arb:
    """With p corrections, the remainder is at most 4 (2π)^(−2p) ∫|f^(2p)| ≤ 4 (2p)! (2π reach)^(−2p) mass."""
    tolerance, circle = epsilon() * scale, 2 * arb.pi() * _reach()
    order, remainder = 0, 4 * arb(run.mass)
    while order == 0 or (not remainder <= tolerance and order < 6 * _reach()):
        order += 2
        remainder *= order * (order - 1) / (circle * circle)
    low, high = _taylor(term, run.first, order), _taylor(term, run.last, order)
    corrections = sum(arb.bernoulli(k) / k * (high[k - 1] - low[k - 1]) for k in range(2, order + 1, 2))
    # A term that starts out flat on the scale of the whole run needs fewer nodes in x than in log x.
    steep = not abs(low[1]) * run.last < 200 * low[0]
    area = integral(term, run.first, run.last, tolerance, logarithmic=steep)
    return area + (low[0] + high[0]) / 2 + corrections + arb(0, remainder)


def _taylor(term: Term, j: int, length: int) -> arb_series:
    with precision(ctx.prec, terms=length):
        x = arb_series([j, 1], prec=length)
        series = term(x, x.log())
    if series.prec < length:
        raise ArithmeticError(f"a series of {length} terms was cut to {series.prec}")
    return series
