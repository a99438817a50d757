"""The largest loss over a box or a ray, found by search and without the bounds that it tests.

Changing the sign of a coefficient changes no loss, since the lags of a round meet distinct symmetric
inputs. So a point of the class is given by shares of the radii, each in [0, 1].
"""

import heapq
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import count

from flint import arb

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.precision import precision
from lagreg.evidence.values import Table, exact, is_zero
from lagreg.model.sign_sums import enumerated_kl

from ...vocabulary.notation import *
from ...vocabulary.evaluators import Radii, is_exact_list

MAX_LAGS = 8
MAX_CERTIFIED_ROUNDS = 2
SPLITS = 150
STEPS = [Fraction(1, 2**k) for k in range(1, 5)]

Loss = Callable[[list[arb], int, int], arb]
Shares = tuple[Fraction, ...]


def enumerated_bias(theta: list[arb], T: int, h: int) -> arb:
    return enumerated_kl(theta, [-value * (j >= h) for j, value in enumerate(theta)], T)


def _subdivided(loss: Callable[[list[arb]], arb], size: int) -> Enclosure:
    """Certified: the best value met, and the largest upper end over cells that cover all shares."""
    order = count()

    def cell(low: Shares, high: Shares) -> tuple[Any, ...]:
        value = loss([arb(exact(a)).union(arb(exact(b))) for a, b in zip(low, high, strict=True)])
        return -value.upper() if value.is_finite() else arb.neg_inf(), next(order), low, high

    cells, best = [cell((Fraction(0),) * size, (Fraction(1),) * size)], arb(0)
    for _ in range(SPLITS):
        _, _, low, high = heapq.heappop(cells)
        best = best.max(loss([arb(exact(share)) for share in high]))
        k = max(range(size), key=lambda k: high[k] - low[k])
        middle = (low[k] + high[k]) / 2
        heapq.heappush(cells, cell(low, _with(high, k, middle)))
        heapq.heappush(cells, cell(_with(low, k, middle), high))
    if not cells[0][0].is_finite():
        raise Unresolved("the cells are too wide to bound the loss")
    return Enclosure(Enclosure.of(best).lower, Enclosure.of(-cells[0][0]).upper, "certified")


def _with(shares: Shares, k: int, share: Fraction) -> Shares:
    return (*shares[:k], share, *shares[k + 1 :])


def _climbed(loss: Callable[[list[arb]], arb], starts: list[Shares]) -> Enclosure:
    """Numerical: a search along each coordinate, with the gain of its finest step as the error."""
    value = cache(lambda shares: loss([arb(exact(share)) for share in shares]))
    best = max(starts, key=lambda shares: value(shares).mid())
    for step in STEPS:
        before = value(best)
        for k in range(len(best)):
            moves = (
                _with(best, k, share)
                for share in (best[k], best[k] - step, best[k] + step)
                if 0 <= share <= 1
            )
            best = max(moves, key=lambda shares: value(shares).mid())
    found = Enclosure.of(value(best).union(2 * value(best) - before))
    return Enclosure(found.lower, found.upper, "numerical")


def largest_loss(loss: Loss, ray: bool) -> Callable[..., Any]:
    """The evaluator of a worst-case profile."""

    def evaluator(radii: Any, T: int, h: int) -> Any:
        listed = isinstance(radii, Table)
        if not ray and not (isinstance(radii, Radii) or (listed and all(each >= 0 for each in radii.rows))):
            raise Unresolved("the box may be empty")
        return (remembered if is_exact_list(radii) or isinstance(radii, Radii) else searched)(radii, T, h)

    def searched(radii: Any, T: int, h: int) -> Any:
        lags = min(T, len(radii.rows)) if isinstance(radii, Table) else T
        if lags > MAX_LAGS or h < 0:
            raise Unresolved(f"a worst case is searched for over at most {MAX_LAGS} lags")
        if all(is_zero(radii(j)) for j in range(h + 1, lags + 1)):
            return 0

        def at(shares: list[arb]) -> arb:
            return loss([shares[0 if ray else j] * radii(j + 1) for j in range(lags)], T, h)

        size = 1 if ray else lags
        with precision(256):
            if T <= MAX_CERTIFIED_ROUNDS:
                return _subdivided(at, size)
            if ray:
                return _climbed(at, [(Fraction(k, 8),) for k in range(1, 9)])
            return _climbed(at, [tuple(Fraction(j >= first) for j in range(size)) for first in (0, h)])

    remembered = cache(searched)
    return evaluator
