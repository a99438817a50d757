"""Divergences from the library, which work at any horizon, and a search for the largest of a class.

Changing the sign of a coefficient changes no loss, since the lags of a round meet distinct symmetric
inputs. So a point of a box or a ray is given by shares of the radii, each in [0, 1].
"""

from collections.abc import Callable
from functools import cache
from itertools import product, zip_longest
from typing import Any

from flint import arb

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.precision import precision
from lagreg.evidence.values import Table, is_zero
from lagreg.language import Unresolved, fraction
from lagreg.model import divergences, spectra

from ...vocabulary.evaluators import Radii, is_exact_list

DIGITS, MAX_LAGS, MAX_CERTIFIED_ROUNDS, SPLITS = 20, 8, 2, 150
Compute = Callable[..., Any]
Shares = tuple[float, ...]


def _on_lists(compute: Compute, count: int = 1, on_corner: Compute | None = None) -> Compute:
    """An evaluator of `count` lists or of the corner of an envelope, then of T, and then perhaps of h."""

    def evaluator(*values: Any) -> Any:
        lists, sizes = values[:count], values[count:]
        if sizes[0] < 1 or sizes[-1] < 0:
            return NotImplemented
        if on_corner and isinstance(lists[0], Radii) and lists[0].envelope.is_ordered:
            return on_corner(lists[0].envelope, *sizes, DIGITS)
        if not all(map(is_exact_list, lists)):
            return NotImplemented
        return compute(*([*map(fraction, each.rows)] for each in lists), *sizes, DIGITS)

    return evaluator


def _distance(theta: list[Any], other: list[Any], T: int, digits: int) -> Enclosure:
    return divergences.listed_tail_energy(
        [a - b for a, b in zip_longest(theta, other, fillvalue=0)], T, 0, digits
    )


energy_value = _on_lists(divergences.listed_tail_energy, on_corner=spectra.tail_energy)
bias_value = _on_lists(divergences.truncation_bias, on_corner=divergences.truncation_bias)
distortion_value = _on_lists(divergences.window_distortion, on_corner=divergences.window_distortion)
pairwise_value, distance_value = _on_lists(divergences.pairwise_kl, 2), _on_lists(_distance, 2)


def _with(shares: Shares, k: int, share: float) -> Shares:
    return (*shares[:k], min(max(share, 0), 1), *shares[k + 1 :])


def _subdivided(loss: Compute, size: int) -> Enclosure:
    """Certified: the best value met, and the largest upper end over cells that cover all shares."""
    cells, best = {((0.0,) * size, (1.0,) * size): arb.pos_inf()}, arb(0)
    for _ in range(SPLITS):
        del cells[highest := max(cells, key=cells.__getitem__)]
        low, high = highest
        k = max(range(size), key=lambda k: high[k] - low[k])
        middle, best = (low[k] + high[k]) / 2, best.max(loss(high))
        for half in (low, _with(high, k, middle)), (_with(low, k, middle), high):
            value = loss([*map(arb.union, map(arb, half[0]), half[1])])
            cells[half] = value.upper() if value.is_finite() else arb.pos_inf()
    if not (ceiling := max(cells.values())).is_finite():
        raise Unresolved("the cells are too wide to bound the loss")
    return Enclosure(Enclosure.of(best).lower, Enclosure.of(ceiling).upper, "certified")


def _climbed(loss: Compute, size: int) -> Enclosure:
    """Numerical: a search along each coordinate in halving steps, with the gain of the last as the error."""
    value, best = cache(loss), (1.0,) * size
    for step in (1, 1 / 2, 1 / 4, 1 / 8, 1 / 16):
        before = value(best)
        for k, sign in product(range(size), (-1, 1)):
            best = max(best, _with(best, k, best[k] + sign * step), key=lambda shares: value(shares).mid())
    found = Enclosure.of(value(best).union(2 * value(best) - before))
    return Enclosure(found.lower, found.upper, "numerical")


def largest_loss(loss: Compute, ray: bool) -> Compute:
    """The evaluator of a worst-case profile. It owes nothing to the bounds that it tests."""

    def searched(radii: Any, T: int, h: int) -> Any:
        listed = isinstance(radii, Table)
        if not ray and not (isinstance(radii, Radii) or (listed and all(each >= 0 for each in radii.rows))):
            raise Unresolved("the box may be empty")
        if (lags := min(T, len(radii.rows)) if listed else T) > MAX_LAGS or h < 0:
            raise Unresolved(f"a worst case is searched for over at most {MAX_LAGS} lags")
        if all(is_zero(radii(j)) for j in range(h + 1, lags + 1)):
            return 0

        def at(shares: Shares) -> arb:
            return loss([arb(shares[0 if ray else j]) * radii(j + 1) for j in range(lags)], T, h)

        with precision(256):
            return (_subdivided if T <= MAX_CERTIFIED_ROUNDS else _climbed)(at, 1 if ray else lags)

    remembered = cache(searched)
    return lambda r, T, h: (remembered if is_exact_list(r) or isinstance(r, Radii) else searched)(r, T, h)
