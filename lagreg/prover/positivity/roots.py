"""Each root is bounded by a tangent at some rational function, so that a polynomial is left.

With the right points of contact this is AM-GM, Cauchy-Schwarz or Hölder. Samples choose them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import product as choices
from math import lcm, prod
from operator import mod
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq_mpoly

from lagreg.prover.core import functions
from lagreg.prover.core.quotients import ONE, ZERO, Quotient, factors, number, product
from lagreg.prover.core.regions import NONNEGATIVE, POSITIVE, Goal
from lagreg.prover.positivity.certificates import Known, Summand
from lagreg.prover.positivity.orthant import check_size, monomials, orthant
from lagreg.prover.positivity.polynomials import Setting, rational, ties
from lagreg.prover.positivity.samples import Samples
from lagreg.prover.search.shapes import collected, distinct, of_kind

_MOST_SHAPES = 1_100


class Bound(NamedTuple):
    """For a root v of degree k and any z > 0, a v + b z >= 0. `parts` gives a and b from v^k and z^k."""

    name: str
    parts: Callable[[Any, Any, int], tuple[Any, Any]]


_ABOVE = Bound("from above by AM-GM", lambda v, z, k: (-k * z, v + (k - 1) * z))
_BELOW = (
    Bound("from below by Hölder's inequality", lambda v, z, k: (k * v, z - (k + 1) * v)),
    Bound("from below by a harmonic mean", lambda v, z, k: ((k - 1) * v + z, -k * v)),
)


class Shapes(NamedTuple):
    """Functions that a root may resemble: their values at the samples, a row each, and the one in a row."""

    values: Any
    term: Callable[[int], Quotient]


class Contact(NamedTuple):
    """The summand `weight * root`, bounded by a tangent that touches where the root equals `near`."""

    weight: Quotient
    root: Quotient
    bound: Bound
    near: Quotient
    loss: Any
    score: float


def degree_of(root: Quotient) -> int:
    return lcm(*(atom.label for atom in root.atoms))


def _shapes(samples: Samples, root: Quotient, share: Quotient, level: int) -> Iterator[Shapes]:
    """Products of the radicands; then forms of degree `level`, also as shares of their cyclic sums."""
    if not level:
        radicands = [atom.argument for atom in root.atoms if atom.variables][:4]
        terms = [
            product(q**k for q, k in zip(radicands, powers, strict=True))
            for powers in choices((0, 1, -1), repeat=len(radicands))
        ]
        for term in terms:
            yield Shapes(samples.values(term)[None], [term].__getitem__)
        return
    basis = monomials([x.term for x in samples.variables], level)
    most = min(int(_MOST_SHAPES ** (1 / len(basis))), 5)
    if most < 2:
        return
    rows = np.array(list(choices(range(most), repeat=len(basis)))[1:])
    orbits = [sum(samples.rotations(m), ZERO) for m in basis]
    values, totals = (rows @ np.array([samples.values(m) for m in each]) for each in (basis, orbits))

    def form(row: int, terms: Sequence[Quotient]) -> Quotient:
        return sum((m * int(c) for m, c in zip(terms, rows[row], strict=True)), ZERO)

    yield Shapes(values, lambda row: form(row, basis))
    yield Shapes(
        values / totals / samples.values(share), lambda row: form(row, basis) / form(row, orbits) / share
    )


def _contacts(
    samples: Samples, weight: Quotient, root: Quotient, shapes: Shapes, aim: float, gap: Any
) -> Iterator[Contact]:
    """The best of the shapes, scaled to `aim` at the centre and to the root's growth along the diagonal."""
    value, k, total = samples.values(root), degree_of(root), sum((x.term for x in samples.variables), ZERO)
    sums, size = samples.values(total), samples.values(weight)
    growth = np.log(value[1] / value[0] * shapes.values[0, 0] / shapes.values[0, 1]) / np.log(
        sums[1] / sums[0]
    )
    if not np.isfinite(growth):
        return
    powers = sorted(range(int(growth) - 2, int(growth) + 3), key=lambda j: round(abs(j - growth), 6))
    powers = [j for j in powers if rational(aim / shapes.values[0, 0] / sums[0] ** j)]
    # A constraint may make up for a different growth.
    for j, bound in choices(powers[: 3 if ties(samples.goal) else 1], _BELOW if size[0] > 0 else [_ABOVE]):
        scales = aim / shapes.values[:, 0] / sums[0] ** j
        ratio = scales[:, None] * shapes.values * (sums**j / value)
        samples.workspace.spend(0.1 + ratio.size / 60_000)
        a, b = bound.parts(1, ratio**k, k)
        losses = ((1 + b * ratio / a) * (size * value))[:, 2:]
        shares = samples.pooled(losses / gap)  # of what the claim has to spare
        scores = np.nan_to_num(shares.max(1) + shares.mean(1) / 100, nan=np.inf)
        if scale := rational(scales[best := int(scores.argmin())]):
            near = shapes.term(best) * total**j * scale
            yield Contact(weight, root, bound, near, losses[best], scores[best])


def _divisors(goal: Goal, samples: Samples, products: list[Quotient]) -> list[Quotient]:
    """Products of roots that leave few roots in each summand, and a rational value at the centre."""
    found = [ONE, *products, product(atom.term for atom in of_kind(goal.term, "root") if atom.variables)]
    found = [d for d in distinct(found) if not samples.is_cyclic or len(set(samples.rotations(d))) == 1]
    found = sorted(found, key=lambda d: sum(len((m / d).atoms) for m in products))[:2]
    for i, divisor in enumerate(found):
        first = products[0] / divisor
        if divisor not in products and (power := rational(samples.values(first)[0] ** degree_of(first))):
            constant = functions.root(
                goal.region, number(power * power.q ** degree_of(first)), degree_of(first)
            )
            found[i] *= constant / constant.top.leading_coefficient()
    return found


def tangents(goal: Goal, samples: Samples) -> Iterator[tuple[Quotient, list[Contact]]]:
    """A product of roots to divide by, and contacts for the other summands that seem close enough."""
    parts = collected(goal.term, of_kind(goal.term, "root"))
    best: dict[tuple[Quotient, Quotient], Contact] = {}
    for level, divisor in choices(range(3), _divisors(goal, samples, list(parts))):
        values = np.array(
            [samples.values(weight) * samples.values(m / divisor) for m, weight in parts.items()]
        )
        gap = (values.sum(0) + 1e-11 * np.abs(values).sum(0))[2:]
        # Unless the claim is tight at the centre, each root is aimed at its share of the other side.
        slack = -values[:, 0].clip(max=0).sum() / values[:, 0].clip(min=0).sum()
        for m, weight in parts.items():
            root, sign = m / divisor, samples.cloud.sign(weight)
            if m == divisor or not sign:
                continue
            share = weight / parts.get(divisor, ONE)
            share, aim = share * samples.cloud.sign(share), samples.values(root)[0] * slack**sign
            for shapes in _shapes(samples, root, share if share != ZERO else ONE, level):
                for contact in _contacts(samples, weight, root, shapes, aim, gap):
                    if (divisor, m) not in best or contact.score < 0.99 * best[divisor, m].score:
                        best[divisor, m] = contact
        chosen = [best[divisor, m] for m in parts if (divisor, m) in best]
        if (
            len(chosen) == len(parts) - (divisor in parts)
            and (sum(each.loss for each in chosen) <= gap).all()
        ):
            yield divisor, chosen


class _Tangent(NamedTuple):
    """A summand is scale / denominator * (the product of the known factors - offset * the divisor)."""

    scale: fmpq_mpoly
    denominator: fmpq_mpoly
    known: list[Known]
    offset: fmpq_mpoly


def _tangent(setting: Setting, contact: Contact, divisor: Quotient, meanings: Sequence[Known]) -> _Tangent:
    """The bound, at the root and the point of contact, each multiplied by the other's denominator."""
    read, context, (_, root, bound, near, *_) = setting.polynomial, setting.ring.context, contact
    sign = 1 if setting.region.holds(near.numerator, NONNEGATIVE) else -1
    top, bottom = read(near.numerator) * sign, read(near.denominator) * sign
    above, below = read(root.numerator), read(root.denominator)
    sides, k, (v, z) = (above * bottom, below * top), degree_of(root), orthant(2).gens
    a, b = bound.parts(v**k, z**k, k)
    content = (a * v + b * z).term_content()
    known = setting.at((a * v + b * z) / content, [setting.shown(side, NONNEGATIVE) for side in sides])
    common = setting.given(read(divisor) / below * content.compose(above, below, ctx=context), NONNEGATIVE)
    first, second = (reduce(mod, (each.value for each in meanings), side**k) for side in sides)
    a, b = bound.parts(first, second, k)
    a, b = (part / content.compose(bottom, top, ctx=context) for part in (a * bottom, b * top))
    shared = a.gcd(weight := read(contact.weight))
    return _Tangent(weight / shared, a / shared, [common, known._replace(lines=())], b)


def bounded(setting: Setting, goal: Goal, divisor: Quotient, contacts: Sequence[Contact]) -> Known:
    """The goal, from the bounds and the polynomial that they leave."""
    read, meanings, multiple = setting.polynomial, setting.meanings(), setting.ring.one
    found = [_tangent(setting, contact, divisor, meanings) for contact in contacts]
    for each in found:
        check_size(multiple.total_degree() + each.denominator.total_degree(), len(setting.variables))
        multiple = multiple * each.denominator / multiple.gcd(each.denominator)
    multiplier = _signed_factors(setting, multiple)
    multiple = prod((each.value for each in multiplier), start=setting.ring.one)
    unbounded = goal.term - sum((each.weight * each.root * divisor for each in contacts), ZERO)
    rest = multiple * read(unbounded / divisor)
    summands: list[Summand] = []
    for scale, denominator, known, offset in found:
        weight = multiple * scale / denominator
        rest -= weight * offset
        summands.append((1, [setting.shown(weight, NONNEGATIVE)._replace(lines=()), *known]))
    summands.append((1, [setting.given(read(divisor), goal.signs), setting.shown(rest, goal.signs)]))
    lines = [f"Divide by {divisor}."] * (divisor != ONE)
    lines += [f"Bound {c.root} {c.bound.name}, with equality at {_factored(c.near)}." for c in contacts]
    lines.append(f"With denominators cleared, that leaves {setting.text(rest)}.")
    return setting.ring.combined(read(goal.term), goal.signs, summands, multiplier, meanings, lines)


def _signed_factors(setting: Setting, value: fmpq_mpoly) -> list[Known]:
    """Positive factors whose product is a multiple of the value."""
    found = []
    for factor, power in value.factor()[1]:
        sign = -1 if setting.region.settle(setting.quotient(factor)) <= {-1} else 1
        found += [setting.given(factor * sign, POSITIVE)] * power
    return found


def _factored(term: Quotient) -> str:
    scale, powers = factors(term)
    above, below = (
        [f"{f if f.atom else f'({f})'}{f'^{abs(k)}' * (abs(k) > 1)}" for f, k in powers if k * side > 0]
        for side in (1, -1)
    )
    return "/".join(["*".join([str(scale)] * (scale != 1 or not above) + above), *below])
